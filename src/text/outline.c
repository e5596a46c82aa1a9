#include "text/outline.h"

#include "text/truetype_library.h"

enum {
    MOST_STEPS = 1 << 16, /* ornate glyphs have a few thousand; a damaged one may have any number */
    LONGEST_SIDE = 1536,  /* leaves room for an outline on the smallest GL texture that is promised */
    STB_RANGE = 30000     /* stb's coordinates are shorts */
};

void s2d_outline_add(s2d_outline *outline, s2d_outline_step step) {
    if (!outline->out_of_memory && outline->steps.count < MOST_STEPS) {
        outline->out_of_memory = !S2D_PUSH(outline->allocator, &outline->steps, step);
    }
}

static s2d_box box_around(const s2d_outline *outline) {
    s2d_box box = S2D_EMPTY_BOX;
    for (size_t i = 0; i < outline->steps.count; i++) {
        const s2d_outline_step *step = &outline->steps.items[i];
        box = s2d_box_with_point(box, step->to);
        box = step->verb >= S2D_OUTLINE_QUADRATIC ? s2d_box_with_point(box, step->controls[0]) : box;
        box = step->verb == S2D_OUTLINE_CUBIC ? s2d_box_with_point(box, step->controls[1]) : box;
    }
    return box;
}

static short to_short(float value) {
    return (short)lrintf(s2d_clamp(value, -STB_RANGE, STB_RANGE));
}

/* From font units to `fineness` steps a texel, from the picture's top-left corner. */
static stbtt_vertex to_vertex(const s2d_outline_step *step, const s2d_coverage *coverage, float fineness) {
    static const unsigned char types[] = {STBTT_vmove, STBTT_vline, STBTT_vcurve, STBTT_vcubic};
    const float scale = coverage->scale * fineness;
    const float left = coverage->left * fineness;
    const float top = coverage->top * fineness;
    return (stbtt_vertex){.type = types[step->verb],
                          .x = to_short(step->to.x * scale - left),
                          .y = to_short(step->to.y * scale - top),
                          .cx = to_short(step->controls[0].x * scale - left),
                          .cy = to_short(step->controls[0].y * scale - top),
                          .cx1 = to_short(step->controls[1].x * scale - left),
                          .cy1 = to_short(step->controls[1].y * scale - top)};
}

static void rasterize(s2d_truetype_memory *memory, const s2d_outline *outline, const s2d_coverage *coverage) {
    const float fineness = floorf(STB_RANGE / s2d_max((float)coverage->width, (float)coverage->height));
    stbtt_vertex *vertices = s2d_truetype_allocate(memory, outline->steps.count * sizeof *vertices);
    for (size_t i = 0; i < outline->steps.count; i++) {
        vertices[i] = to_vertex(&outline->steps.items[i], coverage, fineness);
    }
    vertices[0].type = STBTT_vmove;
    stbtt__bitmap bitmap = {coverage->width, coverage->height, coverage->width, coverage->alpha};
    const float flatness = 0.1F;
    stbtt_Rasterize(&bitmap, flatness, vertices, (int)outline->steps.count, 1 / fineness, 1 / fineness, 0, 0, 0, 0, 1,
                    memory);
}

static bool try_to_rasterize(s2d_truetype_memory *memory, const s2d_outline *outline, const s2d_coverage *coverage) {
    if (setjmp(memory->out_of_memory)) {
        return false;
    }
    rasterize(memory, outline, coverage);
    return true;
}

static bool fill(const s2d_outline *outline, float scale, s2d_coverage *coverage) {
    const s2d_box box = box_around(outline);
    const float side = s2d_max(box.x1 - box.x0, box.y1 - box.y0);
    const float reach = s2d_max(s2d_max(-box.x0, box.x1), s2d_max(-box.y0, box.y1));
    if (!(box.x0 < box.x1 && box.y0 < box.y1 && reach < 1e6F)) {
        return true;
    }
    scale = s2d_min(scale, s2d_min(LONGEST_SIDE / side, 1e5F / reach));
    const s2d_box ink = {box.x0 * scale, box.y0 * scale, box.x1 * scale, box.y1 * scale};
    if (!s2d_coverage_create(outline->allocator, ink, scale, coverage)) {
        return false;
    }
    s2d_truetype_memory memory = {.allocator = outline->allocator};
    const bool filled = try_to_rasterize(&memory, outline, coverage);
    s2d_truetype_free_all(&memory);

    return filled;
}

bool s2d_outline_fill(s2d_outline *outline, s2d_raster_request request, s2d_coverage *coverage) {
    *coverage = (s2d_coverage){0};
    const bool filled = !outline->out_of_memory && fill(outline, request.scale, coverage) &&
                        (!request.as_field || !coverage->alpha ||
                         s2d_outline_make_field(outline, request.spread * coverage->scale, coverage));
    S2D_FREE_ARRAY(outline->allocator, &outline->steps);
    return filled;
}
