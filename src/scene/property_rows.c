#include "scene/property_rows.h"

#include "assets/frame.h"
#include "assets/store.h"
#include "assets/texture.h"

#include <string.h>

const double s2d_zeros[64] = {0};
const char *const s2d_blend_names[] = {"normal",     "additive",   "multiply",    "screen",     "overlay",
                                       "darken",     "lighten",    "color-dodge", "color-burn", "hard-light",
                                       "soft-light", "difference", "exclusion",   NULL};

void s2d_scratch_open(s2d_scratch *scratch, const s2d_scene *scene) {
    scratch->arena = (s2d_arena){.allocator = *scene->allocator};
    scratch->used = 0;
    scratch->failed = false;
}

void *s2d_scratch_take(s2d_scratch *scratch, size_t count, size_t size) {
    const size_t unit = sizeof *scratch->room;
    if (count <= (S2D_COUNT_OF(scratch->room) - scratch->used) * unit / size) {
        void *block = scratch->room + scratch->used;
        scratch->used += (count * size + unit - 1) / unit;
        return memset(block, 0, count * size);
    }
    void *block = s2d_arena_allocate(&scratch->arena, count, size);
    scratch->failed |= !block;
    return block;
}

void s2d_scratch_close(s2d_scratch *scratch) {
    s2d_arena_free(&scratch->arena);
}

typedef struct lasting_scratch {
    s2d_dependent dependent;
    const s2d_allocator *allocator;
    s2d_scratch scratch;
} lasting_scratch;

static void end_lasting_scratch(s2d_dependent *dependent) {
    lasting_scratch *self = S2D_OWNER(dependent, lasting_scratch, dependent);
    s2d_scratch_close(&self->scratch);
    s2d_free(self->allocator, self);
}

s2d_scratch *s2d_lasting_scratch(s2d_scene *scene) {
    s2d_link *link = scene->dependents.first;
    while (link && S2D_OWNER(link, s2d_dependent, link)->end != end_lasting_scratch) {
        link = link->next;
    }
    lasting_scratch *self =
        link ? S2D_OWNER(link, lasting_scratch, dependent.link) : s2d_allocate(scene->allocator, 1, sizeof *self);
    if (!self) {
        return NULL;
    }
    if (link) {
        s2d_scratch_close(&self->scratch);
    } else {
        self->dependent.end = end_lasting_scratch;
        self->allocator = scene->allocator;
        s2d_list_push(&scene->dependents, &self->dependent.link);
    }
    s2d_scratch_open(&self->scratch, scene);
    return &self->scratch;
}

void *s2d_lend(s2d_node node, size_t count, size_t size) {
    return s2d_scratch_take(node.scene->scratch, count, size);
}

const void *s2d_lend_copy(s2d_node node, const void *record, size_t size) {
    void *copy = s2d_lend(node, 1, size);
    return copy ? memcpy(copy, record, size) : NULL;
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
    S2D_MEMBER(amount, FLOAT, "amount", S2D_NOT_NEGATIVE, .initial.number = 1),
    S2D_MEMBER(radius, FLOAT, "radius", S2D_NOT_NEGATIVE),
    S2D_MEMBER(threshold, FLOAT, "threshold", S2D_FRACTION),
    S2D_MEMBER(offset, VEC2, "offset"),
    S2D_MEMBER(color, COLOR, "color"),
    S2D_MEMBER(matrix, LIST, "matrix", .in_place = true, S2D_ITEM(FLOAT, float, .name = "number")),
    S2D_MEMBER(table, TEXTURE, "table"),
    S2D_MEMBER(material, MATERIAL, "material")};
const s2d_property_desc s2d_filter_item = {"filter", S2D_VARIANT_RECORD, S2D_RECORD(s2d_filter_desc, filter_members)};
/* clang-format on */
