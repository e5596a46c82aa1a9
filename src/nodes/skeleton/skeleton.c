/* The skeleton as a node kind, and its tie to an armature. */
#include "nodes/skeleton/skeleton.h"

#include "batch/isolation.h"
#include "batch/parts.h"
#include "scene/lifetime.h"

/* Nothing writes to it, as it has nothing to work on. */
static s2d_rig *empty_rig(void) {
    static const s2d_rig empty = {.heaviest = 1};
    return (s2d_rig *)&empty;
}

static s2d_rect bounds(s2d_node node, const void *data) {
    (void)node;
    const float reach = s2d_skeleton_reach(data);
    return (s2d_rect){-reach, -reach, 2 * reach, 2 * reach};
}

static s2d_box drawn_bounds(const s2d_scene *scene, uint32_t slot) {
    const float far = 1e18F;
    s2d_skeleton *skeleton = s2d_data_of(scene, slot);
    s2d_box box = S2D_EMPTY_BOX;
    s2d_pose_skeleton(skeleton);
    for (uint32_t i = 0; i < skeleton->rig->slot_count; i++) {
        const uint32_t shown = skeleton->pose.shown[i];
        const s2d_rig_attachment *attachment = shown != S2D_NONE ? &skeleton->rig->attachments[shown] : NULL;
        for (uint32_t k = 0; attachment && attachment->frame && k < s2d_count_vertices(attachment); k++) {
            const s2d_vec2 at = s2d_posed_vertex(skeleton, attachment, k);
            box = s2d_box_with_point(box, (s2d_vec2){s2d_clamp(at.x, -far, far), s2d_clamp(at.y, -far, far)});
        }
    }
    return s2d_box_is_empty(box) ? (s2d_box){0, 0, 0, 0} : box;
}

/* ---- Drawing ---- */

static s2d_mesh_pose pose_of(s2d_node node) {
    s2d_skeleton *skeleton = s2d_data_of(node.scene, node.index);
    s2d_pose_skeleton(skeleton);
    return (s2d_mesh_pose){(const s2d_vec2 *)(const void *)skeleton->pose.bones, skeleton->rig->texel_count,
                           skeleton->revision, skeleton->layout};
}

static bool begin_part(const s2d_rig *rig, const s2d_rig_attachment *attachment, s2d_geometry *geometry,
                       const s2d_influence *influences, uint32_t count) {
    return s2d_geometry_begin_skinned_part(geometry, rig->slots[attachment->slot].blend,
                                           3 * rig->bone_count + attachment->slot, influences, count);
}

static void emit_picture(const s2d_rig *rig, const s2d_rig_attachment *picture, s2d_geometry *geometry) {
    s2d_influence corners[4];
    s2d_picture_influences(rig, picture, s2d_frame_drawn(picture->frame, geometry->material != 0), corners);
    if (begin_part(rig, picture, geometry, corners, 4) &&
        s2d_geometry_add_frame_part(geometry, picture->frame, S2D_WHOLE, S2D_WHOLE, (s2d_color){0})) {
        s2d_geometry_skin_quad(geometry, (const s2d_skinned_corner[]){{0, 1}, {1, 1}, {2, 1}, {3, 1}});
    }
}

static void emit_mesh(const s2d_rig *rig, const s2d_rig_attachment *mesh, s2d_geometry *geometry) {
    s2d_texture *texture = mesh->frame->texture;
    const s2d_box limits = s2d_box_of_rect(s2d_frame_stored_rect(&mesh->frame->desc));
    const float width = (float)texture->width, height = (float)texture->height;
    s2d_vec2 at[4];
    s2d_frame_corner_pixels(mesh->frame, at);
    const s2d_affine to_texture = {(at[3].x - at[2].x) / width,
                                   (at[3].y - at[2].y) / height,
                                   (at[0].x - at[2].x) / width,
                                   (at[0].y - at[2].y) / height,
                                   at[2].x / width,
                                   at[2].y / height};
    bool added =
        begin_part(rig, mesh, geometry, mesh->influences, mesh->offsets ? 0 : mesh->starts[mesh->vertex_count]);
    for (uint32_t quad = 0; added && quad < mesh->quad_count; quad++) {
        s2d_vertex vertices[4];
        s2d_skinned_corner corners[4];
        for (int i = 0; i < 4; i++) {
            const uint32_t vertex = mesh->quads[quad][i], first = mesh->starts[vertex];
            vertices[i] =
                (s2d_vertex){.uv = s2d_transform_point(&to_texture, mesh->uvs[vertex].x, mesh->uvs[vertex].y)};
            corners[i] = mesh->offsets ? (s2d_skinned_corner){mesh->points + vertex, 0}
                                       : (s2d_skinned_corner){first, mesh->starts[vertex + 1] - first};
        }
        added = s2d_geometry_add_within(geometry, texture, vertices, limits);
        s2d_geometry_skin_quad(geometry, corners);
    }
}

