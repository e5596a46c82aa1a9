/* The triangles of a polygon-packed frame. A property list has its numbers in strings, and JSON in arrays of arrays. */
#include "formats/atlas/readers.h"
#include "formats/number.h"

#include <math.h>
#include <string.h>

typedef S2D_ARRAY(float) number_list;

static bool add_numbers(s2d_atlas_data *data, const s2d_element *element, number_list *list) {
    if (element->type != S2D_ELEMENT_STRING && element->type != S2D_ELEMENT_NUMBERS) {
        return s2d_element_fail(element, "expected a list of numbers");
    }
    const char *all = element->type == S2D_ELEMENT_NUMBERS ? element->numbers : element->text;
    for (const char *text = s2d_skip_space(all); *text; text += strspn(text, ", \t\r\n")) {
        double number = 0;
        const char *end = s2d_scan_number(text, &number);
        if (!end || fabs(number) > 1e9) {
            return s2d_element_fail(element, "expected a number at \"%.20s\"", text);
        }
        if (!S2D_PUSH(&data->arena.allocator, list, (float)number)) {
            return s2d_fail_within(data->path);
        }
        text = end;
    }
    return true;
}

/* Whole groups of `size` numbers. */
static bool read_groups(s2d_atlas_data *data, const s2d_element *element, size_t size, number_list *list) {
    bool read = element->type == S2D_ELEMENT_ARRAY || add_numbers(data, element, list);
    for (const s2d_element *item = element->first; read && item; item = item->next) {
        read = add_numbers(data, item, list);
    }
    return read && (list->count % size == 0 ||
                    s2d_element_fail(element, "its %zu numbers do not make groups of %zu", list->count, size));
}

/* From the untrimmed picture, y down. */
static s2d_vec2 place_on_page(const s2d_frame_desc *desc, s2d_vec2 point) {
    const s2d_rect rect = desc->rect;
    const s2d_vec2 corner = s2d_frame_desc_get_trim(desc);
    const s2d_vec2 inside = {point.x - corner.x, point.y - corner.y};
    return desc->turn == S2D_TURN_CW ? (s2d_vec2){rect.x + rect.h - inside.y, rect.y + inside.x}
                                     : (s2d_vec2){rect.x + inside.x, rect.y + inside.y};
}

bool s2d_atlas_read_polygon(s2d_atlas_data *data, const s2d_element *frame, s2d_region_data *region) {
    const s2d_element *triangles = s2d_element_field(frame, "triangles");
    const s2d_element *on_page = s2d_element_field(frame, "verticesUV");
    if (!triangles) {
        return true;
    }
    number_list indices = {0}, points = {0};
    const bool listed = read_groups(data, triangles, 3, &indices) &&
                        (indices.count == 0 ||
                         ((on_page || s2d_field_require(frame, "vertices")) &&
                          read_groups(data, on_page ? on_page : s2d_element_field(frame, "vertices"), 2, &points)));
    s2d_vec2 *corners = listed ? s2d_atlas_allocate(data, indices.count, sizeof *corners) : NULL;
    const size_t point_count = points.count / 2;
    bool read = corners != NULL;
    for (size_t i = 0; read && i < indices.count; i++) {
        const float index = indices.items[i];
        if (index < 0 || index != floorf(index) || (size_t)index >= point_count) {
            read = s2d_element_fail(triangles, "%g is not one of the frame's %zu vertices", index, point_count);
        } else {
            const s2d_vec2 point = {points.items[2 * (size_t)index], points.items[2 * (size_t)index + 1]};
            corners[i] = on_page ? point : place_on_page(&region->desc, point);
        }
    }
    region->triangles = corners;
    region->triangle_count = indices.count / 3;
    S2D_FREE_ARRAY(&data->arena.allocator, &indices);
    S2D_FREE_ARRAY(&data->arena.allocator, &points);
    return read;
}
