/* render and list on particle files. */
#include "command.h"
#include "support/picture.h"

#include <stdio.h>

/* Additive red squares of 10, thrown to the right at 100 a second, four a second. */
static void write_effect(const char *path, const char *more) {
    char text[1024];
    (void)snprintf(
        text, sizeof text,
        "<particleEmitterConfig>%s<maxParticles value='8'/><particleLifeSpan value='2'/><speed value='100'/>"
        "<startParticleSize value='10'/><finishParticleSize value='10'/><sourcePosition x='900' y='900'/>"
        "<startColor red='1' green='0' blue='0' alpha='1'/><finishColor red='1' green='0' blue='0' alpha='1'/>"
        "<blendFuncSource value='770'/><blendFuncDestination value='1'/></particleEmitterConfig>",
        more);
    folder_write_text(path, text);
}

static void expect_squares(const char *arguments, size_t count) {
    s2d_image *image = render_picture(arguments);
    assert_int_equal(picture_count_color(image, RED, 0), count * 100);
    assert_int_equal(picture_count_color(image, CLEAR, 0), (size_t)(image->width * image->height) - count * 100);
    s2d_image_destroy(image);
}

static void all_particles_at_that_time_are_in_view(void **state) {
    (void)state;
    write_effect("a.xml", "");
    expect_squares("a.xml --time 0", 0);
    expect_squares("a.xml --time 1", 4);
    expect_squares("a.xml --time 999999", 8);
    expect_squares("a.xml", 8);
}

static void a_seed_picks_the_run(void **state) {
    (void)state;
    write_effect("a.pex", "<angleVariance value='90'/>");
    s2d_image *first = render_picture("a.pex");
    s2d_image *again = render_picture("a.pex --seed 1");
    s2d_image *other = render_picture("a.pex --seed 2");
    assert_same_picture(again, first, 0);
    assert_true(other->height != first->height);
    s2d_image_destroy(first);
    s2d_image_destroy(again);
    s2d_image_destroy(other);
}

static void a_vast_effect_is_drawn_smaller(void **state) {
    (void)state;
    write_effect("a.pex", "<gravity x='5000' y='0'/>");
    s2d_image *image = render_picture("a.pex");
    assert_in_range(image->width, 4096, 4106);
    assert_true(picture_count_color(image, RED, 0) > 0);
    s2d_image_destroy(image);
}

static void list_gives_the_settings_and_errors_their_cause(void **state) {
    (void)state;
    write_effect("a.pex", "<angle value='270'/><angleVariance value='15'/>");
    expect_command("list a.pex", 0, "\ndirection\t0\t15\n");
    write_effect("a.pex", "<emitterType value='4'/>");
    expect_command("render a.pex -o a.png", 1, "emitterType");
    expect_command("list a.pex", 1, "emitterType");
    expect_command("render a.pex -o a.png --seed x", 2, "--seed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        command_test(all_particles_at_that_time_are_in_view),
        command_test(a_seed_picks_the_run),
        command_test(a_vast_effect_is_drawn_smaller),
        command_test(list_gives_the_settings_and_errors_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