static void emit(s2d_node node, void *data, s2d_geometry *geometry) {
    const s2d_skeleton *skeleton = data;
    const s2d_rig *rig = skeleton->rig;
    const s2d_vec2 size = node.scene->nodes.shapes[node.index].size;
    geometry->composited = true;
    if (rig->slot_count == 0 || !s2d_geometry_set_pose(geometry, pose_of)) {
        return;
    }
    if (geometry->material && (size.x == 0 || size.y == 0)) {
        s2d_geometry_set_material_box(geometry, s2d_rect_of_box(s2d_skeleton_setup_box(skeleton)));
    }
    if (s2d_shows_through(geometry)) {
        s2d_isolate(geometry);
    }
    for (uint32_t i = 0; i < rig->slot_count; i++) {
        const uint32_t shown = skeleton->pose.shown[skeleton->pose.order[i]];
        if (shown != S2D_NONE && rig->attachments[shown].frame) {
            (rig->attachments[shown].vertex_count > 0 ? emit_mesh : emit_picture)(rig, &rig->attachments[shown],
                                                                                  geometry);
        }
    }
}

/* ---- Changes and sleep ---- */

void s2d_skeleton_moved(s2d_skeleton *skeleton) {
    s2d_scene *scene = skeleton->node.scene;
    skeleton->posed = false;
    scene->poses_revision += s2d_set_has(&scene->in_view, skeleton->node.index);
    if (S2D_IS(&scene->nodes, has_children, skeleton->node.index)) {
        s2d_place_sockets(skeleton);
    }
}

bool s2d_skeleton_changed(s2d_skeleton *skeleton) {
    const s2d_node node = skeleton->node;
    skeleton->slots_posed = false;
    s2d_skeleton_moved(skeleton);
    s2d_set_add(&node.scene->dirty[S2D_DIRTY_BOUNDS], node.index);
    return skeleton->tracks.count == 0 || s2d_node_set_updating(node, true);
}

static double fall_asleep(s2d_node node, void *data, bool frozen) {
    (void)node;
    const double limit = frozen ? INFINITY : s2d_quiet_seconds(data);
    return frozen || (limit > 0 && s2d_put_sockets_to_sleep(data)) ? limit : 0;
}

static void wake(s2d_node node, void *data, double seconds) {
    (void)node;
    s2d_move_tracks(data, seconds);
}

static void replay(void *data, double seconds) {
    s2d_move_tracks(data, seconds);
}

s2d_skeleton *s2d_skeleton_of(s2d_node node, const char *call) {
    s2d_skeleton *skeleton = s2d_data_of_kind(node, s2d_skeleton_kind(), call);
    if (skeleton) {
        s2d_wake(node.scene, node.index);
    }
    return skeleton;
}

/* ---- Armatures ---- */

/* Makes room for another rig, and changes nothing that shows. */
static bool prepare(s2d_skeleton *skeleton, const s2d_rig *rig, s2d_skeleton_pose *pose) {
    size_t tracks = skeleton->tracks.count;
    for (uint32_t i = 0; i < rig->names[S2D_ARMATURE_ANIMATIONS].count; i++) {
        tracks += rig->animations[i].is_default && rig->animations[i].within != S2D_NONE;
    }
    uint32_t *words = S2D_RESERVE(skeleton->allocator, &skeleton->tracks, tracks)
                          ? s2d_allocate(skeleton->allocator,
                                         2 * (size_t)rig->texel_count + 3 * (size_t)rig->slot_count + 1, sizeof *words)
                          : NULL;
    if (!words) {
        return false;
    }
    uint32_t *shown = words + 2 * (size_t)rig->texel_count;
    *pose =
        (s2d_skeleton_pose){(s2d_affine *)(void *)words, (s2d_color(*)[2])(void *)(words + 6 * (size_t)rig->bone_count),
                            shown, shown + rig->slot_count, shown + 2 * (size_t)rig->slot_count};
    for (uint32_t i = 0; i < rig->slot_count; i++) {
        pose->shown[i] = pose->order[i] = S2D_NONE;
        pose->sorted[i] = i;
    }
    return true;
}

static uint32_t namesake(const s2d_rig *old, const s2d_rig *rig, s2d_armature_list list, uint32_t index) {
    return index < old->names[list].count ? s2d_rig_find(rig, list, old->names[list].items[index], NULL) : S2D_NONE;
}

