#include "text/builtin_font.h"

#include "base/compiler.h"
#include "base/search.h"
#include "text/builtin_glyphs.h"
#include "text/coverage.h"
#include "text/distance_field.h"
#include "text/text_store.h"

#include <string.h>

/* A straight piece of a path, with round ends. builtin_glyphs.h describes the paths. */
typedef struct pen_stroke {
    s2d_vec2 from, to;
    float radius;
} pen_stroke;

typedef void (*stroke_visitor)(void *user, pen_stroke stroke);

typedef struct pen {
    const char *path;
    s2d_vec2 origin, at;
    float radius;
    stroke_visitor visit;
    void *user;
} pen;

static float read_number(pen *tracer) {
    const char *at = tracer->path;
    while (*at == ' ') {
        at++;
    }
    const bool negative = *at == '-';
    int number = 0;
    for (at += negative; *at >= '0' && *at <= '9'; at++) {
        number = number * 10 + (*at - '0');
    }
    tracer->path = at;
    return (float)(negative ? -number : number);
}

static s2d_vec2 read_point(pen *tracer) {
    const float x = read_number(tracer);
    return (s2d_vec2){tracer->origin.x + x, tracer->origin.y + read_number(tracer)};
}

static s2d_vec2 between(s2d_vec2 a, s2d_vec2 b, float share) {
    return (s2d_vec2){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static void draw_line(pen *tracer, s2d_vec2 to) {
    tracer->visit(tracer->user, (pen_stroke){tracer->at, to, tracer->radius});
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

/* A curve that rounds `corner`. `pull` is how far its control points lie towards the corner. */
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
        tracer->visit(tracer->user, (pen_stroke){point, point, tracer->radius * dot});
    }
}

static void trace_path(const char *path, s2d_vec2 origin, stroke_visitor visit, void *user) {
    pen tracer = {path, origin, origin, S2D_PEN_WIDTH / 2.F, visit, user};
    while (*tracer.path) {
        const char command = *tracer.path++;
        if (command != ' ') {
            follow(&tracer, command);
        }
    }
}

static s2d_box stroke_box(pen_stroke stroke) {
    const s2d_box box = s2d_box_with_point(s2d_box_with_point(S2D_EMPTY_BOX, stroke.from), stroke.to);
    return (s2d_box){box.x0 - stroke.radius, box.y0 - stroke.radius, box.x1 + stroke.radius, box.y1 + stroke.radius};
}

enum { LANES = 4 }; /* texels that the compiler can take at once. A row of depths has room for as many more */

/* How far inside the stroke each of those lies. `at` is the first one's centre, from the stroke's middle. */
static void deepen(float *restrict depths, s2d_vec2 at, s2d_vec2 direction, float half_length, float radius) {
    static const float steps[LANES] = {0, 1, 2, 3};
    for (int i = 0; i < LANES; i++) {
        const float x = at.x + steps[i];
        const float across = x * direction.y - at.y * direction.x;
        const float past_end = fabsf(x * direction.x + at.y * direction.y) - half_length;
        const float along = (past_end + fabsf(past_end)) / 2; /* or 0, with no branch */
        depths[i] = s2d_max(depths[i], radius + 0.5F - sqrtf(along * along + across * across));
    }
}

/* The stroke is in texels from the glyph's origin. */
static void paint_stroke(const s2d_coverage *coverage, float *depths, pen_stroke stroke) {
    const s2d_box box = stroke_box(stroke);
    const int first_column = (int)s2d_max(box.x0 - coverage->left, 0);
    const int end_column = (int)s2d_min(box.x1 - coverage->left + 1, (float)coverage->width);
    const int first_row = (int)s2d_max(coverage->top - box.y1, 0);
    const int end_row = (int)s2d_min(coverage->top - box.y0 + 1, (float)coverage->height);
    const s2d_vec2 along = {stroke.to.x - stroke.from.x, stroke.to.y - stroke.from.y};
    const float length = sqrtf(along.x * along.x + along.y * along.y);
    const s2d_vec2 direction = length > 1e-3F ? (s2d_vec2){along.x / length, along.y / length} : (s2d_vec2){1, 0};
    const s2d_vec2 middle = between(stroke.from, stroke.to, 0.5F);
    const float top = coverage->top;
    const ptrdiff_t stride = coverage->width + LANES;
    for (int column = first_column; column < end_column; column += LANES) {
        const float x = coverage->left + (float)column + 0.5F - middle.x;
        for (int row = first_row; row < end_row; row++) {
            const s2d_vec2 at = {x, top - (float)row - 0.5F - middle.y};
            deepen(depths + row * stride + column, at, direction, length / 2, stroke.radius);
        }
    }
}

enum { UNITS_PER_EM = 100, ASCENT = 98, LINE_HEIGHT = 125, SPACE_ADVANCE = 27 };

typedef struct glyph {
    uint32_t code;
    const char *paths[2]; /* the letter, and its accent or NULL */
    s2d_vec2 origins[2];
    s2d_box ink;
    float advance;
    uint32_t left_classes, right_classes; /* a bit for each kerning class that it is on that side of */
} glyph;

typedef struct builtin_font {
    s2d_font font;
    S2D_ARRAY(glyph) glyphs; /* by code */
} builtin_font;

/* The index of the first glyph whose code is at least this one. */
static size_t lower_bound(const builtin_font *builtin, uint32_t code) {
    size_t low = 0;
    S2D_LOWER_BOUND(low, builtin->glyphs.count, builtin->glyphs.items[middle].code < code);
    return low;
}

/* The first glyph is the box for missing ones. */
static const glyph *glyph_of(const s2d_font *font, uint32_t code) {
    const builtin_font *builtin = (const builtin_font *)font;
    const size_t place = code >= ' ' && code <= '~' ? code - ' ' + 1 : lower_bound(builtin, code);
    return &builtin->glyphs
                .items[place < builtin->glyphs.count && builtin->glyphs.items[place].code == code ? place : 0];
}

static uint32_t find_glyph(const s2d_font *font, uint32_t code) {
    return glyph_of(font, code)->code;
}

static float advance_of(const s2d_font *font, uint32_t id) {
    return glyph_of(font, id)->advance;
}

static float kerning_of(const s2d_font *font, uint32_t left, uint32_t right) {
    const uint32_t classes = glyph_of(font, left)->left_classes & glyph_of(font, right)->right_classes;
    return classes ? (float)s2d_builtin_typeface().kernings[s2d_lowest_bit(classes)].amount : 0;
}

static s2d_box ink_of(s2d_font *font, uint32_t id) {
    return glyph_of(font, id)->ink;
}

/* Vertical hinting: small text is clearer if its x-height and cap height fall on pixel edges, every second texel. */
typedef struct painter {
    float scale;
    float heights[2], shifts[2]; /* those two heights, and how many texels each moves up */
    s2d_box box;
    const s2d_coverage *coverage; /* NULL while only measuring */
    float *depths;
    const s2d_distance_field *field; /* in place of those two */
} painter;

static painter painter_for(const glyph *drawn, float scale) {
    const bool is_hebrew = drawn->code >= 0x5BE && drawn->code <= 0x5F4;
    const float tops[2] = {is_hebrew ? S2D_HEBREW_HEIGHT : S2D_SMALL_HEIGHT, S2D_CAPITAL_HEIGHT};
    painter made = {.scale = scale, .box = S2D_EMPTY_BOX};
    for (int i = 0; i < 2; i++) {
        const float texels = (tops[i] + S2D_PEN_WIDTH) * scale;
        made.heights[i] = tops[i] + S2D_PEN_WIDTH / 2.F;
        made.shifts[i] = scale >= 0.18F && scale <= 0.72F ? 2 * roundf(texels / 2) - texels : 0;
    }
    return made;
}

static s2d_vec2 to_texels(const painter *brush, s2d_vec2 point) {
    const float foot = S2D_PEN_WIDTH / 2.F;
    const float lower = s2d_clamp((point.y - foot) / (brush->heights[0] - foot), 0, 1);
    const float upper = s2d_clamp((point.y - brush->heights[0]) / (brush->heights[1] - brush->heights[0]), 0, 1);
    const float shift = lower * brush->shifts[0] + upper * (brush->shifts[1] - brush->shifts[0]);
    return (s2d_vec2){point.x * brush->scale, point.y * brush->scale + shift};
}

static void paint(void *user, pen_stroke stroke) {
    painter *brush = user;
    stroke = (pen_stroke){to_texels(brush, stroke.from), to_texels(brush, stroke.to), stroke.radius * brush->scale};
    if (brush->field) {
        s2d_field_add_edge(brush->field, (s2d_field_edge){stroke.from, stroke.to, stroke.radius, 0});
    } else if (brush->coverage) {
        paint_stroke(brush->coverage, brush->depths, stroke);
    } else {
        brush->box = s2d_box_union(brush->box, stroke_box(stroke));
    }
}

static void paint_glyph(const glyph *drawn, painter *brush) {
    for (int i = 0; i < 2 && drawn->paths[i]; i++) {
        trace_path(drawn->paths[i], drawn->origins[i], paint, brush);
    }
}

/* In font units. */
static s2d_box measure(const glyph *drawn) {
    painter brush = painter_for(drawn, 1);
    paint_glyph(drawn, &brush);
    return brush.box;
}

static void cover_row(uint8_t *restrict alpha, const float *restrict depths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        alpha[i] = (uint8_t)(s2d_min(depths[i], 1) * 255 + 0.25F);
    }
}

