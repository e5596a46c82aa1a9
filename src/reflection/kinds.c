#include "reflection/kinds.h"

#include "base/nearest_name.h"
#include "nodes/skeleton/skeleton.h"
#include "scene/callbacks.h"
#include "scene/lifetime.h"
#include "ui/controls/scroll_view.h"

#include <string.h>

/* Each is in a file named *_properties.c. */
extern const s2d_rows s2d_node_rows, s2d_updating_rows, s2d_ui_rows, s2d_camera_rows, s2d_sprite_rows, s2d_label_rows,
    s2d_label_style_rows, s2d_shape_rows, s2d_nine_slice_rows, s2d_tiled_sprite_rows, s2d_mesh_rows, s2d_trail_rows,
    s2d_skeleton_rows, s2d_socket_rows, s2d_emitter_rows, s2d_light_rows, s2d_tile_layer_rows, s2d_caption_rows,
    s2d_value_rows, s2d_slider_rows, s2d_text_field_rows, s2d_scroll_view_rows, s2d_list_view_rows, s2d_offset_rows,
    s2d_touch_stick_rows, s2d_keyframe_player_rows;

static void leave_row_empty(void *user, s2d_node row, size_t index) {
    (void)user, (void)row, (void)index;
}

/* Its caption is a child like any other, which a file or the property "caption" brings. */
static s2d_node without_caption(s2d_node control) {
    if (control.scene) {
        s2d_control *data = s2d_control_data(control);
        *data = (s2d_control){0};
        s2d_node_destroy_children(control);
        s2d_restyle_subtree(control.scene, control.index); /* so that the caption takes the theme where it is loaded */
    }
    return control;
}

static s2d_node create_tile_layer(s2d_node parent) {
    s2d_tileset *empty = s2d_tileset_create(parent.scene->assets);
    const s2d_tile_grid grid = {.columns = 1, .rows = 1, .cell_width = 1, .cell_height = 1};
    const s2d_node layer = s2d_tile_layer_create(parent, empty, &grid);
    s2d_tileset_release(empty);
    return layer;
}

/* clang-format off */
/* KIND(id, name, whether its anchor starts at the centre, what makes one, its rows...) */
#define KINDS(KIND) \
    KIND(node, "node", false, s2d_node_create(parent), NULL) \
    KIND(batch, "batch", false, s2d_batch_create(parent), NULL) \
    KIND(sprite, "sprite", true, s2d_sprite_create(parent, s2d_or_white(parent, NULL)), &s2d_sprite_rows) \
    KIND(label, "label", true, s2d_label_create(parent, "", NULL), &s2d_label_style_rows, &s2d_label_rows) \
    KIND(shape, "shape", true, s2d_shape_create_rect(parent, 0, 0), &s2d_shape_rows) \
    KIND(nine_slice, "nine-slice", true, s2d_nine_slice_create(parent, s2d_or_white(parent, NULL), 0, 0), \
         &s2d_nine_slice_rows) \
    KIND(tiled_sprite, "tiled sprite", true, s2d_tiled_sprite_create(parent, s2d_or_white(parent, NULL), 0, 0), \
         &s2d_tiled_sprite_rows) \
    KIND(mesh, "mesh", false, s2d_mesh_create(parent, NULL), &s2d_mesh_rows) \
    KIND(skeleton, "skeleton", false, s2d_skeleton_spawn(parent, "s2d_skeleton_create"), &s2d_skeleton_rows) \
    KIND(socket, "socket", false, s2d_socket_spawn(parent, "s2d_socket_create"), &s2d_socket_rows) \
    KIND(trail, "trail", false, s2d_trail_create(parent, NULL), &s2d_trail_rows) \
    KIND(emitter, "emitter", false, s2d_emitter_create(parent, NULL), &s2d_emitter_rows) \
    KIND(light, "light", false, s2d_light_create(parent, NULL), &s2d_light_rows) \
    KIND(tile_layer, "tile layer", false, create_tile_layer(parent), &s2d_tile_layer_rows) \
    KIND(player, "keyframe player", false, s2d_keyframe_player_create(parent, NULL), &s2d_keyframe_player_rows) \
    KIND(hit_area, "hit area", true, s2d_hit_area_create(parent, 0, 0), NULL) \
    KIND(layout, "layout", true, s2d_layout_create(parent, NULL), NULL) \
    KIND(panel, "panel", true, s2d_panel_create(parent, NULL), NULL) \
    KIND(button, "button", true, without_caption(s2d_button_create(parent, "", NULL, NULL)), &s2d_caption_rows) \
    KIND(toggle, "toggle", true, without_caption(s2d_toggle_create(parent, "", false, NULL, NULL)), \
         &s2d_caption_rows, &s2d_value_rows) \
    KIND(slider, "slider", true, without_caption(s2d_slider_create(parent, "", NULL)), \
         &s2d_caption_rows, &s2d_slider_rows, &s2d_value_rows) \
    KIND(progress_bar, "progress bar", true, s2d_progress_bar_create(parent, 0), &s2d_value_rows) \
    KIND(touch_stick, "touch stick", true, s2d_touch_stick_create(parent, 0), &s2d_touch_stick_rows) \
    KIND(text_field, "text field", true, s2d_text_field_create(parent, NULL), &s2d_text_field_rows) \
    KIND(scroll_view, "scroll view", true, s2d_scroll_view_create(parent, NULL), \
         &s2d_scroll_view_rows, &s2d_offset_rows) \
    KIND(list_view, "list view", true, \
         s2d_list_view_create(parent, &(s2d_list_view_desc){.fill_row = leave_row_empty}), \
         &s2d_list_view_rows, &s2d_offset_rows)

