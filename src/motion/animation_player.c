/* Sprites that play animations. A player is a timer that fires for each turn, and does no work between them. */
#include "assets/animation.h"
#include "assets/store.h"
#include "motion/motion.h"
#include "scene/kinds.h"
#include "scene/time_scale.h"
#include <scene2d/sprite.h>

/* It stays when its animation ends, to keep the speed and the callback. */
typedef struct animation_player {
    s2d_timer timer;
    s2d_scene *scene;
    s2d_animation *animation; /* held, or NULL */
    uint64_t turn;            /* that is showing */
    double turn_end;
    bool announced; /* this turn's frame event has been sent */
    s2d_animation_fn callback;
    void *user;
} animation_player;

static s2d_node sprite_of(const animation_player *player) {
    return s2d_handle(player->scene, player->timer.slot);
}

static void begin_turn(animation_player *player, uint64_t turn, double start) {
    const s2d_animation_frame *shown = &player->animation->frames[s2d_frame_of_turn(player->animation, turn)];
    player->turn = turn;
    player->turn_end = start + shown->seconds;
    player->announced = false;
    s2d_sprite_set_frame(sprite_of(player), shown->frame);
}

/* Moves the player on by one event, and says which. */
static s2d_animation_event_type advance(animation_player *player) {
    const s2d_animation *animation = player->animation;
    if (player->announced) {
        const uint64_t turn = player->turn + 1;
        if (turn == animation->turns) {
            player->timer.next = INFINITY;
            return S2D_ANIMATION_EVENT_END;
        }
        begin_turn(player, turn, player->turn_end);
        /* A ping-pong ends on its first frame, which is no new loop. */
        if (turn % s2d_animation_cycle(animation) == 0 && !(animation->returns && turn + 1 == animation->turns)) {
            return S2D_ANIMATION_EVENT_LOOP;
        }
    }
    player->announced = true;
    player->timer.next = player->turn_end;
    return S2D_ANIMATION_EVENT_FRAME;
}

static void fire(s2d_scene *scene, s2d_timer *timer) {
    (void)scene;
    animation_player *player = (animation_player *)timer;
    const s2d_animation_event_type type = advance(player);
    if (player->callback) {
        s2d_animation *animation = player->animation;
        const size_t frame = s2d_frame_of_turn(animation, player->turn);
        const char *mark = type == S2D_ANIMATION_EVENT_FRAME ? animation->frames[frame].mark : NULL;
        s2d_ref_hold(&animation->refs);
        player->callback(player->user, sprite_of(player),
                         &(s2d_animation_event){type, animation, frame, mark ? mark : ""});
        s2d_animation_drop(animation);
    }
}

static void let_go_of_animation(s2d_scene *scene, s2d_timer *timer) {
    (void)scene;
    animation_player *player = (animation_player *)timer;
    if (player->animation) {
        s2d_animation_drop(player->animation);
        player->animation = NULL;
    }
}

static const s2d_timer_type player_timer = {.fire = fire, .close = let_go_of_animation};

static animation_player *player_of(s2d_node sprite) {
    s2d_timer *timer = s2d_first_timer(sprite.scene, sprite.index);
    while (timer && !timer->is_animation) {
        timer = s2d_next_timer(sprite.scene, timer);
    }
    return (animation_player *)timer;
}

/* The sprite's, made if need be. */
static animation_player *edit_player(s2d_node sprite, const char *call) {
    animation_player *player = player_of(sprite);
    if (player || !s2d_open_motion(sprite.scene, call)) {
        return player;
    }
    player =
        (animation_player *)s2d_timer_create(sprite, &player_timer, &sprite.scene->motion->animations, sizeof *player);
    if (!player) {
        s2d_fail_within(call);
        return NULL;
    }
    player->scene = sprite.scene;
    return player;
}

static bool is_playing(const animation_player *player) {
    return player && player->animation && isfinite(player->timer.next);
}

