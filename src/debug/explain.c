/* Why a node is not on screen. Each step finds its reason and words it, or leaves the question to the next. */
#include "debug/backgrounds.h"
#include "nodes/lights/light.h"
#include "picking/probe.h"
#include "scene/bounds.h"
#include "scene/callbacks.h"
#include "scene/effects.h"
#include "scene/style.h"
#include "scene/transform_pass.h"
#include "scene/writer.h"

#include <scene2d/debug.h>

typedef struct question {
    s2d_scene *scene;
    uint32_t slot;
    s2d_writer *answer; /* has the node's name already */
} question;

/* What a step returns when it finds nothing wrong. */
#define NO_REASON S2D_VISIBILITY_ON_SCREEN

static void name_culprit(const question *q, uint32_t culprit) {
    if (culprit == q->slot) {
        s2d_write(q->answer, "it");
    } else {
        s2d_write(q->answer, "its ancestor ");
        s2d_write_node(q->answer, s2d_handle(q->scene, culprit));
    }
}

static s2d_visibility check_hidden(const question *q) {
    for (uint32_t above = q->slot; above; above = q->scene->nodes.parents[above]) {
        if (s2d_has_flag(&q->scene->nodes, above, S2D_HIDDEN)) {
            s2d_write(q->answer, " is hidden");
            if (above != q->slot) {
                s2d_write(q->answer, " by ");
                name_culprit(q, above);
            }
            return S2D_VISIBILITY_HIDDEN;
        }
    }
    return NO_REASON;
}

static double own_alpha(const s2d_nodes *nodes, uint32_t slot) {
    return nodes->opacities[slot] * (nodes->colors[slot].a / 255.0);
}

static s2d_visibility check_transparent(const question *q) {
    const s2d_nodes *nodes = &q->scene->nodes;
    uint32_t faintest = q->slot;
    double alpha = 1;
    for (uint32_t above = q->slot; above; above = nodes->parents[above]) {
        alpha *= own_alpha(nodes, above);
        faintest = own_alpha(nodes, above) < own_alpha(nodes, faintest) ? above : faintest;
    }
    if (alpha >= S2D_FAINTEST) {
        return NO_REASON;
    }

    s2d_write(q->answer, " is transparent: ");
    name_culprit(q, faintest);
    if (nodes->opacities[faintest] * 255 <= (float)nodes->colors[faintest].a) {
        s2d_write(q->answer, " has an opacity of %g", nodes->opacities[faintest]);
    } else {
        s2d_write(q->answer, " has a colour with an alpha of %d", nodes->colors[faintest].a);
    }
    if (own_alpha(nodes, faintest) >= S2D_FAINTEST) {
        s2d_write(q->answer, ", the lowest of several that multiply");
    }
    return S2D_VISIBILITY_TRANSPARENT;
}

static s2d_visibility check_scale(const question *q) {
    const s2d_nodes *nodes = &q->scene->nodes;
    for (uint32_t above = q->slot; above; above = nodes->parents[above]) {
        s2d_wide_affine inverse;
        if (!s2d_wide_invert(s2d_widen(s2d_drawn_local_transform(q->scene, above)), &inverse)) {
            const bool by_scale = fabsf(nodes->scales_x[above] * nodes->scales_y[above]) < 1e-12F;
            s2d_write(q->answer, " is flattened: ");
            name_culprit(q, above);
            if (by_scale) {
                s2d_write(q->answer, " has a scale of %g x %g", nodes->scales_x[above], nodes->scales_y[above]);
            } else {
                s2d_write(q->answer, " has a skew, rotations or an additional transform that leave no area");
            }
            return S2D_VISIBILITY_ZERO_SCALE;
        }
    }
    return NO_REASON;
}

