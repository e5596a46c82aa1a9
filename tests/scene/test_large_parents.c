/* Edits to a parent with many descendants out of view: what they cost, and that nothing else shows it. */
#include "scene/scene.h"
#include "support/picture.h"
#include "support/stage.h"

enum { CROWD = 6000, IN_VIEW = 100, SPACING = 8, IN_A_CHUNK = 50, SETTLED = 8 };

typedef struct level {
    s2d_node parent, first, last;
} level;

/* A row of sprites to the right, as children or in chunks. Under a parent at the origin, IN_VIEW of them are. */
static level add_level(s2d_node parent, s2d_texture *texture, int count, bool deep) {
    level made = {.parent = parent};
    s2d_node chunk = parent;
    for (int i = 0; i < count; i++) {
        chunk = deep && i % IN_A_CHUNK == 0 ? add_node(add_node(parent, 0, 0), 0, 0) : chunk;
        made.last = add_sprite(chunk, texture, (float)(i * SPACING + 4), 100);
        made.first = i == 0 ? made.last : made.first;
    }
    return made;
}

static size_t draw(s2d_scene *scene) {
    s2d_scene_update(scene, 1.0F / 60);
    return picture_cost(scene, 8, 6).draw_calls;
}

static uint64_t work_of(const stage *s) {
    const s2d_scene_stats stats = s2d_scene_get_stats(s->scene);
    return stats.transforms_computed + stats.cull_tests + stats.nodes_sorted;
}

typedef void (*edit_fn)(s2d_node parent, int frame);

static void move(s2d_node parent, int frame) {
    assert_ok(s2d_node_set_position(parent, (float)frame * -3.3F, 0));
}

static void turn(s2d_node parent, int frame) {
    assert_ok(s2d_node_set_rotation(parent, (float)frame / 9) && s2d_node_set_scale(parent, 1 + (float)frame / 99, 1));
}

static void move_hidden(s2d_node parent, int frame) {
    assert_ok(s2d_node_set_visible(parent, false));
    move(parent, frame);
}

static void reparent(s2d_node parent, int frame) {
    const s2d_node root = s2d_scene_root(parent.scene);
    assert_ok(s2d_node_set_parent(parent, frame % 2 ? s2d_batch_create(root) : root));
}

static void fade(s2d_node parent, int frame) {
    assert_ok(s2d_node_set_opacity(parent, 1 - (float)frame / 64));
}

static void flash(s2d_node parent, int frame) {
    assert_ok(s2d_node_set_flash(parent, (float)frame / 64));
}

static void blink(s2d_node parent, int frame) {
    assert_ok(s2d_node_set_visible(parent, frame % 2 == 0));
}

static void remask(s2d_node parent, int frame) {
    assert_ok(s2d_node_set_camera_mask(parent, frame % 2 ? 2 : 1));
}

static void remask_camera(s2d_node parent, int frame) {
    assert_ok(s2d_camera_set_mask(s2d_scene_camera(parent.scene), frame % 2 ? 2 : 1));
}

static size_t play(s2d_node parent, edit_fn edit, int first, int last) {
    size_t calls = 0;
    for (int frame = first; frame <= last; frame++) {
        edit(parent, frame);
        calls = draw(parent.scene);
    }
    return calls;
}

/* No statistic counts styles, so this sums up each node's columns, and counts the sums that have changed. */
static size_t count_restyled(const s2d_nodes *nodes, uint64_t *sums) {
    size_t count = 0;
    for (uint32_t slot = 0; slot < nodes->capacity; slot++) {
        const uint64_t sum = S2D_IS(nodes, alive, slot)
                                 ? (uint64_t)nodes->camera_masks[slot] << 32 | (uint64_t)nodes->tints[slot].a << 16 |
                                       (uint64_t)nodes->flashes[slot] << 1 | S2D_IS(nodes, shown, slot)
                                 : 0;
        count += sum != sums[slot];
        sums[slot] = sum;
    }
    return count;
}

static void an_edit_costs_what_is_in_view(void **state) {
    stage *s = *state;
    static const edit_fn edits[] = {move, turn, move_hidden, reparent, fade, flash, blink, remask, remask_camera};
    static uint64_t sums[2 * CROWD];
    for (size_t i = 0; i < 2 * S2D_COUNT_OF(edits); i++) {
        s2d_scene_clear(s->scene);
        const level made = add_level(s2d_node_create(s->root), s->white, CROWD, i % 2);
        assert_in_range(s->scene->nodes.capacity, 0, S2D_COUNT_OF(sums));
        draw(s->scene);
        play(made.parent, edits[i / 2], 1, SETTLED);
        uint64_t most = 0;
        for (int frame = SETTLED + 1; frame <= SETTLED + 2; frame++) {
            const uint64_t before = work_of(s);
            count_restyled(&s->scene->nodes, sums);
            play(made.parent, edits[i / 2], frame, frame);
            const uint64_t work = work_of(s) - before + count_restyled(&s->scene->nodes, sums);
            most = work > most ? work : most;
        }
        assert_in_range(most, 1, CROWD / 6);
    }
}

