/* The graph of where the frames' time goes. */
#include "inspector/inspector.h"

#include <inttypes.h>
#include <math.h>

static const struct {
    const char *name;
    s2d_color color;
} shares[S2D_SHARES] = {[S2D_PHASE_STEPS] = {"Fixed steps", {250, 120, 110, 255}},
                        [S2D_PHASE_MOTION] = {"Actions and animation", {255, 180, 80, 255}},
                        [S2D_PHASE_KINDS] = {"Kinds' updates", {240, 226, 110, 255}},
                        [S2D_PHASE_LAYOUT] = {"Cameras, layout, pins", {150, 220, 110, 255}},
                        [S2D_PHASE_CULLING] = {"Transforms and culling", {70, 205, 190, 255}},
                        [S2D_PHASE_BATCHING] = {"Batching", {90, 165, 255, 255}},
                        [S2D_PHASE_GL] = {"Uploads and GL calls", {175, 140, 255, 255}},
                        [S2D_SHARE_GAME] = {"The game's other code", {245, 135, 205, 255}},
                        [S2D_SHARE_INSPECTOR] = {"The inspector", {130, 138, 165, 255}},
                        [S2D_SHARE_WAITING] = {"Waiting for the display", {52, 58, 82, 255}}};

static size_t count_frames(const s2d_time_panel *time) {
    return time->recorded < S2D_GRAPH_FRAMES ? time->recorded : S2D_GRAPH_FRAMES;
}

/* A paused game leaves the graph standing, to be read. */
void s2d_record_frame(s2d_inspection *self, double seconds) {
    s2d_time_panel *time = &self->time;
    const s2d_scene_times times = s2d_scene_get_times(self->subject);
    const s2d_scene_stats stats = s2d_scene_get_stats(self->subject);
    if (seconds > 0 && (!self->paused || self->stepping)) {
        float *frame = time->frames[time->recorded++ % S2D_GRAPH_FRAMES];
        seconds -= time->own + time->waited;
        for (int phase = 0; phase < S2D_SHARE_GAME; phase++) {
            frame[phase] = (float)(times.seconds[phase] - time->last_times.seconds[phase]);
            seconds -= frame[phase];
        }
        frame[S2D_SHARE_GAME] = (float)fmax(seconds, 0);
        frame[S2D_SHARE_INSPECTOR] = (float)time->own;
        frame[S2D_SHARE_WAITING] = (float)time->waited;
        time->work.transforms_computed = stats.transforms_computed - time->last_stats.transforms_computed;
        time->work.cull_tests = stats.cull_tests - time->last_stats.cull_tests;
        s2d_node_invalidate(time->graph);
    }
    time->last_times = times;
    time->last_stats = stats;
    time->own = time->waited = 0;
}

/* The graph's height in seconds: a 60th, halved or doubled until nearly all frames' work fits. Waiting is cut off, or a
 * light game would be a line along the bottom. */
static float find_scale(const s2d_time_panel *time) {
    enum { SPIKES = 3 };
    float scale = 1.0F / 960;
    for (int doublings = 0; doublings < 12; doublings++) {
        size_t above = 0;
        for (size_t i = 0; i < count_frames(time); i++) {
            float work = 0;
            for (int share = 0; share < S2D_SHARE_WAITING; share++) {
                work += time->frames[i][share];
            }
            above += work > scale;
        }
        if (above <= count_frames(time) * SPIKES / S2D_GRAPH_FRAMES) {
            break;
        }
        scale *= 2;
    }
    return scale;
}

static void add_bar(s2d_geometry *geometry, float left, float right, float bottom, float top, s2d_color color) {
    s2d_geometry_add_quad(geometry, NULL,
                          &(s2d_quad){.position = {{left, bottom}, {right, bottom}, {left, top}, {right, top}}}, color);
}

static void emit_graph(s2d_node node, void *data, s2d_geometry *geometry) {
    const s2d_time_panel *time = *(const s2d_time_panel **)data;
    const s2d_vec2 size = s2d_node_get_size(node);
    const float width = size.x / S2D_GRAPH_FRAMES, to_height = size.y / find_scale(time);
    add_bar(geometry, 0, size.x, 0, size.y, s2d_rgb(11, 13, 21));
    for (size_t age = 0; age < count_frames(time); age++) {
        const float *frame = time->frames[(time->recorded - 1 - age) % S2D_GRAPH_FRAMES];
        const float right = size.x - (float)age * width;
        float bottom = 0;
        for (int share = 0; share < S2D_SHARES; share++) {
            const float top = fminf(bottom + frame[share] * to_height, size.y);
            if (top > bottom) {
                add_bar(geometry, right - width, right, bottom, top, shares[share].color);
            }
            bottom = top;
        }
    }
}

void s2d_build_time(s2d_inspection *self, s2d_node parent) {
    static const s2d_kind graph_kind = {.name = "graph", .data_size = sizeof(s2d_time_panel *), .emit = emit_graph};
    s2d_time_panel *time = &self->time;
    time->summary = s2d_add_text(parent, "", S2D_INK_BRIGHT, 0);
    time->graph = s2d_node_create_kind(parent, &graph_kind, (const void *)&time);
    s2d_node_set_layout(time->graph, &(s2d_layout_desc){.flow = S2D_FLOW_STACK,
                                                        .grow = 1,
                                                        .padding = {4, 4, 2, 2},
                                                        .align_x = S2D_ALIGN_START,
                                                        .align_y = S2D_ALIGN_START,
                                                        .self_x = S2D_ALIGN_STRETCH});
    time->scale = s2d_add_text(time->graph, "", S2D_INK_BRIGHT, 0);
    s2d_label_set_outline(time->scale, 1.5F, s2d_rgb(11, 13, 21));
    const s2d_node legend = s2d_layout_create(parent, NULL);
    for (int share = S2D_SHARES; share-- > 0;) {
        const s2d_node row = s2d_add_row(legend);
        s2d_add_box(row, 10, 10, shares[share].color);
        s2d_set_growth(s2d_add_text(row, shares[share].name, S2D_INK_BRIGHT, 0), 0, 1);
        time->averages[share] = s2d_add_text(row, "", S2D_INK_BRIGHT, 0);
    }
    time->counts = s2d_add_text(parent, "", S2D_INK_DIM, 2);
}

void s2d_refresh_time(s2d_inspection *self) {
    const s2d_time_panel *time = &self->time;
    const size_t count = count_frames(time);
    double total = 0;
    for (int share = 0; share < S2D_SHARES; share++) {
        double average = 0;
        for (size_t i = 0; i < count; i++) {
            average += time->frames[i][share] * 1000.0 / (double)count;
        }
        s2d_format_text(time->averages[share], "%.2f ms", average);
        total += average;
    }
    /* In a game's own window, waiting cannot be told from its code. */
    s2d_node_set_visible(s2d_node_get_parent(time->averages[S2D_SHARE_WAITING]), time->knows_waiting);
    s2d_label_set_text(s2d_node_get_previous_sibling(time->averages[S2D_SHARE_GAME]),
                       time->knows_waiting ? shares[S2D_SHARE_GAME].name : "Other code, and waiting");
    s2d_format_text(time->summary, "%.1f ms a frame, %.0f a second", total, total > 0 ? 1000 / total : 0);
    s2d_format_text(time->scale, "%.1f ms", find_scale(time) * 1000);
    s2d_format_text(time->counts, "Nodes: %" PRIu64 "\nTransforms: %" PRIu64 ", cull tests: %" PRIu64,
                    time->last_stats.nodes, time->work.transforms_computed, time->work.cull_tests);
}