static s2d_visibility check_empty(const question *q) {
    const s2d_nodes *nodes = &q->scene->nodes;
    if (!S2D_IS(nodes, drawable, q->slot)) {
        s2d_write(q->answer, " draws nothing itself%s",
                  nodes->links[q->slot].first_child ? ": ask about its children" : ", and has no children");
        return S2D_VISIBILITY_EMPTY;
    }
    const s2d_rect picture = s2d_rect_of_box(s2d_local_bounds(q->scene, q->slot));
    /* A stroke in pixels is no part of the bounds. */
    const bool is_line = (picture.w > 0 || picture.h > 0) && s2d_pixel_margin_of(q->scene, q->slot) > 0;
    if ((picture.w > 0 && picture.h > 0) || is_line) {
        return NO_REASON;
    }
    s2d_write(q->answer, " has no area: its picture is %g x %g", picture.w, picture.h);
    return S2D_VISIBILITY_EMPTY;
}

static s2d_visibility check_camera(const question *q, const s2d_camera *camera) {
    const s2d_nodes *nodes = &q->scene->nodes;
    if (!(nodes->camera_masks[q->slot] & camera->desc.mask)) {
        uint32_t owner = q->slot;
        while (owner != S2D_ROOT_SLOT && !s2d_get_property(q->scene, owner, S2D_PROP_CAMERA_MASK).integer) {
            owner = nodes->parents[owner];
        }
        s2d_write(q->answer, " is masked out: ");
        name_culprit(q, s2d_get_property(q->scene, owner, S2D_PROP_CAMERA_MASK).integer ? owner : q->slot);
        s2d_write(q->answer, " has the camera mask 0x%X, which shares no bit with the camera's 0x%X",
                  (unsigned)nodes->camera_masks[q->slot], (unsigned)camera->desc.mask);
        return S2D_VISIBILITY_CAMERA_MASK;
    }
    if (!camera->enabled) {
        s2d_write(q->answer, " is not drawn: the camera is disabled");
        return S2D_VISIBILITY_CAMERA_DISABLED;
    }
    return NO_REASON;
}

static s2d_visibility say_outside(const question *q, s2d_camera *camera) {
    const s2d_nodes *nodes = &q->scene->nodes;
    const s2d_space_view own =
        s2d_view_space(&camera->drawn.layout, s2d_drawn_space_of(camera, nodes->spaces[q->slot]), 0);
    const s2d_space_view *view = &own;
    const s2d_wide_affine to_view = s2d_wide_multiply(view->to_view, s2d_widen(s2d_space_transform(nodes, q->slot)));
    const s2d_wide_box box = s2d_wide_apply_box(&to_view, s2d_widen_box(s2d_local_bounds(q->scene, q->slot)));
    const s2d_wide_box shown = camera->drawn.layout.shown;
    const double gaps[] = {shown.x0 - box.x1, box.x0 - shown.x1, shown.y0 - box.y1, box.y0 - shown.y1};
    static const char *const sides[] = {"to the left", "to the right", "below", "above"};
    const char *joint = ",";
    s2d_write(q->answer, " is outside the view");
    for (size_t i = 0; i < S2D_COUNT_OF(gaps); i++) {
        if (gaps[i] >= 0 && view->shape != S2D_VIEW_NOTHING) {
            s2d_write(q->answer, "%s %g %s", joint, gaps[i], sides[i]);
            joint = " and";
        }
    }
    s2d_write(q->answer, ": in view space it spans (%g, %g) to (%g, %g), and the camera shows (%g, %g) to (%g, %g)",
              box.x0, box.y0, box.x1, box.y1, shown.x0, shown.y0, shown.x1, shown.y1);
    if (view->shape == S2D_VIEW_REPEATED) {
        s2d_write(q->answer, ". Its repeats miss the view too");
    }
    return S2D_VISIBILITY_OUTSIDE_VIEW;
}

static bool shows(s2d_probe probe, uint32_t slot, uint32_t ignored_layers, s2d_touch *touch) {
    probe.ignored_layers = ignored_layers;
    return s2d_probe_node(&probe, slot, touch);
}

