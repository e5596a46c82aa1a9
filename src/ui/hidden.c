/* Dialogs, and layouts over the view, are looked at in every frame. One that is hidden waits to be shown instead. */
#include "base/error.h"
#include "ui/ui.h"

uint32_t s2d_hider_of(const s2d_nodes *nodes, uint32_t slot) {
    while (slot && !s2d_is_hidden(nodes, slot)) {
        slot = nodes->parents[slot];
    }
    return slot;
}

bool s2d_wait_if_hidden(s2d_ui *ui, uint32_t slot) {
    const s2d_nodes *nodes = &ui->scene->nodes;
    const uint32_t hider = s2d_is_on(ui->scene, S2D_OPTIMIZE_SLEEPING) ? s2d_hider_of(nodes, slot) : S2D_NO_SLOT;
    if (!hider) {
        return false;
    }
    const s2d_error earlier = s2d_error_save();
    const bool waits = s2d_set_reserve(ui->scene->allocator, &ui->hiders, s2d_chunk_count(nodes));
    s2d_error_restore(&earlier);
    if (waits) {
        s2d_set_add(&ui->hiders, hider);
        s2d_set_add(&ui->waiting, slot);
    }
    return waits;
}

/* Each of the two drops what is not its own. */
static void end_wait(s2d_ui *ui, uint32_t chunk, uint64_t lanes) {
    lanes &= s2d_set_lanes(&ui->waiting, chunk);
    if (lanes) {
        s2d_set_remove_lanes(&ui->waiting, chunk, lanes);
        s2d_set_add_lanes(&ui->over_view, chunk, lanes);
        s2d_set_add_lanes(&ui->focus.unlisted, chunk, lanes);
    }
}

void s2d_end_all_waits(s2d_ui *ui) {
    S2D_FOR_EACH_CHUNK (chunk, &ui->waiting) {
        end_wait(ui, chunk, UINT64_MAX);
    }
}

void s2d_end_waits_within(s2d_ui *ui, uint32_t top) {
    enum { FEW = 256, STEPS_FOR_EACH = 16 };
    const s2d_nodes *nodes = &ui->scene->nodes;
    uint32_t slot = s2d_set_is_empty(&ui->waiting) ? S2D_NO_SLOT : top;
    for (size_t steps = 0, most = FEW; slot && steps < most; steps++) {
        end_wait(ui, s2d_chunk_of(slot), s2d_bit_of(slot));
        slot = s2d_walk(nodes, top, slot, true);
        most += steps + 1 == FEW ? STEPS_FOR_EACH * s2d_set_count(&ui->waiting) : 0;
    }
    if (slot) { /* they are fewer than the rest of the subtree */
        s2d_end_all_waits(ui);
    }
}
