/* Labels in the built-in font, and the layout of one long text of mixed directions. */
#include "bench/workload.h"

#include <string.h>

static void start_scores(bench_game *game, s2d_scene *scene) {
    s2d_node *labels = game->state = BENCH_NEW(&game->arena, s2d_node, game->count);
    for (size_t i = 0; i < game->count; i++) {
        labels[i] = s2d_label_create(s2d_scene_root(scene), "Score 0", &(s2d_text_style){.size = 14});
        const float x = rng_float(&game->random, 50, BENCH_WIDTH - 50);
        bench_require(s2d_node_set_position(labels[i], x, rng_float(&game->random, 20, BENCH_HEIGHT - 20)),
                      s2d_last_error());
    }
}

/* A game writes every score in every frame, and one in `stride` is new. */
static void write_scores(const bench_game *game, size_t stride) {
    const s2d_node *labels = game->state;
    for (size_t i = 0; i < game->count; i++) {
        const size_t score = 10000 + i + (stride ? (game->frame + i) / stride : 0);
        bench_require(s2d_label_format_text(labels[i], "Score %zu", score), s2d_last_error());
    }
}

static void keep_scores(bench_game *game, s2d_scene *scene) {
    (void)scene;
    write_scores(game, 0);
}

static void change_some_scores(bench_game *game, s2d_scene *scene) {
    (void)scene;
    write_scores(game, 100);
}

static void change_all_scores(bench_game *game, s2d_scene *scene) {
    (void)scene;
    write_scores(game, 1);
}

static void start_story(bench_game *game, s2d_scene *scene) {
    /* Hebrew without the unicode component would log a warning into the table. */
    const char *sentence = s2d_has_component(S2D_COMPONENT_UNICODE)
                               ? "The gate (שער 12) opens at dawn, ברוכים הבאים to the keep. "
                               : "The gate (number 12) opens at dawn, so welcome to the keep. ";
    const size_t length = strlen(sentence);
    const size_t repeats = game->count / length + 1;
    char *text = game->state = BENCH_NEW(&game->arena, char, repeats *length + 1);
    for (size_t i = 0; i < repeats; i++) {
        memcpy(text + i * length, sentence, length + 1);
    }
    const s2d_node label = s2d_label_create(s2d_scene_root(scene), "The gate", NULL);
    bench_require(s2d_node_set_position(label, 100, 100), s2d_last_error());
}

static void measure_story(bench_game *game, s2d_scene *scene) {
    const s2d_text_style style = {.size = 14, .width = 600};
    bench_require(s2d_text_measure(s2d_scene_assets(scene), game->state, &style).lines > 0, s2d_last_error());
}

typedef struct long_line {
    s2d_node label;
    char *text;
} long_line;

static void start_line(bench_game *game, s2d_scene *scene) {
    static const char sentence[] = "The gate opens at dawn. ";
    long_line *line = game->state = BENCH_NEW(&game->arena, long_line, 1);
    line->text = BENCH_NEW(&game->arena, char, game->count + 1);
    for (size_t i = 0; i < game->count; i++) {
        line->text[i] = sentence[i % (sizeof sentence - 1)];
    }
    line->text[game->count] = '\0';
    line->label = s2d_label_create(s2d_scene_root(scene), line->text, &(s2d_text_style){.size = 14});
    bench_require_ok(s2d_node_set_anchor(line->label, 1, 0) && s2d_node_set_position(line->label, BENCH_WIDTH, 100));
}

static void type_on_line(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const long_line *line = game->state;
    line->text[game->count - 1] = (char)('a' + game->frame % 26);
    bench_require_ok(s2d_label_set_text(line->label, line->text));
}

/* The first hundred are in view. */
static void start_waves(bench_game *game, s2d_scene *scene) {
    for (size_t i = 0; i < game->count; i++) {
        const s2d_node label = s2d_label_create(s2d_scene_root(scene), "", &(s2d_text_style){.size = 14});
        const float x = rng_float(&game->random, 50, BENCH_WIDTH - 50) + (i < 100 ? 0 : 2 * BENCH_WIDTH + (float)i);
        bench_require_ok(s2d_label_set_markup(label, "[wave]Follow [color=gold]me[/color]![/wave]") &&
                         s2d_node_set_position(label, x, rng_float(&game->random, 20, BENCH_HEIGHT - 20)));
    }
}

static void mark_up_all_scores(bench_game *game, s2d_scene *scene) {
    (void)scene;
    const s2d_node *labels = game->state;
    for (size_t i = 0; i < game->count; i++) {
        bench_require_ok(
            s2d_label_format_markup(labels[i], "Score [color=gold]%zu[/color]", 10000 + 2 * i + game->frame));
    }
}

#define SCORES(step) .count = 1000, .start_scene = start_scores, .step_scene = (step)
#define STORY(bytes) .count = (bytes), .start_scene = start_story, .step_scene = measure_story

const bench_workload labels_workloads[] = {
    {"labels-same", "1,000 labels, each given the text that it has", SCORES(keep_scores)},
    {"labels-some", "the same, but 1% get a new text", SCORES(change_some_scores)},
    {"labels-all", "the same, but all get a new text", SCORES(change_all_scores)},
    {"labels-markup", "the same, through markup that colours the number", SCORES(mark_up_all_scores)},
    BENCH_10K_AND_100K("cliff-waves", "10,000 labels of waving letters, of which 100 are in view",
                       .start_scene = start_waves),
    {"layout-1k", "a paragraph of 1,000 bytes in mixed directions is wrapped", STORY(1000)},
    {"layout-10k", "the same with 10,000", STORY(10000)},
    {"layout-100k", "the same with 100,000", STORY(100000)},
    BENCH_10K_AND_100K("cliff-long-line", "the last of one line's 10,000 letters changes", .start_scene = start_line,
                       .step_scene = type_on_line),
    {0},
};
