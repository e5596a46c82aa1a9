/* An animation sleeps out of view unless it has a listener, and nothing but the cost may tell the two apart. */
#include "support/picture.h"
#include "support/random.h"
#include "support/setting.h"
#include "support/stage.h"

#include <math.h>

enum { SPRITES = 24, FRAMES = 6, ANIMATIONS = 6, STEPS = 400, LEVEL = 600, WIDTH = 160, HEIGHT = 120 };

typedef struct world {
    s2d_scene *scene;
    s2d_camera *cameras[2];
    s2d_node layers[2], sprites[SPRITES];
    bool listens; /* to every sprite, always */
} world;

static s2d_frame *frames[FRAMES];
static s2d_animation *animations[ANIMATIONS];

static void ignore_event(void *user, s2d_node sprite, const s2d_animation_event *event) {
    (void)user, (void)sprite, (void)event;
}

/* Times are multiples of 1/256 s, so that no step hangs on rounding. */
static void create_animations(stage *s) {
    s2d_texture *sheet = texture_painted(s->assets, 64, 64, texel_pattern, NULL);
    s2d_texture *apart = texture_painted(s->assets, 16, 16, texel_pattern, &(s2d_texture_desc){.standalone = true});
    frames[0] = s2d_frame_create(sheet, &(s2d_frame_desc){.rect = {0, 0, 16, 16}});
    frames[1] = s2d_frame_create(sheet, &(s2d_frame_desc){.rect = {20, 9, 16, 16}});
    frames[2] = s2d_texture_get_frame(apart);
    frames[3] = s2d_frame_create(sheet, &(s2d_frame_desc){.rect = {0, 30, 60, 30}});
    frames[4] = s2d_frame_create(sheet, &(s2d_frame_desc){.rect = {9, 9, 20, 8}, .has_pivot = true, .pivot = {-2, 1}});
    frames[5] = s2d_frame_create(
        sheet,
        &(s2d_frame_desc){.rect = {40, 0, 8, 12}, .turn = S2D_TURN_CW, .offset = {9, 2}, .source_size = {40, 20}});
    const float durations[] = {0.125F, 0.03125F, 0.25F, 0.0625F};
    animations[0] = s2d_animation_create(frames, 2, &(s2d_animation_desc){.fps = 16});
    animations[1] = s2d_animation_create(frames, 3, &(s2d_animation_desc){.fps = 8});
    animations[2] = s2d_animation_create(frames, 2, &(s2d_animation_desc){.fps = 8, .times = 3});
    animations[3] =
        s2d_animation_create(frames + 2, 4, &(s2d_animation_desc){.durations = durations, .duration_count = 4});
    animations[4] = s2d_animation_create(frames, 6, &(s2d_animation_desc){.fps = 16, .direction = S2D_PLAY_PING_PONG});
    animations[5] = s2d_animation_create(frames + 3, 3,
                                         &(s2d_animation_desc){.fps = 8, .direction = S2D_PLAY_PING_PONG, .times = 2});
}

static void place(world *w, rng *random, s2d_node sprite) {
    const float x = (float)rng_int(random, 0, LEVEL);
    assert_ok(s2d_node_set_position(sprite, x, (float)rng_int(random, 0, HEIGHT)));
    assert_ok(s2d_sprite_set_animation_callback(sprite, w->listens ? ignore_event : NULL, NULL));
    assert_ok(s2d_sprite_play(sprite, animations[rng_below(random, ANIMATIONS)]));
}

static world create_world(stage *s, rng random, bool listens) {
    world w = {.scene = s2d_scene_create(&(s2d_scene_desc){s->assets, WIDTH, HEIGHT}), .listens = listens};
    w.cameras[0] = s2d_scene_camera(w.scene);
    w.cameras[1] =
        s2d_camera_create(w.scene, &(s2d_camera_desc){.width = 80, .height = 60, .viewport = {0, 0, 0.5F, 0.5F}});
    for (int i = 0; i < 2; i++)
        w.layers[i] = s2d_node_create(s2d_scene_root(w.scene));
    for (int i = 0; i < SPRITES; i++) {
        w.sprites[i] = s2d_sprite_create(w.layers[i % 2], frames[0]);
        place(&w, &random, w.sprites[i]);
    }
    return w;
}

