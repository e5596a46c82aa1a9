/* Random arguments. Each is sound, unless the call is sloppy. */
#ifndef TESTS_HARDENING_CALLS_ARGUMENTS_H
#define TESTS_HARDENING_CALLS_ARGUMENTS_H

#include "hardening/calls/world.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): a type takes none */
#define ONE_OF(type, ...) ((type[]){__VA_ARGS__}[below(sizeof((type[]){__VA_ARGS__}) / sizeof(type))])
/* A pointer to a value, or now and then NULL. */
#define MAYBE(type, value) (one_in(6) ? NULL : (type[]){value})
/* Room for a result. */
#define OUT(type) (slips() ? NULL : &(type){0})
/* NOLINTEND(bugprone-macro-parentheses) */

enum { MOST_ITEMS = 6, LONGEST_SIDE = 48 };

size_t below(size_t count);
bool one_in(size_t count);
bool flag(void);
/* Whether the next argument is to be a bad one. */
bool slips(void);

float real(float low, float high);
/* As real(), or else the zero that means a default. */
float optional(float low, float high);
float place(void);
float length(void);
float angle(void);
float seconds(void);
int whole(int low, int high);
/* A value of an enum. */
int choice(int count);
size_t position(size_t count);
/* Of a texture: at most LONGEST_SIDE, or one that must be refused. */
int side(void);
s2d_color color(void);
s2d_vec2 point(void);
s2d_rect rect(void);
s2d_affine transform(void);

const char *name(void);
const char *text(void);
/* One of the files, or else any other. */
const char *path(const char *usual);
const void *pixels(void);

/* They last until the end of the statement. */
typedef struct point_list {
    s2d_vec2 items[MOST_ITEMS];
} point_list;
typedef struct number_list {
    float items[MOST_ITEMS];
} number_list;
typedef struct vertex_list {
    s2d_vertex items[MOST_ITEMS];
} vertex_list;
point_list points(void);
number_list numbers(void);
vertex_list vertices(void);
#define ITEMS(list) (slips() ? NULL : (list).items)
size_t item_count(void);

s2d_assets *store(void);
s2d_scene *scene(void);
s2d_camera *camera(void);
s2d_node node(void);
s2d_node parent(void);
s2d_node node_of(const char *kind_name);
s2d_action_id action_id(void);
s2d_texture *texture(void);
s2d_frame *frame(void);
s2d_atlas *atlas(void);
s2d_animation *animation(void);
s2d_font *font(void);
s2d_tileset *tileset(void);
s2d_material *material(void);

#endif
