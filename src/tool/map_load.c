/* A map, a level or a whole world, with the layers that were asked for. */
#include "map_type.h"

#include <limits.h>
#include <math.h>
#include <string.h>

static bool sample_is_ldtk(const file_sample *sample) {
    return sample_has_json_key(sample, "defs") || sample_has_json_key(sample, "jsonVersion") ||
           path_has_extension(sample->path, ".ldtk");
}

bool sample_is_world(const file_sample *sample) {
    return sample_has_json_key(sample, "defs") || sample_has_json_key(sample, "jsonVersion") ||
           sample_has_json_key(sample, "maps") || sample_has_json_key(sample, "patterns");
}

/* `path` is its name, after those of any number of its groups: "trees" or "front/trees". */
static bool has_path(const s2d_map_layer *layer, const char *path) {
    for (size_t end = strlen(path); layer; layer = layer->group) {
        const size_t length = strlen(layer->name);
        if (length > end || memcmp(path + end - length, layer->name, length) != 0) {
            return false;
        }
        if (length == end || path[end - length - 1] != '/') {
            return length == end;
        }
        end -= length + 1;
    }
    return false;
}

static bool is_named_by(const tool_job *job, const char *option, const s2d_map_layer *layer) {
    for (size_t i = 0; i < job->arguments->option_count; i++) {
        const given_option *given = &job->arguments->options[i];
        if (strcmp(given->name, option) == 0 && has_path(layer, given->value)) {
            return true;
        }
    }
    return false;
}

/* A group comes before its own, so a layer that is shown can show its groups again. */
static void choose_layers(const tool_job *job, s2d_node map) {
    const s2d_map_layer *first = s2d_map_get_info(map)->layers;
    for (const s2d_map_layer *layer = first; layer && option_text(job->arguments, "--show-layer");
         layer = layer->next) {
        const s2d_map_layer *named = layer;
        while (named && !is_named_by(job, "--show-layer", named)) {
            named = named->group;
        }
        if (!named) {
            s2d_node_set_visible(layer->node, false);
        }
        for (const s2d_map_layer *shown = named == layer ? layer : NULL; shown; shown = shown->group) {
            s2d_node_set_visible(shown->node, true);
        }
    }
    for (const s2d_map_layer *layer = first; layer; layer = layer->next) {
        if (is_named_by(job, "--hide-layer", layer)) {
            s2d_node_set_visible(layer->node, false);
        }
    }
}

/* In a world, it is enough that one map has it. */
static bool has_layer(s2d_node first_map, const char *path) {
    for (s2d_node map = first_map; map.scene; map = s2d_node_get_next_sibling(map)) {
        for (const s2d_map_layer *layer = s2d_map_get_info(map)->layers; layer; layer = layer->next) {
            if (has_path(layer, path)) {
                return true;
            }
        }
    }
    return false;
}

static tool_status apply_layer_options(const tool_job *job, s2d_node first_map) {
    for (size_t i = 0; first_map.scene && i < job->arguments->option_count; i++) {
        const given_option *given = &job->arguments->options[i];
        if ((strcmp(given->name, "--show-layer") == 0 || strcmp(given->name, "--hide-layer") == 0) &&
            !has_layer(first_map, given->value)) {
            s2d_map_find_layer(first_map, given->value);
            return fail_file("%s", s2d_last_error());
        }
    }
    for (s2d_node map = first_map; map.scene; map = s2d_node_get_next_sibling(map)) {
        choose_layers(job, map);
    }
    return TOOL_OK;
}

static tool_status load_levels(const tool_job *job, loaded_maps *maps) {
    const s2d_world_info *info = s2d_world_get_info(maps->world);
    int depth = 0;
    const tool_status status = option_integer(job->arguments, "--depth", INT_MIN / 2, INT_MAX / 2, &depth);
    s2d_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (const s2d_world_level *level = info->levels; status == TOOL_OK && level; level = level->next) {
        if (level->depth == depth) {
            if (!s2d_world_load_level(maps->world, level->iid[0] ? level->iid : level->name).scene) {
                return check_call(false);
            }
            low = (s2d_vec2){fminf(low.x, level->bounds.x), fminf(low.y, level->bounds.y)};
            high = (s2d_vec2){fmaxf(high.x, level->bounds.x + level->bounds.w),
                              fmaxf(high.y, level->bounds.y + level->bounds.h)};
        }
    }
    if (status != TOOL_OK || low.x > high.x) {
        return status != TOOL_OK ? status : fail_file("%s: it has no level at depth %d", job->path, depth);
    }
    maps->picture = (tool_picture){.canvas = {low.x, low.y, high.x - low.x, high.y - low.y}, info->background};
    return apply_layer_options(job, s2d_node_get_first_child(maps->world));
}

static tool_status load_map(const tool_job *job, const char *path, const s2d_map_desc *desc, loaded_maps *maps) {
    maps->map = s2d_map_load(job->parent, path, desc);
    if (!maps->map.scene) {
        return check_call(false);
    }
    const s2d_map_info *info = s2d_map_get_info(maps->map);
    maps->picture = (tool_picture){.canvas = info->canvas, info->background};
    return apply_layer_options(job, maps->map);
}

tool_status load_maps(const tool_job *job, loaded_maps *maps) {
    const bool viewing = job->arguments->command == COMMAND_VIEW;
    s2d_world_desc desc = {.map = {.project = option_text(job->arguments, "--project"),
                                   .as_exported = !viewing,
                                   .level = option_text(job->arguments, "--level"),
                                   .int_grid_colors = viewing},
                           .name = option_text(job->arguments, "--world")};
    file_sample sample;
    const bool read = read_sample(job->path, &sample) == NULL, is_ldtk = read && sample_is_ldtk(&sample);
    const bool is_world = is_ldtk || (read && sample_is_world(&sample)) || path_has_extension(job->path, ".world");
    free_sample(&sample);
    *maps = (loaded_maps){0};
    if (!desc.name && (!is_world || (is_ldtk && desc.map.level))) {
        return load_map(job, job->path, &desc.map, maps);
    }
    desc.map.as_exported = desc.map.as_exported || !desc.map.level; /* parallax would slide the levels apart */
    maps->world = s2d_world_load(job->parent, job->path, &desc);
    if (!maps->world.scene || !desc.map.level) {
        return !maps->world.scene                        ? check_call(false)
               : job->arguments->command == COMMAND_LIST ? TOOL_OK
                                                         : load_levels(job, maps);
    }
    const s2d_world_level *level = s2d_world_find_level(maps->world, desc.map.level);
    if (!level) {
        return fail_file("%s", s2d_last_error());
    }
    desc.map.level = !is_ldtk ? NULL : level->iid[0] ? level->iid : level->name;
    return load_map(job, level->path, &desc.map, maps);
}