/* A time beyond the end gives the last turn. */
static void begin_turn_at(animation_player *player, double seconds) {
    const s2d_animation *animation = player->animation;
    const size_t cycle = s2d_animation_cycle(animation);
    const double cycle_seconds = s2d_start_of_turn(animation, cycle);
    const uint64_t last_cycle = (animation->turns - 1) / cycle;
    const bool endless = animation->turns == S2D_ENDLESS_TURNS;
    seconds = endless ? fmod(seconds, cycle_seconds) : fmin(seconds, s2d_start_of_turn(animation, animation->turns));
    const double cycles = endless ? 0 : fmin(floor(seconds / cycle_seconds), (double)last_cycle);

    uint64_t turn = (uint64_t)cycles * cycle;
    double start = cycles * cycle_seconds;
    for (size_t i = 0; i < cycle && turn + 1 < animation->turns; i++, turn++) {
        const double end = start + animation->frames[s2d_frame_of_turn(animation, turn)].seconds;
        if (seconds == 0 || end > seconds + S2D_TIME_TOLERANCE) {
            break;
        }
        start = end;
    }
    begin_turn(player, turn, start);
    s2d_timer_restart(player->scene, &player->timer, seconds);
}

static bool play(s2d_node sprite, s2d_animation *animation, double seconds, const char *call) {
    if (!s2d_check_store(animation->assets, sprite.scene->assets, "animation", call)) {
        return false;
    }
    animation_player *player = edit_player(sprite, call);
    if (!player) {
        return false;
    }
    s2d_ref_hold(&animation->refs);
    let_go_of_animation(player->scene, &player->timer);
    player->animation = animation;
    begin_turn_at(player, seconds);
    return true;
}

bool s2d_sprite_play(s2d_node sprite, s2d_animation *animation) {
    if (!s2d_check_sprite(sprite, __func__) || !S2D_PRESENT(animation, "animation")) {
        return false;
    }
    const animation_player *player = player_of(sprite);
    return (is_playing(player) && player->animation == animation) || play(sprite, animation, 0, __func__);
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
    animation_player *player = player_of(sprite);
    if (player) {
        let_go_of_animation(player->scene, &player->timer);
        player->timer.next = INFINITY;
        s2d_timer_reschedule(player->scene, &player->timer);
    }
    return true;
}

bool s2d_sprite_is_playing(s2d_node sprite) {
    return s2d_check_sprite(sprite, __func__) && is_playing(player_of(sprite));
}

s2d_animation *s2d_sprite_get_animation(s2d_node sprite) {
    const animation_player *player = s2d_check_sprite(sprite, __func__) ? player_of(sprite) : NULL;
    return player ? player->animation : NULL;
}

size_t s2d_sprite_get_animation_index(s2d_node sprite) {
    const animation_player *player = s2d_check_sprite(sprite, __func__) ? player_of(sprite) : NULL;
    return player && player->animation ? s2d_frame_of_turn(player->animation, player->turn) : 0;
}

bool s2d_sprite_set_animation_speed(s2d_node sprite, float speed) {
    const bool valid = s2d_check_sprite(sprite, __func__) && s2d_check_time_scale(speed, __func__);
    animation_player *player = valid ? edit_player(sprite, __func__) : NULL;
    if (player) {
        player->timer.speed = speed;
        s2d_timer_review_rate(player->scene, &player->timer);
    }
    return player != NULL;
}

float s2d_sprite_get_animation_speed(s2d_node sprite) {
    if (!s2d_check_sprite(sprite, __func__)) {
        return 0;
    }
    const animation_player *player = player_of(sprite);
    return player ? player->timer.speed : 1;
}

bool s2d_sprite_set_animation_callback(s2d_node sprite, s2d_animation_fn callback, void *user) {
    animation_player *player = s2d_check_sprite(sprite, __func__) ? edit_player(sprite, __func__) : NULL;
    if (player) {
        player->callback = callback;
        player->user = user;
    }
    return player != NULL;
}
