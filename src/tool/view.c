/* scene2d view. */
#include "commands.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct file_viewer {
    const file_type *type;
    tool_job job; /* its parent holds what is shown now */
    tool_picture picture;
    const file_watch *watch;
    s2d_window *window;
    s2d_scene *scene; /* that is shown */
    s2d_camera *camera;
    float elapsed, since_poll;
    size_t background;
    bool paused, broken;
    uint64_t failures;
} file_viewer;

static float clamp_zoom(float zoom) {
    return fminf(fmaxf(zoom, 1.0F / 4096), 256);
}

/* What was shown stays until the file loads again. */
static tool_status show_file(file_viewer *viewer) {
    tool_job job = viewer->job;
    tool_picture picture = {0};
    job.parent = s2d_node_create(s2d_scene_root(job.scene));
    const tool_status status = viewer->type->show(&job, &picture);
    s2d_node_destroy(status == TOOL_OK ? viewer->job.parent : job.parent);
    viewer->broken = status != TOOL_OK;
    if (status == TOOL_OK) {
        s2d_scene_destroy(viewer->picture.scene);
        viewer->job = job;
        viewer->picture = picture;
        viewer->scene = picture.scene ? picture.scene : job.scene;
        viewer->camera = s2d_scene_camera(viewer->scene);
        s2d_scene_update(job.scene, viewer->elapsed);
    }
    return status;
}

static void fit_canvas(const file_viewer *viewer) {
    s2d_window_fit_scene(viewer->window, viewer->scene);
    if (viewer->picture.has_cameras) {
        return;
    }
    const s2d_rect canvas = viewer->picture.canvas;
    const s2d_vec2 room = s2d_camera_get_design_size(viewer->camera);
    const float zoom = 0.95F * fminf(room.x / fmaxf(canvas.w, 1), room.y / fmaxf(canvas.h, 1));
    s2d_camera_set_zoom(viewer->camera, clamp_zoom(zoom < 1 ? zoom : fminf(floorf(zoom), 8)));
    s2d_camera_set_position(viewer->camera, canvas.x + canvas.w / 2, canvas.y + canvas.h / 2);
}

/* The store follows images, atlases and scene files. Any other file is loaded afresh. */
static void follow_files(file_viewer *viewer, bool forced) {
    const s2d_reload_stats stats = s2d_assets_reload(s2d_scene_assets(viewer->job.scene));
    viewer->failures = stats.failures;
    viewer->since_poll = 0;
    if (viewer->picture.scene) {
        if (forced && show_file(viewer) == TOOL_OK) {
            fit_canvas(viewer);
        }
    } else if (poll_watch(viewer->watch) || stats.textures || stats.atlases || forced) {
        show_file(viewer);
    }
}

/* A tap that began and ended within one frame counts for that frame. */
static float key_axis(const s2d_window *window, s2d_key less, s2d_key more) {
    return (float)((s2d_window_is_key_down(window, more) || s2d_window_was_key_pressed(window, more)) -
                   (s2d_window_is_key_down(window, less) || s2d_window_was_key_pressed(window, less)));
}

static void pan_camera(const file_viewer *viewer) {
    const float step = 600 * s2d_window_get_seconds(viewer->window); /* in points */
    const s2d_mouse mouse = s2d_window_get_mouse(viewer->window);
    s2d_camera_pan(viewer->camera, key_axis(viewer->window, S2D_KEY_RIGHT, S2D_KEY_LEFT) * step,
                   key_axis(viewer->window, S2D_KEY_DOWN, S2D_KEY_UP) * step);
    bool dragging = false;
    for (size_t i = 0; i < S2D_MOUSE_BUTTON_COUNT; i++) {
        dragging = dragging || mouse.down[i] || mouse.released[i];
    }
    if (dragging) {
        s2d_camera_pan(viewer->camera, mouse.motion.x, mouse.motion.y);
    }
}

