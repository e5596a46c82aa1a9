/* Scripts, graphemes and line breaks, from ICU. */
#include "text/unicode/unicode_shaper.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utf16.h>

s2d_shaper *s2d_shaper_create(const s2d_hooks *hooks) {
    s2d_shaper *shaper = s2d_allocate(&hooks->allocator, 1, sizeof *shaper);
    if (shaper) {
        shaper->hooks = hooks;
    }
    return shaper;
}

void s2d_shaper_trim(s2d_shaper *shaper) {
    S2D_FREE_ARRAY(&shaper->hooks->allocator, &shaper->utf16);
    S2D_FREE_ARRAY(&shaper->hooks->allocator, &shaper->codes);
    S2D_FREE_ARRAY(&shaper->hooks->allocator, &shaper->bidi.items);
    S2D_FREE_ARRAY(&shaper->hooks->allocator, &shaper->bidi.sequence);
    hb_buffer_destroy(shaper->buffer);
    shaper->buffer = NULL;
}

void s2d_shaper_destroy(s2d_shaper *shaper) {
    s2d_shaper_trim(shaper);
    ubrk_close(shaper->graphemes);
    ubrk_close(shaper->lines);
    s2d_free(&shaper->hooks->allocator, shaper);
}

static bool succeeded(UErrorCode status) {
    return U_SUCCESS(status) || s2d_fail("ICU", "%s", u_errorName(status));
}

static int32_t units_of(const s2d_character *character) {
    return character->code > 0xFFFF ? 2 : 1;
}

static bool convert(s2d_shaper *shaper, const s2d_paragraph *paragraph) {
    const size_t needed = paragraph->length * 2 + 1;
    if (!S2D_RESERVE(&shaper->hooks->allocator, &shaper->utf16, needed)) {
        return false;
    }
    shaper->utf16.count = 0;
    for (size_t i = 0; i < paragraph->length; i++) {
        U16_APPEND_UNSAFE(shaper->utf16.items, shaper->utf16.count, paragraph->characters[i].code);
    }
    return true;
}

typedef enum boundary { GRAPHEME_BOUNDARY, LINE_BOUNDARY } boundary;

static bool mark_boundaries(s2d_shaper *shaper, const s2d_paragraph *paragraph, boundary kind) {
    UBreakIterator *iterator = kind == LINE_BOUNDARY ? shaper->lines : shaper->graphemes;
    UErrorCode status = U_ZERO_ERROR;
    ubrk_setText(iterator, shaper->utf16.items, (int32_t)shaper->utf16.count, &status);
    if (!succeeded(status)) {
        return false;
    }
    int32_t next = ubrk_first(iterator);
    int32_t unit = 0;
    for (size_t i = 0; i < paragraph->length; i++) {
        s2d_character *character = &paragraph->characters[i];
        while (next != UBRK_DONE && next < unit) {
            next = ubrk_next(iterator);
        }
        if (kind == LINE_BOUNDARY) {
            character->may_start_line = next == unit && character->starts_grapheme;
        } else {
            character->starts_grapheme = next == unit;
        }
        unit += units_of(character);
    }
    return true;
}

static bool open_iterator(UBreakIterator **iterator, UBreakIteratorType type, const char *language) {
    UErrorCode status = U_ZERO_ERROR;
    *iterator = *iterator ? *iterator : ubrk_open(type, language, NULL, 0, &status);
    return succeeded(status);
}

static bool joins_letters(UScriptCode script) {
    return script == USCRIPT_ARABIC || script == USCRIPT_SYRIAC || script == USCRIPT_MONGOLIAN ||
           script == USCRIPT_NKO || script == USCRIPT_MANDAIC || script == USCRIPT_PHAGS_PA || script == USCRIPT_ADLAM;
}

static UScriptCode script_of(uint32_t code) {
    enum { TATWEEL = 0x640 }; /* of no one script, but it joins */
    UErrorCode status = U_ZERO_ERROR;
    const UScriptCode script = uscript_getScript((UChar32)code, &status);
    return code == TATWEEL ? USCRIPT_ARABIC : script <= USCRIPT_INHERITED ? USCRIPT_COMMON : script;
}

/* Spaces, digits, marks and punctuation go with the script before them, or at the start with the one after. */
static void find_scripts(const s2d_paragraph *paragraph) {
    s2d_character *characters = paragraph->characters;
    UScriptCode current = USCRIPT_COMMON;
    for (size_t i = 0; i < paragraph->length; i++) {
        const UScriptCode own = script_of(characters[i].code);
        for (size_t before = 0; current == USCRIPT_COMMON && own != USCRIPT_COMMON && before < i; before++) {
            characters[before].script = (uint16_t)own;
        }
        current = own != USCRIPT_COMMON && (characters[i].starts_grapheme || current == USCRIPT_COMMON) ? own : current;
        characters[i].script = (uint16_t)current;
        characters[i].cursive = joins_letters(own);
    }
}

bool s2d_shaper_analyze(s2d_shaper *shaper, s2d_paragraph *paragraph, s2d_text_direction direction) {
    enum { FIRST_COMBINING_MARK = 0x300 }; /* before it, each character is a grapheme and none runs right to left */
    bool is_latin = true;
    paragraph->level = direction == S2D_TEXT_DIRECTION_RTL;
    for (size_t i = 0; i < paragraph->length; i++) {
        is_latin = is_latin && paragraph->characters[i].code < FIRST_COMBINING_MARK;
        paragraph->characters[i].starts_grapheme = true;
    }
    const bool needs_levels = paragraph->length > 0 && (!is_latin || paragraph->level == 1);
    if (needs_levels && !s2d_bidi_find_levels(&shaper->hooks->allocator, &shaper->bidi, paragraph, direction)) {
        return false;
    }
    if (!is_latin && !(open_iterator(&shaper->graphemes, UBRK_CHARACTER, "") && convert(shaper, paragraph) &&
                       mark_boundaries(shaper, paragraph, GRAPHEME_BOUNDARY))) {
        return false;
    }
    find_scripts(paragraph);
    return true;
}

bool s2d_shaper_find_line_breaks(s2d_shaper *shaper, s2d_paragraph *paragraph, const char *language) {
    language = language ? language : "";
    if (strcmp(language, shaper->lines_language) != 0) {
        ubrk_close(shaper->lines);
        shaper->lines = NULL;
        (void)snprintf(shaper->lines_language, sizeof shaper->lines_language, "%s", language);
    }
    return open_iterator(&shaper->lines, UBRK_LINE, language) && convert(shaper, paragraph) &&
           mark_boundaries(shaper, paragraph, LINE_BOUNDARY);
}

bool s2d_shaper_is_emoji(const s2d_character *grapheme, size_t count) {
    enum { AS_TEXT = 0xFE0E, AS_EMOJI = 0xFE0F, KEYCAP = 0x20E3, FIRST_EMOJI = 0x231A };
    const uint32_t next = count > 1 ? grapheme[1].code : 0;
    if (next == AS_TEXT || (count == 1 && grapheme->code < FIRST_EMOJI)) {
        return false;
    }
    return next == AS_EMOJI || next == KEYCAP || u_hasBinaryProperty((UChar32)next, UCHAR_EMOJI_MODIFIER) ||
           u_hasBinaryProperty((UChar32)grapheme->code, UCHAR_EMOJI_PRESENTATION);
}
