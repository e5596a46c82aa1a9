/* An inspector's life, and its frame. */
#include "inspector/inspector.h"

#include "platform/clock.h"

#include <math.h>

static void free_inspection(void *data) {
    s2d_inspection *self = data;
    const s2d_allocator allocator = self->allocator;
    s2d_set_subject(self, NULL);
    s2d_free_listing(&self->tree.listing);
    s2d_free_listing(&self->draws);
    s2d_free_listing(&self->pages.listing);
    S2D_FREE_ARRAY(&allocator, &self->tree.branches);
    S2D_FREE_ARRAY(&allocator, &self->tree.matches);
    S2D_FREE_ARRAY(&allocator, &self->details.lines);
    s2d_free(&allocator, self);
}

/* Names and texts in any script are shown, which a library without the unicode component would warn of. */
static void log_nothing(void *user, s2d_log_level level, const char *message) {
    (void)user, (void)level, (void)message;
}

static bool open_inspector(s2d_inspector *inspector, const char *call) {
    if (inspector->open) {
        inspector->open->closing = false;
        return true;
    }
    const s2d_allocator *allocator = &inspector->desc.allocator;
    s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){.allocator = *allocator, .logger = {log_nothing, NULL}});
    s2d_scene *scene = assets ? s2d_scene_create(&(s2d_scene_desc){.assets = assets}) : NULL;
    s2d_assets_destroy(assets);
    s2d_inspection *self = scene ? s2d_allocate(allocator, 1, sizeof *self) : NULL;
    if (!self || !s2d_node_set_user_data(s2d_scene_root(scene), self, free_inspection)) {
        s2d_free(allocator, self);
        s2d_scene_destroy(scene);
        return s2d_fail_within(call);
    }
    self->allocator = *allocator;
    self->scene = scene;
    const s2d_error earlier = s2d_error_save();
    s2d_clear_error();
    s2d_build_panels(self);
    if (s2d_last_error()[0]) {
        s2d_scene_destroy(scene);
        return s2d_fail(call, "out of memory for the inspector's controls");
    }
    s2d_error_restore(&earlier);
    inspector->open = self;
    return true;
}

static void close_inspector(s2d_inspector *inspector) {
    s2d_inspection *self = inspector->open;
    inspector->open = NULL;
    if (self) {
        s2d_set_subject(self, NULL);
        s2d_scene_destroy(self->scene);
    }
}

s2d_inspector *s2d_inspector_create(const s2d_inspector_desc *desc) {
    s2d_inspector_desc given = desc ? *desc : (s2d_inspector_desc){0};
    if (!s2d_allocator_resolve(&given.allocator, &given.allocator, __func__)) {
        return NULL;
    }
    s2d_inspector *inspector = s2d_allocate(&given.allocator, 1, sizeof *inspector);
    if (!inspector) {
        s2d_fail_within(__func__);
        return NULL;
    }
    inspector->desc = given;
    if (given.open && !open_inspector(inspector, __func__)) {
        s2d_free(&given.allocator, inspector);
        return NULL;
    }
    return inspector;
}

void s2d_inspector_destroy(s2d_inspector *inspector) {
    if (inspector && inspector->of_window) {
        s2d_fail(__func__, "it belongs to its window, and ends with that");
    } else if (inspector) {
        const s2d_allocator allocator = inspector->desc.allocator;
        close_inspector(inspector);
        s2d_free(&allocator, inspector);
    }
}

bool s2d_inspector_set_open(s2d_inspector *inspector, bool open) {
    if (!S2D_PRESENT(inspector, "inspector")) {
        return false;
    }
    if (!open) {
        close_inspector(inspector);
    }
    return !open || open_inspector(inspector, __func__);
}

static s2d_inspection *inspection_of(const s2d_inspector *inspector, const char *call) {
    if (!inspector) {
        s2d_fail_null(call, "inspector");
    }
    return inspector && inspector->open && !inspector->open->closing ? inspector->open : NULL;
}

bool s2d_inspector_get_open(const s2d_inspector *inspector) {
    return inspection_of(inspector, __func__) != NULL;
}

s2d_scene *s2d_inspector_get_controls(const s2d_inspector *inspector) {
    const s2d_inspection *self = inspection_of(inspector, __func__);
    return self ? self->scene : NULL;
}

bool s2d_inspector_set_selection(s2d_inspector *inspector, s2d_node node) {
    if (!S2D_PRESENT(inspector, "inspector")) {
        return false;
    }
    if (node.scene && !s2d_node_get_kind(node)) {
        return s2d_fail_within(__func__);
    }
    if (!open_inspector(inspector, __func__)) {
        return false;
    }
    s2d_inspection *self = inspector->open;
    if (node.scene == self->scene) {
        return s2d_fail(__func__, "an inspector cannot inspect its own controls");
    }
    s2d_set_subject(self, node.scene ? node.scene : self->subject);
    s2d_select(self, node, NULL);
    return true;
}

s2d_node s2d_inspector_get_selection(const s2d_inspector *inspector) {
    const s2d_inspection *self = inspection_of(inspector, __func__);
    return self && s2d_is_inspected(self, self->selected) ? self->selected : (s2d_node){0};
}

