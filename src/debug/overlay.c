#include "debug/overlay.h"

#include "assets/texture.h"
#include "batch/prepare.h"
#include "debug/outlines.h"
#include "debug/pixel_text.h"
#include "platform/clock.h"

#include <inttypes.h>
#include <scene2d/scene2d.h>
#include <stdio.h>

struct s2d_overlay_scene {
    s2d_allocator allocator;
    s2d_scene *scene; /* a unit to a pixel */
    s2d_node outlines, panel, label;

    /* For the work since the last frame. The address is only compared. */
    uintptr_t last_subject;
    s2d_scene_stats last_stats;

    uint64_t counting_since; /* in milliseconds */
    uint32_t frames_counted;
    char pace[32];
};

bool s2d_check_overlay(uint32_t flags, const char *call) {
    return !(flags & ~(uint32_t)S2D_OVERLAY_ALL) ||
           s2d_fail(call, "0x%x has bits that are no s2d_overlay", (unsigned)flags);
}

static bool add_nodes(s2d_overlay_scene *overlay) {
    const s2d_node root = s2d_scene_root(overlay->scene);
    overlay->outlines = s2d_node_create_kind(root, s2d_outlines_kind(), NULL);
    overlay->panel = s2d_sprite_from_texture(root, s2d_white_texture(overlay->scene->assets));
    overlay->label = s2d_node_create_kind(root, s2d_pixel_text_kind(), NULL);
    return overlay->outlines.scene && s2d_node_set_anchor(overlay->panel, 0, 0) &&
           s2d_node_set_color(overlay->panel, s2d_rgba(0, 0, 0, 200)) && s2d_node_set_anchor(overlay->label, 0, 0);
}

s2d_overlay_scene *s2d_overlay_create(const s2d_allocator *allocator) {
    s2d_overlay_scene *overlay = s2d_allocate(allocator, 1, sizeof *overlay);
    if (!overlay) {
        return NULL;
    }
    overlay->allocator = *allocator;
    s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){.allocator = *allocator});
    overlay->scene = assets ? s2d_scene_create(&(s2d_scene_desc){.assets = assets}) : NULL;
    s2d_assets_destroy(assets);
    if (!overlay->scene || !add_nodes(overlay)) {
        s2d_overlay_destroy(overlay);
        return NULL;
    }
    return overlay;
}

void s2d_overlay_destroy(s2d_overlay_scene *overlay) {
    if (overlay) {
        const s2d_allocator allocator = overlay->allocator;
        s2d_scene_destroy(overlay->scene);
        s2d_free(&allocator, overlay);
    }
}

/* An average, so that it can be read. After a pause, there is none until it has been measured again. */
static void measure_pace(s2d_overlay_scene *overlay) {
    enum { STRETCH = 500, PAUSE = 3000 };
    const uint64_t now = s2d_clock_milliseconds();
    const uint64_t elapsed = now - overlay->counting_since;
    const bool measured = overlay->frames_counted > 0 && elapsed < PAUSE;
    if (measured && elapsed < STRETCH) {
        overlay->frames_counted++;
        return;
    }
    if (measured) {
        (void)snprintf(overlay->pace, sizeof overlay->pace, "%.0f", overlay->frames_counted * 1000.0 / (double)elapsed);
    } else {
        (void)snprintf(overlay->pace, sizeof overlay->pace, "-");
    }
    overlay->counting_since = now;
    overlay->frames_counted = 1;
}

static size_t count_in_view(const s2d_cameras *cameras) {
    size_t count = 0;
    for (size_t i = 0; i < cameras->all.count; i++) {
        count += cameras->all.items[i]->enabled ? cameras->all.items[i]->visible->order.count : 0;
    }
    return count;
}

static void write_statistics(s2d_overlay_scene *overlay, const s2d_scene *subject, const s2d_renderer_stats *cost) {
    const s2d_scene_stats now = subject->stats;
    const bool continues = overlay->last_subject == (uintptr_t)subject &&
                           overlay->last_stats.transforms_computed <= now.transforms_computed &&
                           overlay->last_stats.cull_tests <= now.cull_tests;
    const s2d_scene_stats before = continues ? overlay->last_stats : (s2d_scene_stats){0};
    overlay->last_subject = (uintptr_t)subject;
    overlay->last_stats = now;
    measure_pace(overlay);
    s2d_pixel_text *label = s2d_node_get_kind_data(overlay->label, s2d_pixel_text_kind());
    (void)snprintf(label->text, sizeof label->text,
                   "frames a second: %s\nnodes: %" PRIu64 ", in view: %zu\ndraw calls: %" PRIu64 ", quads: %" PRIu64
                   "\ntransforms: %" PRIu64 ", cull tests: %" PRIu64 "\nbytes uploaded: %" PRIu64,
                   overlay->pace, now.nodes, count_in_view(subject->cameras), cost->draw_calls, cost->quads,
                   now.transforms_computed - before.transforms_computed, now.cull_tests - before.cull_tests,
                   cost->bytes_uploaded);
    const s2d_vec2 size = s2d_measure_pixel_text(label);
    s2d_node_set_size(overlay->label, size.x, size.y);
    s2d_node_invalidate(overlay->label);
}

static void lay_out_statistics(const s2d_overlay_scene *overlay, float pixel_ratio) {
    enum { LARGEST_SCALE = 64 }; /* a pixel ratio may be any float, and the sizes below must stay finite */
    const float scale = 2 * fminf(fmaxf(roundf(pixel_ratio), 1), LARGEST_SCALE);
    const float margin = 3 * scale;
    const s2d_vec2 size = s2d_node_get_size(overlay->label);
    s2d_node_set_scale(overlay->label, scale, scale);
    s2d_node_set_position(overlay->label, margin, margin);
    s2d_node_set_size(overlay->panel, size.x * scale + 2 * margin, size.y * scale + 2 * margin);
}

s2d_scene *s2d_overlay_show(s2d_overlay_scene *overlay, s2d_scene *subject, const s2d_renderer_stats *cost,
                            uint32_t flags) {
    const bool statistics = (flags & S2D_OVERLAY_STATISTICS) != 0;
    if (statistics) {
        write_statistics(overlay, subject, cost);
    }
    lay_out_statistics(overlay, subject->target.pixel_ratio);
    s2d_node_set_visible(overlay->panel, statistics);
    s2d_node_set_visible(overlay->label, statistics);

    s2d_outlines *outlines = s2d_node_get_kind_data(overlay->outlines, s2d_outlines_kind());
    *outlines = (s2d_outlines){subject, flags};
    s2d_node_set_size(overlay->outlines, (float)subject->target.width, (float)subject->target.height);
    s2d_node_invalidate(overlay->outlines);
    return overlay->scene;
}
