/* DragonBones skeletons. The atlas is the file "input_tex.json". */
#include "fuzz/trial.h"

#include <math.h>

static void hear(void *user, s2d_node skeleton, const s2d_skeleton_event *event) {
    (void)user, (void)skeleton;
    touch_text(event->animation);
    touch_text(event->mark.name);
    touch_text(event->mark.bone);
    for (size_t i = 0; i < event->mark.string_count; i++) {
        touch_text(event->mark.strings[i]);
    }
}

bool try_input(trial *t) {
    enum { MOST = 4 };
    s2d_armature *armature = s2d_armature_load(t->assets, INPUT_PATH, NULL);
    const s2d_node skeleton = armature ? s2d_skeleton_create(t->root, armature) : (s2d_node){0};
    s2d_armature_release(armature);
    if (!skeleton.scene) {
        return false;
    }
    s2d_skeleton_set_callback(skeleton, hear, NULL);
    if (s2d_armature_count_items(armature, S2D_ARMATURE_BONES) > 0) {
        s2d_socket_create(skeleton, s2d_armature_get_item_name(armature, S2D_ARMATURE_BONES, 0));
    }
    for (size_t i = 0; i < MOST && i < s2d_armature_count_items(armature, S2D_ARMATURE_ANIMATIONS); i++) {
        const size_t skin = i % s2d_armature_count_items(armature, S2D_ARMATURE_SKINS);
        const s2d_skeleton_play_desc how = {0.1F * (float)i, .layer = i == 2, .additive = i == 3};
        REQUIRE(s2d_skeleton_set_skin(skeleton, s2d_armature_get_item_name(armature, S2D_ARMATURE_SKINS, skin)));
        REQUIRE(s2d_skeleton_play(skeleton, s2d_armature_get_item_name(armature, S2D_ARMATURE_ANIMATIONS, i), &how) ||
                t->starved);
        s2d_scene_update(t->scene, 0.07F);
        REQUIRE(is_finite_rect(s2d_node_get_local_bounds(skeleton)));
    }
    play_scene(t, s2d_node_clone(skeleton, t->root));
    return true;
}
