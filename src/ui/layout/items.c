#include "ui/layout/items.h"

#include "scene/callbacks.h"
#include "scene/lifetime.h"
#include "scene/playback.h"

#include <scene2d/transform.h>

s2d_item *s2d_edit_item(s2d_node node, const char *call) {
    static const s2d_side_type type = {S2D_SIDE_LAYOUT, sizeof(s2d_item), NULL};
    s2d_catch_up(node.scene, node.index); /* its size is now needed on time */
    s2d_review_reshaping(node.scene, node.index);
    return s2d_ui_of(node.scene, call) ? s2d_side_edit(node.scene, &type, node.index, call) : NULL;
}

bool s2d_clone_item(s2d_node original, s2d_node copy, const char *call) {
    if (!s2d_item_of(original.scene, original.index)) {
        return true;
    }
    s2d_item *item = s2d_edit_item(copy, call);
    if (!item) {
        return false;
    }
    *item = *s2d_item_of(original.scene, original.index);
    item->needs_restyle = item->dirty = true;
    copy.scene->ui->any_inherited |= item->desc.direction != S2D_TEXT_DIRECTION_AUTO;
    s2d_mark_for_layout(copy.scene, copy.index, true);
    return true;
}

static bool check_desc(const s2d_layout_desc *desc, const char *call) {
    const struct {
        const char *name;
        float value;
    } lengths[] = {{"gap", desc->gap},
                   {"left padding", desc->padding.left},
                   {"right padding", desc->padding.right},
                   {"top padding", desc->padding.top},
                   {"bottom padding", desc->padding.bottom},
                   {"width", desc->width},
                   {"height", desc->height},
                   {"growth", desc->grow},
                   {"count of columns", (float)desc->columns}};
    const struct {
        const char *type;
        int value, last;
    } choices[] = {{"flow", (int)desc->flow, S2D_FLOW_STACK},
                   {"align", (int)desc->align_x, S2D_ALIGN_STRETCH},
                   {"align", (int)desc->align_y, S2D_ALIGN_STRETCH},
                   {"align", (int)desc->self_x, S2D_ALIGN_STRETCH},
                   {"align", (int)desc->self_y, S2D_ALIGN_STRETCH},
                   {"text_direction", (int)desc->direction, S2D_TEXT_DIRECTION_RTL},
                   {"layout_mode", (int)desc->mode, S2D_LAYOUT_OVER_VIEW}};
    for (size_t i = 0; i < S2D_COUNT_OF(lengths); i++) {
        if (!isfinite(lengths[i].value)) {
            return s2d_fail_not_finite(call);
        }
        if (lengths[i].value < 0 || lengths[i].value > S2D_LONGEST) {
            return s2d_fail(call, "the %s is %g, but must be from 0 to %g", lengths[i].name, lengths[i].value,
                            S2D_LONGEST);
        }
    }
    for (size_t i = 0; i < S2D_COUNT_OF(choices); i++) {
        if (choices[i].value < 0 || choices[i].value > choices[i].last) {
            return s2d_fail(call, "%d is not an s2d_%s", choices[i].value, choices[i].type);
        }
    }
    return true;
}

bool s2d_set_layout(s2d_node node, const s2d_layout_desc *desc, const char *call) {
    s2d_scene *scene = node.scene;
    s2d_item *item = check_desc(desc, call) && s2d_check_unlocked(scene, call) ? s2d_edit_item(node, call) : NULL;
    if (!item) {
        return false;
    }
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding, and -0 only costs a layout */
    if (item->known && memcmp(&item->desc, desc, sizeof *desc) == 0) {
        return true;
    }
    if (item->desc.direction != desc->direction) {
        s2d_restyle_subtree(scene, node.index);
    }
    /* A size that the game set before this call gives way to it. */
    const s2d_vec2 size = s2d_node_get_size(node);
    item->own[S2D_AXIS_X] = size.x != item->seen.size.x ? size.x : item->own[S2D_AXIS_X];
    item->own[S2D_AXIS_Y] = size.y != item->seen.size.y ? size.y : item->own[S2D_AXIS_Y];
    item->seen.size = size;
    item->desc = *desc;
    item->dirty = true;
    s2d_mark_for_layout(scene, node.index, true);
    return true;
}

static const s2d_kind layout_kind = {.name = "layout", .built_in = true};

static s2d_layout_desc with_defaults(const s2d_kind *kind, const s2d_layout_desc *desc) {
    s2d_layout_desc given = desc ? *desc : (s2d_layout_desc){0};
    given.flow = given.flow == S2D_FLOW_NONE && kind == &layout_kind ? S2D_FLOW_COLUMN : given.flow;
    return given;
}

s2d_node s2d_layout_create(s2d_node parent, const s2d_layout_desc *desc) {
    const s2d_layout_desc given = with_defaults(&layout_kind, desc);
    if (!S2D_ALIVE(parent) || !check_desc(&given, __func__)) {
        return (s2d_node){0};
    }
    const s2d_node node = s2d_handle(parent.scene, s2d_spawn(parent, &layout_kind, __func__));
    if (node.scene && !(s2d_set_layout(node, &given, __func__) && s2d_node_set_anchor(node, 0.5F, 0.5F))) {
        s2d_remove_subtree(node.scene, node.index);
        return (s2d_node){0};
    }
    return node;
}

bool s2d_node_set_layout(s2d_node node, const s2d_layout_desc *desc) {
    if (!S2D_ALIVE(node)) {
        return false;
    }
    const s2d_layout_desc given = with_defaults(s2d_kind_of(node.scene, node.index), desc);
    return s2d_set_layout(node, &given, __func__);
}

s2d_layout_desc s2d_node_get_layout(s2d_node node) {
    const s2d_item *item = S2D_ALIVE(node) ? s2d_item_of(node.scene, node.index) : NULL;
    return item ? item->desc : (s2d_layout_desc){0};
}

bool s2d_scene_update_layout(s2d_scene *scene) {
    if (!S2D_PRESENT(scene, "scene") || !s2d_check_unlocked(scene, __func__)) {
        return false;
    }
    if (scene->ui) {
        s2d_end_waits_within(scene->ui, S2D_ROOT_SLOT); /* the caller may want the sizes of hidden nodes too */
    }
    s2d_scene_enter(scene);
    const bool done = s2d_lay_out(scene) || s2d_fail_within(__func__);
    s2d_scene_leave(scene);
    return done;
}

s2d_rules s2d_rules_of(s2d_node node) {
    s2d_rules rules = {.desc = s2d_node_get_layout(node)};
    const s2d_control_type *type = s2d_control_type_of(node);
    if (type && type->adjust_rules) {
        type->adjust_rules(node, &rules);
    }
    return rules;
}

bool s2d_is_mirrored(const s2d_scene *scene, uint32_t slot) {
    for (; slot && scene->ui->any_inherited; slot = scene->nodes.parents[slot]) {
        const s2d_item *item = s2d_item_of(scene, slot);
        if (item && item->desc.direction != S2D_TEXT_DIRECTION_AUTO) {
            return item->desc.direction == S2D_TEXT_DIRECTION_RTL;
        }
    }
    return false;
}
