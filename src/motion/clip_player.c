/* Sprites that play clips. A player is a timer that fires for each turn, and does no work between them. */
#include "motion/clip.h"
#include "motion/motion.h"
#include "nodes/sprite.h"
#include "scene/time_scale.h"

/* It stays when its clip ends, to keep the speed and the callback. */
typedef struct clip_player {
    s2d_timer timer;
    s2d_clip *clip; /* held, or NULL */
    uint64_t turn;  /* that is showing */
    double turn_end;
    bool announced; /* this turn's frame event has been sent */
    s2d_clip_fn callback;
    void *data;
} clip_player;

static s2d_node sprite_of(const clip_player *player) {
    return s2d_handle(player->timer.scene, player->timer.slot);
}

static void begin_turn(clip_player *player, uint64_t turn, double start) {
    const s2d_clip_frame *shown = &player->clip->frames[s2d_frame_of_turn(player->clip, turn)];
    player->turn = turn;
    player->turn_end = start + shown->seconds;
    player->announced = false;
    s2d_sprite_set_frame(sprite_of(player), shown->frame);
}

/* Moves the player on by one event, and says which. */
static s2d_clip_event_type advance(clip_player *player) {
    const s2d_clip *clip = player->clip;
    if (player->announced) {
        const uint64_t turn = player->turn + 1;
        if (turn == clip->turns) {
            player->timer.next = INFINITY;
            return S2D_CLIP_EVENT_END;
        }
        begin_turn(player, turn, player->turn_end);
        /* A ping-pong ends on its first frame, which is no new loop. */
        if (turn % s2d_clip_cycle(clip) == 0 && !(clip->returns && turn + 1 == clip->turns)) {
            return S2D_CLIP_EVENT_LOOP;
        }
    }
    player->announced = true;
    player->timer.next = player->turn_end;
    return S2D_CLIP_EVENT_FRAME;
}

static void fire(s2d_timer *timer) {
    clip_player *player = (clip_player *)timer;
    const s2d_clip_event_type type = advance(player);
    if (player->callback) {
        s2d_clip *clip = player->clip;
        const size_t frame = s2d_frame_of_turn(clip, player->turn);
        const char *mark = type == S2D_CLIP_EVENT_FRAME ? clip->frames[frame].mark : NULL;
        clip->holds++;
        player->callback(sprite_of(player), &(s2d_clip_event){type, clip, frame, mark ? mark : ""}, player->data);
        s2d_clip_drop(clip);
    }
}

static void let_go_of_clip(s2d_timer *timer) {
    clip_player *player = (clip_player *)timer;
    if (player->clip) {
        s2d_clip_drop(player->clip);
        player->clip = NULL;
    }
}

static const s2d_timer_type player_timer = {.fire = fire, .close = let_go_of_clip};

static clip_player *player_of(s2d_node sprite) {
    s2d_timer *timer = s2d_first_timer(sprite.scene, sprite.index);
    while (timer && timer->type != &player_timer) {
        timer = s2d_next_timer(timer);
    }
    return (clip_player *)timer;
}

/* The sprite's, made if need be. */
static clip_player *edit_player(s2d_node sprite, const char *call) {
    clip_player *player = player_of(sprite);
    if (player || !s2d_open_motion(sprite.scene, call)) {
        return player;
    }
    player = (clip_player *)s2d_timer_create(sprite, &player_timer, &sprite.scene->motion->clips, sizeof *player);
    if (!player) {
        s2d_fail_within(call);
    }
    return player;
}

static bool is_playing(const clip_player *player) {
    return player && player->clip && isfinite(player->timer.next);
}

