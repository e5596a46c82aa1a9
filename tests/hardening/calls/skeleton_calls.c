/* Armatures, skeletons and sockets. */
#include "hardening/calls/turn.h"

#define SKELETON node_of("skeleton")
#define NAME(...) (slips() ? name() : ONE_OF(const char *, __VA_ARGS__))
#define BONE NAME("hip", "knee", "foot")
#define SLOT NAME("hip", "knee")
#define LAYER whole(0, 1)

#define FILE_WITH(length)                                                                                              \
    "{\"version\":\"5.5\",\"armature\":[{\"name\":\"a\",\"bone\":[{\"name\":\"hip\"},{\"name\":\"knee\",\"parent\":"   \
    "\"hip\",\"transform\":{\"x\":" length                                                                             \
    "}}],\"slot\":[{\"name\":\"knee\",\"parent\":\"knee\"}],\"skin\":[{\"slot\":"                                      \
    "[{\"name\":\"knee\",\"display\":[{\"name\":\"dot\"}]}]}],\"animation\":[{\"name\":\"walk\",\"duration\":" length  \
    ",\"playTimes\":0,\"bone\":[{\"name\":\"hip\",\"rotateFrame\":[{\"rotate\":90}]}]}]}]}"

/* The animator may have saved it again, for the next reload to find. */
static s2d_armature *load_armature(s2d_assets *assets) {
    memory_files_add_text(&world.files, "leg_ske.json", one_in(4) ? FILE_WITH("12") : FILE_WITH("18"));
    memory_files_add_text(
        &world.files, "leg_tex.json",
        "{\"imagePath\":\"tiles.tga\",\"SubTexture\":[{\"name\":\"dot\",\"x\":0,\"y\":0,\"width\":8,\"height\":8}]}");
    return s2d_armature_load(assets, path("leg_ske.json"), NULL);
}

static s2d_armature *build_armature(s2d_assets *assets, s2d_frame *picture) {
    const s2d_bone_desc bones[] = {{"hip", .pose.rotation = angle()},
                                   {"knee", "hip", {.x = length()}, .length = 9, .ignores_scale = flag()},
                                   {"foot", .pose = {place(), place()}}};
    const s2d_slot_desc slots[] = {{"hip", "hip", .blend = choice(S2D_BLEND_SCREEN + 1)},
                                   {"knee", "knee", .dark = color()}};
    const s2d_attachment_desc attachments[] = {
        {"hip", "dot", .frame = picture},
        {"hip", "dot", "gold", .frame = picture, .pose.x = 5},
        {"knee", "dot", .frame = picture, .vertices = (s2d_vec2[]){{0, 0}, {20, 0}, {0, 20}},
         .uvs = (s2d_vec2[]){{0, 0}, {1, 0}, {0, 1}}, .vertex_count = 3,
         .indices = (uint16_t[]){0, 1, (uint16_t)whole(2, 2)}, .index_count = 3,
         .weights = (s2d_vertex_weight[]){{1, "hip", .weight = 0.5F}, {1, "knee", .weight = 0.5F}}, .weight_count = 2}};
    const s2d_timeline_key keys[] = {
        {0, .x = 1, .y = 1, .color = color(), .attachment = "dot"},
        {0.37F, angle(), .x = 2, .y = 1, .color = color(), .offsets = (s2d_vec2[3]){point()}}};
    const s2d_timeline_desc timelines[] = {{"hip", choice(S2D_TIMELINE_ORDER + 1), keys, .key_count = 2},
                                           {"knee", choice(S2D_TIMELINE_IK_BEND + 1), keys, .key_count = 2}};
    const s2d_skeleton_mark marks[] = {{0.211F, .name = "step"}};
    const s2d_skeleton_animation_desc animations[] = {
        {"walk", 0.7919F, .timelines = timelines, .timeline_count = 2, marks, 1},
        {"kick", 0.4513F, 1, timelines, .timeline_count = 1}};
    const s2d_ik_desc ik = {.bone = "knee", .target = "foot", .with_parent = flag(), .slack = optional(0, 1)};
    return s2d_armature_create(
        assets, &(s2d_armature_desc){bones, 3, slots, 2, attachments, 3, &ik, 1, animations, .animation_count = 2});
}

