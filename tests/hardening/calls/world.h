/* What random calls work on: three scenes on two stores, and the handles that a careless game keeps to them. */
#ifndef TESTS_HARDENING_CALLS_WORLD_H
#define TESTS_HARDENING_CALLS_WORLD_H

#include "hardening/game/files.h"
#include "support/check.h"
#include "support/random.h"

enum { STORES = 2, SCENES = 3, CAMERAS = 3, NODES = 128, ACTIONS = 16, ASSETS = 8, VIEW_WIDTH = 96, VIEW_HEIGHT = 72 };

typedef enum asset_type { TEXTURE, FRAME, ATLAS, ANIMATION, FONT, TILESET, MATERIAL, ASSET_TYPES } asset_type;

/* One reference. */
typedef struct held_asset {
    void *asset;
    s2d_assets *store;
} held_asset;

typedef struct held_node {
    s2d_node node;
    bool was_stale;
} held_node;

typedef struct call_world {
    rng random;
    bool extreme; /* numbers may be huge or tiny, so that rounding decides the picture */
    counted_heap heap;
    caught_log log;
    memory_files files;
    s2d_renderer *renderer;

    s2d_assets *stores[STORES];
    s2d_scene *scenes[SCENES];
    s2d_camera *cameras[SCENES][CAMERAS]; /* beside each scene's first */
    held_node nodes[NODES];
    s2d_action_id actions[ACTIONS];
    held_asset assets[ASSET_TYPES][ASSETS];
    float tweened[2];
    long tokens; /* blocks that a destroy callback has yet to free */

    /* Of the call that is being made. */
    size_t focus;     /* the scene that its arguments come from */
    s2d_node subject; /* of the callback that makes it */
    bool sloppy;      /* any argument may be bad */
    bool got_stale_node;
    bool got_file; /* so an error may name that, instead of the call */
    s2d_assets *named_store, *implied_store;

    int depth;
    int nested_calls_left; /* that callbacks may still make */
    size_t nested_calls;
} call_world;

extern call_world world;

void world_open(uint64_t seed, bool extreme, void *(*get_proc_address)(const char *name));
/* Replaces the stores and scenes that were destroyed. */
void world_refill(void);
/* Destroys all in a random order, and checks that nothing is left. */
void world_close(void);

bool open_store(size_t index);
bool open_scene(size_t index);
void close_store(size_t index);
void close_scene(size_t index);

/* These take a call's result, and say whether it succeeded. */
bool keep_node(s2d_node node);
bool keep_action(s2d_action_id id);
bool keep_asset(asset_type type, void *asset);
bool drop_image(s2d_image *image);
void release_asset(asset_type type, size_t index);

#endif
