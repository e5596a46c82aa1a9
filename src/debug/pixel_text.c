#include "debug/pixel_text.h"

#include "base/compiler.h"

#include <math.h>
#include <string.h>

enum { ROWS = 5, LINE_HEIGHT = 8 };

/* A character, and then its rows from the top. */
static const char *const glyphs[] = {"a .#. #.# ### #.# #.#",
                                     "b ##. #.# ##. #.# ##.",
                                     "c .## #.. #.. #.. .##",
                                     "d ##. #.# #.# #.# ##.",
                                     "e ### #.. ##. #.. ###",
                                     "f ### #.. ##. #.. #..",
                                     "g .### #... #.## #..# .##.",
                                     "h #.# #.# ### #.# #.#",
                                     "i # # # # #",
                                     "j ..# ..# ..# #.# .#.",
                                     "k #.# #.# ##. #.# #.#",
                                     "l #.. #.. #.. #.. ###",
                                     "m #...# ##.## #.#.# #...# #...#",
                                     "n #..# ##.# #.## #..# #..#",
                                     "o .##. #..# #..# #..# .##.",
                                     "p ##. #.# ##. #.. #..",
                                     "q .##. #..# #..# #.#. .#.#",
                                     "r ##. #.# ##. #.# #.#",
                                     "s .## #.. .#. ..# ##.",
                                     "t ### .#. .#. .#. .#.",
                                     "u #..# #..# #..# #..# .##.",
                                     "v #...# #...# .#.#. .#.#. ..#..",
                                     "w #...# #...# #.#.# ##.## #...#",
                                     "x #.# #.# .#. #.# #.#",
                                     "y #.# #.# .#. .#. .#.",
                                     "z ### ..# .#. #.. ###",
                                     "0 ### #.# #.# #.# ###",
                                     "1 .#. ##. .#. .#. ###",
                                     "2 ### ..# ### #.. ###",
                                     "3 ### ..# .## ..# ###",
                                     "4 #.# #.# ### ..# ..#",
                                     "5 ### #.. ### ..# ###",
                                     "6 ### #.. ### #.# ###",
                                     "7 ### ..# .#. .#. .#.",
                                     "8 ### #.# ### #.# ###",
                                     "9 ### #.# ### ..# ###",
                                     ": . # . # .",
                                     ", .. .. .. .# #.",
                                     ". . . . . #",
                                     "- ... ... ### ... ..."};

static const char *rows_of(char character) {
    for (size_t i = 0; i < S2D_COUNT_OF(glyphs); i++) {
        if (glyphs[i][0] == character) {
            return glyphs[i] + 2;
        }
    }
    return ".. .. .. .. ..";
}

static void add_glyph(s2d_geometry *geometry, const char *rows, size_t width, s2d_vec2 top_left) {
    for (size_t row = 0; row < ROWS; row++) {
        for (size_t column = 0; column < width; column++) {
            const float x = top_left.x + (float)column;
            const float y = top_left.y - (float)row;
            const s2d_quad pixel = {.position = {{x, y - 1}, {x + 1, y - 1}, {x, y}, {x + 1, y}}};
            if (rows[row * (width + 1) + column] == '#') {
                s2d_geometry_add_quad(geometry, NULL, &pixel, s2d_rgb(255, 255, 255));
            }
        }
    }
}

/* Downwards from `top`. Returns its size. With no geometry it only measures. */
static s2d_vec2 lay_out(const char *text, float top, s2d_geometry *geometry) {
    s2d_vec2 size = {0, ROWS};
    s2d_vec2 pen = {0, top};
    for (; *text; text++) {
        if (*text == '\n') {
            pen = (s2d_vec2){0, pen.y - LINE_HEIGHT};
            size.y += LINE_HEIGHT;
            continue;
        }
        const char *rows = rows_of(*text);
        const size_t width = strcspn(rows, " ");
        if (geometry) {
            add_glyph(geometry, rows, width, pen);
        }
        size.x = fmaxf(size.x, pen.x + (float)width);
        pen.x += (float)width + 1;
    }
    return size;
}

s2d_vec2 s2d_measure_pixel_text(const s2d_pixel_text *text) {
    return lay_out(text->text, 0, NULL);
}

static void emit(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    const s2d_pixel_text *text = data;
    lay_out(text->text, s2d_measure_pixel_text(text).y, geometry);
}

const s2d_kind *s2d_pixel_text_kind(void) {
    static const s2d_kind kind = {.name = "pixel text", .data_size = sizeof(s2d_pixel_text), .emit = emit};
    return &kind;
}
