/* Labels as nodes, with no GL context. */
#include "text/fonts.h"

#include <math.h>
#include <string.h>

static uint64_t layouts(const stage *on) {
    return s2d_assets_get_text_stats(on->assets).layouts;
}

static void a_label_is_centred_and_as_large_as_its_text(void **state) {
    const stage *on = *state;
    const s2d_node label = s2d_label_create(on->root, "abc", &(s2d_text_style){.font = block_font(on->assets)});
    assert_string_equal(s2d_node_get_kind(label)->name, "label");
    assert_point(s2d_node_get_anchor(label), 0.5, 0.5, 0);
    assert_point(s2d_node_get_size(label), 30, 12, 0);
    assert_ok(s2d_node_set_anchor(label, 1, 0) && s2d_label_set_text(label, "a\nb"));
    assert_point(s2d_node_get_anchor(label), 1, 0, 0);
    assert_point(s2d_node_get_size(label), 10, 24, 0);
}

static void its_size_cannot_be_set_in_any_scene(void **state) {
    const stage *on = *state;
    const s2d_node label = s2d_label_create(on->root, "abc", &(s2d_text_style){.font = block_font(on->assets)});
    assert_refused(s2d_node_set_size(label, 400, 50));
    assert_error_has("s2d_text_style");
    assert_point(s2d_node_get_size(label), 30, 12, 0);
    s2d_scene *other = s2d_scene_create(&(s2d_scene_desc){.assets = on->assets});
    const s2d_node copy = s2d_node_clone(label, s2d_scene_root(other));
    assert_ok(copy.scene);
    assert_refused(s2d_node_set_size(copy, 400, 50));
    assert_ok(s2d_node_set_size(s2d_scene_root(other), 400, 50));
    s2d_scene_destroy(other);
}

static void its_box_may_shrink_to_the_wrapped_text(void **state) {
    const stage *on = *state;
    s2d_text_style style = {.font = block_font(on->assets), .width = 75, .align = S2D_TEXT_ALIGN_RIGHT};
    const s2d_node label = s2d_label_create(on->root, "Tip", &style);
    assert_point(s2d_node_get_size(label), 75, 12, 0);
    style.shrink_to_fit = true;
    assert_ok(s2d_label_set_style(label, &style));
    assert_point(s2d_node_get_size(label), 30, 12, 0);
    assert_ok(s2d_label_set_text(label, "abc longer"));
    assert_point(s2d_node_get_size(label), 60, 24, 0);
    assert_near(s2d_label_get_glyph(label, 0).pen.x, 30, 0);
}

static void text_may_be_formatted_and_may_come_from_the_label_itself(void **state) {
    const stage *on = *state;
    const s2d_node label = s2d_label_create(on->root, "", NULL);
    assert_ok(s2d_label_format_text(label, "%s: %03d", "<b>Score", 7));
    assert_shows(label, "<b>Score: 007");
    assert_ok(s2d_label_set_text(label, s2d_label_get_text(label) + 3));
    assert_ok(s2d_label_format_text(label, "%s%300s", s2d_label_get_text(label), "!"));
    assert_int_equal(strlen(s2d_label_get_text(label)), 310);
    assert_memory_equal(s2d_label_get_text(label), "Score: 007 ", 11);
}

static void only_a_new_text_or_style_is_laid_out(void **state) {
    const stage *on = *state;
    char language[] = "sr";
    const s2d_node label = s2d_label_create(on->root, "Lives: 3", &(s2d_text_style){.size = 9, .language = language});
    language[0] = 'x';
    assert_ok(s2d_label_format_text(label, "Lives: %d", 3));
    assert_ok(s2d_label_set_style(label, &(s2d_text_style){.size = 9, .language = "sr"}));
    assert_ok(s2d_label_set_text_color(label, RED) && s2d_label_set_range_color(label, 7, 1, BLUE));
    assert_ok(s2d_label_set_outline(label, 2, BLACK) && s2d_label_set_shadow(label, 1, -1, GREEN));
    assert_ok(s2d_label_set_revealed(label, 3) && s2d_node_clone(label, on->root).scene);
    assert_int_equal(layouts(on), 1);

    s2d_text_style style = s2d_label_get_style(label);
    style.width = 20;
    assert_ok(s2d_label_set_style(label, &style));
    assert_int_equal(layouts(on), 2);
    assert_string_equal(s2d_label_get_style(label).language, "sr");
    assert_true(s2d_label_get_metrics(label).lines > 1);
}

