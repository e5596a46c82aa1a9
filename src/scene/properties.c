#include "scene/properties.h"

#include "scene/bounds.h"
#include "scene/interpolation.h"
#include "scene/lighting.h"
#include "scene/masks.h"
#include "scene/moves.h"
#include "scene/outdated.h"
#include "scene/playback.h"
#include "scene/spaces.h"
#include "scene/sync.h"
#include "scene/time_scale.h"
#include "scene/transform_pass.h"

#include <string.h>

static void repaint(s2d_scene *scene, uint32_t slot) {
    s2d_mark_for_emit(scene, slot);
    scene->groups_revision += s2d_has_flag(&scene->nodes, slot, S2D_GROUPED);
}

/* For what is no part of any geometry. */
static void change_effect(s2d_scene *scene, uint32_t slot) {
    s2d_mark_repainted(scene, slot);
    scene->groups_revision += s2d_has_flag(&scene->nodes, slot, S2D_GROUPED);
}

static void change_outline(s2d_scene *scene, uint32_t slot) {
    s2d_mark_repainted(scene, slot);
    s2d_culling_bounds_changed(scene, slot);
}

static void regroup(s2d_scene *scene, uint32_t slot) {
    repaint(scene, slot);
    s2d_review_space(scene, slot);
}

/* A label snaps its letters to the node's position. */
static void change_origin(s2d_scene *scene, uint32_t slot) {
    s2d_mark_for_layout(scene, scene->nodes.parents[slot], true);
    s2d_review_scalar_transform(scene, slot);
    s2d_invalidate_content(scene, slot);
}

static void mark_children_y_sorted(s2d_scene *scene, uint32_t slot) {
    s2d_nodes *nodes = &scene->nodes;
    for (uint32_t child = nodes->links[slot].first_child; child; child = nodes->links[child].next) {
        S2D_MARK(nodes, y_sorted, child, s2d_has_flag(nodes, slot, S2D_SORTS_BY_Y));
    }
}

/* A node that appears must not slide in from where it was hidden. */
static void show_or_hide(s2d_scene *scene, uint32_t slot) {
    s2d_mark_for_layout(scene, slot, false);
    if (!s2d_has_flag(&scene->nodes, slot, S2D_HIDDEN)) {
        s2d_cancel_lags(scene, slot);
        if (scene->ui) {
            scene->show_ui(scene, slot);
        }
    }
    if (s2d_set_has(&scene->masks, scene->nodes.parents[slot])) {
        s2d_review_masks(scene, slot);
    }
}

#define ITEM_SIZE(column) (sizeof *((s2d_nodes *)NULL)->column)
/* clang-format off */
#define SIDE_TABLE {.kind = S2D_IN_SIDE_TABLE}
#define FLAGS(bits) {.kind = S2D_IN_FLAGS, .flags = (bits)}
#define FIELD(column, at) {S2D_IN_COLUMN, .columns = {offsetof(s2d_nodes, column)}, ITEM_SIZE(column), at}
#define COLUMN(column) FIELD(column, 0)
#define COLUMNS(x, y) {S2D_IN_TWO_COLUMNS, .columns = {offsetof(s2d_nodes, x), offsetof(s2d_nodes, y)}, ITEM_SIZE(x)}
#define STARTS_SPACE .changed = s2d_review_space, .reserve = s2d_reserve_space_for

