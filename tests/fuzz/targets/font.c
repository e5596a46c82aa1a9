/* Fonts. The bmfont and truetype targets differ only in their seeds, since one call reads both. */
#include "fuzz/labels.h"

#include <math.h>

bool try_input(trial *t) {
    s2d_font *font = s2d_font_load(t->assets, INPUT_PATH, NULL);
    if (!font) {
        return false;
    }
    const s2d_font_metrics metrics = s2d_font_get_metrics(font, 0);
    REQUIRE(isfinite(metrics.ascent) && isfinite(metrics.line_height) && metrics.size > 0);
    add_label(t, "AV fi O\xCC\x81\tÁ\nאב ?", &(s2d_text_style){.font = font, .size = 12, .width = 40});
    const s2d_node outlined =
        add_label(t, "AVO AVO", &(s2d_text_style){.font = font, .size = 9, .width = 20, .ellipsis = true});
    s2d_label_set_outline(outlined, 1, (s2d_color){0, 0, 0, 255});
    s2d_label_set_shadow(
        add_label(t, "If i\xF0\x9F\x9A\x80\xF0\x9F\x98\x80", &(s2d_text_style){.font = font, .bold = true}), 1, 1,
        (s2d_color){0, 0, 0, 99});
    /* Large enough for distance fields. */
    s2d_label_set_outline(add_label(t, "AI\xF0\x9F\x9A\x80", &(s2d_text_style){.font = font, .size = 260}), 4,
                          (s2d_color){0, 0, 0, 255});
    play_scene(t, t->root);
    return true;
}
