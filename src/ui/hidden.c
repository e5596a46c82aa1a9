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
static void end_wait(s2d_ui *ui, uint32_t slot) {
    s2d_set_remove(&ui->waiting, slot);
    s2d_set_add(&ui->over_view, slot);
    s2d_set_add(&ui->focus.unlisted, slot);
}

void s2d_end_waits_within(s2d_ui *ui, uint32_t top) {
    s2d_visit_within(ui, top, &ui->waiting, end_wait);
}
