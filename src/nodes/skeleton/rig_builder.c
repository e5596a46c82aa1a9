/* Checks an armature's desc, and builds all of its rig but the animations. */
#include "nodes/skeleton/rig_builder.h"

#include "assets/store.h"
#include "base/wide_affine.h"
#include "nodes/mesh/triangle_pairs.h"

#include <stdio.h>

void *s2d_rig_allocate(s2d_rig_builder *b, size_t count, size_t size) {
    if (count > (S2D_MAX_ARMATURE_BYTES - b->bytes) / size) {
        s2d_fail("too large", "an armature takes at most %d bytes", S2D_MAX_ARMATURE_BYTES);
        return NULL;
    }
    b->bytes += count * size;
    return s2d_arena_allocate(&b->rig->arena, count, size);
}

const char *s2d_rig_copy_text(s2d_rig_builder *b, const char *text) {
    char *copy = text && text[0] ? s2d_rig_allocate(b, strlen(text) + 1, 1) : NULL;
    return copy ? memcpy(copy, text, strlen(text) + 1) : text && text[0] ? NULL : "";
}

bool s2d_rig_check_numbers(const float *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(numbers[i]) <= S2D_LARGEST_RIG_NUMBER)) {
            return s2d_fail(S2D_IN_RIG, "%g is not from %.0f to %.0f", numbers[i], -S2D_LARGEST_RIG_NUMBER,
                            S2D_LARGEST_RIG_NUMBER);
        }
    }
    return true;
}

bool s2d_rig_check_array(const void *items, size_t count, const char *what) {
    return items || count == 0 || s2d_fail(S2D_IN_RIG, "there are %zu %s, at NULL", count, what);
}

bool s2d_rig_fail_within(const char *what, const char *name) {
    char part[160];
    (void)snprintf(part, sizeof part, "the %s \"%.100s\"", what, name ? name : "");
    return s2d_fail_within(part);
}

/* ---- Names ---- */

static bool begin_names(s2d_rig_builder *b, s2d_armature_list list, const void *items, size_t count) {
    if (count > S2D_MAX_ARMATURE_ITEMS) {
        return s2d_fail("too large", "an armature has at most %d %ss", S2D_MAX_ARMATURE_ITEMS, s2d_rig_noun(list));
    }
    b->rig->names[list].items = (const char **)s2d_rig_allocate(b, count, sizeof(char *));
    return b->rig->names[list].items && s2d_rig_check_array(items, count, "items");
}

static bool add_name(s2d_rig_builder *b, s2d_armature_list list, const char *name) {
    s2d_rig_names *names = &b->rig->names[list];
    if (!name || !name[0]) {
        return s2d_fail(S2D_IN_RIG, "%s %u has no name", s2d_rig_noun(list), names->count);
    }
    if (s2d_string_map_get(&names->places, name)) {
        return s2d_fail(S2D_IN_RIG, "two %ss are named \"%.100s\"", s2d_rig_noun(list), name);
    }
    if (names->count == S2D_MAX_ARMATURE_ITEMS) {
        return begin_names(b, list, NULL, names->count + 1);
    }
    const char **item = &names->items[names->count++];
    *item = s2d_rig_copy_text(b, name);
    return *item && s2d_string_map_put(&b->rig->arena.allocator, &names->places, *item, (void *)item);
}

static bool add_names(s2d_rig_builder *b, const char *const *siblings, size_t sibling_count) {
    const s2d_armature_desc *d = b->desc;
    const size_t skins =
        d->attachment_count < S2D_MAX_ARMATURE_ITEMS ? d->attachment_count + 1 : S2D_MAX_ARMATURE_ITEMS;
    bool added = begin_names(b, S2D_ARMATURE_BONES, d->bones, d->bone_count) &&
                 begin_names(b, S2D_ARMATURE_SLOTS, d->slots, d->slot_count) &&
                 begin_names(b, S2D_ARMATURE_IK, d->ik, d->ik_count) &&
                 begin_names(b, S2D_ARMATURE_ANIMATIONS, d->animations, d->animation_count) &&
                 begin_names(b, S2D_ARMATURE_SIBLINGS, (const void *)siblings, sibling_count) &&
                 begin_names(b, S2D_ARMATURE_SKINS, d, skins) && add_name(b, S2D_ARMATURE_SKINS, "default") &&
                 s2d_rig_check_array(d->attachments, d->attachment_count, "attachments");
    for (size_t i = 0; added && i < d->bone_count; i++) {
        added = add_name(b, S2D_ARMATURE_BONES, d->bones[i].name);
    }
    for (size_t i = 0; added && i < d->slot_count; i++) {
        added = add_name(b, S2D_ARMATURE_SLOTS, d->slots[i].name);
    }
    for (size_t i = 0; added && i < d->ik_count; i++) {
        added = add_name(b, S2D_ARMATURE_IK, d->ik[i].name ? d->ik[i].name : d->ik[i].bone);
    }
    for (size_t i = 0; added && i < d->animation_count; i++) {
        added = add_name(b, S2D_ARMATURE_ANIMATIONS, d->animations[i].name);
    }
    for (size_t i = 0; added && i < sibling_count; i++) {
        added = add_name(b, S2D_ARMATURE_SIBLINGS, siblings[i]);
    }
    return added;
}

