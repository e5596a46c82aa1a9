#include "text/spans.h"

#include "assets/store.h"
#include "assets/texture.h"
#include "base/error.h"
#include "base/search.h"
#include "text/text_store.h"

#include <stdlib.h>

bool s2d_check_weight(int weight, const char *call) {
    return (weight >= 0 && weight <= 1000) || s2d_fail(call, "the weight is %d, but must be from 0 to 1000", weight);
}

bool s2d_check_span(const s2d_assets *assets, const s2d_text_span *span, const char *call) {
    const float farthest = 1e6F;
    if (!s2d_finite2(span->wave, span->shake)) {
        return s2d_fail_not_finite(call);
    }
    if (s2d_min(span->wave, span->shake) < 0 || s2d_max(span->wave, span->shake) > farthest) {
        return s2d_fail(call, "a wave or a shake must be from 0 to %g", farthest);
    }
    return s2d_check_font_size(span->size, call) && s2d_check_weight(span->weight, call) &&
           (!span->font || s2d_check_store(span->font->store->assets, assets, "font", call)) &&
           (!span->picture || s2d_check_store(span->picture->texture->assets, assets, "picture", call));
}

/* The links follow the spans, in one block. */
bool s2d_copy_spans(const s2d_allocator *allocator, s2d_spans spans, s2d_spans *copy) {
    size_t size = spans.count * sizeof *spans.items;
    for (size_t i = 0; i < spans.count; i++) {
        size += spans.items[i].link ? strlen(spans.items[i].link) + 1 : 0;
    }
    s2d_text_span *items = size > 0 ? s2d_reallocate(allocator, NULL, size, 1) : NULL;
    *copy = (s2d_spans){items, items ? spans.count : 0};
    if (!items) {
        return spans.count == 0;
    }
    char *link = (char *)(items + spans.count);
    for (size_t i = 0; i < copy->count; i++) {
        items[i] = spans.items[i];
        if (items[i].link) {
            const size_t length = strlen(items[i].link) + 1;
            items[i].link = memcpy(link, items[i].link, length);
            link += length;
        }
        if (items[i].font) {
            s2d_font_hold(items[i].font);
        }
        if (items[i].picture) {
            s2d_frame_hold(items[i].picture);
        }
    }
    return true;
}

void s2d_free_spans(const s2d_allocator *allocator, s2d_spans *copy) {
    for (size_t i = 0; i < copy->count; i++) {
        if (copy->items[i].font) {
            s2d_font_drop(copy->items[i].font);
        }
        if (copy->items[i].picture) {
            s2d_frame_drop(copy->items[i].picture);
        }
    }
    s2d_free(allocator, (s2d_text_span *)copy->items);
    *copy = (s2d_spans){0};
}

