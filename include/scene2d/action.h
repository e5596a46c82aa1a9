/** @file
 * Actions: changes to a node over time. An action is plain data. Running it takes a copy, so there is nothing to free,
 * and one action may run on any number of nodes.
 *
 *     s2d_action_run(coin, S2D_SEQUENCE(S2D_PARALLEL(s2d_move_by(0, 24, 0.3f, S2D_EASE_QUAD_OUT),
 *                                                    s2d_fade_to(0, 0.3f, S2D_EASE_LINEAR)),
 *                                       s2d_call(add_score, game), s2d_destroy_self()));
 *
 * Each step starts from the value that the node has when the step begins. A "by" step adds to whatever else changes the
 * property meanwhile. A "to" step ends at exactly its value, and takes the property over from an earlier "to" step,
 * whose action ends if it has nothing else to do.
 *
 * A blink, the height of a jump and all that s2d_back_and_forth() does to a node are temporary. They leave no trace
 * when the action is stopped or run again, or in a clone. A patrol, which moves back and forth for ever, stops where it
 * is.
 *
 * A callback runs at its own moment within an update, and at one moment the oldest action goes first. It sees its own
 * action's values at that moment, but those of other actions may be a frame old. A step may end up to 10 microseconds
 * early, so that sixty floats of 1/60 make a second. */
#ifndef SCENE2D_ACTION_H
#define SCENE2D_ACTION_H

#include <scene2d/easing.h>
#include <scene2d/types.h>
#include <scene2d/variant.h>

S2D_BEGIN_DECLS

/** The most steps in one action, with its groups and all that is in them. */
#define S2D_MAX_ACTION_STEPS 16384

/** What s2d_call() calls. It may call anything, and create or destroy anything. */
typedef void (*s2d_call_fn)(void *user, s2d_node node);
/** What s2d_tween_with() gives its values to. It may call anything too. */
typedef void (*s2d_setter_fn)(void *user, s2d_node node, float value);

/** What an action does. Each has a function below that fills in the fields named here. */
typedef enum s2d_action_type {
    S2D_ACTION_WAIT,       /**< Only lets its `seconds` pass. */
    S2D_ACTION_MOVE,       /**< `value` is x and y. */
    S2D_ACTION_ROTATE,     /**< `value` is degrees. */
    S2D_ACTION_SCALE,      /**< `value` is x and y. */
    S2D_ACTION_RESIZE,     /**< `value` is the width and the height. */
    S2D_ACTION_SKEW,       /**< `value` is x and y, in degrees. */
    S2D_ACTION_TINT,       /**< `value` is red, green, blue and alpha, from 0 to 255. */
    S2D_ACTION_FADE,       /**< `value` is the opacity. */
    S2D_ACTION_FLASH,      /**< `value` is the flash. */
    S2D_ACTION_JUMP,       /**< `value` is x, y and the height. `count` is the jumps. */
    S2D_ACTION_BEZIER,     /**< `value` is the end's x and y. With `controls`. */
    S2D_ACTION_BLINK,      /**< `count` is the blinks. */
    S2D_ACTION_TWEEN,      /**< `value` is for `variable`. */
    S2D_ACTION_TWEEN_WITH, /**< `value` is the first and the last value for `setter`. With `user`. */
    S2D_ACTION_CALL,       /**< `call`, with `user`. */
    S2D_ACTION_DESTROY,    /**< Destroys the node. */
    S2D_ACTION_SEQUENCE,   /**< `steps` and `step_count`. */
    S2D_ACTION_PARALLEL    /**< Likewise. */
} s2d_action_type;

/** An action. The functions below fill one in, and so can a compound literal or a static table. Nothing is checked
 * until it runs. */
typedef struct s2d_action {
    s2d_action_type type;           /**< Which of the other fields count. Default: a wait. */
    float seconds;                  /**< Of one pass. Calls, destroying and groups have none of their own. */
    float value[4];                 /**< The goal, or with `by` the change. s2d_action_type says what each number is. */
    bool by;                        /**< `value` is a change, not a goal. For a scale, it is a factor. */
    bool shortest;                  /**< A rotation to a goal turns by at most 180 degrees. */
    bool back_and_forth;            /**< Each pass is followed by its reverse. */
    int times;                      /**< Passes or round trips, or S2D_FOREVER. Default: 1. */
    s2d_ease ease;                  /**< Not for groups: ease their steps. */
    float ease_parameter;           /**< As in s2d_ease_apply_with(). Default: the curve's usual one. */
    s2d_curve_fn curve;             /**< In place of `ease`. */
    void *curve_user;               /**< Given to `curve`. */
    s2d_vec2 controls[2];           /**< A Bézier curve's two control points, in the same terms as its end. */
    int count;                      /**< Default: 1. */
    float *variable;                /**< The float that a tween changes. It must outlast the action. */
    s2d_setter_fn setter;           /**< Gets the values of S2D_ACTION_TWEEN_WITH. */
    s2d_call_fn call;               /**< What S2D_ACTION_CALL calls. */
    void *user;                     /**< Given to `setter` or `call`. */
    const struct s2d_action *steps; /**< Borrowed until s2d_action_run() returns. */
    size_t step_count;              /**< The length of `steps`. */
    const char *property;           /**< The path of s2d_tween_property(). Borrowed likewise. */
    s2d_variant goal;               /**< Of that property. */
    const struct s2d_tween_driver *driver; /**< Private. */
} s2d_action;

