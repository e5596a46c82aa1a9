/* Particle Designer's files. */
#include "flock.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define GZIPPED_TIFF_3_BY_2                                                                                            \
    "H4sIAAAAAAACA/P01GLgYGBg4GZgYGRhYASymIGYEcpmAmFGZgYWID0JJAdkg8RBmA3KBqkRhKqfBcSiUHGQHjEkc8ShbAkglkEyJwjJHBDggML/" \
    "OAAAuOmB+LIAAAA="
#define PNG_1_BY_4                                                                                                     \
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAAECAYAAABP2FU6AAAAFElEQVR4nGP4////fyYGBgYGBAEARgoEA8i9KB0AAAAASUVORK5CYII="

typedef enum file_form { PLIST, PEX } file_form;

static void append(char *text, size_t capacity, const char *format, const char *key, const char *value) {
    const size_t length = strlen(text);
    assert_true((size_t)snprintf(text + length, capacity - length, format, key, value) < capacity - length);
}

/* A sound file, with `changes` such as "speed=1 gravityx=2" in place of its own fields, and with `extra` as it is. In a
 * .pex each change is a tag with a value. */
static s2d_node load(stage *s, file_form form, const char *changes, const char *extra) {
    static char text[4096];
    char fields[1024];
    (void)snprintf(fields, sizeof fields, "%s maxParticles=10 particleLifespan=2 startParticleSize=8 %s", changes,
                   form == PLIST ? "startColorAlpha=1 textureFileName=tiny.png" : "");
    (void)snprintf(text, sizeof text, "%s%s", form == PLIST ? "<plist><dict>" : "<particleEmitterConfig>", extra);
    for (char *key = strtok(fields, " "); key; key = strtok(NULL, " ")) {
        char *value = strchr(key, '=');
        char mention[64];
        *value++ = '\0';
        (void)snprintf(mention, sizeof mention, form == PLIST ? ">%s<" : "<%s ", key);
        if (!strstr(text, mention)) {
            append(text, sizeof text, form == PLIST ? "<key>%s</key><real>%s</real>" : "<%s value='%s'/>", key, value);
        }
    }
    append(text, sizeof text, "%s%s", form == PLIST ? "</dict></plist>" : "</particleEmitterConfig>", "");
    memory_files_add_text(&s->files, "effect", text);
    s->log = (caught_log){0};
    return s2d_emitter_load(s->root, "effect");
}

static s2d_emitter_desc load_desc(stage *s, file_form form, const char *changes, const char *extra) {
    const s2d_node emitter = load(s, form, changes, extra);
    assert_ok(emitter.scene);
    return s2d_emitter_get_desc(emitter);
}

static s2d_particle after_a_second(s2d_node emitter) {
    assert_ok(s2d_emitter_stop(emitter) && s2d_emitter_burst(emitter, 1) && s2d_emitter_advance(emitter, 1));
    return oldest_particle(emitter);
}

/* In the file's own terms: angles run from x towards y, and so does a tangential acceleration. */
static s2d_vec2 thrown_as_in_the_editor(void) {
    const double step = 1e-4;
    double at[2] = {1e-9 * sqrt(3), 1e-9};
    double speed[2] = {50 * sqrt(3), 50};
    for (int i = 0; i < 10000; i++) {
        const double length = hypot(at[0], at[1]);
        speed[0] += (7 + (-20 * at[0] - 45 * at[1]) / length) * step;
        speed[1] += (-60 + (-20 * at[1] + 45 * at[0]) / length) * step;
        at[0] += speed[0] * step;
        at[1] += speed[1] * step;
    }
    return (s2d_vec2){(float)at[0], (float)at[1]};
}

#define THROWN "angle=30 speed=100 radialAcceleration=-20 tangentialAcceleration=45 rotationStart=10 rotationEnd=50"

static void gravity_mode_moves_as_in_the_editor(void **state) {
    const s2d_vec2 end = thrown_as_in_the_editor();
    const s2d_particle up =
        after_a_second(load(*state, PLIST, THROWN " gravityx=7 gravityy=-60 sourcePositionx=99", ""));
    const s2d_particle down = after_a_second(load(*state, PEX, THROWN, "<gravity x='7' y='-60'/>"));
    assert_point(up.position, end.x, end.y, 0.02);
    assert_point(down.position, end.x, -end.y, 0.02);
    assert_near(up.rotation, 30, 1e-3);
    assert_near(down.rotation, 30, 1e-3);
    assert_near(after_a_second(load(*state, PLIST, THROWN " rotationIsDir=1", "")).rotation, -30 + 20, 1e-3);
}