static void a_label_and_its_clone_each_hold_the_font(void **state) {
    const stage *on = *state;
    s2d_font *member = block_font(on->assets);
    s2d_font *chain = s2d_font_create_chain(&member, 1);
    const s2d_node label = add_label(on->root, "one", (s2d_text_style){.font = chain, .language = "en"});
    s2d_font_release(member);
    s2d_font_release(chain);
    const s2d_node copy = s2d_node_clone(label, on->root);
    s2d_node_destroy(label);
    assert_shows(copy, "one");
    assert_ok(s2d_label_set_text(copy, "two"));
    assert_string_equal(s2d_label_get_style(copy).language, "en");
    assert_int_equal(s2d_assets_get_text_stats(on->assets).fonts, 2);
    s2d_node_destroy(copy);
    assert_int_equal(s2d_assets_get_text_stats(on->assets).fonts, 0);
}

static void a_label_is_culled_by_all_that_it_draws(void **state) {
    const stage *on = *state;
    const s2d_node label = add_label(on->root, "a", (s2d_text_style){.font = block_font(on->assets)});
    assert_ok(s2d_node_set_position(label, -40, 300));
    assert_int_equal(count_visible(on->camera), 0);
    assert_ok(s2d_label_set_shadow(label, 35, 0, BLACK));
    assert_visible(on->camera, label);
    assert_ok(s2d_label_set_shadow(label, 35, 0, CLEAR));
    assert_int_equal(count_visible(on->camera), 0);
    assert_ok(s2d_label_set_outline(label, 35, BLACK));
    assert_visible(on->camera, label);
    assert_ok(s2d_label_set_outline(label, 0, BLACK) && s2d_label_set_text(label, "abcde"));
    assert_visible(on->camera, label);
}

static void bad_arguments_change_nothing(void **state) {
    const stage *on = *state;
    const s2d_node label = s2d_label_create(on->root, "abc", NULL);
    assert_refused(s2d_label_set_text(on->root, "x"));
    assert_refused(s2d_label_set_style(label, &(s2d_text_style){.size = -2}));
    assert_refused(s2d_label_set_range_color(label, 2, 2, RED));
    assert_refused(s2d_label_set_range_color(label, 1, SIZE_MAX, RED));
    assert_refused(s2d_label_set_outline(label, -1, RED));
    assert_refused(s2d_label_set_outline(label, NAN, RED));
    assert_refused(s2d_label_set_shadow(label, 0, INFINITY, RED));
    assert_refused(s2d_label_get_glyph(label, 3).font);
    assert_false(s2d_label_set_text(label, NULL));
    assert_shows(label, "abc");
    assert_near(s2d_label_get_style(label).size, 0, 0);
    assert_near(s2d_label_get_outline_width(label), 0, 0);
    assert_int_equal(s2d_label_get_shadow_color(label).a, 0);
    s2d_node_destroy(label);
    assert_refused(s2d_label_set_revealed(label, 1));
    assert_string_equal(s2d_label_get_text(label), "");
}

static bool use_labels(stage *on) {
    static const char file[] = "common lineHeight=2\npage id=0 file=\"tiny.png\"\n"
                               "char id=97 x=0 y=0 width=1 height=1 xadvance=9\nkerning first=97 second=97 amount=1\n";
    memory_files_add_text(&on->files, "a.fnt", file);
    s2d_font *const fonts[] = {s2d_font_load(on->assets, "a.fnt", NULL), s2d_font_get_builtin(on->assets)};
    const s2d_text_style style = {.font = s2d_font_create_chain(fonts, 2), .size = 20, .width = 60, .language = "he"};
    const s2d_node label = style.font ? s2d_label_create(on->root, "old", NULL) : (s2d_node){0};
    if (!label.scene) {
        return false;
    }
    if (!s2d_label_set_style(label, &style) || !s2d_label_format_text(label, "aa \u05D0 Ж %300s", "long")) {
        assert_shows(label, "old");
        return false;
    }
    return s2d_label_set_range_color(label, 0, 2, RED) && s2d_node_clone(label, on->root).scene;
}

static void any_allocation_may_fail(void **state) {
    for (size_t request = 1, refusals = 1; refusals > 0; request++) {
        assert_int_equal(stage_setup(state), 0);
        stage *on = *state;
        on->heap.fail_at = on->heap.requests + request;
        const bool used = use_labels(on);
        refusals = on->heap.refusals;
        assert_int_equal(used, refusals == 0);
        if (!used) {
            assert_error_has("out of memory");
            assert_ok(use_labels(on));
        }
        assert_int_equal(stage_teardown(state), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_label_is_centred_and_as_large_as_its_text),
        stage_test(its_size_cannot_be_set_in_any_scene),
        stage_test(its_box_may_shrink_to_the_wrapped_text),
        stage_test(text_may_be_formatted_and_may_come_from_the_label_itself),
        stage_test(only_a_new_text_or_style_is_laid_out),
        stage_test(a_label_and_its_clone_each_hold_the_font),
        stage_test(a_label_is_culled_by_all_that_it_draws),
        stage_test(bad_arguments_change_nothing),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
