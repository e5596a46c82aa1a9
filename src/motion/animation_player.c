/* The calls that play animations. Most need nothing but the scene's playback, which is a function of time. One that has
 * a listener is stepped by a timer instead, so that every event comes at its moment, in view or not. */
#include "motion/motion.h"
#include "motion/retiming.h"
#include "scene/kinds.h"
#include "scene/outdated.h"
#include "scene/sync.h"
#include "scene/time_scale.h"

typedef struct listener {
    s2d_timer timer;
    s2d_animation_place place; /* that is showing */
    bool announced;            /* this step's frame event has been sent */
    s2d_animation_fn callback;
    void *user;
} listener;

/* Moves on by one event, and says which. */
static s2d_animation_event_type advance(s2d_scene *scene, listener *own, s2d_playback *playback) {
    const s2d_animation *animation = playback->animation;
    if (own->announced) {
        const uint64_t next = own->place.cycles * animation->cycle_length + own->place.step + 1;
        if (next == animation->step_count) {
            own->timer.next = INFINITY;
            playback->ended = true;
            return S2D_ANIMATION_EVENT_END;
        }
        const bool loops = own->place.step + 1 == animation->cycle_length;
        own->place = loops ? (s2d_animation_place){own->place.cycles + 1, 0}
                           : (s2d_animation_place){own->place.cycles, own->place.step + 1};
        own->announced = false;
        s2d_show_step(scene, playback, own->place);
        /* A ping-pong ends on its first frame, which is no new loop. */
        if (loops && !(animation->returns && next + 1 == animation->step_count)) {
            return S2D_ANIMATION_EVENT_LOOP;
        }
    }
    own->announced = true;
    own->timer.next = s2d_animation_step_end(animation, own->place);
    return S2D_ANIMATION_EVENT_FRAME;
}

static void fire(s2d_scene *scene, s2d_timer *timer) {
    listener *own = (listener *)timer;
    s2d_playback *playback = s2d_playback_of(scene, timer->slot);
    s2d_animation *animation = playback->animation;
    /* So that the callback finds other sprites at this moment too. */
    scene->playbacks.time = fmax(scene->playbacks.time, fmin(scene->motion->now, scene->motion->end));
    playback->starting = false;
    const s2d_animation_event_type type = advance(scene, own, playback);
    const size_t frame = animation->cycle[own->place.step].frame;
    const char *mark = type == S2D_ANIMATION_EVENT_FRAME ? animation->frames[frame].mark : NULL;
    s2d_animation_hold(animation);
    own->callback(own->user, s2d_handle(scene, timer->slot),
                  &(s2d_animation_event){type, animation, frame, mark ? mark : ""});
    s2d_animation_drop(animation);
}

static listener *listener_of(s2d_node sprite) {
    s2d_timer *timer = s2d_first_timer(sprite.scene, sprite.index);
    while (timer && !timer->is_animation) {
        timer = s2d_next_timer(sprite.scene, timer);
    }
    return (listener *)timer;
}

/* Has the timer go on from the playback's step, at its own time `seconds`. */
static void follow_playback(s2d_scene *scene, listener *own, const s2d_playback *playback, double seconds) {
    /* The playback keeps only the low bits of its cycles. */
    const uint64_t cycles = s2d_animation_place_at(playback->animation, seconds).cycles;
    own->place = (s2d_animation_place){cycles + (uint64_t)(int64_t)(int32_t)(playback->cycles - (uint32_t)cycles),
                                       playback->step};
    own->announced = !playback->starting;
    s2d_timer_restart(scene, &own->timer, seconds);
    if (own->announced) {
        own->timer.next = playback->ended ? INFINITY : s2d_animation_step_end(playback->animation, own->place);
        s2d_timer_reschedule(scene, &own->timer);
    }
}

static s2d_playback *edit_playback(s2d_node sprite, const char *call) {
    return s2d_open_motion(sprite.scene, call) ? s2d_edit_playback(sprite.scene, sprite.index, call) : NULL;
}

/* Up to date, or NULL if the sprite has no animation. */
static const s2d_playback *current_playback(s2d_node sprite) {
    s2d_refresh_node(sprite.scene, sprite.index);
    return S2D_IS(&sprite.scene->nodes, animated, sprite.index) ? s2d_playback_of(sprite.scene, sprite.index) : NULL;
}

