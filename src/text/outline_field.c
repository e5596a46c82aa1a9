/* From a glyph's contours to the edges of its distance field. */
#include "text/distance_field.h"
#include "text/outline.h"

enum { MOST_EDGES = 1 << 15, MOST_PIECES = 64, ALL_CHANNELS = 7 };

typedef struct piece {
    s2d_field_edge edge;
    bool starts_step, starts_corner;
} piece;

typedef struct contour {
    S2D_ARRAY(piece) pieces;
    size_t room; /* for pieces, in the whole glyph */
    s2d_vec2 pen;
} contour;

static s2d_vec2 between(s2d_vec2 a, s2d_vec2 b, float share) {
    return (s2d_vec2){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static float distance_between(s2d_vec2 a, s2d_vec2 b) {
    return hypotf(b.x - a.x, b.y - a.y);
}

/* Of a Bézier curve with `degree` + 1 points. */
static s2d_vec2 point_on(const s2d_vec2 points[4], int degree, float t) {
    s2d_vec2 at[4] = {points[0], points[1], points[2], points[3]};
    for (; degree > 0; degree--) {
        for (int i = 0; i < degree; i++) {
            at[i] = between(at[i], at[i + 1], t);
        }
    }
    return at[0];
}

static bool flatten(const s2d_distance_field *field, contour *path, const s2d_outline_step *step) {
    const float scale = field->grown.scale;
    const int degree = step->verb == S2D_OUTLINE_CUBIC ? 3 : step->verb == S2D_OUTLINE_QUADRATIC ? 2 : 1;
    s2d_vec2 points[4] = {path->pen};
    float length = 0;
    for (int i = 1; i <= degree; i++) {
        const s2d_vec2 point = i == degree ? step->to : step->controls[i - 1];
        points[i] = (s2d_vec2){point.x * scale, point.y * scale};
        length += distance_between(points[i - 1], points[i]);
    }
    const int count = (int)s2d_clamp(ceilf(length / (1 + field->spread / 8)), 1, MOST_PIECES);
    bool is_first = true;
    for (int i = 1; i <= count && path->room > 0; i++) {
        const s2d_vec2 to = point_on(points, degree, (float)i / (float)count);
        if (distance_between(path->pen, to) < 1.F / 64) {
            continue;
        }
        if (!S2D_PUSH(field->allocator, &path->pieces, (piece){{path->pen, to, 0, 0}, .starts_step = is_first})) {
            return false;
        }
        path->pen = to;
        path->room--;
        is_first = false;
    }
    return true;
}

static s2d_vec2 direction_of(const s2d_field_edge *edge) {
    const float length = distance_between(edge->from, edge->to);
    return (s2d_vec2){(edge->to.x - edge->from.x) / length, (edge->to.y - edge->from.y) / length};
}

/* Each stretch from one corner to the next gets two channels, of which it shares one with each neighbour. */
static void choose_channels(piece *pieces, size_t count) {
    static const uint8_t pairs[] = {3, 6, 5};
    size_t corners = 0, first = 0;
    for (size_t i = 0; i < count; i++) {
        const s2d_vec2 in = direction_of(&pieces[(i + count - 1) % count].edge), out = direction_of(&pieces[i].edge);
        pieces[i].starts_corner = pieces[i].starts_step && in.x * out.x + in.y * out.y < 0.97F;
        corners += pieces[i].starts_corner;
        first = pieces[i].starts_corner ? i : first;
    }
    for (size_t i = 0, passed = 0; i < count; i++) {
        piece *next = &pieces[(first + i) % count];
        passed += next->starts_corner;
        const bool meets_its_like = passed == corners && passed % 3 == 1;
        const size_t stretch = corners == 1 ? 3 * i / count : meets_its_like ? 2 : passed;
        next->edge.channels = corners == 0 ? ALL_CHANNELS : pairs[stretch % 3];
    }
}

/* So far to the left of its middle. */
static int coverage_beside(const s2d_coverage *mask, const s2d_field_edge *edge, float distance) {
    const s2d_vec2 middle = between(edge->from, edge->to, 0.5F), direction = direction_of(edge);
    const float x = s2d_clamp(middle.x - direction.y * distance - mask->left, 0, (float)mask->width - 1);
    const float y = s2d_clamp(mask->top - middle.y - direction.x * distance, 0, (float)mask->height - 1);
    return mask->alpha[(ptrdiff_t)y * mask->width + (ptrdiff_t)x];
}

/* Contours run either way round, and those of variable fonts overlap. The mask tells what is inside. */
static void add_contour(const s2d_distance_field *field, contour *path) {
    const float aside = 0.75F;
    piece *pieces = path->pieces.items;
    int leftness = 0;
    choose_channels(pieces, path->pieces.count);
    for (size_t i = 0; i < path->pieces.count; i++) {
        leftness += coverage_beside(&field->grown, &pieces[i].edge, aside) -
                    coverage_beside(&field->grown, &pieces[i].edge, -aside);
    }
    for (size_t i = 0; i < path->pieces.count; i++) {
        const s2d_field_edge own = pieces[i].edge;
        const s2d_field_edge edge = leftness >= 0 ? own : (s2d_field_edge){own.to, own.from, 0, own.channels};
        if (coverage_beside(&field->grown, &edge, -aside) < UINT8_MAX) {
            s2d_field_add_edge(field, edge);
        }
    }
    path->pieces.count = 0;
}

bool s2d_outline_make_field(const s2d_outline *outline, float spread, s2d_coverage *coverage) {
    s2d_distance_field field;
    if (!s2d_field_begin(outline->allocator, coverage, spread, &field)) {
        return false;
    }
    contour path = {.room = MOST_EDGES};
    s2d_outline_step closing = {.verb = S2D_OUTLINE_LINE};
    bool made = true;
    for (size_t i = 0; made && i < outline->steps.count; i++) {
        const s2d_outline_step *step = &outline->steps.items[i];
        if (i == 0 || step->verb == S2D_OUTLINE_MOVE) {
            closing.to = step->to;
            path.pen = (s2d_vec2){step->to.x * coverage->scale, step->to.y * coverage->scale};
        } else {
            made = flatten(&field, &path, step);
        }
        if (made && (i + 1 == outline->steps.count || step[1].verb == S2D_OUTLINE_MOVE)) {
            made = flatten(&field, &path, &closing);
            add_contour(&field, &path);
        }
    }
    S2D_FREE_ARRAY(outline->allocator, &path.pieces);
    s2d_field_finish(&field, coverage);
    return made;
}
