/* The order in which the interface moves, in an update and around input. */
#include "scene/callbacks.h"
#include "ui/input/events.h"
#include "ui/input/focus.h"
#include "ui/layout/items.h"
#include "ui/pins.h"

/* A list makes its rows once it has a size, and they need laying out in turn. */
static void advance(s2d_ui *ui, float seconds) {
    s2d_scene *scene = ui->scene;
    s2d_lay_out(scene);
    S2D_FOR_EACH_CHUNK (chunk, &ui->active) {
        S2D_FOR_EACH_LANE (slot, chunk, ui->active.words[chunk]) {
            const s2d_node node = s2d_handle(scene, slot);
            const s2d_control_type *type = s2d_control_type_of(node);
            s2d_set_remove(&ui->active, slot);
            if (type && type->advance && !scene->destroy_pending && type->advance(node, seconds)) {
                s2d_set_add(&ui->active, slot);
            }
        }
    }
    s2d_lay_out(scene);
    s2d_settle_focus(ui);
}

s2d_ui *s2d_begin_input(s2d_scene *scene, const char *call) {
    s2d_ui *ui = scene->ui;
    if (!s2d_check_unlocked(scene, call) || !ui || !ui->any_listener) {
        return NULL;
    }
    if (ui->busy) {
        s2d_fail(call, "not allowed inside an event handler, or a control's callback");
        return NULL;
    }
    s2d_scene_enter(scene);
    ui->busy = true;
    advance(ui, 0);
    return ui;
}

void s2d_end_input(s2d_ui *ui) {
    advance(ui, 0);
    ui->busy = false;
    s2d_scene_leave(ui->scene);
}

/* An update cannot fail. What lacked memory is tried again by the next. */
static void update(s2d_scene *scene, float seconds) {
    s2d_ui *ui = scene->ui;
    if (!ui->busy) {
        const s2d_error before = s2d_error_save();
        ui->busy = true;
        ui->time += seconds;
        s2d_repeat_command(ui);
        advance(ui, seconds);
        ui->busy = false;
        s2d_error_restore(&before);
    }
}

static bool place(s2d_scene *scene) {
    enum { MOST_ROUNDS = 8 }; /* a pin may move the parent of a node that covers the view */
    for (int round = 0; round == 0 || (round < MOST_ROUNDS && s2d_layout_is_behind(scene)); round++) {
        if (!s2d_lay_out(scene)) {
            return false;
        }
        if (s2d_pins_are_behind(scene)) {
            s2d_place_pins(scene);
        }
    }
    return true;
}

static void finish_update(s2d_scene *scene) {
    s2d_ui *ui = scene->ui;
    if (!ui->busy) {
        const s2d_error before = s2d_error_save();
        if (s2d_layout_is_behind(scene)) {
            place(scene);
        }
        ui->busy = true;
        s2d_review_hovers(ui);
        ui->busy = false;
        s2d_error_restore(&before);
    }
}

const s2d_ui_passes *s2d_get_ui_passes(void) {
    static const s2d_ui_passes passes = {update, finish_update, place, s2d_layout_is_behind};
    return &passes;
}