static bool find(const s2d_rig *rig, s2d_armature_list list, const char *name, uint32_t *index) {
    *index = s2d_rig_find(rig, list, name, S2D_IN_RIG);
    return *index != S2D_NONE;
}

/* ---- Bones ---- */

static bool read_pose(s2d_bone_pose pose, float values[S2D_BONE_CHANNELS]) {
    const bool scaled = pose.scale_x != 0 || pose.scale_y != 0;
    values[S2D_BONE_X] = pose.x;
    values[S2D_BONE_Y] = pose.y;
    values[S2D_BONE_ROTATION_Y] = pose.rotation;
    values[S2D_BONE_ROTATION_X] = pose.rotation + pose.skew;
    values[S2D_BONE_SCALE_X] = scaled ? pose.scale_x : 1;
    values[S2D_BONE_SCALE_Y] = scaled ? pose.scale_y : 1;
    return s2d_rig_check_numbers(values, S2D_BONE_CHANNELS);
}

static bool add_bone(s2d_rig *rig, const s2d_bone_desc *all, uint32_t index) {
    const s2d_bone_desc *desc = &all[index];
    s2d_rig_bone *bone = &rig->bones[index];
    float values[S2D_BONE_CHANNELS];
    *bone = (s2d_rig_bone){.parent = S2D_NONE,
                           .holder = S2D_NONE,
                           .first_ik = S2D_NONE,
                           .is_plain = !desc->ignores_position && !desc->ignores_rotation && !desc->ignores_scale,
                           .ignores_position = desc->ignores_position,
                           .ignores_rotation = desc->ignores_rotation,
                           .ignores_scale = desc->ignores_scale,
                           .ignores_reflection = desc->ignores_reflection,
                           .length = desc->length};
    if (!read_pose(desc->pose, values) || !s2d_rig_check_numbers(&desc->length, 1) ||
        (desc->parent && !find(rig, S2D_ARMATURE_BONES, desc->parent, &bone->parent))) {
        return s2d_rig_fail_within("bone", desc->name);
    }
    if (bone->parent != S2D_NONE && all[bone->parent].holds_armature) {
        bone->holder = bone->parent;
        bone->parent = S2D_NONE;
        rig->nests = true;
    }
    for (s2d_bone_channel channel = 0; channel < S2D_BONE_CHANNELS; channel++) {
        rig->setup[s2d_bone_value(rig, index, channel)] = values[channel];
    }
    return true;
}

/* The last is added first, so that those of one root are listed in order. */
static bool add_ik(s2d_rig *rig, const s2d_ik_desc *desc, uint32_t index) {
    s2d_rig_ik *ik = &rig->ik[index];
    if (!find(rig, S2D_ARMATURE_BONES, desc->bone, &ik->root) ||
        !find(rig, S2D_ARMATURE_BONES, desc->target, &ik->target) ||
        !((desc->slack >= 0 && desc->slack <= 1) || s2d_fail(S2D_IN_RIG, "its slack is not from 0 to 1"))) {
        return s2d_rig_fail_within("IK constraint", rig->names[S2D_ARMATURE_IK].items[index]);
    }
    ik->tip = S2D_NONE;
    rig->bones[ik->root].is_plain = false;
    if (desc->with_parent && rig->bones[ik->root].parent != S2D_NONE) {
        ik->tip = ik->root;
        ik->root = rig->bones[ik->tip].parent;
        rig->bones[ik->tip].follows_ik = true;
        rig->bones[ik->tip].ignores_position = false;
        rig->bones[ik->root].is_plain = false;
    }
    ik->next = rig->bones[ik->root].first_ik;
    rig->bones[ik->root].first_ik = index;
    rig->setup[s2d_ik_value(rig, index, S2D_IK_WEIGHT)] = 1 - desc->slack;
    rig->setup[s2d_ik_value(rig, index, S2D_IK_BEND)] = desc->counterclockwise ? -1 : 1;
    return true;
}

