/* What the game does when a call fails. */
#include "hardening/game/game.h"

#include <string.h>

static uint64_t count_nodes(const game *g) {
    return g->scene ? s2d_scene_get_stats(g->scene).nodes : 0;
}

void game_begin_step(game *g, game_step *step) {
    *step = (game_step){g->heap.requests, g->heap.refusals, count_nodes(g), step->tried};
    if (g->fail_each_step_at)
        g->heap.fail_at = step->tried ? 0 : g->heap.requests + g->fail_each_step_at;
    g->log = (caught_log){0};
    if (!g->gives_up)
        s2d_clear_error();
}

/* A reload counts its failures, and logs their causes. */
static void check_failure(const game *g, const game_step *step, const char *call) {
    const char *cause = strstr(call, "s2d_assets_reload") ? g->log.text : s2d_last_error();
    if (g->heap.refusals == step->refusals || !strstr(cause, "out of memory"))
        fail_msg("at its request %zu, %s failed with \"%s\"", g->heap.fail_at - step->requests, call, cause);
    if (count_nodes(g) != step->nodes)
        fail_msg("at its request %zu, %s failed, but left nodes", g->heap.fail_at - step->requests, call);
}

bool game_must_try_again(game *g, game_step *step, bool succeeded, const char *call) {
    if (g->heap.requests - step->requests > g->most_requests_in_a_step)
        g->most_requests_in_a_step = g->heap.requests - step->requests;
    if (!succeeded && (!g->gives_up || g->failed_steps == 0))
        check_failure(g, step, call);
    if (succeeded && !g->gives_up && s2d_last_error()[0])
        fail_msg("%s succeeded, but left the error \"%s\"", call, s2d_last_error());
    g->failed_steps += !succeeded;
    step->tried = true;
    if (g->fail_each_step_at || (!succeeded && !g->gives_up))
        g->heap.fail_at = 0;
    return !succeeded && !g->gives_up;
}
