/* Drawing a scene in a window, and the frame loop. */
#include "window/window.h"

#include "base/error.h"
#include "camera/camera.h"
#include "render/renderer.h"
#include "scene/callbacks.h"

static bool has_area(const s2d_draw_desc *desc) {
    return desc->width > 0 && desc->height > 0;
}

/* Measured each time, because GL's viewport does not follow a resize. A window with no area leaves the scene alone. */
static bool fit_scene(const s2d_window *window, s2d_scene *scene, s2d_draw_desc *desc) {
    const s2d_target target = s2d_surface_measure(&window->surface);
    *desc = (s2d_draw_desc){.width = target.width,
                            .height = target.height,
                            .background = window->background,
                            .overlay = window->overlay,
                            .exclusive = true};
    return !has_area(desc) || s2d_scene_set_target(scene, target.width, target.height, target.pixel_ratio);
}

/* The scene alone cannot tell: it may have been drawn elsewhere since, or the window may show another scene. */
static bool is_idle(const s2d_window *window, s2d_scene *scene) {
    return window->skips_idle_frames && window->shown_state == scene->cameras->drawn_state &&
           !s2d_scene_needs_draw(scene) && !s2d_context_was_restored(&window->renderer->context);
}

static bool shows_tool(const s2d_window *window) {
    return window->tool && window->tool->is_shown(window);
}

static bool draw(s2d_window *window, s2d_scene *scene, const char *call) {
    s2d_draw_desc desc;
    if (!s2d_surface_make_current(&window->surface, call) || !fit_scene(window, scene, &desc)) {
        return false;
    }
    const Uint64 flags = SDL_GetWindowFlags(window->surface.sdl);
    const bool minimized = (flags & SDL_WINDOW_MINIMIZED) != 0;
    s2d_scene_enter(scene); /* a kind's code may destroy it */
    s2d_feed_scene(&window->feed, scene);
    const bool has_tool = shows_tool(window);
    const bool wanted = !minimized && has_area(&desc) && (has_tool || !is_idle(window, scene));
    const bool drawn = wanted && s2d_renderer_draw(window->renderer, scene, &desc) &&
                       (!has_tool || window->tool->draw(window, scene, &desc, NULL));
    if (wanted) {
        window->shown_state = drawn && !has_tool ? scene->cameras->drawn_state : 0;
    }
    s2d_scene_leave(scene);
    if (wanted && !drawn) {
        return s2d_fail_within(call);
    }
    if (drawn) {
        SDL_GL_SwapWindow(window->surface.sdl);
        /* A swap that shows nothing waits for nothing, so frames would pile up in the driver. */
        if ((flags & SDL_WINDOW_HIDDEN) || !s2d_video_has_display()) {
            s2d_limit_frames_in_flight(&window->renderer->context);
        }
    }
    if (window->paced || !drawn) {
        s2d_frame_timer_limit(&window->timer, s2d_surface_refresh_rate(&window->surface));
    }
    return true;
}

bool s2d_window_draw(s2d_window *window, s2d_scene *scene) {
    if (!S2D_PRESENT(window, "window") || !S2D_PRESENT(scene, "scene")) {
        return false;
    }
    s2d_window_hold(window); /* a kind's code or the logger may destroy it */
    const bool drawn = draw(window, scene, __func__);
    s2d_window_drop(window);
    return drawn;
}

bool s2d_window_fit_scene(const s2d_window *window, s2d_scene *scene) {
    s2d_draw_desc desc;
    return S2D_PRESENT(window, "window") && S2D_PRESENT(scene, "scene") && fit_scene(window, scene, &desc);
}

bool s2d_window_frame(s2d_window *window, s2d_scene *scene) {
    s2d_draw_desc desc;
    /* Fitted before the update too, for a scene that is new to the window. */
    if (!S2D_PRESENT(window, "window") || !S2D_PRESENT(scene, "scene") || s2d_window_is_closed(window) ||
        !fit_scene(window, scene, &desc)) {
        return false;
    }
    /* A callback of any step may destroy the window or the scene. */
    s2d_window_hold(window);
    s2d_scene_enter(scene);
    s2d_scene_update(scene, window->timer.seconds);
    const bool open = (scene->destroy_pending || draw(window, scene, __func__)) && s2d_window_poll(window) &&
                      fit_scene(window, scene, &desc);
    s2d_scene_leave(scene);
    return s2d_window_drop(window) && open;
}

bool s2d_window_save_screenshot(s2d_window *window, s2d_scene *scene, const char *path) {
    s2d_draw_desc desc;
    if (!S2D_PRESENT(window, "window") || !S2D_PRESENT(scene, "scene") || !S2D_PRESENT(path, "path") ||
        !s2d_surface_make_current(&window->surface, __func__) || !fit_scene(window, scene, &desc)) {
        return false;
    }
    if (!has_area(&desc)) {
        return s2d_fail(__func__, "the window has no area");
    }
    window->unseen_seconds = 0;
    /* Drawn afresh: a swap leaves the back buffer undefined, and a covered window need not own its pixels. */
    s2d_window_hold(window);
    s2d_scene_enter(scene);
    s2d_image *image = s2d_renderer_capture(window->renderer, scene, &desc);
    const bool drawn = image && (!shows_tool(window) || window->tool->draw(window, scene, &desc, image));
    const bool saved = (drawn || s2d_fail_within(__func__)) && s2d_image_save_png(image, path);
    s2d_image_destroy(image);
    s2d_scene_leave(scene);
    s2d_window_drop(window);
    return saved;
}