/* Its parent in the desc. */
static uint32_t above(const s2d_rig_bone *bone) {
    return bone->parent != S2D_NONE ? bone->parent : bone->holder;
}

/* A bone has a size once it is in the order. */
static bool is_ready(const s2d_rig *rig, const s2d_rig_bone *bone) {
    bool ready = above(bone) == S2D_NONE || rig->bones[above(bone)].size > 0;
    for (uint32_t ik = bone->first_ik; ready && ik != S2D_NONE; ik = rig->ik[ik].next) {
        ready = rig->bones[rig->ik[ik].target].size > 0;
    }
    return ready;
}

static bool order_bones(s2d_rig *rig) {
    s2d_rig_bone *bones = rig->bones;
    for (uint32_t count = 0, before = 0; count < rig->bone_count; before = count) {
        uint32_t waiting = 0;
        for (uint32_t i = 0; i < rig->bone_count; i++) {
            if (bones[i].size == 0 && is_ready(rig, &bones[i])) {
                bones[i].size = 1;
                rig->bone_order[count++] = i;
            } else if (bones[i].size == 0 && (bones[waiting].size > 0 || bones[i].first_ik != S2D_NONE)) {
                waiting = i;
            }
        }
        if (count == before) {
            s2d_fail(S2D_IN_RIG, "its parents or its IK target lead round in a circle");
            return s2d_rig_fail_within("bone", rig->names[S2D_ARMATURE_BONES].items[waiting]);
        }
    }
    /* Each subtree is first measured from its parent's place. */
    uint32_t roots = 0;
    for (uint32_t i = rig->bone_count; i-- > 0;) {
        s2d_rig_bone *bone = &bones[rig->bone_order[i]];
        uint32_t *taken = above(bone) == S2D_NONE ? &roots : &bones[above(bone)].size;
        bone->place = *taken;
        *taken += bone->size;
    }
    for (uint32_t i = 0; i < rig->bone_count; i++) {
        s2d_rig_bone *bone = &bones[rig->bone_order[i]];
        bone->place += above(bone) == S2D_NONE ? 0 : bones[above(bone)].place;
        bone->holder = bone->parent == S2D_NONE ? bone->holder : bones[bone->parent].holder;
    }
    return true;
}

static bool add_bones(s2d_rig_builder *b) {
    s2d_rig *rig = b->rig;
    bool added = true;
    for (uint32_t i = 0; added && i < rig->bone_count; i++) {
        added = add_bone(rig, b->desc->bones, i);
    }
    for (uint32_t i = (uint32_t)b->desc->ik_count; added && i-- > 0;) {
        added = add_ik(rig, &b->desc->ik[i], i);
    }
    if (!added || !order_bones(rig)) {
        return false;
    }
    for (size_t i = 0; i < b->desc->ik_count; i++) {
        if (rig->bones[rig->ik[i].root].holder != rig->bones[rig->ik[i].target].holder) {
            s2d_fail(S2D_IN_RIG, "its target is in another armature");
            return s2d_rig_fail_within("IK constraint", rig->names[S2D_ARMATURE_IK].items[i]);
        }
    }
    rig->values = rig->setup;
    s2d_place_bones(rig, s2d_scalar_kernels(), rig->setup_bones);
    return true;
}

/* ---- Attachments ---- */

static bool add_influence(s2d_rig_builder *b, s2d_rig_attachment *mesh, s2d_vec2 vertex, const s2d_vertex_weight *given,
                          uint32_t index) {
    uint32_t bone = b->rig->slots[mesh->slot].bone;
    if (given->bone && !find(b->rig, S2D_ARMATURE_BONES, given->bone, &bone)) {
        return false;
    }
    const s2d_affine bind = given->bind ? *given->bind : b->rig->setup_bones[bone];
    const float weight = given->weight;
    if (!s2d_rig_check_numbers(
            (const float[]){weight, vertex.x, vertex.y, bind.a, bind.b, bind.c, bind.d, bind.tx, bind.ty}, 9)) {
        return false;
    }
    s2d_wide_affine unbind = {0}; /* if the bone was flat */
    s2d_wide_invert(s2d_widen(bind), &unbind);
    const s2d_affine m = s2d_narrow(s2d_wide_multiply(unbind, s2d_widen(mesh->transform)));
    const s2d_vec2 point = s2d_transform_point(&m, vertex.x, vertex.y);
    mesh->influences[index] = (s2d_influence){{point.x * weight, point.y * weight}, weight, bone};
    mesh->unbinds[index] = (s2d_axes){m.a * weight, m.b * weight, m.c * weight, m.d * weight};
    return s2d_rig_check_numbers((const float[]){point.x, point.y}, 2) &&
           (weight >= 0 || s2d_fail(S2D_IN_RIG, "a weight of vertex %zu is negative", given->vertex));
}

