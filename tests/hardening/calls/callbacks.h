/* The game's side of each kind of callback. All of them meddle. */
#ifndef TESTS_HARDENING_CALLS_CALLBACKS_H
#define TESTS_HARDENING_CALLS_CALLBACKS_H

#include <scene2d/scene2d.h>

extern const s2d_kind meddler_kind;

s2d_node create_meddler(s2d_node parent);
/* Has it emit again, if what it emitted last was random. Other nodes are ignored. */
void calm_meddler(s2d_node node);
bool attach_token(s2d_node node);

void on_call(void *user, s2d_node node);
void on_value(void *user, s2d_node node, float value);
float on_curve(void *user, float t);
void on_animation(void *user, s2d_node sprite, const s2d_animation_event *event);
void on_step(void *user, float step_seconds);
bool on_pick(void *user, s2d_node node);

#endif
