#include "assets/atlas_copies.h"

#include "assets/store.h"
#include "assets/texture.h"
#include "base/error.h"

#include <stdio.h>
#include <string.h>

/* The whole pixels that a region touches on its page. */
static s2d_box pixel_box(const s2d_region_data *region) {
    const s2d_box box = s2d_box_of_rect(s2d_frame_stored_rect(&region->desc));
    return (s2d_box){floorf(box.x0), floorf(box.y0), ceilf(box.x1), ceilf(box.y1)};
}

/* Flips apply to the upright picture, so they trade places for one that is stored on its side. */
static bool mirrors_columns(const s2d_region_data *region) {
    return region->desc.turn == S2D_TURN_CW || region->desc.turn == S2D_TURN_CCW ? region->flip_y : region->flip_x;
}

static bool mirrors_rows(const s2d_region_data *region) {
    return mirrors_columns(region) != (region->flip_x != region->flip_y);
}

s2d_frame_desc s2d_desc_in_copy(const s2d_region_data *region) {
    const s2d_box outer = pixel_box(region), inner = s2d_box_of_rect(s2d_frame_stored_rect(&region->desc));
    s2d_frame_desc desc = region->desc;
    desc.rect.x = mirrors_columns(region) ? outer.x1 - inner.x1 : inner.x0 - outer.x0;
    desc.rect.y = mirrors_rows(region) ? outer.y1 - inner.y1 : inner.y0 - outer.y0;
    return desc;
}

/* Whether it is two triangles that meet on a diagonal of its rectangle, as packers write for a picture that fills it.
 */
static bool fills_its_rectangle(const s2d_region_data *region) {
    const s2d_box box = pixel_box(region);
    unsigned corners[2] = {0, 0};
    for (size_t i = 0; region->triangle_count == 2 && i < 6; i++) {
        const s2d_vec2 at = region->triangles[i];
        if ((at.x == box.x0 || at.x == box.x1) && (at.y == box.y0 || at.y == box.y1)) {
            corners[i / 3] |= 1U << ((at.x == box.x1) + 2 * (at.y == box.y1));
        }
    }
    const unsigned shared = corners[0] & corners[1];
    return (corners[0] | corners[1]) == 15 && (shared == 6 || shared == 9);
}

static bool needs_copy(const s2d_region_data *region) {
    return region->desc.rect.w > 0 &&
           (region->flip_x || region->flip_y || (region->triangle_count > 0 && !fills_its_rectangle(region)));
}

/* The pixels that filling it takes: its box, or more if its triangles lie over each other. */
static double copy_cost(const s2d_region_data *region) {
    const s2d_rect box = s2d_rect_of_box(pixel_box(region));
    double covered = 0;
    for (size_t i = 0; i < region->triangle_count; i++) {
        const s2d_vec2 *p = region->triangles + 3 * i;
        const double area = ((double)p[1].x - p[0].x) * ((double)p[2].y - p[0].y) -
                            ((double)p[2].x - p[0].x) * ((double)p[1].y - p[0].y);
        covered += fabs(area) / 2 + box.h;
    }
    return fmax(covered, (double)box.w * box.h);
}

typedef struct copy_planner {
    s2d_atlas_copies *copies;
    s2d_arena *arena;
    const char *where;
    s2d_string_map mirrored; /* to the first region of that rectangle and flips: animations repeat them */
    double pixels;
} copy_planner;

static bool plan_copy(copy_planner *planner, s2d_region_data *region) {
    const s2d_allocator *allocator = &planner->arena->allocator;
    if (!needs_copy(region)) {
        return true;
    }
    if (region->triangle_count == 0) {
        const s2d_box box = pixel_box(region);
        char text[96];
        (void)snprintf(text, sizeof text, "%zu %d %d %d %d %d %d", region->page, (int)box.x0, (int)box.y0, (int)box.x1,
                       (int)box.y1, mirrors_columns(region), mirrors_rows(region));
        const s2d_region_data *twin = s2d_string_map_get(&planner->mirrored, text);
        if (twin) {
            region->copy = twin->copy;
            return true;
        }
        const char *key = s2d_arena_copy_text(planner->arena, text, strlen(text));
        if (!key || !s2d_string_map_put(allocator, &planner->mirrored, key, region)) {
            return s2d_fail_within(planner->where);
        }
    }
    planner->pixels += copy_cost(region);
    if (planner->pixels > S2D_MAX_IMAGE_PIXELS) {
        return s2d_fail(planner->where, "its polygon and flipped frames have more than %d pixels, which is the limit",
                        S2D_MAX_IMAGE_PIXELS);
    }
    region->copy = planner->copies->count + 1;
    return S2D_PUSH(allocator, planner->copies, (s2d_atlas_copy){.region = region}) || s2d_fail_within(planner->where);
}

