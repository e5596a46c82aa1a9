/* DragonBones skeletons. */
#include "file_type.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ANY_COMMAND = COMMAND_VIEW | COMMAND_RENDER | COMMAND_LIST };

static const tool_option options[] = {
    {"--atlas", "FILE", ANY_COMMAND, "its atlas, if that is not beside it under the editor's name"},
    {"--armature", "NAME", ANY_COMMAND, "one of its armatures; by default the largest"},
    {"--animation", "NAME", ANY_COMMAND, "what to play; by default its own choice, and \"\" for the setup pose"},
    {"--skin", "NAME", ANY_COMMAND, "what to wear"},
    {"--time", "SECONDS", COMMAND_LIST, "the moment of the pose that is listed"},
    {"--names", NULL, COMMAND_LIST, "list its armatures, animations, skins, bones and slots instead of a pose"},
    {0},
};

static bool recognize(const file_sample *sample) {
    return sample_has_json_key(sample, "armature");
}

/* In view, an animation that would end is looped. */
static s2d_node load(const tool_job *job) {
    const tool_arguments *given = job->arguments;
    const char *animation = option_text(given, "--animation"), *skin = option_text(given, "--skin");
    const s2d_armature_file_desc desc = {
        option_text(given, "--armature"), option_text(given, "--atlas"), {.filter = S2D_FILTER_LINEAR}};
    s2d_armature *armature = s2d_armature_load(s2d_scene_assets(job->scene), job->path, &desc);
    const s2d_node skeleton = armature ? s2d_skeleton_create(job->parent, armature) : (s2d_node){0};
    s2d_armature_release(armature);
    if (!skeleton.scene || (skin && !s2d_skeleton_set_skin(skeleton, skin))) {
        return (s2d_node){0};
    }
    const bool plays =
        animation ? animation[0] != '\0' : s2d_armature_count_items(armature, S2D_ARMATURE_ANIMATIONS) > 0;
    const s2d_skeleton_play_desc how = {.times = given->command == COMMAND_VIEW ? S2D_FOREVER : 0};
    return !plays || s2d_skeleton_play(skeleton, animation, &how) ? skeleton : (s2d_node){0};
}

/* Around a whole pass, so that the pictures of one animation line up. */
static tool_status show(const tool_job *job, tool_picture *picture) {
    enum { MARGIN = 2, SAMPLES = 32 };
    const s2d_node skeleton = load(job);
    if (!skeleton.scene) {
        return check_call(false);
    }
    const char *animation = s2d_skeleton_get_animation(skeleton, 0);
    const float duration = animation[0] ? s2d_armature_get_duration(s2d_skeleton_get_armature(skeleton), animation) : 0;
    s2d_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    float asked = 0;
    option_time(job->arguments, &asked);
    for (int i = SAMPLES + 1; i >= 0; i--) {
        if (animation[0]) {
            s2d_skeleton_set_time(skeleton, 0, i > SAMPLES ? asked : duration * (float)i / SAMPLES);
        }
        const s2d_rect bounds = s2d_node_get_local_bounds(skeleton);
        low = (s2d_vec2){fminf(low.x, floorf(bounds.x)), fminf(low.y, floorf(bounds.y))};
        high = (s2d_vec2){fmaxf(high.x, ceilf(bounds.x + bounds.w)), fmaxf(high.y, ceilf(bounds.y + bounds.h))};
    }
    picture->canvas =
        (s2d_rect){low.x - MARGIN, low.y - MARGIN, high.x - low.x + 2 * MARGIN, high.y - low.y + 2 * MARGIN};
    return TOOL_OK;
}

static void list_names(const s2d_armature *armature) {
    static const struct {
        s2d_armature_list list;
        const char *noun;
    } lists[] = {{S2D_ARMATURE_SIBLINGS, "armature"},
                 {S2D_ARMATURE_ANIMATIONS, "animation"},
                 {S2D_ARMATURE_SKINS, "skin"},
                 {S2D_ARMATURE_BONES, "bone"},
                 {S2D_ARMATURE_IK, "ik"},
                 {S2D_ARMATURE_SLOTS, "slot"}};
    puts("kind\tname\tduration");
    for (size_t k = 0; k < sizeof lists / sizeof lists[0]; k++) {
        for (size_t i = 0; i < s2d_armature_count_items(armature, lists[k].list); i++) {
            const char *name = s2d_armature_get_item_name(armature, lists[k].list, i);
            printf("%s\t", lists[k].noun);
            print_cell(name);
            if (lists[k].list == S2D_ARMATURE_ANIMATIONS) {
                print_number(s2d_armature_get_duration(armature, name));
            }
            puts(lists[k].list == S2D_ARMATURE_ANIMATIONS ? "" : "\t");
        }
    }
}

static void list_slot(s2d_node skeleton, const char *name, s2d_vec2 *vertices) {
    const s2d_slot_state slot = s2d_skeleton_get_slot(skeleton, name);
    if (!slot.frame) {
        return;
    }
    const size_t count = s2d_skeleton_list_vertices(skeleton, name, vertices, UINT16_MAX + 1);
    print_cell(name);
    putchar('\t');
    print_cell(slot.image);
    printf("\t#%02x%02x%02x%02x\t", slot.color.r, slot.color.g, slot.color.b, slot.color.a);
    for (size_t i = 0; i < count; i++) {
        printf("%s%.3f %.3f", i ? " " : "", vertices[i].x, vertices[i].y);
    }
    putchar('\n');
}

static tool_status list(const tool_job *job) {
    const s2d_node skeleton = load(job);
    if (!skeleton.scene) {
        return check_call(false);
    }
    const s2d_armature *armature = s2d_skeleton_get_armature(skeleton);
    if (option_text(job->arguments, "--names")) {
        list_names(armature);
        return TOOL_OK;
    }
    float seconds = 0;
    option_time(job->arguments, &seconds);
    s2d_scene_update(job->scene, seconds);
    const size_t count = s2d_armature_count_items(armature, S2D_ARMATURE_SLOTS);
    size_t *slots = calloc(count + 1, sizeof *slots);
    s2d_vec2 *vertices = calloc(UINT16_MAX + 1, sizeof *vertices);
    const tool_status status = slots && vertices ? TOOL_OK : fail_file("out of memory");
    if (slots && vertices) {
        for (size_t i = 0; i < count; i++) {
            slots[s2d_skeleton_get_slot(skeleton, s2d_armature_get_item_name(armature, S2D_ARMATURE_SLOTS, i)).order] =
                i;
        }
        puts("slot\timage\tcolor\tvertices");
        for (size_t i = 0; i < count; i++) {
            list_slot(skeleton, s2d_armature_get_item_name(armature, S2D_ARMATURE_SLOTS, slots[i]), vertices);
        }
    }
    free(slots);
    free(vertices);
    return status;
}

const file_type skeleton_type = {
    .name = "a DragonBones skeleton",
    .extensions = ".json",
    .options = options,
    .recognize = recognize,
    .show = show,
    .list = list,
};
