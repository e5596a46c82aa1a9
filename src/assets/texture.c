/* Textures from pixels, and the lifetime of textures and of the frames on them. */
#include "assets/texture.h"

#include "assets/store.h"
#include "base/error.h"
#include "base/pixels.h"

#include <string.h>

static size_t pixel_count(const s2d_texture *texture) {
    return (size_t)texture->width * (size_t)texture->height;
}

bool s2d_check_texture_store(const s2d_texture *texture, const s2d_assets *assets, const char *call) {
    return !texture || s2d_check_store(texture->assets, assets, "texture", call);
}

bool s2d_texture_resolve_desc(const s2d_assets *assets, const s2d_texture_desc *desc, s2d_texture_desc *resolved,
                              const char *call) {
    *resolved = desc ? *desc : (s2d_texture_desc){0};
    resolved->filter = resolved->filter == S2D_FILTER_DEFAULT ? assets->filter : resolved->filter;
    resolved->standalone = resolved->standalone || resolved->mipmaps;
    return s2d_check_filter(resolved->filter, call);
}

void s2d_texture_mark_changed(s2d_texture *texture) {
    s2d_page *page = texture->placement.page;
    page->changed = texture->changed = ++texture->assets->clock;
    s2d_list_remove(&texture->in_page);
    s2d_list_push(&page->textures, &texture->in_page);
}

void s2d_texture_take_new_pixels(s2d_texture *texture) {
    if (!texture->desc.premultiplied) {
        s2d_premultiply(texture->pixels, pixel_count(texture));
    }
    s2d_texture_mark_changed(texture);
}

static void end_texture(s2d_dependent *in_store) {
    s2d_texture_free(S2D_OWNER(in_store, s2d_texture, in_store));
}

static s2d_texture *adopt(s2d_assets *assets, s2d_image image, const s2d_texture_desc *resolved, bool is_glyph,
                          const char *where) {
    s2d_texture *texture = s2d_allocate(&assets->hooks.allocator, 1, sizeof *texture);
    s2d_placement placement;
    if (!texture || !s2d_page_take(assets, image.width, image.height, resolved, is_glyph, &placement)) {
        s2d_free(&assets->hooks.allocator, texture);
        s2d_free(&assets->hooks.allocator, image.pixels);
        s2d_fail_within(where);
        return NULL;
    }
    *texture = (s2d_texture){.assets = assets,
                             .width = image.width,
                             .height = image.height,
                             .pixels = image.pixels,
                             .desc = *resolved,
                             .placement = placement,
                             .refs.references = 1,
                             .frame.texture = texture,
                             .in_store.end = end_texture};
    s2d_frame_set_geometry(&texture->frame, NULL, texture->width, texture->height, texture->desc.filter, where);
    s2d_list_push(&assets->textures, &texture->in_store.link);
    s2d_texture_take_new_pixels(texture);
    assets->stats.textures++;
    assets->stats.pixel_bytes += pixel_count(texture) * 4;
    return texture;
}

s2d_texture *s2d_texture_adopt(s2d_assets *assets, s2d_image image, const s2d_texture_desc *resolved,
                               const char *where) {
    return adopt(assets, image, resolved, false, where);
}

s2d_texture *s2d_texture_adopt_ready(s2d_assets *assets, s2d_image image, const s2d_allocator *allocator,
                                     const s2d_texture_desc *resolved, const char *where) {
    s2d_texture_desc desc = *resolved;
    desc.premultiplied = true;
    s2d_texture *texture = NULL;
    if (allocator->reallocate == assets->hooks.allocator.reallocate) {
        texture = adopt(assets, image, &desc, false, where);
    } else {
        const size_t size = (size_t)image.width * (size_t)image.height * 4;
        uint8_t *copy = s2d_reallocate(&assets->hooks.allocator, NULL, size, 1);
        if (copy) {
            texture = adopt(assets, (s2d_image){image.width, image.height, memcpy(copy, image.pixels, size)}, &desc,
                            false, where);
        } else {
            s2d_fail_within(where);
        }
        s2d_free(allocator, image.pixels);
    }
    if (texture) {
        texture->desc = *resolved;
    }
    return texture;
}

