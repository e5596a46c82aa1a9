/* The paragraph's direction, explicit embeddings and isolates, and white space at the ends of lines. */
#include "text/unicode/bidi.h"

enum { DEEPEST_LEVEL = 125, NO_OVERRIDE = U_OTHER_NEUTRAL, REMOVED = U_BOUNDARY_NEUTRAL };

/* P2 and BD9 in one pass. Returns the first strong type outside all isolates. */
static uint8_t classify(s2d_bidi_item *items, const s2d_paragraph *paragraph) {
    uint8_t outermost_strong = U_OTHER_NEUTRAL;
    uint32_t open = 0; /* the innermost opener's index, plus 1 */
    for (uint32_t i = 0; i < paragraph->length; i++) {
        const uint8_t type = (uint8_t)u_charDirection((UChar32)paragraph->characters[i].code);
        items[i] = (s2d_bidi_item){.outer = open, .original = type, .type = type, .first_strong = U_OTHER_NEUTRAL};
        uint8_t *strong = open ? &items[open - 1].first_strong : &outermost_strong;
        if (type == U_LEFT_TO_RIGHT || type == U_RIGHT_TO_LEFT || type == U_RIGHT_TO_LEFT_ARABIC) {
            *strong = *strong != U_OTHER_NEUTRAL ? *strong : type == U_LEFT_TO_RIGHT ? type : U_RIGHT_TO_LEFT;
        } else if (s2d_bidi_opens_isolate(type)) {
            open = i + 1;
        } else if (type == U_POP_DIRECTIONAL_ISOLATE && open) {
            items[open - 1].partner = i;
            open = items[open - 1].outer;
        }
    }
    return outermost_strong;
}

typedef struct embedding {
    uint8_t level, override;
    bool is_isolate;
} embedding;

typedef struct embeddings {
    embedding stack[DEEPEST_LEVEL + 1];
    size_t top;
    size_t isolates;                                   /* on the stack */
    size_t overflowed_isolates, overflowed_embeddings; /* that had no room on it */
} embeddings;

/* X2 to X5c. */
static void push(embeddings *state, bool right_to_left, uint8_t override, bool is_isolate) {
    const int current = state->stack[state->top].level;
    const int level = right_to_left ? (current + 1) | 1 : (current + 2) & ~1;
    if (level <= DEEPEST_LEVEL && state->overflowed_isolates == 0 && state->overflowed_embeddings == 0) {
        state->stack[++state->top] = (embedding){(uint8_t)level, override, is_isolate};
        state->isolates += is_isolate;
    } else if (is_isolate) {
        state->overflowed_isolates++;
    } else {
        state->overflowed_embeddings += state->overflowed_isolates == 0;
    }
}

/* X6a. */
static void pop_isolate(embeddings *state) {
    if (state->overflowed_isolates > 0) {
        state->overflowed_isolates--;
    } else if (state->isolates > 0) {
        while (!state->stack[state->top].is_isolate) {
            state->top--;
        }
        state->top--;
        state->isolates--;
        state->overflowed_embeddings = 0;
    }
}

/* X7. */
static void pop_embedding(embeddings *state) {
    if (state->overflowed_isolates > 0) {
        return;
    }
    if (state->overflowed_embeddings > 0) {
        state->overflowed_embeddings--;
    } else if (state->top > 0 && !state->stack[state->top].is_isolate) {
        state->top--;
    }
}

/* True for a character that X9 removes. */
static bool follow_embedding_control(embeddings *state, uint8_t type) {
    if (type == U_LEFT_TO_RIGHT_EMBEDDING || type == U_RIGHT_TO_LEFT_EMBEDDING) {
        push(state, type == U_RIGHT_TO_LEFT_EMBEDDING, NO_OVERRIDE, false);
    } else if (type == U_LEFT_TO_RIGHT_OVERRIDE) {
        push(state, false, U_LEFT_TO_RIGHT, false);
    } else if (type == U_RIGHT_TO_LEFT_OVERRIDE) {
        push(state, true, U_RIGHT_TO_LEFT, false);
    } else if (type == U_POP_DIRECTIONAL_FORMAT) {
        pop_embedding(state);
    } else {
        return type == U_BOUNDARY_NEUTRAL;
    }
    return true;
}