static bool add_vertices(s2d_rig_builder *b, s2d_rig_attachment *mesh, const s2d_attachment_desc *desc) {
    const s2d_vertex_weight rigid = {.weight = 1, .bind = desc->weight_count ? NULL : &S2D_IDENTITY};
    size_t next = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        float sum = 0;
        for (; next < desc->weight_count && desc->weights[next].vertex == i; next++) {
            sum += desc->weights[next].weight;
            if (!add_influence(b, mesh, desc->vertices[i], &desc->weights[next], count++)) {
                return false;
            }
        }
        if (count == mesh->starts[i] && !add_influence(b, mesh, desc->vertices[i], &rigid, count++)) {
            return false;
        }
        mesh->starts[i + 1] = count;
        mesh->uvs[i] = desc->uvs ? desc->uvs[i] : (s2d_vec2){0, 0};
        b->rig->heaviest = s2d_max(sum, b->rig->heaviest);
        if (!s2d_rig_check_numbers((const float[]){mesh->uvs[i].x, mesh->uvs[i].y}, 2)) {
            return false;
        }
    }
    return next == desc->weight_count ||
           s2d_fail(S2D_IN_RIG, "weight %zu is of vertex %zu, which is out of order or not among the %zu", next,
                    desc->weights[next].vertex, desc->vertex_count);
}

static bool add_mesh(s2d_rig_builder *b, s2d_rig_attachment *mesh, const s2d_attachment_desc *desc) {
    if (desc->vertex_count > UINT16_MAX + 1 || desc->index_count % 3 != 0) {
        return s2d_fail(S2D_IN_RIG, "it has %zu vertices and %zu indices: 65536 is the limit, and 3 make a triangle",
                        desc->vertex_count, desc->index_count);
    }
    if (!s2d_rig_check_array(desc->vertices, desc->vertex_count, "vertices") ||
        !s2d_rig_check_array(desc->uvs, mesh->frame ? desc->vertex_count : 0, "UVs") ||
        !s2d_rig_check_array(desc->indices, desc->index_count, "indices") ||
        !s2d_rig_check_array(desc->weights, desc->weight_count, "weights")) {
        return false;
    }
    const size_t most =
        desc->weight_count < S2D_MAX_ARMATURE_BYTES ? desc->weight_count + desc->vertex_count : SIZE_MAX;
    mesh->vertex_count = (uint32_t)desc->vertex_count;
    mesh->uvs = s2d_rig_allocate(b, desc->vertex_count, sizeof *mesh->uvs);
    mesh->starts = s2d_rig_allocate(b, desc->vertex_count + 1, sizeof *mesh->starts);
    mesh->influences = s2d_rig_allocate(b, most, sizeof *mesh->influences);
    mesh->unbinds = s2d_rig_allocate(b, most, sizeof *mesh->unbinds);
    mesh->quads = s2d_rig_allocate(b, desc->index_count / 3, sizeof *mesh->quads);
    if (!mesh->uvs || !mesh->starts || !mesh->influences || !mesh->unbinds || !mesh->quads) {
        return false;
    }
    for (size_t i = 0; i < desc->index_count; i++) {
        if (desc->indices[i] >= desc->vertex_count) {
            return s2d_fail(S2D_IN_RIG, "index %zu is %d, but there are %zu vertices", i, desc->indices[i],
                            desc->vertex_count);
        }
    }
    for (size_t i = 0; i < desc->index_count;) {
        i += s2d_take_triangle_pair(desc->indices + i, desc->index_count - i, mesh->quads[mesh->quad_count++]);
    }
    return add_vertices(b, mesh, desc);
}

