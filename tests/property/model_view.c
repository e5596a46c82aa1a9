/* What a camera makes of the model: parallax, repeats, what overlaps the view, and the colours of pixels. */
#include "property/model.h"
#include "support/picture.h"

#include <math.h>

enum { MOST_COPIES = 20000 };

static matrix view_matrix(const model_camera *camera) {
    double radians = camera->rotation * acos(-1) / 180;
    double c = cos(radians) * camera->zoom, s = sin(radians) * camera->zoom;
    return matrix_multiply((matrix){c, s, -s, c, camera->design.x / 2.0, camera->design.y / 2.0},
                           (matrix){1, 0, 0, 1, -camera->position.x, -camera->position.y});
}

static matrix parallax_shift(const model_node *n, const model_node *parent, const model_camera *camera) {
    if (parent->flat)
        return (matrix){1, 0, 0, 1, 0, 0};
    point s =
        matrix_apply(matrix_invert(parent->drawn), camera->position.x + (n->view_point.x - 0.5) * camera->design.x,
                     camera->position.y + (n->view_point.y - 0.5) * camera->design.y);
    return (matrix){1,
                    0,
                    0,
                    1,
                    (1.0 - n->parallax.x) * (s.x - n->parallax_origin.x),
                    (1.0 - n->parallax.y) * (s.y - n->parallax_origin.y)};
}

void model_look(model *m, const model_camera *camera) {
    static const model_node outside = {.drawn = {1, 0, 0, 1, 0, 0}, .gain = 1};
    const matrix view = view_matrix(camera);
    for (int i = 0; i < m->living; i++) {
        model_node *n = &m->nodes[m->parents_first[i]];
        const model_node *parent = n->parent < 0 ? &outside : &m->nodes[n->parent];
        matrix shift = parallax_shift(n, parent, camera);
        n->drawn = matrix_multiply(matrix_multiply(parent->drawn, shift), n->local);
        n->to_view = matrix_multiply(view, n->drawn);
        n->steps[0] =
            n->repeat.x > 0 ? (point){n->to_view.a * n->repeat.x, n->to_view.b * n->repeat.x} : parent->steps[0];
        n->steps[1] =
            n->repeat.y > 0 ? (point){n->to_view.c * n->repeat.y, n->to_view.d * n->repeat.y} : parent->steps[1];
        double size =
            n->reach + parent->gain * hypot(shift.tx, shift.ty) + hypotf(camera->position.x, camera->position.y);
        n->slack = parent->slack + 2e-3 + 2e-6 * size * camera->zoom;
    }
}

/* From the unit square to the node's picture in view space. */
static matrix picture_matrix(const model *m, const model_node *n) {
    const model_picture *picture = &m->pictures[n->picture];
    const s2d_rect part = picture->trimmed, box = n->type == CUSTOM ? n->box : (s2d_rect){0, 0, n->size.x, n->size.y};
    const double width = picture->source_size.x, height = picture->source_size.y;
    matrix trim = {part.w / width, 0, 0, part.h / height, part.x / width, part.y / height};
    matrix flip = {n->flip_x ? -1 : 1, 0, 0, n->flip_y ? -1 : 1, n->flip_x, n->flip_y};
    matrix stretch = {box.w, 0, 0, box.h, box.x, box.y};
    return matrix_multiply(matrix_multiply(n->to_view, stretch), matrix_multiply(flip, trim));
}

typedef struct extent {
    point low, high;
} extent;

static extent extent_under(matrix m, extent e) {
    extent result = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int corner = 0; corner < 4; corner++) {
        point p = matrix_apply(m, corner & 1 ? e.high.x : e.low.x, corner & 2 ? e.high.y : e.low.y);
        result = (extent){{fmin(result.low.x, p.x), fmin(result.low.y, p.y)},
                          {fmax(result.high.x, p.x), fmax(result.high.y, p.y)}};
    }
    return result;
}

static extent grown(extent e, double margin) {
    return (extent){{e.low.x - margin, e.low.y - margin}, {e.high.x + margin, e.high.y + margin}};
}

