/* Last Light: all that the game knows. It needs no window. */
#ifndef SURVIVOR_GAME_H
#define SURVIVOR_GAME_H

#include <math.h>
#include <scene2d/scene2d.h>

#define COUNT(array) (int)(sizeof(array) / sizeof((array)[0]))
#define TAU 6.2831853f

enum { SECOND = 60, MIDNIGHT = 135 * SECOND }; /* in steps */
enum { HORDE = 20000, CELL = 8, GRID = 320, WALL = 0xFFFF };

/* clang-format off */
typedef enum Prefab {
    GHOUL, BONES, BAT, GHOST, BRUTE, HERO, KING, SPARK, WISP, RING, STAR, SOUL, NUMBER, BEACON, FIRE,
    INTERFACE, TITLE_MENU, OPTIONS_MENU, PAUSE_MENU, POWERS_MENU, ENDING_MENU, PREFABS
} Prefab;
/* clang-format on */
typedef enum Power { SPARKS, WISPS, BELL, STARFALL, BOOTS, HEART, POWERS } Power;
typedef enum Phase { LOADING, TITLE, PLAYING, WON, LOST, BROKEN } Phase;
typedef enum Option { BLOOM, SHADOWS, NUMBERS, SHAKE, FULL_SCREEN, OPTIONS } Option;

typedef struct Monster {
    s2d_node node; /* null while this place is free */
    s2d_vec2 at, velocity;
    Prefab breed;
    int life, safe_until;
} Monster;

/* A spark, or a ring that grows. */
typedef struct Flame {
    s2d_vec2 at, velocity;
    float radius, growth;
    int damage, steps;
} Flame;

/* What each new game starts afresh. */
typedef struct Night {
    s2d_node world, actors, hero, wheel, embers, hud, menu, braziers[8], souls[256];
    s2d_vec2 at, facing;
    int steps, life, most_life, safe_until, dashed_at, powers[POWERS];
    int level, souls_taken, souls_dropped, kills, numbered_at, unlit;

    Monster monsters[HORDE];
    uint16_t cells[GRID][GRID]; /* 0, a WALL, or the index of its one monster plus 1 */
    int alive, most_alive, last_born;
    Flame flames[128];
    int flames_made;

    Monster king;
    s2d_vec2 slam_at;
} Night;

typedef struct Game {
    s2d_vec2 steer; /* What the player asks for. */
    bool dash;

    s2d_file_path folder;
    s2d_window *window; /* may be NULL */
    s2d_scene *scene;
    s2d_camera *camera;
    s2d_loader *loader;
    s2d_atlas *things, *lamplighter;
    s2d_prefab *prefabs[PREFABS];
    Phase phase;
    bool demo, options[OPTIONS];
    uint32_t seed;
    Night night;
} Game;

static inline s2d_vec2 along(s2d_vec2 from, s2d_vec2 way, float times) {
    return (s2d_vec2){from.x + way.x * times, from.y + way.y * times};
}

static inline float distance(s2d_vec2 a, s2d_vec2 b) {
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline s2d_vec2 towards(s2d_vec2 from, s2d_vec2 to, float length) {
    float times = length / (distance(from, to) + 0.001f);
    return (s2d_vec2){(to.x - from.x) * times, (to.y - from.y) * times};
}

static inline s2d_vec2 around(s2d_vec2 center, float angle, float radius) {
    return along(center, (s2d_vec2){cosf(angle), sinf(angle)}, radius);
}

static inline uint16_t *cell_at(Night *n, s2d_vec2 at) {
    unsigned column = (unsigned)(int)(at.x / CELL), row = (unsigned)(int)(at.y / CELL);
    return column < GRID && row < GRID ? &n->cells[row][column] : &n->cells[0][0]; /* the corner is a wall */
}

/* loading.c */
bool game_open(Game *g);
s2d_file_path asset(const Game *g, const char *name, const char *extension);

/* game.c */
void game_restart(Game *g);
float roll(Game *g);
s2d_node spawn(Game *g, Prefab prefab, s2d_vec2 at);
void shake(Game *g, float amount);
void hurt_hero(Game *g, int damage);
void finish(Game *g, Phase outcome);

/* horde.c */
void horde_step(Game *g);
const Monster *horde_find_nearest(const Night *n);
void horde_burn(Game *g, s2d_vec2 at, float radius, int damage);

/* powers.c */
void powers_step(Game *g);
void powers_raise(Game *g, Power power);
void cast_ring(Game *g, s2d_vec2 at, float radius, int damage, s2d_color color);
int souls_needed(const Night *n);

/* king.c */
enum { KING_LIFE = 5000 };
void king_step(Game *g);

/* screens.c */
s2d_node open_menu(Game *g, Prefab menu); /* returns the node that holds its choices */
void show_title(Game *g);
void show_powers(Game *g);
void show_ending(void *game, s2d_node world);
void say(Game *g, const char *speaker, const char *markup);

/* input.c */
bool input_read(void *game, s2d_window *window);

/* autopilot.c */
void autopilot_steer(Game *g);
void autopilot_confirm(Game *g);

#endif