static bool add_frame(s2d_rig_builder *b, s2d_rig_attachment *attachment, const s2d_attachment_desc *desc) {
    s2d_frame *frame = desc->frame;
    if (!frame && desc->image) {
        frame = b->desc->atlas ? s2d_atlas_find_frame(b->desc->atlas, desc->image) : NULL;
        if (!frame) {
            return !b->desc->atlas && s2d_fail(S2D_IN_RIG, "it names an image, but the armature has no atlas");
        }
    }
    if (frame && !s2d_check_store(frame->texture->assets, b->assets, "frame", S2D_IN_RIG)) {
        return false;
    }
    if (frame) {
        s2d_frame_hold(frame);
    }
    attachment->frame = frame;
    return true;
}

static bool file_attachment(s2d_rig_builder *b, s2d_rig_attachment *attachment, const char *skin) {
    s2d_rig *rig = b->rig;
    if (skin && s2d_rig_find(rig, S2D_ARMATURE_SKINS, skin, NULL) == S2D_NONE &&
        !add_name(b, S2D_ARMATURE_SKINS, skin)) {
        return false;
    }
    attachment->skin = skin ? s2d_rig_find(rig, S2D_ARMATURE_SKINS, skin, NULL) : 0;
    s2d_string_map *names = &rig->slots[attachment->slot].attachments;
    s2d_rig_attachment *alike = s2d_string_map_get(names, attachment->name);
    if (!alike) {
        float *shown = &rig->setup[s2d_slot_value(rig, attachment->slot, S2D_SLOT_ATTACHMENT)];
        *shown = *shown < 0 ? (float)(attachment - rig->attachments) : *shown;
        return s2d_string_map_put(&rig->arena.allocator, names, attachment->name, attachment);
    }
    while (alike->skin != attachment->skin && alike->next != S2D_NONE) {
        alike = &rig->attachments[alike->next];
    }
    alike->next = (uint32_t)(attachment - rig->attachments);
    return alike->skin != attachment->skin || s2d_fail(S2D_IN_RIG, "its slot and skin have another of that name");
}

static bool add_attachment(s2d_rig_builder *b, const s2d_attachment_desc *desc) {
    s2d_rig_attachment *attachment = &b->rig->attachments[b->rig->attachment_count++];
    const char *name = desc->name ? desc->name : desc->image ? desc->image : desc->slot;
    float pose[S2D_BONE_CHANNELS];
    *attachment =
        (s2d_rig_attachment){s2d_rig_copy_text(b, name), s2d_rig_copy_text(b, desc->image), .next = S2D_NONE,
                             .pivot = desc->pivot ? *desc->pivot : (s2d_vec2){0, 0}, .has_pivot = desc->pivot != NULL};
    if (!attachment->name || !attachment->image || !read_pose(desc->pose, pose) ||
        !s2d_rig_check_numbers((const float[]){attachment->pivot.x, attachment->pivot.y}, 2) ||
        !find(b->rig, S2D_ARMATURE_SLOTS, desc->slot, &attachment->slot) || !add_frame(b, attachment, desc) ||
        !file_attachment(b, attachment, desc->skin)) {
        return s2d_rig_fail_within("attachment", name);
    }
    attachment->transform = s2d_turn_one(pose[S2D_BONE_ROTATION_X], pose[S2D_BONE_ROTATION_Y], pose[S2D_BONE_SCALE_X],
                                         pose[S2D_BONE_SCALE_Y]);
    attachment->transform.tx = pose[S2D_BONE_X];
    attachment->transform.ty = pose[S2D_BONE_Y];
    return desc->vertex_count + desc->index_count + desc->weight_count == 0 || add_mesh(b, attachment, desc) ||
           s2d_rig_fail_within("attachment", name);
}

/* ---- Slots ---- */

static bool add_slot(s2d_rig *rig, const s2d_slot_desc *desc, uint32_t index) {
    const s2d_color color = desc->color ? *desc->color : (s2d_color){255, 255, 255, 255}, dark = desc->dark;
    const float values[] = {-1, (float)index, color.r, color.g, color.b, color.a, dark.r, dark.g, dark.b};
    memcpy(&rig->setup[s2d_slot_value(rig, index, 0)], values, sizeof values);
    rig->slots[index] = (s2d_rig_slot){.within = S2D_NONE, .size = 1, .blend = desc->blend};
    return find(rig, S2D_ARMATURE_BONES, desc->bone, &rig->slots[index].bone) &&
           ((unsigned)desc->blend <= S2D_BLEND_EXCLUSION || s2d_fail(S2D_IN_RIG, "%d is no blend mode", desc->blend));
}

