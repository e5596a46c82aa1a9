/* The inside of s2d_camera, and what the cameras of a scene share. */
#ifndef S2D_CAMERA_CAMERA_H
#define S2D_CAMERA_CAMERA_H

#include "assets/texture.h"
#include "camera/drawn_spaces.h"
#include "camera/lighting.h"
#include "camera/rig.h"
#include "camera/transition.h"
#include "scene/filters.h"

/* A camera as pins last saw it. */
typedef struct s2d_pin_view {
    s2d_layout layout;
    s2d_wide_affine to_pixels, to_world;
    s2d_wide_box near;    /* in the world: the view, and as much again on each side */
    s2d_wide_box horizon; /* around that. Pins beyond it are parked */
    s2d_wide_box near_target,
        target_horizon; /* likewise with its whole target for the view, for another camera's pins */
    bool invertible, changed;
    bool has_deferred; /* it may draw the node of a pin that is */
} s2d_pin_view;

struct s2d_camera {
    s2d_scene *scene;
    uint64_t serial;      /* rises with creation, and is never used again in the scene */
    s2d_camera_desc desc; /* defaults filled in, but for the design size */
    s2d_vec2 position;
    float zoom, rotation;
    bool placed; /* until then it follows the design size */
    bool enabled, warned_of_repeats;
    s2d_camera_rig rig;
    s2d_pin_view pin_view, placed_view; /* the second is as pins were last placed by it */
    s2d_texture *render_target;         /* held */
    s2d_filter_chain filters;
    s2d_lighting lighting;

    /* Each is derived from the one before. */
    s2d_drawn_spaces drawn;
    struct s2d_visible_set *visible;
    struct s2d_meshes *meshes;
    struct s2d_draw_list *list;
};

typedef struct s2d_cameras {
    S2D_ARRAY(s2d_camera *) all; /* in draw order */
    s2d_camera *first;
    uint64_t created;
    struct s2d_index *index;
    struct s2d_sorter *sorter;
    struct s2d_pins *pins;
    s2d_transition transition;

    /* Each is set by the first use of its feature, so that a program links only those that it uses. */
    bool (*gather_lights)(const s2d_scene *scene, bool *woke);
    bool (*add_lit_picture)(struct s2d_planner *planner, s2d_color background);
    void (*catch_up_pins)(s2d_camera *camera); /* before a query */
    const struct s2d_filter_passes *filter_passes;

    s2d_slot_set picked;       /* work space of a pick */
    s2d_slot_array candidates; /* likewise */
    uint64_t drawn_state;      /* s2d_picture_state() at the last draw, or 0 */
} s2d_cameras;

/* After a change to a camera's order. */
void s2d_sort_cameras(s2d_cameras *cameras);

bool s2d_check_design_size(float width, float height, const char *call);
bool s2d_check_viewport(s2d_rect viewport, const char *call);
bool s2d_check_zoom(float zoom, const char *call);
bool s2d_check_fit(s2d_fit fit, const char *call);

#endif
