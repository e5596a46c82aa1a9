/* One frame: ready the cameras, upload what changed, and draw each camera. */
#include "batch/prepare.h"
#include "engine/cameras.h"
#include "render/layers.h"
#include "render/upload.h"
#include "scene/callbacks.h"
#include "ui/pins.h"

static s2d_pen whole(GLuint texture, s2d_area area) {
    return (s2d_pen){
        .texture = texture, .area = area, .top_down = texture != 0, .scissor = {0, 0, area.width, area.height}};
}

static bool draw_camera(s2d_painter *painter, s2d_camera *camera, s2d_pen pen) {
    const s2d_layout *layout = &camera->drawn.layout;
    pen.scissor = s2d_pixels_within(pen.scissor, s2d_wide_apply_box(&layout->view_to_pixels, layout->shown));
    s2d_set_pen(painter, pen);
    painter->camera = camera;
    if (camera->desc.background.a > 0) {
        s2d_patch background = s2d_scissor_patch(painter);
        background.tint = s2d_multiply_tint(background.tint, camera->desc.background);
        s2d_break_batch(painter, S2D_DRAW_BACKGROUND);
        if (!s2d_paint_patch(painter, &background)) {
            return false;
        }
    }
    if (!s2d_upload_draw_list(painter->renderer, painter->scene, camera)) {
        return false;
    }
    s2d_break_batch(painter, S2D_DRAW_CAMERA);
    for (s2d_draw_calls calls = s2d_camera_calls(camera); s2d_next_draw_call(&calls);) {
        if (!s2d_enter_layers(painter, &calls) || !s2d_paint_call(painter, &calls.call)) {
            return false;
        }
    }
    return s2d_enter_layers(painter, NULL);
}

static bool is_first_to_draw_there(const s2d_cameras *cameras, size_t place) {
    for (size_t i = 0; i < place; i++) {
        if (cameras->all.items[i]->enabled &&
            cameras->all.items[i]->render_target == cameras->all.items[place]->render_target) {
            return false;
        }
    }
    return true;
}

static bool draw_into_texture(s2d_painter *painter, s2d_camera *camera, bool first) {
    const GladGLContext *gl = &painter->renderer->context.gl;
    const s2d_page *page = camera->render_target->placement.page;
    if (!s2d_bind_page(painter->renderer, painter->store, page)) {
        return false;
    }
    const s2d_pen pen =
        whole(painter->store->pages.items[page->index].texture, (s2d_area){0, 0, page->width, page->height});
    if (first) {
        s2d_set_pen(painter, pen);
        s2d_wipe(painter, (s2d_color){0, 0, 0, 0});
    }
    if (!draw_camera(painter, camera, pen)) {
        return false;
    }
    camera->scene->assets->clock++; /* another scene may show the texture */
    if (page->mipmaps) {
        gl->BindTexture(GL_TEXTURE_2D, pen.texture);
        gl->GenerateMipmap(GL_TEXTURE_2D);
    }
    return true;
}

static bool draw_cameras(s2d_painter *painter, s2d_area area, const s2d_draw_desc *desc) {
    s2d_renderer *renderer = painter->renderer;
    const s2d_cameras *cameras = painter->scene->scene->cameras;
    s2d_sweep_scene_mirrors(renderer);
    s2d_sweep_store_mirrors(renderer);
    if (!s2d_upload_quads(renderer, painter->scene)) {
        return false;
    }
    for (size_t i = 0; i < cameras->all.count; i++) {
        s2d_camera *camera = cameras->all.items[i];
        if (camera->enabled && camera->render_target &&
            !draw_into_texture(painter, camera, is_first_to_draw_there(cameras, i))) {
            return false;
        }
    }
    if (!desc->keep_contents) {
        s2d_set_pen(painter, whole(0, area));
        s2d_wipe(painter, desc->background);
    }
    for (size_t i = 0; i < cameras->all.count; i++) {
        s2d_camera *camera = cameras->all.items[i];
        if (camera->enabled && !camera->render_target && !draw_camera(painter, camera, whole(0, area))) {
            return false;
        }
    }
    return true;
}

static bool draw(s2d_renderer *renderer, s2d_scene *scene, s2d_area area, const s2d_draw_desc *desc) {
    s2d_painter painter = {.renderer = renderer, .scene = s2d_scene_mirror_of(renderer, scene)};
    painter.store = painter.scene ? s2d_store_mirror_of(renderer, scene->assets) : NULL;
    if (!painter.store) {
        return false;
    }
    s2d_retarget(scene, (s2d_target){area.width, area.height, scene->target.pixel_ratio});
    s2d_renderer_stats *stats = &renderer->stats;
    *stats = (s2d_renderer_stats){0};
    renderer->calls.count = renderer->layers.count = renderer->layer_textures_in_use = 0;
    bool drawn = s2d_prepare_cameras(scene);
    if (drawn) {
        s2d_borrow_draw_state(&renderer->context, &painter.saved);
        drawn = draw_cameras(&painter, area, desc);
        s2d_set_pen(&painter, whole(0, area));
        s2d_return_draw_state(&renderer->context, &painter.saved);
    }
    stats->bytes_uploaded = stats->vertex_bytes + stats->index_bytes + stats->texture_bytes;
    return drawn;
}

/* The scene's statistics and calls are set aside meanwhile, so that the game reads its own. */
static bool draw_overlay(s2d_renderer *renderer, s2d_scene *scene, s2d_area area, uint32_t flags) {
    renderer->overlay = renderer->overlay ? renderer->overlay : s2d_overlay_create(&renderer->allocator);
    s2d_scene *overlay = renderer->overlay ? s2d_overlay_show(renderer->overlay, scene, &renderer->stats, flags) : NULL;
    if (!overlay) {
        return false;
    }
    const s2d_renderer_stats stats = renderer->stats;
    const s2d_call_array calls = renderer->calls;
    renderer->calls = renderer->overlay_calls;
    const bool drawn = draw(renderer, overlay, area, &(s2d_draw_desc){.keep_contents = true});
    renderer->overlay_calls = renderer->calls;
    renderer->calls = calls;
    renderer->stats = stats;
    return drawn;
}

bool s2d_draw_scene(s2d_renderer *renderer, s2d_scene *scene, s2d_area area, const s2d_draw_desc *desc,
                    s2d_draw_purpose purpose, const char *call) {
    if (!s2d_check_unlocked(scene, call) || !s2d_check_overlay(desc->overlay, call)) {
        return false;
    }
    s2d_scene_enter(scene);
    const bool drawn =
        (draw(renderer, scene, area, desc) && (!desc->overlay || draw_overlay(renderer, scene, area, desc->overlay))) ||
        s2d_fail_within(call);
    if (purpose == S2D_FOR_DISPLAY) {
        scene->cameras->drawn_state = drawn ? s2d_picture_state(scene) : 0;
    }
    s2d_scene_leave(scene);
    return drawn;
}