#define DEFINE_CREATE(id, name, centered, call, ...) static s2d_node make_##id(s2d_node parent) { return call; }
#define LIST_KIND(id, name, centered, call, ...) {name, centered, make_##id, {__VA_ARGS__}},

KINDS(DEFINE_CREATE)

typedef struct built_in_kind {
    const char *name;
    bool centered;
    s2d_node (*create)(s2d_node parent);
    const s2d_rows *rows[3];
} built_in_kind;

static const built_in_kind built_in_kinds[] = {KINDS(LIST_KIND)};
/* clang-format on */

static const built_in_kind *find_built_in(const char *name) {
    for (size_t i = 0; i < S2D_COUNT_OF(built_in_kinds) && name; i++) {
        if (strcmp(built_in_kinds[i].name, name) == 0) {
            return &built_in_kinds[i];
        }
    }
    return NULL;
}

s2d_row_groups s2d_rows_of_kind(const s2d_kind *kind) {
    const built_in_kind *built_in = kind->built_in ? find_built_in(kind->name) : NULL;
    s2d_row_groups groups = {
        {{kind->properties, kind->properties ? kind->property_count : 0}, [4] = s2d_node_rows, [5] = s2d_ui_rows}};
    for (size_t i = 0; built_in && i < S2D_COUNT_OF(built_in->rows) && built_in->rows[i]; i++) {
        groups.at[i + 1] = *built_in->rows[i];
    }
    if (kind->update && !kind->built_in) {
        groups.at[1] = s2d_updating_rows;
    }
    return groups;
}

s2d_row_groups s2d_rows_of_cameras(void) {
    return (s2d_row_groups){{s2d_camera_rows}};
}

bool s2d_is_built_in_name(const char *name) {
    return find_built_in(name) != NULL;
}

bool s2d_starts_centered(const s2d_kind *kind) {
    const built_in_kind *built_in = kind->built_in ? find_built_in(kind->name) : NULL;
    return built_in && built_in->centered;
}

size_t s2d_list_kinds(const char **names, size_t capacity) {
    if (capacity > 0 && !S2D_PRESENT(names, "name array")) {
        return 0;
    }
    for (size_t i = 0; i < S2D_COUNT_OF(built_in_kinds) && i < capacity; i++) {
        names[i] = built_in_kinds[i].name;
    }
    return S2D_COUNT_OF(built_in_kinds);
}

/* A setter may run the game's code, and so destroy the node or the scene. */
static s2d_node create_with_initial_values(s2d_node parent, const s2d_kind *kind, const char *call) {
    const s2d_node node = s2d_spawn_kind(parent, kind, NULL, call);
    bool made = node.scene && (s2d_node_list_properties(node, NULL, 0) > 0 || s2d_fail_within(call));
    s2d_scene_enter(parent.scene);
    for (size_t i = 0; made && kind->properties && i < kind->property_count; i++) {
        const s2d_property_desc *row = &kind->properties[i];
        s2d_variant initial = row->initial;
        initial.type = row->type;
        made = row->read_only || s2d_variant_is_zero(row, initial) ||
               s2d_binding_set((s2d_binding){.node = node, .desc = row, .top = row, .kind = kind}, initial) ||
               s2d_fail_within(call);
    }
    if (!made && s2d_is_alive(node)) {
        const s2d_error cause = s2d_error_save();
        s2d_node_destroy(node);
        s2d_error_restore(&cause);
    }
    return s2d_scene_leave(parent.scene) && made ? node : (s2d_node){0};
}

const s2d_kind *s2d_find_added_kind(const s2d_assets *assets, const char *name) {
    for (size_t i = 0; i < assets->kinds.count; i++) {
        if (strcmp(assets->kinds.items[i]->name, name) == 0) {
            return assets->kinds.items[i];
        }
    }
    return NULL;
}

s2d_node s2d_node_create_by_name(s2d_node parent, const char *kind) {
    if (!S2D_ALIVE(parent) || !S2D_PRESENT(kind, "name")) {
        return (s2d_node){0};
    }
    const s2d_assets *assets = parent.scene->assets;
    const s2d_kind *own = s2d_find_added_kind(assets, kind);
    if (own) {
        return create_with_initial_values(parent, own, __func__);
    }
    const built_in_kind *built_in = find_built_in(kind);
    if (built_in) {
        const s2d_node node = built_in->create(parent);
        if (!node.scene) {
            s2d_fail_within(__func__);
        }
        return node;
    }
    s2d_nearest_name nearest = {.wanted = kind};
    for (size_t i = 0; i < S2D_COUNT_OF(built_in_kinds); i++) {
        s2d_nearest_name_offer(&nearest, built_in_kinds[i].name);
    }
    for (size_t i = 0; i < assets->kinds.count; i++) {
        s2d_nearest_name_offer(&nearest, assets->kinds.items[i]->name);
    }
    s2d_fail_unknown_name(__func__, "kind", &nearest);
    return (s2d_node){0};
}

bool s2d_node_is_generated(s2d_node node) {
    const s2d_node parent = S2D_ALIVE(node) ? s2d_node_get_parent(node) : (s2d_node){0};
    const s2d_control_type *type = s2d_control_type_of(parent);
    return type && (s2d_is_row(node) || (type->type && s2d_node_equal(s2d_caption_of(parent), node)));
}
