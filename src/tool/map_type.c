/* Maps and worlds, from Tiled and from LDtk. */
#include "map_type.h"

#include <stdio.h>

enum { DEEPEST_PROPERTY = 256 }; /* as deep as a file can nest */

static const tool_option options[] = {
    {"--project", "FILE", COMMAND_VIEW | COMMAND_RENDER | COMMAND_LIST,
     "a .tiled-project, whose classes give the properties that the map leaves out"},
    {"--level", "NAME", COMMAND_VIEW | COMMAND_RENDER | COMMAND_LIST,
     "one level of a project or a world, instead of all"},
    {"--world", "NAME", COMMAND_VIEW | COMMAND_RENDER | COMMAND_LIST, "one of an LDtk project's worlds"},
    {"--depth", "NUMBER", COMMAND_VIEW | COMMAND_RENDER, "the levels of that world layer; default: 0"},
    SHOW_LAYER_OPTION,
    HIDE_LAYER_OPTION,
    {0},
};

/* Tilesets and templates are taken too, so that the error says what they are. */
static bool recognize(const file_sample *sample) {
    return sample_is_world(sample) || sample_has_json_key(sample, "layerInstances") ||
           sample_has_xml_root(sample, "map") || sample_has_xml_root(sample, "tileset") ||
           sample_has_xml_root(sample, "template") || sample_has_json_key(sample, "tilewidth") ||
           sample_has_json_key(sample, "orientation") || sample_has_json_key(sample, "layers");
}

static void print_value(const s2d_property *property) {
    const s2d_color color = property->color;
    switch (property->type) {
    case S2D_PROPERTY_STRING:
    case S2D_PROPERTY_FILE:
        print_cell(property->text);
        break;
    case S2D_PROPERTY_BOOL:
        print_cell(property->number != 0 ? "true" : "false");
        break;
    case S2D_PROPERTY_COLOR:
        printf("#%02x%02x%02x%02x", color.a, color.r, color.g, color.b);
        break;
    case S2D_PROPERTY_CLASS:
    case S2D_PROPERTY_LIST:
        print_cell("{}");
        break;
    default:
        if (property->number == 0 && property->text[0]) { /* an entity of another level */
            print_cell(property->text);
        } else {
            printf("%.15g", property->number);
        }
    }
}

/* As "a=1; b={c=2; d=3}", and ends the row. */
static void print_properties(const s2d_property *property) {
    const s2d_property *owners[DEEPEST_PROPERTY];
    size_t depth = 0;
    putchar('\t');
    while (property) {
        print_cell(property->name);
        print_cell(property->name[0] ? "=" : "");
        if (property->members && property->type != S2D_PROPERTY_OBJECT && depth < DEEPEST_PROPERTY) {
            putchar('{');
            owners[depth++] = property;
            property = property->members;
            continue;
        }
        print_value(property);
        for (; !property->next && depth > 0; property = owners[--depth]) {
            putchar('}');
        }
        property = property->next;
        print_cell(property ? "; " : "");
    }
    putchar('\n');
}

static void start_row(const char *kind, const char *type, uint32_t id, const char *name, const char *class_name,
                      const s2d_map_layer *parent, bool visible) {
    printf("%s\t%s\t%u", kind, type, id);
    const char *const cells[] = {name, class_name, parent ? parent->name : "", visible ? "true" : "false"};
    for (size_t i = 0; i < sizeof cells / sizeof cells[0]; i++) {
        putchar('\t');
        print_cell(cells[i]);
    }
}

static void print_place(s2d_vec2 position, s2d_vec2 size, float rotation) {
    print_numbers((float[]){position.x, position.y, size.x, size.y, rotation}, 5);
}

static void print_object(const s2d_map_object *object) {
    static const char *const shapes[] = {"rectangle", "ellipse",  "capsule", "point",
                                         "polygon",   "polyline", "tile",    "text"};
    start_row("object", shapes[object->shape], object->id, object->name, object->class_name, object->layer,
              object->visible);
    print_place(object->position, object->size, object->rotation);
    printf("\t%u\t", S2D_TILE_ID(object->tile));
    print_properties(object->properties);
}

static void print_layer(const s2d_map_layer *layer) {
    static const char *const types[] = {"tiles", "objects", "image", "group"};
    start_row("layer", types[layer->type], layer->id, layer->name, layer->class_name, layer->group,
              s2d_node_get_visible(layer->node));
    print_place(s2d_node_to_world(layer->node, 0, 0), s2d_node_get_size(layer->node), 0);
    size_t count = 0;
    if (layer->type == S2D_MAP_LAYER_TILES) {
        count = s2d_tile_layer_list_cells(layer->node, NULL, 0);
        for (s2d_node above = s2d_node_get_first_child(layer->node); above.scene;
             above = s2d_node_get_next_sibling(above)) {
            count += s2d_tile_layer_list_cells(above, NULL, 0);
        }
    }
    for (const s2d_map_object *object = layer->objects; object; object = object->next) {
        count++;
    }
    printf("\t\t%zu", count);
    print_properties(layer->properties);
}

static void list_map(const s2d_map_info *info) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    puts("kind\ttype\tid\tname\tclass\tparent\tvisible\tx\ty\twidth\theight\trotation\ttile\tcount\tproperties");
    start_row("map", orientations[info->grid.orientation], 0, info->name, info->class_name, NULL, true);
    print_place((s2d_vec2){info->bounds.x, info->bounds.y}, (s2d_vec2){info->bounds.w, info->bounds.h}, 0);
    printf("\t\t");
    print_properties(info->properties);
    for (const s2d_map_layer *layer = info->layers; layer; layer = layer->next) {
        print_layer(layer);
        for (const s2d_map_object *object = layer->objects; object; object = object->next) {
            print_object(object);
        }
    }
}

static void list_levels(const s2d_world_info *info) {
    for (const s2d_world_level *level = info->levels; level; level = level->next) {
        const s2d_rect bounds = level->bounds;
        const char *const cells[] = {level->name, info->name, level->iid};
        for (size_t i = 0; i < sizeof cells / sizeof cells[0]; i++) {
            print_cell(cells[i]);
            putchar('\t');
        }
        printf("%d", level->depth);
        print_numbers((float[]){bounds.x, bounds.y, bounds.w, bounds.h}, 4);
        print_properties(level->properties);
    }
}

static tool_status list(const tool_job *job) {
    loaded_maps maps;
    tool_status status = load_maps(job, &maps);
    if (status != TOOL_OK || maps.map.scene) {
        if (status == TOOL_OK) {
            list_map(s2d_map_get_info(maps.map));
        }
        return status;
    }
    const s2d_world_info *first = s2d_world_get_info(maps.world);
    puts("name\tworld\tiid\tdepth\tx\ty\twidth\theight\tproperties");
    list_levels(first);
    for (size_t i = 1; i < first->world_count && !option_text(job->arguments, "--world"); i++) {
        const s2d_node other = s2d_world_load(job->parent, job->path, &(s2d_world_desc){.name = first->world_names[i]});
        if (!other.scene) {
            return check_call(false);
        }
        list_levels(s2d_world_get_info(other));
    }
    return TOOL_OK;
}

static tool_status show(const tool_job *job, tool_picture *picture) {
    loaded_maps maps;
    const tool_status status = load_maps(job, &maps);
    *picture = maps.picture;
    return status;
}

const file_type map_type = {
    .name = "a map or a world",
    .extensions = ".tmx .tmj .world .ldtk .ldtkl",
    .options = options,
    .recognize = recognize,
    .show = show,
    .list = list,
};
