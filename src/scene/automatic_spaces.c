#include "scene/automatic_spaces.h"

#include "scene/side_tables.h"
#include "scene/spaces.h"
#include "scene/tree.h"

typedef struct costly_moves {
    uint32_t last;   /* a count of draws */
    uint32_t score;  /* of those since it last rested */
    uint32_t unseen; /* descendants, in the last */
} costly_moves;

enum { RESTED = 300 }; /* draws */

/* Three moves in a row earn a space, or eight that are further apart. */
void s2d_note_costly_move(s2d_scene *scene, uint32_t slot, uint32_t unseen) {
    enum { IN_A_ROW = 2, SCORE_IN_A_ROW = 4, ENOUGH = 8 };
    static const s2d_side_type type = {S2D_SIDE_COSTLY_MOVES, sizeof(costly_moves), NULL};
    s2d_automatic_spaces *automatic = &scene->automatic_spaces;
    const s2d_error earlier = s2d_error_save();
    costly_moves *moves = s2d_is_on(scene, S2D_OPTIMIZE_SPACES) ? s2d_side_edit(scene, &type, slot, __func__) : NULL;
    if (moves && moves->score < ENOUGH) {
        const uint32_t pause = automatic->draws - moves->last;
        const bool first = moves->score == 0 || pause > RESTED;
        *moves = (costly_moves){automatic->draws, first ? 1 : moves->score + (pause <= IN_A_ROW ? SCORE_IN_A_ROW : 1),
                                unseen};
        if (moves->score >= ENOUGH && !S2D_PUSH(scene->allocator, &automatic->wanted, s2d_handle(scene, slot))) {
            moves->score = 0;
        }
    }
    s2d_error_restore(&earlier);
}

/* Where y-sorts nest, what is in view of a subtree is drawn among what is outside it, with a draw call at each change.
 * This is the most that there can be. */
static size_t count_extra_calls(const s2d_scene *scene, uint32_t top) {
    const s2d_nodes *nodes = &scene->nodes;
    if (!S2D_IS(nodes, y_sorted, top) || !s2d_has_flag(nodes, top, S2D_SORTS_BY_Y)) {
        return 0;
    }
    size_t counts[2] = {0, 0}; /* outside and inside */
    S2D_FOR_EACH_CHUNK (chunk, &scene->in_view) {
        S2D_FOR_EACH_LANE (slot, chunk, scene->in_view.words[chunk] & nodes->chunks[chunk].alive) {
            counts[s2d_is_within(nodes, slot, top)]++;
        }
    }
    return 2 * (counts[0] < counts[1] ? counts[0] : counts[1]);
}

bool s2d_start_wanted_spaces(s2d_scene *scene) {
    enum { NODES_FOR_A_CALL = 64 };
    s2d_automatic_spaces *automatic = &scene->automatic_spaces;
    const uint32_t had = automatic->count;
    while (automatic->wanted.count > 0) {
        const s2d_node node = automatic->wanted.items[--automatic->wanted.count];
        if (!s2d_is_alive(node)) {
            continue;
        }
        costly_moves *moves = s2d_side_get(scene, S2D_SIDE_COSTLY_MOVES, node.index);
        const s2d_error earlier = s2d_error_save();
        moves->score = 0;
        if (s2d_is_on(scene, S2D_OPTIMIZE_SPACES) && !S2D_IS(&scene->nodes, starts_space, node.index) &&
            count_extra_calls(scene, node.index) * NODES_FOR_A_CALL <= moves->unseen && s2d_reserve_space(scene)) {
            s2d_start_space(scene, node.index);
            scene->spaces.items[scene->nodes.spaces[node.index]].automatic = true;
            scene->spaces.items[scene->nodes.spaces[node.index]].number = ++automatic->started;
            automatic->count++;
        }
        s2d_error_restore(&earlier);
    }
    return automatic->count != had;
}

/* Ending a larger space would be a hitch, and there cannot be many. */
static bool is_small(const s2d_nodes *nodes, uint32_t top) {
    enum { MOST = 2048 };
    uint32_t slot = top;
    for (int count = 0; slot && count < MOST; count++) {
        slot = s2d_walk(nodes, top, slot, nodes->spaces[slot] == nodes->spaces[top]);
    }
    return slot == S2D_NO_SLOT;
}

static bool still_pays(const s2d_scene *scene, s2d_space *space) {
    enum { NODES_FOR_A_CALL = 32 }; /* fewer than to start it, or it might come and go */
    const uint32_t now = scene->automatic_spaces.draws;
    if (now - space->moved_at > RESTED) {
        space->moved_at = now;
        if (is_small(&scene->nodes, space->slot)) {
            return false;
        }
    }
    const costly_moves *moves = s2d_side_get(scene, S2D_SIDE_COSTLY_MOVES, space->slot);
    return count_extra_calls(scene, space->slot) * NODES_FOR_A_CALL <= moves->unseen;
}

/* They take turns, one to a draw. */
void s2d_review_automatic_spaces(s2d_scene *scene) {
    enum { SHORTEST_ROUND = 64 };
    s2d_automatic_spaces *automatic = &scene->automatic_spaces;
    const size_t count = scene->spaces.count;
    const size_t turn = ++automatic->draws % (count > SHORTEST_ROUND ? count : SHORTEST_ROUND);
    if (turn < count && scene->spaces.items[turn].automatic && !still_pays(scene, &scene->spaces.items[turn])) {
        s2d_end_space(scene, scene->spaces.items[turn].slot);
    }
    for (size_t i = 0; automatic->count > 0 && !s2d_is_on(scene, S2D_OPTIMIZE_SPACES) && i < count; i++) {
        if (scene->spaces.items[i].automatic) {
            s2d_end_space(scene, scene->spaces.items[i].slot);
        }
    }
}
