/* Finding a rig's parts by name, and freeing it. */
#include "nodes/skeleton/rig.h"

#include "assets/store.h"
#include "base/nearest_name.h"

const char *s2d_rig_noun(s2d_armature_list list) {
    static const char *const nouns[] = {"bone", "slot", "IK constraint", "skin", "animation", "armature"};
    return nouns[list];
}

static uint32_t fail_among(const s2d_string_map *names, const char *name, const char *where, const char *what) {
    s2d_nearest_name nearest = {.wanted = name};
    for (size_t i = 0; where && name && i < names->capacity; i++) {
        s2d_nearest_name_offer(&nearest, names->entries[i].key ? names->entries[i].key : "");
    }
    if (where) {
        (void)(name ? s2d_fail_unknown_name(where, what, &nearest) : s2d_fail(where, "the %s's name is NULL", what));
    }
    return S2D_NONE;
}

uint32_t s2d_rig_find(const s2d_rig *rig, s2d_armature_list list, const char *name, const char *where) {
    const s2d_rig_names *names = &rig->names[list];
    const char **item = name ? (const char **)s2d_string_map_get(&names->places, name) : NULL;
    return item ? (uint32_t)(item - names->items) : fail_among(&names->places, name, where, s2d_rig_noun(list));
}

uint32_t s2d_rig_find_attachment(const s2d_rig *rig, uint32_t slot, const char *name, const char *where) {
    const s2d_string_map *names = &rig->slots[slot].attachments;
    const s2d_rig_attachment *found = s2d_string_map_get(names, name);
    return found ? (uint32_t)(found - rig->attachments) : fail_among(names, name, where, "attachment");
}

uint32_t s2d_rig_find_animation(const s2d_rig *rig, const char *name, const char *where) {
    if (!name && rig->names[S2D_ARMATURE_ANIMATIONS].count > 0) {
        return rig->default_animation;
    }
    return s2d_rig_find(rig, S2D_ARMATURE_ANIMATIONS, name ? name : "", where);
}

void s2d_rig_free(s2d_rig *rig) {
    if (!rig) {
        return;
    }
    for (uint32_t i = 0; i < rig->attachment_count; i++) {
        if (rig->attachments[i].frame) {
            s2d_frame_drop(rig->attachments[i].frame);
        }
    }
    for (uint32_t i = 0; i < rig->slot_count; i++) {
        s2d_string_map_free(&rig->arena.allocator, &rig->slots[i].attachments);
    }
    for (size_t i = 0; i < S2D_COUNT_OF(rig->names); i++) {
        s2d_string_map_free(&rig->arena.allocator, &rig->names[i].places);
    }
    s2d_arena_free(&rig->arena);
}
