/** @file
 * Custom properties, as Tiled attaches them to maps, layers, objects, tilesets and tiles, and LDtk's fields.
 *
 *     double speed = s2d_property_get_number(object->properties, "speed", 40);
 *
 * A list is a pointer to its first property, and NULL is the empty list. Nothing here sets the last error. */
#ifndef SCENE2D_PROPERTY_H
#define SCENE2D_PROPERTY_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** What a property holds, and so which field of s2d_property has its value. */
typedef enum s2d_property_type {
    S2D_PROPERTY_STRING, /**< `text`. */
    S2D_PROPERTY_INT,    /**< `number`. */
    S2D_PROPERTY_FLOAT,  /**< `number`. */
    S2D_PROPERTY_BOOL,   /**< `number`: 0 or 1. */
    S2D_PROPERTY_COLOR,  /**< `color`: transparent if it is unset. */
    S2D_PROPERTY_FILE,   /**< `text`: a path that can be loaded as it is, or "". */
    /** `number`: an id for s2d_map_get_object(), or 0. From LDtk, `text` is the entity's iid, and the members "level"
       and "world" have the iids of its place. The id is 0 if that is another level. */
    S2D_PROPERTY_OBJECT,
    S2D_PROPERTY_CLASS, /**< `members`. */
    S2D_PROPERTY_LIST   /**< `members`, whose names are "". */
} s2d_property_type;

/** A named value. Fields that its type does not use are zero, and text is "". */
typedef struct s2d_property {
    const struct s2d_property *next;    /**< In its list, or NULL. */
    const char *name;                   /**< As s2d_property_find() takes it. */
    s2d_property_type type;             /**< Which field has the value. */
    const char *custom_type;            /**< The name of its class or enum. */
    const char *text;                   /**< Of a string or a file. */
    double number;                      /**< Of an int, a float, a bool or an object. */
    s2d_color color;                    /**< Of a colour. */
    const struct s2d_property *members; /**< The first property inside a class or a list. */
} s2d_property;

/** The property of that name, or NULL. If there is none, "a.b" is tried as the member b of a. */
S2D_API const s2d_property *s2d_property_find(const s2d_property *list, const char *name);
/** The value of an int, a float or an object, or `fallback` if there is no such property. */
S2D_API double s2d_property_get_number(const s2d_property *list, const char *name, double fallback);
/** Likewise of a bool. */
S2D_API bool s2d_property_get_bool(const s2d_property *list, const char *name, bool fallback);
/** Likewise of a string or a file. */
S2D_API const char *s2d_property_get_text(const s2d_property *list, const char *name, const char *fallback);
/** Likewise of a colour. */
S2D_API s2d_color s2d_property_get_color(const s2d_property *list, const char *name, s2d_color fallback);

S2D_END_DECLS

#endif