/* A time beyond the end gives the last turn. */
static void begin_turn_at(clip_player *player, double seconds) {
    const s2d_clip *clip = player->clip;
    const size_t cycle = s2d_clip_cycle(clip);
    const double cycle_seconds = s2d_start_of_turn(clip, cycle);
    const uint64_t last_cycle = (clip->turns - 1) / cycle;
    const bool endless = clip->turns == S2D_ENDLESS_TURNS;
    seconds = endless ? fmod(seconds, cycle_seconds) : fmin(seconds, s2d_start_of_turn(clip, clip->turns));
    const double cycles = endless ? 0 : fmin(floor(seconds / cycle_seconds), (double)last_cycle);

    uint64_t turn = (uint64_t)cycles * cycle;
    double start = cycles * cycle_seconds;
    for (size_t i = 0; i < cycle && turn + 1 < clip->turns; i++, turn++) {
        const double end = start + clip->frames[s2d_frame_of_turn(clip, turn)].seconds;
        if (seconds == 0 || end > seconds + S2D_TIME_TOLERANCE) {
            break;
        }
        start = end;
    }
    begin_turn(player, turn, start);
    s2d_timer_restart(&player->timer, seconds);
}

static bool play(s2d_node sprite, s2d_clip *clip, double seconds, const char *call) {
    if (clip->assets != sprite.scene->assets) {
        return s2d_fail(call, "the clip belongs to another store than the scene's");
    }
    clip_player *player = edit_player(sprite, call);
    if (!player) {
        return false;
    }
    clip->holds++;
    let_go_of_clip(&player->timer);
    player->clip = clip;
    begin_turn_at(player, seconds);
    return true;
}

bool s2d_sprite_play(s2d_node sprite, s2d_clip *clip) {
    if (!s2d_check_sprite(sprite, __func__) || !S2D_PRESENT(clip, "clip")) {
        return false;
    }
    const clip_player *player = player_of(sprite);
    return (is_playing(player) && player->clip == clip) || play(sprite, clip, 0, __func__);
}

bool s2d_sprite_play_from(s2d_node sprite, s2d_clip *clip, float seconds) {
    if (!s2d_check_sprite(sprite, __func__) || !S2D_PRESENT(clip, "clip")) {
        return false;
    }
    if (!isfinite(seconds)) {
        return s2d_fail_not_finite(__func__);
    }
    return seconds < 0 ? s2d_fail(__func__, "%g seconds is negative", seconds) : play(sprite, clip, seconds, __func__);
}

bool s2d_sprite_stop(s2d_node sprite) {
    if (!s2d_check_sprite(sprite, __func__)) {
        return false;
    }
    clip_player *player = player_of(sprite);
    if (player) {
        let_go_of_clip(&player->timer);
        player->timer.next = INFINITY;
        s2d_timer_reschedule(&player->timer);
    }
    return true;
}

bool s2d_sprite_is_playing(s2d_node sprite) {
    return s2d_check_sprite(sprite, __func__) && is_playing(player_of(sprite));
}

s2d_clip *s2d_sprite_get_clip(s2d_node sprite) {
    const clip_player *player = s2d_check_sprite(sprite, __func__) ? player_of(sprite) : NULL;
    return player ? player->clip : NULL;
}

size_t s2d_sprite_get_clip_frame(s2d_node sprite) {
    const clip_player *player = s2d_check_sprite(sprite, __func__) ? player_of(sprite) : NULL;
    return player && player->clip ? s2d_frame_of_turn(player->clip, player->turn) : 0;
}

bool s2d_sprite_set_clip_speed(s2d_node sprite, float speed) {
    const bool valid = s2d_check_sprite(sprite, __func__) && s2d_check_time_scale(speed, __func__);
    clip_player *player = valid ? edit_player(sprite, __func__) : NULL;
    if (player) {
        player->timer.speed = speed;
        s2d_timer_review_rate(&player->timer);
    }
    return player != NULL;
}

float s2d_sprite_get_clip_speed(s2d_node sprite) {
    if (!s2d_check_sprite(sprite, __func__)) {
        return 0;
    }
    const clip_player *player = player_of(sprite);
    return player ? player->timer.speed : 1;
}

bool s2d_sprite_set_clip_callback(s2d_node sprite, s2d_clip_fn callback, void *data) {
    clip_player *player = s2d_check_sprite(sprite, __func__) ? edit_player(sprite, __func__) : NULL;
    if (player) {
        player->callback = callback;
        player->data = data;
    }
    return player != NULL;
}
