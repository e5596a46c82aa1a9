/* What a workload is. Each file workloads/NAME.c defines `const bench_workload NAME_workloads[]`, which ends with {0},
 * and the build finds it. */
#ifndef TESTS_BENCH_WORKLOAD_H
#define TESTS_BENCH_WORKLOAD_H

#include "bench/heap.h"
#include "support/random.h"

enum { BENCH_WIDTH = 1280, BENCH_HEIGHT = 720, BENCH_SIDE = 8, BENCH_TEXTURES = 64, BENCH_CAMERAS = 4 };
enum { BENCH_TICKS_A_SECOND = 60 };
#define BENCH_SECONDS (1.0F / BENCH_TICKS_A_SECOND)
#define BENCH_NO_PARENT UINT32_MAX

/* Sprites as plain arrays in draw order, which any contestant can draw. y runs up, and angles are degrees clockwise. */
typedef struct bench_sprites {
    s2d_vec2 *positions; /* of the centre; for a child, from its parent's centre */
    float *degrees;      /* optional */
    uint32_t *parents;   /* optional. Trees are in depth-first order */
    uint8_t *textures;   /* optional: each below BENCH_TEXTURES */

    /* Sprites on the sheet of sheet.h have none of the three above, and no list below. They may have these instead. */
    bool on_sheet, y_sorted;
    float *phases;         /* seconds into the sheet's loop at the start. Without them, all show its first frame */
    float *opacities;      /* set in each step */
    bool *flips, *flashes; /* likewise. Give both or neither, and phases too */

    bool scrolls;    /* the level is larger than the view */
    s2d_vec2 scroll; /* the view's bottom-left corner */

    /* What each step does: to the sprites listed, or to all if there is no list. */
    bool move, turn;
    bool replace; /* destroys them, and makes new ones on top. Needs a list, and no parents */
    uint32_t *changed;
    size_t changed_count;
} bench_sprites;

/* One contestant's copy of a workload. Every copy starts from the same seed. */
typedef struct bench_game {
    size_t count;    /* the workload's, or fewer in a check */
    size_t lifetime; /* likewise */
    size_t frame;    /* steps taken */
    rng random;
    bench_sprites sprites;
    void *state;       /* the workload's own */
    bench_arena arena; /* for its arrays and node handles, which are not charged to the contestant */
} bench_game;

/* Give the first pair of functions, the second, or both. The second of each pair is optional. */
typedef struct bench_workload {
    const char *name, *summary;
    size_t count;  /* sprites, glyphs, particles or tiles: what the heap is divided by */
    bool by_mean;  /* report the mean frame, not the median, because some of the work comes in bursts */
    bool unsteady; /* what is in view changes so much that its worst frame is no hitch */
    size_t period; /* if frames differ by design: a turn is exactly this many, so that all turns do the same work */
    /* For what happens once to a scene. Above 0, each timed frame is the frame of this number, from 1, of a new one. */
    size_t lifetime;

    /* A game of plain sprites. The peers take part only if there is one. */
    void (*start)(bench_game *game);
    void (*step)(bench_game *game);

    /* A scene made with any part of the API, which scene2d then runs instead. s2d_scene_update() follows each step.
     * With both pairs, the pictures must agree. */
    void (*start_scene)(bench_game *game, s2d_scene *scene);
    void (*step_scene)(bench_game *game, s2d_scene *scene);
} bench_workload;

/* Two rows, a factor of ten apart. */
/* clang-format off */
#define BENCH_10K_AND_100K(name, summary, ...) \
    {name "-10k", summary, 10000, __VA_ARGS__}, {name "-100k", "the same with 100,000", 100000, __VA_ARGS__}
#define BENCH_100K_AND_1M(name, summary, ...) \
    {name "-100k", summary, 100000, __VA_ARGS__}, {name "-1m", "the same with 1,000,000", 1000000, __VA_ARGS__}
/* clang-format on */

/* Each file's array, and then NULL. */
extern const bench_workload *const bench_workloads[];

/* Fills in positions at random, with every sprite wholly inside (0, 0) to (width, height). */
void bench_scatter(bench_game *game, float width, float height);
/* Scatters them over the view, and keeps their velocities in `state`. */
void bench_start_swarm(bench_game *game);
void bench_step_swarm(bench_game *game);
/* The width of a level in which about 2,000 of the game's sprites are in view. */
float bench_level_width(const bench_game *game);
/* How far along `length` a camera is after so many frames at 7 px each, going there and back. */
float bench_travel(size_t frames, float length);
/* Puts the sprites on the sheet, each at a random phase of its loop. */
void bench_animate(bench_game *game);
/* Fills in random angles. */
void bench_tilt(bench_game *game);
/* Turns every sprite by a few degrees. */
void bench_turn_all(bench_game *game);

/* Straight alpha, top row first. */
void bench_paint_texture(size_t index, s2d_color pixels[BENCH_SIDE * BENCH_SIDE]);
s2d_texture *bench_create_texture(s2d_scene *scene, size_t index);
/* A sprite under `parent` for each of the game's positions. Returns their handles. */
s2d_node *bench_create_sprites(bench_game *game, s2d_node parent, s2d_texture *texture);
/* The same for sprites at random in a rectangle, which are then forgotten. */
void bench_strew(bench_game *game, s2d_node parent, s2d_texture *texture, size_t count, s2d_vec2 area);
s2d_node bench_create_sprite(s2d_node parent, s2d_texture *texture, float x, float y);
/* Gives each quarter of the window a camera that shows a whole view. */
void bench_split_screen(s2d_scene *scene, s2d_camera *cameras[BENCH_CAMERAS]);

#define bench_require_ok(succeeded) bench_require(succeeded, s2d_last_error())

#endif
