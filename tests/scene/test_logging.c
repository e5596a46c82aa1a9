/* A failed call reaches the logger once, and the hooks cannot harm the store by calling the library. */
#include "support/stage.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static size_t errors_in(const stage *s) {
    return s->log.counts[S2D_LOG_ERROR];
}

/* The log holds the last error and nothing else. It is emptied. */
static void take_the_one_error(stage *s) {
    char line[sizeof s->log.text];
    (void)snprintf(line, sizeof line, "%s\n", s2d_last_error());
    assert_string_equal(s->log.text, line);
    assert_int_equal(errors_in(s), 1);
    s->log = (caught_log){0};
}

static void a_failed_load_is_logged_without_its_consequences_or_repeats(void **state) {
    stage *s = *state;
    for (int frame = 0; frame < 100; frame++) {
        const s2d_node hero = s2d_sprite_load(s->root, "hero.png");
        s2d_node_set_position(hero, 1, 2);
        s2d_node_set_parent(s2d_node_create(s->root), hero);
        s2d_clear_error();
        s2d_sprite_set_frame(s2d_sprite_from_texture(s->root, s->white), s2d_sprite_get_frame(hero));
        s2d_scene_update(s->scene, 0.1F);
    }
    assert_string_equal(s->log.text, "hero.png: cannot open: the file hook has no such file\n");
    assert_int_equal(errors_in(s), 1);
}

static void every_loader_logs_its_finished_message(void **state) {
    stage *s = *state;
    assert_null(s2d_texture_load(s->assets, "a.png", NULL));
    take_the_one_error(s);
    assert_null(s2d_image_load(s->assets, "a.png"));
    take_the_one_error(s);
    assert_null(s2d_font_load(s->assets, "a.ttf", NULL));
    take_the_one_error(s);
    assert_null(s2d_material_load(s->assets, "a.frag"));
    take_the_one_error(s);
    assert_null_node(s2d_map_load(s->root, "a.tmx", NULL));
    take_the_one_error(s);
    assert_null_node(s2d_emitter_load(s->root, "a.plist"));
    take_the_one_error(s);
    memory_files_add_text(&s->files, "a.atlas", "gone.png\nsize: 2,2\nhero\n  bounds: 0,0,1,1\n");
    assert_null(s2d_atlas_load(s->assets, "a.atlas", NULL));
    assert_error_has("gone.png");
    take_the_one_error(s);
}

static void bad_arguments_and_stale_handles_are_logged(void **state) {
    stage *s = *state;
    const s2d_node gone = s2d_node_create(s->root), label = s2d_label_create(s->root, "a", NULL);
    s2d_node_destroy(gone);
    assert_refused(s2d_node_set_position(s->root, NAN, 0));
    take_the_one_error(s);
    assert_refused(s2d_node_set_z(gone, 1));
    take_the_one_error(s);
    assert_refused(s2d_node_get_rotation(gone));
    take_the_one_error(s);
    assert_refused(s2d_node_set_positions(&gone, &(s2d_vec2){0, 0}, 1));
    take_the_one_error(s);
    assert_refused(s2d_node_find(gone, "a").scene);
    take_the_one_error(s);
    assert_refused(s2d_sprite_set_flip(label, true, true));
    take_the_one_error(s);
    assert_refused(s2d_label_format_text(s->root, "%d", 1));
    take_the_one_error(s);
    assert_refused(s2d_camera_set_zoom(s->camera, 0));
    take_the_one_error(s);
    assert_refused(s2d_frame_create(s->white, &(s2d_frame_desc){.rect = {0, 0, 99, 99}}));
    take_the_one_error(s);
    s2d_scene_update(s->scene, -1);
    take_the_one_error(s);
    s->heap.fail_at = s->heap.requests + 1;
    assert_refused(s2d_node_set_name(label, "a"));
    take_the_one_error(s);
}

static void a_null_that_no_failure_returned_is_logged(void **state) {
    stage *s = *state;
    assert_false(s2d_camera_set_zoom(s->camera, 0));
    s->log = (caught_log){0};
    assert_null_node(s2d_sprite_create(s->root, NULL));
    assert_string_equal(s->log.text, "s2d_sprite_create: the frame is null\n");
}