static bool overlap(extent a, extent b) {
    return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

static const extent unit_square = {{0, 0}, {1, 1}};

/* The repeats of a node that may touch an area. One that does not repeat has just the copy (0, 0). */
typedef struct copies {
    double first[2];
    int columns, count; /* count is -1 if there are too many to try */
} copies;

static copies copies_near(const model_node *n, extent bounds, extent area) {
    point u = n->steps[0], v = n->steps[1];
    bool along_u = u.x != 0 || u.y != 0, along_v = v.x != 0 || v.y != 0;
    if (!along_u && !along_v)
        return (copies){.columns = 1, .count = 1};
    matrix basis = {along_u ? u.x : v.y, along_u ? u.y : -v.x, along_v ? v.x : -u.y, along_v ? v.y : u.x, 0, 0};
    extent offsets = {{area.low.x - bounds.high.x, area.low.y - bounds.high.y},
                      {area.high.x - bounds.low.x, area.high.y - bounds.low.y}};
    extent range = extent_under(matrix_invert(basis), offsets);
    double columns = along_u ? floor(range.high.x) - ceil(range.low.x) + 1 : 1;
    double rows = along_v ? floor(range.high.y) - ceil(range.low.y) + 1 : 1;
    if (!(columns >= 0 && rows >= 0 && fmax(columns, 1) * fmax(rows, 1) <= MOST_COPIES))
        return (copies){.count = -1};
    return (copies){
        {along_u ? ceil(range.low.x) : 0, along_v ? ceil(range.low.y) : 0}, (int)columns, (int)(columns * rows)};
}

static matrix copy_matrix(const model_node *n, matrix picture, const copies *c, int index) {
    int column = index % c->columns, row = index / c->columns;
    picture.tx += (c->first[0] + column) * n->steps[0].x + (c->first[1] + row) * n->steps[1].x;
    picture.ty += (c->first[0] + column) * n->steps[0].y + (c->first[1] + row) * n->steps[1].y;
    return picture;
}

static bool is_drawn_by(const model_node *n, const model_camera *camera) {
    return n->type >= SPRITE && n->shown && (n->inherited_mask & camera->mask);
}

verdict model_judge(const model *m, const model_camera *camera, const model_node *node) {
    if (!is_drawn_by(node, camera))
        return MUST_BE_CULLED;
    const extent view = {{0, 0}, {camera->design.x, camera->design.y}};
    const extent outer = grown(view, node->slack), inner = grown(view, -node->slack);
    matrix picture = picture_matrix(m, node);
    copies c = copies_near(node, extent_under(picture, unit_square), outer);
    verdict result = c.count < 0 ? MAY_BE_LISTED : MUST_BE_CULLED;
    for (int i = 0; i < c.count; i++) {
        matrix copy = copy_matrix(node, picture, &c, i);
        extent bounds = extent_under(copy, unit_square);
        /* Two parallelograms overlap unless an axis of one of them parts them. */
        if (!node->flat && overlap(bounds, inner) && overlap(extent_under(matrix_invert(copy), inner), unit_square))
            return MUST_BE_LISTED;
        result = overlap(bounds, outer) ? MAY_BE_LISTED : result;
    }
    return result;
}

static void blend(model_pixel *pixel, const model_node *n, s2d_color texel) {
    const double straight[3] = {texel.r, texel.g, texel.b}, alpha = texel.a / 255.0 * n->tint[3];
    for (int i = 0; i < 3; i++) {
        double source = straight[i] / 255 * n->tint[i] * alpha, under = pixel->color[i];
        const double results[] = {[S2D_BLEND_NORMAL] = source + under * (1 - alpha),
                                  [S2D_BLEND_ADDITIVE] = source + under,
                                  [S2D_BLEND_MULTIPLY] = source * under + under * (1 - alpha),
                                  [S2D_BLEND_SCREEN] = source + under * (1 - source)};
        pixel->color[i] = fmin(1, results[n->blend]);
    }
    pixel->layers++;
}

/* `near` is around the pixel's centre, in view space. */
static void paint_node(const model *m, const model_node *n, matrix picture, extent near, model_pixel *pixel) {
    copies c = copies_near(n, extent_under(picture, unit_square), near);
    int hits = 0;
    for (int i = 0; i < c.count; i++) {
        extent at = extent_under(matrix_invert(copy_matrix(n, picture, &c, i)), near);
        if (!overlap(at, unit_square))
            continue;
        double column = floor(at.low.x * 2), row = floor(at.low.y * 2);
        if (column != floor(at.high.x * 2) || row != floor(at.high.y * 2)) {
            pixel->sure = false;
            return;
        }
        blend(pixel, n, m->pictures[n->picture].quarters[(int)row][(int)column]);
        hits++;
    }
    /* The order among one node's copies is not promised. */
    pixel->sure = pixel->sure && c.count >= 0 && hits <= 1;
}

void model_paint(const model *m, const model_camera *camera, model_pixel *pixels, int count) {
    const s2d_rect port = camera->viewport;
    const double units_per_pixel =
        fmaxf(camera->design.x / (port.w * TARGET_WIDTH), camera->design.y / (port.h * TARGET_HEIGHT));
    /* A corner moves by up to a step of the GPU's grid and the shader's nudge. */
    const double hair = units_per_pixel * (picture_grid_step() + 1.0 / 128);
    for (int i = 0; i < m->living; i++) {
        const model_node *n = &m->nodes[m->draw_order[i]];
        if (n->flat || model_judge(m, camera, n) == MUST_BE_CULLED)
            continue;
        matrix picture = picture_matrix(m, n);
        for (model_pixel *pixel = pixels; pixel < pixels + count; pixel++) {
            double x = ((pixel->x + 0.5) / TARGET_WIDTH - port.x) / port.w;
            double y = ((pixel->y + 0.5) / TARGET_HEIGHT - port.y) / port.h;
            point centre = {x * camera->design.x, y * camera->design.y};
            if (pixel->sure && x > 0 && x < 1 && y > 0 && y < 1)
                paint_node(m, n, picture, grown((extent){centre, centre}, n->slack + hair), pixel);
        }
    }
}
