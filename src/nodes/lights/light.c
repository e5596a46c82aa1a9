#include "nodes/lights/light.h"

#include "frame/lit_cameras.h"
#include "scene/kinds.h"
#include "scene/lighting.h"

static s2d_rect get_bounds(s2d_node node, const void *data) {
    const s2d_light_desc *light = data;
    const float radius = light->type == S2D_LIGHT_DIRECTIONAL ? 1e18F : s2d_min(light->radius, 1e18F);
    const float half = light->angle / 2 * (float)S2D_RADIANS_PER_DEGREE;
    (void)node;
    if (light->type != S2D_LIGHT_SPOT || light->angle >= 180 || light->texture) {
        return (s2d_rect){-radius, -radius, 2 * radius, 2 * radius};
    }
    return (s2d_rect){0, -radius * sinf(half), radius, 2 * radius * sinf(half)};
}

static void emit_nothing(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    (void)data;
    (void)geometry;
}

static bool adopt(s2d_node node, void *data) {
    const s2d_light_desc *light = data;
    node.scene->cameras->gather_lights = s2d_gather_lights;
    node.scene->cameras->add_lit_picture = s2d_add_lit_picture;
    if (light->texture) {
        s2d_frame_hold(light->texture);
    }
    return true;
}

static void let_go(void *data) {
    const s2d_light_desc *light = data;
    if (light->texture) {
        s2d_frame_drop(light->texture);
    }
}

const s2d_kind s2d_light_kind = {.name = "light",
                                 .data_size = sizeof(s2d_light_desc),
                                 .bounds = get_bounds,
                                 .emit = emit_nothing,
                                 .clone = adopt,
                                 .destroy = let_go,
                                 .built_in = true,
                                 .keeps_geometry = true};

static bool check_numbers(const s2d_light_desc *light, const char *call) {
    const struct {
        const char *name;
        float value, most;
    } numbers[] = {{"intensity", light->intensity, INFINITY},
                   {"radius", light->radius, INFINITY},
                   {"falloff", light->falloff, INFINITY},
                   {"angle", light->angle, 360},
                   {"edge", light->edge, 1},
                   {"height", light->height, INFINITY},
                   {"softness", light->softness, INFINITY}};
    for (size_t i = 0; i < S2D_COUNT_OF(numbers); i++) {
        if (!isfinite(numbers[i].value)) {
            return s2d_fail(call, "the %s is NaN or infinite", numbers[i].name);
        }
        if (numbers[i].value < 0) {
            return s2d_fail(call, "the %s is %g, but must not be negative", numbers[i].name, numbers[i].value);
        }
        if (numbers[i].value > numbers[i].most) {
            return s2d_fail(call, "the %s is %g, but %g is the most", numbers[i].name, numbers[i].value,
                            numbers[i].most);
        }
    }
    return true;
}

static float or_else(float given, float otherwise) {
    return given == 0 ? otherwise : given;
}

static bool resolve(const s2d_scene *scene, const s2d_light_desc *desc, s2d_light_desc *light, const char *call) {
    *light = desc ? *desc : (s2d_light_desc){0};
    if ((unsigned)light->type > S2D_LIGHT_DIRECTIONAL) {
        return s2d_fail(call, "%d is not an s2d_light_type", (int)light->type);
    }
    if (light->texture && light->type == S2D_LIGHT_DIRECTIONAL) {
        return s2d_fail(call, "a directional light has no square for a texture");
    }
    if (!check_numbers(light, call) ||
        (light->texture && !s2d_check_texture_store(light->texture->texture, scene->assets, call))) {
        return false;
    }
    const s2d_color color = light->color;
    light->color = color.r || color.g || color.b || color.a ? color : (s2d_color){255, 255, 255, 255};
    light->intensity = or_else(light->intensity, 1);
    light->radius = or_else(light->radius, 200);
    light->falloff = or_else(light->falloff, light->texture ? 0 : 2);
    light->angle = or_else(light->angle, 60);
    light->edge = or_else(light->edge, 0.3F);
    light->height = or_else(light->height, light->type == S2D_LIGHT_DIRECTIONAL ? light->radius : light->radius / 3);
    return true;
}

s2d_node s2d_light_create(s2d_node parent, const s2d_light_desc *desc) {
    s2d_light_desc light;
    if (!S2D_ALIVE(parent) || !resolve(parent.scene, desc, &light, __func__)) {
        return (s2d_node){0};
    }
    const s2d_node node = s2d_spawn_kind(parent, &s2d_light_kind, &light, __func__);
    if (node.scene) {
        s2d_kind_entry_of(node)->has_no_picture = true;
        adopt(node, &light);
    }
    return node;
}

bool s2d_light_set_desc(s2d_node light, const s2d_light_desc *desc) {
    s2d_light_desc *own = s2d_data_of_kind(light, &s2d_light_kind, __func__);
    s2d_light_desc resolved;
    if (!own || !resolve(light.scene, desc, &resolved, __func__)) {
        return false;
    }
    adopt(light, &resolved);
    let_go(own);
    *own = resolved;
    return s2d_node_invalidate(light);
}

s2d_light_desc s2d_light_get_desc(s2d_node light) {
    const s2d_light_desc *own = s2d_data_of_kind(light, &s2d_light_kind, __func__);
    return own ? *own : (s2d_light_desc){0};
}

bool s2d_node_set_unlit(s2d_node node, bool unlit) {
    return S2D_SET(node, S2D_PROP_UNLIT, integer, unlit);
}

bool s2d_node_get_unlit(s2d_node node) {
    return S2D_GET(node, S2D_PROP_UNLIT, integer);
}

bool s2d_node_set_glow(s2d_node node, float amount) {
    return S2D_SET(node, S2D_PROP_GLOW, number, amount);
}

float s2d_node_get_glow(s2d_node node) {
    return S2D_GET(node, S2D_PROP_GLOW, number);
}
