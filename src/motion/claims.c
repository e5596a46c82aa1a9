#include "motion/claims.h"

#include "motion/easing.h"

#include <string.h>

bool s2d_claim_node(s2d_node node, const s2d_claim *claim) {
    static const s2d_side_type type = {S2D_SIDE_CLAIM, sizeof(s2d_claim), NULL};
    s2d_claim *all = s2d_side_edit_quietly(node.scene, &type, node.index);
    if (!all || (claim->properties & s2d_properties_of_node(node.scene, node.index)) ||
        ((claim->properties & all->properties) && (claim->exclusive || all->exclusive))) {
        return false;
    }
    s2d_add_reach(&all->reach, &claim->reach);
    all->anchoring += claim->anchoring;
    all->margin += claim->margin;
    all->filter_margin += claim->filter_margin;
    all->emission += claim->emission;
    all->properties |= claim->properties;
    all->exclusive |= claim->exclusive;
    all->retraced |= claim->retraced;
    all->player = claim->player.scene ? claim->player : all->player;
    return all->anchoring + all->margin + all->filter_margin + all->emission < S2D_FARTHEST_REACH;
}

bool s2d_bindings_overlap(const s2d_binding *a, const s2d_binding *b) {
    const size_t shared = a->step_count < b->step_count ? a->step_count : b->step_count;
    return a->node.index == b->node.index && a->top == b->top && a->camera_serial == b->camera_serial &&
           memcmp(a->steps, b->steps, shared * sizeof *a->steps) == 0;
}

bool s2d_claim_path(s2d_claims *claims, const s2d_binding *binding, const s2d_claim *claim) {
    for (size_t i = 0; i < claims->count && claims->items[i].owner != claims->owner; i++) {
        if (s2d_bindings_overlap(claims->items[i].binding, binding)) {
            return false;
        }
    }
    if (claims->count == S2D_MOST_CLAIMS) {
        return false;
    }
    claims->items[claims->count].owner = claims->owner;
    claims->items[claims->count++].binding = binding;
    return s2d_claim_node(binding->node, claim);
}

s2d_vec2 s2d_point_of_variant(s2d_variant value) {
    const double given = value.type == S2D_VARIANT_FLOAT ? value.number
                         : value.type == S2D_VARIANT_INT ? (double)value.integer
                                                         : 0;
    const float number = (float)fmin(fmax(given, -1e30), 1e30);
    return value.type == S2D_VARIANT_VEC2 ? value.vec2 : (s2d_vec2){number, number};
}

static s2d_box with_value(s2d_box box, s2d_variant value) {
    return value.type ? s2d_box_with_point(box, s2d_point_of_variant(value)) : box;
}

/* A step may set off from where any other leaves its property. */
static bool claim_for_step(s2d_claims *claims, s2d_run *run, s2d_task *step) {
    const s2d_named_tween *tween = s2d_named_tween_of(run, step);
    s2d_values values = {S2D_EMPTY_BOX, .overshoot = s2d_most_overshoot(step->ease, *s2d_ease_parameter_of(run, step))};
    for (s2d_task *other = s2d_step_before(run, NULL); other; other = s2d_step_before(run, other)) {
        const s2d_named_tween *others = other->named ? s2d_named_tween_of(run, other) : NULL;
        if (!others || !s2d_bindings_overlap(&tween->binding, &others->binding)) {
            continue;
        }
        if (other != step && s2d_may_run_together(run, step, other)) {
            return false;
        }
        values.box = with_value(with_value(with_value(values.box, others->goal), others->from), others->origin);
    }
    return tween->driver->claim(claims, &tween->binding, values);
}

bool s2d_claim_for_run(s2d_claims *claims, s2d_run *run) {
    claims->owner = run;
    for (s2d_task *step = s2d_step_before(run, NULL); step; step = s2d_step_before(run, step)) {
        if (step->named && !claim_for_step(claims, run, step)) {
            return false;
        }
    }
    return true;
}

static void flip_hidden(s2d_scene *scene, uint32_t slot) {
    scene->nodes.traits[slot].flags ^= S2D_HIDDEN;
    s2d_set_add(&scene->dirty[S2D_DIRTY_STYLE], slot);
}

void s2d_show_if_claimed(s2d_scene *scene, uint32_t slot) {
    s2d_claim *claim = s2d_claim_on(scene, slot);
    if (claim && (claim->properties & 1U << S2D_ACTION_BLINK) && s2d_has_flag(&scene->nodes, slot, S2D_HIDDEN)) {
        claim->hidden = true;
        flip_hidden(scene, slot);
        if (scene->ui) {
            scene->show_ui(scene, slot);
        }
    }
}

void s2d_drop_claim(s2d_scene *scene, uint32_t slot) {
    const s2d_claim *claim = s2d_claim_on(scene, slot);
    if (claim && claim->hidden) {
        flip_hidden(scene, slot);
    }
    if (claim) {
        s2d_side_remove(scene, S2D_SIDE_CLAIM, slot);
    }
}
