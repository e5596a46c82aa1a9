/* One frame: bring the scene up to date, plan it, upload what the plan needs, and carry it out. */
#include "engine/cameras.h"
#include "render/execute.h"
#include "scene/callbacks.h"
#include "scene/profile.h"
#include "ui/pins.h"

static bool execute(s2d_renderer *renderer, s2d_gpu_scene *scene, s2d_gpu_store *store, s2d_area area,
                    const s2d_draw_desc *desc, bool encodes_srgb) {
    if (!encodes_srgb) {
        return s2d_execute_plan(renderer, scene, store, area);
    }
    const bool drawn = s2d_begin_srgb_pass(&renderer->srgb, &renderer->saved, area, desc->keep_contents) &&
                       s2d_execute_plan(renderer, scene, store, area);
    renderer->srgb.picture.needed = renderer->draws;
    renderer->srgb.contents.needed = desc->keep_contents ? renderer->draws : renderer->srgb.contents.needed;
    s2d_end_srgb_pass(&renderer->srgb, &renderer->saved, area, drawn);
    return drawn;
}

static void reset_costs(s2d_renderer *renderer) {
    renderer->stats = (s2d_renderer_stats){0};
    renderer->calls.count = 0;
}

static bool take_steps(s2d_renderer *renderer, s2d_scene *scene, s2d_area area, const s2d_draw_desc *desc,
                       s2d_scene_role role) {
    s2d_gpu_scene *gpu_scene = s2d_gpu_scene_of(renderer, scene);
    s2d_gpu_store *gpu_store = gpu_scene ? s2d_gpu_store_of(renderer, scene->assets) : NULL;
    const bool prepared = gpu_store && s2d_prepare_draw(scene, area.width, area.height);
    s2d_renderer_stats *stats = &renderer->stats;

    if (!prepared) {
        return false;
    }
    const bool encodes_srgb =
        desc->exclusive ? renderer->srgb.first_framebuffer_encodes : s2d_target_encodes_srgb(&renderer->context);
    if (desc->exclusive) {
        s2d_take_state(&renderer->context, &renderer->saved, area.width, area.height);
    } else {
        s2d_borrow_state(&renderer->context, &renderer->saved);
    }
    renderer->context.gl.BindVertexArray(renderer->quad_array);
    s2d_sweep_gpu_scenes(renderer);
    s2d_sweep_gpu_stores(renderer);
    s2d_release_unused_surfaces(renderer);
    s2d_sweep_offscreens(&renderer->context, &renderer->offscreens, renderer->draws);
    s2d_upload_ahead(renderer, gpu_store);
    /* The alpha that a game leaves in its window is seldom meant as coverage. */
    const bool over_opaque = desc->keep_contents ? renderer->saved.framebuffer == 0 : desc->background.a == UINT8_MAX;
    const s2d_frame_setup setup = {role, desc, over_opaque, &renderer->offscreens.all, s2d_picture_state(scene)};
    const bool planned = s2d_plan_frame(&renderer->allocator, &gpu_scene->plan, scene, &setup);
    s2d_begin_phase(scene, S2D_PHASE_GL);
    const bool drawn = planned && s2d_upload_scene(renderer, gpu_scene) &&
                       execute(renderer, gpu_scene, gpu_store, area, desc, encodes_srgb && role != S2D_SCENE_OUTGOING);
    s2d_return_state(&renderer->saved);
    stats->bytes_uploaded = stats->vertex_bytes + stats->index_bytes + stats->texture_bytes;
    return drawn;
}

static bool draw(s2d_renderer *renderer, s2d_scene *scene, s2d_area area, const s2d_draw_desc *desc,
                 s2d_scene_role role) {
    const int outer = s2d_begin_phase(scene, S2D_PHASE_LAYOUT);
    const bool drawn = take_steps(renderer, scene, area, desc, role);
    s2d_end_phase(scene, outer);
    return drawn;
}

/* What the game reads of its last draw, while another draw is left out of that. */
typedef struct costs {
    s2d_renderer_stats stats;
    s2d_call_array calls;
} costs;

static costs set_costs_aside(s2d_renderer *renderer) {
    const costs kept = {renderer->stats, renderer->calls};
    renderer->calls = renderer->spare_calls;
    renderer->spare_calls = (s2d_call_array){0};
    reset_costs(renderer);
    return kept;
}

static void put_costs_back(s2d_renderer *renderer, const costs *kept) {
    S2D_FREE_ARRAY(&renderer->allocator, &renderer->spare_calls);
    renderer->spare_calls = renderer->calls;
    renderer->calls = kept->calls;
    renderer->stats = kept->stats;
}

static bool draw_overlay(s2d_renderer *renderer, s2d_scene *scene, s2d_area area, const s2d_draw_desc *desc) {
    renderer->overlay = renderer->overlay ? renderer->overlay : s2d_overlay_create(&renderer->allocator);
    s2d_scene *overlay =
        renderer->overlay ? s2d_overlay_show(renderer->overlay, scene, &renderer->stats, desc->overlay) : NULL;
    if (!overlay) {
        return false;
    }
    const costs kept = set_costs_aside(renderer);
    const bool drawn = draw(renderer, overlay, area,
                            &(s2d_draw_desc){.keep_contents = true, .exclusive = desc->exclusive}, S2D_SCENE_ALONE);
    put_costs_back(renderer, &kept);
    return drawn;
}

