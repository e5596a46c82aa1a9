/* Tiled maps. */
#include "file_type.h"

#include <stdio.h>

enum { DEEPEST_PROPERTY = 256 }; /* as deep as a file can nest */

static const tool_option options[] = {
    {"--project", "FILE", COMMAND_VIEW | COMMAND_RENDER | COMMAND_LIST,
     "a .tiled-project, whose classes give the properties that the map leaves out"},
    {0},
};

/* Tilesets and templates are taken too, so that the error says what they are. */
static bool recognize(const file_sample *sample) {
    return sample_has_xml_root(sample, "map") || sample_has_xml_root(sample, "tileset") ||
           sample_has_xml_root(sample, "template") || sample_has_json_key(sample, "tilewidth") ||
           sample_has_json_key(sample, "orientation") || sample_has_json_key(sample, "layers");
}

static s2d_node load(const tool_job *job) {
    const s2d_map_desc desc = {.project = option_text(job->arguments, "--project"),
                               .as_exported = job->arguments->command != COMMAND_VIEW};
    return s2d_map_load(job->parent, job->path, &desc);
}

static tool_status show(const tool_job *job, tool_picture *picture) {
    const s2d_map_info *info = s2d_map_get_info(load(job));
    if (info) {
        *picture = (tool_picture){.canvas = info->canvas, .background = info->background};
    }
    return check_call(info != NULL);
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
        printf("%.15g", property->number);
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
        if (property->members && depth < DEEPEST_PROPERTY) {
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
    size_t count = layer->type == S2D_MAP_LAYER_TILES ? s2d_tile_layer_list_cells(layer->node, NULL, 0) : 0;
    for (const s2d_map_object *object = layer->objects; object; object = object->next) {
        count++;
    }
    printf("\t\t%zu", count);
    print_properties(layer->properties);
}

static tool_status list(const tool_job *job) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"};
    const s2d_map_info *info = s2d_map_get_info(load(job));
    if (!info) {
        return check_call(false);
    }
    puts("kind\ttype\tid\tname\tclass\tparent\tvisible\tx\ty\twidth\theight\trotation\ttile\tcount\tproperties");
    start_row("map", orientations[info->grid.orientation], 0, "", info->class_name, NULL, true);
    print_place((s2d_vec2){info->bounds.x, info->bounds.y}, (s2d_vec2){info->bounds.w, info->bounds.h}, 0);
    printf("\t\t");
    print_properties(info->properties);
    for (const s2d_map_layer *layer = info->layers; layer; layer = layer->next) {
        print_layer(layer);
        for (const s2d_map_object *object = layer->objects; object; object = object->next) {
            print_object(object);
        }
    }
    return TOOL_OK;
}

const file_type map_type = {
    .name = "a Tiled map",
    .extensions = ".tmx .tmj",
    .options = options,
    .recognize = recognize,
    .show = show,
    .list = list,
};
