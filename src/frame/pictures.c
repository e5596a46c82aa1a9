#include "frame/pictures.h"

#include "base/hash.h"

#include <s2d_shaders.h>

bool s2d_new_picture(s2d_planner *planner, int width, int height, s2d_picture *picture) {
    *picture = (s2d_picture){.width = width, .height = height, .scale = {1, 1}};
    return s2d_take_scratch(planner->allocator, planner->offscreens,
                            (s2d_offscreen_desc){width, height, S2D_OFFSCREEN_COLOR}, &picture->surface);
}

uint64_t s2d_cache_key(const s2d_planner *planner, s2d_cache_use use, uint32_t owner) {
    const uint64_t key[] = {planner->plan->serial, use == S2D_CACHE_NORMALS ? 0 : planner->camera->serial, use, owner};
    return s2d_hash_bytes(key, sizeof key);
}

bool s2d_cached_picture(s2d_planner *planner, uint64_t key, s2d_offscreen_desc desc, s2d_picture *picture) {
    *picture = (s2d_picture){.width = desc.width, .height = desc.height, .scale = {1, 1}};
    return s2d_take_cache(planner->allocator, planner->offscreens, desc, key, &picture->surface);
}

void s2d_enter_picture(s2d_planner *planner, const s2d_picture *picture, int x, int y) {
    planner->pass = (s2d_pass){picture->surface, picture->width,
                               picture->height,  .scissor = {x, y, x + picture->width, y + picture->height},
                               .x = x,           .y = y};
}

bool s2d_begin_picture(s2d_planner *planner, const s2d_picture *picture, int x, int y, s2d_color premultiplied) {
    s2d_enter_picture(planner, picture, x, y);
    planner->pass.opaque = premultiplied.a == UINT8_MAX;
    return s2d_add_command(planner, S2D_COMMAND_CLEAR, premultiplied);
}

s2d_shading s2d_start_shading(const s2d_planner *planner, s2d_shading_type type, s2d_draw_reason reason,
                              uint32_t slot) {
    static const s2d_shading_source source = {"", s2d_shader_shading_vert, s2d_shader_shading_frag};
    s2d_camera *camera = planner->camera;
    return (s2d_shading){type, &source, .info = {reason, camera, s2d_handle(camera->scene, slot), 1}};
}

void s2d_read_picture(s2d_shading *shading, size_t input, const s2d_picture *picture, float x, float y) {
    const s2d_vec2 scale = picture->scale;
    shading->inputs[input] = picture->surface;
    shading->numbers.mappings[input] = (s2d_mapping){
        scale, {-x * scale.x, -y * scale.y}, {0.5F, 0.5F, (float)picture->width - 0.5F, (float)picture->height - 0.5F}};
}

void s2d_read_texture(s2d_shading *shading, size_t input, const s2d_texture *texture) {
    const s2d_vec2 at = {(float)texture->placement.x, (float)texture->placement.y};
    shading->inputs[input] = (s2d_surface_id){S2D_SURFACE_PAGE, texture->placement.page->index};
    shading->numbers.mappings[input] = (s2d_mapping){
        {1, 1},
        at,
        {at.x + 0.5F, at.y + 0.5F, at.x + (float)texture->width - 0.5F, at.y + (float)texture->height - 0.5F}};
}

void s2d_set_vector(s2d_shading *shading, size_t vector, float x, float y, float z, float w) {
    memcpy(shading->numbers.own[vector], (const float[]){x, y, z, w}, sizeof shading->numbers.own[vector]);
}

void s2d_set_color(s2d_shading *shading, size_t vector, s2d_color straight) {
    const float alpha = (float)straight.a / UINT8_MAX;
    const float scale = alpha / UINT8_MAX;
    s2d_set_vector(shading, vector, (float)straight.r * scale, (float)straight.g * scale, (float)straight.b * scale,
                   alpha);
}

bool s2d_shade_picture(s2d_planner *planner, const s2d_shading *shading, const s2d_picture *picture) {
    s2d_enter_picture(planner, picture, 0, 0);
    return s2d_add_shading(planner, shading);
}

void s2d_patch_picture(s2d_patch *patch, s2d_pixel_box box, const s2d_picture *picture, int x, int y) {
    patch->source = picture->surface;
    patch->texels = s2d_pixels_moved(box, -x, -y);
}
