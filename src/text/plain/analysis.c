/* The small shaper's knowledge of text: left to right, with breaks at spaces, after hyphens and between ideographs. */
#include "text/shaper.h"

#include "base/compiler.h"

struct s2d_shaper {
    const s2d_hooks *hooks;
    bool has_warned;
};

typedef struct code_range {
    uint32_t first, last;
} code_range;

#define IS_IN(code, ranges) is_in(code, ranges, S2D_COUNT_OF(ranges))

static bool is_in(uint32_t code, const code_range *ranges, size_t count) {
    for (size_t i = 0; i < count && code >= ranges[i].first; i++) {
        if (code <= ranges[i].last) {
            return true;
        }
    }
    return false;
}

/* Combining marks, joiners, variation selectors and skin tones. */
static const code_range extending[] = {{0x300, 0x36F},   {0x1AB0, 0x1AFF},   {0x1DC0, 0x1DFF},
                                       {0x200C, 0x200D}, {0x20D0, 0x20FF},   {0x3099, 0x309A},
                                       {0xFE00, 0xFE0F}, {0x1F3FB, 0x1F3FF}, {0xE0020, 0xE01EF}};

/* Marks to be placed, scripts that run right to left or are shaped, and the controls of direction. */
static const code_range complex_scripts[] = {{0x300, 0x36F},    {0x590, 0x109F},  {0x1100, 0x11FF}, {0x1700, 0x1C7F},
                                             {0x200D, 0x200D},  {0x200F, 0x200F}, {0x202A, 0x202E}, {0x2066, 0x2069},
                                             {0xA800, 0xABFF},  {0xFB1D, 0xFDFF}, {0xFE70, 0xFEFC}, {0x10800, 0x11FFF},
                                             {0x1E800, 0x1EFFF}};

static const code_range ideographic[] = {{0x2E80, 0x9FFF}, {0xF900, 0xFAFF}, {0xFF01, 0xFF9F}, {0x20000, 0x3FFFF}};

s2d_shaper *s2d_shaper_create(const s2d_hooks *hooks) {
    s2d_shaper *shaper = s2d_reallocate(&hooks->allocator, NULL, 1, sizeof *shaper);
    if (shaper) {
        *shaper = (s2d_shaper){.hooks = hooks};
    }
    return shaper;
}

void s2d_shaper_trim(s2d_shaper *shaper) {
    (void)shaper;
}

void s2d_shaper_destroy(s2d_shaper *shaper) {
    s2d_free(&shaper->hooks->allocator, shaper);
}

bool s2d_shaper_analyze(s2d_shaper *shaper, s2d_paragraph *paragraph, s2d_text_direction direction) {
    bool needs_more = direction == S2D_TEXT_DIRECTION_RTL;
    paragraph->level = direction == S2D_TEXT_DIRECTION_RTL;
    for (size_t i = 0; i < paragraph->length; i++) {
        s2d_character *character = &paragraph->characters[i];
        character->starts_grapheme = i == 0 || !IS_IN(character->code, extending);
        needs_more = needs_more || IS_IN(character->code, complex_scripts);
    }
    if (needs_more && !shaper->has_warned) {
        shaper->has_warned = true;
        s2d_log(shaper->hooks, S2D_LOG_WARNING,
                "a text needs shaping or right-to-left order, but is drawn letter by letter from the left, because "
                "libscene2d was built without its unicode component: install libharfbuzz-dev and libicu-dev and "
                "build it again");
    }
    return true;
}

static bool is_one_of(uint32_t code, const char *characters) {
    while (*characters) {
        if (s2d_next_code_point(&characters) == code) {
            return true;
        }
    }
    return false;
}

static bool may_break_between(uint32_t before, uint32_t after) {
    if (s2d_is_breaking_space(after)) {
        return false;
    }
    if (s2d_is_breaking_space(before) || before == S2D_ZERO_WIDTH_SPACE || before == S2D_SOFT_HYPHEN) {
        return true;
    }
    if (before == '-' || before == 0x2010 || before == 0x2013 || before == 0x2014) {
        return after >= 'A' && after != before && !s2d_is_any_space(after);
    }
    return (IS_IN(before, ideographic) || IS_IN(after, ideographic)) && !is_one_of(before, "([（「『【《〈“") &&
           !is_one_of(after, ")],.!?:;）」』】》〉”、。，．！？：；ー々…");
}

bool s2d_shaper_find_line_breaks(s2d_shaper *shaper, s2d_paragraph *paragraph, const char *language) {
    (void)shaper, (void)language;
    s2d_character *characters = paragraph->characters;
    for (size_t i = 1; i < paragraph->length; i++) {
        characters[i].may_start_line =
            characters[i].starts_grapheme && may_break_between(characters[i - 1].code, characters[i].code);
    }
    return true;
}

bool s2d_shaper_can_draw(s2d_shaper *shaper, const s2d_font *font, const s2d_character *character) {
    (void)shaper;
    return s2d_font_has(font, character->shown);
}

void s2d_shaper_choose_forms(s2d_shaper *shaper, const s2d_font *font, const s2d_text_run *run) {
    (void)shaper, (void)font, (void)run;
}

bool s2d_shaper_is_emoji(const s2d_character *grapheme, size_t count) {
    (void)grapheme, (void)count;
    return false;
}
