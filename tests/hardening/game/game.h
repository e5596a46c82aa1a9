/* A game that uses every topic of the library at once, and can go on when an allocation fails. */
#ifndef TESTS_HARDENING_GAME_GAME_H
#define TESTS_HARDENING_GAME_GAME_H

#include "hardening/game/files.h"
#include "support/check.h"

enum { GAME_WIDTH = 160, GAME_HEIGHT = 120 };

/* The game's own references. */
typedef struct game_art {
    s2d_texture *texture, *minimap;
    s2d_frame *frame;
    s2d_atlas *sheet, *grid, *json, *xml;
    s2d_animation *run, *spin, *blink;
    s2d_font *fonts[3], *chain;
    s2d_tileset *tileset;
    s2d_material *material;
} game_art;

/* Start one as {.files = game_files()}, with any of the fields before `assets`. */
typedef struct game {
    memory_files files;
    counted_heap heap;
    bool draws;                                  /* on the current GL context */
    uint32_t overlay_left_out;                   /* s2d_overlay flags */
    void *(*get_proc_address)(const char *name); /* for its renderer */
    bool gives_up;                               /* it goes on from a failed step, instead of trying it again */
    size_t fail_each_step_at;                    /* refuses this request of each step's first try */

    s2d_assets *assets;
    s2d_scene *scene;
    s2d_renderer *renderer;
    caught_log log;
    game_art art;
    s2d_node level, hero, label, emitter;
    s2d_camera *map_camera;
    int data_attached, data_destroyed;

    size_t failed_steps, most_requests_in_a_step;
    uint64_t hash;      /* of all that it has seen of its scene */
    s2d_image *picture; /* the last frame, for s2d_image_destroy() */
} game;

/* The store and the renderer. */
void game_open(game *g);
void game_open_store(game *g);
/* Makes a scene if there is none, loads and builds a level, and plays it. */
void game_play(game *g);
/* Clears the scene, and gives up all that the level used. */
void game_end_level(game *g);
/* Destroys all, and checks that nothing is left. */
void game_close(game *g);

/* The rest is for the game's own files. */
typedef struct game_step {
    size_t requests, refusals;
    uint64_t nodes;
    bool tried;
} game_step;

void game_begin_step(game *g, game_step *step);
bool game_must_try_again(game *g, game_step *step, bool succeeded, const char *call);

/* A call may fail only for lack of memory, which it must say, and must add no node then. */
#define STEP(call)                                                                                                     \
    for (game_step step = {0}; game_begin_step(g, &step), game_must_try_again(g, &step, !!(call), #call);) {           \
    }

void game_load_art(game *g);
void game_release_art(game *g);
void game_build_level(game *g);

#endif