static bool allocate_copy(s2d_assets *assets, s2d_atlas_copy *copy, const char *where) {
    const s2d_rect box = s2d_rect_of_box(pixel_box(copy->region));
    const s2d_image blank = {(int)box.w, (int)box.h,
                             s2d_allocate(&assets->hooks.allocator, (size_t)box.w * (size_t)box.h, 4)};
    if (!blank.pixels) {
        return s2d_fail_within(where);
    }
    s2d_texture_desc desc = copy->region->entry.page->desc;
    desc.premultiplied = true;
    copy->region->entry.page->has_atlas_copies = true;
    copy->texture = s2d_texture_adopt(assets, blank, &desc, where);
    if (copy->texture) {
        s2d_texture_hold(copy->texture);
        s2d_texture_release(copy->texture);
    }
    return copy->texture != NULL;
}

bool s2d_atlas_copies_allocate(s2d_atlas_copies *copies, s2d_assets *assets, s2d_atlas_data *data, const char *where) {
    copy_planner planner = {.copies = copies, .arena = &data->arena, .where = where};
    bool done = true;
    for (size_t i = 0; done && i < data->regions.count; i++) {
        done = plan_copy(&planner, &data->regions.items[i]);
    }
    for (size_t i = 0; done && i < data->slices.count; i++) {
        done = plan_copy(&planner, &data->slices.items[i].region);
    }
    s2d_string_map_free(&assets->hooks.allocator, &planner.mirrored);
    for (size_t i = 0; done && i < copies->count; i++) {
        done = allocate_copy(assets, &copies->items[i], where);
    }
    return done;
}

/* Copies the pixels of the page's row `y` whose centres lie from `left` to `right`. */
static void copy_span(const s2d_atlas_copy *copy, const s2d_texture *page, int y, double left, double right) {
    const s2d_box box = pixel_box(copy->region);
    const int first = (int)fmin(fmax(ceil(left - 0.5), box.x0), box.x1);
    const int end = (int)fmin(fmax(floor(right + 0.5), box.x0), box.x1);
    const int row = mirrors_rows(copy->region) ? (int)box.y1 - 1 - y : y - (int)box.y0;
    const bool backwards = mirrors_columns(copy->region);
    const uint8_t *from = page->pixels + (size_t)y * (size_t)page->width * 4;
    uint8_t *to = copy->texture->pixels + (size_t)row * (size_t)copy->texture->width * 4;
    for (int x = first; x < end; x++) {
        const int column = backwards ? (int)box.x1 - 1 - x : x - (int)box.x0;
        memcpy(to + (size_t)column * 4, from + (size_t)x * 4, 4);
    }
}

/* Each edge is measured from its upper end, so that two triangles agree on the one that they share. */
static void copy_triangle(const s2d_atlas_copy *copy, const s2d_texture *page, const s2d_vec2 *corners) {
    const s2d_box box = pixel_box(copy->region);
    for (int y = (int)box.y0; y < (int)box.y1; y++) {
        const double middle = y + 0.5;
        double left = INFINITY, right = -INFINITY;
        for (int i = 0; i < 3; i++) {
            const s2d_vec2 a = corners[i], b = corners[(i + 1) % 3];
            const s2d_vec2 upper = a.y < b.y ? a : b, lower = a.y < b.y ? b : a;
            if (upper.y <= middle && middle <= lower.y && upper.y < lower.y) {
                const double x =
                    upper.x + (middle - upper.y) * ((double)lower.x - upper.x) / ((double)lower.y - upper.y);
                left = x < left ? x : left;
                right = x > right ? x : right;
            }
        }
        if (left <= right) {
            copy_span(copy, page, y, left, right);
        }
    }
}

static void fill_copy(const s2d_atlas_copy *copy, const s2d_texture *page) {
    const s2d_region_data *region = copy->region;
    const s2d_box box = pixel_box(region);
    for (size_t i = 0; i < region->triangle_count; i++) {
        copy_triangle(copy, page, region->triangles + 3 * i);
    }
    for (int y = (int)box.y0; region->triangle_count == 0 && y < (int)box.y1; y++) {
        copy_span(copy, page, y, box.x0, box.x1);
    }
    s2d_texture_mark_changed(copy->texture);
    page->assets->revision += copy->texture->has_derived_textures;
}

void s2d_atlas_copies_fill(const s2d_atlas_copies *copies, const s2d_texture *page) {
    for (size_t i = 0; i < copies->count; i++) {
        const s2d_texture *source = copies->items[i].region->entry.page;
        if (!page || page == source) {
            fill_copy(&copies->items[i], source);
        }
    }
}

void s2d_atlas_copies_free(const s2d_allocator *allocator, s2d_atlas_copies *copies) {
    for (size_t i = 0; i < copies->count && copies->items[i].texture; i++) {
        s2d_texture_drop(copies->items[i].texture);
    }
    S2D_FREE_ARRAY(allocator, copies);
}