/* The wheel zooms about the pointer, and the keys about the centre. */
static void zoom_camera(const file_viewer *viewer) {
    s2d_camera *camera = viewer->camera;
    const s2d_mouse mouse = s2d_window_get_mouse(viewer->window);
    const float wheeled = clamp_zoom(s2d_camera_get_zoom(camera) * powf(2, mouse.wheel.y / 4));
    s2d_camera_zoom_at(camera, wheeled, mouse.position.x, mouse.position.y);
    const float keyed = key_axis(viewer->window, S2D_KEY_MINUS, S2D_KEY_EQUALS) +
                        key_axis(viewer->window, S2D_KEY_KEYPAD_MINUS, S2D_KEY_KEYPAD_PLUS);
    s2d_camera_set_zoom(camera, clamp_zoom(wheeled * powf(4, keyed * s2d_window_get_seconds(viewer->window))));
}

static void take_keys(file_viewer *viewer) {
    s2d_window *window = viewer->window;
    if (s2d_window_was_key_pressed(window, S2D_KEY_ESCAPE) || s2d_window_was_key_pressed(window, S2D_KEY_Q)) {
        s2d_window_close(window);
    }
    if (s2d_window_was_key_pressed(window, S2D_KEY_F)) {
        fit_canvas(viewer);
    }
    if (s2d_window_was_key_pressed(window, S2D_KEY_1)) {
        s2d_camera_set_zoom(viewer->camera, 1);
    }
    if (s2d_window_was_key_pressed(window, S2D_KEY_R)) {
        viewer->elapsed = 0;
        follow_files(viewer, true);
    }
    if (s2d_window_was_key_pressed(window, S2D_KEY_F3)) {
        s2d_window_set_overlay(window, s2d_window_get_overlay(window) ^ S2D_OVERLAY_ALL);
    }
    viewer->paused = viewer->paused != s2d_window_was_key_pressed(window, S2D_KEY_SPACE);
    viewer->background += s2d_window_was_key_pressed(window, S2D_KEY_B);
}

static void dress_window(file_viewer *viewer) {
    const s2d_color own = viewer->picture.background;
    const s2d_color backgrounds[] = {own.a ? s2d_rgb(own.r, own.g, own.b) : s2d_rgb(72, 72, 80), s2d_rgb(0, 0, 0),
                                     s2d_rgb(255, 255, 255), s2d_rgb(255, 0, 255)};
    s2d_window_set_background(viewer->window, backgrounds[viewer->background % (sizeof backgrounds / sizeof own)]);
    char name[400];
    char title[512];
    s2d_escape_text(viewer->job.path, name, sizeof name);
    (void)snprintf(title, sizeof title, "%s - %.0f%%%s%s", name, s2d_camera_get_zoom(viewer->camera) * 100,
                   viewer->paused ? " - paused" : "",
                   viewer->broken || viewer->failures ? " - not reloaded: see the terminal" : "");
    if (strcmp(title, s2d_window_get_title(viewer->window)) != 0) {
        s2d_window_set_title(viewer->window, title);
    }
}

static tool_status run_window(file_viewer *viewer) {
    const float poll_seconds = 0.25F;

    if (!s2d_window_has_display(viewer->window)) {
        return fail_file("view needs a display, and there is none: 'scene2d render' draws to a file without one");
    }

    fit_canvas(viewer);
    while (s2d_window_poll(viewer->window)) {
        const float seconds = s2d_window_get_seconds(viewer->window);
        take_keys(viewer);
        pan_camera(viewer);
        zoom_camera(viewer);
        viewer->since_poll += seconds;
        if (viewer->since_poll >= poll_seconds) {
            follow_files(viewer, false);
        }
        if (!viewer->paused) {
            viewer->elapsed += seconds;
            s2d_scene_update(viewer->scene, seconds);
        }
        dress_window(viewer);
        if (!s2d_window_draw(viewer->window, viewer->scene)) {
            return check_call(false);
        }
    }
    return TOOL_OK;
}

tool_status run_view(const file_type *type, const tool_job *job, const file_watch *watch) {
    file_viewer viewer = {.type = type, .job = *job, .watch = watch};
    viewer.job.parent = s2d_node_create(job->parent);
    tool_status status = option_time(job->arguments, &viewer.elapsed);
    status = status == TOOL_OK ? show_file(&viewer) : status;
    if (status == TOOL_OK) {
        viewer.window = s2d_window_create(NULL);
        status = viewer.window ? run_window(&viewer) : check_call(false);
    }
    s2d_window_destroy(viewer.window);
    s2d_scene_destroy(viewer.picture.scene);
    return status;
}
