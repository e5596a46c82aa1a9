/* The inspector, and the calls that were made for it. */
#include "hardening/calls/turn.h"

static s2d_inspector *or_null(s2d_inspector *inspector) {
    return slips() ? NULL : inspector;
}

/* It only looks. What the player can do in it is in tests/insight. */
static void inspect(void) {
    s2d_inspector *inspector =
        s2d_inspector_create(&(s2d_inspector_desc){.open = flag(), .allocator = counted_heap_hook(&world.heap)});
    s2d_inspector_set_selection(or_null(inspector), node());
    if (flag())
        s2d_inspector_step(or_null(inspector));
    s2d_inspector_set_paused(or_null(inspector), flag());
    if (one_in(4))
        s2d_inspector_draw(or_null(inspector), world.renderer, scene(),
                           &(s2d_draw_desc){.width = VIEW_WIDTH, .height = VIEW_HEIGHT});
    const bool is_open = s2d_inspector_get_open(inspector);
    assert_true(is_open == (s2d_inspector_get_controls(inspector) != NULL));
    assert_true(is_open || !(s2d_inspector_get_paused(inspector) || s2d_inspector_get_selection(inspector).scene));
    s2d_inspector_set_open(or_null(inspector), flag());
    s2d_inspector_destroy(inspector);
}

void use_the_inspector(turn *t) {
    SEVERAL(inspect());
    CALL(s2d_scene_set_profiling(scene(), flag()));
    CALL(s2d_scene_set_suspended(scene(), one_in(6)));
    ASK((s2d_scene_get_profiling(scene()), s2d_scene_get_suspended(scene()), s2d_scene_get_times(scene())));
    ASK((s2d_scene_list_cameras(scene(), OUT(s2d_camera *), 1), s2d_assets_list_pages(store(), OUT(s2d_page_info), 1)));
    CALL(drop_image(s2d_assets_capture_page(store(), (uint32_t)position(2), whole(1, 64))));
}
