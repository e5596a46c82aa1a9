/* What the last draw cost, and why. */
#include "base/error.h"
#include "render/renderer.h"

s2d_renderer_stats s2d_renderer_get_stats(const s2d_renderer *renderer) {
    return S2D_PRESENT(renderer, "renderer") ? renderer->stats : (s2d_renderer_stats){0};
}

bool s2d_renderer_get_draw_call(const s2d_renderer *renderer, size_t index, s2d_draw_call_info *info) {
    if (!S2D_PRESENT(renderer, "renderer") || !S2D_PRESENT(info, "result pointer")) {
        return false;
    }
    if (index >= renderer->calls.count) {
        return s2d_fail(__func__, "there is no call %zu: the last draw made %zu", index, renderer->calls.count);
    }
    *info = renderer->calls.items[index];
    return true;
}

const char *s2d_draw_reason_describe(s2d_draw_reason reason) {
    static const char *const words[] = {
        [S2D_DRAW_CAMERA] = "it is the camera's first",
        [S2D_DRAW_BACKGROUND] = "it paints the camera's background",
        [S2D_DRAW_TEXTURE] = "its texture is on another page",
        [S2D_DRAW_BLEND] = "it has another blend mode",
        [S2D_DRAW_MATERIAL] = "it has another material",
        [S2D_DRAW_SPACE] = "it enters or leaves a batch node, a parallax layer, or a node followed for pixel art",
        [S2D_DRAW_REPEAT] = "its repeats would overlap those before it",
        [S2D_DRAW_CLIP] = "it enters or leaves a clipped subtree",
        [S2D_DRAW_MASK] = "it draws the shape of a clip",
        [S2D_DRAW_GROUP] = "it enters, leaves or draws a group",
        [S2D_DRAW_UNBATCHED] = "batching is switched off"};
    if ((unsigned)reason >= S2D_COUNT_OF(words)) {
        s2d_fail(__func__, "%d is not an s2d_draw_reason", (int)reason);
        return "";
    }
    return words[reason];
}