static void a_null_of_another_type_than_a_failure_returned_is_logged(void **state) {
    stage *s = *state;
    const s2d_atlas *atlas = s2d_atlas_load(s->assets, "a.atlas", NULL);
    s2d_node_set_z(s2d_sprite_create(s->root, s2d_atlas_find_frame(atlas, "hero")), 1);
    s2d_node_create_kind(s->root, s2d_node_get_kind(s2d_sprite_from_atlas(s->root, atlas, "hero")), NULL);
    take_the_one_error(s);
    assert_null_node(s2d_node_find(s->root, "hero"));
    assert_null_node(s2d_sprite_load(s->root, NULL));
    assert_false(s2d_node_from_world(s->root, 0, 0, NULL));
    assert_string_equal(s->log.text, "s2d_sprite_load: the path is null\n"
                                     "s2d_node_from_world: the result pointer is null\n");
}

static void the_frame_in_a_failed_entry_is_a_consequence_too(void **state) {
    stage *s = *state;
    assert_null_node(s2d_sprite_create(s->root, s2d_atlas_get_entry(s2d_atlas_load(s->assets, "a", NULL), 0).frame));
    take_the_one_error(s);
}

static void repeats_may_differ_in_numbers_but_not_in_names(void **state) {
    stage *s = *state;
    for (int frame = 1; frame < 50; frame++)
        assert_false(s2d_camera_set_zoom(s->camera, -0.37F * (float)frame));
    assert_int_equal(errors_in(s), 1);
    const s2d_atlas *atlas = s2d_atlas_from_grid(s->white, &(s2d_grid_desc){.columns = 2});
    assert_null_node(s2d_sprite_from_atlas(s->root, atlas, "run 7"));
    assert_null_node(s2d_sprite_from_atlas(s->root, atlas, "run 8"));
    assert_int_equal(errors_in(s), 3);
    for (int i = 0; i < 2 * 500; i++) {
        char path[32];
        (void)snprintf(path, sizeof path, "tile (%d).png", i % 500);
        assert_null(s2d_texture_load(s->assets, path, NULL));
    }
    assert_int_equal(errors_in(s), 3 + 500);
}

static void any_number_of_failures_is_heard_in_fixed_memory(void **state) {
    stage *s = *state;
    const size_t bytes = s->heap.bytes;
    for (int i = 0; i < 2 * 5000; i++) {
        char path[32];
        (void)snprintf(path, sizeof path, "%d.png", i / 2);
        assert_null(s2d_texture_load(s->assets, path, NULL));
    }
    assert_int_equal(errors_in(s), 5000);
    assert_int_equal(s->heap.bytes, bytes);
}

static void a_miss_is_logged_only_if_its_null_is_used(void **state) {
    stage *s = *state;
    const s2d_atlas *atlas = s2d_atlas_from_grid(s->white, &(s2d_grid_desc){.columns = 2});
    s2d_vec2 point;
    assert_null_node(s2d_node_find(s->root, "hero"));
    assert_null_node(s2d_node_find(s->root, ".."));
    assert_null(s2d_atlas_find_frame(atlas, "hero"));
    assert_ok(s2d_node_set_scale(s->root, 0, 0));
    assert_false(s2d_node_from_world(s->root, 0, 0, &point));
    assert_string_equal(s->log.text, "");
    for (int frame = 0; frame < 3; frame++)
        assert_null_node(s2d_sprite_create(s->root, s2d_atlas_find_frame(atlas, "hero")));
    assert_error_has("there is no frame \"hero\"");
    take_the_one_error(s);
}