static void edit_playing(world *w, rng *random, s2d_node sprite) {
    static const float rates[] = {0, 0.5F, 1, 1, 2, 4};
    s2d_animation *animation = animations[rng_below(random, ANIMATIONS)];
    const s2d_node timed = rng_one_in(random, 3) ? s2d_node_get_parent(sprite) : sprite;
    const size_t n = rng_below(random, 6);
    switch (rng_below(random, 8)) {
    case 0:
        assert_ok(s2d_sprite_play(sprite, animation));
        break;
    case 1:
        assert_ok(s2d_sprite_play_from(sprite, animation, (float)n * 5 / 32));
        break;
    case 2:
        assert_ok(s2d_sprite_stop(sprite));
        break;
    case 3:
        assert_ok(s2d_sprite_set_frame(sprite, frames[n]));
        break;
    case 4:
        assert_ok(s2d_sprite_set_animation_speed(sprite, rates[n]));
        break;
    case 5:
        assert_ok(s2d_node_set_time_scale(timed, rates[n]));
        break;
    case 6:
        assert_ok(s2d_node_set_paused(timed, n == 0));
        break;
    default:
        assert_ok(s2d_sprite_set_animation_callback(sprite, w->listens || n < 2 ? ignore_event : NULL, NULL));
    }
}

static void edit_tree(world *w, rng *random, s2d_node *sprite) {
    const s2d_node other = w->sprites[rng_below(random, SPRITES)];
    const int n = rng_int(random, 0, 5);
    switch (rng_below(random, 8)) {
    case 0: {
        /* A clone has no animation, but keeps the frame that showed. */
        const s2d_node copy = s2d_node_clone(other, w->layers[n % 2]);
        s2d_node_destroy(*sprite);
        *sprite = copy;
        assert_ok(s2d_sprite_set_animation_callback(copy, w->listens ? ignore_event : NULL, NULL));
        if (n > 1)
            place(w, random, copy);
        break;
    }
    case 1:
        /* Far enough to be in view while its parent is not. */
        s2d_node_destroy_children(*sprite);
        if (n > 1)
            assert_ok(s2d_node_set_position(s2d_sprite_create(*sprite, frames[1]), (float)(n * 120 - 420), 9));
        break;
    case 2:
        assert_ok(s2d_node_set_clip_mask(*sprite, n < 3 ? other : (s2d_node){0}, n > 0));
        break;
    case 3:
        assert_ok(s2d_node_set_visible(*sprite, n > 1));
        break;
    case 4:
        assert_ok(s2d_node_set_rotation(*sprite, (float)n * 30) && s2d_sprite_set_flip(*sprite, n % 2, n > 3));
        break;
    case 5:
        assert_ok(n < 2 ? s2d_node_set_skew(*sprite, (float)n * 20, 0) : s2d_node_set_ignore_anchor(*sprite, n == 2));
        break;
    case 6:
        assert_ok(n % 2 ? s2d_node_set_size(*sprite, 30, 10) : s2d_node_set_anchor(*sprite, 0, 1));
        break;
    default:
        place(w, random, *sprite);
    }
}

/* Both worlds get the same numbers. */
static void take_step(world *w, rng random) {
    for (int edits = rng_int(&random, 0, 3); edits > 0; edits--) {
        s2d_node *sprite = &w->sprites[rng_below(&random, SPRITES)];
        if (rng_one_in(&random, 3))
            edit_tree(w, &random, sprite);
        else
            edit_playing(w, &random, *sprite);
    }
    s2d_camera *camera = w->cameras[rng_below(&random, 2)];
    const int x = (int)s2d_camera_get_position(camera).x + rng_int(&random, -20, 50);
    assert_ok(s2d_camera_set_position(camera, (float)(x % LEVEL), HEIGHT / 2.0F));
    if (rng_one_in(&random, 20))
        assert_ok(s2d_camera_set_enabled(w->cameras[1], rng_one_in(&random, 2)));
    const int longest = rng_one_in(&random, 20) ? 400 : 12;
    s2d_scene_update(w->scene, (float)rng_int(&random, 0, longest) / 256);
}

static bool are_near(s2d_rect a, s2d_rect b) {
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.w - b.w) + fabsf(a.h - b.h) < 1e-3F;
}

static s2d_rect diagonal_of(s2d_node node) {
    const s2d_affine m = s2d_node_get_world_transform(node);
    return (s2d_rect){m.tx, m.ty, m.a + m.c, m.b + m.d};
}

/* Any getter catches the sprite up, so each must be right when it is the only one asked. */
static bool getter_agrees(size_t getter, s2d_node a, s2d_node b) {
    switch (getter) {
    case 0:
        return s2d_sprite_get_frame(a) == s2d_sprite_get_frame(b);
    case 1:
        return s2d_sprite_get_animation_index(a) == s2d_sprite_get_animation_index(b);
    case 2:
        return s2d_sprite_is_playing(a) == s2d_sprite_is_playing(b);
    case 3:
        return s2d_node_get_size(a).x == s2d_node_get_size(b).x && s2d_node_get_size(a).y == s2d_node_get_size(b).y;
    case 4:
        return are_near(s2d_node_get_local_bounds(a), s2d_node_get_local_bounds(b));
    case 5:
        return are_near(s2d_node_get_world_bounds(a), s2d_node_get_world_bounds(b));
    case 6:
        return are_near(s2d_node_get_subtree_bounds(a), s2d_node_get_subtree_bounds(b));
    case 7:
        return are_near(diagonal_of(a), diagonal_of(b));
    default:
        return s2d_node_count_children(a) == 0 ||
               are_near(diagonal_of(s2d_node_get_first_child(a)), diagonal_of(s2d_node_get_first_child(b)));
    }
}

