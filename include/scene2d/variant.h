/** @file
 * Values of any type, and the descriptions of the properties that hold them. To get and set those, see reflection.h.
 *
 * A game's kind lists its own in s2d_kind::properties:
 *
 *     static const s2d_property_desc properties[] = {
 *         {"health", S2D_VARIANT_INT, S2D_FIELD(enemy, health), .min = 0, .max = 100, .initial.integer = 100},
 *         {"home", S2D_VARIANT_VEC2, S2D_FIELD(enemy, home)}}; */
#ifndef SCENE2D_VARIANT_H
#define SCENE2D_VARIANT_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** What a variant holds, and so which of its fields counts. */
typedef enum s2d_variant_type {
    S2D_VARIANT_NONE,      /**< Nothing: the call that gave it failed. */
    S2D_VARIANT_BOOL,      /**< `boolean`. */
    S2D_VARIANT_INT,       /**< `integer`. Its field has 1, 2, 4 or 8 bytes, and no sign if its range has none. */
    S2D_VARIANT_BITS,      /**< `integer`: flags, with no sign. */
    S2D_VARIANT_ENUM,      /**< `integer`: an index into s2d_property_desc::names. */
    S2D_VARIANT_FLOAT,     /**< `number`. Its field is a float or a double. */
    S2D_VARIANT_VEC2,      /**< `vec2`, with the members x and y. */
    S2D_VARIANT_VEC4,      /**< Four `floats`, with the members x, y, z and w. */
    S2D_VARIANT_RECT,      /**< `rect`, with the members x, y, w and h. */
    S2D_VARIANT_AFFINE,    /**< `affine`, with the members a, b, c, d, tx and ty. */
    S2D_VARIANT_COLOR,     /**< `color`, with the members r, g, b and a. */
    S2D_VARIANT_TEXT,      /**< `text`. NULL counts as "". */
    S2D_VARIANT_NODE,      /**< `node`, or the null node. */
    S2D_VARIANT_CAMERA,    /**< `camera`, or NULL. */
    S2D_VARIANT_RECORD,    /**< `record`: the struct that s2d_property_desc::members describes, or NULL for none. */
    S2D_VARIANT_LIST,      /**< `list`: an array of what s2d_property_desc::item describes. */
    S2D_VARIANT_TEXTURE,   /**< `texture`, or NULL. This type and all later ones are assets. */
    S2D_VARIANT_FRAME,     /**< `frame`, or NULL. */
    S2D_VARIANT_ANIMATION, /**< `animation`, or NULL. */
    S2D_VARIANT_FONT,      /**< `font`, or NULL. */
    S2D_VARIANT_MATERIAL,  /**< `material`, or NULL. */
    S2D_VARIANT_KEYFRAMES, /**< `keyframes`, or NULL. */
    S2D_VARIANT_ATLAS,     /**< `atlas`, or NULL. */
    S2D_VARIANT_ARMATURE,  /**< `armature`, or NULL. */
    S2D_VARIANT_TILESET    /**< `tileset`, or NULL. */
} s2d_variant_type;

/** The value of a list. */
typedef struct s2d_variant_list {
    const void *items; /**< One after another. */
    size_t count;      /**< The length of `items`. */
} s2d_variant_list;

/** A value. It is passed by value, and owns nothing that it points to. */
typedef struct s2d_variant {
    s2d_variant_type type; /**< Which field has the value. */
    union {
        float floats[6];                 /**< The numbers of a vector, a rectangle or a transform. */
        bool boolean;                    /**< Of a bool. */
        int64_t integer;                 /**< Of an int, bits or an enum. */
        double number;                   /**< Of a float. */
        s2d_vec2 vec2;                   /**< Of a point or a size. */
        s2d_rect rect;                   /**< Of a rectangle. */
        s2d_affine affine;               /**< Of a transform. */
        s2d_color color;                 /**< Of a colour. */
        const char *text;                /**< Of a text. */
        s2d_node node;                   /**< Of a node. */
        s2d_camera *camera;              /**< Of a camera. */
        const void *record;              /**< Of a record. */
        s2d_variant_list list;           /**< Of a list. */
        void *asset;                     /**< Any of those below. */
        s2d_texture *texture;            /**< Of a texture. */
        s2d_frame *frame;                /**< Of a frame. */
        struct s2d_animation *animation; /**< Of an animation. */
        struct s2d_font *font;           /**< Of a font. */
        struct s2d_material *material;   /**< Of a material. */
        struct s2d_keyframes *keyframes; /**< Of keyframes. */
        struct s2d_atlas *atlas;         /**< Of an atlas. */
        struct s2d_armature *armature;   /**< Of an armature. */
        struct s2d_tileset *tileset;     /**< Of a tileset. */
    };
} s2d_variant;

