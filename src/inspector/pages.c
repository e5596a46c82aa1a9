/* The store's pages, and a picture of the chosen one between the panels. */
#include "inspector/inspector.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_PAGES = 256, LONGEST_SIDE = 2048, MARGIN = 8 };

static void choose(s2d_inspection *self, const s2d_line *line, bool folds) {
    (void)folds;
    self->pages.chosen = line->tag;
}

void s2d_build_pages(s2d_inspection *self, s2d_node parent) {
    s2d_pages_panel *pages = &self->pages;
    pages->summary = s2d_add_text(parent, "", S2D_INK_BRIGHT, 2);
    pages->listing.choose = choose;
    s2d_build_listing(&pages->listing, self, parent, 40);
    pages->backdrop = s2d_panel_create(self->middle, &(s2d_layout_desc){.mode = S2D_LAYOUT_OVER_PARENT});
}

static void add_page(s2d_pages_panel *pages, const s2d_page_info *page) {
    s2d_line *line = s2d_add_line(&pages->listing);
    if (!line) {
        return;
    }
    const char *path = page->alone ? s2d_texture_get_path(page->alone) : "Shared";
    s2d_escape_text(strrchr(path, '/') ? strrchr(path, '/') + 1
                    : path[0]          ? path
                                       : "From pixels",
                    line->text, sizeof line->text);
    (void)snprintf(line->note, sizeof line->note, "%d x %d", page->width, page->height);
    (void)snprintf(line->detail, sizeof line->detail, page->alone ? "stands alone" : "textures: %zu, in %d x %d",
                   page->textures, page->used_width, page->used_height);
    line->tag = page->number;
    line->selected = page->number == pages->chosen;
}

static void copy_picture(s2d_inspection *self, const s2d_page_info *page) {
    s2d_pages_panel *pages = &self->pages;
    s2d_image *image = s2d_assets_capture_page(s2d_scene_assets(self->subject), page->number, LONGEST_SIDE);
    s2d_texture *texture = image ? s2d_texture_create(s2d_scene_assets(self->scene), image->width, image->height,
                                                      image->pixels, &(s2d_texture_desc){.mipmaps = true})
                                 : NULL;
    s2d_image_destroy(image);
    s2d_node_destroy_children(pages->backdrop);
    /* On grey, which both black and white art stand out from. */
    pages->picture = s2d_shape_create_rect(pages->backdrop, 1, 1);
    s2d_shape_set_fill(pages->picture, s2d_rgb(74, 80, 104));
    s2d_node_set_layout(pages->picture, &(s2d_layout_desc){.mode = S2D_LAYOUT_FREE});
    s2d_node_set_layout(s2d_sprite_from_texture(pages->picture, texture),
                        &(s2d_layout_desc){.mode = S2D_LAYOUT_OVER_PARENT});
    s2d_texture_release(texture);
    pages->shown = *page;
}

static void fit_picture(const s2d_pages_panel *pages) {
    const s2d_vec2 room = s2d_node_get_size(pages->backdrop);
    const s2d_vec2 size = {(float)pages->shown.used_width, (float)pages->shown.used_height};
    const float scale = fmaxf(fminf((room.x - 2 * MARGIN) / size.x, (room.y - 2 * MARGIN) / size.y), 0);
    s2d_node_set_size(pages->picture, size.x * fminf(scale, 4), size.y * fminf(scale, 4));
    s2d_node_place(pages->picture, room.x / 2, room.y / 2, 0.5F, 0.5F);
}

void s2d_refresh_pages(s2d_inspection *self) {
    s2d_pages_panel *pages = &self->pages;
    const s2d_assets *assets = s2d_scene_assets(self->subject);
    const s2d_assets_stats stats = s2d_assets_get_stats(assets);
    s2d_page_info listed[MOST_PAGES];
    const size_t all = s2d_assets_list_pages(assets, listed, MOST_PAGES);
    const size_t count = all < MOST_PAGES ? all : MOST_PAGES;
    s2d_format_text(pages->summary, "Pages: %zu%s, textures: %" PRIu64 "\nPixels in memory: %.1f MiB", all,
                    all > count ? " (not all listed)" : "", stats.textures, (double)stats.pixel_bytes / (1 << 20));
    const s2d_page_info *chosen = count > 0 ? listed : NULL;
    for (size_t i = 0; i < count; i++) {
        chosen = listed[i].number == pages->chosen ? &listed[i] : chosen;
    }
    pages->chosen = chosen ? chosen->number : 0;
    for (size_t i = 0; i < count; i++) {
        add_page(pages, &listed[i]);
    }
    s2d_show_lines(&pages->listing);
    if (!chosen) {
        s2d_node_destroy_children(pages->backdrop);
        return;
    }
    /* A page that keeps changing, as one of glyphs may, is copied once a second. */
    const bool differs = chosen->revision != pages->shown.revision || chosen->textures != pages->shown.textures;
    if (differs &&
        (chosen->number != pages->shown.number || !pages->shown.width || self->refreshed_at > pages->copied_at + 1)) {
        pages->copied_at = self->refreshed_at;
        copy_picture(self, chosen);
    }
    s2d_scene_update_layout(self->scene);
    fit_picture(pages);
}