static bool play(s2d_node sprite, s2d_animation *animation, double seconds, const char *call) {
    s2d_scene *scene = sprite.scene;
    const s2d_playback *playback =
        s2d_check_store(animation->assets, scene->assets, "animation", call) ? edit_playback(sprite, call) : NULL;
    if (!playback) {
        return false;
    }
    seconds = animation->step_count == S2D_ENDLESS_STEPS ? fmod(seconds, animation->cycle_seconds)
                                                         : fmin(seconds, animation->seconds);
    s2d_catch_up(scene, sprite.index);
    s2d_start_playback(scene, sprite.index, animation, seconds);
    playback = s2d_playback_of(scene, sprite.index);
    if (playback->has_listener) {
        follow_playback(scene, listener_of(sprite), playback, seconds);
    } else {
        const double rate =
            s2d_multiply_time_scales(s2d_playback_speed(scene, sprite.index), s2d_time_scale_of(scene, sprite.index));
        s2d_set_playback_clock(scene, sprite.index, scene->motion->now, seconds, rate);
    }
    return true;
}

static double own_seconds(s2d_node sprite, const s2d_playback *playback) {
    const double now = sprite.scene->motion->now;
    s2d_follow_playback_clock(sprite.scene, sprite.index);
    return playback->has_listener ? s2d_own_time(&listener_of(sprite)->timer, now)
                                  : s2d_playback_seconds(playback, now);
}

/* It goes on from the same time. A listener hears of the frame that shows then, unless it has heard of the end. */
static void replay(s2d_scene *scene, const s2d_playback *playback) {
    const s2d_node sprite = {scene, playback->slot, scene->nodes.generations[playback->slot]};
    s2d_animation *animation = playback->animation;
    listener *own = playback->has_listener ? listener_of(sprite) : NULL;
    const double seconds = own_seconds(sprite, playback);
    const bool ended = (playback->ended || !own) && seconds >= animation->seconds;
    if (play(sprite, animation, fmax(seconds, 0), __func__) && ended) {
        s2d_playback *played = s2d_playback_of(scene, sprite.index);
        played->ended = true;
        played->starting = false;
        if (own) {
            follow_playback(scene, own, played, animation->seconds);
        }
    }
}

void s2d_replay_animations(s2d_animation_user *user, uint64_t serial) {
    s2d_scene *scene = S2D_OWNER(user, s2d_motion, of_store)->scene;
    for (uint32_t chunk = 0; chunk < s2d_chunk_count(&scene->nodes); chunk++) {
        S2D_FOR_EACH_LANE (slot, chunk, scene->nodes.chunks[chunk].animated) {
            if (s2d_playback_of(scene, slot)->animation->serial > serial) {
                replay(scene, s2d_playback_of(scene, slot));
            }
        }
    }
}

static bool play_on(s2d_node sprite, s2d_animation *animation, const char *call) {
    const s2d_playback *playback = s2d_playback_of(sprite.scene, sprite.index);
    const bool playing = playback && playback->animation == animation &&
                         (animation->step_count == S2D_ENDLESS_STEPS || s2d_sprite_is_playing(sprite));
    return playing || play(sprite, animation, 0, call);
}

bool s2d_sprite_play(s2d_node sprite, s2d_animation *animation) {
    return s2d_check_sprite(sprite, __func__) && S2D_PRESENT(animation, "animation") &&
           play_on(sprite, animation, __func__);
}

bool s2d_sprite_play_tag(s2d_node sprite, const s2d_atlas *atlas, const char *tag) {
    if (!s2d_check_sprite(sprite, __func__) || !S2D_PRESENT(atlas, "atlas")) {
        return false;
    }
    s2d_animation *animation = s2d_share_tag(atlas, tag);
    const bool played = animation ? play_on(sprite, animation, __func__) : s2d_fail_within(__func__);
    s2d_animation_release(animation);
    return played;
}

bool s2d_sprite_play_from(s2d_node sprite, s2d_animation *animation, float seconds) {
    if (!s2d_check_sprite(sprite, __func__) || !S2D_PRESENT(animation, "animation")) {
        return false;
    }
    if (!isfinite(seconds)) {
        return s2d_fail_not_finite(__func__);
    }
    return seconds < 0 ? s2d_fail(__func__, "%g seconds is negative", seconds)
                       : play(sprite, animation, seconds, __func__);
}

bool s2d_sprite_stop(s2d_node sprite) {
    if (!s2d_check_sprite(sprite, __func__)) {
        return false;
    }
    if (current_playback(sprite)) {
        s2d_stop_playback(sprite.scene, sprite.index);
    }
    listener *own = listener_of(sprite);
    if (own) {
        own->timer.next = INFINITY;
        s2d_timer_reschedule(sprite.scene, &own->timer);
    }
    return true;
}

