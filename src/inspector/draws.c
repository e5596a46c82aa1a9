/* The last frame's draw calls, and why each began. */
#include "inspector/inspector.h"

#include <inttypes.h>
#include <stdio.h>

static void choose(s2d_inspection *self, const s2d_line *line, bool folds) {
    (void)folds;
    const bool has_node = s2d_is_inspected(self, line->node);
    s2d_select(self, has_node ? line->node : (s2d_node){0}, has_node ? NULL : line->camera);
}

void s2d_build_draws(s2d_inspection *self, s2d_node parent) {
    self->draws_summary = s2d_add_text(parent, "", S2D_INK_BRIGHT, 2);
    self->draws.choose = choose;
    s2d_build_listing(&self->draws, self, parent, 40);
}

void s2d_refresh_draws(s2d_inspection *self, const s2d_renderer *renderer) {
    const s2d_renderer_stats stats = s2d_renderer_get_stats(renderer);
    s2d_format_text(self->draws_summary, "Draw calls: %" PRIu64 ", quads: %" PRIu64 "\nBytes uploaded: %" PRIu64,
                    stats.draw_calls, stats.quads, stats.bytes_uploaded);
    s2d_draw_call_info call;
    for (size_t i = 0; i < stats.draw_calls && s2d_renderer_get_draw_call(renderer, i, &call); i++) {
        s2d_line *line = s2d_add_line(&self->draws);
        if (!line) {
            break;
        }
        s2d_line first = {.text = "the camera's"};
        if (s2d_is_inspected(self, call.node)) {
            s2d_name_line(&first, call.node);
        }
        line->node = first.node;
        line->camera = call.camera;
        line->selected = first.node.scene && s2d_node_equal(first.node, self->selected);
        (void)snprintf(line->text, sizeof line->text, "%u  %.56s", (unsigned)i + 1, first.text);
        (void)snprintf(line->note, sizeof line->note, "%" PRIu64 " quad%s", call.quads, call.quads == 1 ? "" : "s");
        (void)snprintf(line->detail, sizeof line->detail, "%s", s2d_draw_reason_describe(call.reason));
    }
    s2d_show_lines(&self->draws);
}