/* `layer` is the space of the clip that leaves nothing. */
static s2d_visibility say_clipped(const question *q, uint32_t layer) {
    const uint32_t owner = q->scene->spaces.items[layer].slot;
    const s2d_clip *clip = s2d_clip_of(q->scene, owner);
    const s2d_rect rect = clip->rect;
    s2d_write(q->answer, " is clipped away: ");
    name_culprit(q, owner);
    if (s2d_is_alive(clip->mask)) {
        s2d_write(q->answer, " has the %smask ", clip->inverted ? "inverted " : "");
        s2d_write_node(q->answer, clip->mask);
    } else {
        s2d_write(q->answer, " has a clip rectangle from (%g, %g) to (%g, %g)", rect.x, rect.y, rect.x + rect.w,
                  rect.y + rect.h);
    }
    return S2D_VISIBILITY_CLIPPED;
}

/* Takes in the clips from the innermost outwards, until nothing is left. */
static uint32_t find_clip(const question *q, const s2d_probe *probe) {
    const s2d_drawn_space *drawn = s2d_drawn_space_of(probe->camera, q->scene->nodes.spaces[q->slot]);
    uint32_t layer = drawn->layer;
    s2d_touch touch;
    for (uint32_t depth = drawn->layer_depth; depth > 1 && shows(*probe, q->slot, depth - 1, &touch); depth--) {
        layer = s2d_drawn_space_of(probe->camera, layer)->outer_layer;
    }
    return layer;
}

/* Whether the box around the node overlaps the clip rectangle of the node that starts `layer`. */
static bool overlaps_rectangle(const question *q, s2d_camera *camera, uint32_t layer) {
    const s2d_drawn_space *own = s2d_drawn_space_of(camera, q->scene->nodes.spaces[q->slot]);
    const s2d_drawn_space *drawn = s2d_drawn_space_of(camera, layer);
    s2d_wide_affine to_layer = S2D_WIDE_IDENTITY;
    s2d_wide_invert(drawn->to_world, &to_layer);
    to_layer = s2d_wide_multiply(s2d_wide_multiply(to_layer, own->to_world),
                                 s2d_widen(s2d_space_transform(&q->scene->nodes, q->slot)));
    const s2d_wide_box box = s2d_wide_apply_box(&to_layer, s2d_widen_box(s2d_local_bounds(q->scene, q->slot)));
    return s2d_box_overlaps(s2d_box_around(box), drawn->own_clip);
}

/* It is outside the view, or outside a clip rectangle. If each leaves some of it, the outermost is named. */
static s2d_visibility say_culled(const question *q, s2d_camera *camera) {
    s2d_drawn_space unclipped = *s2d_drawn_space_of(camera, q->scene->nodes.spaces[q->slot]);
    unclipped.own_clip = S2D_ENDLESS_BOX;
    unclipped.clip = s2d_widen_box(S2D_ENDLESS_BOX);
    const s2d_space_view view = s2d_view_space(&camera->drawn.layout, &unclipped, 0);
    const s2d_corners quad = s2d_node_quad(q->scene, q->slot);
    uint32_t culprit = S2D_NO_SPACE;
    uint32_t layer = unclipped.layer;
    for (uint32_t depth = s2d_view_sees(&view, &quad) ? unclipped.layer_depth : 0; depth > 0; depth--) {
        culprit = s2d_clip_of(q->scene, q->scene->spaces.items[layer].slot)->has_rect ? layer : culprit;
        if (!overlaps_rectangle(q, camera, layer)) {
            break;
        }
        layer = s2d_drawn_space_of(camera, layer)->outer_layer;
    }
    return culprit == S2D_NO_SPACE ? say_outside(q, camera) : say_clipped(q, culprit);
}

