/* The level, the lamplighter, and the course of the night. */
#include "game.h"

#include <string.h>

enum { DASH_STEPS = 10, DASH_REST = 70 };

/* From 0 to below 1. */
float roll(Game *g) {
    g->seed = g->seed * 1664525 + 1013904223;
    return (float)(g->seed >> 8) / (1 << 24);
}

s2d_node spawn(Game *g, Prefab prefab, s2d_vec2 at) {
    s2d_node node = s2d_prefab_spawn(g->prefabs[prefab], g->night.actors);
    s2d_node_set_position(node, at.x, at.y);
    return node;
}

void shake(Game *g, float amount) {
    if (g->options[SHAKE])
        s2d_camera_shake(g->camera, &(s2d_shake_desc){.distance = amount});
}

void finish(Game *g, Phase outcome) {
    Night *n = &g->night;
    g->phase = outcome;
    s2d_sprite_play_tag(s2d_node_find(n->hero, "body"), g->lamplighter, "idle");
    if (outcome == WON) {
        s2d_variant dawn = s2d_variant_from_color(s2d_rgb(255, 225, 200));
        cast_ring(g, n->king.at, 900, 999, s2d_rgb(255, 240, 190));
        say(g, "portrait", "Back to bed, all of you. Here comes the [color=gold][wave=1]sun[/wave][/color]!");
        s2d_action_run(n->world, s2d_tween_camera_property(g->camera, "ambient-light", dawn, 3, S2D_EASE_SINE_IN_OUT));
    } else {
        s2d_action_run(n->hero, s2d_fade_to(0, 1.5f, S2D_EASE_QUAD_IN));
    }
    s2d_action_run(n->world, S2D_SEQUENCE(s2d_wait(outcome == WON ? 5 : 2), s2d_call(show_ending, g)));
}

void hurt_hero(Game *g, int damage) {
    Night *n = &g->night;
    if (g->phase != PLAYING || n->steps < n->safe_until)
        return;
    n->life -= damage;
    n->safe_until = n->steps + SECOND / 2;
    shake(g, 3);
    s2d_node_set_flash(s2d_node_find(n->hero, "body"), 1);
    s2d_action_run(s2d_node_find(n->hero, "body"), s2d_flash_to(0, 0.4f, S2D_EASE_QUAD_IN));
    s2d_camera_set_property(g->camera, "filters.2.amount", s2d_variant_from_number(0.7));
    s2d_action_run(n->hero, s2d_tween_camera_property(g->camera, "filters.2.amount", s2d_variant_from_number(0), 0.5f,
                                                      S2D_EASE_LINEAR));
    if (n->life <= 0)
        finish(g, LOST);
}

static void move_hero(Game *g) {
    Night *n = &g->night;
    bool walks = g->steer.x != 0 || g->steer.y != 0;
    n->facing = walks ? towards((s2d_vec2){0, 0}, g->steer, 1) : n->facing;
    if (g->dash && n->steps >= n->dashed_at + DASH_REST) {
        n->dashed_at = n->steps;
        n->safe_until = n->steps + 2 * DASH_STEPS;
    }
    bool dashes = n->steps < n->dashed_at + DASH_STEPS;
    s2d_vec2 to =
        dashes ? along(n->at, n->facing, 5.5f) : along(n->at, g->steer, 1.2f + 0.12f * (float)n->powers[BOOTS]);
    n->at.x = *cell_at(n, (s2d_vec2){to.x, n->at.y}) == WALL ? n->at.x : to.x;
    n->at.y = *cell_at(n, (s2d_vec2){n->at.x, to.y}) == WALL ? n->at.y : to.y;
    if (dashes)
        horde_burn(g, n->at, 14, 15 + 10 * n->powers[BOOTS]);

    s2d_node body = s2d_node_find(n->hero, "body");
    s2d_node_set_position(n->hero, n->at.x, n->at.y);
    s2d_sprite_play_tag(body, g->lamplighter, walks ? "walk" : "idle");
    if (g->steer.x != 0)
        s2d_sprite_set_flip(body, g->steer.x < 0, false);
    s2d_trail_set_emitting(s2d_node_find(n->hero, "trail"), dashes);
}

static void light_braziers(Game *g) {
    Night *n = &g->night;
    for (int i = 0; i < n->unlit; i++) {
        s2d_vec2 at = s2d_node_get_position(n->braziers[i]);
        if (distance(at, n->at) > 24)
            continue;
        s2d_node_destroy(n->braziers[i]);
        n->braziers[i] = n->braziers[--n->unlit];
        n->life = n->most_life;
        spawn(g, FIRE, (s2d_vec2){at.x, at.y - 1});
        cast_ring(g, at, 260, 150, s2d_rgb(255, 150, 60));
        shake(g, 6);
    }
}