s2d_texture *s2d_texture_adopt_glyph(s2d_assets *assets, s2d_image image, s2d_filter filter, const char *where) {
    return adopt(assets, image, &(s2d_texture_desc){.filter = filter, .premultiplied = true}, true, where);
}

static void free_one(s2d_texture *texture) {
    s2d_assets *assets = texture->assets;
    const s2d_allocator *allocator = &assets->hooks.allocator;
    s2d_forget_normal_map(&texture->frame);
    for (s2d_link *link = s2d_list_pop(&texture->frames); link; link = s2d_list_pop(&texture->frames)) {
        s2d_free(allocator, S2D_OWNER(link, s2d_frame, in_texture));
    }
    if (texture->cache_key) {
        s2d_string_map_remove(&assets->texture_cache, texture->cache_key);
    }
    s2d_list_remove(&texture->in_store.link);
    s2d_list_remove(&texture->in_page);
    s2d_list_remove(&texture->in_uploads);
    s2d_page_give_back(assets, texture->placement, texture->width);
    assets->stats.textures--;
    assets->stats.pixel_bytes -= pixel_count(texture) * 4;
    s2d_free(allocator, texture->cache_key);
    s2d_free(allocator, texture->pixels);
    s2d_free(allocator, texture);
}

void s2d_texture_discard_update(s2d_texture *texture) {
    s2d_free(&texture->assets->hooks.allocator, texture->update.pixels);
    if (texture->update.resized) {
        free_one(texture->update.resized);
    }
    texture->update.pixels = NULL;
    texture->update.resized = NULL;
}

void s2d_texture_free(s2d_texture *texture) {
    s2d_texture_discard_update(texture);
    free_one(texture);
}

static void free_unless_kept(s2d_texture *texture) {
    if (!texture->kept) {
        s2d_texture_free(texture);
    }
}

void s2d_texture_drop(s2d_texture *texture) {
    if (s2d_ref_drop(&texture->refs)) {
        free_unless_kept(texture);
    }
}

s2d_texture *s2d_texture_create(s2d_assets *assets, int width, int height, const void *rgba,
                                const s2d_texture_desc *desc) {
    s2d_texture_desc resolved;
    if (!S2D_PRESENT(assets, "store") || !S2D_PRESENT(rgba, "pixel pointer") ||
        !s2d_check_image_size(__func__, width, height) ||
        !s2d_texture_resolve_desc(assets, desc, &resolved, __func__)) {
        return NULL;
    }
    const size_t count = (size_t)width * (size_t)height;
    uint8_t *pixels = s2d_reallocate(&assets->hooks.allocator, NULL, count, 4);
    if (!pixels) {
        s2d_fail_within(__func__);
        return NULL;
    }
    memcpy(pixels, rgba, count * 4);
    return s2d_texture_adopt(assets, (s2d_image){width, height, pixels}, &resolved, __func__);
}

s2d_texture *s2d_white_texture(s2d_assets *assets) {
    if (!assets->white) {
        assets->white = s2d_texture_create(assets, 1, 1, &(s2d_color){255, 255, 255, 255}, NULL);
    }
    return assets->white;
}

s2d_texture *s2d_texture_retain(s2d_texture *texture) {
    if (S2D_PRESENT(texture, "texture")) {
        s2d_ref_retain(&texture->refs);
    }
    return texture;
}

void s2d_texture_release(s2d_texture *texture) {
    if (texture && s2d_ref_release(&texture->refs, "texture", __func__)) {
        free_unless_kept(texture);
    }
}

/* Of the textures that are about to go, so that their maps can go with them. */
static void trim_normal_maps(const s2d_assets *assets) {
    for (const s2d_link *link = assets->normal_maps.first; link;) {
        s2d_frame *picture = S2D_OWNER(link, s2d_normal_map, in_list)->picture;
        link = link->next;
        if (picture == &picture->texture->frame && picture->texture->kept && s2d_ref_unused(&picture->texture->refs)) {
            s2d_forget_normal_map(picture);
            link = assets->normal_maps.first; /* others may have gone with it */
        }
    }
}