static void what_stays_in_view_is_not_culled_again(void **state) {
    stage *s = *state;
    const level made = add_level(add_node(s->root, 800 - CROWD * SPACING, 0), s->white, CROWD, false);
    assert_ok(s2d_node_set_camera_mask(made.last, 2));
    draw(s->scene);
    for (int frame = 1; frame <= SETTLED; frame++) {
        const uint64_t before = s2d_scene_get_stats(s->scene).cull_tests;
        assert_ok(s2d_node_set_camera_mask(made.parent, frame % 2 ? 3 : 1));
        assert_int_equal(count_visible(s->camera), IN_VIEW - 1);
        assert_true(frame == 1 || s2d_scene_get_stats(s->scene).cull_tests - before <= IN_VIEW / 10);
    }
    assert_ok(s2d_camera_set_mask(s->camera, 3));
    assert_int_equal(count_visible(s->camera), IN_VIEW);
}

static void a_parent_of_batch_nodes_moves_without_them(void **state) {
    stage *s = *state;
    const s2d_node parent = s2d_node_create(s->root);
    for (int i = 0; i < 100; i++)
        add_sprite(s2d_batch_create(parent), s->white, (float)i * 800, 100);
    draw(s->scene);
    play(parent, move, 1, SETTLED);
    const uint64_t before = s2d_scene_get_stats(s->scene).transforms_computed;
    play(parent, move, SETTLED + 1, SETTLED + 1);
    assert_int_equal(s2d_scene_get_stats(s->scene).transforms_computed - before, 1);
}

static void what_was_unseen_through_an_edit_shows_it_later(void **state) {
    stage *s = *state;
    const level made = add_level(s2d_batch_create(s->root), s->white, CROWD, true);
    draw(s->scene);
    assert_ok(s2d_node_set_color(made.parent, s2d_rgb(255, 0, 0)) && s2d_node_set_camera_mask(made.parent, 2));
    assert_int_equal(count_visible(s->camera), 0);
    assert_int_equal(s2d_node_explain_visibility(made.last, NULL, NULL, 0), S2D_VISIBILITY_CAMERA_MASK);
    assert_ok(s2d_node_set_camera_mask(made.parent, 0));
    assert_int_equal(count_visible(s->camera), IN_VIEW);

    /* One that is in view moves to a parent that has never been. */
    assert_ok(s2d_node_set_parent(made.first, s2d_node_get_parent(s2d_node_get_previous_sibling(made.last))));
    s2d_image *near = picture_draw(s->scene, 800, 600, BLACK);
    assert_ok(s2d_camera_set_position(s->camera, CROWD * SPACING / 2.0F, 300));
    s2d_image *far = picture_draw(s->scene, 800, 600, BLACK);
    assert_int_equal(picture_count_color(near, s2d_rgb(255, 0, 0), 0), IN_VIEW * 8 * 8);
    assert_same_picture(far, near, 0);
    s2d_image_destroy(near);
    s2d_image_destroy(far);
}

static void getters_give_the_same_bits_whatever_was_drawn(void **state) {
    stage *s = *state;
    s2d_scene *undrawn = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets});
    const level made[] = {add_level(add_node(s->root, 0.1F, 0.7F), s->white, CROWD / 4, true),
                          add_level(add_node(s2d_scene_root(undrawn), 0.1F, 0.7F), s->white, CROWD / 4, true)};
    for (int frame = 0; frame < SETTLED; frame++) {
        s2d_affine transforms[2];
        for (int i = 0; i < 2; i++) {
            move(made[i].parent, frame);
            turn(made[i].parent, frame);
            turn(s2d_node_get_parent(made[i].last), -frame);
            transforms[i] = s2d_node_get_world_transform(made[i].last);
        }
        assert_affine(transforms[0], transforms[1], 0);
        draw(s->scene);
    }
    assert_int_equal(s->scene->automatic_spaces.count, 1);
    const s2d_rect bounds = s2d_node_get_subtree_bounds(made[1].parent);
    assert_rect(s2d_node_get_subtree_bounds(made[0].parent), bounds.x, bounds.y, bounds.w, bounds.h, 0);
    const s2d_vec2 at = s2d_node_to_world(made[0].last, 4, 4);
    assert_ok(s2d_camera_set_position(s->camera, at.x, at.y));
    assert_same_node(s2d_scene_pick(s->scene, 4, 3, NULL).node, made[0].last);
    s2d_scene_destroy(undrawn);
}

/* Each has a sprite beside it, which would share its draw call. */
static s2d_node add_parent(const stage *s, int descendants) {
    s2d_scene_clear(s->scene);
    add_sprite(s->root, s->white, 400, 300);
    const level made = add_level(s2d_node_create(s->root), s->white, descendants, false);
    assert_int_equal(draw(s->scene), 1);
    return made.parent;
}