/* What a developer who cannot see it wants to know next is whether something lies over it. */
static s2d_visibility say_on_screen(const question *q, s2d_camera *camera, s2d_wide_point pixel) {
    const s2d_layout *layout = &camera->drawn.layout;
    const float x = (float)(pixel.x / layout->pixel_ratio);
    const float y = (float)((layout->target.y - pixel.y) / layout->pixel_ratio);
    s2d_write(q->answer, " is %s, at (%.0f, %.0f) in %s", camera->render_target ? "drawn" : "on screen", floorf(x),
              floorf(y), camera->render_target ? "a camera's render target" : "the window");
    s2d_probe probe = {
        .camera = camera, .area = {pixel.x - 1e-3, pixel.y - 1e-3, pixel.x + 1e-3, pixel.y + 1e-3}, .min_alpha = 0.5};
    const uint32_t over = s2d_find_node_over(probe, q->slot);
    if (over) {
        s2d_write(q->answer, ", where ");
        s2d_write_node(q->answer, s2d_handle(q->scene, over));
        s2d_write(q->answer, " is drawn over it");
    }
    return S2D_VISIBILITY_ON_SCREEN;
}

static s2d_visibility check_backgrounds(const question *q, const s2d_probe *probe, s2d_wide_point pixel) {
    const s2d_camera *cover = s2d_background_over(probe->camera, pixel);
    if (!cover || s2d_probe_between_backgrounds(probe, q->slot, &pixel)) {
        return say_on_screen(q, probe->camera, pixel);
    }
    const s2d_color color = cover->desc.background;
    s2d_write(q->answer,
              " is painted over: a later camera, of order %d and mask 0x%X, has the opaque background (%d, %d, %d)",
              cover->desc.order, (unsigned)cover->desc.mask, color.r, color.g, color.b);
    return S2D_VISIBILITY_PAINTED_OVER;
}

static s2d_visibility check_pixels(const question *q, s2d_camera *camera) {
    const s2d_nodes *nodes = &q->scene->nodes;
    s2d_probe probe = {.camera = camera, .area = s2d_layout_pixels(&camera->drawn.layout)};
    s2d_touch touch;
    if (!s2d_wide_box_has_area(probe.area)) {
        s2d_write(q->answer, " is not drawn: the camera's viewport is outside the target");
        return S2D_VISIBILITY_OUTSIDE_VIEW;
    }
    const s2d_corners quad = s2d_node_quad(q->scene, q->slot);
    const s2d_space_view *view = &camera->visible->views.items[nodes->spaces[q->slot]];
    const s2d_space_view grown = s2d_view_grown(view, s2d_pixel_margin_of(q->scene, q->slot));
    if (!s2d_set_has(&camera->visible->members, q->slot) || !s2d_view_sees(&grown, &quad) ||
        (!s2d_view_sees(view, &quad) && !shows(probe, q->slot, 0, &touch))) {
        return say_culled(q, camera);
    }
    if (s2d_kind_of(q->scene, q->slot) == &s2d_light_kind) {
        s2d_write(q->answer, " is a light, and reaches into the view");
        return S2D_VISIBILITY_ON_SCREEN;
    }
    if (!shows(probe, q->slot, UINT32_MAX, &touch)) {
        if (S2D_IS(nodes, sprites, q->slot) && !camera->render_target) {
            return say_outside(q, camera);
        }
        s2d_write(q->answer, " draws nothing in the part of it that is in view");
        return S2D_VISIBILITY_EMPTY;
    }
    /* A material may draw where the texture has nothing. */
    probe.min_alpha = s2d_material_of(q->scene, q->slot) ? 0 : S2D_FAINTEST;
    if (!shows(probe, q->slot, UINT32_MAX, &touch)) {
        s2d_write(q->answer, " is transparent: its texture is, in the part that is in view");
        return S2D_VISIBILITY_TRANSPARENT;
    }
    return shows(probe, q->slot, 0, &touch) ? check_backgrounds(q, &probe, touch.pixel)
                                            : say_clipped(q, find_clip(q, &probe));
}

