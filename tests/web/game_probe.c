/* Linked around the side-scroller's game_advance(), to show the page's tests what the game is doing. */
#include "game.h"

#include <emscripten/em_js.h>

/* clang-format off */
EM_JS(void, publish, (int phase, double x, double y, float seconds, int width, int height, float ratio, bool touch), {
    const phases = ['title', 'playing', 'paused', 'lost', 'won', 'over'];
    const frames = (globalThis['game']?.frames ?? 0) + 1;
    globalThis['game'] = {phase: phases[phase], x, y, seconds, width, height, ratio, touch: !!touch, frames};
    globalThis['onGameFrame']?.(globalThis['game']);
})
/* clang-format on */

void __real_game_advance(Game *game, Input input, float seconds);

void __wrap_game_advance(Game *game, Input input, float seconds) {
    __real_game_advance(game, input, seconds);
    const cpVect at = cpBodyGetPosition(game->hero.body);
    const s2d_target target = s2d_scene_get_target(game->scene);
    publish((int)game->phase, at.x, at.y, seconds, target.width, target.height, target.pixel_ratio,
            s2d_node_get_visible(game->hud.touch.root));
}
