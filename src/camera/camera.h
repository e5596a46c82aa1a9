/* The inside of s2d_camera, and what the cameras of a scene share. */
#ifndef S2D_CAMERA_CAMERA_H
#define S2D_CAMERA_CAMERA_H

#include "camera/draw_list.h"
#include "camera/drawn_spaces.h"
#include "camera/index.h"
#include "camera/meshes.h"
#include "camera/pins.h"
#include "camera/rig.h"
#include "camera/sight.h"

struct s2d_camera {
    s2d_scene *scene;
    uint64_t serial;      /* rises with creation, and is never used again in the scene */
    s2d_camera_desc desc; /* defaults filled in, but for the design size */
    s2d_vec2 position;
    float zoom, rotation;
    bool placed; /* until then it follows the design size */
    bool enabled, warned_of_repeats;
    s2d_rig rig;
    s2d_texture *render_target; /* held */

    /* Each is derived from the one before. */
    s2d_drawn_spaces drawn;
    s2d_sight sight;
    s2d_meshes meshes;
    s2d_draw_list list;
};

typedef struct s2d_cameras {
    S2D_ARRAY(s2d_camera *) all; /* in draw order */
    s2d_camera *first;
    uint64_t created;
    s2d_index index;
    s2d_sorter sorter;
    s2d_pins pins;
    uint64_t picks;       /* passes through a camera so far */
    uint64_t drawn_state; /* s2d_picture_state() at the last draw, or 0 */
} s2d_cameras;

/* Gives a scene its first camera. */
bool s2d_open_cameras(s2d_scene *scene, const s2d_camera_desc *desc, const char *call);
/* Also after s2d_open_cameras() failed. */
void s2d_close_cameras(s2d_scene *scene);
/* After a change to a camera's order. */
void s2d_sort_cameras(s2d_cameras *cameras);

/* Brings the draw lists of the enabled cameras up to date, and publishes what changed. The caller has entered the
 * scene. */
bool s2d_prepare_cameras(s2d_scene *scene);
/* Its first half: what each enabled camera sees, and in which order. */
bool s2d_let_cameras_look(s2d_scene *scene);
/* For a question about one camera, enabled or not: what it sees, and the meshes of that. */
bool s2d_prepare_answer(s2d_camera *camera);
/* After the answer, whether or not it could be prepared. */
void s2d_finish_answer(s2d_camera *camera);

/* A hash, never 0, of all that decides the scene's pixels. The cameras have looked. */
uint64_t s2d_picture_state(const s2d_scene *scene);

bool s2d_check_design_size(float width, float height, const char *call);
bool s2d_check_viewport(s2d_rect viewport, const char *call);
bool s2d_check_zoom(float zoom, const char *call);
bool s2d_check_fit(s2d_fit fit, const char *call);

#endif