const s2d_property_row s2d_property_table[S2D_PROPERTIES] = {
    [S2D_PROP_FLIP_X] = {S2D_VALUE_BOOL, FLAGS(S2D_FLIP_X), .changed = s2d_flip_changed},
    [S2D_PROP_FLIP_Y] = {S2D_VALUE_BOOL, FLAGS(S2D_FLIP_Y), .changed = s2d_flip_changed},
    [S2D_PROP_POSITION] = {S2D_VALUE_VEC2, COLUMN(positions), .inheritance = S2D_WITH_POSITION},
    [S2D_PROP_SIZE] = {S2D_VALUE_VEC2, FIELD(shapes, offsetof(s2d_shape, size)),
        .changed = s2d_shape_changed, .set_flag = S2D_SIZE_SET},
    [S2D_PROP_ANCHOR] = {S2D_VALUE_VEC2, FIELD(shapes, offsetof(s2d_shape, anchor)),
        .changed = s2d_shape_changed, .set_flag = S2D_ANCHOR_SET},
    [S2D_PROP_IGNORE_ANCHOR] = {S2D_VALUE_BOOL, FLAGS(S2D_IGNORES_ANCHOR), S2D_WITH_AXES,
        .changed = change_origin},
    [S2D_PROP_ROTATION] = {S2D_VALUE_ANGLES, COLUMNS(rotations_x, rotations_y),
        .inheritance = S2D_WITH_AXES},
    [S2D_PROP_SCALE] = {S2D_VALUE_VEC2, COLUMNS(scales_x, scales_y), S2D_WITH_AXES, .initial.pair = {1, 1}},
    [S2D_PROP_SKEW] = {S2D_VALUE_VEC2, SIDE_TABLE, S2D_WITH_AXES, .changed = s2d_review_scalar_transform},
    [S2D_PROP_ADDITIONAL] = {S2D_VALUE_AFFINE, SIDE_TABLE, S2D_WITH_AXES,
        .changed = s2d_review_scalar_transform, .initial.affine = {1, 0, 0, 1, 0, 0}},
    [S2D_PROP_PARALLAX] = {S2D_VALUE_VEC2, SIDE_TABLE, STARTS_SPACE, .initial.pair = {1, 1}},
    [S2D_PROP_PARALLAX_ORIGIN] = {S2D_VALUE_VEC2, SIDE_TABLE, STARTS_SPACE},
    [S2D_PROP_PARALLAX_VIEW_POINT] = {S2D_VALUE_VEC2, SIDE_TABLE, STARTS_SPACE},
    [S2D_PROP_REPEAT] = {S2D_VALUE_VEC2, SIDE_TABLE, STARTS_SPACE},
    [S2D_PROP_Z] = {S2D_VALUE_INT, FIELD(ranks, offsetof(s2d_rank, z)), .inheritance = S2D_WITH_ORDER},
    [S2D_PROP_Y_SORT] = {S2D_VALUE_BOOL, FLAGS(S2D_SORTS_BY_Y), S2D_WITH_ORDER,
        .changed = mark_children_y_sorted},
    [S2D_PROP_Y_SORT_OFFSET] = {S2D_VALUE_FLOAT, SIDE_TABLE, .inheritance = S2D_WITH_ORDER},
    [S2D_PROP_DRAW_LAYER] = {S2D_VALUE_INT, SIDE_TABLE, .inheritance = S2D_WITH_ORDER},
    [S2D_PROP_HIDDEN] = {S2D_VALUE_BOOL, FLAGS(S2D_HIDDEN), S2D_WITH_STYLE, .changed = show_or_hide},
    [S2D_PROP_COLOR] = {S2D_VALUE_COLOR, COLUMN(colors), S2D_WITH_STYLE,
        .initial.color = {255, 255, 255, 255}},
    [S2D_PROP_OPACITY] = {S2D_VALUE_FRACTION, COLUMN(opacities), S2D_WITH_STYLE, .initial.number = 1},
    [S2D_PROP_FLASH] = {S2D_VALUE_FRACTION, COLUMN(own_flashes), .inheritance = S2D_WITH_STYLE},
    [S2D_PROP_FLASH_COLOR] = {S2D_VALUE_COLOR, SIDE_TABLE, S2D_WITH_STYLE,
        .initial.color = {255, 255, 255, 255}},
    [S2D_PROP_OUTLINE_WIDTH] = {S2D_VALUE_FLOAT, SIDE_TABLE, .changed = change_outline},
    [S2D_PROP_OUTLINE_COLOR] = {S2D_VALUE_COLOR, SIDE_TABLE, .changed = change_effect,
        .initial.color = {255, 255, 255, 255}},
    [S2D_PROP_MATERIAL_VALUES] = {S2D_VALUE_VEC4, SIDE_TABLE, .changed = change_effect},
    [S2D_PROP_BLEND] = {S2D_VALUE_ENUM, FLAGS(S2D_BLEND_BITS), .changed = repaint},
    [S2D_PROP_CAMERA_MASK] = {S2D_VALUE_BITS, SIDE_TABLE, S2D_WITH_STYLE,
        .changed = s2d_report_to_pins},
    [S2D_PROP_GROUPED] = {S2D_VALUE_BOOL, FLAGS(S2D_GROUPED), S2D_WITH_STYLE,
        .changed = regroup, .reserve = s2d_reserve_space_for},
    [S2D_PROP_UNLIT] = {S2D_VALUE_BOOL, SIDE_TABLE, .changed = s2d_glow_changed},
    [S2D_PROP_GLOW] = {S2D_VALUE_FRACTION, SIDE_TABLE, .changed = s2d_glow_changed},
    [S2D_PROP_OCCLUDER] = {S2D_VALUE_BOOL, SIDE_TABLE, .changed = s2d_occluder_changed},
    [S2D_PROP_INTERPOLATED] = {S2D_VALUE_BOOL, SIDE_TABLE,
        .changed = s2d_interpolated_changed, .reserve = s2d_reserve_lag},
    [S2D_PROP_PAUSED] = {S2D_VALUE_BOOL, FLAGS(S2D_PAUSED), .inheritance = S2D_WITH_TIME},
    [S2D_PROP_TIME_SCALE] = {S2D_VALUE_FLOAT, SIDE_TABLE, S2D_WITH_TIME, .initial.number = 1},
    [S2D_PROP_IGNORE_PARENT_TIME] = {S2D_VALUE_BOOL, FLAGS(S2D_IGNORES_PARENT_TIME),
        .inheritance = S2D_WITH_TIME},
    [S2D_PROP_PICK_MODE] = {S2D_VALUE_ENUM, .storage = SIDE_TABLE}};
