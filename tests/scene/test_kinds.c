/* The life of nodes of the game's own kinds. tests/render checks what they draw. */
#include "support/stage.h"

typedef struct tally {
    int updates, clones, destroys;
    float seconds;
} tally;

typedef struct actor {
    tally *tally;
    s2d_rect bounds;
    bool refuses_clone;
    void (*act)(s2d_node self, struct actor *data);
    s2d_node other;
} actor;

static s2d_rect actor_bounds(s2d_node node, const void *data) {
    (void)node;
    return ((const actor *)data)->bounds;
}

static void actor_emit(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    (void)data;
    s2d_geometry_add_quad(geometry, NULL, &(s2d_quad){.position = {{0, 0}, {1, 0}, {0, 1}, {1, 1}}}, WHITE);
}

static void actor_update(s2d_node node, void *data, float seconds) {
    actor *self = data;
    self->tally->updates++;
    self->tally->seconds += seconds;
    if (self->act)
        self->act(node, self);
}

static bool actor_clone(s2d_node copy, void *data) {
    actor *self = data;
    assert_true(s2d_node_is_valid(copy));
    self->tally->clones += !self->refuses_clone;
    return !self->refuses_clone;
}

static void actor_destroy(void *data) {
    ((actor *)data)->tally->destroys++;
}

static const s2d_kind actor_kind = {.name = "actor",
                                    .data_size = sizeof(actor),
                                    .bounds = actor_bounds,
                                    .emit = actor_emit,
                                    .update = actor_update,
                                    .clone = actor_clone,
                                    .destroy = actor_destroy};
static const s2d_kind bare_kind = {.name = "bare", .data_size = 64};

/* Outlives each test, because the fixture destroys the nodes that are left. */
static tally counts;

static s2d_node add_actor(s2d_node parent, void (*act)(s2d_node, actor *)) {
    s2d_node node = s2d_node_create_kind(parent, &actor_kind, &(actor){&counts, {0, 0, 10, 10}, .act = act});
    assert_ok(node.scene);
    return node;
}

static actor *actor_of(s2d_node node) {
    return s2d_node_get_kind_data(node, &actor_kind);
}

static stage *begin(void **state) {
    counts = (tally){0};
    return *state;
}

static void kinds_are_told_apart(void **state) {
    stage *s = begin(state);
    assert_string_equal(s2d_node_get_kind(s2d_node_create(s->root))->name, "node");
    assert_string_equal(s2d_node_get_kind(s2d_batch_create(s->root))->name, "batch");
    assert_string_equal(s2d_node_get_kind(add_sprite(s->root, s->white, 0, 0))->name, "sprite");
    s2d_node node = add_actor(s->root, NULL);
    assert_ptr_equal(s2d_node_get_kind(node), &actor_kind);
    assert_refused(s2d_node_get_kind_data(node, &bare_kind));
    assert_error_has("bare");
    assert_null_node(s2d_node_create_kind(s->root, NULL, NULL));
}

static void data_starts_as_zeros_is_aligned_and_stays_at_one_address(void **state) {
    stage *s = begin(state);
    s2d_node node = s2d_node_create_kind(s->root, &bare_kind, NULL);
    void *data = s2d_node_get_kind_data(node, &bare_kind);
    assert_memory_equal(data, (char[64]){0}, 64);
    assert_int_equal((uintptr_t)data % _Alignof(max_align_t), 0);
    for (int i = 0; i < 3000; i++)
        assert_ok(s2d_node_clone(node, s->root).scene);
    assert_ok(s2d_node_set_parent(node, s2d_batch_create(s->root)));
    s2d_scene_update(s->scene, 1);
    assert_int_equal(count_visible(s->camera), 0);
    assert_ptr_equal(s2d_node_get_kind_data(node, &bare_kind), data);
}

static void bounds_decide_culling_and_are_asked_again_when_invalidated(void **state) {
    stage *s = begin(state);
    s2d_node node = add_actor(s->root, NULL);
    assert_ok(s2d_node_set_position(node, -50, 0));
    assert_int_equal(count_visible(s->camera), 0);
    actor_of(node)->bounds.w = 60;
    assert_ok(s2d_node_invalidate(node));
    assert_rect(s2d_node_get_world_bounds(node), -50, 0, 60, 10, 0);
    assert_visible(s->camera, node);
}