void s2d_assets_trim(s2d_assets *assets) {
    if (!S2D_PRESENT(assets, "store")) {
        return;
    }
    trim_normal_maps(assets);
    for (s2d_link *link = assets->textures.first; link;) {
        s2d_texture *texture = S2D_OWNER(link, s2d_texture, in_store.link);
        link = link->next;
        if (texture->kept && s2d_ref_unused(&texture->refs)) {
            s2d_texture_free(texture);
        }
    }
}

s2d_vec2 s2d_texture_get_size(const s2d_texture *texture) {
    return S2D_PRESENT(texture, "texture") ? (s2d_vec2){(float)texture->width, (float)texture->height}
                                           : (s2d_vec2){0, 0};
}

s2d_texture_desc s2d_texture_get_desc(const s2d_texture *texture) {
    if (!S2D_PRESENT(texture, "texture")) {
        return (s2d_texture_desc){0};
    }
    s2d_texture_desc desc = texture->desc;
    desc.filter = s2d_effective_filter(desc.filter);
    return desc;
}

s2d_frame *s2d_texture_get_frame(s2d_texture *texture) {
    return S2D_PRESENT(texture, "texture") ? &texture->frame : NULL;
}

static bool is_whole_texture(const s2d_frame *frame) {
    return frame == &frame->texture->frame;
}

static void end_use(s2d_frame *frame) {
    if (!frame->owner) {
        s2d_texture *texture = frame->texture;
        s2d_forget_normal_map(frame);
        s2d_list_remove(&frame->in_texture);
        s2d_free(&texture->assets->hooks.allocator, frame);
        s2d_texture_drop(texture);
    } else if (s2d_ref_drop(&frame->owner->refs)) {
        frame->owner->in_store.end(&frame->owner->in_store);
    }
}

static void begin_use(const s2d_frame *frame) {
    if (frame->owner && s2d_ref_unused(&frame->refs)) {
        s2d_ref_hold(&frame->owner->refs);
    }
}

void s2d_frame_hold(s2d_frame *frame) {
    if (is_whole_texture(frame)) {
        s2d_texture_hold(frame->texture);
    } else {
        begin_use(frame);
        s2d_ref_hold(&frame->refs);
    }
}

void s2d_frame_drop(s2d_frame *frame) {
    if (is_whole_texture(frame)) {
        s2d_texture_drop(frame->texture);
    } else if (s2d_ref_drop(&frame->refs)) {
        end_use(frame);
    }
}

s2d_frame *s2d_frame_create(s2d_texture *texture, const s2d_frame_desc *desc) {
    if (!S2D_PRESENT(texture, "texture")) {
        return NULL;
    }
    s2d_frame model = {.texture = texture, .refs.references = 1};
    if (!s2d_frame_set_geometry(&model, desc, texture->width, texture->height, texture->desc.filter, __func__)) {
        return NULL;
    }
    s2d_frame *frame = s2d_allocate(&texture->assets->hooks.allocator, 1, sizeof *frame);
    if (!frame) {
        s2d_fail_within(__func__);
        return NULL;
    }
    *frame = model;
    s2d_list_push(&texture->frames, &frame->in_texture);
    s2d_texture_hold(texture);
    return frame;
}

s2d_frame *s2d_frame_retain(s2d_frame *frame) {
    if (!frame) {
        s2d_fail_null(__func__, "frame");
    } else if (is_whole_texture(frame)) {
        s2d_texture_retain(frame->texture);
    } else {
        begin_use(frame);
        s2d_ref_retain(&frame->refs);
    }
    return frame;
}

void s2d_frame_release(s2d_frame *frame) {
    if (!frame) {
        return;
    }
    if (is_whole_texture(frame)) {
        s2d_texture_release(frame->texture);
    } else if (s2d_ref_release(&frame->refs, "frame", __func__)) {
        end_use(frame);
    }
}
