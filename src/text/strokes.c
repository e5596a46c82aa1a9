#include "text/strokes.h"

#include "text/builtin_glyphs.h"

#include <stdlib.h>

typedef struct pen {
    const char *path;
    s2d_vec2 origin, at;
    float radius;
    s2d_stroke_fn visit;
    void *user;
} pen;

static float read_number(pen *tracer) {
    char *end = NULL;
    const long number = strtol(tracer->path, &end, 10);
    tracer->path = end;
    return (float)number;
}

static s2d_vec2 read_point(pen *tracer) {
    const float x = read_number(tracer);
    return (s2d_vec2){tracer->origin.x + x, tracer->origin.y + read_number(tracer)};
}

static s2d_vec2 between(s2d_vec2 a, s2d_vec2 b, float share) {
    return (s2d_vec2){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static void draw_line(pen *tracer, s2d_vec2 to) {
    tracer->visit(tracer->user, (s2d_stroke){tracer->at, to, tracer->radius});
    tracer->at = to;
}

static void draw_cubic(pen *tracer, s2d_vec2 first, s2d_vec2 second, s2d_vec2 to) {
    enum { PIECES = 16 };
    const s2d_vec2 from = tracer->at;
    for (int i = 1; i <= PIECES; i++) {
        const float t = (float)i / PIECES;
        const s2d_vec2 middle = between(first, second, t);
        draw_line(tracer,
                  between(between(between(from, first, t), middle, t), between(middle, between(second, to, t), t), t));
    }
}

/* A curve that heads for `corner`, and comes as near to it as `pull` says. */
static void draw_bend(pen *tracer, s2d_vec2 corner, s2d_vec2 to, float pull) {
    draw_cubic(tracer, between(tracer->at, corner, pull), between(to, corner, pull), to);
}

static void follow(pen *tracer, char command) {
    const float oval = 0.58F; /* a circle would be 0.552; a little squarer leaves more room inside small letters */
    const float dot = 1.3F;
    if (command == 'W') {
        tracer->radius = read_number(tracer) / 2;
        return;
    }
    const s2d_vec2 point = read_point(tracer);
    if (command == 'M') {
        tracer->at = point;
    } else if (command == 'L') {
        draw_line(tracer, point);
    } else if (command == 'X') {
        draw_bend(tracer, (s2d_vec2){point.x, tracer->at.y}, point, oval);
    } else if (command == 'Y') {
        draw_bend(tracer, (s2d_vec2){tracer->at.x, point.y}, point, oval);
    } else if (command == 'Q') {
        draw_bend(tracer, point, read_point(tracer), 2.F / 3);
    } else if (command == 'C') {
        const s2d_vec2 second = read_point(tracer);
        draw_cubic(tracer, point, second, read_point(tracer));
    } else {
        tracer->visit(tracer->user, (s2d_stroke){point, point, tracer->radius * dot});
    }
}

void s2d_trace_path(const char *path, s2d_vec2 origin, s2d_stroke_fn visit, void *user) {
    pen tracer = {path, origin, origin, S2D_PEN_WIDTH / 2.F, visit, user};
    while (*tracer.path) {
        const char command = *tracer.path++;
        if (command != ' ') {
            follow(&tracer, command);
        }
    }
}

s2d_box s2d_stroke_box(s2d_stroke stroke) {
    const s2d_box box = s2d_box_with_point(s2d_box_with_point(S2D_EMPTY_BOX, stroke.from), stroke.to);
    return (s2d_box){box.x0 - stroke.radius, box.y0 - stroke.radius, box.x1 + stroke.radius, box.y1 + stroke.radius};
}

void s2d_paint_stroke(const s2d_coverage *coverage, s2d_stroke stroke) {
    const s2d_box box = s2d_stroke_box(stroke);
    const int first_column = (int)s2d_max(box.x0 - coverage->left, 0);
    const int end_column = (int)s2d_min(box.x1 - coverage->left + 1, (float)coverage->width);
    const int first_row = (int)s2d_max(coverage->top - box.y1, 0);
    const int end_row = (int)s2d_min(coverage->top - box.y0 + 1, (float)coverage->height);
    const s2d_vec2 along = {stroke.to.x - stroke.from.x, stroke.to.y - stroke.from.y};
    const float inverse_length = 1 / s2d_max(along.x * along.x + along.y * along.y, 1e-6F);
    for (int row = first_row; row < end_row; row++) {
        for (int column = first_column; column < end_column; column++) {
            const float x = coverage->left + (float)column + 0.5F - stroke.from.x;
            const float y = coverage->top - (float)row - 0.5F - stroke.from.y;
            const float share = s2d_clamp((x * along.x + y * along.y) * inverse_length, 0, 1);
            const s2d_vec2 away = {x - along.x * share, y - along.y * share};
            const float ink = s2d_clamp(stroke.radius + 0.5F - sqrtf(away.x * away.x + away.y * away.y), 0, 1);
            uint8_t *alpha = &coverage->alpha[row * coverage->width + column];
            *alpha = (uint8_t)s2d_max(*alpha, ink * 255 + 0.25F);
        }
    }
}