bool s2d_inspector_set_paused(s2d_inspector *inspector, bool paused) {
    if (!S2D_PRESENT(inspector, "inspector") || (paused && !open_inspector(inspector, __func__))) {
        return false;
    }
    s2d_inspection *self = inspector->open;
    if (self) {
        self->paused = paused;
        self->wants_step = self->stepping = false;
        self->refreshed_at = 0;
        s2d_apply_pause(self);
    }
    return true;
}

bool s2d_inspector_get_paused(const s2d_inspector *inspector) {
    const s2d_inspection *self = inspection_of(inspector, __func__);
    return self && self->paused && !self->stepping;
}

bool s2d_inspector_step(s2d_inspector *inspector) {
    if (!S2D_PRESENT(inspector, "inspector") || !open_inspector(inspector, __func__)) {
        return false;
    }
    inspector->open->paused = inspector->open->wants_step = true;
    s2d_apply_pause(inspector->open);
    return true;
}

/* A unit is a point, unless the window is too small for both panels and some of the game. */
static void fit_to_subject(const s2d_inspection *self) {
    const float least_width = 760, least_height = 400;
    const s2d_target target = s2d_scene_get_target(self->subject);
    const bool is_small = (float)target.width < least_width * target.pixel_ratio ||
                          (float)target.height < least_height * target.pixel_ratio;
    s2d_camera *camera = s2d_scene_camera(self->scene);
    s2d_scene_set_target(self->scene, target.width, target.height, target.pixel_ratio);
    s2d_camera_set_design_size(camera, is_small ? least_width : 0, is_small ? least_height : 0);
    s2d_camera_set_fit(camera, is_small ? S2D_FIT_EXPAND : S2D_FIT_LETTERBOX);
}

/* A step lasts from one draw to the next, whatever order the game does things in. */
static float end_frame(s2d_inspection *self, double now) {
    const double seconds = self->drawn_at > 0 ? now - self->drawn_at : 0;
    s2d_record_frame(self, seconds);
    self->drawn_at = now;
    self->refreshed_at = self->stepping ? 0 : self->refreshed_at;
    self->stepping = self->wants_step;
    self->wants_step = false;
    s2d_apply_pause(self);
    return (float)fmin(fmax(seconds, 0), 0.25);
}

static void update(s2d_inspection *self, const s2d_renderer *renderer, double now, float seconds) {
    const double between_refreshes = 0.125;
    fit_to_subject(self);
    s2d_continue_search(self);
    if (self->refreshed_at == 0 || now - self->refreshed_at >= between_refreshes) {
        self->refreshed_at = now;
        s2d_refresh_panels(self, renderer);
    }
    s2d_place_marks(self);
    s2d_scene_update(self->scene, seconds);
}

/* The game's picture is opaque. */
static bool capture_over(s2d_renderer *renderer, s2d_scene *scene, const s2d_draw_desc *desc, const s2d_image *under) {
    s2d_image *over = s2d_renderer_capture(renderer, scene, desc);
    for (size_t i = 0; over && i < (size_t)over->width * (size_t)over->height * 4; i++) {
        const int alpha = over->pixels[i | 3];
        if (i % 4 < 3) {
            under->pixels[i] = (uint8_t)((over->pixels[i] * alpha + under->pixels[i] * (255 - alpha) + 127) / 255);
        }
    }
    s2d_image_destroy(over);
    return over != NULL;
}

bool s2d_draw_inspector(s2d_inspector *inspector, s2d_renderer *renderer, s2d_scene *scene, const s2d_draw_desc *desc,
                        s2d_image *capture, const char *call) {
    if (inspector->open && inspector->open->closing) {
        close_inspector(inspector);
    }
    s2d_inspection *self = inspector->open;
    if (!self) {
        return true;
    }
    if (scene == self->scene) {
        return s2d_fail(call, "an inspector cannot inspect its own controls");
    }
    s2d_set_subject(self, scene);
    const double now = s2d_clock_seconds();
    const float seconds = capture ? 0 : end_frame(self, now);
    self->refreshed_at = capture ? 0 : self->refreshed_at;
    /* The getter of a game's property may close the inspector, or destroy the scene. */
    s2d_visit own = s2d_begin_visit(self->scene);
    const s2d_visit visit = s2d_begin_visit(scene);
    update(self, renderer, now, seconds);
    s2d_end_visit(&visit);
    const s2d_draw_desc over = {desc->width, desc->height, .keep_contents = true, .exclusive = desc->exclusive,
                                .uncounted = true};
    const bool drawn = (capture ? capture_over(renderer, self->scene, &over, capture)
                                : s2d_renderer_draw(renderer, self->scene, &over)) ||
                       s2d_fail_within(call);
    self->time.own += s2d_clock_seconds() - now;
    own.error = s2d_error_save();
    s2d_end_visit(&own);
    return drawn;
}

bool s2d_inspector_draw(s2d_inspector *inspector, s2d_renderer *renderer, s2d_scene *scene, const s2d_draw_desc *desc) {
    return S2D_PRESENT(inspector, "inspector") && S2D_PRESENT(renderer, "renderer") && S2D_PRESENT(scene, "scene") &&
           s2d_draw_inspector(inspector, renderer, scene, desc ? desc : &(s2d_draw_desc){0}, NULL, __func__);
}
