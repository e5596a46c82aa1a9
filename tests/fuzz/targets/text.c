/* UTF-8 text through layout. The first three bytes choose the style. */
#include "fuzz/labels.h"
#include "support/sdl.h"

#include <stdlib.h>

/* Making the pictures of many glyphs takes far longer than laying them out. */
enum { STYLE_BYTES = 3, LONGEST = 400, LONGEST_DRAWN = 24 };

/* A small TrueType font for HarfBuzz to shape with, and then the built-in one. */
static s2d_font *make_chain(trial *t) {
    static void *file;
    static size_t size;
    file = file ? file : SDL_LoadFile(TEST_SOURCE_DIR "/seeds/truetype/glyf.ttf", &size);
    s2d_font *const fonts[] = {s2d_font_decode(t->assets, file, size, NULL), s2d_font_get_builtin(t->assets)};
    REQUIRE(fonts[0] && fonts[1]);
    return s2d_font_create_chain(fonts, 2);
}

static s2d_text_style choose_style(trial *t, const uint8_t bytes[STYLE_BYTES]) {
    static const char *const languages[] = {NULL, "ja", "th", "sr-Cyrl"};
    static const float spacings[] = {0, 2, -3, -50};
    return (s2d_text_style){.font = bytes[0] & 1 ? make_chain(t) : NULL,
                            .size = 6,
                            .ellipsis = bytes[0] & 2,
                            .max_lines = bytes[0] >> 2 & 3,
                            .language = languages[bytes[0] >> 4 & 3],
                            .letter_spacing = spacings[bytes[0] >> 6],
                            .align = (s2d_text_align)(bytes[1] % 5),
                            .direction = (s2d_text_direction)(bytes[1] / 5 % 3),
                            .line_spacing = spacings[bytes[1] / 15 % 4],
                            .width = (float)(bytes[2] % 64)};
}

static void check_caret(s2d_node label, size_t caret, size_t length) {
    const s2d_rect rect = s2d_label_get_caret_rect(label, caret);
    REQUIRE(is_finite_rect(rect) && s2d_label_find_caret(label, rect.x, rect.y + rect.h / 2) <= length);
    REQUIRE(s2d_label_step_caret(label, caret, -1) <= caret && s2d_label_step_caret(label, caret, 2) <= length);
}

bool try_input(trial *t) {
    uint8_t bytes[STYLE_BYTES + LONGEST + 1] = {0};
    SDL_memcpy(bytes, t->files.bytes, SDL_min(t->files.size, sizeof bytes - 1));
    const s2d_text_style style = choose_style(t, bytes);
    const size_t length = SDL_strlen((const char *)bytes + STYLE_BYTES);
    char *text = (char *)copy_exactly(bytes + STYLE_BYTES, length + 1);

    /* No text is refused, however wrong its bytes are. */
    const s2d_node label = add_label(t, text, &style);
    REQUIRE(s2d_node_is_valid(label));
    const s2d_text_metrics shown = s2d_label_get_metrics(label);
    const s2d_text_metrics measured = s2d_text_measure(t->assets, text, &style);
    REQUIRE(measured.size.x == shown.size.x && measured.size.y == shown.size.y && measured.lines == shown.lines);
    free(text);

    s2d_label_set_range_color(label, length / 3, length / 2, (s2d_color){255, 0, 0, 255});
    s2d_label_set_revealed(label, shown.graphemes - shown.graphemes / 4);
    check_caret(label, length / 2, length);
    check_caret(label, length, length);
    if (length <= LONGEST_DRAWN) {
        play_scene(t, label);
    }
    return true;
}