/** Moves to a position in the parent's space. */
S2D_API S2D_NODISCARD s2d_action s2d_move_to(float x, float y, float seconds, s2d_ease ease);
/** Moves by a distance. */
S2D_API S2D_NODISCARD s2d_action s2d_move_by(float x, float y, float seconds, s2d_ease ease);
/** Turns to an angle, through all the values between: from 350 to 10 is the long way round. */
S2D_API S2D_NODISCARD s2d_action s2d_rotate_to(float degrees, float seconds, s2d_ease ease);
/** Turns to an angle the shorter way round, as a turret does: from 350 to 10 is 20 degrees. It ends at `degrees`. */
S2D_API S2D_NODISCARD s2d_action s2d_rotate_shortest_to(float degrees, float seconds, s2d_ease ease);
/** Turns by an angle, clockwise. */
S2D_API S2D_NODISCARD s2d_action s2d_rotate_by(float degrees, float seconds, s2d_ease ease);
/** Scales to a value. */
S2D_API S2D_NODISCARD s2d_action s2d_scale_to(float x, float y, float seconds, s2d_ease ease);
/** Multiplies the scale. */
S2D_API S2D_NODISCARD s2d_action s2d_scale_by(float x, float y, float seconds, s2d_ease ease);
/** Changes the size, as of a bar or a panel. It stops at 0. */
S2D_API S2D_NODISCARD s2d_action s2d_resize_to(float width, float height, float seconds, s2d_ease ease);
/** Skews to a pair of angles. */
S2D_API S2D_NODISCARD s2d_action s2d_skew_to(float x_degrees, float y_degrees, float seconds, s2d_ease ease);
/** Adds to the skew. */
S2D_API S2D_NODISCARD s2d_action s2d_skew_by(float x_degrees, float y_degrees, float seconds, s2d_ease ease);
/** Changes the colour. */
S2D_API S2D_NODISCARD s2d_action s2d_tint_to(s2d_color color, float seconds, s2d_ease ease);
/** Adds to the colour's channels, which stay within 0 to 255. */
S2D_API S2D_NODISCARD s2d_action s2d_tint_by(float red, float green, float blue, float seconds, s2d_ease ease);
/** Changes the opacity. */
S2D_API S2D_NODISCARD s2d_action s2d_fade_to(float opacity, float seconds, s2d_ease ease);
/** Adds to the opacity, which stays within 0 to 1. */
S2D_API S2D_NODISCARD s2d_action s2d_fade_by(float opacity, float seconds, s2d_ease ease);
/** Changes the flash. For a hit, set it to 1 with s2d_node_set_flash() and run this to 0. */
S2D_API S2D_NODISCARD s2d_action s2d_flash_to(float amount, float seconds, s2d_ease ease);
/** Moves to a position in `jumps` arcs, each `height` above the straight line. */
S2D_API S2D_NODISCARD s2d_action s2d_jump_to(float x, float y, float height, int jumps, float seconds);
/** The same, by a distance. */
S2D_API S2D_NODISCARD s2d_action s2d_jump_by(float x, float y, float height, int jumps, float seconds);
/** Moves along a cubic Bézier curve from where the node is. The points are in the parent's space. */
S2D_API S2D_NODISCARD s2d_action s2d_bezier_to(s2d_vec2 control_1, s2d_vec2 control_2, s2d_vec2 end, float seconds,
                                               s2d_ease ease);
/** The same, with points measured from where the node starts. */
S2D_API S2D_NODISCARD s2d_action s2d_bezier_by(s2d_vec2 control_1, s2d_vec2 control_2, s2d_vec2 end, float seconds,
                                               s2d_ease ease);
/** Hides the node for the first half of each blink, or shows it if it was hidden when the action was run. The node ends
 * as s2d_node_set_visible() last set it, and one that you hide meanwhile stays hidden from then on. */
S2D_API S2D_NODISCARD s2d_action s2d_blink(int blinks, float seconds);
/** Changes any float, which must outlast the action. */
S2D_API S2D_NODISCARD s2d_action s2d_tween_to(float *variable, float value, float seconds, s2d_ease ease);
/** Adds to any float. */
S2D_API S2D_NODISCARD s2d_action s2d_tween_by(float *variable, float change, float seconds, s2d_ease ease);
/** Gives a function a value in each update, and `to` last, for such things as a camera's zoom. It takes over from an
 * earlier step on the node with the same `setter` and `user`. */
S2D_API S2D_NODISCARD s2d_action s2d_tween_with(s2d_setter_fn setter, void *user, float from, float to, float seconds,
                                                s2d_ease ease);