static void step(void *game, float seconds) {
    static const struct {
        int step;
        const char *speaker, *markup;
    } story[] = {{1, "portrait",
                  "They are [shake=0.5]restless[/shake] tonight. My lantern will burn them, if I feed it their "
                  "[color=cyan]souls[/color] [soul]"},
                 {12 * SECOND, "portrait",
                  "The paths lead to five [color=orange]braziers[/color]. Each will [color=pink]heal[/color] me "
                  "[heart] just once, so I had better save them."},
                 {80 * SECOND, "portrait", "There were never [wave=1]this many[/wave] graves here..."},
                 {MIDNIGHT, "skull",
                  "[color=#dc68c4][wave=1]TWENTY THOUSAND[/wave][/color] march with me, little lamplighter. Put out "
                  "that [color=gold]light[/color]!"}};
    (void)seconds;
    Game *g = game;
    Night *n = &g->night;
    n->steps += g->phase != TITLE;
    if (g->phase == PLAYING) {
        for (int i = 0; i < COUNT(story); i++)
            if (n->steps == story[i].step)
                say(g, story[i].speaker, story[i].markup);
        if (g->demo)
            autopilot_steer(g);
        move_hero(g);
        light_braziers(g);
        king_step(g);
    }
    g->dash = false; /* A fast display has frames with no step, so a press waits for this. */
    horde_step(g);
    powers_step(g);
    s2d_camera_set_zoom(g->camera, 1.5f - 0.5f * fminf((float)n->steps / (100 * SECOND), 1));
}

static void add_prop(Game *g, const s2d_map_object *prop) {
    Night *n = &g->night;
    int radius = (int)s2d_property_get_number(prop->properties, "radius", 0);
    for (int y = 0; y < 3 * radius / 2; y++)
        for (int x = 2 - radius; x < radius - 1; x++)
            *cell_at(n, (s2d_vec2){prop->position.x + (float)x, prop->position.y + (float)y}) = WALL;
    float middle = prop->size.x / 2, half = (float)radius;
    if (radius) {
        s2d_vec2 base[] = {{middle - half, 1}, {middle + half, 1}, {middle + half, half}, {middle - half, half}};
        s2d_occluder_create(prop->node, base, 4);
    }
    s2d_color color = s2d_property_get_color(prop->properties, "light", (s2d_color){0});
    if (color.a) {
        s2d_light_desc light = {.color = color, .intensity = 1.3f, .radius = 60 + 2 * half};
        s2d_node_set_position(s2d_light_create(prop->node, &light), middle, 8);
    }
    if (!strcmp(prop->name, "Brazier") && n->unlit < COUNT(n->braziers)) {
        s2d_node beacon = n->braziers[n->unlit++] = spawn(g, BEACON, prop->position);
        s2d_action_run(beacon, s2d_forever(s2d_back_and_forth(s2d_scale_by(1.15f, 1.15f, 0.4f, S2D_EASE_SINE_IN_OUT))));
    }
}

static bool load_level(Game *g) {
    Night *n = &g->night;
    s2d_node map = s2d_map_load(n->world, asset(g, "graveyard", "ldtk").text, NULL);
    const s2d_map_layer *terrain = s2d_map_find_layer(map, "Terrain");
    const s2d_map_object *start = s2d_map_find_object(map, "Start");
    if (!terrain || !start)
        return false;
    s2d_rect bounds = s2d_map_get_info(map)->bounds;
    int water = (int)s2d_property_get_number(terrain->properties, "water", -1);
    for (int i = 0; i < GRID * GRID; i++) {
        int column = i % GRID, row = i / GRID;
        float x = ((float)column + 0.5f) * CELL, y = ((float)row + 0.5f) * CELL;
        s2d_cell cell = s2d_tile_layer_point_to_cell(terrain->node, x, y);
        if (i == 0 || !s2d_rect_contains(bounds, x, y) ||
            s2d_map_layer_get_value(terrain, cell.column, cell.row) == water)
            n->cells[row][column] = WALL;
    }
    n->at = start->position;
    n->actors = start->layer->node;
    for (const s2d_map_object *prop = start->layer->objects; prop; prop = prop->next)
        if (prop != start)
            add_prop(g, prop);
    s2d_node_set_y_sort(n->actors, true);
    s2d_node_set_draw_layer(n->actors, 2); /* so that its shadows, at -1, are still over the ground */
    return s2d_camera_set_limits(g->camera, &bounds, 0);
}

void game_restart(Game *g) {
    Night *n = &g->night;
    s2d_scene_clear(g->scene);
    memset(n, 0, sizeof *n);
    n->life = n->most_life = 100;
    n->facing.x = 1;
    n->dashed_at = -DASH_REST;
    n->powers[SPARKS] = 1;
    n->world = s2d_node_create(s2d_scene_root(g->scene));
    g->phase = BROKEN;
    if (!load_level(g))
        return;

    n->hero = spawn(g, HERO, n->at);
    n->wheel = s2d_node_find(n->hero, "wheel");
    n->embers = s2d_node_find(n->hero, "embers");
    s2d_action_run(n->wheel, s2d_forever(s2d_rotate_by(360, 1.8f, S2D_EASE_LINEAR)));
    s2d_camera_follow(g->camera, n->hero, &(s2d_follow_desc){.half_life = {0.08f, 0.08f}});
    s2d_camera_set_zoom(g->camera, 1.5f);
    s2d_camera_set_ambient_light(g->camera, s2d_rgb(100, 104, 164));
    s2d_scene_set_fixed_step(g->scene, &(s2d_step_desc){.step = step, .user = g, .clock = n->world});
    show_title(g);
}
