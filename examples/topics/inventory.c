/* A bag whose items are dragged from slot to slot, and a shop of 100,000 wares. Click a ware to buy it, and an item to
 * drop it. The keys and a gamepad work too, and the layout follows the window. */
#include <scene2d/scene2d.h>
#include <stdio.h>

enum { SLOTS = 24, WARES = 100000, SORTS = 6 };

static const char *const NAMES[SORTS] = {"Coin", "Gem", "Crate", "Lantern", "Mushroom", "Sign"};
static const char *const FRAMES[SORTS] = {"coin_0.png",        "gem_0.png",      "crate_0.png",
                                          "lantern_lit_0.png", "mushroom_0.png", "sign_0.png"};

typedef struct Bag {
    s2d_atlas *atlas;
    s2d_node grid, load, hint;
} Bag;

static s2d_node add_picture(const Bag *bag, s2d_node parent, size_t ware) {
    s2d_node sprite = s2d_sprite_create(parent, s2d_atlas_find_frame(bag->atlas, FRAMES[ware % SORTS]));
    s2d_vec2 size = s2d_node_get_size(sprite);
    float scale = 32 / (size.x > size.y ? size.x : size.y);
    s2d_node_set_size(sprite, size.x * scale, size.y * scale);
    return sprite;
}

/* A slot is a button. Its item comes after its caption. */
static s2d_node item_in(s2d_node slot) {
    return s2d_node_get_next_sibling(s2d_control_get_label(slot));
}

static void put_in(Bag *bag, size_t ware) {
    for (s2d_node slot = s2d_node_get_first_child(bag->grid); slot.scene; slot = s2d_node_get_next_sibling(slot)) {
        if (!item_in(slot).scene) {
            s2d_node_set_name(add_picture(bag, slot, ware), NAMES[ware % SORTS]);
            s2d_control_set_value(bag->load, s2d_control_get_value(bag->load) + 1.0f / SLOTS);
            return;
        }
    }
}

static bool handle_slot(void *user, s2d_node slot, const s2d_event *event) {
    Bag *bag = user;
    s2d_node item = item_in(slot);
    if (!item.scene)
        return false;
    switch (event->type) {
    case S2D_EVENT_ENTER:
    case S2D_EVENT_FOCUS:
        s2d_label_format_text(bag->hint, "%s. Drag it to another slot, or click to drop it.", s2d_node_get_name(item));
        return false;
    case S2D_EVENT_CLICK:
        s2d_node_destroy(item);
        return s2d_control_set_value(bag->load, s2d_control_get_value(bag->load) - 1.0f / SLOTS);
    case S2D_EVENT_DRAG:
        s2d_node_set_layout(item, &(s2d_layout_desc){.mode = S2D_LAYOUT_FREE});
        s2d_node_set_draw_layer(item, 1);
        return s2d_node_set_position(item, event->local.x, event->local.y);
    case S2D_EVENT_RELEASE:
        s2d_node_set_layout(item, NULL);
        s2d_node_set_draw_layer(item, 0);
        if (event->over.scene && s2d_node_equal(s2d_node_get_parent(event->over), bag->grid)) {
            if (item_in(event->over).scene)
                s2d_node_set_parent(item_in(event->over), slot);
            s2d_node_set_parent(item, event->over);
        }
        return false;
    default:
        return false;
    }
}

static void buy(void *bag, s2d_node button) {
    put_in(bag, s2d_list_view_get_index(button));
}

static void fill_row(void *bag, s2d_node row, size_t index) {
    char caption[64];
    snprintf(caption, sizeof caption, "%s %zu", NAMES[index % SORTS], index + 1);
    s2d_node button = s2d_button_create(row, caption, buy, bag);
    s2d_node_set_layout(button, &(s2d_layout_desc){.align_x = S2D_ALIGN_STRETCH, .grow = 1});
    add_picture(bag, button, index);
}

static void add_bag(Bag *bag, s2d_node screen) {
    s2d_node panel = s2d_panel_create(screen, &(s2d_layout_desc){.width = 300, .grow = 4});
    s2d_label_create(panel, "Bag", &(s2d_text_style){.size = 28});
    bag->load = s2d_progress_bar_create(panel, 0);
    bag->grid = s2d_layout_create(panel, &(s2d_layout_desc){S2D_FLOW_GRID, .gap = 6, .grow = 1});
    bag->hint = s2d_label_create(panel, "", &(s2d_text_style){.size = 16});
    for (int i = 0; i < SLOTS; i++) {
        s2d_node slot = s2d_button_create(bag->grid, "", NULL, NULL);
        s2d_node_set_layout(slot,
                            &(s2d_layout_desc){S2D_FLOW_STACK, .padding = {4, 4, 4, 4}, .width = 48, .height = 48});
        s2d_node_set_event_handler(slot, handle_slot, bag);
    }
    for (size_t ware = 0; ware < 9; ware++)
        put_in(bag, ware * 5 + 1);
}

int main(void) {
    s2d_window *window = s2d_window_create(&(s2d_window_desc){"Inventory", 720, 420, .background = {46, 44, 98, 255}});
    s2d_scene *scene = s2d_scene_create(NULL);
    Bag bag = {.atlas = s2d_atlas_load(s2d_scene_assets(scene), ASSETS "sprites.json", NULL)};
    s2d_node screen = s2d_layout_create(
        s2d_scene_root(scene),
        &(s2d_layout_desc){S2D_FLOW_ROW, .gap = 16, .padding = {16, 16, 16, 16}, .mode = S2D_LAYOUT_OVER_VIEW});
    add_bag(&bag, screen);

    s2d_node shop = s2d_panel_create(screen, &(s2d_layout_desc){.grow = 3});
    s2d_label_create(shop, "Shop", &(s2d_text_style){.size = 28});
    s2d_node list =
        s2d_list_view_create(shop, &(s2d_list_view_desc){WARES, fill_row, &bag, .row_height = 42, .gap = 4});
    s2d_node_set_layout(list, &(s2d_layout_desc){.grow = 1});
    s2d_scroll_view_set_offset(list, 46 * 31400);
    s2d_scene_set_focus(scene, bag.grid);

    s2d_window_run(window, scene, NULL, NULL);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