bool s2d_sprite_is_playing(s2d_node sprite) {
    const s2d_playback *playback = s2d_check_sprite(sprite, __func__) ? current_playback(sprite) : NULL;
    return playback && !playback->ended;
}

s2d_animation *s2d_sprite_get_animation(s2d_node sprite) {
    const s2d_playback *playback =
        s2d_check_sprite(sprite, __func__) ? s2d_playback_of(sprite.scene, sprite.index) : NULL;
    return playback ? playback->animation : NULL;
}

size_t s2d_sprite_get_animation_index(s2d_node sprite) {
    const s2d_playback *playback = s2d_check_sprite(sprite, __func__) ? current_playback(sprite) : NULL;
    return playback ? playback->animation->cycle[playback->step].frame : 0;
}

float s2d_sprite_get_animation_time(s2d_node sprite) {
    const s2d_playback *playback = s2d_check_sprite(sprite, __func__) ? current_playback(sprite) : NULL;
    if (!playback) {
        return 0;
    }
    const s2d_animation *animation = playback->animation;
    const double seconds = fmax(own_seconds(sprite, playback), 0);
    if (animation->step_count != S2D_ENDLESS_STEPS) {
        return (float)fmin(seconds, animation->seconds);
    }
    /* The next loop begins this much early. */
    const double in_loop = fmod(seconds, animation->cycle_seconds);
    return in_loop + S2D_TIME_TOLERANCE < animation->cycle_seconds ? (float)in_loop : 0;
}

bool s2d_sprite_set_animation_speed(s2d_node sprite, float speed) {
    static const s2d_side_type type = {S2D_SIDE_PLAYBACK_SPEED, sizeof(float), NULL};
    const bool valid = s2d_check_sprite(sprite, __func__) && s2d_check_time_scale(speed, __func__);
    if (valid) {
        s2d_follow_playback_clock(sprite.scene, sprite.index);
    }
    float *stored = valid ? s2d_side_edit(sprite.scene, &type, sprite.index, __func__) : NULL;
    if (!stored) {
        return false;
    }
    *stored = speed;
    listener *own = listener_of(sprite);
    if (own) {
        own->timer.speed = speed;
        s2d_timer_review_rate(sprite.scene, &own->timer);
    }
    s2d_review_playback_rate(sprite.scene, sprite.index);
    return true;
}

float s2d_sprite_get_animation_speed(s2d_node sprite) {
    return s2d_check_sprite(sprite, __func__) ? s2d_playback_speed(sprite.scene, sprite.index) : 0;
}

static listener *add_listener(s2d_node sprite, const char *call) {
    static const s2d_timer_type type = {.fire = fire};
    s2d_scene *scene = sprite.scene;
    s2d_playback *playback = edit_playback(sprite, call);
    listener *own =
        playback ? (listener *)s2d_timer_create(sprite, &type, &scene->motion->animations, sizeof *own) : NULL;
    if (!own) {
        if (playback) {
            s2d_fail_within(call);
        }
        return NULL;
    }
    s2d_follow_playback_clock(scene, sprite.index);
    own->timer.speed = s2d_playback_speed(scene, sprite.index);
    s2d_timer_review_rate(scene, &own->timer);
    if (current_playback(sprite)) {
        follow_playback(scene, own, playback, fmax(s2d_playback_seconds(playback, scene->motion->now), 0));
    }
    s2d_set_remove(&scene->playbacks.starting, sprite.index);
    s2d_review_playback(scene, sprite.index);
    playback->has_listener = true;
    return own;
}

static void remove_listener(s2d_node sprite, listener *own) {
    s2d_scene *scene = sprite.scene;
    s2d_playback *playback = s2d_playback_of(scene, sprite.index);
    playback->has_listener = false;
    if (playback->animation) {
        s2d_set_playback_clock(scene, sprite.index, scene->motion->now, s2d_own_time(&own->timer, scene->motion->now),
                               own->timer.rate);
    }
    s2d_timer_end(scene, &own->timer);
}

bool s2d_sprite_set_animation_callback(s2d_node sprite, s2d_animation_fn callback, void *user) {
    if (!s2d_check_sprite(sprite, __func__)) {
        return false;
    }
    listener *own = listener_of(sprite);
    if (!callback) {
        if (own) {
            remove_listener(sprite, own);
        }
        return true;
    }
    own = own ? own : add_listener(sprite, __func__);
    if (own) {
        own->callback = callback;
        own->user = user;
    }
    return own != NULL;
}
