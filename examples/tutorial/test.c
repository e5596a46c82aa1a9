#include "game.h"

#include <stdio.h>
#include <stdlib.h>

static void expect(bool ok, const char *what) {
    if (!ok) {
        fprintf(stderr, "Expected %s. %s\n", what, s2d_last_error());
        exit(EXIT_FAILURE);
    }
}

static void play(game *g, int frames, float run, bool jump) {
    g->run = run;
    g->jump = jump;
    for (int i = 0; i < frames; i++)
        s2d_scene_update(g->scene, 1.0f / 60);
}

int main(void) {
    game g = {0};
    game_start(&g);

    play(&g, 72, 1, false);
    expect(g.score == 3, "three coins on the way to the first wall");

    s2d_image *picture = s2d_test_draw(g.scene, &(s2d_test_draw_desc){.width = 640, .height = 360});
    s2d_match_desc match = {.tolerance = 4, .outliers = 50};
    match.reference = getenv("RECORD") ? S2D_REFERENCE_UPDATE : S2D_REFERENCE_READ;
    expect(s2d_test_match_png(picture, ART "expected.png", &match), "the same picture as before");
    s2d_image_destroy(picture);

    play(&g, 120, 1, false);
    expect(s2d_node_get_position(g.hero).x < 13 * 16, "the wall to stop the hero");
    play(&g, 40, 1, true);
    expect(s2d_node_get_position(g.hero).x > 15 * 16, "a jump to clear it");

    s2d_scene_destroy(g.scene);
    puts("ok");
}
