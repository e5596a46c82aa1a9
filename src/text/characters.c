#include "text/characters.h"

#include <string.h>

bool s2d_decode_characters(const s2d_allocator *allocator, const char *text, size_t spare, s2d_characters *characters) {
    const size_t needed = strlen(text) + spare;
    if (!S2D_RESERVE(allocator, characters, needed)) {
        return false;
    }
    characters->count = 0;
    for (const char *at = text; *at;) {
        const uint32_t byte = (uint32_t)(at - text);
        const uint32_t code = s2d_next_code_point(&at);
        const uint32_t shown = code == '\t' ? ' ' : s2d_is_control(code) ? S2D_ZERO_WIDTH_SPACE : code;
        characters->items[characters->count++] = (s2d_character){.code = code, .shown = shown, .byte = byte};
    }
    memset(characters->items + characters->count, 0, spare * sizeof *characters->items);
    return true;
}

bool s2d_ends_paragraph(uint32_t code) {
    return code == '\n' || code == '\r' || (code >= 0x1C && code <= 0x1E) || code == 0x85 || code == 0x2029;
}

bool s2d_forces_line_break(uint32_t code) {
    return code == '\v' || code == '\f' || code == 0x2028;
}

bool s2d_is_breaking_space(uint32_t code) {
    return code == ' ' || code == '\t' || (code >= 0x2000 && code <= 0x200A && code != 0x2007) || code == 0x205F ||
           code == 0x3000;
}

bool s2d_is_any_space(uint32_t code) {
    return s2d_is_breaking_space(code) || code == 0xA0 || code == 0x2007 || code == 0x202F;
}

bool s2d_is_invisible(uint32_t code) {
    /* Unicode's Default_Ignorable_Code_Point, less the fillers that fonts give a width. */
    return code >= S2D_SOFT_HYPHEN &&
           (code == S2D_SOFT_HYPHEN || code == 0x34F || code == 0x61C || code == 0x17B4 || code == 0x17B5 ||
            (code >= 0x180B && code <= 0x180F) || (code >= 0x200B && code <= 0x200F) ||
            (code >= 0x202A && code <= 0x202E) || (code >= 0x2060 && code <= 0x206F) ||
            (code >= 0xFE00 && code <= 0xFE0F) || code == 0xFEFF || (code >= 0xFFF0 && code <= 0xFFF8) ||
            (code >= 0x1D173 && code <= 0x1D17A) || (code >= 0xE0000 && code <= 0xE0FFF));
}
