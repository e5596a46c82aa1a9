#include "text/fonts.h"

#include "support/folder.h"

#include <stdio.h>
#include <stdlib.h>

void require_file(const char *path) {
    if (!folder_has(path)) {
        print_message("skipped: install the tests group of src/packaging/packages.txt, and configure again\n");
        skip();
    }
}

s2d_font *system_font(s2d_assets *assets, const char *path, const s2d_font_desc *desc) {
    require_file(path);
    size_t size = 0;
    char *bytes = folder_read(path, &size);
    s2d_font *font = s2d_font_decode(assets, bytes, size, desc);
    free(bytes);
    assert_ok(font);
    return font;
}

s2d_font *block_font_of(s2d_assets *assets, const code_range *ranges, size_t count) {
    enum { LONGEST_LINE = 80 };
    size_t size = LONGEST_LINE;
    for (size_t i = 0; i < count; i++) {
        size += (ranges[i].last - ranges[i].first + 1) * (size_t)LONGEST_LINE;
    }
    char *text = malloc(size);
    assert_non_null(text);
    size_t length = (size_t)snprintf(text, size, "info size=10\ncommon lineHeight=12 base=10\n");
    for (size_t i = 0; i < count; i++) {
        for (uint32_t code = ranges[i].first; code <= ranges[i].last; code++) {
            length += (size_t)snprintf(text + length, size - length,
                                       "char id=%u x=0 y=0 width=%d height=8 yoffset=2 xadvance=10\n", (unsigned)code,
                                       code == ' ' ? 0 : 8);
        }
    }
    s2d_frame *page = s2d_texture_get_frame(texture_solid(assets, 8, 8, WHITE));
    s2d_font *font = s2d_font_decode(assets, text, length, &(s2d_font_desc){.pages = &page, .page_count = 1});
    free(text);
    assert_ok(font);
    return font;
}

s2d_font *block_font(s2d_assets *assets) {
    static const code_range ranges[] = {{' ', '~'}, {0x5D0, 0x5EA}, {0x621, 0x652}, {0x660, 0x669}, {0xFE80, 0xFEFC}};
    return block_font_of(assets, ranges, sizeof ranges / sizeof ranges[0]);
}

s2d_node add_label(s2d_node parent, const char *text, s2d_text_style style) {
    const s2d_node label = s2d_label_create(parent, text, &style);
    assert_ok(s2d_node_set_anchor(label, 0, 0));
    return label;
}

char *put_code_point(char *text, uint32_t code) {
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *text++ = (char)(leads[trailing] | code >> 6 * trailing);
    while (trailing-- > 0) {
        *text++ = (char)(0x80 | (code >> 6 * trailing & 0x3F));
    }
    *text = '\0';
    return text;
}

void check_shows(s2d_node label, const char *expected, const char *file, int line) {
    char shown[2048] = "";
    char *end = shown;
    const size_t lines = s2d_label_get_metrics(label).lines;
    assert_in_range(s2d_label_count_glyphs(label) * 4 + lines, 1, sizeof shown - 1);
    for (size_t row = 0, i = 0; row < lines; row++) {
        end = row > 0 ? put_code_point(end, '\n') : end;
        for (; i < s2d_label_count_glyphs(label) && s2d_label_get_glyph(label, i).line == row; i++) {
            const uint32_t id = s2d_label_get_glyph(label, i).id;
            end = put_code_point(end, id ? id : '#');
        }
    }
    _assert_string_equal(shown, expected, file, line);
}
