/* What must hold between calls. Callbacks keep quiet during these. */
#ifndef TESTS_HARDENING_CALLS_CHECKS_H
#define TESTS_HARDENING_CALLS_CHECKS_H

#include <scene2d/scene2d.h>

/* The node after this one, with parents before their children. */
s2d_node walk(s2d_node node);
/* A hash of what the getters say of every scene, node, camera and held asset. */
uint64_t sum_up_world(void);
/* Its links agree with each other and with its count, and no stale handle has come back to life. */
void check_tree(s2d_scene *scene);
/* It looks the same with every optimisation off. Returns whether there was anything to see. */
bool check_picture_without_shortcuts(size_t scene_index);

#endif