/* clang-format on */

_Static_assert(S2D_PROPERTIES <= 64, "s2d_scene::property_tables_used has a bit for each");

size_t s2d_floats_in(s2d_value_type type) {
    static const uint8_t counts[] = {[S2D_VALUE_FLOAT] = 1,  [S2D_VALUE_FRACTION] = 1, [S2D_VALUE_VEC2] = 2,
                                     [S2D_VALUE_ANGLES] = 2, [S2D_VALUE_VEC4] = 4,     [S2D_VALUE_AFFINE] = 6};
    return counts[type];
}

/* Every value is made of 32-bit words. */
static size_t words_in(s2d_value_type type) {
    return s2d_floats_in(type) ? s2d_floats_in(type) : 1;
}

static bool are_equal(s2d_value_type type, const s2d_value *a, const s2d_value *b) {
    bool equal = s2d_floats_in(type) > 0 || a->integer == b->integer;
    for (size_t i = 0; i < s2d_floats_in(type); i++) {
        equal = equal && a->floats[i] == b->floats[i];
    }
    return equal;
}

bool s2d_is_initial_value(s2d_prop property, const s2d_value *value) {
    return are_equal(s2d_property_table[property].type, value, &s2d_property_table[property].initial);
}

/* Where one word of a value is, in a column or a side table. NULL if the side table lacks the node. */
static char *address_of(const s2d_scene *scene, uint32_t slot, s2d_prop property, size_t word) {
    const s2d_storage *storage = &s2d_property_table[property].storage;
    if (storage->kind == S2D_IN_SIDE_TABLE) {
        char *value = s2d_table_get(&scene->property_tables[property], slot);
        return value ? value + word * sizeof(uint32_t) : NULL;
    }
    const bool split = storage->kind == S2D_IN_TWO_COLUMNS;
    char *column = NULL;
    memcpy(&column, (const char *)&scene->nodes + storage->columns[split ? word : 0], sizeof column);
    return column + slot * storage->stride + storage->offset + (split ? 0 : word * sizeof(uint32_t));
}

s2d_value s2d_get_property(const s2d_scene *scene, uint32_t slot, s2d_prop property) {
    const s2d_property_row *row = &s2d_property_table[property];
    s2d_value value = row->initial;
    if (row->storage.kind == S2D_IN_FLAGS) {
        value.integer =
            (int32_t)((scene->nodes.traits[slot].flags & row->storage.flags) >> s2d_lowest_bit(row->storage.flags));
        return value;
    }
    for (size_t word = 0; word < words_in(row->type); word++) {
        const char *stored = address_of(scene, slot, property, word);
        if (!stored) {
            break;
        }
        memcpy(&value.floats[word], stored, sizeof(uint32_t));
    }
    return value;
}

s2d_value s2d_read_node_property(s2d_node node, s2d_prop property, const char *call) {
    if (!s2d_is_alive(node)) {
        s2d_fail_node(node, call);
        return (s2d_value){.floats = {0}};
    }
    s2d_catch_up(node.scene, node.index);
    if (s2d_property_table[property].set_flag) {
        s2d_refresh_node(node.scene, node.index);
    }
    return s2d_get_property(node.scene, node.index, property);
}

