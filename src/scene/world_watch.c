#include "scene/world_watch.h"

#include "scene/bounds.h"
#include "scene/spaces.h"
#include "scene/tree.h"

void s2d_watch_world(s2d_world_watch *watch, s2d_node node) {
    if (!watch->link.from) {
        *watch = (s2d_world_watch){.node = node};
        s2d_list_push(&node.scene->world_watches, &watch->link);
    }
}

void s2d_tell_watches_of_teleport(s2d_scene *scene, uint32_t top) {
    for (s2d_link *link = scene->world_watches.first; link; link = link->next) {
        s2d_world_watch *watch = S2D_OWNER(link, s2d_world_watch, link);
        watch->teleported |= s2d_is_alive(watch->node) && s2d_is_within(&scene->nodes, watch->node.index, top);
    }
}

void s2d_check_world_watches(s2d_scene *scene) {
    for (s2d_link *link = scene->world_watches.first; link; link = link->next) {
        s2d_world_watch *watch = S2D_OWNER(link, s2d_world_watch, link);
        if (!s2d_is_alive(watch->node)) {
            continue; /* its destroy callback is waiting */
        }
        const s2d_wide_affine world = s2d_drawn_transform(scene, watch->node.index);
        if (!s2d_wide_equal(&world, &watch->seen)) {
            watch->seen = world;
            s2d_invalidate_content(scene, watch->node.index);
        }
    }
}
