/* Markup and spans at their limits, and just past them. */
#include "hardening/limits/caps.h"
#include "hardening/limits/draft.h"

#include <stdlib.h>
#include <string.h>

static void nesting(void **state) {
    const stage *s = *state;
    const s2d_node label = s2d_label_create(s->root, "a", NULL);
    s2d_text_span spans[S2D_MAX_SPAN_DEPTH + 1];
    for (size_t i = 0; i <= S2D_MAX_SPAN_DEPTH; i++)
        spans[i] = (s2d_text_span){.length = 1};
    assert_ok(s2d_label_set_spans(label, spans, S2D_MAX_SPAN_DEPTH));
    assert_past(s2d_label_set_spans(label, spans, S2D_MAX_SPAN_DEPTH + 1), S2D_MAX_SPAN_DEPTH);
    for (size_t depth = S2D_MAX_SPAN_DEPTH; depth <= S2D_MAX_SPAN_DEPTH + 1; depth++) {
        draft markup = {0};
        draft_repeat(&markup, "[b]a", depth);
        draft_repeat(&markup, "[/]", depth);
        draft_add(&markup, "", 1);
        if (depth == S2D_MAX_SPAN_DEPTH)
            assert_ok(s2d_label_set_markup(label, markup.bytes));
        else
            assert_past(s2d_label_set_markup(label, markup.bytes), S2D_MAX_SPAN_DEPTH);
        free(markup.bytes);
    }
}

static void lengths(void **state) {
    const stage *s = *state;
    char name[S2D_MAX_TAG_BYTES + 2] = "";
    memset(name, 'a', S2D_MAX_TAG_BYTES + 1);
    assert_ok(s2d_assets_set_markup_tag(s->assets, name + 1, &(s2d_text_span){0}));
    assert_past(s2d_assets_set_markup_tag(s->assets, name, &(s2d_text_span){0}), S2D_MAX_TAG_BYTES);
    draft markup = {0};
    draft_repeat(&markup, "a", S2D_MAX_TEXT_BYTES + 1);
    draft_add(&markup, "", 1);
    assert_past(s2d_label_set_markup(s2d_label_create(s->root, "", NULL), markup.bytes), S2D_MAX_TEXT_BYTES);
    free(markup.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {capped_test(nesting), capped_test(lengths)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
