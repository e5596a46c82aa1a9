/** @file
 * Transitions from one scene to another. The game goes on with the new scene at once:
 *
 *     s2d_scene_start_transition(level, menu, &(s2d_transition_desc){.destroy_old = true});
 *     scene = level;
 *
 * Until the transition ends, updating the new scene updates the old one too, and drawing it draws both. */
#ifndef SCENE2D_TRANSITION_H
#define SCENE2D_TRANSITION_H

#include <scene2d/easing.h>
#include <scene2d/material.h>

S2D_BEGIN_DECLS

/** How one picture gives way to the other. */
typedef enum s2d_transition_type {
    S2D_TRANSITION_CROSS_FADE, /**< The two are mixed. */
    S2D_TRANSITION_FADE,       /**< The old one fades to `color`, and the new one in from that. */
    S2D_TRANSITION_SLIDE,      /**< The new one pushes the old one out, in `direction`. */
    S2D_TRANSITION_WIPE,       /**< The new one shows first where `gradient` is darkest. */
    S2D_TRANSITION_MATERIAL    /**< `material` draws the whole target. */
} s2d_transition_type;

/** The way that a slide or a plain wipe goes. */
typedef enum s2d_transition_direction {
    S2D_TRANSITION_LEFT,  /**< The new picture comes from the right. */
    S2D_TRANSITION_RIGHT, /**< From the left. */
    S2D_TRANSITION_UP,    /**< From below. */
    S2D_TRANSITION_DOWN   /**< From above. */
} s2d_transition_direction;

/** Options for s2d_scene_start_transition(). Its texture and material are of the new scene's store, and are held. */
typedef struct s2d_transition_desc {
    s2d_transition_type type;           /**< Default: a cross-fade. */
    float seconds;                      /**< Neither scene's pause or time scale changes it. Default: 0.5. */
    s2d_ease ease;                      /**< Its progress stays within 0 to 1. Default: linear. */
    s2d_color color;                    /**< That a fade passes through. Default: black. */
    s2d_transition_direction direction; /**< Default: left. */
    /** Stretched over the target. Its red channel counts. Default: an even ramp, in `direction`. */
    s2d_texture *gradient;
    float softness; /**< The range of the gradient, up to 1, across which a wipe's pictures are mixed. Default: hard. */
    /** Its s2d_sample() reads the new picture. It may declare `uniform sampler2D outgoing`, which is the old one at the
     * same `uv`, and `uniform float progress`, which is set for it. */
    s2d_material *material;
    bool destroy_old; /**< Destroys the old scene when the transition ends, in whatever way. */
} s2d_transition_desc;

/** Starts a transition to `scene`. They need not share a store. One that either has already ends first. Destroying
 * either scene ends it. Do not update the old scene yourself meanwhile: pause its root if it should stand still. */
S2D_API bool s2d_scene_start_transition(s2d_scene *scene, s2d_scene *old, const s2d_transition_desc *desc);
/** Ends its transition now, if it has one. */
S2D_API bool s2d_scene_end_transition(s2d_scene *scene);
/** The scene that it is replacing. NULL, with no error, if it has no transition. */
S2D_API s2d_scene *s2d_scene_get_outgoing(s2d_scene *scene);
/** How far its transition is, from 0 to 1, after the ease. 1 if it has none. */
S2D_API float s2d_scene_get_transition_progress(s2d_scene *scene);

S2D_END_DECLS

#endif
