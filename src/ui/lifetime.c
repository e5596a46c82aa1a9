/* Making and ending a scene's interface, and following nodes that are cloned or moved. */
#include "ui/ui.h"

#include "scene/bounds.h"
#include "scene/tree.h"
#include "ui/controls/theme.h"
#include "ui/input/events.h"
#include "ui/layout/items.h"

#define SETS_OF(ui)                                                                                                    \
    {                                                                                                                  \
        &(ui)->active, &(ui)->controls, &(ui)->toggled, &(ui)->boxed, &(ui)->over_view, &(ui)->waiting,                \
            &(ui)->focus.unlisted                                                                                      \
    }

static void end_ui(s2d_dependent *dependent) {
    s2d_ui *ui = S2D_OWNER(dependent, s2d_ui, dependent);
    const s2d_allocator *allocator = ui->scene->allocator;
    for (size_t i = 0; i < S2D_COUNT_OF(ui->pointers); i++) {
        S2D_FREE_ARRAY(allocator, &ui->pointers[i].entered);
    }
    S2D_FREE_ARRAY(allocator, &ui->path);
    S2D_FREE_ARRAY(allocator, &ui->screens.sprites);
    S2D_FREE_ARRAY(allocator, &ui->focus.dialogs);
    S2D_FREE_ARRAY(allocator, &ui->pending);
    s2d_slot_set *sets[] = SETS_OF(ui);
    s2d_sets_free(allocator, sets, S2D_COUNT_OF(sets));
    s2d_set_free(allocator, &ui->hiders);
    s2d_free(allocator, ui->copied);
    ui->scene->ui = NULL;
    s2d_free(allocator, ui);
}

static bool clone_ui(s2d_node original, s2d_node copy, const char *call) {
    return s2d_clone_listener(original, copy, call) && s2d_clone_item(original, copy, call) &&
           s2d_clone_theme(original, copy, call);
}

/* Its controls have yet to hear of that. */
static bool is_under_toggled(const s2d_scene *scene, uint32_t slot) {
    while (slot && !(s2d_set_lanes(&scene->ui->toggled, s2d_chunk_of(slot)) & s2d_bit_of(slot))) {
        slot = scene->nodes.parents[slot];
    }
    return slot != S2D_NO_SLOT;
}

static void show_ui(s2d_scene *scene, uint32_t slot) {
    if (s2d_set_lanes(&scene->ui->hiders, s2d_chunk_of(slot)) & s2d_bit_of(slot)) {
        s2d_set_remove(&scene->ui->hiders, slot);
        s2d_end_waits_within(scene->ui, slot);
    }
}

static void reparent_ui(s2d_scene *scene, uint32_t slot, uint32_t old_parent) {
    const uint32_t parent = scene->nodes.parents[slot];
    if (!s2d_set_is_empty(&scene->ui->waiting) && s2d_hider_of(&scene->nodes, old_parent)) {
        s2d_end_waits_within(scene->ui, slot);
    }
    s2d_mark_for_layout(scene, slot, true);
    if (scene->ui->any_inherited &&
        (s2d_theme_over(scene, old_parent) != s2d_theme_over(scene, parent) ||
         s2d_is_enabled(scene, old_parent) != s2d_is_enabled(scene, parent) || is_under_toggled(scene, old_parent) ||
         s2d_is_mirrored(scene, old_parent) != s2d_is_mirrored(scene, parent))) {
        s2d_restyle_subtree(scene, slot);
    }
}

s2d_ui *s2d_ui_of(s2d_scene *scene, const char *call) {
    if (!scene->ui) {
        scene->ui = s2d_allocate(scene->allocator, 1, sizeof *scene->ui);
        if (!scene->ui) {
            s2d_fail_within(call);
            return NULL;
        }
        scene->ui->scene = scene;
        scene->ui->passes = s2d_get_ui_passes();
        scene->ui->dependent.end = end_ui;
        s2d_list_push(&scene->dependents, &scene->ui->dependent.link);
        scene->clone_ui = clone_ui;
        scene->reparent_ui = reparent_ui;
        scene->show_ui = show_ui;
    }
    s2d_slot_set *sets[] = SETS_OF(scene->ui);
    if (!s2d_sets_reserve(scene->allocator, sets, S2D_COUNT_OF(sets), s2d_chunk_count(&scene->nodes))) {
        s2d_fail_within(call);
        return NULL;
    }
    return scene->ui;
}

void s2d_activate_control(s2d_node control) {
    s2d_set_add(&control.scene->ui->active, control.index);
}

void s2d_repaint_control(s2d_node node) {
    if (s2d_control_type_of(node)) {
        s2d_invalidate_content(node.scene, node.index);
    }
}

void s2d_restyle_subtree(s2d_scene *scene, uint32_t top) {
    scene->ui->any_inherited = true;
    for (uint32_t slot = top; slot; slot = s2d_walk(&scene->nodes, top, slot, true)) {
        s2d_item *item = s2d_item_of(scene, slot);
        if (item) {
            item->needs_restyle = true;
            s2d_mark_for_layout(scene, slot, true);
            s2d_repaint_control(s2d_handle(scene, slot));
        }
    }
}

static bool is_larger(const s2d_nodes *nodes, uint32_t top, const s2d_slot_set *set) {
    enum { FEW = 256, STEPS_FOR_EACH = 2 };
    uint32_t slot = top;
    for (size_t steps = 1, most = FEW; slot && steps <= most; steps++) {
        slot = s2d_walk(nodes, top, slot, true);
        most += steps == FEW ? STEPS_FOR_EACH * s2d_set_count(set) : 0;
    }
    return slot != S2D_NO_SLOT;
}

void s2d_visit_within(s2d_ui *ui, uint32_t top, s2d_slot_set *set, void (*visit)(s2d_ui *ui, uint32_t slot)) {
    const s2d_nodes *nodes = &ui->scene->nodes;
    if (!is_larger(nodes, top, set)) {
        for (uint32_t slot = top; slot; slot = s2d_walk(nodes, top, slot, true)) {
            if (s2d_set_lanes(set, s2d_chunk_of(slot)) & s2d_bit_of(slot)) {
                visit(ui, slot);
            }
        }
        return;
    }
    S2D_FOR_EACH_CHUNK (chunk, set) {
        s2d_set_remove_lanes(set, chunk, ~nodes->chunks[chunk].alive);
        S2D_FOR_EACH_LANE (slot, chunk, set->words[chunk]) {
            if (s2d_is_within(nodes, slot, top)) {
                visit(ui, slot);
            }
        }
    }
}
