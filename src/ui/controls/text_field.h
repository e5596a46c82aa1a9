/* A text field keeps its text. Its label shows that, with a composition at the caret, or else the placeholder. */
#ifndef S2D_UI_CONTROLS_TEXT_FIELD_H
#define S2D_UI_CONTROLS_TEXT_FIELD_H

#include "ui/controls/control.h"

enum { S2D_MOST_HIGHLIGHTS = 16 };

typedef struct s2d_text_field {
    s2d_control control;
    const s2d_allocator *allocator;
    char *text, *placeholder;
    char *composition; /* or NULL */
    size_t composition_caret;
    s2d_text_selection selection;
    size_t max_length;
    s2d_call_fn on_change, on_submit;
    void *user;

    /* What it draws, in its own space. A selection across directions is in several pieces. */
    float scroll;
    s2d_box caret, highlights[S2D_MOST_HIGHLIGHTS];
    size_t highlight_count;
    double lit_at; /* the caret blinks from then on */
    bool lit;
} s2d_text_field;

static inline size_t s2d_selection_start(s2d_text_selection selection) {
    return selection.anchor < selection.caret ? selection.anchor : selection.caret;
}

static inline size_t s2d_selection_end(s2d_text_selection selection) {
    return selection.anchor + selection.caret - s2d_selection_start(selection);
}

/* text_editing.c */
/* `before`, then at most `most` code points of `added` made fit for one line, then `after`. Writes where that starts.
 */
char *s2d_splice_text(const s2d_allocator *allocator, const char *before, size_t before_length, const char *added,
                      size_t most, const char *after, size_t *after_start);
/* Each end goes to the start of its grapheme. */
bool s2d_select_text(s2d_node node, s2d_text_selection selection);
bool s2d_handle_text_field(s2d_node node, const s2d_event *event);
bool s2d_type_text(s2d_node node, const char *text);
bool s2d_compose_text(s2d_node node, const char *text, size_t caret);

#endif
