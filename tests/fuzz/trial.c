#include "fuzz/trial.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_GRANTED = 2 << 20,                /* or the time would go on large pictures that are legal */
    LARGEST_ASKED = S2D_MAX_IMAGE_PIXELS * 4, /* no small file has a reason to need more */
    VIEW_WIDTH = 320,
    VIEW_HEIGHT = 200
};

void report_broken(const char *condition, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: not true: %s\nThe last error: %s\n", file, line, condition, s2d_last_error());
    abort();
}

static void *reallocate(void *user, void *block, size_t size) {
    trial *t = user;
    REQUIRE(size > 0 && size <= LARGEST_ASKED);
    void *moved = size <= LARGEST_GRANTED ? realloc(block, size) : NULL;
    t->starved = t->starved || !moved;
    t->blocks += moved && !block;
    return moved;
}

static void release(void *user, void *block) {
    trial *t = user;
    t->blocks--;
    free(block);
}

static void write_log(void *user, s2d_log_level level, const char *message) {
    (void)user;
    (void)level;
    REQUIRE(message[0] && !strchr(message, '\n'));
}

const char *run_trial(const uint8_t *bytes, size_t size) {
    static char error[1024];
    trial t = {.files = {bytes, size}, .allocator = {reallocate, release, &t}};
    t.assets = s2d_assets_create(
        &(s2d_assets_desc){.allocator = t.allocator, .logger = {write_log}, .files = input_files_hook(&t.files)});
    t.scene = s2d_scene_create(&(s2d_scene_desc){.assets = t.assets, .width = VIEW_WIDTH, .height = VIEW_HEIGHT});
    REQUIRE(t.assets && t.scene);
    t.root = s2d_scene_root(t.scene);

    /* The store keeps its white texture from the first use on. */
    s2d_node_destroy(s2d_emitter_create(t.root, &(s2d_emitter_desc){.max_particles = 1}));
    const uint64_t own_textures = s2d_assets_get_stats(t.assets).textures;

    s2d_clear_error();
    const bool loaded = try_input(&t);
    if (!loaded) {
        REQUIRE(s2d_last_error()[0]);
        REQUIRE(s2d_node_count_children(t.root) == 0);
        (void)snprintf(error, sizeof error, "%s", s2d_last_error());
    }

    /* The store frees what is left, which would hide a reference that was never given up. */
    s2d_scene_destroy(t.scene);
    REQUIRE(loaded || s2d_assets_get_stats(t.assets).textures == own_textures);
    s2d_assets_destroy(t.assets);
    REQUIRE(t.blocks == 0 && t.files.open_count == 0);
    return loaded ? NULL : error;
}

static void look(s2d_camera *camera, float x, float y, float zoom) {
    s2d_node nodes[8];
    s2d_camera_set_position(camera, x, y);
    s2d_camera_set_zoom(camera, zoom);
    s2d_camera_list_visible(camera, nodes, sizeof nodes / sizeof nodes[0]);
    s2d_camera_pick(camera, VIEW_WIDTH / 2.0F, VIEW_HEIGHT / 2.0F, &(s2d_pick_desc){.min_alpha = 0.5F});
}

void play_scene(trial *t, s2d_node node) {
    s2d_camera *camera = s2d_scene_camera(t->scene);
    s2d_scene_update(t->scene, 1.0F / 60);
    look(camera, 0, 0, 1);
    s2d_scene_update(t->scene, 0.7F);
    const s2d_rect bounds = s2d_node_get_subtree_bounds(node);
    look(camera, bounds.x + bounds.w / 2, bounds.y + bounds.h / 2, 0.5F);
    s2d_scene_needs_draw(t->scene); /* builds the quads and the draw list */
}

void touch_bytes(const void *bytes, size_t size) {
    free(copy_exactly(bytes, size));
}

void touch_text(const char *text) {
    touch_bytes(text, strlen(text));
}

bool is_finite_point(s2d_vec2 point) {
    return isfinite(point.x) && isfinite(point.y);
}

bool is_finite_rect(s2d_rect rect) {
    return isfinite(rect.x) && isfinite(rect.y) && isfinite(rect.w) && isfinite(rect.h);
}
