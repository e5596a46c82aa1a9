/* Carets in a label, as bytes of its text. */
#include "base/error.h"
#include "nodes/label/label.h"
#include "text/caret.h"

#include <scene2d/label.h>

/* NULL unless the node is a label and the caret is in its text. */
static const s2d_layout *layout_with_caret(s2d_node node, size_t caret, const char *call) {
    const s2d_label *label = s2d_label_of(node, call);
    if (label && caret > label->length) {
        s2d_fail(call, "a caret at byte %zu is past the text, which has %zu", caret, label->length);
        return NULL;
    }
    return label ? &label->layout : NULL;
}

s2d_rect s2d_label_get_caret_rect(s2d_node label, size_t caret) {
    const s2d_layout *layout = layout_with_caret(label, caret, __func__);
    return layout ? s2d_caret_rect(layout, s2d_caret_of_byte(layout, caret)) : (s2d_rect){0};
}

size_t s2d_label_find_caret(s2d_node label, float x, float y) {
    const s2d_label *data = s2d_label_of(label, __func__);
    if (!data || !(s2d_finite2(x, y) || s2d_fail_not_finite(__func__))) {
        return 0;
    }
    return s2d_byte_of_caret(&data->layout, s2d_nearest_caret(&data->layout, (s2d_vec2){x, y}));
}

size_t s2d_label_step_caret(s2d_node label, size_t caret, int graphemes) {
    const s2d_layout *layout = layout_with_caret(label, caret, __func__);
    if (!layout) {
        return 0;
    }
    const int64_t last = (int64_t)layout->metrics.graphemes;
    const int64_t moved = (int64_t)s2d_caret_of_byte(layout, caret) + graphemes;
    return s2d_byte_of_caret(layout, (uint32_t)(moved < 0 ? 0 : moved > last ? last : moved));
}
