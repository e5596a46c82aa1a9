/* Frames with no GL, and the nodes whose sleep is hardest to get right. */
#ifndef TESTS_ACTIONS_SLEEPING_H
#define TESTS_ACTIONS_SLEEPING_H

#include "actions/playing.h"
#include "motion/motion.h"

/* A draw, as far as sleeping cares. */
static inline size_t cull(s2d_scene *scene, s2d_node *seen, size_t capacity) {
    scene->assets->draws++;
    return s2d_camera_list_visible(s2d_scene_camera(scene), seen, capacity);
}

static inline void play(s2d_scene *scene, int frames, float seconds) {
    for (; frames > 0; frames--) {
        s2d_scene_update(scene, seconds);
        cull(scene, NULL, 0);
    }
}

static inline uint64_t transforms_in(s2d_scene *scene, int frames) {
    const uint64_t before = s2d_scene_get_stats(scene).transforms_computed;
    play(scene, frames, 0.25F);
    return s2d_scene_get_stats(scene).transforms_computed - before;
}

enum { FEATURES = 12 };

/* Gives a sprite, which has a child, one of the things that its sleep must allow for. */
static inline void complicate(s2d_node node, size_t feature, s2d_animation *reshaping) {
    const s2d_node child = s2d_node_get_first_child(node);
    const s2d_node nodes[] = {node, child};
    const s2d_node either = nodes[feature % 2];
    switch (feature / 2) {
    case 0:
        s2d_node_set_clip_mask(either, nodes[1 - feature % 2], false);
        break;
    case 1:
        assert_ok(s2d_node_set_filters(either, (s2d_filter_desc[]){s2d_filter_blur(40)}, 1));
        break;
    case 2:
        assert_ok(s2d_node_set_parallax(either, 0.875F, 1));
        break;
    case 3:
        assert_ok(feature % 2 ? s2d_node_set_repeat(node, 0, 512) : s2d_node_set_interpolated(node, true));
        break;
    case 4:
        assert_ok(feature % 2 ? s2d_node_set_ignore_anchor(node, true)
                              : s2d_node_set_additional_transform(node, &(s2d_affine){1, 0, 0.5F, 2, 300, -99}));
        break;
    default:
        assert_ok(s2d_sprite_play(node, reshaping) && s2d_node_set_ignore_anchor(node, feature % 2));
    }
}

enum { TAGS = 7 };

/* A label, a clipped bar, a panel, or a sprite with keyframes, a glow, an aura or many children. */
static inline s2d_node add_tag(s2d_node parent, s2d_texture *texture, size_t form) {
    const s2d_node tag = form == 0   ? s2d_label_create(parent, "Orc", NULL)
                         : form == 2 ? s2d_panel_create(parent, &(s2d_layout_desc){.flow = S2D_FLOW_ROW})
                                     : add_sprite(parent, texture, 0, 0);
    assert_ok(form != 1 || s2d_node_set_clip_rect(add_sprite(tag, texture, 60, 0), &(s2d_rect){0, 0, 1, 1}));
    assert_ok(form != 2 || s2d_progress_bar_create(tag, 1).scene);
    const s2d_keyframe_track pulse = {
        "", "scale.x", S2D_KEYS({0, .value = s2d_variant_from_number(1)}, {2, .value = s2d_variant_from_number(9)})};
    s2d_keyframes *clip = s2d_keyframes_create(
        parent.scene->assets, &(s2d_keyframes_desc){.tracks = &pulse, .track_count = 1, .times = S2D_FOREVER});
    assert_ok(form != 3 || s2d_keyframe_player_create(tag, clip).scene);
    s2d_keyframes_release(clip);
    assert_ok(form != 4 || s2d_node_add_filter(tag, (s2d_filter_desc){S2D_FILTER_TYPE_GLOW, .amount = 1, .radius = 3}));
    assert_ok(form != 5 || s2d_emitter_create(tag, &(s2d_emitter_desc){.space = S2D_PARTICLES_LOCAL, .rate = 4}).scene);
    for (int i = 0; form == 6 && i < 40; i++)
        add_sprite(tag, texture, 0, 0);
    return tag;
}

#endif
