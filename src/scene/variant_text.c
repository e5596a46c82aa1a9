/* Variants as text for people. */
#include "assets/frame.h"
#include "assets/texture.h"
#include "scene/scene.h"
#include "scene/variants.h"

static void write_picture(s2d_writer *writer, const s2d_frame *frame) {
    const char *path = s2d_texture_path(frame->texture);
    const s2d_rect rect = frame->desc.rect;
    if (path) {
        s2d_write_quoted(writer, path);
    }
    if (!path || frame != &frame->texture->frame) {
        s2d_write(writer, "(%g %g %g %g)", rect.x, rect.y, rect.w, rect.h);
    }
}

static void write_enum(s2d_writer *writer, const char *const *names, int64_t value) {
    for (int64_t i = 0; names[i]; i++) {
        if (i == value) {
            s2d_write(writer, "%s", names[i]);
            return;
        }
    }
    s2d_write(writer, "%lld", (long long)value);
}

static void write_pointer(s2d_writer *writer, s2d_variant_type type, const s2d_variant *value) {
    if (!value->asset) {
        s2d_write(writer, "none");
    } else if (type == S2D_VARIANT_TEXTURE || type == S2D_VARIANT_FRAME) {
        write_picture(writer, type == S2D_VARIANT_FRAME ? value->frame : &value->texture->frame);
    } else {
        s2d_write(writer, "%s", type == S2D_VARIANT_RECORD ? "{" : "set");
    }
}

/* Only the start of a record or a list. */
static void write_one(s2d_writer *writer, const s2d_property_desc *desc, const s2d_variant *value) {
    const size_t floats = s2d_count_floats(desc->type);
    for (size_t i = 0; i < floats; i++) {
        s2d_write(writer, "%s%g%s", i == 0 ? "(" : " ", value->floats[i], i + 1 == floats ? ")" : "");
    }
    switch (floats ? S2D_VARIANT_NONE : desc->type) {
    case S2D_VARIANT_NONE:
        break;
    case S2D_VARIANT_BOOL:
        s2d_write(writer, "%s", value->boolean ? "true" : "false");
        break;
    case S2D_VARIANT_INT:
        s2d_write(writer, "%lld", (long long)value->integer);
        break;
    case S2D_VARIANT_BITS:
        s2d_write(writer, "0x%llX", (unsigned long long)value->integer);
        break;
    case S2D_VARIANT_ENUM:
        write_enum(writer, desc->names, value->integer);
        break;
    case S2D_VARIANT_FLOAT:
        s2d_write(writer, "%g", value->number);
        break;
    case S2D_VARIANT_COLOR:
        s2d_write(writer, "#%02X%02X%02X%02X", value->color.r, value->color.g, value->color.b, value->color.a);
        break;
    case S2D_VARIANT_TEXT:
        s2d_write_quoted(writer, value->text ? value->text : "");
        break;
    case S2D_VARIANT_NODE:
        s2d_write(writer, s2d_is_alive(value->node) ? "(%s)" : "%s",
                  s2d_is_alive(value->node) ? s2d_words_for_node(value->node).text : "none");
        break;
    case S2D_VARIANT_LIST:
        s2d_write(writer, "[");
        break;
    default:
        write_pointer(writer, desc->type, value);
    }
}

void s2d_write_variant(s2d_writer *writer, const s2d_property_desc *desc, s2d_variant value) {
    enum { MOST_VALUES = 40 };
    char closers[S2D_DEEPEST_VARIANT + 1];
    size_t open = 0, written = 0;
    bool is_first = true, shown = true;
    s2d_variant_walk walk = {.desc = desc, .value = value};
    do {
        for (; open > walk.depth; is_first = false) {
            s2d_write(writer, "%c", closers[--open]);
        }
        const bool is_member = open > 0 && closers[open - 1] == '}';
        shown = !is_member || !s2d_is_default(walk.desc, walk.value);
        if (shown && ++written > MOST_VALUES) {
            s2d_write(writer, "%s...", is_first ? "" : " ");
        } else if (shown) {
            s2d_write(writer, "%s%s%s", is_first ? "" : " ", is_member ? walk.desc->name : "", is_member ? "=" : "");
            write_one(writer, walk.desc, &walk.value);
            is_first =
                walk.desc->type == S2D_VARIANT_LIST || (walk.desc->type == S2D_VARIANT_RECORD && walk.value.record);
            closers[open] = walk.desc->type == S2D_VARIANT_LIST ? ']' : '}';
            open += is_first;
        }
    } while (written <= MOST_VALUES && s2d_walk_variant(&walk, shown));
    while (open > 0) {
        s2d_write(writer, "%c", closers[--open]);
    }
}

size_t s2d_variant_format(const s2d_property_desc *property, s2d_variant value, char *text, size_t capacity) {
    if (capacity > 0 && !S2D_PRESENT(text, "text buffer")) {
        return 0;
    }
    s2d_writer writer = s2d_start_writing(text, capacity);
    if (S2D_PRESENT(property, "property") && s2d_check_desc(property, false, __func__) &&
        (value.type == property->type || s2d_convert_variant(property, &value, __func__))) {
        s2d_write_variant(&writer, property, value);
    }
    return writer.length;
}
