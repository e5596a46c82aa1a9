#include "scene/sleep.h"

#include "scene/bounds.h"
#include "scene/clocks.h"
#include "scene/outdated.h"
#include "scene/space_paths.h"
#include "scene/time_scale.h"
#include "scene/world_watch.h"

#include <float.h>

/* Alarms lie in a timing wheel, and ring up to one of its steps early. */
#define WHEEL_STEP 0.125
#define WHEEL_TURN (S2D_ALARM_LISTS * WHEEL_STEP)

/* So many idle updates pass before a node sleeps, and more once it has been woken, as it may soon be again. */
enum { FIRST_PATIENCE = 2, PATIENCE = 8 };

static bool shows_in_parent(const s2d_scene *scene, uint32_t slot) {
    return s2d_sleep_type_of(scene, slot) && s2d_sleep_type_of(scene, slot)->shows_in_parent;
}

/* Whether the update that is running has yet to come to it. */
static bool awaits_turn(const s2d_scene *scene, uint32_t slot) {
    return scene->in_update && slot >= scene->sleepers.next_slot;
}

static void count_missed(const s2d_scene *scene, uint32_t slot, s2d_sleep *sleep) {
    const double now = awaits_turn(scene, slot) ? scene->sleepers.before : scene->sleepers.time;
    sleep->owed += (now - sleep->since) * sleep->rate;
    sleep->since = now;
}

static double alarm_at_rate(const s2d_sleep *sleep, double rate) {
    return rate > 0 ? sleep->since + (sleep->limit - sleep->owed) / rate : INFINITY;
}

static s2d_list *alarms_at(s2d_scene *scene, double time) {
    return &scene->sleepers.alarms[(size_t)(fmod(time, WHEEL_TURN) / WHEEL_STEP)];
}

/* False if that is too soon. */
static bool set_alarm(s2d_scene *scene, s2d_sleep *sleep, double rate) {
    const double time = sleep->alarm_time = alarm_at_rate(sleep, rate);
    s2d_list_remove(&sleep->alarm);
    if (time >= scene->sleepers.rung_until && time < INFINITY) {
        s2d_list_push(alarms_at(scene, time), &sleep->alarm);
    }
    return time >= scene->sleepers.rung_until;
}

static void follow_clock(s2d_scene *scene, uint32_t slot) {
    s2d_sleep *sleep = s2d_data_of(scene, slot);
    s2d_retiming missed;
    if (s2d_is_deferred(scene, S2D_TIME_OF_KINDS, slot) && s2d_end_deferral(scene, S2D_TIME_OF_KINDS, slot, &missed)) {
        sleep->owed += (missed.since - sleep->since) * sleep->rate + missed.seconds;
        sleep->since = missed.until;
        sleep->rate = missed.scale;
    }
}

/* The alarm of a deferred node allows for its time running faster than it has. */
static void ring(s2d_scene *scene, s2d_sleep *sleep) {
    follow_clock(scene, sleep->slot);
    if (!set_alarm(scene, sleep, sleep->rate)) {
        s2d_wake(scene, sleep->slot);
    }
}

static void ring_alarms(s2d_scene *scene) {
    s2d_sleepers *sleepers = &scene->sleepers;
    while (sleepers->rung_until < sleepers->time + WHEEL_STEP / 2) {
        s2d_link *link = alarms_at(scene, sleepers->rung_until)->first;
        sleepers->rung_until += WHEEL_STEP;
        while (link) {
            s2d_sleep *sleep = S2D_OWNER(link, s2d_sleep, alarm);
            link = link->next;
            if (sleep->alarm_time < sleepers->rung_until) {
                ring(scene, sleep);
            }
        }
    }
}

void s2d_end_dormancy(s2d_scene *scene, uint32_t slot) {
    s2d_set_remove(&scene->dormant, slot);
    scene->sleepers.count--;
    if (s2d_sleep_type_of(scene, slot)) {
        s2d_sleep *sleep = s2d_data_of(scene, slot);
        s2d_list_remove(&sleep->alarm);
        sleep->idle = 0;
    }
    if (shows_in_parent(scene, slot)) {
        s2d_set_remove(&scene->dormant, scene->nodes.parents[slot]);
    }
}

s2d_sleep *s2d_count_owed(s2d_scene *scene, uint32_t slot) {
    s2d_sleep *sleep = s2d_data_of(scene, slot);
    follow_clock(scene, slot);
    count_missed(scene, slot, sleep);
    return sleep;
}