/* X1 to X9. */
static void find_explicit_levels(s2d_bidi_item *items, const s2d_paragraph *paragraph) {
    embeddings state = {.stack = {{paragraph->level, NO_OVERRIDE, false}}};
    for (s2d_bidi_item *item = items; item < items + paragraph->length; item++) {
        const uint8_t type = item->original;
        if (follow_embedding_control(&state, type)) {
            item->type = REMOVED;
            continue;
        }
        if (type == U_POP_DIRECTIONAL_ISOLATE) {
            pop_isolate(&state);
        }
        const embedding current = state.stack[state.top];
        item->level = current.level;
        item->type = current.override == NO_OVERRIDE ? type : current.override;
        if (s2d_bidi_opens_isolate(type)) {
            const bool finds_right_to_left = type == U_FIRST_STRONG_ISOLATE && item->first_strong == U_RIGHT_TO_LEFT;
            push(&state, type == U_RIGHT_TO_LEFT_ISOLATE || finds_right_to_left, NO_OVERRIDE, true);
        }
    }
}

/* X10: gathers the sequence that starts at `index`, and returns the level after it. */
static uint8_t gather_sequence(s2d_bidi *bidi, const s2d_paragraph *paragraph, uint32_t index) {
    s2d_bidi_item *items = bidi->items.items;
    for (bidi->sequence.count = 0;;) {
        s2d_bidi_item *item = &items[index];
        item->is_resolved = true;
        bidi->sequence.items[bidi->sequence.count++] = index;
        do {
            index++;
        } while (index < paragraph->length && items[index].type == REMOVED);
        if (index < paragraph->length && items[index].level == item->level) {
            continue;
        }
        const bool opens_isolate = s2d_bidi_opens_isolate(item->original);
        if (!opens_isolate || item->partner == 0) {
            return opens_isolate || index == paragraph->length ? paragraph->level : items[index].level;
        }
        index = item->partner;
    }
}

/* L1, for the paragraph as one line. Removed characters go with the one before, which keeps a joiner in its run. */
static void finish_levels(const s2d_bidi_item *items, const s2d_paragraph *paragraph) {
    s2d_character *characters = paragraph->characters;
    bool is_trailing = true;
    for (size_t i = paragraph->length; i-- > 0;) {
        const uint8_t type = items[i].original;
        const bool is_blank =
            type == U_WHITE_SPACE_NEUTRAL || s2d_bidi_is_isolate_control(type) || items[i].type == REMOVED;
        is_trailing = type == U_SEGMENT_SEPARATOR || (is_trailing && is_blank);
        characters[i].level = is_trailing ? paragraph->level : characters[i].level;
    }
    for (size_t i = 0; i < paragraph->length; i++) {
        if (items[i].type == REMOVED) {
            characters[i].level = i > 0 ? characters[i - 1].level : paragraph->level;
        }
    }
}

bool s2d_bidi_find_levels(const s2d_allocator *allocator, s2d_bidi *bidi, s2d_paragraph *paragraph,
                          s2d_text_direction direction) {
    if (!S2D_RESERVE(allocator, &bidi->items, paragraph->length) ||
        !S2D_RESERVE(allocator, &bidi->sequence, paragraph->length)) {
        return false;
    }
    s2d_bidi_item *items = bidi->items.items;
    const bool starts_right_to_left = classify(items, paragraph) == U_RIGHT_TO_LEFT;
    paragraph->level =
        direction == S2D_TEXT_DIRECTION_AUTO ? starts_right_to_left : direction == S2D_TEXT_DIRECTION_RTL;
    find_explicit_levels(items, paragraph);
    uint8_t before = paragraph->level;
    for (uint32_t i = 0; i < paragraph->length; i++) {
        if (items[i].type == REMOVED) {
            continue;
        }
        if (!items[i].is_resolved) {
            const uint8_t after = gather_sequence(bidi, paragraph, i);
            s2d_bidi_resolve_sequence(bidi, paragraph->characters, before, after);
        }
        before = items[i].level;
    }
    finish_levels(items, paragraph);
    return true;
}
