/* Finishes what setters left dirty, and tells the watchers what changed. */
#ifndef S2D_SCENE_SYNC_H
#define S2D_SCENE_SYNC_H

#include "scene/scene.h"

/* Collects changes until its owner next takes them, so that cameras and renderers each go at their own pace. */
typedef struct s2d_watcher {
    s2d_link link;
    unsigned interests; /* a bit for each s2d_change */
    s2d_slot_set changes[S2D_CHANGE_KINDS];
} s2d_watcher;

/* It hears of the changes that are published from now on. */
void s2d_watch(s2d_scene *scene, s2d_watcher *watcher, unsigned interests);
void s2d_unwatch(s2d_scene *scene, s2d_watcher *watcher);
void s2d_clear_changes(s2d_watcher *watcher);

/* The caller has entered the scene. On failure no change is lost. */
bool s2d_sync(s2d_scene *scene);
/* The last step of s2d_sync() alone. */
bool s2d_publish(s2d_scene *scene);

/* For a getter: brings a node's frame, size, anchor and data up to date, after a reload or while it sleeps. */
void s2d_refresh_node(s2d_scene *scene, uint32_t slot);
/* A reload may have changed the store's frames in place. */
void s2d_follow_assets(s2d_scene *scene);
/* Has everything computed again. */
void s2d_invalidate_all(s2d_scene *scene);

#endif
