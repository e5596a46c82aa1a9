/* For the built-in properties that can be reached by name. Each feature has its rows in a file of their own, which only
 * the reflection folder refers to, so that other programs link none of them. */
#ifndef S2D_SCENE_PROPERTY_ROWS_H
#define S2D_SCENE_PROPERTY_ROWS_H

#include "base/arena.h"
#include "scene/kinds.h"
#include "scene/variants.h"

#include <scene2d/scene2d.h>

typedef struct s2d_rows {
    const s2d_property_desc *items;
    size_t count;
} s2d_rows;

/* Makes the s2d_rows `table` of a macro that lists them:
 *
 *     ROW(id, TYPE, getter, setter, "name", any other fields of s2d_property_desc)
 *
 * The getter and the setter are expressions of `node` and its kind's `data`. The setter also has the `value`, as the C
 * type below. `id` only has to be unique in the file. */
#define S2D_DEFINE_ROWS(table, ROWS)                                                                                   \
    ROWS(S2D_ROW_FUNCTIONS)                                                                                            \
    static const s2d_property_desc table##_items[] = {ROWS(S2D_ROW_DESC)};                                             \
    const s2d_rows table = {table##_items, S2D_COUNT_OF(table##_items)};

/* NOLINTBEGIN(bugprone-macro-parentheses): types and members take none */
#define S2D_ROW_DESC(id, TYPE, getter, setter, ...)                                                                    \
    {__VA_ARGS__, .type = S2D_VARIANT_##TYPE, .get = get_##id, .set = set_##id},
#define S2D_ROW_FUNCTIONS(id, TYPE, getter, setter, ...) S2D_ROW_EXPAND(id, getter, setter, S2D_ROW_##TYPE)
#define S2D_ROW_EXPAND(...) S2D_ROW_DEFINE(__VA_ARGS__)
#define S2D_ROW_DEFINE(id, getter, setter, member, c_type)                                                             \
    static s2d_variant get_##id(s2d_node node, const void *data) {                                                     \
        (void)node, (void)data;                                                                                        \
        return (s2d_variant){.member = getter};                                                                        \
    }                                                                                                                  \
    static bool set_##id(s2d_node node, void *data, s2d_variant given) {                                               \
        c_type const value = _Generic(given.member, double : (float)given.number, default : given.member);             \
        (void)node, (void)data, (void)value;                                                                           \
        return setter;                                                                                                 \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#define S2D_ROW_BOOL boolean, bool
#define S2D_ROW_INT integer, int64_t
#define S2D_ROW_BITS integer, int64_t
#define S2D_ROW_ENUM integer, int64_t
#define S2D_ROW_FLOAT number, float
#define S2D_ROW_VEC2 vec2, s2d_vec2
#define S2D_ROW_VEC4 rect, s2d_rect
#define S2D_ROW_RECT rect, s2d_rect
#define S2D_ROW_AFFINE affine, s2d_affine
#define S2D_ROW_COLOR color, s2d_color
#define S2D_ROW_TEXT text, const char *
#define S2D_ROW_NODE node, s2d_node
#define S2D_ROW_RECORD record, const void *
#define S2D_ROW_LIST list, s2d_variant_list
#define S2D_ROW_TEXTURE texture, s2d_texture *
#define S2D_ROW_FRAME frame, s2d_frame *
#define S2D_ROW_ANIMATION animation, s2d_animation *
#define S2D_ROW_MATERIAL material, s2d_material *
#define S2D_ROW_ARMATURE armature, s2d_armature *
#define S2D_ROW_KEYFRAMES keyframes, s2d_keyframes *
#define S2D_ROW_TILESET tileset, s2d_tileset *

/* What 0 becomes in a member that is `never_zero`. */
#define S2D_NEARLY_ZERO 1e-6F

/* Fields of a row. */
#define S2D_NAMES(...) .names = ((const char *const[]){__VA_ARGS__, NULL})
#define S2D_RECORD(type, members) .size = sizeof(type), S2D_MEMBERS(members)
#define S2D_ITEM(TYPE, c_type, ...)                                                                                    \
    .item = (&(const s2d_property_desc){.type = S2D_VARIANT_##TYPE, .size = sizeof(c_type), __VA_ARGS__})
#define S2D_ZEROED .initial.record = s2d_zeros
#define S2D_NOT_NEGATIVE .max = INFINITY
#define S2D_POSITIVE .min = 1e-30, .max = INFINITY
#define S2D_FRACTION .max = 1
#define S2D_WHITE .initial.color = {255, 255, 255, 255}
/* A member of the struct that S2D_STRUCT stands for: its field, its TYPE, and then its name and any other fields. */
#define S2D_MEMBER(field, TYPE, ...)                                                                                   \
    { __VA_ARGS__, .type = S2D_VARIANT_##TYPE, S2D_FIELD(S2D_STRUCT, field) }

/* Memory for the records and lists that getters make, and for copies of them. Most fit in its room. */
typedef struct s2d_scratch {
    s2d_arena arena;
    size_t used;
    bool failed;
    double room[192]; /* aligned as the arena's blocks are */
} s2d_scratch;

void s2d_scratch_open(s2d_scratch *scratch, const s2d_scene *scene);
/* Zeroed, or NULL. */
void *s2d_scratch_take(s2d_scratch *scratch, size_t count, size_t size);
void s2d_scratch_close(s2d_scratch *scratch);
/* The scene's own, emptied, for a value that goes to the game. NULL for want of memory. */
s2d_scratch *s2d_lasting_scratch(s2d_scene *scene);

/* For a getter: from the scratch of its caller. If it is NULL, the get fails. */
void *s2d_lend(s2d_node node, size_t count, size_t size);
const void *s2d_lend_copy(s2d_node node, const void *record, size_t size);
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type takes none */
#define S2D_LEND(type, record) s2d_lend_copy(node, (type[]){record}, sizeof(type))

/* For kinds that must have a frame: NULL stands for a white one. The second is NULL for want of memory. */
s2d_frame *s2d_unless_white(s2d_frame *frame);
s2d_frame *s2d_or_white(s2d_node node, s2d_frame *frame);

/* Larger than any record. */
extern const double s2d_zeros[64];
/* Records that several features have. */
extern const s2d_property_desc s2d_borders_members[4], s2d_filter_item;
extern const char *const s2d_blend_names[];

#endif
