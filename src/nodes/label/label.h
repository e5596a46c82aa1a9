/* The data of a label node. */
#ifndef S2D_NODES_LABEL_LABEL_H
#define S2D_NODES_LABEL_LABEL_H

#include "scene/sleep.h"
#include "text/font_reload.h"
#include "text/layout.h"

#include <scene2d/kind.h>
#include <stdarg.h>

typedef struct s2d_byte_color {
    s2d_color color;
    bool is_set;
} s2d_byte_color;

typedef struct s2d_label {
    s2d_sleep sleep;
    double seconds; /* for which its letters have moved */
    s2d_assets *assets;
    char *text, *language;
    size_t length;
    s2d_text_style style; /* its font is held, and its language is the one above */
    s2d_spans spans;      /* its own copy */
    bool from_markup;
    bool has_color; /* it has been given one, be that white */
    s2d_text_layout layout;

    s2d_color color, outline_color, shadow_color;
    s2d_byte_color *byte_colors; /* one for each byte of the text and its terminator, or NULL */
    float outline_width;
    s2d_vec2 shadow_offset;
    size_t revealed;
    s2d_font_user of_fonts;
} s2d_label;

const s2d_kind *s2d_label_kind(void);
/* Fails, naming `call`, unless the node is a label. */
s2d_label *s2d_label_of(s2d_node node, const char *call);

/* `text` and `spans` may be the label's own. The spans have been checked. */
bool s2d_label_change(s2d_node node, s2d_label *label, const char *text, s2d_spans spans, const char *call);

/* What printf() writes, in place if it is short. */
typedef struct s2d_formatted_text {
    char *text;
    char short_text[256];
} s2d_formatted_text;

/* Leaves `arguments` for another use. Free the result, on failure too. */
S2D_PRINTF(2, 0)
bool s2d_format(const s2d_label *label, const char *format, va_list arguments, s2d_formatted_text *formatted,
                const char *call);
void s2d_formatted_text_free(const s2d_label *label, const s2d_formatted_text *formatted);

/* In label_draw.c, for the kind. */
s2d_rect s2d_label_bounds(s2d_node node, const void *data);
void s2d_label_emit(s2d_node node, void *data, s2d_geometry *geometry);

#endif