static void radius_mode_moves_as_in_the_editor(void **state) {
    const char *const spiral = "emitterType=1.0 angle=10 rotatePerSecond=20 maxRadius=60 minRadius=20 speed=nan";
    assert_point(after_a_second(load(*state, PLIST, spiral, "")).position, -20 * sqrt(3), -20, 1e-3);
    assert_point(after_a_second(load(*state, PEX, spiral, "")).position, -20 * sqrt(3), 20, 1e-3);
    assert_point(after_a_second(load(*state, PLIST, "emitterType=1 maxRadius=60 minRadius=-1", "")).position, -60, 0,
                 1e-3);
}

/* Stepped as cocos2d-x does it: the forces act on the speed, and the flip on each step. */
static s2d_vec2 thrown_and_flipped(void) {
    double x = 0, y = 0, speed_x = 50 * sqrt(3), speed_y = 50;
    for (int step = 0; step < 100000; step++) {
        const double distance = hypot(x, y), out_x = step ? x / distance : 0, out_y = step ? y / distance : 0;
        speed_x += (-20 * out_x - 45 * out_y + 7) * 1e-5;
        speed_y += (-20 * out_y + 45 * out_x - 60) * 1e-5;
        x -= speed_x * 1e-5;
        y -= speed_y * 1e-5;
    }
    return (s2d_vec2){(float)x, (float)y};
}

static void a_flipped_y_moves_as_in_cocos2d_x(void **state) {
    const s2d_emitter_desc desc =
        load_desc(*state, PLIST, "yCoordFlipped=-1 angle=0 speed=100 gravityx=10 radialAcceleration=20", "");
    assert_true(desc.direction.value == -90 && desc.gravity.x == -10 && desc.radial_acceleration.value == -20);

    const s2d_vec2 end = thrown_and_flipped();
    const s2d_particle thrown =
        after_a_second(load(*state, PLIST, THROWN " gravityx=7 gravityy=-60 yCoordFlipped=-1", ""));
    assert_point(thrown.position, end.x, end.y, 0.02);
    assert_near(thrown.rotation, 30, 1e-3);
    const s2d_particle facing = after_a_second(load(*state, PLIST, THROWN " rotationIsDir=1 yCoordFlipped=-1", ""));
    assert_near(remainderf(facing.rotation, 360), -30 + 20, 1e-3);

    const char *const spiral = "emitterType=1 angle=10 rotatePerSecond=20 maxRadius=60 minRadius=20 yCoordFlipped=-1";
    assert_point(after_a_second(load(*state, PLIST, spiral, "")).position, -20 * sqrt(3), 20, 1e-3);
}

static void every_spelling_is_read(void **state) {
    stage *s = *state;
    s2d_emitter_desc desc = load_desc(s, PEX, "particleLifeSpanVariance=0.5 FinishParticleSizeVariance=3 duration=-1",
                                      "<texture name='tiny.png'/><startColor alpha='1' blue='0.2' green='0' red='1'/>"
                                      "<sourcePositionVariance x='-4' y='5'/>");
    assert_near(desc.lifespan.variance, 0.5, 0);
    assert_near(desc.end_size.variance, 3, 0);
    assert_near(desc.duration, 0, 0);
    assert_point(desc.position_variance, 4, 5, 0);
    assert_memory_equal(&desc.start_color, (&(s2d_color){255, 0, 51, 255}), 4);
    assert_string_equal(s->log.text, "");

    desc =
        load_desc(s, PLIST, "finishColorVarianceGreen=0.4 finishParticleSize=-1 duration=3 emissionRate=9 speed=", "");
    assert_int_equal(desc.end_color_variance.g, 102);
    assert_true(desc.constant_size && desc.duration == 3 && desc.rate == 9 && desc.aspect == 1);
    assert_string_equal(s->log.text, "");

    memory_files_add_text(&s->files, "a.json", "{\"maxParticles\": 7, \"gravityy\": \"-3\", \"positionType\": 2}");
    desc = s2d_emitter_get_desc(s2d_emitter_load(s->root, "a.json"));
    assert_true(desc.max_particles == 7 && desc.gravity.y == -3 && desc.space == S2D_PARTICLES_LOCAL);
}

static void a_file_that_ends_in_zero_fades_to_black(void **state) {
    const s2d_node emitter = load(*state, PLIST, "startColorRed=0.8 startColorAlpha=0.8", "");
    const s2d_color half_way = after_a_second(emitter).color;
    assert_memory_equal(&half_way, (&(s2d_color){102, 0, 0, 102}), 4);
    const s2d_emitter_desc desc = s2d_emitter_get_desc(emitter);
    assert_int_equal(after_a_second(add_emitter(((stage *)*state)->root, desc)).color.r, 102);
}