/* The last is finished first, so that its size is whole before its holder takes it. */
static bool finish_slot(s2d_rig *rig, const s2d_slot_desc *desc, uint32_t index) {
    if (desc->within > 0) {
        if (desc->within > rig->attachment_count || rig->attachments[desc->within - 1].slot >= index) {
            return s2d_fail(S2D_IN_RIG, "it is within attachment %zu, which no earlier slot has", desc->within);
        }
        rig->slots[index].within = (uint32_t)desc->within - 1;
        rig->slots[rig->attachments[desc->within - 1].slot].size += rig->slots[index].size;
    }
    if (!desc->attachment) {
        return true;
    }
    const uint32_t shown =
        desc->attachment[0] ? s2d_rig_find_attachment(rig, index, desc->attachment, S2D_IN_RIG) : S2D_NONE;
    rig->setup[s2d_slot_value(rig, index, S2D_SLOT_ATTACHMENT)] = shown == S2D_NONE ? -1 : (float)shown;
    return shown != S2D_NONE || !desc->attachment[0];
}

static bool add_slots(s2d_rig_builder *b) {
    const s2d_slot_desc *slots = b->desc->slots;
    bool added = true;
    for (uint32_t i = 0; added && i < b->rig->slot_count; i++) {
        added = add_slot(b->rig, &slots[i], i) || s2d_rig_fail_within("slot", slots[i].name);
    }
    for (size_t i = 0; added && i < b->desc->attachment_count; i++) {
        added = add_attachment(b, &b->desc->attachments[i]);
    }
    for (uint32_t i = b->rig->slot_count; added && i-- > 0;) {
        added = finish_slot(b->rig, &slots[i], i) || s2d_rig_fail_within("slot", slots[i].name);
    }
    return added;
}

static bool make_room(s2d_rig_builder *b) {
    enum { KERNEL_WIDTH = 8 };
    s2d_rig *rig = b->rig;
    const s2d_armature_desc *desc = b->desc;
    const uint32_t bones = (uint32_t)desc->bone_count, slots = (uint32_t)desc->slot_count;
    rig->stride = (bones / KERNEL_WIDTH + (bones % KERNEL_WIDTH > 0)) * KERNEL_WIDTH;
    rig->first_slot_value = S2D_BONE_CHANNELS * rig->stride;
    rig->first_ik_value = rig->first_slot_value + slots * S2D_SLOT_CHANNELS;
    rig->value_count = rig->first_ik_value + (uint32_t)desc->ik_count * S2D_IK_CHANNELS;
    rig->texel_count = 3 * bones + slots;
    rig->heaviest = 1;
    rig->bones = s2d_rig_allocate(b, bones, sizeof *rig->bones);
    rig->bone_order = s2d_rig_allocate(b, bones, sizeof *rig->bone_order);
    rig->ik = s2d_rig_allocate(b, desc->ik_count, sizeof *rig->ik);
    rig->slots = s2d_rig_allocate(b, slots, sizeof *rig->slots);
    rig->attachments = s2d_rig_allocate(b, desc->attachment_count, sizeof *rig->attachments);
    rig->animations = s2d_rig_allocate(b, desc->animation_count, sizeof *rig->animations);
    rig->setup = s2d_rig_allocate(b, rig->value_count + S2D_LANES, sizeof *rig->setup);
    rig->locals = s2d_rig_allocate(b, bones / S2D_LANES + 1, sizeof *rig->locals);
    rig->counts = s2d_rig_allocate(b, 2 * (size_t)slots, sizeof *rig->counts);
    rig->setup_bones = s2d_rig_allocate(b, bones, sizeof *rig->setup_bones);
    if (!rig->bones || !rig->bone_order || !rig->ik || !rig->slots || !rig->attachments || !rig->animations ||
        !rig->setup || !rig->locals || !rig->counts || !rig->setup_bones) {
        return false;
    }
    rig->bone_count = bones;
    rig->slot_count = slots;
    return true;
}

s2d_rig *s2d_rig_build(s2d_assets *assets, const s2d_armature_desc *desc, const char *const *siblings,
                       size_t sibling_count, const char *where) {
    s2d_arena arena = {.allocator = assets->hooks.allocator};
    s2d_rig_builder b = {s2d_arena_allocate(&arena, 1, sizeof *b.rig), assets, desc, .bytes = 0};
    if (b.rig) {
        b.rig->arena = arena;
    }
    if (b.rig && add_names(&b, siblings, sibling_count) && make_room(&b) && add_bones(&b) && add_slots(&b) &&
        s2d_rig_add_animations(&b)) {
        return b.rig;
    }
    s2d_fail_within(where);
    s2d_rig_free(b.rig);
    return NULL;
}
