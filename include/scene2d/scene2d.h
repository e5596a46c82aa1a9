/** @file
 * All of libscene2d. These conventions hold in every header:
 *
 * - x runs right and y runs up. Angles are degrees, clockwise. Time is seconds. Text is UTF-8.
 * - Rectangles inside an image are in pixels from its top-left corner, y down.
 * - A *_desc is filled with designated initialisers. A zero field, or a NULL desc, means the default.
 * - A failed call returns false, NULL or the null node, changes nothing, and explains itself in s2d_last_error().
 *   A failed getter returns zero, or the identity.
 * - A stale node, a NaN or an infinite argument fails in that way. So does NULL or the null node, but it keeps an
 *   earlier error, so that a failed load is still the message after the setters that follow it.
 * - A node's functions begin with its kind, or with s2d_node_ if they suit any. Those that make one take its parent.
 * - An asset that you load or create is one reference, and what uses it holds its own. What a getter gives is borrowed.
 * - A callback gets its `user` pointer first.
 * - A call that lists things writes at most `capacity` of them, and returns how many there are.
 * - Only renderers and windows need a GL context. */
#ifndef SCENE2D_SCENE2D_H
#define SCENE2D_SCENE2D_H

#include <scene2d/action.h>
#include <scene2d/animation.h>
#include <scene2d/api.h>
#include <scene2d/armature.h>
#include <scene2d/assets.h>
#include <scene2d/atlas.h>
#include <scene2d/camera.h>
#include <scene2d/clipping.h>
#include <scene2d/controls.h>
#include <scene2d/debug.h>
#include <scene2d/easing.h>
#include <scene2d/event.h>
#include <scene2d/filter.h>
#include <scene2d/follow.h>
#include <scene2d/font.h>
#include <scene2d/gamepad.h>
#include <scene2d/hooks.h>
#include <scene2d/image.h>
#include <scene2d/input.h>
#include <scene2d/inspector.h>
#include <scene2d/keyframes.h>
#include <scene2d/kind.h>
#include <scene2d/label.h>
#include <scene2d/layout.h>
#include <scene2d/light.h>
#include <scene2d/loader.h>
#include <scene2d/map.h>
#include <scene2d/material.h>
#include <scene2d/mesh.h>
#include <scene2d/nine_slice.h>
#include <scene2d/node.h>
#include <scene2d/pack.h>
#include <scene2d/parallax.h>
#include <scene2d/particles.h>
#include <scene2d/pick.h>
#include <scene2d/pin.h>
#include <scene2d/property.h>
#include <scene2d/reflection.h>
#include <scene2d/render_target.h>
#include <scene2d/renderer.h>
#include <scene2d/rich_text.h>
#include <scene2d/scene.h>
#include <scene2d/scene_file.h>
#include <scene2d/shape.h>
#include <scene2d/skeleton.h>
#include <scene2d/sprite.h>
#include <scene2d/step.h>
#include <scene2d/testing.h>
#include <scene2d/text.h>
#include <scene2d/tile_layer.h>
#include <scene2d/tiled_sprite.h>
#include <scene2d/tileset.h>
#include <scene2d/time_scale.h>
#include <scene2d/trail.h>
#include <scene2d/transform.h>
#include <scene2d/transition.h>
#include <scene2d/types.h>
#include <scene2d/variant.h>
#include <scene2d/window.h>
#include <scene2d/world.h>

#endif