static bool carry_track(const s2d_rig *old, const s2d_rig *rig, s2d_track *track) {
    const uint32_t index = namesake(old, rig, S2D_ARMATURE_ANIMATIONS, (uint32_t)(track->animation - old->animations));
    const s2d_rig_animation *animation = index != S2D_NONE ? &rig->animations[index] : NULL;
    const bool had_bone = track->bone != S2D_NONE;
    track->bone = namesake(old, rig, S2D_ARMATURE_BONES, track->bone);
    if (!animation || animation->within != track->animation->within || had_bone != (track->bone != S2D_NONE)) {
        return false;
    }
    const double passes = track->passes + (track->ended ? 1 : 0), time = track->ended ? 0 : track->time;
    const s2d_track before = *track;
    track->times = track->times == track->animation->times ? animation->times : track->times;
    track->animation = animation;
    s2d_seek_track(track, passes * animation->duration + time);
    if (animation->duration == before.animation->duration && animation->mark_count == before.animation->mark_count &&
        track->times == before.times) {
        *track = before;
        track->animation = animation;
    }
    return true;
}

static bool carry_override(const s2d_rig *old, const s2d_rig *rig, s2d_override *held) {
    const s2d_armature_list list = held->type <= S2D_TIMELINE_SCALE       ? S2D_ARMATURE_BONES
                                   : held->type == S2D_TIMELINE_IK_WEIGHT ? S2D_ARMATURE_IK
                                                                          : S2D_ARMATURE_SLOTS;
    held->target = namesake(old, rig, list, held->target);
    if (held->target == S2D_NONE || held->type != S2D_TIMELINE_ATTACHMENT || held->values[0] < 0) {
        return held->target != S2D_NONE;
    }
    const uint32_t shown =
        s2d_rig_find_attachment(rig, held->target, old->attachments[(size_t)held->values[0]].name, NULL);
    held->values[0] = (float)shown;
    return shown != S2D_NONE;
}

static void take_rig(s2d_skeleton *skeleton, s2d_rig *rig, s2d_skeleton_pose pose) {
    const s2d_rig *old = skeleton->rig;
    const size_t tracks = skeleton->tracks.count, overrides = skeleton->overrides.count;
    const uint32_t skin = namesake(old, rig, S2D_ARMATURE_SKINS, skeleton->skin);
    skeleton->tracks.count = skeleton->overrides.count = 0;
    for (size_t i = 0; i < tracks; i++) {
        s2d_track track = skeleton->tracks.items[i];
        if (carry_track(old, rig, &track)) {
            skeleton->tracks.items[skeleton->tracks.count++] = track;
        }
    }
    for (size_t i = 0; i < overrides; i++) {
        s2d_override held = skeleton->overrides.items[i];
        if (carry_override(old, rig, &held)) {
            skeleton->overrides.items[skeleton->overrides.count++] = held;
        }
    }
    s2d_free(skeleton->allocator, skeleton->pose.bones);
    skeleton->skin = skin == S2D_NONE ? 0 : skin;
    skeleton->pose = pose;
    skeleton->rig = rig;
    skeleton->layout++;
    s2d_start_nested_tracks(skeleton);
    s2d_node_invalidate(skeleton->node);
    s2d_skeleton_changed(skeleton);
}

static void join(s2d_skeleton *skeleton, s2d_armature *armature) {
    s2d_armature *old = skeleton->armature;
    s2d_list_remove(&skeleton->in_armature);
    if (armature) {
        s2d_ref_hold(&armature->refs);
        s2d_list_push(&armature->skeletons, &skeleton->in_armature);
    }
    skeleton->armature = armature;
    s2d_armature_drop(old);
}

bool s2d_replace_rig(s2d_armature *armature, s2d_rig *rig) {
    const s2d_allocator *allocator = &armature->assets->hooks.allocator;
    S2D_ARRAY(s2d_skeleton_pose) poses = {0};
    bool prepared = true;
    for (s2d_link *link = armature->skeletons.first; prepared && link; link = link->next) {
        prepared = S2D_RESERVE(allocator, &poses, poses.count + 1) &&
                   prepare(S2D_OWNER(link, s2d_skeleton, in_armature), rig, &poses.items[poses.count]);
        poses.count += prepared;
    }
    s2d_link *link = armature->skeletons.first;
    for (size_t i = 0; i < poses.count; i++, link = link->next) {
        s2d_skeleton *skeleton = S2D_OWNER(link, s2d_skeleton, in_armature);
        /* One that was destroyed may still wait for its callback. */
        if (prepared && s2d_is_alive(skeleton->node)) {
            take_rig(s2d_skeleton_of(skeleton->node, ""), rig, poses.items[i]);
        } else {
            s2d_free(allocator, poses.items[i].bones);
        }
    }
    S2D_FREE_ARRAY(allocator, &poses);
    s2d_rig_free(prepared ? armature->rig : rig);
    armature->rig = prepared ? rig : armature->rig;
    return prepared;
}

