/* Spans and markup. The block font advances one em, and its blocks are 0.8 of that. */
#include "support/picture.h"
#include "support/random.h"
#include "text/fonts.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define assert_drawn_at(on, color, x, y, w, h) assert_rect(find_drawn(on, color), x, y, w, h, 0)

static s2d_rect find_drawn(const stage *on, s2d_color color) {
    s2d_image *image = picture_draw(on->scene, 800, 600, BLACK);
    const s2d_rect found = picture_find_color(image, color, 100);
    s2d_image_destroy(image);
    return found;
}

static s2d_node blocks(const stage *on, const char *markup, float width) {
    const s2d_node label = add_label(on->root, "", (s2d_text_style){.font = block_font(on->assets), .width = width});
    assert_ok(s2d_label_set_markup(label, markup) && s2d_node_set_position(label, 100, 100));
    return label;
}

static void markup_becomes_text_and_spans(void **state) {
    const s2d_node label = blocks(*state, "a[b]b[color=#f804]c[/]d[/b] [[e] [link=x y=1][wave=5]f[/wave][/link]", 0);
    assert_string_equal(s2d_label_get_text(label), "abcd [e] f");
    assert_int_equal(s2d_label_count_spans(label), 4);
    const s2d_text_span bold = s2d_label_get_span(label, 0), tinted = s2d_label_get_span(label, 1);
    assert_true(bold.bold && bold.start == 1 && bold.length == 3 && tinted.start == 2 && tinted.length == 1);
    assert_true(picture_colors_match(tinted.color, s2d_rgba(255, 136, 0, 68), 0));
    assert_string_equal(s2d_label_get_span(label, 2).link, "x y=1");
    assert_near(s2d_label_get_span(label, 3).wave, 5, 0);

    assert_ok(s2d_label_set_text(label, "abcd [e] f"));
    assert_int_equal(s2d_label_count_spans(label), 0);
    assert_ok(s2d_label_set_text(label, "[b]a") && s2d_label_set_spans(label, &bold, 1));
    assert_shows(label, "[b]a");
    assert_ok(s2d_label_set_text(label, "[b]a") && s2d_label_set_style(label, NULL));
    assert_int_equal(s2d_label_count_spans(label), 1);
}

static void bad_markup_is_refused_with_its_place(void **state) {
    static const char *const cases[][2] = {
        {"ab\n\u00E9[bold]c[/]", "line 2, column 2 of the markup: there is no tag [bold]"},
        {"a [b]c", "column 3 of the markup: [b] never ends"},
        {"[b][i]c[/b][/i]", "column 8 of the markup: [/b] comes where [i] must end first"},
        {"c[/b]", "column 2 of the markup: [/b] ends no tag"},
        {"a [ b", "column 3 of the markup: this [ starts no tag"},
        {"a[", "this [ starts no tag"},
        {"[]", "this [ starts no tag"},
        {"[link=a[b]c[/]", "column 1 of the markup: this tag lacks its ]"},
        {"[color=#12345]a[/]", "[color] takes a colour"},
        {"[color]a[/]", "[color] takes a colour"},
        {"[size=0]a[/]", "[size] takes a number above 0"},
        {"[size=12px]a[/]", "[size] takes a number"},
        {"[weight=1001]a[/]", "from 1 to 1000"},
        {"[wave=-1]a[/]", "[wave] takes a number"},
        {"[b=1]a[/]", "[b] takes no value"},
        {"[link]a[/]", "[link] takes a value"}};
    const s2d_node label = blocks(*state, "[u]kept[/u]", 0);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_refused(s2d_label_set_markup(label, cases[i][0]));
        assert_error_has(cases[i][1]);
    }
    assert_refused(s2d_label_set_spans(label, &(s2d_text_span){.start = 2, .length = 3}, 1));
    assert_refused(s2d_label_set_spans(label, &(s2d_text_span){.size = NAN}, 1));
    assert_string_equal(s2d_label_get_text(label), "kept");
    assert_true(s2d_label_get_span(label, 0).underline);
}

static void formatted_values_stay_text(void **state) {
    const stage *on = *state;
    const s2d_node label = blocks(on, "", 0);
    for (int i = 0; i < 2; i++)
        assert_ok(s2d_label_format_markup(label, "[link=%s]%s%c[/link][[%300d]", "a]b[", "[/link][b]|[[", '[', 7));
    assert_int_equal(s2d_assets_get_text_stats(on->assets).layouts, 2);
    assert_memory_equal(s2d_label_get_text(label), "[/link][b]|[[[[  ", 17);
    assert_int_equal(s2d_label_count_spans(label), 1);
    assert_string_equal(s2d_label_get_span(label, 0).link, "a]b[");
    assert_refused(s2d_label_format_markup(label, "a [%s]c[/]", "b"));
    assert_error_has("column 3 of the markup: a value cannot name a tag");
}