/* A side table has the node already. */
static void store(s2d_scene *scene, uint32_t slot, s2d_prop property, const s2d_value *value) {
    const s2d_property_row *row = &s2d_property_table[property];
    if (row->storage.kind == S2D_IN_FLAGS) {
        uint16_t *flags = &scene->nodes.traits[slot].flags;
        *flags =
            (uint16_t)((*flags & ~row->storage.flags) | (unsigned)value->integer << s2d_lowest_bit(row->storage.flags));
        return;
    }
    for (size_t word = 0; word < words_in(row->type); word++) {
        char *stored = address_of(scene, slot, property, word);
        if (stored) {
            memcpy(stored, &value->floats[word], sizeof(uint32_t));
        }
    }
}

bool s2d_reserve_property(s2d_scene *scene, uint32_t slot, s2d_prop property, const char *call) {
    const s2d_property_row *row = &s2d_property_table[property];
    s2d_side_table *table = &scene->property_tables[property];
    if (row->storage.kind != S2D_IN_SIDE_TABLE || s2d_table_get(table, slot)) {
        return true;
    }
    if (!s2d_table_add(scene->allocator, table, slot, words_in(row->type) * sizeof(uint32_t))) {
        return s2d_fail_within(call);
    }
    scene->property_tables_used |= s2d_bit_of(property);
    S2D_MARK(&scene->nodes, has_side_data, slot, true);
    store(scene, slot, property, &row->initial);
    return true;
}

static void mark_inherited(s2d_scene *scene, uint32_t slot, s2d_inheritance inheritance) {
    switch (inheritance) {
    case S2D_WITH_POSITION:
        s2d_mark_moved(scene, slot);
        break;
    case S2D_WITH_AXES:
        s2d_mark_turned(scene, slot);
        break;
    case S2D_WITH_STYLE:
        s2d_set_add(&scene->dirty[S2D_DIRTY_STYLE], slot);
        break;
    case S2D_WITH_ORDER:
        s2d_set_add(&scene->dirty[S2D_DIRTY_ORDER], slot);
        break;
    case S2D_WITH_TIME:
        s2d_mark_retimed(scene, slot);
        break;
    case S2D_NOT_INHERITED:
        break;
    }
}

bool s2d_set_property(s2d_node node, s2d_prop property, const s2d_value *value, const char *call) {
    const s2d_property_row *row = &s2d_property_table[property];
    if (!s2d_is_alive(node)) {
        return s2d_fail_node(node, call);
    }
    for (size_t i = 0; i < s2d_floats_in(row->type); i++) {
        if (!isfinite(value->floats[i])) {
            return s2d_fail_not_finite(call);
        }
    }
    s2d_scene *scene = node.scene;
    s2d_value given = *value;
    if (row->type == S2D_VALUE_FRACTION) {
        given.number = s2d_clamp(given.number, 0, 1);
    }
    const s2d_value old = s2d_read_node_property(node, property, call);
    const bool newly_set = (scene->nodes.traits[node.index].flags & row->set_flag) != row->set_flag;
    scene->nodes.traits[node.index].flags |= (uint16_t)row->set_flag;
    /* The bounds of an animated sprite depend on what follows its frames. */
    if (are_equal(row->type, &given, &old) && !(newly_set && S2D_IS(&scene->nodes, animated, node.index))) {
        return true;
    }
    if ((row->reserve && !row->reserve(scene, node.index, call)) ||
        !s2d_reserve_property(scene, node.index, property, call)) {
        return false;
    }
    store(scene, node.index, property, &given);
    mark_inherited(scene, node.index, row->inheritance);
    if (row->changed) {
        row->changed(scene, node.index);
    }
    return true;
}

bool s2d_copy_properties(s2d_node original, s2d_node copy, const char *call) {
    const s2d_scene *from = original.scene;
    s2d_scene *to = copy.scene;
    const bool has_side_data = S2D_IS(&from->nodes, has_side_data, original.index);
    to->nodes.traits[copy.index].flags = from->nodes.traits[original.index].flags;
    for (s2d_prop property = 0; property < S2D_PROPERTIES; property++) {
        const s2d_storage_kind kind = s2d_property_table[property].storage.kind;
        if (kind == S2D_IN_COLUMN || kind == S2D_IN_TWO_COLUMNS) {
            /* A new node is dirty in every way already. */
            const s2d_value value = s2d_get_property(from, original.index, property);
            store(to, copy.index, property, &value);
        } else if (kind == S2D_IN_SIDE_TABLE && has_side_data && address_of(from, original.index, property, 0)) {
            const s2d_value value = s2d_get_property(from, original.index, property);
            if (!s2d_set_property(copy, property, &value, call)) {
                return false;
            }
        }
    }
    s2d_set_add(&to->dirty[S2D_DIRTY_STYLE], copy.index);
    return true;
}