static bool same_color(s2d_color a, s2d_color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

#define SAME_LOOK(a, b)                                                                                                \
    ((a)->font == (b)->font && (a)->picture == (b)->picture && (a)->size == (b)->size && (a)->weight == (b)->weight && \
     (a)->bold == (b)->bold && (a)->italic == (b)->italic && (a)->underline == (b)->underline &&                       \
     (a)->strikeout == (b)->strikeout && same_color((a)->color, (b)->color) && (a)->wave == (b)->wave &&               \
     (a)->shake == (b)->shake)

bool s2d_same_spans(s2d_spans a, s2d_spans b) {
    bool same = a.count == b.count;
    for (size_t i = 0; same && i < a.count; i++) {
        const s2d_text_span *x = &a.items[i], *y = &b.items[i];
        same = x->start == y->start && x->length == y->length && SAME_LOOK(x, y) &&
               (x->link && y->link ? strcmp(x->link, y->link) == 0 : x->link == y->link);
    }
    return same;
}

size_t s2d_count_bytes_styled_alike(const s2d_span_styles *a, const s2d_span_styles *b) {
    for (size_t i = 0; i < a->count || i < b->count; i++) {
        if (i == a->count || i == b->count) {
            return (i == a->count ? b : a)->items[i].start;
        }
        const s2d_span_style *x = &a->items[i], *y = &b->items[i];
        if (x->start != y->start || x->picture_width != y->picture_width || !SAME_LOOK(x, y)) {
            return x->start < y->start ? x->start : y->start;
        }
    }
    return SIZE_MAX;
}

static void apply_span(s2d_span_style *style, const s2d_text_span *span, size_t index) {
    style->font = span->font ? span->font : style->font;
    style->picture = span->picture ? span->picture : style->picture;
    style->link = span->link ? (uint32_t)index + 1 : style->link;
    style->size = span->size > 0 ? span->size : style->size;
    style->wave = span->wave > 0 ? span->wave : style->wave;
    style->shake = span->shake > 0 ? span->shake : style->shake;
    style->color = s2d_is_color_set(span->color) ? span->color : style->color;
    style->weight = span->weight > 0 ? (uint16_t)span->weight : style->weight;
    style->bold = span->bold || (style->bold && span->weight == 0);
    style->italic |= span->italic;
    style->underline |= span->underline;
    style->strikeout |= span->strikeout;
}

static void measure_style(s2d_span_style *style, const s2d_span_style *plain) {
    const bool has_own_size = style->font != plain->font && s2d_font_member(style->font, 0)->is_bitmap;
    style->size = style->size > 0 ? style->size : has_own_size ? style->font->default_size : plain->size;
    const s2d_font_metrics line = s2d_font_get_metrics(plain->font, plain->size);
    const s2d_font_metrics own = s2d_font_get_metrics(style->font, style->size);
    s2d_box reach = {.y0 = own.ascent - own.line_height, .y1 = own.ascent};
    if (style->picture) {
        const s2d_vec2 shape = style->picture->desc.source_size;
        style->picture_width = s2d_clamp(style->size * shape.x / shape.y, 0, 1e6F);
        reach = s2d_picture_box(style);
    }
    style->above = s2d_max(reach.y1 - line.ascent, 0);
    style->below = s2d_max(line.ascent - line.line_height - reach.y0, 0);
}

/* One for each place where a span starts or ends. */
static bool divide_text(const s2d_allocator *allocator, s2d_spans spans, s2d_span_style model,
                        s2d_span_styles *styles) {
    const size_t count = 2 * spans.count + 1;
    uint32_t *cuts = s2d_allocate(allocator, count, sizeof *cuts);
    bool divided = cuts != NULL;
    for (size_t i = 0; divided && i < spans.count; i++) {
        cuts[2 * i] = (uint32_t)spans.items[i].start;
        cuts[2 * i + 1] = (uint32_t)(spans.items[i].start + spans.items[i].length);
    }
    if (divided) {
        qsort(cuts, count, sizeof *cuts, s2d_compare_keys);
    }
    for (size_t i = 0; divided && i < count; i++) {
        model.start = cuts[i];
        divided = (i > 0 && cuts[i] == cuts[i - 1]) || S2D_PUSH(allocator, styles, model);
    }
    s2d_free(allocator, cuts);
    return divided;
}

bool s2d_resolve_spans(const s2d_allocator *allocator, s2d_spans spans, const s2d_span_style *plain, bool is_sized,
                       s2d_span_styles *styles, const char *call) {
    s2d_span_style model = *plain;
    model.size = is_sized ? plain->size : 0;
    if (!divide_text(allocator, spans, model, styles)) {
        return s2d_fail_within(call);
    }
    for (size_t i = 0; i < spans.count; i++) {
        const s2d_text_span *span = &spans.items[i];
        size_t first = 0;
        S2D_LOWER_BOUND(first, styles->count, styles->items[middle].start < span->start);
        for (s2d_span_style *style = styles->items + first; style->start < span->start + span->length; style++) {
            if (style->depth++ == S2D_MAX_SPAN_DEPTH) {
                return s2d_fail(call, "more than %d spans lie over byte %u", S2D_MAX_SPAN_DEPTH,
                                (unsigned)style->start);
            }
            apply_span(style, span, i);
        }
    }
    for (size_t i = 0; i < styles->count; i++) {
        measure_style(&styles->items[i], plain);
    }
    return true;
}
