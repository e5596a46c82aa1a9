/** @file
 * Lights and shadows. A camera's picture is multiplied by its ambient light plus that of the lights which it sees.
 *
 *     s2d_camera_set_ambient_light(camera, s2d_rgb(30, 34, 60));
 *     s2d_light_create(hero, &(s2d_light_desc){.color = {255, 190, 120, 255}, .radius = 160, .shadows = true});
 *     s2d_node_set_occluder(walls, true);
 *
 * A camera with white ambient light and no light in view, such as a HUD's, is drawn as if none of this existed. */
#ifndef SCENE2D_LIGHT_H
#define SCENE2D_LIGHT_H

#include <scene2d/assets.h>
#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** The light that is everywhere in the camera's picture, with its background. Its alpha is ignored. The first camera on
 * a part of the target takes an opaque s2d_draw_desc::background for part of its picture. */
S2D_API bool s2d_camera_set_ambient_light(s2d_camera *camera, s2d_color color);
/** Its ambient light. Default: white. */
S2D_API s2d_color s2d_camera_get_ambient_light(s2d_camera *camera);

/** How a light spreads. */
typedef enum s2d_light_type {
    S2D_LIGHT_POINT,      /**< In all directions from the node's (0, 0). */
    S2D_LIGHT_SPOT,       /**< In a cone about the node's x axis. */
    S2D_LIGHT_DIRECTIONAL /**< Along the node's x axis, everywhere, as the sun does. */
} s2d_light_type;

/** Options for s2d_light_create(). Lengths are in the node's own units, so scaling the node scales the light. */
typedef struct s2d_light_desc {
    s2d_light_type type; /**< Default: a point. */
    s2d_color color;     /**< The node's colour and opacity multiply it. Default: white. */
    float intensity;     /**< Multiplies the colour. All lights together reach 4 at most. Default: 1. */
    /** Where it has faded to nothing. Default: 200. A directional light has no falloff: this is how far beyond the view
     * it looks for occluders, and the distance at which `height` and `softness` are measured. */
    float radius;
    /** The light is (1 - distance / radius) to this power. Default: 2, or with a texture no falloff at all. */
    float falloff;
    float angle; /**< A spot's whole cone, in degrees up to 360. Default: 60. */
    float edge;  /**< The share of that angle across which it fades out, up to 1. Default: 0.3. */
    /** Above the picture, for normal maps. Default: a third of the radius, or all of it for a directional light. */
    float height;
    /** Multiplies it, stretched over the square from -radius to radius. The node holds it. Not for a directional light.
     */
    s2d_frame *texture;
    bool shadows;   /**< Occluders block it. */
    float softness; /**< The radius of its source. A shadow's edge widens away from its occluder. Default: hard. */
} s2d_light_desc;

/** A light. It is hidden, culled, cloned and masked from cameras like any node. It lights all of a camera's picture,
 * wherever it is in the tree. A clip rectangle does not cut it, but puts it out while no part of it inside the
 * rectangle is in view. */
S2D_API s2d_node s2d_light_create(s2d_node parent, const s2d_light_desc *desc);
/** Replaces all its options. */
S2D_API bool s2d_light_set_desc(s2d_node light, const s2d_light_desc *desc);
/** Its options, defaults filled in. The texture is borrowed. */
S2D_API s2d_light_desc s2d_light_get_desc(s2d_node light);

/** Shows a subtree in its own colours, whatever the light. What is drawn over it is still lit. A group with filters,
 * a material or a blend mode past additive is lit as one flat picture, by its top node's settings. */
S2D_API bool s2d_node_set_unlit(s2d_node node, bool unlit);
/** Its own setting. */
S2D_API bool s2d_node_get_unlit(s2d_node node);
/** Makes a subtree glow: this share of its colour, from 0 to 1, shows with no light, and the rest is lit. The highest
 * of a node and its ancestors counts. To light what is around it too, give it a light. For a halo, see
 * s2d_filter_glow(). */
S2D_API bool s2d_node_set_glow(s2d_node node, float amount);
/** Its own glow. Default: 0. */
S2D_API float s2d_node_get_glow(s2d_node node);

/** Gives a picture a normal map, wherever and by whatever kind of node it is drawn. NULL ends that. Red points to the
 * picture's right and green up, as OpenGL's do. Alpha is ignored unless it is 0, which is flat.
 *
 * The two untrimmed pictures are laid over each other, so each may be packed in any way and at any size. The map of a
 * texture's whole frame serves all that is cut from it, such as tiles. The frame holds its map. A node
 * whose material reads the backdrop is lit as if it had none. */
S2D_API bool s2d_frame_set_normal_map(s2d_frame *frame, s2d_frame *normal_map);
/** Its normal map, borrowed, or NULL. */
S2D_API s2d_frame *s2d_frame_get_normal_map(const s2d_frame *frame);

/** Has a shape or a tile layer cast shadows, unless it is hidden. An occluder is lit itself, and its shadow begins
 * behind it. A shape casts by its outline, without its stroke. Tiles cast by their collision shapes, as one body where
 * they touch. If none of a layer's tiles has any, each fills its cell. */
S2D_API bool s2d_node_set_occluder(s2d_node node, bool occluder);
/** Whether it casts shadows. */
S2D_API bool s2d_node_get_occluder(s2d_node node);
/** An occluder that draws nothing, such as for a sprite's outline: a polygon shape with no fill. Two points make a
 * line. */
S2D_API s2d_node s2d_occluder_create(s2d_node parent, const s2d_vec2 *points, size_t count);

S2D_END_DECLS

#endif
