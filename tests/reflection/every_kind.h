/* A scene that has every kind, and every property away from its initial value, made with the usual setters. */
#ifndef TESTS_REFLECTION_EVERY_KIND_H
#define TESTS_REFLECTION_EVERY_KIND_H

#include "support/stage.h"

enum { SIDE = 400 };

/* Two of each asset. The scene uses the first. */
typedef struct art {
    s2d_texture *textures[2], *table, *target;
    s2d_frame *frames[2];
    s2d_animation *animations[2];
    s2d_font *fonts[2];
    s2d_material *materials[2];
    s2d_tileset *tilesets[2];
    s2d_armature *armatures[2];
} art;

art make_art(s2d_assets *assets);
/* It has a second camera, which it writes. */
s2d_scene *make_every_kind(s2d_assets *assets, const art *made, s2d_camera **second);

/* rows.c */
void every_row_reads_back_what_it_was_given(void **state);
void the_rows_to_save_rebuild_the_picture(void **state);
void all_rows_rebuild_the_picture(void **state);
void a_new_node_has_the_initial_values_and_nothing_to_save(void **state);
void a_failed_allocation_leaves_a_row_as_it_was(void **state);

#endif