static bool make_field(const s2d_allocator *allocator, const glyph *drawn, s2d_raster_request request,
                       s2d_coverage *coverage) {
    s2d_distance_field field;
    painter brush = {.scale = request.scale, .heights = {S2D_SMALL_HEIGHT, S2D_CAPITAL_HEIGHT}};
    const s2d_box ink = {drawn->ink.x0 * request.scale, drawn->ink.y0 * request.scale, drawn->ink.x1 * request.scale,
                         drawn->ink.y1 * request.scale};
    if (!s2d_coverage_create(allocator, ink, request.scale, coverage) ||
        !s2d_field_begin(allocator, coverage, request.spread * request.scale, &field)) {
        return false;
    }
    brush.field = &field;
    paint_glyph(drawn, &brush);
    s2d_field_finish(&field, coverage);
    return true;
}

static bool rasterize_glyph(s2d_font *font, uint32_t id, s2d_raster_request request, s2d_coverage *coverage) {
    const s2d_allocator *allocator = &font->store->hooks->allocator;
    const glyph *drawn = glyph_of(font, id);
    if (!drawn->paths[0] || request.as_field) {
        return !drawn->paths[0] || make_field(allocator, drawn, request, coverage);
    }
    painter brush = painter_for(drawn, request.scale);
    paint_glyph(drawn, &brush);
    if (!s2d_coverage_create(allocator, brush.box, request.scale, coverage)) {
        return false;
    }
    const size_t width = (size_t)coverage->width, height = (size_t)coverage->height;
    brush.coverage = coverage;
    brush.depths = s2d_allocate(allocator, (width + LANES) * height, sizeof *brush.depths);
    if (!brush.depths) {

        return false;
    }
    paint_glyph(drawn, &brush);
    for (size_t y = 0; y < height; y++) {
        cover_row(coverage->alpha + y * width, brush.depths + y * (width + LANES), width);
    }
    s2d_free(allocator, brush.depths);
    return true;
}

