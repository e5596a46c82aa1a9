/* Starts, advances and ends a transition between two scenes. */
#include "assets/material.h"
#include "frame/transitions.h"
#include "motion/easing.h"
#include "scene/callbacks.h"
#include "ui/pins.h"

/* Returns the old scene if it is to be destroyed, which runs the game's code and so comes last. */
static s2d_scene *stop(s2d_transition *transition) {
    const s2d_transition ended = *transition;
    if (!ended.old) {
        return NULL;
    }
    s2d_list_remove(&transition->of_old.link);
    *transition = (s2d_transition){0};
    ended.scene->cameras->drawn_state = 0;
    if (ended.desc.gradient) {
        s2d_texture_drop(ended.desc.gradient);
    }
    if (ended.desc.material) {
        s2d_material_drop(ended.desc.material);
    }
    return ended.desc.destroy_old ? ended.old : NULL;
}

static void lose_old(s2d_dependent *dependent) {
    stop(S2D_OWNER(dependent, s2d_transition, of_old));
}

static bool is_ending(const s2d_scene *scene) {
    return scene->closing || scene->destroy_pending;
}

/* One that is on its way out already is left to that. */
static void destroy_old(s2d_scene *old) {
    if (old && !is_ending(old)) {
        s2d_scene_destroy(old);
    }
}

static bool check_numbers(const s2d_transition_desc *desc, const char *call) {
    if ((unsigned)desc->type > S2D_TRANSITION_MATERIAL) {
        return s2d_fail(call, "%d is not an s2d_transition_type", (int)desc->type);
    }
    if ((unsigned)desc->direction > S2D_TRANSITION_DOWN) {
        return s2d_fail(call, "%d is not an s2d_transition_direction", (int)desc->direction);
    }
    if (!s2d_check_ease(desc->ease, 0, call)) {
        return false;
    }
    if (!s2d_finite2(desc->seconds, desc->softness)) {
        return s2d_fail_not_finite(call);
    }
    if (desc->seconds < 0) {
        return s2d_fail(call, "%g seconds is negative", desc->seconds);
    }
    return (desc->softness >= 0 && desc->softness <= 1) ||
           s2d_fail(call, "a softness of %g is not from 0 to 1", desc->softness);
}

static bool resolve(const s2d_scene *scene, s2d_transition_desc *desc, const char *call) {
    const s2d_color color = desc->color;
    desc->color = color.r || color.g || color.b || color.a ? color : (s2d_color){0, 0, 0, 255};
    desc->seconds = desc->seconds == 0 ? 0.5F : desc->seconds;
    if (!check_numbers(desc, call) || !s2d_check_texture_store(desc->gradient, scene->assets, call)) {
        return false;
    }
    if ((desc->gradient && desc->type != S2D_TRANSITION_WIPE) ||
        (desc->material && desc->type != S2D_TRANSITION_MATERIAL)) {
        return s2d_fail(call, "a gradient needs the type S2D_TRANSITION_WIPE, and a material S2D_TRANSITION_MATERIAL");
    }
    if (desc->type != S2D_TRANSITION_MATERIAL) {
        return true;
    }
    if (!desc->material) {
        return s2d_fail_null(call, "material");
    }
    return s2d_check_store(desc->material->assets, scene->assets, "material", call) &&
           (s2d_material_set_float(desc->material, "progress", 0) || s2d_fail_within(call));
}

static void advance(s2d_scene *scene, float seconds) {
    const double slack = 1e-5; /* as an action has */
    s2d_transition *transition = &scene->cameras->transition;
    s2d_scene *old = transition->old;
    transition->elapsed += seconds;
    if (transition->elapsed + slack >= transition->desc.seconds) {
        s2d_scene_end_transition(scene);
        return;
    }
    const float share = (float)(transition->elapsed / transition->desc.seconds);
    transition->progress = s2d_clamp(s2d_ease_apply(transition->desc.ease, share), 0, 1);
    if (transition->desc.material) {
        s2d_material_set_float(transition->desc.material, "progress", transition->progress);
    }
    if (!old->in_update && !old->locked && !is_ending(old)) {
        s2d_retarget(old, scene->target);
        s2d_scene_update(old, seconds);
    }
}

bool s2d_scene_start_transition(s2d_scene *scene, s2d_scene *old, const s2d_transition_desc *desc) {
    s2d_transition_desc given = desc ? *desc : (s2d_transition_desc){0};
    if (!S2D_PRESENT(scene, "scene") || !S2D_PRESENT(old, "old scene") || !s2d_check_unlocked(scene, __func__) ||
        !s2d_check_unlocked(old, __func__)) {
        return false;
    }
    if (scene == old || is_ending(scene) || is_ending(old)) {
        return s2d_fail(__func__, scene == old ? "the old scene is the new one" : "a scene is being destroyed");
    }
    if (!resolve(scene, &given, __func__)) {
        return false;
    }
    if (given.gradient) {
        s2d_texture_hold(given.gradient);
    }
    if (given.material) {
        s2d_ref_hold(&given.material->refs);
    }
    s2d_transition *transition = &scene->cameras->transition;
    s2d_scene *ended[] = {stop(transition), stop(&old->cameras->transition)};
    *transition = (s2d_transition){
        scene, old, .of_old.end = lose_old, .desc = given, .advance = advance, .combine = s2d_add_transition};
    s2d_list_push(&old->dependents, &transition->of_old.link);
    /* A game may turn back half way, to a scene that was to be destroyed. */
    for (size_t i = 0; i < S2D_COUNT_OF(ended); i++) {
        ended[i] = ended[i] == scene || ended[i] == old ? NULL : ended[i];
        if (ended[i]) {
            s2d_scene_enter(ended[i]);
        }
    }
    for (size_t i = 0; i < S2D_COUNT_OF(ended); i++) {
        if (ended[i]) {
            destroy_old(ended[i]);
            s2d_scene_leave(ended[i]);
        }
    }
    return true;
}

bool s2d_scene_end_transition(s2d_scene *scene) {
    if (!S2D_PRESENT(scene, "scene")) {
        return false;
    }
    destroy_old(stop(&scene->cameras->transition));
    return true;
}

s2d_scene *s2d_scene_get_outgoing(s2d_scene *scene) {
    return S2D_PRESENT(scene, "scene") ? scene->cameras->transition.old : NULL;
}

float s2d_scene_get_transition_progress(s2d_scene *scene) {
    if (!S2D_PRESENT(scene, "scene")) {
        return 0;
    }
    return scene->cameras->transition.old ? scene->cameras->transition.progress : 1;
}
