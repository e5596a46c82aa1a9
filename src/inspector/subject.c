/* The inspector's hold on the game's scene. */
#include "inspector/inspector.h"

#include "scene/callbacks.h"

static void forget_subject(s2d_dependent *dependent) {
    s2d_inspection *self = S2D_OWNER(dependent, s2d_inspection, of_subject);
    self->subject = NULL;
    self->suspends = false;
    self->selected = self->hovered = self->tree.top = self->tree.cursor = (s2d_node){0};
    self->selected_camera = NULL;
    self->tree.branches.count = self->tree.matches.count = self->details.lines.count = 0;
    self->pages.shown = (s2d_page_info){0};
    self->drawn_at = self->refreshed_at = 0;
}

/* A scene that the game has suspended itself is left so. */
static void suspend(s2d_inspection *self, bool suspends) {
    if (self->subject && suspends != self->suspends && !(suspends && s2d_scene_get_suspended(self->subject))) {
        s2d_scene_set_suspended(self->subject, suspends);
        self->suspends = suspends;
    }
}

void s2d_apply_pause(s2d_inspection *self) {
    suspend(self, self->paused && !self->stepping);
}

void s2d_set_subject(s2d_inspection *self, s2d_scene *scene) {
    if (self->subject == scene) {
        return;
    }
    if (self->subject) {
        suspend(self, false);
        s2d_scene_set_profiling(self->subject, self->was_profiling);
        s2d_list_remove(&self->of_subject.link);
        forget_subject(&self->of_subject);
    }
    if (scene) {
        self->subject = scene;
        self->of_subject.end = forget_subject;
        s2d_list_push(&scene->dependents, &self->of_subject.link);
        self->was_profiling = s2d_scene_get_profiling(scene);
        s2d_scene_set_profiling(scene, true);
        s2d_apply_pause(self);
    }
}

bool s2d_is_inspected(const s2d_inspection *self, s2d_node node) {
    return node.scene == self->subject && s2d_node_is_valid(node);
}

s2d_visit s2d_begin_visit(s2d_scene *scene) {
    const s2d_visit visit = {scene, scene ? scene->stats : (s2d_scene_stats){0}, s2d_error_save()};
    if (scene) {
        s2d_scene_enter(scene);
    }
    return visit;
}

void s2d_end_visit(const s2d_visit *visit) {
    if (visit->scene) {
        const uint64_t nodes = visit->scene->stats.nodes;
        visit->scene->stats = visit->stats;
        visit->scene->stats.nodes = nodes;
        s2d_scene_leave(visit->scene);
    }
    s2d_error_restore(&visit->error);
}