static void blend_factors_become_modes(void **state) {
    stage *s = *state;
    static const struct {
        int source, destination;
        s2d_blend blend;
        uint8_t end_alpha;
        size_t warnings;
    } cases[] = {{770, 1, S2D_BLEND_ADDITIVE, 0, 0},   {1, 1, S2D_BLEND_ADDITIVE, 255, 0},
                 {770, 771, S2D_BLEND_NORMAL, 0, 0},   {1, 771, S2D_BLEND_NORMAL, 0, 0},
                 {774, 771, S2D_BLEND_MULTIPLY, 0, 0}, {1, 769, S2D_BLEND_SCREEN, 255, 0},
                 {768, 1, S2D_BLEND_ADDITIVE, 255, 0}, {770, 772, S2D_BLEND_ADDITIVE, 0, 0},
                 {772, 771, S2D_BLEND_NORMAL, 0, 0},   {774, 773, S2D_BLEND_MULTIPLY, 255, 0},
                 {771, 1, S2D_BLEND_ADDITIVE, 0, 1},   {775, 0, S2D_BLEND_NORMAL, 0, 1}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char changes[64];
        (void)snprintf(changes, sizeof changes, "blendFuncSource=%d blendFuncDestination=%d", cases[i].source,
                       cases[i].destination);
        const s2d_emitter_desc desc = load_desc(s, PLIST, changes, "");
        assert_int_equal(desc.blend, cases[i].blend);
        assert_int_equal(desc.end_color.a, cases[i].end_alpha);
        assert_int_equal(s->log.counts[S2D_LOG_WARNING], cases[i].warnings);
    }
}

/* For a colour of 0.8 over one of 0.5, each of these has the result that its factors give. */
static void other_factors_change_the_colour_to_give_their_result(void **state) {
    stage *s = *state;
    static const struct {
        int source, destination;
        float result;
    } cases[] = {{0, 771, 0},     {0, 769, 0.1F}, {776, 769, 0.1F}, {768, 771, 0.64F},
                 {768, 1, 1.14F}, {774, 1, 0.9F}, {774, 772, 0.9F}, {775, 769, 0.5F}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char changes[96];
        (void)snprintf(changes, sizeof changes, "startColorRed=0.8 blendFuncSource=%d blendFuncDestination=%d",
                       cases[i].source, cases[i].destination);
        const s2d_emitter_desc desc = load_desc(s, PLIST, changes, "");
        const float c = (float)desc.start_color.r / 255, under = 0.5F;
        const float by_mode[] = {[S2D_BLEND_NORMAL] = c,
                                 [S2D_BLEND_ADDITIVE] = c + under,
                                 [S2D_BLEND_MULTIPLY] = c * under,
                                 [S2D_BLEND_COLOR_DODGE] = under / (1 - c),
                                 [S2D_BLEND_EXCLUSION] = c + under - 2 * c * under};
        assert_near(by_mode[desc.blend], cases[i].result, 0.01);
        assert_int_equal(s->log.counts[S2D_LOG_WARNING], 0);
    }
}

static void an_embedded_texture_comes_before_a_named_one(void **state) {
    stage *s = *state;
    const uint64_t textures = s2d_assets_get_stats(s->assets).textures;
    assert_point(s2d_frame_get_size(load_desc(s, PLIST, "", "").frame), 2, 2, 0);
    assert_point(s2d_frame_get_size(load_desc(s, PLIST, "textureImageData=" GZIPPED_TIFF_3_BY_2, "").frame), 3, 2, 0);
    assert_point(s2d_frame_get_size(load_desc(s, PEX, "", "<texture name='no.png' data='" PNG_1_BY_4 "'/>").frame), 1,
                 4, 0);
    assert_point(s2d_frame_get_size(load_desc(s, PEX, "", "<texture name='C:\\a\\tiny.png' data=''/>").frame), 2, 2, 0);
    s2d_scene_clear(s->scene);
    assert_int_equal(s2d_assets_get_stats(s->assets).textures, textures);
    assert_null(load_desc(s, PEX, "", "").frame);
    assert_non_null(strstr(s->log.text, "neither names nor embeds"));
}

