/* What the built-in properties do to their node's bounds, for tweens by name and for keyframes. */
#include "assets/frame.h"
#include "assets/material.h"
#include "motion/claims.h"
#include "scene/effects.h"
#include "scene/filters.h"
#include "scene/sprite_effects.h"
#include "scene/variants.h"

#include <scene2d/scene2d.h>
#include <string.h>

typedef enum effect {
    MOVES = S2D_ACTION_MOVE,
    TURNS = S2D_ACTION_ROTATE,
    SCALES = S2D_ACTION_SCALE,
    RESIZES = S2D_ACTION_RESIZE,
    SKEWS = S2D_ACTION_SKEW,
    TINTS = S2D_ACTION_TINT,
    FADES = S2D_ACTION_FADE,
    FLASHES = S2D_ACTION_FLASH,
    SHOWS = S2D_ACTION_BLINK,
    PAINTS, /* no plain action has these */
    GROWS,  /* by as much as it changes */
    ANCHORS,
    CLIPS,
    FILTERS,
    FRAMES,
    FLIPS,
    OUTLINES,
    LETTERS,
    STROKES,
    OPENS,
    EMITS,
    THROWS,
    UNKNOWN
} effect;

/* Those that are left out start something, set how time runs, or have bounds that only setting them would tell. */
static const struct {
    const char *kind, *record; /* or NULL */
    effect what;
    const char *names; /* of properties, or of the record's members, each before a space */
} effects[] = {{NULL, NULL, MOVES, "position "},
               {NULL, NULL, TURNS, "rotation "},
               {NULL, NULL, SCALES, "scale "},
               {NULL, NULL, RESIZES, "size "},
               {NULL, NULL, SKEWS, "skew "},
               {NULL, NULL, TINTS, "color "},
               {NULL, NULL, FADES, "opacity "},
               {NULL, NULL, FLASHES, "flash "},
               {NULL, NULL, SHOWS, "visible "},
               {NULL, NULL, ANCHORS, "anchor "},
               {NULL, NULL, PAINTS, "flash-color material-values glow unlit blend z y-sort-offset draw-layer "},
               {NULL, "clip-rect", CLIPS, "x y w h "},
               {NULL, "filters", FILTERS, "amount radius offset "},
               {NULL, "filters", PAINTS, "threshold color matrix "},
               {"sprite", NULL, FRAMES, "frame "},
               {"sprite", NULL, FLIPS, "flip-x flip-y "},
               {"sprite", NULL, OUTLINES, "outline-width "},
               {"sprite", NULL, PAINTS, "outline-color "},
               {"label", NULL, PAINTS, "text-color revealed "},
               {"label", NULL, LETTERS, "outline-width outline-color shadow-offset shadow-color "},
               {"shape", NULL, PAINTS, "fill corner-radius "},
               {"shape", "fill-gradient", PAINTS, "from to "},
               {"shape", NULL, STROKES, "stroke-width stroke-color "},
               {"shape", "points", GROWS, "point "},
               {"mesh", "triangles", GROWS, "vertices "},
               {"tiled sprite", NULL, PAINTS, "offset tile-scale "},
               {"progress bar", NULL, PAINTS, "value "},
               {"light", "light", PAINTS, "color intensity falloff edge height shadows softness "},
               {"light", "light", GROWS, "radius "},
               {"light", "light", OPENS, "angle "},
               {"trail", "trail", PAINTS, "color end-color "},
               {"emitter", "emitter", EMITS,
                "rate direction orbit-speed start-rotation end-rotation start-color end-color start-color-variance "
                "end-color-variance "},
               {"emitter", "emitter", THROWS,
                "position-variance speed gravity radial-acceleration tangential-acceleration start-radius end-radius "
                "start-size end-size "}};

static bool is_among(const char *name, const char *names) {
    const size_t length = strlen(name);
    while (*names && !(strncmp(names, name, length) == 0 && names[length] == ' ')) {
        names += strcspn(names, " ") + 1;
    }
    return *names != '\0';
}

