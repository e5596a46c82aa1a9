/* Variants in memory, and walking what is inside them. `call` names the place in errors. */
#ifndef S2D_SCENE_VARIANTS_H
#define S2D_SCENE_VARIANTS_H

#include "scene/writer.h"

#include <scene2d/variant.h>

static inline bool s2d_is_asset(s2d_variant_type type) {
    return type >= S2D_VARIANT_TEXTURE;
}

/* Of an asset that is not NULL. In reflection/assets.c, which knows them all. */
s2d_assets *s2d_store_of_asset(const s2d_variant *value);

static inline bool s2d_is_container(s2d_variant_type type) {
    return type == S2D_VARIANT_RECORD || type == S2D_VARIANT_LIST;
}

/* The members of a record, a vector, a rectangle, a transform or a colour. */
typedef struct s2d_members {
    const s2d_property_desc *items;
    size_t count;
} s2d_members;

s2d_members s2d_members_of(const s2d_property_desc *desc);
extern const s2d_property_desc s2d_rect_members[4];
/* How many floats a type is made of, or 0. */
size_t s2d_count_floats(s2d_variant_type type);
/* Of any type, and so the items of a list. */
size_t s2d_count_members(const s2d_property_desc *desc, const s2d_variant *value);
/* For an index that it has. */
const s2d_property_desc *s2d_member_desc(const s2d_property_desc *desc, size_t index);
s2d_variant s2d_member_value(const s2d_property_desc *desc, const s2d_variant *value, size_t index);

/* What a member is where a file or a dump leaves it out. */
s2d_variant s2d_default_of(const s2d_property_desc *member);
bool s2d_is_default(const s2d_property_desc *member, s2d_variant value);

/* Whether a game's row can be used, without its members. */
bool s2d_check_desc(const s2d_property_desc *desc, bool is_field, const char *call);
/* Gives a value the property's type and checks its range, without its members. */
bool s2d_convert_variant(const s2d_property_desc *desc, s2d_variant *value, const char *call);
/* For a value that has been converted. */
void s2d_store_variant(const s2d_property_desc *member, void *record, const s2d_variant *value);
/* See s2d_variant_format(). */
void s2d_write_variant(s2d_writer *writer, const s2d_property_desc *desc, s2d_variant value);

enum { S2D_DEEPEST_VARIANT = 8 };

/* Visits a value, and then all in its records and lists, parents first. Start it with `desc` and `value`. */
typedef struct s2d_variant_walk {
    const s2d_property_desc *desc;
    s2d_variant value;
    size_t depth;
    struct {
        const s2d_property_desc *desc;
        s2d_variant value;
        size_t next;
    } above[S2D_DEEPEST_VARIANT];
} s2d_variant_walk;

/* False at the end. */
bool s2d_walk_variant(s2d_variant_walk *walk, bool descends);
/* The same with no values: it visits all members of a record, and the item of a list once. */
bool s2d_walk_desc(s2d_variant_walk *walk, bool descends);

#endif