static void a_draw_call_is_spent_only_where_it_pays(void **state) {
    stage *s = *state;
    assert_int_equal(play(add_parent(s, 2 * IN_VIEW), move, 1, SETTLED), 1);

    s2d_node parent = add_parent(s, CROWD);
    move(parent, 1);
    assert_int_equal(play(parent, fade, 1, SETTLED), 1);

    assert_ok(s2d_node_set_scale(parent = add_parent(s, CROWD), 0.01F, 1));
    assert_int_equal(play(parent, fade, 1, 1), 1);
    for (int frame = 1; frame <= SETTLED; frame++)
        assert_ok(s2d_node_set_position(parent, (float)frame, 0) && draw(s->scene) == 1);

    assert_int_equal(play(parent = add_parent(s, CROWD), move, 1, SETTLED), 2);
    assert_ok(s2d_scene_set_disabled_optimizations(s->scene, S2D_OPTIMIZE_SPACES));
    assert_int_equal(play(parent, move, 1, SETTLED), 1);
}

static void a_small_space_ends_at_rest(void **state) {
    stage *s = *state;
    assert_int_equal(play(add_parent(s, 1000), move, 1, SETTLED), 2);
    int frames = 0;
    while (frames < 400 && draw(s->scene) == 2)
        frames++;
    assert_in_range(frames, 200, 399);
    assert_int_equal(count_visible(s->camera), IN_VIEW + 2);
}

static void a_subtree_that_is_sorted_among_others_keeps_one_draw_call(void **state) {
    stage *s = *state;
    const s2d_node parent = add_parent(s, 2000);
    s2d_node child = s2d_node_get_first_child(parent);
    for (int i = 0; i < IN_VIEW; i++, child = s2d_node_get_next_sibling(child))
        assert_ok(s2d_node_translate(child, 0, (float)i) && add_sprite(s->root, s->white, 9, 100.5F + (float)i).scene);
    assert_int_equal(play(parent, move, 1, SETTLED), 3);
    assert_ok(s2d_node_set_y_sort(s->root, true) && s2d_node_set_y_sort(parent, true));
    for (int frame = 0; frame < 64; frame++)
        play(parent, move, frame % 2, frame % 2);
    assert_int_equal(play(parent, move, 1, SETTLED), 1);
}

static void a_large_subtree_that_is_shown_does_not_slide_in(void **state) {
    stage *s = *state;
    const level made = add_level(s2d_node_create(s->root), s->white, 1000, false);
    const s2d_node lagging = s2d_node_get_previous_sibling(made.last), outside = add_node(s->root, 0, 0);
    const s2d_node movers[] = {made.last, lagging, outside};
    for (int i = 0; i < 3; i++)
        assert_ok(s2d_node_set_position(movers[i], 0, 0) && s2d_node_set_interpolated(movers[i], true));
    assert_ok(s2d_node_set_visible(made.parent, false) && s2d_scene_begin_step(s->scene) &&
              s2d_node_set_position(lagging, 50, 0) && s2d_scene_set_step_fraction(s->scene, 0.5F));
    for (int step = 1; step <= 2; step++) {
        assert_ok(s2d_scene_begin_step(s->scene) && s2d_node_set_visible(made.parent, true));
        assert_near(s2d_node_to_drawn_world(lagging, 4, 4).x, step * 50, 0);
        for (int i = 0; i < 3; i++)
            assert_ok(s2d_node_set_position(movers[i], (float)step * 100, 0));
        assert_ok(s2d_scene_set_step_fraction(s->scene, 0.5F));
        assert_near(s2d_node_to_drawn_world(made.last, 4, 4).x, 50 + step * 50, 0);
        assert_near(s2d_node_to_drawn_world(outside, 0, 0).x, step * 100 - 50, 0);
    }
}

static void a_parent_still_moves_when_memory_is_short(void **state) {
    stage *s = *state;
    size_t refusals = 0;
    for (size_t request = 1; request == 1 || s->heap.refusals > refusals; request++) {
        s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets, .width = 800, .height = 600});
        const level made = add_level(s2d_node_create(s2d_scene_root(scene)), s->white, 500, false);
        count_visible(s2d_scene_camera(scene));
        refusals = s->heap.refusals;
        s->heap.fail_at = s->heap.requests + request;
        for (int frame = 1; frame <= 10; frame++) {
            move(made.parent, frame);
            s2d_camera_list_visible(s2d_scene_camera(scene), NULL, 0);
        }
        s->heap.fail_at = 0;
        assert_int_equal(count_visible(s2d_scene_camera(scene)), IN_VIEW + 1);
        s2d_scene_destroy(scene);
    }
    assert_true(refusals > 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(an_edit_costs_what_is_in_view),
        stage_test(what_stays_in_view_is_not_culled_again),
        stage_test(a_parent_of_batch_nodes_moves_without_them),
        stage_test(what_was_unseen_through_an_edit_shows_it_later),
        stage_test(getters_give_the_same_bits_whatever_was_drawn),
        stage_test(a_draw_call_is_spent_only_where_it_pays),
        stage_test(a_small_space_ends_at_rest),
        stage_test(a_subtree_that_is_sorted_among_others_keeps_one_draw_call),
        stage_test(a_large_subtree_that_is_shown_does_not_slide_in),
        stage_test(a_parent_still_moves_when_memory_is_short),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