static void add_skeleton(bool from_file) {
    const s2d_node above = parent();
    s2d_assets *assets = s2d_node_is_valid(above) ? s2d_scene_assets(above.scene) : NULL;
    s2d_armature *armature = from_file ? load_armature(assets) : build_armature(assets, frame());
    const s2d_node made = armature ? s2d_skeleton_create(above, armature) : (s2d_node){0};
    s2d_armature_release(armature);
    if (keep_node(made) && s2d_node_set_position(made, place(), place()))
        s2d_skeleton_play(made, NULL, NULL);
}

static void on_event(void *user, s2d_node skeleton, const s2d_skeleton_event *event) {
    (void)user, (void)event;
    meddle(skeleton);
}

static void ask_armature(s2d_armature *armature) {
    if (armature) {
        const s2d_armature_list list = choice(S2D_ARMATURE_SIBLINGS + 1);
        s2d_armature_get_item_name(armature, list, position(s2d_armature_count_items(armature, list)));
        s2d_armature_get_duration(armature, NAME("walk"));
        s2d_armature_release(s2d_armature_retain(armature));
    }
}

static void swap_armature(s2d_node to, s2d_node from) {
    s2d_skeleton_set_armature(to, s2d_node_is_valid(from) && s2d_node_get_kind(from) == s2d_node_get_kind(to)
                                      ? s2d_skeleton_get_armature(from)
                                      : NULL);
}

void use_skeletons(turn *t) {
    SEVERAL(add_skeleton(false));
    SEVERAL(add_skeleton(s2d_has_component(S2D_COMPONENT_FORMATS)));
    SEVERAL(swap_armature(SKELETON, SKELETON));
    CALL(s2d_skeleton_play(
        SKELETON, NAME("walk", "kick"),
        &(s2d_skeleton_play_desc){optional(0, 1), LAYER, whole(-1, 2), one_in(4) ? BONE : NULL, flag(), flag()}));
    CALL(s2d_skeleton_stop(SKELETON, LAYER, optional(0, 1)));
    CALL(s2d_skeleton_set_time(SKELETON, LAYER, seconds()));
    CALL(s2d_skeleton_set_speed(SKELETON, LAYER, optional(0.5F, 2)));
    CALL(s2d_skeleton_set_weight(SKELETON, LAYER, optional(0, 1)));
    CALL(s2d_skeleton_set_callback(SKELETON, flag() ? on_event : NULL, NULL));
    CALL(s2d_skeleton_set_bone_position(SKELETON, BONE, place(), place()));
    CALL(s2d_skeleton_set_bone_world_position(SKELETON, BONE, place(), place()));
    CALL(s2d_skeleton_set_bone_rotation(SKELETON, BONE, angle()));
    CALL(s2d_skeleton_set_bone_scale(SKELETON, BONE, real(-2, 2), real(-2, 2)));
    CALL(flag() ? s2d_skeleton_reset_bone(SKELETON, BONE) : s2d_skeleton_reset_slot(SKELETON, SLOT));
    CALL(s2d_skeleton_set_ik_weight(SKELETON, NAME("knee"), real(-1, 1)));
    CALL(s2d_skeleton_set_skin(SKELETON, NAME("default", "gold")));
    CALL(s2d_skeleton_set_attachment(SKELETON, SLOT, NAME("dot", NULL)));
    CALL(s2d_skeleton_set_slot_color(SKELETON, SLOT, color()));
    CALL(keep_node(s2d_socket_create(SKELETON, BONE)));
    CALL(keep_node(s2d_sprite_create(node_of("socket"), frame())));
    CALL(s2d_socket_set_bone(node_of("socket"), BONE));
    ASK((s2d_skeleton_get_animation(SKELETON, LAYER), s2d_skeleton_is_playing(SKELETON, LAYER),
         s2d_skeleton_get_time(SKELETON, LAYER)));
    ASK((s2d_skeleton_get_speed(SKELETON, LAYER), s2d_skeleton_get_weight(SKELETON, LAYER),
         s2d_skeleton_get_skin(SKELETON)));
    ASK((s2d_skeleton_get_bone_pose(SKELETON, BONE), s2d_skeleton_get_bone_transform(SKELETON, BONE),
         s2d_socket_get_bone(node_of("socket"))));
    ASK((s2d_skeleton_get_slot(SKELETON, SLOT),
         s2d_skeleton_list_vertices(SKELETON, SLOT, ITEMS(points()), below(MOST_ITEMS))));
    ASK(ask_armature(s2d_skeleton_get_armature(SKELETON)));
}