static void lines_wrap_by_their_spans_and_grow_to_hold_them(void **state) {
    const stage *on = *state;
    const s2d_node label = blocks(on, "aa [size=20][color=red]b[/] b[/size] c [color=blue]dddd[/]", 60);
    assert_shows(label, "aa b\nb c\ndddd");
    assert_point(s2d_node_get_size(label), 60, 24 + 24 + 12, 0);
    assert_drawn_at(on, RED, 130, 140, 16, 16);
    assert_drawn_at(on, BLUE, 100, 102, 38, 8);
    assert_rect(s2d_label_get_caret_rect(label, 4), 50, 36, 0, 24, 0);
    assert_rect(s2d_label_get_caret_rect(label, 6), 20, 12, 0, 24, 0);
    assert_rect(s2d_label_get_caret_rect(label, 10), 10, 0, 0, 12, 0);
    assert_int_equal(s2d_label_find_caret(label, 18, 35), 6);
    assert_int_equal(s2d_label_find_caret(label, 18, 37), 2);
    assert_int_equal(s2d_label_find_caret(label, 18, 11), 11);

    assert_ok(s2d_label_set_range_color(label, 3, 1, GREEN) && s2d_label_set_revealed(label, 11));
    assert_drawn_at(on, GREEN, 130, 140, 16, 16);
    assert_drawn_at(on, BLUE, 100, 102, 18, 8);
}

static void tags_bring_fonts_and_pictures_which_the_label_holds(void **state) {
    const stage *on = *state;
    s2d_texture *texture = texture_solid(on->assets, 4, 2, MAGENTA);
    s2d_font *font = block_font(on->assets);
    assert_ok(
        s2d_assets_set_markup_tag(on->assets, "gem", &(s2d_text_span){.picture = s2d_texture_get_frame(texture)}));
    assert_ok(s2d_assets_set_markup_tag(on->assets, "b", &(s2d_text_span){.font = font, .color = RED}));
    s2d_texture_release(texture);
    s2d_font_release(font);
    const s2d_node original = add_label(on->root, "", (s2d_text_style){0});
    assert_ok(s2d_label_set_markup(original, "[b]a[/b][size=40][gem][/size]") &&
              s2d_label_set_text_color(original, GREEN));
    const s2d_node label = s2d_node_clone(original, on->root);
    s2d_node_destroy(original);
    assert_ok(s2d_assets_set_markup_tag(on->assets, "gem", NULL) && s2d_assets_set_markup_tag(on->assets, "b", NULL));

    const float baseline = s2d_label_get_metrics(label).baseline;
    assert_string_equal(s2d_label_get_text(label), "a\uFFFC");
    assert_point(s2d_node_get_size(label), 90, 40, 0);
    assert_drawn_at(on, RED, 0, baseline, 8, 8);
    assert_drawn_at(on, MAGENTA, 10, baseline - 6, 80, 40);
    assert_int_equal(s2d_label_step_caret(label, 1, 1), 4);
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], 0);
    assert_refused(s2d_label_set_markup(label, "[gem]"));
    assert_ok(s2d_label_set_markup(label, "[b]a[/b]"));
    assert_int_equal(s2d_assets_get_text_stats(on->assets).fonts, 1);
    assert_ok(
        s2d_assets_set_markup_tag(on->assets, "left", &(s2d_text_span){.picture = s2d_texture_get_frame(on->white)}));
}

static void links_are_found_across_lines_and_directions_once_revealed(void **state) {
    const s2d_node label = blocks(*state, "\u05D0[link=one]\u05D1 \u05D2[/link]\u05D3 [link=two]a[/link]", 20);
    const float first = s2d_has_component(S2D_COMPONENT_UNICODE) ? 15 : 5, second = 20 - first;
    assert_null(s2d_label_find_link(label, first, 30).link);
    assert_string_equal(s2d_label_find_link(label, second, 30).link, "one");
    assert_int_equal(s2d_label_find_link(label, first, 18).start, 2);
    assert_null(s2d_label_find_link(label, second, 18).link);
    assert_null(s2d_label_find_link(label, second, 37).link);
    const s2d_vec2 pen = s2d_label_get_glyph(label, 4).pen;
    assert_string_equal(s2d_label_find_link(label, pen.x + 1, pen.y).link, "two");
    assert_ok(s2d_label_set_revealed(label, 6));
    assert_null(s2d_label_find_link(label, pen.x + 1, pen.y).link);
}

static void colours_disturb_neither_kerning_nor_joining(void **state) {
    const stage *on = *state;
    const s2d_node label = add_label(on->root, "", (s2d_text_style){0});
    assert_ok(s2d_label_set_markup(label, "[color=red]A[/color][u]V[/u]"));
    assert_near(s2d_node_get_size(label).x, s2d_text_measure(on->assets, "AV", NULL).size.x, 0);
    if (s2d_has_component(S2D_COMPONENT_UNICODE))
        assert_shows(blocks(on, "\u0628[size=20]\u0628[/size][color=red]\u0628[/color]", 0), "\uFE90\uFE92\uFE91");
}

static void an_ellipsis_takes_the_style_before_it(void **state) {
    const s2d_node label = blocks(*state, "a[size=20]bbbbbb[/size]", 0);
    s2d_text_style style = s2d_label_get_style(label);
    style.width = 95;
    style.ellipsis = true;
    assert_ok(s2d_label_set_style(label, &style));
    assert_shows(label, "ab...");
    assert_near(s2d_label_get_glyph(label, 4).advance, 20, 0);
}

