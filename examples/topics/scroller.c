/* A side-scroller in one file, with parallax, a following camera and a HUD. It needs no other file and no other
 * library, so copy it and make it yours:
 *
 *     cc scroller.c $(pkg-config --cflags --libs scene2d) -o scroller
 *
 * The arrows run, Space jumps and Escape quits. With --demo, or with no display, it plays by itself. */
#include <scene2d/scene2d.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VIEW_WIDTH = 320, VIEW_HEIGHT = 180, TILE = 16, HUD_MASK = 2, DEMO_FRAMES = 300 };

/* Column by column: how many tiles high the ground is, and whether a coin floats over it. */
static const char HEIGHTS[] =
    "22222222223333222220022222333344444003333222220022233334444555500444433332222002222222222";
static const char COINS[] = "      o o  oo      oo      oo  o o oo         oo    o   o   oo oo  o   o     oo   o o o  ";
enum { COLUMNS = sizeof HEIGHTS - 1 };
_Static_assert(sizeof COINS == sizeof HEIGHTS, "each column needs both");

static const float STEP = 1.0f / 60, RUN_SPEED = 105, JUMP_SPEED = 270, GRAVITY = 850, HALF_WIDTH = 4;

/* Pictures, eight pixels square. Each digit is a colour, and 0 is clear. */
static const s2d_color PALETTE[] = {{0, 0, 0, 0},        {34, 26, 48, 255},   {255, 244, 216, 255}, {255, 154, 60, 255},
                                    {255, 212, 90, 255}, {128, 196, 87, 255}, {63, 150, 88, 255},   {139, 81, 72, 255},
                                    {97, 56, 70, 255},   {76, 216, 204, 255}};
static const char HERO[] = "0030003000333330003313130022222130099900333332000233320000100100";
static const char COIN[] = "0000000000044000004424000344240003442400034444000034400000000000";
static const char GRASS[] = "5555555556556565686686867877878777777777778777777777778777777777";
static const char SOIL[] = "7777777777877777777777777777788777777777777777777887777777777777";

typedef struct Game {
    s2d_scene *scene;
    s2d_window *window;
    bool demo, failed;
    long frames_left; /* Or 0, for no limit. */
    s2d_node hero, hud;
    s2d_node coins[COLUMNS];
    s2d_vec2 at;    /* Of the hero's feet. */
    float climb;    /* Its upward speed. */
    float airborne; /* Seconds since it last stood. A jump is still allowed for a moment. */
    float safe_x;   /* Where it comes back after a fall. */
    int score;
} Game;

static s2d_texture *paint(s2d_scene *scene, const char *picture) {
    s2d_color pixels[64];
    for (int i = 0; i < 64; i++)
        pixels[i] = PALETTE[picture[i] - '0'];
    return s2d_texture_create(s2d_scene_assets(scene), 8, 8, pixels, NULL);
}

static s2d_node add_tile(s2d_node parent, s2d_texture *texture, int column, int row) {
    s2d_node sprite = s2d_sprite_from_texture(parent, texture);
    s2d_node_set_size(sprite, TILE, TILE);
    s2d_node_set_anchor(sprite, 0.5f, 0);
    s2d_node_set_position(sprite, ((float)column + 0.5f) * TILE, (float)row * TILE);
    return sprite;
}

/* One strip of mountains. The camera repeats it without end, and scrolls it slower the farther off it is. */
static void add_ridge(s2d_scene *scene, float ratio, int height, s2d_color color) {
    enum { WIDTH = 192, MAX_HEIGHT = VIEW_HEIGHT / 2, TEXEL = 2 };
    static s2d_color pixels[MAX_HEIGHT][WIDTH];
    for (int x = 0; x < WIDTH; x++) {
        int peaks = 3 * abs((x + 2 * height) % 96 - 48) + 2 * abs((x + height) % 64 - 32);
        for (int y = 0; y < height; y++)
            pixels[y][x] = y >= peaks * height / 400 ? color : PALETTE[0];
    }
    s2d_texture *texture = s2d_texture_create(s2d_scene_assets(scene), WIDTH, height, pixels, NULL);
    s2d_node ridge = s2d_sprite_from_texture(s2d_scene_root(scene), texture);
    s2d_node_set_anchor(ridge, 0, 0);
    s2d_node_set_scale(ridge, TEXEL, TEXEL);
    s2d_node_set_parallax(ridge, ratio, ratio);
    s2d_node_set_repeat(ridge, WIDTH, 0);
}