static bool set_armature(s2d_skeleton *skeleton, s2d_armature *armature, const char *call) {
    s2d_rig *rig = armature ? armature->rig : empty_rig();
    s2d_skeleton_pose pose;
    if (armature && !s2d_check_store(armature->assets, skeleton->node.scene->assets, "armature", call)) {
        return false;
    }
    if (!prepare(skeleton, rig, &pose)) {
        return s2d_fail_within(call);
    }
    take_rig(skeleton, rig, pose);
    join(skeleton, armature);
    return true;
}

/* ---- Lifetime ---- */

static void destroy(void *data) {
    s2d_skeleton *skeleton = data;
    S2D_FREE_ARRAY(skeleton->allocator, &skeleton->tracks);
    S2D_FREE_ARRAY(skeleton->allocator, &skeleton->overrides);
    s2d_free(skeleton->allocator, skeleton->pose.bones);
    join(skeleton, NULL);
}

static bool clone(s2d_node copy, void *data) {
    s2d_skeleton *skeleton = data;
    const s2d_skeleton from = *skeleton;
    *skeleton = (s2d_skeleton){.rig = from.rig, .skin = from.skin, .node = copy, .allocator = from.allocator};
    memcpy(skeleton->speeds, from.speeds, sizeof from.speeds);
    memcpy(skeleton->weights, from.weights, sizeof from.weights);
    bool cloned = prepare(skeleton, from.rig, &skeleton->pose);
    for (size_t i = 0; cloned && i < from.tracks.count; i++) {
        cloned = S2D_PUSH(from.allocator, &skeleton->tracks, from.tracks.items[i]);
    }
    for (size_t i = 0; cloned && i < from.overrides.count; i++) {
        cloned = S2D_PUSH(from.allocator, &skeleton->overrides, from.overrides.items[i]);
    }
    if (cloned) {
        join(skeleton, from.armature);
    } else {
        destroy(skeleton);
    }
    return cloned;
}

const s2d_kind *s2d_skeleton_kind(void) {
    static const s2d_kind kind = {.name = "skeleton",
                                  .data_size = sizeof(s2d_skeleton),
                                  .bounds = bounds,
                                  .emit = emit,
                                  .update = s2d_advance_skeleton,
                                  .clone = clone,
                                  .destroy = destroy,
                                  .built_in = true,
                                  .keeps_geometry = true};
    return &kind;
}

static void adopt(s2d_node node, uint32_t child) {
    if (s2d_kind_of(node.scene, child) == s2d_socket_kind()) {
        s2d_place_sockets(s2d_skeleton_of(node, __func__));
    }
}

s2d_node s2d_skeleton_spawn(s2d_node parent, const char *call) {
    static const s2d_sleep_type sleep = {
        .fall_asleep = fall_asleep, .wake = wake, .claim = s2d_claim_sockets, .replay = replay};
    s2d_skeleton empty = {.rig = empty_rig(), .allocator = &parent.scene->assets->hooks.allocator};
    for (int i = 0; i < S2D_MAX_SKELETON_LAYERS; i++) {
        empty.speeds[i] = empty.weights[i] = 1;
    }
    const s2d_node node = s2d_spawn_kind(parent, s2d_skeleton_kind(), &empty, call);
    if (node.scene) {
        ((s2d_skeleton *)s2d_data_of(node.scene, node.index))->node = node;
        s2d_kind_entry_of(node)->sleep = &sleep;
        s2d_kind_entry_of(node)->drawn_bounds = drawn_bounds;
        s2d_kind_entry_of(node)->adopt = adopt;
    }
    return node;
}

s2d_node s2d_skeleton_create(s2d_node parent, s2d_armature *armature) {
    const s2d_node node =
        S2D_ALIVE(parent) && S2D_PRESENT(armature, "armature") ? s2d_skeleton_spawn(parent, __func__) : (s2d_node){0};
    if (node.scene && !set_armature(s2d_data_of(node.scene, node.index), armature, __func__)) {
        s2d_node_destroy(node);
        return (s2d_node){0};
    }
    return node;
}

bool s2d_skeleton_set_armature(s2d_node skeleton, s2d_armature *armature) {
    s2d_skeleton *data = s2d_skeleton_of(skeleton, __func__);
    return data && (data->armature == armature || set_armature(data, armature, __func__));
}

s2d_armature *s2d_skeleton_get_armature(s2d_node skeleton) {
    const s2d_skeleton *data = s2d_data_of_kind(skeleton, s2d_skeleton_kind(), __func__);
    return data ? data->armature : NULL;
}