/** Describes a property, a member of a record, or the items of a list. Keep it in static storage.
 *
 * A property with neither `get` nor `set` is a field of its kind's data, and setting it calls s2d_node_invalidate(). If
 * that field is an asset, the node takes a reference to the new one and gives up the old, so the kind's `clone` and
 * `destroy` must do likewise. Any other field with a pointer in it needs `set`. */
typedef struct s2d_property_desc { /* NOLINT(clang-analyzer-optin.performance.Padding): in the order of reading */
    const char *name;              /**< With no dot. The library's own are in lower case, with hyphens. */
    s2d_variant_type type;         /**< Of its value. */
    size_t offset;                 /**< Of its field in the kind's data, or in the record. See S2D_FIELD(). */
    size_t size;                   /**< Of that field, of a record's struct, or from one item to the next. */
    bool in_place;       /**< A text or a list is an array that fills the field. Default: the field points to it. */
    size_t count_offset; /**< Of the size_t that counts a list which is not in place. */

    double min, max;          /**< The range of a number, or of each in a vector. Default: any finite one. */
    const char *const *names; /**< Of an enum's values, from 0, with NULL after the last. */
    const struct s2d_property_desc *members; /**< Of a record. */
    size_t member_count;                     /**< The length of `members`. */
    const struct s2d_property_desc *item;    /**< Of a list. Its offset is 0. */

    s2d_variant initial; /**< A new node's value, or a member's where a file has none. It needs no `type`. */
    bool read_only;      /**< It cannot be set, and is not saved. */
    bool transient;      /**< It is not saved: it is passing state, or another way to set what others hold. */
    /** For a member whose zero stands for a default. Set by itself, 0 becomes a value too small to be seen. */
    bool never_zero;

    /** Gives the value, whose `type` need not be given. `data` is the kind's. It may only read the scene. Default: the
     * field is read. */
    s2d_variant (*get)(s2d_node node, const void *data);
    /** Takes a value of the right type and range, or refuses it. Default: the field is written. */
    bool (*set)(s2d_node node, void *data, s2d_variant value);
    /** Whether a new node would need the value set. Default: if it is not `initial`. */
    bool (*should_save)(s2d_node node, const void *data);
} s2d_property_desc;

/** The `offset` and `size` of a field of a struct. */
#define S2D_FIELD(type, field) .offset = offsetof(type, field), .size = sizeof(((type *)0)->field)
/** The `members` and `member_count` of an array. */
#define S2D_MEMBERS(array) .members = (array), .member_count = sizeof(array) / sizeof *(array)

/** A float, which can also be given to a bool, and if it is whole to an int, bits or an enum. */
S2D_API s2d_variant s2d_variant_from_number(double number);
/** A text, which is not copied. It can also be given to an enum, as the name of a value. */
S2D_API s2d_variant s2d_variant_from_text(const char *text);
/** A point or a size. */
S2D_API s2d_variant s2d_variant_from_vec2(float x, float y);
/** A colour. */
S2D_API s2d_variant s2d_variant_from_color(s2d_color color);

/** A member of a record. For an item of a list, `record` is the item's address. NULL reads as zeros. */
S2D_API s2d_variant s2d_variant_read(const s2d_property_desc *member, const void *record);
/** Writes one, to build a record or a list from zeroed memory. It checks the type and the range, as setting does. What
 * the value points to is copied only if it is a record, or in place. */
S2D_API bool s2d_variant_write(const s2d_property_desc *member, void *record, s2d_variant value);
/** Whether two values of a property are the same, with all that is in them. */
S2D_API bool s2d_variant_equal(const s2d_property_desc *property, s2d_variant a, s2d_variant b);
/** Whether a member is as zeroed memory leaves it. */
S2D_API bool s2d_variant_is_zero(const s2d_property_desc *member, s2d_variant value);
/** The value that is `amount` of the way from one to another, or beyond, within the property's range. Ints, floats,
 * vectors, rectangles, transforms and colours blend number by number. Any other is `from` until `amount` is 1. */
S2D_API s2d_variant s2d_variant_mix(const s2d_property_desc *property, s2d_variant from, s2d_variant to, float amount);
/** Writes a value on one line, for people, as the calls of debug.h write. Long texts and lists are cut short. */
S2D_API size_t s2d_variant_format(const s2d_property_desc *property, s2d_variant value, char *text, size_t capacity);

S2D_END_DECLS

#endif