static void close_font(s2d_font *font) {
    S2D_FREE_ARRAY(&font->store->hooks->allocator, &((builtin_font *)font)->glyphs);
}

static bool add(builtin_font *builtin, glyph added) {
    const size_t place = lower_bound(builtin, added.code);
    if (!S2D_PUSH(&builtin->font.store->hooks->allocator, &builtin->glyphs, added)) {
        return false;
    }
    glyph *glyphs = builtin->glyphs.items;
    memmove(glyphs + place + 1, glyphs + place, (builtin->glyphs.count - 1 - place) * sizeof *glyphs);
    glyphs[place] = added;
    return true;
}

static glyph glyph_from(const s2d_typeface *typeface, const s2d_drawing *drawing) {
    const char *character = drawing->character;
    glyph made = {.code = s2d_next_code_point(&character), .paths = {drawing->path}};
    const s2d_box box = measure(&made);
    const s2d_vec2 origin = {(float)drawing->left - box.x0, S2D_PEN_WIDTH / 2.F};
    made.origins[0] = origin;
    made.ink = (s2d_box){box.x0 + origin.x, box.y0 + origin.y, box.x1 + origin.x, box.y1 + origin.y};
    made.advance = roundf(made.ink.x1) + (float)drawing->right;
    for (size_t i = 0; i < typeface->kerning_count && made.code > 0 && made.code < 0x80; i++) {
        made.left_classes |= strchr(typeface->kernings[i].lefts, (int)made.code) ? 1U << i : 0;
        made.right_classes |= strchr(typeface->kernings[i].rights, (int)made.code) ? 1U << i : 0;
    }
    return made;
}