/* The first member that its path names, past any index into a list of records. */
static const char *member_of(const s2d_binding *binding) {
    const s2d_property_desc *desc = binding->top;
    for (size_t i = 0; i < binding->step_count &&
                       (i == 0 || (i == 1 && desc == binding->top->item && desc->type == S2D_VARIANT_RECORD));
         i++) {
        desc = s2d_member_desc(desc, binding->steps[i]);
    }
    return desc->name ? desc->name : "";
}

/* A game's kind cannot have a property with the name of one that all nodes have. */
static effect effect_of(const s2d_binding *binding) {
    for (size_t i = 0; i < S2D_COUNT_OF(effects) && !binding->camera; i++) {
        const char *kind = effects[i].kind, *record = effects[i].record, *name = binding->top->name;
        if ((!kind || (binding->kind->built_in && strcmp(kind, binding->kind->name) == 0)) &&
            (!record || strcmp(record, name) == 0) && is_among(record ? member_of(binding) : name, effects[i].names)) {
            return effects[i].what;
        }
    }
    return UNKNOWN;
}

bool s2d_can_be_claimed(const s2d_binding *binding) {
    return effect_of(binding) != UNKNOWN;
}

static float longer_side(s2d_box box) {
    return s2d_max(box.x1 - box.x0, box.y1 - box.y0);
}

/* The values with `now` among them, and with what an ease may add. */
static s2d_box span_of(s2d_values values, s2d_vec2 now) {
    const s2d_box box = s2d_box_with_point(values.box, now);
    const float x = (box.x1 - box.x0) * values.overshoot, y = (box.y1 - box.y0) * values.overshoot;
    return (s2d_box){box.x0 - x, box.y0 - y, box.x1 + x, box.y1 + y};
}

static float distance(s2d_vec2 a, s2d_vec2 b) {
    return s2d_max(fabsf(a.x - b.x), fabsf(a.y - b.y));
}

/* Of a whole vector, or of one of its axes. */
static bool measure_transform(const s2d_binding *binding, s2d_action_type type, s2d_box span, s2d_reach *reach) {
    const s2d_vec2 now = s2d_point_of_variant(s2d_binding_get(
        (s2d_binding){binding->node, .desc = binding->top, .top = binding->top, .kind = binding->kind}));
    if (binding->step_count > 0) {
        span = binding->steps[0] == 0 ? (s2d_box){span.x0, now.y, span.x1, now.y}
                                      : (s2d_box){now.x, span.y0, now.x, span.y1};
    }
    return s2d_measure_span(binding->node.scene, binding->node.index, type, span, reach);
}

/* One that is off now has no reach. Too high an amount is refused, which leaves one that depends on the frame rate. */
static bool measure_filter(const s2d_binding *binding, s2d_box span, s2d_claim *claim) {
    const s2d_filter_desc *filter =
        &s2d_filters_of(binding->node.scene, binding->node.index)->filters.items[binding->steps[0]];
    const bool is_amount = strcmp(member_of(binding), "amount") == 0;
    const float most_radii = 3;
    claim->filter_margin = most_radii * (filter->radius + (is_amount ? 0 : longer_side(span))) +
                           hypotf(filter->offset.x, filter->offset.y);
    return !is_amount || span.x1 <= s2d_most_amount(filter->type);
}