static void a_missed_node_is_told_from_the_null_of_a_failure_in_its_own_store(void **state) {
    stage *s = *state;
    const s2d_node child = s2d_node_create(s->root);
    assert_false(s2d_node_set_parent(child, s2d_node_find(s->root, "hero")));
    assert_error_has("there is no child \"hero\"");
    take_the_one_error(s);
    for (int frame = 0; frame < 3; frame++) {
        const s2d_node failed = s2d_sprite_load(s->root, "hero.png");
        assert_null_node(s2d_node_find(s->root, "enemy"));
        assert_false(s2d_node_set_parent(child, failed));
    }
    assert_string_equal(s->log.text, "hero.png: cannot open: the file hook has no such file\n");
}

static void a_file_that_loaded_in_between_is_heard_of_again(void **state) {
    stage *s = *state;
    const s2d_node gone = s2d_node_create(s->root);
    s2d_node_destroy(gone);
    for (size_t round = 1; round <= 3; round++) {
        memory_files_add_text(&s->files, "a.frag", "");
        assert_null(s2d_material_load(s->assets, "a.frag"));
        assert_null(s2d_material_load(s->assets, "a.frag"));
        assert_int_equal(errors_in(s), round);
        memory_files_add_text(&s->files, "a.frag", "text");
        assert_ok(s2d_material_load(s->assets, "a.frag"));
    }
    for (int frame = 0; frame < 3; frame++) {
        assert_null_node(s2d_sprite_load(gone, "tiny.png"));
        assert_ok(s2d_sprite_load(s->root, "tiny.png").scene);
    }
    assert_int_equal(errors_in(s), 4);
}

static void a_new_scene_hears_everything_again(void **state) {
    stage *s = *state;
    for (size_t level = 1; level <= 2; level++) {
        s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets});
        assert_null_node(s2d_sprite_load(s2d_scene_root(scene), "hero.png"));
        assert_int_equal(errors_in(s), level);
        s2d_scene_destroy(scene);
    }
}

static void fail_twice(void *user, s2d_node node) {
    s2d_sprite_load(node, "hero.png");
    s2d_camera_set_zoom(user, 0);
}

static void failures_in_a_callback_are_logged_each_for_itself(void **state) {
    stage *s = *state;
    s2d_action_run(s->root, s2d_call(fail_twice, s->camera));
    s2d_scene_update(s->scene, 0.1F);
    assert_string_equal(s->log.text, "hero.png: cannot open: the file hook has no such file\n"
                                     "s2d_camera_set_zoom: a zoom of 0 is not above zero\n");
}

static void emit_with_a_null_and_fail_again(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)data;
    assert_false(s2d_geometry_add_transformed_frame(geometry, NULL, (s2d_rect){0, 0, 1, 1}, NULL, (s2d_color){0}));
    assert_null_node(s2d_node_create(node));
}

static void a_null_in_an_emit_is_named_after_a_later_failure(void **state) {
    static const s2d_kind kind = {.name = "careless", .emit = emit_with_a_null_and_fail_again};
    stage *s = *state;
    assert_ok(s2d_node_set_size(s2d_node_create_kind(s->root, &kind, NULL), 10, 10));
    assert_null_node(s2d_camera_pick(s2d_scene_camera(s->scene), 5, 5, NULL).node);
    assert_non_null(strstr(s->log.text, "the transform is null"));
}

static void a_store_that_cannot_be_made_tells_the_logger_it_was_given(void **state) {
    (void)state;
    caught_log log = {0};
    assert_null(s2d_assets_create(&(s2d_assets_desc){.logger = caught_log_hook(&log), .filter = (s2d_filter)9}));
    assert_string_equal(log.text, "s2d_assets_create: 9 is not an s2d_filter\n");
}

typedef struct meddler {
    counted_heap heap;
    s2d_scene *scene;
    s2d_node console;
    int calls, accepted;
    bool destroys;
} meddler;

static void meddle(meddler *m) {
    if (!m->console.scene)
        return;
    m->calls++;
    m->accepted += s2d_label_set_text(m->console, "Oops");
    s2d_sprite_load(m->console, "another.png");
    if (m->destroys)
        s2d_scene_destroy(m->scene);
}

static void meddle_in_log(void *user, s2d_log_level level, const char *message) {
    (void)level, (void)message;
    meddle(user);
}