/* It has a store of its own, with glyphs and a page, in which no time passes while it is not drawn. */
static void release_unused_overlay(s2d_renderer *renderer, const s2d_draw_desc *desc) {
    if (desc->overlay) {
        renderer->overlay_needed = renderer->draws;
    } else if (renderer->overlay && renderer->draws - renderer->overlay_needed > S2D_LONG_UNUSED) {
        s2d_overlay_destroy(renderer->overlay);
        renderer->overlay = NULL;
    }
}

static void count_draw(s2d_assets *assets) {
    assets->draws++;
    if (assets->text) {
        assets->release_unused_glyphs(assets->text);
    }
}

/* With the scene that it is replacing, if any. A capture leaves the target of that one as it was too. */
static bool draw_both(s2d_renderer *renderer, s2d_scene *scene, s2d_area area, const s2d_draw_desc *desc,
                      s2d_draw_purpose purpose) {
    s2d_scene *old = scene->cameras->transition.old;
    if (!old || old->locked || old->closing) {
        return draw(renderer, scene, area, desc, S2D_SCENE_ALONE);
    }
    const s2d_target before = old->target;
    s2d_scene_enter(old);
    if (old->assets != scene->assets) {
        count_draw(old->assets);
    }
    s2d_retarget(old, (s2d_target){area.width, area.height, scene->target.pixel_ratio});
    const bool drawn = draw(renderer, old, area, desc, S2D_SCENE_OUTGOING);
    if (purpose == S2D_FOR_CAPTURE) {
        s2d_retarget(old, before);
    }
    s2d_scene_leave(old);
    return drawn && draw(renderer, scene, area, desc, S2D_SCENE_INCOMING);
}

bool s2d_draw_scene(s2d_renderer *renderer, s2d_scene *scene, s2d_area area, const s2d_draw_desc *desc,
                    s2d_draw_purpose purpose, const char *call) {
    if (!s2d_check_unlocked(scene, call) || !s2d_check_overlay(desc->overlay, call)) {
        return false;
    }
    s2d_scene_enter(scene);
    renderer->drawing = true;
    renderer->draws += !desc->uncounted;
    count_draw(scene->assets);
    release_unused_overlay(renderer, desc);
    const costs kept = desc->uncounted ? set_costs_aside(renderer) : (costs){0};
    reset_costs(renderer);
    const bool drawn = (draw_both(renderer, scene, area, desc, purpose) &&
                        (!desc->overlay || draw_overlay(renderer, scene, area, desc))) ||
                       s2d_fail_within(call);
    if (desc->uncounted) {
        put_costs_back(renderer, &kept);
    }
    if (purpose == S2D_FOR_DISPLAY) {
        scene->cameras->drawn_state = drawn ? s2d_picture_state(scene) : 0;
    }
    s2d_scene_leave(scene);
    renderer->drawing = false;
    return drawn;
}

bool s2d_find_area(const s2d_renderer *renderer, const s2d_draw_desc *desc, s2d_area *area, const char *call) {
    GLint viewport[4] = {0};
    if (desc->width == 0 || desc->height == 0) {
        renderer->context.gl.GetIntegerv(GL_VIEWPORT, viewport);
    }
    *area = (s2d_area){desc->width ? 0 : viewport[0], desc->height ? 0 : viewport[1],
                       desc->width ? desc->width : viewport[2], desc->height ? desc->height : viewport[3]};
    if (area->width <= 0 || area->height <= 0) {
        return s2d_fail(call, "a target of %d x %d has no area: give a size, or set GL's viewport", area->width,
                        area->height);
    }
    const int longest = renderer->context.longest_target_side;
    return (area->width <= longest && area->height <= longest) ||
           s2d_fail(call, "a target of %d x %d is too large: this GL context allows %d a side", area->width,
                    area->height, longest);
}

static bool check_framebuffer(const s2d_renderer *renderer, const char *call) {
    const GLenum status = renderer->context.gl.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    return status == GL_FRAMEBUFFER_COMPLETE ||
           s2d_fail(call, "the bound framebuffer is incomplete (status 0x%04X)", status);
}

bool s2d_renderer_draw(s2d_renderer *renderer, s2d_scene *scene, const s2d_draw_desc *desc) {
    const s2d_draw_desc given = desc ? *desc : (s2d_draw_desc){0};
    if (!S2D_PRESENT(renderer, "renderer") || !S2D_PRESENT(scene, "scene")) {
        return false;
    }
    if (given.exclusive && (given.width == 0 || given.height == 0)) {
        return s2d_fail(__func__, "an exclusive draw cannot ask GL for its viewport: give a size");
    }
    if (s2d_context_is_lost(&renderer->context)) {
        return true; /* a game goes on, unseen, until the browser gives the context back */
    }
    s2d_area area;
    const bool trusted = given.exclusive && !renderer->drawing && !s2d_context_was_left(&renderer->context) &&
                         !s2d_context_was_restored(&renderer->context);
    if (!(trusted || s2d_check_renderer(renderer, __func__)) || !s2d_find_area(renderer, &given, &area, __func__) ||
        !(given.exclusive || check_framebuffer(renderer, __func__))) {
        return false;
    }
    renderer->drawn = area;
    return s2d_draw_scene(renderer, scene, area, &given, S2D_FOR_DISPLAY, __func__);
}
