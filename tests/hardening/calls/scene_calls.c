/* Scenes, drawing, images and the window. */
#include "hardening/calls/turn.h"
#include "support/picture.h"

static s2d_renderer *renderer(void) {
    return slips() && flag() ? NULL : world.renderer;
}

static s2d_draw_desc draw_desc(void) {
    const bool usual = !one_in(8);
    return (s2d_draw_desc){.width = usual ? VIEW_WIDTH : side(),
                           .height = usual ? VIEW_HEIGHT : side(),
                           .background = color(),
                           .keep_contents = one_in(8),
                           .overlay = one_in(6) ? (uint32_t)choice(8) : 0};
}

void run_frames(turn *t) {
    DO(s2d_scene_update(scene(), seconds()));
    DO(s2d_scene_update(scene(), seconds()));
    DO(s2d_scene_update(scene(), 1.0F / 60));
    CALL(s2d_renderer_draw(renderer(), scene(), (s2d_draw_desc[]){draw_desc()}));
    CALL(drop_image(s2d_renderer_capture(renderer(), scene(), (s2d_draw_desc[]){draw_desc()})));
    ASK(s2d_scene_needs_draw(scene()));
}

void change_scenes(turn *t) {
    CALL(s2d_scene_set_target(scene(), whole(40, 120), whole(40, 120), real(0.5F, 2)));
    CALL(s2d_scene_set_disabled_optimizations(scene(), flag() ? 0 : (uint32_t)choice(S2D_OPTIMIZE_ALL + 1)));
    CALL(open_scene(below(SCENES)));
    ASK((s2d_scene_get_stats(scene()), s2d_scene_get_target(scene()), s2d_scene_get_instruction_set(scene())));
    ASK((s2d_scene_get_disabled_optimizations(scene()), s2d_scene_get_step_fraction(scene()),
         s2d_scene_assets(scene())));
    ASK((s2d_renderer_get_stats(renderer()),
         s2d_renderer_get_draw_call(renderer(), position(3), OUT(s2d_draw_call_info))));
}

void end_things(turn *t) {
    DO(s2d_scene_clear(scene()));
    DO(close_scene(world.focus));
    DO(close_scene(world.focus));
    SEVERAL(one_in(3) && open_store(below(STORES)));
}

static s2d_window *window(void) {
    return slips() ? NULL : picture_window();
}

void use_the_window(turn *t) {
    CALL(s2d_window_set_title(window(), text()));
    CALL(flag() ? s2d_window_set_background(window(), color()) : s2d_window_set_overlay(window(), (uint32_t)choice(8)));
    ASK((s2d_window_get_title(window()), s2d_window_get_background(window()), s2d_window_get_overlay(window())));
    ASK((s2d_window_is_closed(window()), s2d_window_get_seconds(window()), s2d_window_get_target(window())));
    ASK((s2d_window_has_display(window()), s2d_window_get_fullscreen(window()), s2d_window_get_sdl(window())));
    ASK((s2d_window_is_key_down(window(), choice(512)), s2d_window_was_key_pressed(window(), choice(512))));
    ASK((s2d_window_was_key_released(window(), choice(512)), s2d_window_get_mouse(window()),
         s2d_window_get_renderer(window())));
    ASK((s2d_window_count_keystrokes(window(), choice(512)), s2d_window_get_typed_text(window())));
    ASK((s2d_window_get_gamepad(window(), whole(-1, 7)), s2d_window_get_dead_zone(window())));
    ASK((s2d_window_list_touches(window(), OUT(s2d_touch_point), 1), s2d_window_get_composition(window())));
    ASK((s2d_window_get_direction(window()), s2d_program_path(text())));
    CALL(s2d_window_set_dead_zone(window(), optional(0, 0.9F)));
    CALL(s2d_window_fit_scene(window(), scene()));
    /* The window's renderer does fill pixels, whatever the seed. */
    CALL(drop_image(s2d_test_draw(
        fills_no_pixels(world.extreme) ? NULL : scene(),
        &(s2d_test_draw_desc){
            .width = side(), .height = side(), .pixel_ratio = optional(0.5F, 2), .window = picture_window()})));
}

static void compare_images(void) {
    s2d_image *a = s2d_image_create(store(), flag() ? 16 : side(), 16), *b = s2d_image_load(store(), path("tiles.tga"));
    if (flag())
        s2d_image_compare(a, b, whole(0, 255), OUT(s2d_image_difference));
    else
        s2d_test_match(a, b, &(s2d_match_desc){.tolerance = whole(0, 255), .outliers = position(600)});
    s2d_image_destroy(a);
    s2d_image_destroy(b);
}

void use_images(turn *t) {
    ASK(compare_images());
}