static void letters_move_in_view_and_sleep_outside_it(void **state) {
    const stage *on = *state;
    const s2d_node label = blocks(on, "[wave=6][color=red]a[/][/][color=blue]b[/] [shake=4][color=lime]c[/][/]", 0);
    assert_drawn_at(on, RED, 100, 102, 8, 8);
    const s2d_rect shaken = find_drawn(on, GREEN);
    s2d_scene_update(on->scene, 0.25F);
    assert_drawn_at(on, RED, 100, 108, 8, 8);
    assert_drawn_at(on, BLUE, 110, 102, 8, 8);
    const s2d_rect later = find_drawn(on, GREEN);
    assert_rect(later, 130, 102, 8, 8, 5);
    assert_true(later.x != shaken.x || later.y != shaken.y);

    assert_ok(s2d_camera_set_position(on->camera, 5000, 300));
    uint64_t built = 0;
    for (int frame = 0; frame < 48; frame++) {
        picture_cost(on->scene, 800, 600);
        built = frame == 0 ? s2d_scene_get_stats(on->scene).quads_built : built;
        s2d_scene_update(on->scene, 1.0F / 32);
    }
    assert_int_equal(s2d_scene_get_stats(on->scene).quads_built, built);
    const s2d_node copy = s2d_node_clone(label, on->root);
    assert_ok(s2d_camera_set_position(on->camera, 400, 300) && s2d_node_set_position(copy, 200, 100));
    assert_drawn_at(on, RED, 100, 96, 108, 8);
    s2d_scene_update(on->scene, 0.25F);
    assert_drawn_at(on, RED, 100, 102, 108, 8);
    assert_int_equal(s2d_assets_get_text_stats(on->assets).layouts, 2);
    assert_ok(s2d_label_set_text(label, "still"));
    assert_false(s2d_node_get_updating(label));
}

static void a_growing_log_is_laid_out_as_a_new_one(void **state) {
    static const char *const pieces[] = {"the gate ", "[size=19]opens [/]", "[b]at[/b] ",
                                         "\n",        "[link=a]dawn, [/]",  "[size=31]a\nb[/]"};
    const stage *on = *state;
    const s2d_text_style style = {.size = 12, .width = 120};
    const s2d_node label = add_label(on->root, "", style);
    rng random = {3};
    int chosen[40] = {0};
    for (int count = 1; count <= 40; count++) {
        char markup[1024] = "";
        chosen[count - 1] = rng_int(&random, 0, 5);
        chosen[rng_int(&random, count / 2, count - 1)] = rng_int(&random, 0, 5);
        for (int i = 0, length = 0; i < count; i++)
            length += snprintf(markup + length, sizeof markup - (size_t)length, "%s", pieces[chosen[i]]);
        const s2d_node fresh = add_label(on->root, "", style);
        assert_ok(s2d_label_set_markup(label, markup) && s2d_label_set_markup(fresh, markup));
        assert_int_equal(s2d_label_count_glyphs(label), s2d_label_count_glyphs(fresh));
        for (size_t i = 0; i < s2d_label_count_glyphs(fresh); i++) {
            const s2d_glyph glyph = s2d_label_get_glyph(fresh, i);
            assert_rect(s2d_label_get_glyph(label, i).ink, glyph.ink.x, glyph.ink.y, glyph.ink.w, glyph.ink.h, 0);
            assert_int_equal(s2d_label_find_link(label, glyph.pen.x, glyph.pen.y).start,
                             s2d_label_find_link(fresh, glyph.pen.x, glyph.pen.y).start);
        }
        s2d_node_destroy(fresh);
    }
}

static void running_out_of_memory_changes_nothing(void **state) {
    stage *on = *state;
    const s2d_node label = blocks(on, "[u]old[/u]", 30);
    bool changed = false;
    for (size_t request = 1; !changed; request++) {
        on->heap.fail_at = on->heap.requests + request;
        changed = s2d_assets_set_markup_tag(on->assets, "big", &(s2d_text_span){.size = 20, .link = "x"}) &&
                  s2d_label_format_markup(label, "[big]%c[/] [i]b[/]", 'a');
        on->heap.fail_at = 0;
        assert_shows(label, changed ? "a\nb" : "old");
        assert_int_equal(s2d_label_count_spans(label), 1 + changed);
    }
    assert_true(on->heap.refusals > 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(markup_becomes_text_and_spans),
        stage_test(bad_markup_is_refused_with_its_place),
        stage_test(formatted_values_stay_text),
        stage_test(lines_wrap_by_their_spans_and_grow_to_hold_them),
        stage_test(tags_bring_fonts_and_pictures_which_the_label_holds),
        stage_test(links_are_found_across_lines_and_directions_once_revealed),
        stage_test(colours_disturb_neither_kerning_nor_joining),
        stage_test(an_ellipsis_takes_the_style_before_it),
        stage_test(letters_move_in_view_and_sleep_outside_it),
        stage_test(a_growing_log_is_laid_out_as_a_new_one),
        stage_test(running_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