static void meddle_in_read(void *user, const char *path) {
    (void)path;
    meddle(user);
}

static void *meddle_in_allocation(void *user, void *block, size_t size) {
    meddler *m = user;
    meddle(m);
    return counted_heap_hook(&m->heap).reallocate(&m->heap, block, size);
}

static void start_meddling(meddler *m, s2d_assets_desc desc) {
    desc.allocator = counted_heap_hook(&m->heap);
    desc.allocator.reallocate =
        desc.logger.write || desc.files.on_read ? desc.allocator.reallocate : meddle_in_allocation;
    s2d_assets *assets = s2d_assets_create(&desc);
    m->scene = s2d_scene_create(&(s2d_scene_desc){.assets = assets});
    s2d_assets_destroy(assets);
    m->console = s2d_label_create(s2d_scene_root(m->scene), "", NULL);
    assert_ok(m->console.scene);
}

static void stop_meddling(meddler *m) {
    assert_true(m->calls > 0);
    assert_int_equal(m->accepted, 0);
    m->console = (s2d_node){0};
    s2d_scene_destroy(m->scene);
    assert_int_equal(m->heap.blocks, 0);
}

static void a_logger_may_use_the_scene_and_destroy_it_after_a_failed_call(void **state) {
    (void)state;
    meddler m = {0};
    start_meddling(&m, (s2d_assets_desc){.logger = {meddle_in_log, &m}});
    assert_null_node(s2d_sprite_load(m.console, "hero.png"));
    assert_error_has("hero.png");
    assert_int_equal(m.calls, 1);
    assert_string_equal(s2d_label_get_text(m.console), "Oops");
    m.destroys = true;
    assert_false(s2d_node_set_position(m.console, NAN, 0));
    assert_int_equal(m.heap.blocks, 0);
}

static void calls_from_a_hook_in_the_middle_of_a_call_are_refused(void **state) {
    (void)state;
    meddler m = {.destroys = true};
    start_meddling(&m, (s2d_assets_desc){.logger = {meddle_in_log, &m}});
    s2d_clear_error();
    assert_ok(s2d_label_set_text(m.console, "\xE4\xB8\xAD")); /* warns of a glyph that the font lacks */
    assert_string_equal(s2d_last_error(), "");
    stop_meddling(&m);

    m = (meddler){.destroys = true};
    start_meddling(&m, (s2d_assets_desc){.files = {.on_read = meddle_in_read, .user = &m}});
    assert_null_node(s2d_sprite_load(m.console, "hero.png"));
    assert_error_has("hero.png");
    stop_meddling(&m);

    m = (meddler){.destroys = true};
    start_meddling(&m, (s2d_assets_desc){0});
    assert_ok(s2d_node_set_name(m.console, "console"));
    stop_meddling(&m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_failed_load_is_logged_without_its_consequences_or_repeats),
        stage_test(every_loader_logs_its_finished_message),
        stage_test(bad_arguments_and_stale_handles_are_logged),
        stage_test(a_null_that_no_failure_returned_is_logged),
        stage_test(a_null_of_another_type_than_a_failure_returned_is_logged),
        stage_test(the_frame_in_a_failed_entry_is_a_consequence_too),
        stage_test(repeats_may_differ_in_numbers_but_not_in_names),
        stage_test(any_number_of_failures_is_heard_in_fixed_memory),
        stage_test(a_miss_is_logged_only_if_its_null_is_used),
        stage_test(a_missed_node_is_told_from_the_null_of_a_failure_in_its_own_store),
        stage_test(a_file_that_loaded_in_between_is_heard_of_again),
        stage_test(a_new_scene_hears_everything_again),
        stage_test(failures_in_a_callback_are_logged_each_for_itself),
        stage_test(a_null_in_an_emit_is_named_after_a_later_failure),
        cmocka_unit_test(a_store_that_cannot_be_made_tells_the_logger_it_was_given),
        cmocka_unit_test(a_logger_may_use_the_scene_and_destroy_it_after_a_failed_call),
        cmocka_unit_test(calls_from_a_hook_in_the_middle_of_a_call_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