/** Does nothing for a while. */
S2D_API S2D_NODISCARD s2d_action s2d_wait(float seconds);
/** Calls a function. An action or an animation that it starts gets the rest of this update's time. */
S2D_API S2D_NODISCARD s2d_action s2d_call(s2d_call_fn call, void *user);
/** Destroys the node, and so ends all its actions. */
S2D_API S2D_NODISCARD s2d_action s2d_destroy_self(void);

/** Runs steps one after another. Time left over from one goes to the next. */
S2D_API S2D_NODISCARD s2d_action s2d_sequence(const s2d_action *steps, size_t count);
/** Runs steps together, until the longest ends. */
S2D_API S2D_NODISCARD s2d_action s2d_parallel(const s2d_action *steps, size_t count);
/** The action, `times` times over. Each pass starts from where the last one ended. */
S2D_API S2D_NODISCARD s2d_action s2d_repeat(s2d_action action, int times);
/** The action, without end. One that takes no time runs once in each update. No loop can hang an update: after 100,000
 * beginnings and ends of steps, or about 1,000 actions that start one another, the rest waits for the next. */
S2D_API S2D_NODISCARD s2d_action s2d_forever(s2d_action action);
/** The action, and then the same in reverse. If it is repeated, before or after this, each time is a round trip.
 * If you set a property while a "to" step has it, the trip returns to your value. */
S2D_API S2D_NODISCARD s2d_action s2d_back_and_forth(s2d_action action);
/** The action, with an ease and that ease's parameter. */
S2D_API S2D_NODISCARD s2d_action s2d_with_ease(s2d_action action, s2d_ease ease, float parameter);
/** The action, with a curve of the game's own. It still ends at its goal, wherever the curve ends. */
S2D_API S2D_NODISCARD s2d_action s2d_with_curve(s2d_action action, s2d_curve_fn curve, void *user);

/** Names a running action. Passed by value; {0} is null. It never names another action. */
typedef struct s2d_action_id {
    s2d_scene *scene;           /**< That the action runs in. */
    uint32_t index, generation; /**< Private. Copy them, and read no meaning into them. */
} s2d_action_id;

/** Copies an action and starts it on a node, from the next s2d_scene_update(). It ends with its node. Fails for a bad
 * value in any step, and gives the null id.
 *
 * An action of "to" steps, and waits after the first, stops an earlier one of the same steps at once, whatever their
 * goals and times. So it can be run in every frame. */
S2D_API s2d_action_id s2d_action_run(s2d_node node, s2d_action action);
/** Whether it has neither ended nor been stopped. A paused action is running. Sets no error. */
S2D_API bool s2d_action_is_running(s2d_action_id id);
/** Ends it. The node stays as it is now, except that a blink, the height of a jump and a round trip are undone. An id
 * that is null or has ended is ignored. It never writes to a tweened float, which may be gone by now. */
S2D_API void s2d_action_stop(s2d_action_id id);
/** Pauses or resumes it. Like those below, it fails for an action that has ended. */
S2D_API bool s2d_action_set_paused(s2d_action_id id, bool paused);
/** Its own setting, whatever its node's is. */
S2D_API bool s2d_action_get_paused(s2d_action_id id);
/** 2 runs it twice as fast. Not negative. Multiplies with its node's time scale. */
S2D_API bool s2d_action_set_speed(s2d_action_id id, float speed);
/** Its own speed. Default: 1. */
S2D_API float s2d_action_get_speed(s2d_action_id id);
/** Stops all of a node's actions, but not its children's. */
S2D_API bool s2d_node_stop_actions(s2d_node node);
/** How many actions are running on it. */
S2D_API size_t s2d_node_count_actions(s2d_node node);

S2D_END_DECLS

#ifdef __cplusplus
/* C++ has no compound literals. A braced list lasts only until the end of its statement. */
template <size_t count>
inline s2d_action s2d_group_of(s2d_action (*group)(const s2d_action *, size_t), const s2d_action (&steps)[count]) {
    return group(steps, count);
}
#define S2D_SEQUENCE(...) s2d_group_of(s2d_sequence, {__VA_ARGS__})
#define S2D_PARALLEL(...) s2d_group_of(s2d_parallel, {__VA_ARGS__})
#else
/** s2d_sequence() of its arguments. They last until the end of the enclosing block, or in C++ of the statement, so run
 * it before then: a function cannot return one. */
#define S2D_SEQUENCE(...)                                                                                              \
    s2d_sequence((const s2d_action[]){__VA_ARGS__}, sizeof((const s2d_action[]){__VA_ARGS__}) / sizeof(s2d_action))
/** Likewise for s2d_parallel(). */
#define S2D_PARALLEL(...)                                                                                              \
    s2d_parallel((const s2d_action[]){__VA_ARGS__}, sizeof((const s2d_action[]){__VA_ARGS__}) / sizeof(s2d_action))
#endif

#endif