static glyph with_accent(glyph letter, uint32_t code, const s2d_accent *accent) {
    const float inset = S2D_PEN_WIDTH / 2.F;
    const s2d_box ink = letter.ink;
    const float middle = (ink.x0 + ink.x1) / 2;
    const s2d_vec2 places[] = {[S2D_ACCENT_ABOVE] = {middle, ink.y1 - inset},
                               [S2D_ACCENT_BELOW] = {middle, inset},
                               [S2D_ACCENT_BELOW_RIGHT] = {ink.x1 - inset, inset},
                               [S2D_ACCENT_BESIDE] = {ink.x1 + (letter.code == 'd' ? 10.F : 0), 69}};
    if (accent->place == S2D_ACCENT_ABOVE && letter.code >= 'a') {
        letter.right_classes = 0; /* the accent would run into an overhanging capital */
    }
    letter.advance += accent->place == S2D_ACCENT_BESIDE && letter.code == 'd' ? 7.F : 0;
    letter.code = code;
    letter.paths[1] = accent->path;
    letter.origins[1] = places[accent->place];
    letter.ink = measure(&letter);
    return letter;
}

static bool add_glyphs(builtin_font *builtin) {
    const s2d_typeface typeface = s2d_builtin_typeface();
    bool added = add(builtin, (glyph){.code = ' ', .ink = S2D_EMPTY_BOX, .advance = SPACE_ADVANCE}) &&
                 add(builtin, (glyph){.code = 0xA0, .ink = S2D_EMPTY_BOX, .advance = SPACE_ADVANCE});
    for (size_t i = 0; i < typeface.drawing_count && added; i++) {
        added = add(builtin, glyph_from(&typeface, &typeface.drawings[i]));
    }
    for (size_t i = 0; i < typeface.accent_count && added; i++) {
        const s2d_accent *accent = &typeface.accents[i];
        for (const char *accented = accent->accented, *letters = accent->letters; *accented && added;) {
            const glyph *letter = glyph_of(&builtin->font, s2d_next_code_point(&letters));
            added = add(builtin, with_accent(*letter, s2d_next_code_point(&accented), accent));
        }
    }
    return added;
}

s2d_font *s2d_builtin_font_create(s2d_text_store *store) {
    static const s2d_font_type type = {.find_glyph = find_glyph,
                                       .advance = advance_of,
                                       .kerning = kerning_of,
                                       .ink = ink_of,
                                       .rasterize_glyph = rasterize_glyph,
                                       .close = close_font};
    s2d_font *font = s2d_font_new(store, &type, sizeof(builtin_font), "the built-in font");
    if (!font || !add_glyphs((builtin_font *)font)) {
        s2d_font_release(font);
        return NULL;
    }
    font->units_per_em = UNITS_PER_EM;
    font->ascent = ASCENT;
    font->line_height = LINE_HEIGHT;
    return font;
}
