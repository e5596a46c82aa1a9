#include "frame/normal_pages.h"

#include "assets/normal_map.h"
#include "frame/content.h"

static s2d_normal_page *find_page(const s2d_plan *plan, uint32_t page) {
    for (size_t i = 0; i < plan->normal_pages.count; i++) {
        if (plan->normal_pages.items[i].page == page) {
            return &plan->normal_pages.items[i];
        }
    }
    return NULL;
}

static bool has_area(const s2d_frame *frame) {
    return frame->desc.rect.w > 0 && frame->desc.rect.h > 0;
}

static uint32_t page_of(const s2d_normal_map *map) {
    return has_area(map->picture) && has_area(map->normals) ? map->picture->texture->placement.page->index : UINT32_MAX;
}

static bool list_pages(const s2d_planner *planner, const s2d_assets *assets) {
    s2d_plan *plan = planner->plan;
    plan->normal_pages.count = 0;
    for (const s2d_link *link = assets->normal_maps.first; link; link = link->next) {
        const s2d_normal_map *map = S2D_OWNER(link, s2d_normal_map, in_list);
        const s2d_normal_page blank = {.page = page_of(map), .box = S2D_EMPTY_BOX, .content = 1};
        if (blank.page == UINT32_MAX) {
            continue;
        }
        if (!find_page(plan, blank.page) && !S2D_PUSH(planner->allocator, &plan->normal_pages, blank)) {
            return false;
        }
        s2d_normal_page *page = find_page(plan, blank.page);
        const s2d_texture *normals = map->normals->texture;
        const s2d_affine placings[] = {s2d_frame_to_page(map->picture), s2d_frame_to_page(map->normals)};
        const s2d_box boxes[] = {s2d_frame_page_box(map->picture), s2d_frame_page_box(map->normals)};
        page->box = s2d_box_union(page->box, boxes[0]);
        page->content = s2d_mix_hash(s2d_mix_hash(page->content, placings, sizeof placings), boxes, sizeof boxes);
        page->content =
            s2d_mix_hash(page->content, normals->is_target ? &assets->clock : &normals->changed, sizeof(uint64_t));
    }
    return true;
}

static bool copy_map(s2d_planner *planner, const s2d_normal_map *map) {
    const s2d_wide_affine picture = s2d_widen(s2d_frame_to_page(map->picture));
    s2d_wide_affine from_page;
    if (!s2d_wide_invert(picture, &from_page)) {
        return true;
    }
    const s2d_affine m = s2d_narrow(s2d_wide_multiply(s2d_widen(s2d_frame_to_page(map->normals)), from_page));
    const s2d_wide_point sides = {hypot(picture.a, picture.b), hypot(picture.c, picture.d)};
    s2d_shading shading = s2d_start_shading(planner, S2D_SHADE_NORMALS, S2D_DRAW_LIGHT, S2D_NO_SLOT);
    s2d_read_texture(&shading, 0, map->normals->texture);
    shading.numbers.mappings[0] =
        (s2d_mapping){{1, 1}, {m.tx, m.ty}, s2d_box_grown(s2d_frame_page_box(map->normals), -0.5F)};
    s2d_set_vector(&shading, 0, m.a, m.b, m.c, m.d);
    s2d_set_vector(&shading, 1, (float)(picture.a / sides.x), (float)(picture.b / sides.x),
                   (float)(picture.c / sides.y), (float)(picture.d / sides.y));
    planner->pass.scissor = s2d_pixels_within((s2d_pixel_box){0, 0, planner->pass.width, planner->pass.height},
                                              s2d_widen_box(s2d_box_grown(s2d_frame_page_box(map->picture), 0.49F)));
    return s2d_add_shading(planner, &shading);
}

/* The maps of whole textures go first, so that those of their frames win. */
static bool copy_maps(s2d_planner *planner, uint32_t page) {
    for (int whole = 1; whole >= 0; whole--) {
        for (const s2d_link *link = planner->camera->scene->assets->normal_maps.first; link; link = link->next) {
            const s2d_normal_map *map = S2D_OWNER(link, s2d_normal_map, in_list);
            if (page_of(map) == page && (map->picture == &map->picture->texture->frame) == whole &&
                !copy_map(planner, map)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_page(s2d_planner *planner, s2d_normal_page *page) {
    const s2d_page *pictures = planner->camera->scene->assets->pages.items[page->page];
    const uint64_t key = s2d_cache_key(planner, S2D_CACHE_NORMALS, page->page);
    /* What lies beyond it reads its last texel, which must be empty. */
    const s2d_offscreen_desc desc = {(int)s2d_min(ceilf(page->box.x1) + 1, (float)pictures->width),
                                     (int)s2d_min(ceilf(page->box.y1) + 1, (float)pictures->height),
                                     S2D_OFFSCREEN_COLOR};
    s2d_picture cache;
    if (!s2d_cached_picture(planner, key, desc, &cache)) {
        return false;
    }
    const s2d_offscreen *own = s2d_offscreen_of(planner->offscreens, cache.surface);
    page->surface = cache.surface;
    page->draw = planner->offscreens->draw;
    cache.width = own->desc.width;
    cache.height = own->desc.height;
    return own->content == page->content ||
           (s2d_begin_picture(planner, &cache, 0, 0, (s2d_color){0, 0, 0, 0}) && copy_maps(planner, page->page) &&
            s2d_keep(planner, cache.surface, page->content));
}

bool s2d_add_normal_pages(s2d_planner *planner, bool *any) {
    const s2d_assets *assets = planner->camera->scene->assets;
    const s2d_draw_list *list = planner->camera->list;
    s2d_plan *plan = planner->plan;
    *any = false;
    if (plan->normal_pages_clock != assets->clock + assets->revision && !list_pages(planner, assets)) {
        return false;
    }
    plan->normal_pages_clock = assets->clock + assets->revision;
    for (size_t i = 0; plan->normal_pages.count > 0 && i < list->picture_runs; i++) {
        s2d_normal_page *page = find_page(plan, list->runs.items[i].state.page);
        *any |= page != NULL;
        if (page && page->draw != planner->offscreens->draw && !add_page(planner, page)) {
            return false;
        }
    }
    return true;
}

s2d_surface_id s2d_normals_of_run(const s2d_planner *planner, const s2d_draw_run *run) {
    /* A copy of the backdrop takes their texture unit. */
    const bool has_room = !s2d_reads_backdrop(planner->camera->scene->assets, run->state.material);
    const s2d_normal_page *page = has_room ? find_page(planner->plan, run->state.page) : NULL;
    return page ? page->surface : (s2d_surface_id){S2D_SURFACE_NONE, 0};
}