/* Setting a frame would stop an animation. */
static bool measure_frames(s2d_node sprite, const s2d_keyframe_track *track, s2d_claim *claim) {
    const s2d_nodes *nodes = &sprite.scene->nodes;
    const s2d_shape now = nodes->shapes[sprite.index];
    const s2d_material *material = s2d_material_of(sprite.scene, sprite.index);
    float resizing = 0;
    for (size_t i = 0; i < track->key_count; i++) {
        const s2d_frame *frame = track->keys[i].value.frame;
        if (!frame) {
            return false;
        }
        resizing = s2d_max(resizing, distance(now.size, s2d_frame_world_size(frame)));
        claim->anchoring = s2d_max(claim->anchoring, distance(now.anchor, frame->desc.pivot));
    }
    claim->reach.resizing = s2d_has_flag(nodes, sprite.index, S2D_SIZE_SET) ? 0 : resizing;
    claim->margin = s2d_max(now.size.x, now.size.y) * (S2D_SOFT_EDGE + (material ? material->padding : 0));
    return !S2D_IS(nodes, animated, sprite.index);
}

static bool measure_stroke(s2d_node shape, float change, s2d_claim *claim) {
    const s2d_stroke_style style = s2d_shape_get_stroke_style(shape);
    claim->margin = (s2d_shape_get_stroke_width(shape) + change) * s2d_max(style.miter_limit, 2) / 2;
    return !style.in_pixels;
}

/* A transparent outline or shadow is no part of the bounds now. */
static float margin_of_letters(s2d_node label, float change) {
    const float slant = 2;
    return slant * (s2d_label_get_outline_width(label) + change) +
           distance(s2d_label_get_shadow_offset(label), (s2d_vec2){0, 0});
}

static bool measure(const s2d_binding *binding, effect what, s2d_values values, s2d_variant now, s2d_claim *claim) {
    const s2d_node node = binding->node;
    const s2d_vec2 size = node.scene->nodes.shapes[node.index].size;
    const s2d_box span = span_of(values, s2d_point_of_variant(now));
    const float change = now.type == S2D_VARIANT_INT ? 0 : longer_side(span); /* as a colour's channel is */
    switch (what) {
    case MOVES:
    case TURNS:
    case SCALES:
    case RESIZES:
    case SKEWS:
        return measure_transform(binding, (s2d_action_type)what, span, &claim->reach);
    case SHOWS:
        return !s2d_side_get(node.scene, S2D_SIDE_LAYOUT, node.index) && !s2d_set_has(&node.scene->masks, node.index);
    case ANCHORS:
        claim->anchoring = change;
        return true;
    case CLIPS: /* which culls nothing while it sleeps */
        return s2d_clip_of(node.scene, node.index)->has_rect;
    case FILTERS:
        return measure_filter(binding, span, claim);
    case FRAMES:
        return values.track && measure_frames(node, values.track, claim);
    case STROKES:
        return measure_stroke(node, change, claim);
    case EMITS: /* a rate of 0 would end a burst's stream for good */
        claim->retraced = true;
        return span.x0 > 0 || s2d_emitter_get_desc(node).burst == 0 || strcmp(member_of(binding), "rate") != 0;
    case THROWS:
        claim->retraced = true;
        claim->emission = change;
        return true;
    case UNKNOWN:
        return false;
    default:
        claim->margin = what == GROWS                       ? change
                        : what == FLIPS || what == OUTLINES ? change + S2D_SOFT_EDGE * s2d_max(size.x, size.y)
                        : what == LETTERS                   ? margin_of_letters(node, change)
                        : what == OPENS                     ? s2d_light_get_desc(node).radius
                                                            : 0;
        return true;
    }
}

bool s2d_claim_property(s2d_claims *claims, const s2d_binding *binding, s2d_values values) {
    const effect what = effect_of(binding);
    const s2d_error before = s2d_error_save();
    const s2d_variant now = what != UNKNOWN ? s2d_binding_get(*binding) : (s2d_variant){0};
    s2d_error_restore(&before);
    s2d_claim claim = {.properties = what < PAINTS                       ? 1U << what
                                     : what == ANCHORS || what == FRAMES ? 1U << S2D_ACTION_RESIZE
                                                                         : 0};
    /* An item that is missing is left alone, and adding it would wake the node. */
    return what != UNKNOWN &&
           (!now.type || (measure(binding, what, values, now, &claim) && s2d_claim_path(claims, binding, &claim)));
}