static void play_twins(stage *s, uint64_t seed) {
    rng random = {seed};
    world plain = create_world(s, random, false), twin = create_world(s, random, true);
    for (int step = 0; step < STEPS; step++) {
        const rng edits = {rng_next(&random)};
        take_step(&plain, edits);
        take_step(&twin, edits);
        for (int i = 0; i < 3; i++) {
            const size_t sprite = rng_below(&random, SPRITES), getter = rng_below(&random, 9);
            if (!getter_agrees(getter, plain.sprites[sprite], twin.sprites[sprite]))
                fail_msg("seed %d, step %d: getter %zu of sprite %zu differs", (int)seed, step, getter, sprite);
        }
        if (rng_one_in(&random, 4))
            continue;
        s2d_image *actual = picture_draw(plain.scene, WIDTH, HEIGHT, BLACK);
        s2d_image *expected = picture_draw(twin.scene, WIDTH, HEIGHT, BLACK);
        if (picture_count_differences(actual, expected, 0) > 0)
            print_error("seed %d, step %d\n", (int)seed, step);
        assert_same_picture(actual, expected, 0);
        s2d_image_destroy(actual);
        s2d_image_destroy(expected);
    }
    s2d_scene_destroy(plain.scene);
    s2d_scene_destroy(twin.scene);
}

static void sprites_agree_with_twins_that_have_listeners(void **state) {
    create_animations(*state);
    const long first = test_setting("SCENE2D_TEST_SEED", 1), count = test_setting("SCENE2D_TEST_SEEDS", 6);
    for (long seed = first; seed < first + count; seed++)
        play_twins(*state, (uint64_t)seed);
}

/* The animation's own frames have one size, so only the frame that was set gives the next step a child to move. */
static void a_child_moves_back_when_a_step_replaces_a_frame_that_was_set(void **state) {
    stage *s = *state;
    create_animations(s);
    const s2d_node parent = add_sprite(s->root, s->white, -500, 300), child = add_sprite(parent, s->white, 510, 0);
    assert_ok(s2d_sprite_play(parent, animations[0]));
    for (int by_getter = 0; by_getter < 2; by_getter++) {
        assert_visible(s->camera, child);
        assert_ok(s2d_sprite_set_frame(parent, frames[3]));
        assert_int_equal(count_visible(s->camera), 0);
        s2d_scene_update(s->scene, 1.0F / 16);
        if (by_getter)
            assert_point(s2d_node_to_world(child, 4, 4), 2, 292, 0);
        assert_visible(s->camera, child);
    }
}

static void only_a_step_in_view_needs_a_draw_or_an_upload(void **state) {
    stage *s = *state;
    create_animations(s);
    add_sprite(s->root, s->white, 9, 9);
    for (int i = 0; i < 200; i++)
        assert_ok(s2d_sprite_play(add_sprite(s->root, s->white, 2000 + (float)i, 300), animations[i % ANIMATIONS]));
    const s2d_node walker = add_sprite(s->root, s->white, 400, 300);
    for (int round = 0; round < 8; round++) {
        const bool in_view = round % 2 == 0;
        assert_ok(s2d_sprite_play_from(walker, animations[(const int[]){0, 1, 3, 4}[round / 2]], 0));
        assert_ok(s2d_node_set_position(walker, in_view ? 400 : -2000, 300));
        picture_cost(s->scene, 8, 6);
        int steps = 0;
        for (int frame = 0; frame < 64; frame++) {
            const s2d_frame *before = s2d_sprite_get_frame(walker);
            s2d_scene_update(s->scene, 1.0F / 64);
            const bool needed = s2d_scene_needs_draw(s->scene);
            const bool uploaded = picture_cost(s->scene, 8, 6).bytes_uploaded > 0;
            const bool stepped = s2d_sprite_get_frame(walker) != before;
            assert_int_equal(needed, in_view && stepped);
            assert_int_equal(uploaded, in_view && stepped);
            steps += stepped;
        }
        assert_in_range(steps, 8, 16);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(sprites_agree_with_twins_that_have_listeners),
        stage_test(a_child_moves_back_when_a_step_replaces_a_frame_that_was_set),
        stage_test(only_a_step_in_view_needs_a_draw_or_an_upload),
    };
    return cmocka_run_group_tests(tests, picture_setup, picture_teardown);
}
