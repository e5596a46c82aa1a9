#include "scene/property_rows.h"

#include "assets/frame.h"
#include "assets/store.h"
#include "assets/texture.h"

#include <string.h>

const max_align_t s2d_zeros[32] = {0};

typedef struct lender {
    s2d_dependent dependent;
    const s2d_allocator *allocator;
    S2D_ARRAY(char) buffers[2];
    bool inner, failed;
} lender;

static void end_lender(s2d_dependent *dependent) {
    lender *self = S2D_OWNER(dependent, lender, dependent);
    S2D_FREE_ARRAY(self->allocator, &self->buffers[0]);
    S2D_FREE_ARRAY(self->allocator, &self->buffers[1]);
    s2d_free(self->allocator, self);
}

static lender *lender_of(s2d_scene *scene) {
    for (s2d_link *link = scene->dependents.first; link; link = link->next) {
        if (S2D_OWNER(link, s2d_dependent, link)->end == end_lender) {
            return S2D_OWNER(link, lender, dependent.link);
        }
    }
    lender *self = s2d_allocate(scene->allocator, 1, sizeof *self);
    if (self) {
        *self = (lender){.dependent.end = end_lender, .allocator = scene->allocator};
        s2d_list_push(&scene->dependents, &self->dependent.link);
    }
    return self;
}

void *s2d_lend(s2d_node node, size_t count, size_t size) {
    lender *self = lender_of(node.scene);
    const size_t bytes = count < SIZE_MAX / size ? count * size + 1 : SIZE_MAX;
    self->failed = !S2D_RESERVE(self->allocator, &self->buffers[self->inner], bytes);
    return self->failed ? NULL : memset(self->buffers[self->inner].items, 0, bytes);
}

const void *s2d_lend_copy(s2d_node node, const void *record, size_t size) {
    void *copy = s2d_lend(node, 1, size);
    return copy ? memcpy(copy, record, size) : NULL;
}

bool s2d_run_getter(s2d_node node, const s2d_property_desc *row, const void *data, bool inner, s2d_variant *value) {
    lender *self = s2d_is_container(row->type) ? lender_of(node.scene) : NULL;
    if (self) {
        self->inner = inner;
        self->failed = false;
    } else if (s2d_is_container(row->type)) {
        return false;
    }
    *value = row->get(node, data);
    value->type = row->type;
    return !self || !self->failed;
}

s2d_frame *s2d_unless_white(s2d_frame *frame) {
    return frame->texture == frame->texture->assets->white ? NULL : frame;
}

s2d_frame *s2d_or_white(s2d_node node, s2d_frame *frame) {
    s2d_texture *white = frame ? NULL : s2d_white_texture(node.scene->assets);
    return white ? &white->frame : frame;
}

/* clang-format off */
#define S2D_STRUCT s2d_borders
const s2d_property_desc s2d_borders_members[4] = {
    S2D_MEMBER(left, FLOAT, "left", S2D_NOT_NEGATIVE),
    S2D_MEMBER(right, FLOAT, "right", S2D_NOT_NEGATIVE),
    S2D_MEMBER(top, FLOAT, "top", S2D_NOT_NEGATIVE),
    S2D_MEMBER(bottom, FLOAT, "bottom", S2D_NOT_NEGATIVE)};
#undef S2D_STRUCT

#define S2D_STRUCT s2d_filter_desc
static const s2d_property_desc filter_members[] = {
    S2D_MEMBER(type, ENUM, "type", S2D_NAMES("blur", "bloom", "color-matrix", "color-table", "vignette", "drop-shadow",
                                             "glow", "pixelate", "material")),
    S2D_MEMBER(amount, FLOAT, "amount", S2D_NOT_NEGATIVE),
    S2D_MEMBER(radius, FLOAT, "radius", S2D_NOT_NEGATIVE),
    S2D_MEMBER(threshold, FLOAT, "threshold", S2D_FRACTION),
    S2D_MEMBER(offset, VEC2, "offset"),
    S2D_MEMBER(color, COLOR, "color"),
    S2D_MEMBER(matrix, LIST, "matrix", .in_place = true, S2D_ITEM(FLOAT, float, .name = "number")),
    S2D_MEMBER(table, TEXTURE, "table"),
    S2D_MEMBER(material, MATERIAL, "material")};
const s2d_property_desc s2d_filter_item = {"filter", S2D_VARIANT_RECORD, S2D_RECORD(s2d_filter_desc, filter_members)};
/* clang-format on */