static s2d_visibility explain(const question *q, s2d_camera *camera) {
    static s2d_visibility (*const checks[])(const question *) = {check_hidden, check_transparent, check_scale,
                                                                 check_empty};
    s2d_visibility found = s2d_cull_all(q->scene) && s2d_begin_query(camera) ? NO_REASON : S2D_VISIBILITY_UNKNOWN;
    for (size_t i = 0; i < S2D_COUNT_OF(checks) && found == NO_REASON; i++) {
        found = checks[i](q);
    }
    found = found == NO_REASON ? check_camera(q, camera) : found;
    found = found == NO_REASON ? check_pixels(q, camera) : found;
    s2d_end_query(camera);
    return found;
}

typedef struct best_answer {
    s2d_camera *camera;
    s2d_visibility found;
} best_answer;

static bool takes_node(s2d_visibility found) {
    return found != S2D_VISIBILITY_UNKNOWN && found != S2D_VISIBILITY_CAMERA_MASK &&
           found != S2D_VISIBILITY_CAMERA_DISABLED;
}

/* The reasons are listed from the furthest from showing to the nearest. But a camera that takes the node may yet find
 * it empty or transparent, and knows more than one that does not. */
static bool is_nearer(s2d_visibility a, s2d_visibility b) {
    return takes_node(a) == takes_node(b) ? a > b : takes_node(a);
}

static s2d_visibility explain_for_all(const question *q) {
    const s2d_cameras *cameras = q->scene->cameras;
    s2d_writer unheard = s2d_start_writing(NULL, 0);
    best_answer window = {0};
    best_answer texture = {0};
    for (size_t i = 0; i < cameras->all.count; i++) {
        s2d_camera *camera = cameras->all.items[i];
        const s2d_visibility found = explain(&(question){q->scene, q->slot, &unheard}, camera);
        best_answer *best = camera->render_target ? &texture : &window;
        if (found == S2D_VISIBILITY_UNKNOWN) {
            return found;
        }
        *best = is_nearer(found, best->found) ? (best_answer){camera, found} : *best;
    }
    if (!takes_node(window.found) && is_nearer(texture.found, window.found)) {
        const s2d_visibility found = explain(q, texture.camera);
        return found == S2D_VISIBILITY_ON_SCREEN ? S2D_VISIBILITY_IN_RENDER_TARGET : found;
    }
    const s2d_visibility found = window.camera ? explain(q, window.camera) : S2D_VISIBILITY_UNKNOWN;
    if (found != S2D_VISIBILITY_ON_SCREEN && texture.found == S2D_VISIBILITY_ON_SCREEN) {
        s2d_write(q->answer, ". Another camera draws it into a render target");
    }
    return found;
}

static bool check_question(s2d_node node, const s2d_camera *camera, const char *call) {
    return (s2d_is_alive(node) || s2d_fail_node(node, call)) &&
           (!camera || camera->scene == node.scene || s2d_fail(call, "the node is in another scene than the camera")) &&
           s2d_check_unlocked(node.scene, call);
}

s2d_visibility s2d_node_explain_visibility(s2d_node node, s2d_camera *camera, char *text, size_t capacity) {
    if (capacity > 0 && !S2D_PRESENT(text, "text buffer")) {
        return S2D_VISIBILITY_UNKNOWN;
    }
    s2d_writer writer = s2d_start_writing(text, capacity);
    s2d_visibility found = S2D_VISIBILITY_UNKNOWN;
    if (check_question(node, camera, __func__)) {
        s2d_scene_enter(node.scene);
        s2d_refresh_node(node.scene, node.index);
        s2d_resolve_style(node.scene, node.index);
        s2d_write_node(&writer, node);
        const question q = {node.scene, node.index, &writer};
        found = camera ? explain(&q, camera) : explain_for_all(&q);
        if (found == S2D_VISIBILITY_UNKNOWN) {
            s2d_fail_within(__func__);
        }
        s2d_scene_leave(node.scene);
    }
    if (found == S2D_VISIBILITY_UNKNOWN) {
        writer = s2d_start_writing(text, capacity);
        s2d_write(&writer, "%s", s2d_last_error());
    }
    return found;
}