static void build(Game *game) {
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = VIEW_WIDTH, .height = VIEW_HEIGHT});
    s2d_node root = s2d_scene_root(scene);
    *game = (Game){.scene = scene, .at = {40, 2 * TILE}};
    add_ridge(scene, 0.1f, 80, s2d_rgb(216, 152, 166));
    add_ridge(scene, 0.2f, 62, s2d_rgb(142, 109, 168));
    add_ridge(scene, 0.4f, 45, s2d_rgb(83, 85, 143));
    add_ridge(scene, 0.6f, 31, s2d_rgb(43, 60, 102));

    s2d_texture *grass = paint(scene, GRASS), *soil = paint(scene, SOIL), *coin = paint(scene, COIN);
    for (int column = 0; column < COLUMNS; column++) {
        int height = HEIGHTS[column] - '0';
        for (int row = 0; row < height; row++)
            add_tile(root, row == height - 1 ? grass : soil, column, row);
        if (COINS[column] == 'o')
            game->coins[column] = add_tile(root, coin, column, height ? height : 5);
    }
    game->hero = add_tile(root, paint(scene, HERO), 0, 0);
    s2d_node_set_position(game->hero, game->at.x, game->at.y);
    s2d_node_set_interpolated(game->hero, true);

    /* Scrolling moves the camera, and no node. */
    s2d_camera *camera = s2d_scene_camera(scene);
    s2d_camera_set_pixel_art(camera, true);
    s2d_camera_set_limits(camera, &(s2d_rect){0, 0, COLUMNS * TILE, VIEW_HEIGHT}, 0);
    s2d_camera_follow(camera, game->hero, &(s2d_follow_desc){.look_ahead = {40, 0}, .half_life = {0.08f, 0}});

    /* A HUD is a second camera that never moves, and the nodes that only it draws. */
    s2d_camera_create(scene, &(s2d_camera_desc){.width = VIEW_WIDTH, .height = VIEW_HEIGHT, .mask = HUD_MASK});
    game->hud = s2d_label_create(root, "Arrows run, Space jumps", &(s2d_text_style){.size = 12});
    s2d_node_set_camera_mask(game->hud, HUD_MASK);
    s2d_node_set_color(game->hud, PALETTE[1]);
    s2d_node_set_position(game->hud, VIEW_WIDTH / 2.0f, VIEW_HEIGHT - 12);
}

/* How high the ground is under either side of a hero at x. The level ends in walls. */
static float ground_at(float x) {
    if (x < HALF_WIDTH || x + HALF_WIDTH >= COLUMNS * TILE)
        return VIEW_HEIGHT;
    int left = HEIGHTS[(int)(x - HALF_WIDTH) / TILE] - '0', right = HEIGHTS[(int)(x + HALF_WIDTH) / TILE] - '0';
    int tiles = left > right ? left : right;
    return tiles ? (float)tiles * TILE : -VIEW_HEIGHT;
}

static void collect(Game *game) {
    s2d_node *coin = &game->coins[(int)game->at.x / TILE];
    if (!s2d_node_is_valid(*coin))
        return;
    float above = s2d_node_get_position(*coin).y - game->at.y;
    if (above > -TILE && above < TILE) {
        s2d_label_format_text(game->hud, "Coins: %d", ++game->score);
        s2d_action_run(*coin, S2D_SEQUENCE(s2d_move_by(0, 2 * TILE, 0.25f, S2D_EASE_CUBIC_OUT), s2d_destroy_self()));
        *coin = (s2d_node){0};
    }
}

