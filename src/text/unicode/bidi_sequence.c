/* The directions of numbers, brackets and other neutrals in one isolating run sequence. */
#include "text/unicode/bidi.h"

/* The standard's own names for the types. */
enum {
    L = U_LEFT_TO_RIGHT,
    R = U_RIGHT_TO_LEFT,
    AL = U_RIGHT_TO_LEFT_ARABIC,
    EN = U_EUROPEAN_NUMBER,
    ES = U_EUROPEAN_NUMBER_SEPARATOR,
    ET = U_EUROPEAN_NUMBER_TERMINATOR,
    AN = U_ARABIC_NUMBER,
    CS = U_COMMON_NUMBER_SEPARATOR,
    NSM = U_DIR_NON_SPACING_MARK,
    ON = U_OTHER_NEUTRAL
};

enum { DEEPEST_BRACKETS = 63 };

typedef struct sequence {
    const s2d_bidi *bidi;
    size_t length;
    uint8_t own, start, end; /* L or R: of its level, and of its two borders */
} sequence;

static s2d_bidi_item *at(const sequence *run, size_t place) {
    return &run->bidi->items.items[run->bidi->sequence.items[place]];
}

static void set_types(const sequence *run, size_t start, size_t end, uint8_t type) {
    for (size_t i = start; i < end; i++) {
        at(run, i)->type = type;
    }
}

/* W1 to W3. */
static void resolve_marks_and_arabic(const sequence *run) {
    uint8_t previous = run->start;
    bool in_arabic = false;
    for (size_t i = 0; i < run->length; i++) {
        const uint8_t type = at(run, i)->type == NSM ? previous : at(run, i)->type;
        previous = s2d_bidi_is_isolate_control(type) ? ON : type;
        in_arabic = type == AL || (in_arabic && type != L && type != R);
        at(run, i)->type = type == AL ? R : type == EN && in_arabic ? AN : type;
    }
}

/* W4 to W7. Separators and terminators that are left count as neutrals from here on. */
static void resolve_numbers(const sequence *run) {
    for (size_t i = 1; i + 1 < run->length; i++) {
        const uint8_t type = at(run, i)->type;
        const uint8_t before = at(run, i - 1)->type;
        const bool joins = (before == EN && (type == ES || type == CS)) || (before == AN && type == CS);
        at(run, i)->type = joins && at(run, i + 1)->type == before ? before : type;
    }
    for (size_t start = 0, end = 0; start < run->length; start = ++end) {
        while (end < run->length && at(run, end)->type == ET) {
            end++;
        }
        if ((start > 0 && at(run, start - 1)->type == EN) || (end < run->length && at(run, end)->type == EN)) {
            set_types(run, start, end, EN);
        }
    }
    uint8_t strong = run->start;
    for (size_t i = 0; i < run->length; i++) {
        const uint8_t type = at(run, i)->type;
        strong = type == L || type == R ? type : strong;
        at(run, i)->type = type == EN && strong == L ? L : type;
    }
}

/* L, R or ON: the direction that a character counts as for the neutrals beside it. */
static uint8_t strong_type_at(const sequence *run, size_t place) {
    const uint8_t type = at(run, place)->type;
    return type == L ? L : type == R || type == EN || type == AN ? R : ON;
}

/* The closing angle bracket has two code points that mean the same. */
static UChar32 canonical(UChar32 closer) {
    return closer == 0x232A ? 0x3009 : closer;
}

/* BD16. False if brackets nest too deeply to be paired. */
static bool pair_brackets(const sequence *run, const s2d_character *characters) {
    struct {
        UChar32 closer;
        size_t place;
    } open[DEEPEST_BRACKETS];
    size_t depth = 0;
    for (size_t i = 0; i < run->length; i++) {
        const UChar32 code = (UChar32)characters[run->bidi->sequence.items[i]].code;
        const int32_t kind =
            at(run, i)->type == ON ? u_getIntPropertyValue(code, UCHAR_BIDI_PAIRED_BRACKET_TYPE) : U_BPT_NONE;
        if (kind == U_BPT_OPEN && depth == DEEPEST_BRACKETS) {
            return false;
        }
        if (kind == U_BPT_OPEN) {
            open[depth].closer = canonical(u_getBidiPairedBracket(code));
            open[depth++].place = i;
        }
        for (size_t match = depth; kind == U_BPT_CLOSE && match-- > 0;) {
            if (open[match].closer == canonical(code)) {
                at(run, open[match].place)->partner = (uint32_t)i;
                depth = match;
                break;
            }
        }
    }
    return true;
}

/* N0. ON leaves the pair to the later rules. */
static uint8_t direction_of_pair(const sequence *run, size_t opener, size_t closer) {
    uint8_t inside = ON;
    for (size_t i = opener + 1; i < closer && inside != run->own; i++) {
        inside = strong_type_at(run, i) == ON ? inside : strong_type_at(run, i);
    }
    if (inside == ON || inside == run->own) {
        return inside;
    }
    while (opener > 0 && strong_type_at(run, opener - 1) == ON) {
        opener--;
    }
    return opener > 0 ? strong_type_at(run, opener - 1) : run->start;
}

/* With the marks on it. */
static void set_bracket(const sequence *run, size_t place, uint8_t type) {
    do {
        at(run, place++)->type = type;
    } while (place < run->length && at(run, place)->original == NSM);
}

static void resolve_brackets(const sequence *run) {
    for (size_t i = 0; i < run->length; i++) {
        const size_t closer = at(run, i)->original == ON ? at(run, i)->partner : 0;
        const uint8_t type = closer ? direction_of_pair(run, i, closer) : ON;
        if (type != ON) {
            set_bracket(run, i, type);
            set_bracket(run, closer, type);
        }
    }
}

/* N1 and N2. */
static void resolve_neutrals(const sequence *run) {
    for (size_t start = 0, end = 0; start < run->length; start = ++end) {
        while (end < run->length && strong_type_at(run, end) == ON) {
            end++;
        }
        const uint8_t before = start > 0 ? strong_type_at(run, start - 1) : run->start;
        const uint8_t after = end < run->length ? strong_type_at(run, end) : run->end;
        set_types(run, start, end, before == after ? before : run->own);
    }
}

static uint8_t direction_of_higher(uint8_t a, uint8_t b) {
    return (a > b ? a : b) & 1 ? R : L;
}

void s2d_bidi_resolve_sequence(const s2d_bidi *bidi, s2d_character *characters, uint8_t before, uint8_t after) {
    const uint8_t level = bidi->items.items[bidi->sequence.items[0]].level;
    const sequence run = {bidi, bidi->sequence.count, level & 1 ? R : L, direction_of_higher(level, before),
                          direction_of_higher(level, after)};
    resolve_marks_and_arabic(&run);
    resolve_numbers(&run);
    if (pair_brackets(&run, characters)) {
        resolve_brackets(&run);
    }
    resolve_neutrals(&run);
    for (size_t i = 0; i < run.length; i++) { /* I1 and I2 */
        const uint8_t type = at(&run, i)->type;
        const int rise = type == run.own ? 0 : run.own == L && type != R ? 2 : 1;
        characters[bidi->sequence.items[i]].level = (uint8_t)(level + rise);
    }
}
