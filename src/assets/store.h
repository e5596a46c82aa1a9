/* The inside of s2d_assets. */
#ifndef S2D_ASSETS_STORE_H
#define S2D_ASSETS_STORE_H

#include "base/heard_failures.h"
#include "base/hooks.h"
#include "base/list.h"
#include "base/memory.h"
#include "base/slot_set.h"
#include "base/string_map.h"

#include <scene2d/assets.h>

/* What is only kept to save time is released once it has been unused for so many draws. */
enum { S2D_LONG_UNUSED = 500 };

/* See frame_table.h. An entry that loses its users keeps its number until room is needed, in case the frame is shown
 * again. */
typedef struct s2d_frame_entry {
    s2d_frame *frame; /* held while it has users. Otherwise it may be gone, and is only compared */
    uint32_t users;
    uint32_t next_free;
    uint64_t serial; /* new for each frame that gets this number */
} s2d_frame_entry;

typedef struct s2d_frame_table {
    S2D_ARRAY(s2d_frame_entry) entries; /* by number. The first is unused */
    uint32_t first_free;
    uint64_t serials;
} s2d_frame_table;

struct s2d_assets {
    s2d_hooks hooks; /* these call the `given` ones: see store_hooks.c */
    s2d_filter filter;
    bool owned_by_game; /* until s2d_assets_destroy() */
    uint32_t holds;     /* by its scenes, and by calls in progress */
    uint32_t running_hooks;
    bool logging;
    s2d_assets_stats stats;

    s2d_list textures; /* of s2d_dependent */
    s2d_string_map texture_cache;
    s2d_texture *white;
    s2d_frame_table frames;
    s2d_list normal_maps; /* of s2d_normal_map */
    s2d_list atlases;     /* of s2d_dependent */
    s2d_string_map atlas_cache;
    s2d_string_map sources; /* see source.h */
    s2d_list reloadables;
    s2d_list reloadables_due; /* during a reload */
    s2d_list loaders;         /* of s2d_dependent. They hold assets of every kind, so they end first */
    s2d_list prefabs;         /* likewise, and they end next */
    s2d_string_map prefab_cache;
    S2D_ARRAY(const struct s2d_kind *) kinds; /* of the game's, to be made by name */
    bool allow_unknown_kinds;                 /* in scene files */
    s2d_list uploads;                         /* of the textures that a loader wants on the GPU before they are drawn */
    s2d_list animation_users;                 /* see animation.h */

    S2D_ARRAY(struct s2d_page *) pages; /* with NULL for those that were freed */
    s2d_slot_set free_pages;
    S2D_ARRAY(struct s2d_page *) shared_pages; /* oldest first */
    uint64_t pages_freed;
    S2D_ARRAY(struct s2d_material *) materials; /* with NULL for those that were freed. Each is also in `dependents` */
    s2d_slot_set free_materials;
    uint64_t materials_freed;
    uint64_t clock; /* a change counter: advances whenever a page, its pixels or a material change */

    /* Advances when a frame's geometry or a texture's placement changes, so that scenes rebuild every node. */
    uint64_t revision;

    /* Of s2d_dependent: its other assets, and renderers' copies of it. They are freed before atlases and textures. */
    s2d_list dependents;

    struct s2d_text_store *text; /* fonts and glyphs: a dependent, made when text is first used */
    uint64_t draws;              /* of its scenes */
    void (*release_unused_glyphs)(struct s2d_text_store *text); /* with `text` */

    s2d_hooks given;
    s2d_heard_failures heard;
};

/* A store with no owner yet: it is freed with its last hold. */
s2d_assets *s2d_store_create(const s2d_assets_desc *desc, const char *call);
void s2d_store_free_if_unowned(s2d_assets *assets);

static inline void s2d_store_hold(s2d_assets *assets) {
    assets->holds++;
}

static inline void s2d_store_drop(s2d_assets *assets) {
    if (--assets->holds == 0) {
        s2d_store_free_if_unowned(assets);
    }
}

void s2d_store_set_hooks(s2d_assets *assets, const s2d_hooks *given);
/* For a call that has finished, so that the logger may call the library. */
void s2d_store_log_failure(s2d_assets *assets, const char *message);
/* The store's hooks, or the default ones for NULL. */
s2d_hooks s2d_store_hooks(const s2d_assets *assets);

bool s2d_check_filter(s2d_filter filter, const char *call);
/* Fails, naming `call`, unless the store that owns `what` is the one that a scene uses. */
bool s2d_check_store(const s2d_assets *owner, const s2d_assets *used, const char *what, const char *call);

static inline s2d_filter s2d_effective_filter(s2d_filter filter) {
    return filter == S2D_FILTER_DEFAULT ? S2D_FILTER_LINEAR : filter;
}

#endif
