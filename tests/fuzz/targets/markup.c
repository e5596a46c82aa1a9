/* Markup through its reader and layout, and the same bytes as a value, which must stay text. */
#include "fuzz/labels.h"

#include <string.h>

enum { LONGEST = 400, LONGEST_DRAWN = 12 };

static void define_tags(trial *t) {
    s2d_texture *icon = s2d_texture_create(t->assets, 2, 1, (const uint8_t[8]){255, 0, 0, 255}, NULL);
    REQUIRE(s2d_assets_set_markup_tag(t->assets, "icon", &(s2d_text_span){.picture = s2d_texture_get_frame(icon)}));
    REQUIRE(s2d_assets_set_markup_tag(t->assets, "large", &(s2d_text_span){.size = 14, .italic = true}));
    s2d_texture_release(icon);
}

static void check_spans(s2d_node label, size_t length) {
    for (size_t i = 0; i < s2d_label_count_spans(label); i++) {
        const s2d_text_span span = s2d_label_get_span(label, i);
        REQUIRE(span.start + span.length <= length);
        touch_text(span.link ? span.link : "");
        const s2d_rect caret = s2d_label_get_caret_rect(label, span.start);
        REQUIRE(is_finite_rect(caret) && s2d_label_find_caret(label, caret.x, caret.y) <= length);
        REQUIRE(s2d_label_find_link(label, caret.x + 1, caret.y + 1).start <= length);
    }
}

bool try_input(trial *t) {
    char markup[LONGEST + 1] = {0};
    memcpy(markup, t->files.bytes, t->files.size < LONGEST ? t->files.size : LONGEST);
    const size_t size = strlen(markup);
    const s2d_text_style style = {.size = 6, .width = (float)(size % 4 * 20), .ellipsis = size % 5 == 0};
    const s2d_node label = add_label(t, "", &style), fresh = add_label(t, "", &style);
    define_tags(t);
    REQUIRE(s2d_label_format_markup(label, "[b]%s[/b]", markup));
    REQUIRE(strcmp(s2d_label_get_text(label), markup) == 0 && s2d_label_count_spans(label) == 1);
    if (!s2d_label_set_markup(label, markup)) {
        REQUIRE(strstr(s2d_last_error(), "column") && strcmp(s2d_label_get_text(label), markup) == 0);
        /* A refusal must leave nothing behind. */
        REQUIRE(s2d_assets_set_markup_tag(t->assets, "icon", NULL));
        s2d_node_destroy(label);
        s2d_node_destroy(fresh);
        return false;
    }
    const size_t length = strlen(s2d_label_get_text(label));
    check_spans(label, length);

    /* What the label held before has left no trace. */
    REQUIRE(s2d_label_set_markup(fresh, markup));
    const s2d_text_metrics a = s2d_label_get_metrics(label), b = s2d_label_get_metrics(fresh);
    REQUIRE(is_finite_rect(a.ink) && a.size.x == b.size.x && a.size.y == b.size.y && a.lines == b.lines);
    if (s2d_label_count_glyphs(label) <= LONGEST_DRAWN) {
        play_scene(t, label);
    }
    return true;
}
