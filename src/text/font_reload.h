/* Reloading a font. It keeps its address, and takes all else from a font that is read afresh. */
#ifndef S2D_TEXT_FONT_RELOAD_H
#define S2D_TEXT_FONT_RELOAD_H

#include "assets/source.h"
#include "text/font.h"

typedef struct s2d_font_file {
    s2d_reloadable reader;
    s2d_font *font;
    s2d_font_desc desc; /* its pages and its atlas are held by the font */
    s2d_arena arena;    /* has this, and the desc's arrays */
} s2d_font_file;

/* Text in a scene, which is laid out again when any font is reloaded. */
typedef struct s2d_font_user {
    s2d_link in_store;
    s2d_node node;
    bool (*lay_out)(s2d_node node);
} s2d_font_user;

/* Reads a font from a file, and has the store watch that. */
s2d_font *s2d_font_open_file(s2d_text_store *store, const char *path, const s2d_font_desc *desc);
/* NULL is ignored. */
void s2d_font_file_free(s2d_font_file *file);

/* In font_load.c. `name` is also where a bitmap font's pages are looked for, if it `is_path`. */
s2d_font *s2d_font_open(s2d_text_store *store, const char *name, bool is_path, const s2d_file *file,
                        const s2d_font_desc *desc);

#endif
