#include "scene/moves.h"

#include "scene/playback.h"
#include "scene/transform_pass.h"

#define SETS_OF(moves)                                                                                                 \
    { &(moves)->nodes, &(moves)->moved, &(moves)->spaces, &(moves)->moved_spaces }

static bool reserve(const s2d_scene *scene, s2d_moves *moves, uint32_t chunks) {
    s2d_slot_set *sets[] = SETS_OF(moves);
    return s2d_sets_reserve(scene->allocator, sets, S2D_COUNT_OF(sets), chunks);
}

bool s2d_reserve_moves(s2d_scene *scene, s2d_move_user user) {
    return reserve(scene, &scene->moves[user], s2d_chunk_count(&scene->nodes));
}

bool s2d_grow_moves(s2d_scene *scene, uint32_t chunks) {
    for (s2d_moves *moves = scene->moves; moves < scene->moves + S2D_MOVE_USERS; moves++) {
        if (moves->nodes.chunks > 0 && !reserve(scene, moves, chunks)) {
            return false;
        }
    }
    return true;
}

void s2d_free_moves(s2d_scene *scene) {
    for (s2d_move_user user = 0; user < S2D_MOVE_USERS; user++) {
        s2d_slot_set *sets[] = SETS_OF(&scene->moves[user]);
        s2d_sets_free(scene->allocator, sets, S2D_COUNT_OF(sets));
    }
}

void s2d_await_move(s2d_scene *scene, s2d_move_user user, uint32_t slot) {
    s2d_set_add(&scene->moves[user].nodes, slot);
    S2D_MARK(&scene->nodes, awaited, slot, true);
}

/* The nearest ancestor that starts a space. */
static uint32_t space_over(const s2d_scene *scene, uint32_t slot) {
    return scene->nodes.parents[slot] ? s2d_space_around(scene, slot)->slot : S2D_NO_SLOT;
}

bool s2d_may_be_reshaped(const s2d_scene *scene, uint32_t slot) {
    for (uint32_t above = slot; above && scene->playbacks.any_reshapes; above = scene->nodes.parents[above]) {
        if (s2d_may_reshape(scene, above) && !s2d_is_outdated(scene, above)) {
            return true;
        }
    }
    return false;
}

bool s2d_await_move_within(s2d_scene *scene, s2d_move_user user, uint32_t slot, uint32_t head) {
    if (s2d_may_be_reshaped(scene, slot)) {
        return false;
    }
    s2d_await_move(scene, user, slot);
    for (uint32_t above = space_over(scene, slot); above && above != head; above = space_over(scene, above)) {
        s2d_set_add(&scene->moves[user].spaces, above);
        S2D_MARK(&scene->nodes, awaited, above, true);
    }
    return true;
}

void s2d_report_to_pins(s2d_scene *scene, uint32_t slot) {
    if (scene->side_types[S2D_SIDE_PIN]) {
        s2d_mark_moved(scene, slot);
    }
}

static void transfer(s2d_slot_set *from, s2d_slot_set *to, uint32_t chunk, uint64_t lanes) {
    lanes &= s2d_set_lanes(from, chunk);
    if (lanes) {
        s2d_set_remove_lanes(from, chunk, lanes);
        s2d_set_add_lanes(to, chunk, lanes);
    }
}

void s2d_report_moves(s2d_scene *scene, uint32_t chunk, uint64_t lanes) {
    scene->nodes.chunks[chunk].awaited &= ~lanes;
    for (s2d_moves *moves = scene->moves; moves < scene->moves + S2D_MOVE_USERS; moves++) {
        transfer(&moves->nodes, &moves->moved, chunk, lanes);
        transfer(&moves->spaces, &moves->moved_spaces, chunk, lanes);
    }
}

static bool is_in_moved_space(const s2d_scene *scene, const s2d_moves *moves, uint32_t slot) {
    do {
        slot = space_over(scene, slot);
    } while (slot && !(s2d_set_lanes(&moves->moved_spaces, s2d_chunk_of(slot)) & s2d_bit_of(slot)));
    return slot != S2D_NO_SLOT;
}

/* A space moves without its members being computed, so those are searched for. That happens only as it sets off, since
 * nodes that are on the move await nothing. */
s2d_slot_set *s2d_collect_moves(s2d_scene *scene, s2d_move_user user) {
    s2d_moves *moves = &scene->moves[user];
    if (!s2d_set_is_empty(&moves->nodes)) {
        s2d_update_transforms(scene);
    }
    if (!s2d_set_is_empty(&moves->moved_spaces)) {
        S2D_FOR_EACH_CHUNK (chunk, &moves->nodes) {
            S2D_FOR_EACH_LANE (slot, chunk, moves->nodes.words[chunk]) {
                if (is_in_moved_space(scene, moves, slot)) {
                    transfer(&moves->nodes, &moves->moved, chunk, s2d_bit_of(slot));
                }
            }
        }
        s2d_set_clear(&moves->moved_spaces);
    }
    return &moves->moved;
}
