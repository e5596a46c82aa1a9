/* What an object says of itself, wherever it stands: in a layer, a template or a tile. */
#include "formats/tiled/reader.h"

#include "formats/number.h"

#include <float.h>
#include <math.h>

s2d_tiled_object s2d_tiled_blank_object(void) {
    return (s2d_tiled_object){.opacity = 1, .visible = true, .text.text = ""};
}

/* Reads "x,y", and returns what follows, or NULL. */
static const char *scan_point(const char *text, s2d_vec2 *point) {
    double x = 0, y = 0;
    text = s2d_scan_number(text, &x);
    text = text && *s2d_skip_space(text) == ',' ? s2d_scan_number(s2d_skip_space(text) + 1, &y) : NULL;
    if (!text || (*text && !s2d_is_space(*text)) || fabs(x) > FLT_MAX || fabs(y) > FLT_MAX) {
        return NULL;
    }
    *point = (s2d_vec2){(float)x, (float)y};
    return s2d_skip_space(text);
}

static bool read_xml_points(s2d_tiled_reader *reader, const s2d_element *outline, s2d_tiled_object *object) {
    const char *text = "";
    s2d_field_text(outline, "points", &text);
    size_t commas = 0;
    for (const char *c = text; *c; c++) {
        commas += *c == ',';
    }
    s2d_vec2 *points = s2d_tiled_allocate(&reader->map->arena, outline, commas + 1, sizeof *points);
    object->points = points;
    for (text = s2d_skip_space(text); points && *text; object->point_count++) {
        const char *rest = scan_point(text, &points[object->point_count]);
        if (!rest) {
            return s2d_element_fail(outline, "expected a point such as 1.5,-2 at \"%.20s\"", text);
        }
        text = rest;
    }
    return points != NULL;
}

static bool read_json_points(s2d_tiled_reader *reader, const s2d_element *outline, s2d_tiled_object *object) {
    const s2d_element *item = NULL;
    if (!s2d_tiled_first(outline->parent, "", outline->name, &item)) {
        return false;
    }
    s2d_vec2 *points = s2d_tiled_allocate(&reader->map->arena, outline, outline->count, sizeof *points);
    object->points = points;
    for (; points && item; item = item->next) {
        if (!s2d_field_require(item, "x") || !s2d_field_require(item, "y") ||
            !s2d_tiled_pair(item, "x", "y", &points[object->point_count++])) {
            return false;
        }
    }
    return points != NULL;
}

static bool read_text(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_text *text) {
    static const s2d_text_align aligns[] = {S2D_TEXT_ALIGN_LEFT, S2D_TEXT_ALIGN_CENTER, S2D_TEXT_ALIGN_RIGHT,
                                            S2D_TEXT_ALIGN_JUSTIFY};
    s2d_text_style *style = &text->style;
    int across = 0, down = 0;
    bool kerning = true;
    *text = (s2d_tiled_text){.family = "sans-serif", .style.size = 16, .color = {0, 0, 0, 255}};
    const bool read =
        s2d_tiled_copy(reader->source->kept, element, element->text, &text->text) &&
        s2d_tiled_string(reader, element, "text", &text->text) &&
        s2d_tiled_string(reader, element, "fontfamily", &text->family) &&
        s2d_field_float(element, "pixelsize", &style->size) && s2d_field_bool(element, "bold", &style->bold) &&
        s2d_field_bool(element, "italic", &style->italic) && s2d_field_bool(element, "underline", &style->underline) &&
        s2d_field_bool(element, "strikeout", &style->strikeout) && s2d_field_bool(element, "kerning", &kerning) &&
        s2d_field_bool(element, "wrap", &text->wrap) && s2d_tiled_color(reader, element, "color", &text->color) &&
        s2d_tiled_choice(element, "halign", "left|center|right|justify", &across) &&
        s2d_tiled_choice(element, "valign", "top|center|bottom", &down);
    style->align = aligns[across];
    style->no_kerning = !kerning;
    text->depth = (float)down / 2;
    return read;
}

static bool read_outline(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_object *object) {
    static const char *const names[] = {
        [S2D_OBJECT_ELLIPSE] = "ellipse", [S2D_OBJECT_CAPSULE] = "capsule",   [S2D_OBJECT_POINT] = "point",
        [S2D_OBJECT_POLYGON] = "polygon", [S2D_OBJECT_POLYLINE] = "polyline", [S2D_OBJECT_TEXT] = "text"};
    for (size_t shape = 0; shape < S2D_COUNT_OF(names); shape++) {
        const s2d_element *mark = names[shape] ? s2d_element_child(element, names[shape]) : NULL;
        if (!mark || mark->type == S2D_ELEMENT_NULL || (mark->type == S2D_ELEMENT_BOOLEAN && mark->number == 0)) {
            continue;
        }
        object->shape = (s2d_object_shape)shape;
        if (shape == S2D_OBJECT_POLYGON || shape == S2D_OBJECT_POLYLINE) {
            object->point_count = 0;
            return s2d_is_xml(mark) ? read_xml_points(reader, mark, object) : read_json_points(reader, mark, object);
        }
        return shape != S2D_OBJECT_TEXT || read_text(reader, mark, &object->text);
    }
    return true;
}

bool s2d_tiled_read_shape(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_object *object) {
    return s2d_tiled_read_tag(reader, element, "type", &object->tag) &&
           s2d_tiled_unsigned(element, "id", UINT32_MAX, &object->id) &&
           s2d_tiled_pair(element, "x", "y", &object->position) &&
           s2d_tiled_pair(element, "width", "height", &object->size) &&
           s2d_field_float(element, "rotation", &object->rotation) &&
           s2d_field_float(element, "opacity", &object->opacity) &&
           s2d_field_bool(element, "visible", &object->visible) && read_outline(reader, element, object);
}
