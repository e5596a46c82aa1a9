/* Animations in view are awake, and step with the scene's time. They come first among the playbacks, and the GPU reads
 * their frames from a list in that order, so a step touches no column. The rest sleep, and cost nothing. */
#ifndef S2D_SCENE_AWAKE_H
#define S2D_SCENE_AWAKE_H

#include "scene/playback.h"

/* A sprite's record can name so many places in that list. Steps beyond them repaint their sprites. */
enum { S2D_LISTED_PLAYBACKS = 1 << S2D_FRAME_ID_BITS };

/* Wakes the dirty ones that a draw needs, and puts the other dirty ones to sleep. */
bool s2d_wake_playbacks(s2d_scene *scene);
/* The same, and then brings all that are awake up to the time. */
bool s2d_advance_playbacks(s2d_scene *scene);

/* Gives the column of frames the one that shows. */
void s2d_write_back_frame(s2d_scene *scene, const s2d_playback *playback);
/* These two return where the playback is then. A sleeper's record is out of date until it is repainted. */
s2d_playback *s2d_put_to_sleep(s2d_scene *scene, s2d_playback *playback);
s2d_playback *s2d_move_playback(s2d_scene *scene, s2d_playback *playback, size_t place);

#endif