static void updates_run_in_scene_update_alone_and_can_be_stopped(void **state) {
    stage *s = begin(state);
    s2d_node node = add_actor(s->root, NULL);
    count_visible(s->camera);
    assert_true(counts.updates == 0 && s2d_node_get_updating(node));
    s2d_scene_update(s->scene, 0.25F);
    assert_ok(s2d_node_set_updating(node, false));
    assert_false(s2d_node_get_updating(node));
    s2d_scene_update(s->scene, 8);
    assert_ok(s2d_node_set_updating(node, true) && s2d_node_set_updating(node, false));
    assert_ok(s2d_node_set_updating(node, true) && s2d_node_set_updating(node, true));
    s2d_scene_update(s->scene, 0.5F);
    assert_int_equal(counts.updates, 2);
    assert_near(counts.seconds, 0.75, 0);
}

static void spawn(s2d_node self, actor *data) {
    data->act = NULL;
    for (int i = 0; i < 500; i++)
        add_actor(self, NULL);
}

static void a_node_made_during_an_update_waits_for_the_next(void **state) {
    stage *s = begin(state);
    add_actor(s->root, spawn);
    s2d_scene_update(s->scene, 1);
    assert_int_equal(counts.updates, 1);
    s2d_scene_update(s->scene, 1);
    assert_int_equal(counts.updates, 1 + 501);
}

static void destroy_both(s2d_node self, actor *data) {
    s2d_node_destroy(data->other);
    s2d_node_destroy(self);
}

static void an_update_may_destroy_its_node_and_others(void **state) {
    stage *s = begin(state);
    s2d_node a = add_actor(s->root, destroy_both), b = add_actor(s->root, destroy_both);
    add_actor(s->root, NULL);
    actor_of(a)->other = b;
    actor_of(b)->other = a;
    s2d_scene_update(s->scene, 1);
    assert_int_equal(counts.updates, 2);
    assert_int_equal(counts.destroys, 2);
}

static void end_scene(s2d_node self, actor *data) {
    (void)data;
    s2d_scene_destroy(self.scene);
}

static void an_update_may_destroy_the_scene(void **state) {
    stage *s = begin(state);
    add_actor(s->root, end_scene);
    add_actor(s->root, NULL);
    s2d_scene_update(s->scene, 1);
    s->scene = NULL;
    assert_int_equal(counts.destroys, 2);
}

static void a_clone_gets_data_of_its_own_and_updates(void **state) {
    stage *s = begin(state);
    s2d_node node = add_actor(s->root, NULL), copy = s2d_node_clone(node, s->root);
    assert_int_equal(counts.clones, 1);
    assert_ptr_not_equal(actor_of(copy), actor_of(node));
    assert_rect(actor_of(copy)->bounds, 0, 0, 10, 10, 0);
    s2d_scene_update(s->scene, 1);
    assert_int_equal(counts.updates, 2);
}

static void a_refused_clone_is_undone_and_destroys_only_what_was_cloned(void **state) {
    stage *s = begin(state);
    s2d_node parent = add_actor(s->root, NULL);
    add_actor(parent, NULL);
    actor_of(add_actor(parent, NULL))->refuses_clone = true;
    add_actor(parent, NULL);
    assert_refused(s2d_node_clone(parent, s->root).scene);
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 5);
    assert_int_equal(counts.destroys, counts.clones);
}

static s2d_rect meddle(s2d_node node, const void *data) {
    (void)data;
    s2d_node root = s2d_scene_root(node.scene);
    counts.updates++;
    assert_point(s2d_node_to_world(node, 0, 0), 5, 6, 0);
    assert_refused(s2d_node_create(root).scene);
    assert_refused(s2d_node_set_parent(node, root));
    assert_refused((s2d_node_destroy(node), false));
    return (s2d_rect){0, 0, 1, 1};
}

static void bounds_may_read_the_scene_but_not_change_the_tree(void **state) {
    static const s2d_kind meddler = {.name = "meddler", .bounds = meddle, .emit = actor_emit};
    stage *s = begin(state);
    s2d_node node = s2d_node_create_kind(add_node(s->root, 5, 6), &meddler, NULL);
    assert_visible(s->camera, node);
    assert_rect(s2d_node_get_local_bounds(node), 0, 0, 1, 1, 0);
    assert_true(counts.updates > 0);
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(kinds_are_told_apart),
        stage_test(data_starts_as_zeros_is_aligned_and_stays_at_one_address),
        stage_test(bounds_decide_culling_and_are_asked_again_when_invalidated),
        stage_test(updates_run_in_scene_update_alone_and_can_be_stopped),
        stage_test(a_node_made_during_an_update_waits_for_the_next),
        stage_test(an_update_may_destroy_its_node_and_others),
        stage_test(an_update_may_destroy_the_scene),
        stage_test(a_clone_gets_data_of_its_own_and_updates),
        stage_test(a_refused_clone_is_undone_and_destroys_only_what_was_cloned),
        stage_test(bounds_may_read_the_scene_but_not_change_the_tree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
