/* Atlases: Aseprite's own files, JSON, property lists in XML and binary, Starling's XML, and libGDX's text. */
#include "fuzz/trial.h"

#include <math.h>

static void show_frame(trial *t, s2d_frame *frame) {
    const s2d_frame_desc desc = s2d_frame_get_desc(frame);
    REQUIRE(is_finite_rect(desc.rect) && is_finite_point(desc.offset) && is_finite_point(desc.pivot));
    REQUIRE(is_finite_point(s2d_frame_get_size(frame)));
    const s2d_node sprite = s2d_sprite_create(t->root, frame);
    REQUIRE(t->starved || s2d_node_is_valid(sprite));
    s2d_nine_slice_create(t->root, frame, 90, 70);
}

static void play_tag(trial *t, const s2d_atlas *atlas, const char *name) {
    s2d_animation *animation = s2d_animation_from_tag(atlas, name, NULL);
    if (animation) {
        s2d_sprite_play(s2d_sprite_create(t->root, s2d_animation_get_frame(animation, 0)), animation);
        s2d_animation_release(animation);
    }
}

bool try_input(trial *t) {
    s2d_atlas *atlas = s2d_atlas_load(t->assets, INPUT_PATH, NULL);
    if (!atlas) {
        return false;
    }
    const size_t frame_count = s2d_atlas_count_frames(atlas);
    for (size_t i = 0; i < frame_count; i++) {
        const s2d_atlas_entry entry = s2d_atlas_get_entry(atlas, i);
        REQUIRE(s2d_atlas_has_frame(atlas, entry.name) && isfinite(entry.duration) && entry.duration >= 0);
        for (size_t alias = 0; alias < entry.alias_count; alias++) {
            REQUIRE(s2d_atlas_has_frame(atlas, entry.aliases[alias]));
        }
        show_frame(t, entry.frame);
    }
    for (size_t i = 0; i < s2d_atlas_count_tags(atlas); i++) {
        const s2d_atlas_tag tag = s2d_atlas_get_tag(atlas, i);
        REQUIRE(tag.frame_count > 0 && tag.frames[0] < frame_count && tag.frames[tag.frame_count - 1] < frame_count);
        play_tag(t, atlas, tag.name);
    }
    for (size_t i = 0; i < s2d_atlas_count_slices(atlas); i++) {
        s2d_atlas_slice slice = s2d_atlas_get_slice(atlas, i);
        REQUIRE(slice.first_frame < frame_count && s2d_atlas_find_slice(atlas, slice.name, slice.first_frame, &slice));
        show_frame(t, slice.frame);
    }
    play_tag(t, atlas, NULL);
    s2d_animation_release(s2d_animation_from_pattern(atlas, "run%d", NULL));
    s2d_atlas_find_frame(atlas, "wakl"); /* looks for the nearest name */
    play_scene(t, t->root);
    return true;
}
