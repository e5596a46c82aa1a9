/* Finishes what setters left pending, and tells the watchers what changed. */
#ifndef S2D_SCENE_SYNC_H
#define S2D_SCENE_SYNC_H

#include "scene/scene.h"

/* Collects changes until its owner next looks, so that cameras and renderers each go at their own pace. */
typedef struct s2d_watcher {
    s2d_link link;
    unsigned interests; /* a bit for each s2d_change */
    bool behind;        /* the next publishing reports everything as changed */
    s2d_slot_set changes[S2D_CHANGE_KINDS];
} s2d_watcher;

void s2d_watch(s2d_scene *scene, s2d_watcher *watcher, unsigned interests);
void s2d_unwatch(s2d_scene *scene, s2d_watcher *watcher);

/* The caller has entered the scene. On failure no change is lost. */
bool s2d_sync(s2d_scene *scene);
/* The last step of s2d_sync() alone. */
bool s2d_publish(s2d_scene *scene);

/* Rebuilds every node if the store's frames have changed in place. Cheap otherwise. */
void s2d_follow_assets(s2d_scene *scene);
/* Has everything computed again. */
void s2d_invalidate_all(s2d_scene *scene);

#endif