static void nonsense_is_clamped_with_a_warning(void **state) {
    stage *s = *state;
    static const char *const changes[] = {"particleLifespan=-3", "particleLifespan=0", "particleLifespan=1e30",
                                          "speed=1e300",         "angle=-1e20",        "duration=0",
                                          "duration=-7",         "startColorRed=255",  "startParticleSize=-4",
                                          "startParticleSize=0", "emissionRate=1e30",  "gravityx=-1e9"};
    for (size_t i = 0; i < sizeof changes / sizeof changes[0]; i++) {
        char key[32];
        (void)snprintf(key, sizeof key, "%.*s", (int)strcspn(changes[i], "="), changes[i]);
        const s2d_node emitter = load(s, PLIST, changes[i], "");
        assert_non_null(strstr(s->log.text, key));
        assert_ok(s2d_emitter_burst(emitter, 1) && s2d_emitter_advance(emitter, 0.5F));
        const s2d_rect bounds = s2d_node_get_world_bounds(emitter);
        assert_true(bounds.w > 0 && isfinite(bounds.x + bounds.y + bounds.w + bounds.h));
    }
    assert_near(load_desc(s, PEX, "", "<speed value='1'/><speed value='2'/>").speed.value, 1, 0);
    assert_non_null(strstr(s->log.text, "given again"));
}

static void bad_files_are_refused_by_name(void **state) {
    stage *s = *state;
    static const struct {
        file_form form;
        const char *changes, *extra, *cause;
    } cases[] = {
        {PLIST, "maxParticles=0", "", "maxParticles"},
        {PLIST, "maxParticles=", "", "maxParticles"},
        {PEX, "maxParticles=2000000000", "", "maxParticles"},
        {PLIST, "emitterType=2", "", "effect:1: emitterType: "},
        {PLIST, "speed=nan angle=inf", "", "angle"},
        {PEX, "speed=1,5", "", "speed"},
        {PLIST, "blendFuncSource=12", "", "blendFuncSource"},
        {PLIST, "", "<key>speed</key><array/>", "speed"},
        {PEX, "", "<gravity x='1'/>", "\"y\" is missing"},
        {PLIST, "textureFileName=absent.png", "", "absent.png"},
        {PLIST, "textureImageData=!!!!", "", "textureImageData"},
        {PLIST, "textureImageData=H4sIAAAAAAAAA+1b", "", "textureImageData"},
        {PEX, "", "<texture data='SUkqAAgAAAA='/>", "TIFF image is cut off"},
        {PEX, "", "<speed>", "XML"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_null_node(load(s, cases[i].form, cases[i].changes, cases[i].extra));
        assert_error_has("effect");
        assert_error_has(cases[i].cause);
    }
    memory_files_add_text(&s->files, "atlas.plist", "<plist><dict><key>frames</key><dict/></dict></plist>");
    assert_null_node(s2d_emitter_load(s->root, "atlas.plist"));
    assert_error_has("not a Particle Designer file");
    memory_files_add_text(&s->files, "null.json", "{\"maxParticles\": 7, \"angle\": null}");
    assert_null_node(s2d_emitter_load(s->root, "null.json"));
    assert_error_has("angle: expected a number, not null");
    assert_null_node(s2d_emitter_load(s->root, "absent.pex"));
    assert_error_has("absent.pex");
    assert_int_equal(s2d_node_count_children(s->root), 0);
    assert_int_equal(s->files.opened, s->files.closed);
}

static void each_allocation_may_fail(void **state) {
    stage *s = *state;
    static const char *const changes[] = {"textureImageData=" GZIPPED_TIFF_3_BY_2, ""};
    const uint64_t textures = s2d_assets_get_stats(s->assets).textures;
    for (size_t i = 0; i < 2; i++) {
        size_t attempt = 0;
        for (s2d_node emitter = {0}; !emitter.scene; attempt++) {
            s->heap.fail_at = s->heap.requests + attempt + 1;
            emitter = load(s, PLIST, changes[i], "");
            if (!emitter.scene) {
                assert_error_has("out of memory");
            }
            s2d_scene_clear(s->scene);
            assert_int_equal(s2d_assets_get_stats(s->assets).textures, textures);
        }
        assert_true(attempt > 15);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(gravity_mode_moves_as_in_the_editor),
        stage_test(radius_mode_moves_as_in_the_editor),
        stage_test(a_flipped_y_moves_as_in_cocos2d_x),
        stage_test(every_spelling_is_read),
        stage_test(a_file_that_ends_in_zero_fades_to_black),
        stage_test(blend_factors_become_modes),
        stage_test(other_factors_change_the_colour_to_give_their_result),
        stage_test(an_embedded_texture_comes_before_a_named_one),
        stage_test(nonsense_is_clamped_with_a_warning),
        stage_test(bad_files_are_refused_by_name),
        stage_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