static void step(Game *game, float run, bool jump) {
    if (jump && game->airborne < 0.1f && game->climb <= 0)
        game->climb = JUMP_SPEED;
    float x = game->at.x + run * RUN_SPEED * STEP;
    if (ground_at(x) <= game->at.y)
        game->at.x = x;
    game->climb -= GRAVITY * STEP * (game->climb > 0 && !jump ? 3.0f : 1.0f); /* Letting go cuts a jump short. */
    game->at.y += game->climb * STEP;
    game->airborne += STEP;
    if (game->at.y < -3 * TILE) {
        game->at = (s2d_vec2){game->safe_x, ground_at(game->safe_x)};
        s2d_node_teleport(game->hero, game->at.x, game->at.y);
    }
    if (game->at.y <= ground_at(game->at.x)) {
        game->at.y = ground_at(game->at.x);
        game->climb = game->airborne = 0;
        if (ground_at(game->at.x - TILE) > 0 && ground_at(game->at.x + TILE) > 0)
            game->safe_x = game->at.x;
    }
    s2d_node_set_position(game->hero, game->at.x, game->at.y);
    if (run != 0)
        s2d_sprite_set_flip(game->hero, run < 0, false);
    collect(game);
}

/* The scene calls this on a fixed step, and draws the hero smoothly in between. */
static void play(void *user, float seconds) {
    (void)seconds;
    Game *game = user;
    const s2d_window *window = game->window;
    if (game->demo) {
        float ahead = ground_at(game->at.x + 8);
        step(game, 1, game->climb > 0 || ahead > game->at.y || (ahead < 0 && game->airborne == 0));
    } else {
        int run = s2d_window_is_key_down(window, S2D_KEY_RIGHT) - s2d_window_is_key_down(window, S2D_KEY_LEFT);
        step(game, (float)run,
             s2d_window_is_key_down(window, S2D_KEY_SPACE) || s2d_window_is_key_down(window, S2D_KEY_UP));
    }
}

typedef struct Options {
    bool demo;
    long frames;
    const char *screenshot;
} Options;

static bool parse(Options *options, int argc, char **argv) {
    for (int i = 1; i < argc; i++) {
        char *end;
        if (!strcmp(argv[i], "--demo")) {
            options->demo = true;
        } else if (!strcmp(argv[i], "--screenshot") && i + 1 < argc) {
            options->screenshot = argv[++i];
        } else if (!strcmp(argv[i], "--frames") && i + 1 < argc) {
            options->frames = strtol(argv[++i], &end, 10);
            if (*end || options->frames <= 0)
                return false;
        } else {
            return false;
        }
    }
    return true;
}

static bool frame(void *user, s2d_window *window) {
    Game *game = user;
    if (!s2d_window_poll(window) || s2d_window_was_key_pressed(window, S2D_KEY_ESCAPE))
        return false;
    s2d_scene_update(game->scene, game->demo ? STEP : s2d_window_get_seconds(window));
    game->failed = s2d_window_has_display(window) && !s2d_window_draw(window, game->scene);
    return !game->failed && (!game->frames_left || --game->frames_left);
}

static bool run(Game *game, s2d_window *window, Options options) {
    if (!s2d_window_has_display(window)) {
        puts("There is no display, so it plays by itself.");
        options.demo = true;
        options.frames = options.frames ? options.frames : DEMO_FRAMES;
    }
    game->window = window;
    game->demo = options.demo;
    s2d_scene_set_fixed_step(game->scene, &(s2d_step_desc){.step = play, .user = game, .seconds = STEP});
    game->frames_left = options.frames;
    if (!s2d_window_run(window, NULL, frame, game) || game->failed)
        return false;
    printf("x = %.0f, %d coins\n", game->at.x, game->score);
    return !options.screenshot || s2d_window_save_screenshot(window, game->scene, options.screenshot);
}

int main(int argc, char **argv) {
    Options options = {0};
    if (!parse(&options, argc, argv)) {
        bool help = !strcmp(argv[1], "--help");
        fprintf(help ? stdout : stderr, "Usage: %s [--demo] [--frames N] [--screenshot FILE]\n", argv[0]);
        return help ? 0 : 2;
    }
    Game game;
    build(&game);
    s2d_window *window = s2d_window_create(&(s2d_window_desc){.title = "Scroller", .background = {248, 176, 136, 255}});
    bool succeeded = window && game.scene && run(&game, window, options);
    s2d_scene_destroy(game.scene);
    s2d_window_destroy(window);
    return succeeded ? 0 : 1;
}
