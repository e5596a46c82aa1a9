/* Lights, shadows and transitions. */
#include "hardening/calls/turn.h"
#include "support/textures.h"

static s2d_light_desc light_desc(void) {
    const s2d_light_type type = choice(S2D_LIGHT_DIRECTIONAL + 1);
    return (s2d_light_desc){.type = type,
                            .color = color(),
                            .intensity = optional(0, 2),
                            .radius = optional(5, 60),
                            .falloff = optional(0.5F, 3),
                            .angle = optional(10, 360),
                            .edge = optional(0, 1),
                            .height = optional(1, 30),
                            .texture = type != S2D_LIGHT_DIRECTIONAL && one_in(4) ? frame() : NULL,
                            .shadows = flag(),
                            .softness = optional(0, 4)};
}

/* The world destroys its scenes itself. */
static s2d_transition_desc transition_desc(void) {
    const s2d_transition_type type = choice(S2D_TRANSITION_MATERIAL + 1);
    return (s2d_transition_desc){.type = type,
                                 .seconds = seconds(),
                                 .color = color(),
                                 .direction = choice(S2D_TRANSITION_DOWN + 1),
                                 .gradient = type == S2D_TRANSITION_WIPE && flag() ? texture() : NULL,
                                 .softness = optional(0, 1),
                                 .material = type == S2D_TRANSITION_MATERIAL ? material() : NULL};
}

void change_lights(turn *t) {
    CALL(keep_node(s2d_light_create(parent(), MAYBE(s2d_light_desc, light_desc()))));
    CALL(keep_node(s2d_light_create(parent(), MAYBE(s2d_light_desc, light_desc()))));
    CALL(s2d_light_set_desc(node_of("light"), MAYBE(s2d_light_desc, light_desc())));
    CALL(s2d_camera_set_ambient_light(camera(), flag() ? color() : WHITE));
    CALL(flag() ? s2d_node_set_unlit(node(), flag()) : s2d_node_set_glow(node(), optional(0, 1)));
    CALL(s2d_node_set_occluder(node_of(flag() ? "shape" : "tile layer"), !one_in(4)));
    CALL(keep_node(s2d_occluder_create(parent(), ITEMS(points()), item_count())));
    CALL(s2d_frame_set_normal_map(frame(), one_in(4) ? NULL : frame()));
    ASK((s2d_light_get_desc(node_of("light")), s2d_camera_get_ambient_light(camera()),
         s2d_frame_get_normal_map(frame())));
    ASK((s2d_node_get_unlit(node()), s2d_node_get_glow(node()), s2d_node_get_occluder(node())));
    CALL(s2d_scene_start_transition(scene(), world.scenes[below(SCENES)],
                                    MAYBE(s2d_transition_desc, transition_desc())));
    CALL(s2d_scene_end_transition(scene()));
    ASK((s2d_scene_get_outgoing(scene()), s2d_scene_get_transition_progress(scene())));
}
