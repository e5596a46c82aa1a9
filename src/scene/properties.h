/* The storage table. It has a row for each plain value that all nodes have, which setters, actions and cloning read.
 * For properties by name, see property_rows.h. */
#ifndef S2D_SCENE_PROPERTIES_H
#define S2D_SCENE_PROPERTIES_H

#include <scene2d/types.h>

typedef enum s2d_prop {
    S2D_PROP_FLIP_X,
    S2D_PROP_FLIP_Y,
    S2D_PROP_POSITION,
    S2D_PROP_SIZE,
    S2D_PROP_ANCHOR,
    S2D_PROP_IGNORE_ANCHOR,
    S2D_PROP_ROTATION,
    S2D_PROP_SCALE,
    S2D_PROP_SKEW,
    S2D_PROP_ADDITIONAL,
    S2D_PROP_PARALLAX,
    S2D_PROP_PARALLAX_ORIGIN,
    S2D_PROP_PARALLAX_VIEW_POINT,
    S2D_PROP_REPEAT,
    S2D_PROP_Z,
    S2D_PROP_Y_SORT,
    S2D_PROP_Y_SORT_OFFSET,
    S2D_PROP_DRAW_LAYER,
    S2D_PROP_HIDDEN,
    S2D_PROP_COLOR,
    S2D_PROP_OPACITY,
    S2D_PROP_FLASH,
    S2D_PROP_FLASH_COLOR,
    S2D_PROP_OUTLINE_WIDTH,
    S2D_PROP_OUTLINE_COLOR,
    S2D_PROP_MATERIAL_VALUES,
    S2D_PROP_BLEND,
    S2D_PROP_CAMERA_MASK,
    S2D_PROP_GROUPED,
    S2D_PROP_UNLIT,
    S2D_PROP_GLOW,
    S2D_PROP_OCCLUDER,
    S2D_PROP_INTERPOLATED,
    S2D_PROP_PAUSED,
    S2D_PROP_TIME_SCALE,
    S2D_PROP_IGNORE_PARENT_TIME,
    S2D_PROP_PICK_MODE,
    S2D_PROPERTIES
} s2d_prop;

typedef enum s2d_value_type {
    S2D_VALUE_BOOL, /* in `integer`, as are the next three */
    S2D_VALUE_INT,
    S2D_VALUE_BITS,
    S2D_VALUE_ENUM,
    S2D_VALUE_FLOAT,
    S2D_VALUE_FRACTION, /* a float from 0 to 1 */
    S2D_VALUE_COLOR,
    S2D_VALUE_VEC2,
    S2D_VALUE_ANGLES, /* a pair of degrees, which are usually equal */
    S2D_VALUE_VEC4,   /* in `floats` */
    S2D_VALUE_AFFINE
} s2d_value_type;

typedef union s2d_value {
    int32_t integer;
    float number;
    s2d_color color;
    s2d_vec2 pair;
    s2d_affine affine;
    float floats[6];
} s2d_value;

typedef enum s2d_storage_kind {
    S2D_IN_SIDE_TABLE, /* of its own, which holds the nodes that ever set it */
    S2D_IN_FLAGS,
    S2D_IN_COLUMN,
    S2D_IN_TWO_COLUMNS /* x in one, and y in the other */
} s2d_storage_kind;

typedef struct s2d_storage {
    s2d_storage_kind kind;
    unsigned flags;        /* its bits in s2d_traits */
    size_t columns[2];     /* the offsets of their pointers in s2d_nodes */
    size_t stride, offset; /* of a column's items, and of the value in one */
} s2d_storage;

/* The pass that takes a new value down to the node's descendants. */
typedef enum s2d_inheritance {
    S2D_NOT_INHERITED,
    S2D_WITH_POSITION,
    S2D_WITH_AXES,
    S2D_WITH_STYLE,
    S2D_WITH_ORDER,
    S2D_WITH_TIME
} s2d_inheritance;

typedef struct s2d_property_row {
    s2d_value_type type;
    s2d_storage storage;
    s2d_inheritance inheritance;
    unsigned set_flag; /* an s2d_node_flag that setting it raises, whatever the value */
                       /* Optional. Marks whatever else a new value dirties. */
    void (*changed)(s2d_scene *scene, uint32_t slot);
    /* Optional. Runs first, and takes what `changed` will need, or fails. */
    bool (*reserve)(s2d_scene *scene, uint32_t slot, const char *call);
    s2d_value initial;
} s2d_property_row;

extern const s2d_property_row s2d_property_table[S2D_PROPERTIES];

/* 0 for the types that hold none. */
size_t s2d_floats_in(s2d_value_type type);
/* The stored value. A sprite's size and anchor need s2d_refresh_node() first. */
s2d_value s2d_get_property(const s2d_scene *scene, uint32_t slot, s2d_prop property);
/* For a public getter: fails for a node that is not alive, and gives zeros then. */
s2d_value s2d_read_node_property(s2d_node node, s2d_prop property, const char *call);
/* Checks the node, and that the value is finite. The caller checks its range. */
bool s2d_set_property(s2d_node node, s2d_prop property, const s2d_value *value, const char *call);
/* After this, setting the property allocates nothing in its side table. */
bool s2d_reserve_property(s2d_scene *scene, uint32_t slot, s2d_prop property, const char *call);
bool s2d_is_initial_value(s2d_prop property, const s2d_value *value);
/* To a node that is new, and of the same kind. */
bool s2d_copy_properties(s2d_node original, s2d_node copy, const char *call);

/* For public setters and getters. `member` is that of s2d_value. */
#define S2D_SET(node, property, member, ...)                                                                           \
    s2d_set_property(node, property, &(s2d_value){.member = __VA_ARGS__}, __func__)
#define S2D_GET(node, property, member) (s2d_read_node_property(node, property, __func__).member)

#endif
