/* What shaping tables would do, for fonts that have none, by way of Unicode's own precomposed characters. */
#include "text/unicode/unicode_shaper.h"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>

enum { LAM = 0x644, FIRST_LAM_ALEF = 0xFEF5 };

static s2d_joined_form form_of(UChar32 code) {
    switch (u_getIntPropertyValue(code, UCHAR_DECOMPOSITION_TYPE)) {
    case U_DT_ISOLATED:
        return S2D_FORM_ISOLATED;
    case U_DT_FINAL:
        return S2D_FORM_FINAL;
    case U_DT_INITIAL:
        return S2D_FORM_INITIAL;
    case U_DT_MEDIAL:
        return S2D_FORM_MEDIAL;
    default:
        return S2D_FORM_COUNT;
    }
}

static bool is_arabic(uint32_t code) {
    return code >= S2D_FIRST_ARABIC && code < S2D_FIRST_ARABIC + S2D_ARABIC_COUNT;
}

/* Each presentation form decomposes to its letter, so the table is the inverse of that mapping. */
static void build_form_table(s2d_shaper *shaper) {
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *normalizer = unorm2_getNFKDInstance(&status);
    shaper->knows_forms = U_SUCCESS(status);
    for (UChar32 code = 0xFB50; code < FIRST_LAM_ALEF && shaper->knows_forms; code++) {
        const s2d_joined_form form = form_of(code);
        UChar letters[4];
        status = U_ZERO_ERROR;
        if (form != S2D_FORM_COUNT && unorm2_getRawDecomposition(normalizer, code, letters, 4, &status) == 1 &&
            is_arabic(letters[0])) {
            shaper->forms[letters[0] - S2D_FIRST_ARABIC][form] = (uint16_t)code;
        }
    }
}

/* 0 if the font lacks it. */
static uint32_t joined_form(s2d_shaper *shaper, const s2d_font *font, uint32_t letter, s2d_joined_form form) {
    if (!shaper->knows_forms) {
        build_form_table(shaper);
    }
    const uint32_t code = shaper->forms[letter - S2D_FIRST_ARABIC][form];
    return code && s2d_font_has(font, code) ? code : 0;
}

static uint32_t mirrored(const s2d_character *character) {
    return character->level & 1 ? (uint32_t)u_charMirror((UChar32)character->shown) : character->shown;
}

bool s2d_shaper_can_draw(s2d_shaper *shaper, const s2d_font *font, const s2d_character *character) {
    const uint32_t code = character->shown;
    if (s2d_font_has(font, code) || s2d_font_has(font, mirrored(character))) {
        return true;
    }
    for (s2d_joined_form form = 0; !font->type->shape && is_arabic(code) && form < S2D_FORM_COUNT; form++) {
        if (joined_form(shaper, font, code, form)) {
            return true;
        }
    }
    return false;
}

static int32_t joining_type(uint32_t code) {
    return u_getIntPropertyValue((UChar32)code, UCHAR_JOINING_TYPE);
}

/* The next character that is no mark, in steps of 1 or -1, or the paragraph's length if there is none. */
static size_t neighbor(const s2d_text_run *run, size_t index, int step) {
    do {
        index += (size_t)step;
    } while (index < run->paragraph_length && joining_type(run->paragraph[index].code) == U_JT_TRANSPARENT);
    return index < run->paragraph_length ? index : run->paragraph_length;
}

static bool are_joined(const s2d_text_run *run, size_t earlier, size_t later) {
    if (earlier == run->paragraph_length || later == run->paragraph_length) {
        return false;
    }
    const int32_t first = joining_type(run->paragraph[earlier].code);
    const int32_t second = joining_type(run->paragraph[later].code);
    return (first == U_JT_DUAL_JOINING || first == U_JT_JOIN_CAUSING || first == U_JT_LEFT_JOINING) &&
           (second == U_JT_DUAL_JOINING || second == U_JT_JOIN_CAUSING || second == U_JT_RIGHT_JOINING);
}

/* 0 if the letter is no alef. */
static uint32_t lam_alef(uint32_t alef, bool is_final) {
    static const uint32_t alefs[] = {0x622, 0x623, 0x625, 0x627};
    for (uint32_t i = 0; i < 4; i++) {
        if (alefs[i] == alef) {
            return FIRST_LAM_ALEF + 2 * i + is_final;
        }
    }
    return 0;
}

static void join(s2d_shaper *shaper, const s2d_font *font, const s2d_text_run *run, size_t index) {
    s2d_character *letter = &run->paragraph[index];
    const size_t next = neighbor(run, index, 1);
    const bool to_earlier = are_joined(run, neighbor(run, index, -1), index);
    const uint32_t ligature =
        letter->form == LAM && next < run->end ? lam_alef(run->paragraph[next].form, to_earlier) : 0;
    if (ligature && s2d_font_has(font, ligature)) {
        letter->form = ligature;
        run->paragraph[next].form = 0;
        return;
    }
    const s2d_joined_form form = are_joined(run, index, next) ? (to_earlier ? S2D_FORM_MEDIAL : S2D_FORM_INITIAL)
                                                              : (to_earlier ? S2D_FORM_FINAL : S2D_FORM_ISOLATED);
    uint32_t code = joined_form(shaper, font, letter->form, form);
    if (!code && !s2d_font_has(font, letter->form)) {
        code = joined_form(shaper, font, letter->form, S2D_FORM_ISOLATED);
    }
    letter->form = code ? code : letter->form;
}

/* So that a letter and an accent typed apart draw as the accented letter. */
static void compose(const s2d_font *font, s2d_character *base, s2d_character *mark) {
    UErrorCode status = U_ZERO_ERROR;
    const UNormalizer2 *normalizer = unorm2_getNFCInstance(&status);
    const UChar32 code =
        U_SUCCESS(status) ? unorm2_composePair(normalizer, (UChar32)base->form, (UChar32)mark->form) : 0;
    if (code > 0 && s2d_font_has(font, (uint32_t)code)) {
        base->form = (uint32_t)code;
        mark->form = 0;
    }
}

void s2d_shaper_choose_forms(s2d_shaper *shaper, const s2d_font *font, const s2d_text_run *run) {
    s2d_character *characters = run->paragraph;
    for (size_t i = run->start + 1, base = run->start; i < run->end; i++) {
        if (characters[i].starts_grapheme) {
            base = i;
        } else {
            compose(font, &characters[base], &characters[i]);
        }
    }
    for (size_t i = run->start; i < run->end; i++) {
        if (is_arabic(characters[i].form) && joining_type(characters[i].form) != U_JT_TRANSPARENT) {
            join(shaper, font, run, i);
        } else if (characters[i].form == characters[i].shown && characters[i].level & 1) {
            const uint32_t mirror = mirrored(&characters[i]);
            characters[i].form = s2d_font_has(font, mirror) ? mirror : characters[i].form;
        }
    }
}