void s2d_wake_with_actions(s2d_scene *scene, uint32_t slot) {
    s2d_end_dormancy(scene, slot);
    s2d_set_add(&scene->updating, slot);
    if (awaits_turn(scene, slot)) {
        s2d_set_add(&scene->due, slot);
    }
    if (s2d_sleep_type_of(scene, slot)) {
        s2d_sleep *sleep = s2d_count_owed(scene, slot);
        sleep->with_actions = false;
        s2d_sleep_type_of(scene, slot)->wake(s2d_handle(scene, slot), sleep, sleep->owed);
    }
}

void s2d_wake_dormant(s2d_scene *scene, uint32_t slot) {
    if (S2D_IS(&scene->nodes, sprites, slot)) {
        slot = scene->nodes.links[slot].first_child;
        while (!shows_in_parent(scene, slot) || !s2d_set_has(&scene->dormant, slot)) {
            slot = scene->nodes.links[slot].next;
        }
    }
    if (s2d_sleeps_with_actions(scene, slot)) {
        s2d_catch_up(scene, slot); /* unless it is those actions that are setting it, as they catch up */
    } else {
        s2d_wake_with_actions(scene, slot);
    }
}

void s2d_wake_all(s2d_scene *scene) {
    for (uint32_t chunk = 0; chunk < s2d_chunk_count(&scene->nodes) && scene->nodes.outdated > 0; chunk++) {
        s2d_catch_up_lanes(scene, chunk, UINT64_MAX);
    }
    S2D_FOR_EACH_CHUNK (chunk, &scene->dormant) {
        S2D_FOR_EACH_LANE (slot, chunk, scene->dormant.words[chunk]) {
            s2d_wake(scene, slot);
        }
    }
}

void s2d_wake_newcomers(s2d_scene *scene) {
    const s2d_slot_set *came = &scene->changes[S2D_CHANGED_IN_VIEW];
    if (scene->sleepers.count == 0 && scene->nodes.outdated == 0) {
        return;
    }
    S2D_FOR_EACH_CHUNK (chunk, came) {
        scene->sleepers.woke_in_view |= (came->words[chunk] & scene->nodes.chunks[chunk].outdated) != 0;
        s2d_catch_up_lanes(scene, chunk, came->words[chunk]);
        S2D_FOR_EACH_LANE (slot, chunk, came->words[chunk] & scene->dormant.words[chunk]) {
            s2d_wake(scene, slot);
            scene->sleepers.woke_in_view = true;
        }
    }
}

bool s2d_woke_in_view(s2d_scene *scene) {
    s2d_wake_newcomers(scene);
    const bool woke = scene->sleepers.woke_in_view;
    scene->sleepers.woke_in_view = false;
    return woke;
}

void s2d_wake_before_leaving(s2d_scene *scene, uint32_t slot) {
    const s2d_sleep_type *type = scene->sleepers.count > 0 ? s2d_sleep_type_of(scene, slot) : NULL;
    if (type && (type->shows_in_parent || type->next_target)) {
        s2d_wake(scene, slot);
    }
}

static uint32_t head_of_path(const s2d_sleep *sleep) {
    return ((const s2d_world_watch *)sleep)->path->head.index;
}

static void defer(s2d_scene *scene, s2d_sleep *sleep) {
    const double soonest = 1; /* seconds */
    const uint32_t space = sleep->on_path ? head_of_path(sleep) : S2D_NO_SLOT;
    scene->clocks.retime_deferred[S2D_TIME_OF_KINDS] = follow_clock;
    const double fastest = s2d_defer_retiming(scene, S2D_TIME_OF_KINDS, sleep->slot, 1, space);
    if (fastest > 0 && alarm_at_rate(sleep, fastest) > scene->sleepers.rung_until + soonest) {
        set_alarm(scene, sleep, fastest);
    } else {
        follow_clock(scene, sleep->slot);
    }
}

static bool retime(s2d_scene *scene, uint32_t slot) {
    if (!s2d_set_has(&scene->dormant, slot) || S2D_IS(&scene->nodes, sprites, slot)) {
        return false;
    }
    const double rate = s2d_time_scale_of(scene, slot);
    s2d_sleep *sleep = s2d_sleep_of(scene, slot);
    bool stays = rate == 0;
    if (sleep && !sleep->frozen) {
        count_missed(scene, slot, sleep);
        sleep->rate = rate;
        stays =
            set_alarm(scene, sleep, rate) && !(sleep->on_path && s2d_time_scale_of(scene, head_of_path(sleep)) != rate);
    }
    if (!stays) {
        s2d_wake_dormant(scene, slot);
    } else if (sleep && !sleep->frozen) {
        defer(scene, sleep);
    }
    return stays;
}

void s2d_retime_dormant(s2d_scene *scene, uint32_t top) {
    s2d_retime_subtree(scene, S2D_TIME_OF_KINDS, top, retime);
}

