#include "formats/world.h"

bool s2d_world_add_level(s2d_world_data *world, const s2d_element *element, s2d_world_level level) {
    if (world->levels.count == S2D_MAX_WORLD_LEVELS) {
        return s2d_element_fail(element, "the world has more than %d levels, which is the limit", S2D_MAX_WORLD_LEVELS);
    }
    return S2D_PUSH(&world->hooks->allocator, &world->levels, level) ||
           s2d_fail_within(s2d_element_document(element)->path);
}