static void make_dormant(s2d_scene *scene, uint32_t slot) {
    s2d_mark_timed(scene, S2D_TIME_OF_KINDS, slot);
    s2d_set_remove(&scene->updating, slot);
    s2d_set_add(&scene->dormant, slot);
    scene->sleepers.count++;
}

static void fall_asleep(s2d_node node, const s2d_sleep_type *type, double rate, bool with_actions) {
    s2d_scene *scene = node.scene;
    s2d_sleep *sleep = s2d_data_of(scene, node.index);
    const uint32_t shown = type->shows_in_parent ? scene->nodes.parents[node.index] : node.index;
    const double now = awaits_turn(scene, node.index) ? scene->sleepers.before : scene->sleepers.time;
    *sleep = (s2d_sleep){.rate = rate, .since = now, .slot = node.index, .frozen = rate == 0};
    if (type->shows_in_parent && (!S2D_IS(&scene->nodes, sprites, shown) || s2d_set_has(&scene->dormant, shown))) {
        return;
    }
    sleep->with_actions = with_actions;
    sleep->limit = type->fall_asleep ? type->fall_asleep(node, sleep, sleep->frozen) : INFINITY;
    sleep->with_actions &= sleep->limit > 0 && (sleep->watched || (type->replay && !sleep->frozen));
    if (sleep->limit > 0) {
        make_dormant(scene, node.index);
        s2d_set_remove(&scene->due, node.index);
        s2d_set_add(&scene->dormant, shown);
        if (!set_alarm(scene, sleep, rate)) {
            s2d_wake_with_actions(scene, node.index);
        }
    }
}

static void try_to_sleep(s2d_node node, const s2d_sleep_type *type) {
    s2d_scene *scene = node.scene;
    s2d_sleep *sleep = s2d_data_of(scene, node.index);
    const uint32_t shown = type->shows_in_parent ? scene->nodes.parents[node.index] : node.index;
    const double rate = s2d_time_scale_of(scene, node.index);
    const bool seen = rate > 0 && s2d_set_has(&scene->in_view, shown);
    sleep->idle = seen ? 0 : sleep->idle + 1;
    if (sleep->idle >= (sleep->slot ? PATIENCE : FIRST_PATIENCE)) {
        fall_asleep(node, type, rate, false);
    }
}

bool s2d_sleep_with_actions(s2d_scene *scene, uint32_t slot) {
    const s2d_sleep_type *type = s2d_sleep_type_of(scene, slot);
    if (!type) {
        return !s2d_set_has(&scene->updating, slot);
    }
    s2d_wake(scene, slot);
    if (!s2d_set_has(&scene->updating, slot)) {
        return true;
    }
    fall_asleep((s2d_node){scene, slot, scene->nodes.generations[slot]}, type, s2d_time_scale_of(scene, slot), true);
    const s2d_sleep *sleep = s2d_sleep_of(scene, slot);
    if (!sleep || (sleep->watched && sleep->frozen)) {
        return false;
    }
    if (!sleep->watched) {
        s2d_update_bounds(scene, slot); /* or their change would wake it */
    }
    return true;
}

void s2d_begin_kind_updates(s2d_scene *scene, float seconds) {
    s2d_sleepers *sleepers = &scene->sleepers;
    s2d_set_add_all(&scene->due, &scene->updating);
    sleepers->next_slot = 0;
    sleepers->before = sleepers->time;
    /* Nobody sleeps through a very long update, so it need not make the clock coarse. */
    sleepers->time += fmin(seconds, WHEEL_TURN);
    if (seconds > WHEEL_TURN) {
        s2d_wake_all(scene);
    }
}

void s2d_update_kinds(s2d_scene *scene, float seconds) {
    ring_alarms(scene);
    s2d_wake_moved(scene);
    s2d_extend_paths(scene, seconds);
    for (uint32_t slot = 0; !scene->destroy_pending && s2d_set_pop(&scene->due, &slot);) {
        const s2d_node node = s2d_handle(scene, slot);
        const s2d_sleep_type *type = s2d_sleep_type_of(scene, slot);
        const double scale = s2d_time_scale_of(scene, slot);
        scene->sleepers.next_slot = slot + 1;
        if (scale > 0) {
            s2d_kind_of(scene, slot)->update(node, s2d_data_of(scene, slot), s2d_min(seconds * (float)scale, FLT_MAX));
        }
        if ((scale > 0 && !type) || !s2d_is_on(scene, S2D_OPTIMIZE_SLEEPING)) {
            continue;
        }
        if (!type) {
            make_dormant(scene, slot);
        } else if (s2d_is_alive(node) && s2d_set_has(&scene->updating, slot)) {
            try_to_sleep(node, type);
        }
    }
    scene->sleepers.next_slot = UINT32_MAX;
}
