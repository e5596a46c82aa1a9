/* A project's definitions, worlds and list of levels. */
#include "formats/ldtk/ldtk.h"

#include "base/nearest_name.h"
#include "base/search.h"

#include <scene2d/image.h>

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char *text_of(const s2d_element *owner, const char *name) {
    const s2d_element *field = s2d_element_field(owner, name);
    return field ? field->text : "";
}

bool s2d_is_ldtk(const s2d_element *root) {
    return root->type == S2D_ELEMENT_OBJECT &&
           (s2d_element_child(root, "jsonVersion") || s2d_element_child(root, "defs") ||
            s2d_element_child(root, "layerInstances"));
}

/* A project of one world is that world itself. */
static bool first_world(const s2d_element *root, const s2d_element **world) {
    *world = root;
    if (!s2d_element_field(root, "defs")) {
        return s2d_element_child(root, "layerInstances")
                   ? s2d_element_fail(
                         root, "it is one level of an LDtk project: load the .ldtk file, and name the level \"%.100s\"",
                         text_of(root, "identifier"))
                   : s2d_field_require(root, "defs");
    }
    const bool read = s2d_ldtk_first(root, "worlds", world);
    *world = *world ? *world : root;
    return read;
}

static bool is_named(const s2d_element *element, const char *name) {
    return strcmp(text_of(element, "identifier"), name) == 0 || (name[0] && strcmp(text_of(element, "iid"), name) == 0);
}

const s2d_element *s2d_ldtk_find_level(const s2d_element *root, const char *name) {
    const s2d_element *world = NULL;
    s2d_nearest_name nearest = {.wanted = name};
    if (!first_world(root, &world)) {
        return NULL;
    }
    for (; world; world = world->next) {
        const char *prefix = text_of(world, "identifier");
        const size_t length = strlen(prefix);
        const bool has_prefix = name && strncmp(name, prefix, length) == 0 && name[length] == '/';
        const s2d_element *level = NULL;
        if (!s2d_ldtk_first(world, "levels", &level)) {
            return NULL;
        }
        for (; level; level = level->next) {
            if (!name || is_named(level, has_prefix ? name + length + 1 : name)) {
                return level;
            }
        }
        for (s2d_ldtk_first(world, "levels", &level); level; level = level->next) {
            s2d_nearest_name_offer(&nearest, text_of(level, "identifier"));
        }
    }
    if (name) {
        s2d_fail_unknown_name(s2d_element_document(root)->path, "level", &nearest);
    } else {
        s2d_element_fail(root, "the project has no level");
    }
    return NULL;
}

/* ---- Definitions ---- */

static bool read_uid(const s2d_element *element, uint32_t *uid) {
    int value = 0;
    const bool read = s2d_field_require(element, "uid") && s2d_field_int(element, "uid", 0, INT_MAX, &value);
    *uid = (uint32_t)value;
    return read;
}

static bool list_definitions(s2d_ldtk_level *level, const char *name, s2d_ldtk_definitions *list) {
    const s2d_element *item = NULL;
    if (!s2d_ldtk_first(s2d_element_field(&level->project->root, "defs"), name, &item)) {
        return false;
    }
    list->items = s2d_arena_allocate(&level->scratch, item ? item->parent->count : 0, sizeof *list->items);
    if (!list->items) {
        return s2d_fail_within(level->project->path);
    }
    for (; item; item = item->next) {
        list->items[list->count].element = item;
        if (!read_uid(item, &list->items[list->count++].uid)) {
            return false;
        }
    }
    qsort(list->items, list->count, sizeof *list->items, s2d_compare_keys);
    return true;
}

static int count_tiles(const s2d_ldtk_tileset *tileset, int side) {
    const int step = tileset->tile_size + tileset->spacing, room = side - 2 * tileset->padding;
    return room > 0 ? (room + step - 1) / step : 0;
}

static bool read_tileset(s2d_ldtk_level *level, const s2d_element *element, s2d_ldtk_tileset *tileset) {
    enum { MOST = S2D_MAX_IMAGE_SIDE };
    if (!s2d_field_text(element, "identifier", &tileset->name) ||
        !s2d_field_text(element, "relPath", &tileset->image)) {
        return false;
    }
    if (!tileset->image[0]) {
        return true;
    }
    if (!s2d_field_require(element, "pxWid") || !s2d_field_require(element, "pxHei") ||
        !s2d_field_require(element, "tileGridSize") || !s2d_field_int(element, "pxWid", 0, MOST, &tileset->width) ||
        !s2d_field_int(element, "pxHei", 0, MOST, &tileset->height) ||
        !s2d_field_int(element, "tileGridSize", 1, MOST, &tileset->tile_size) ||
        !s2d_field_int(element, "spacing", 0, MOST, &tileset->spacing) ||
        !s2d_field_int(element, "padding", 0, MOST, &tileset->padding)) {
        return false;
    }
    tileset->columns = count_tiles(tileset, tileset->width);
    tileset->rows = count_tiles(tileset, tileset->height);
    tileset->first_tile = level->tile_end;
    level->tile_end += (s2d_tile)(tileset->columns * tileset->rows);
    return level->tile_end - 1 <= S2D_MAX_TILES ||
           s2d_element_fail(element, "the tilesets have more than %d tiles, which is the limit", S2D_MAX_TILES);
}

bool s2d_ldtk_read_definitions(s2d_ldtk_level *level) {
    s2d_ldtk_definitions tilesets = {0};
    if (!list_definitions(level, "layers", &level->layer_definitions) ||
        !list_definitions(level, "entities", &level->entity_definitions) ||
        !list_definitions(level, "tilesets", &tilesets)) {
        return false;
    }
    level->tile_end = 1;
    level->tilesets = s2d_arena_allocate(&level->scratch, tilesets.count, sizeof *level->tilesets);
    if (!level->tilesets) {
        return s2d_fail_within(level->project->path);
    }
    bool read = true;
    for (; read && level->tileset_count < tilesets.count; level->tileset_count++) {
        const s2d_ldtk_definition *definition = &tilesets.items[level->tileset_count];
        s2d_ldtk_tileset *tileset = &level->tilesets[level->tileset_count];
        *tileset = (s2d_ldtk_tileset){definition->uid, definition->element, .name = "", .image = ""};
        read = read_tileset(level, definition->element, tileset);
    }
    return read;
}

bool s2d_ldtk_find_tileset(const s2d_ldtk_level *level, const s2d_element *field, s2d_ldtk_tileset **tileset) {
    int64_t uid = -1;
    const bool read = s2d_element_integer(field, -1, INT_MAX, &uid);
    *tileset = uid < 0 ? NULL
                       : bsearch(&(uint32_t){(uint32_t)uid}, level->tilesets, level->tileset_count, sizeof **tileset,
                                 s2d_compare_keys);
    if (uid >= 0 && !*tileset) {
        return s2d_element_fail(field, "the project has no tileset with the uid %d", (int)uid);
    }
    *tileset = *tileset && (*tileset)->image[0] ? *tileset : NULL;
    return read;
}

void s2d_ldtk_free(s2d_ldtk_level *level) {
    s2d_string_map_free(&level->hooks->allocator, &level->entities);
    s2d_arena_free(&level->scratch);
}

/* ---- Worlds ---- */

/* The editor gives levels in a row no place, so `next` says where that row has got to. */
static bool read_place(const s2d_element *element, const char *layout, s2d_vec2 *next, s2d_world_level *level) {
    int x = 0, y = 0, width = 0, height = 0;
    if (!s2d_field_int(element, "worldX", INT_MIN, INT_MAX, &x) ||
        !s2d_field_int(element, "worldY", INT_MIN, INT_MAX, &y) || !s2d_field_require(element, "pxWid") ||
        !s2d_field_int(element, "pxWid", 1, S2D_MAX_CELL, &width) || !s2d_field_require(element, "pxHei") ||
        !s2d_field_int(element, "pxHei", 1, S2D_MAX_CELL, &height) ||
        !s2d_field_int(element, "worldDepth", INT_MIN, INT_MAX, &level->depth)) {
        return false;
    }
    const bool in_row = strcmp(layout, "LinearHorizontal") == 0, in_column = strcmp(layout, "LinearVertical") == 0;
    const s2d_vec2 corner = in_row || in_column ? *next : (s2d_vec2){(float)x, (float)y};
    next->x += in_row ? (float)width : 0;
    next->y += in_column ? (float)height : 0;
    level->bounds = (s2d_rect){corner.x, -corner.y - (float)height, (float)width, (float)height};
    return true;
}

static bool read_levels(s2d_world_data *world, s2d_ldtk_level *fields, const s2d_element *owner) {
    const s2d_element *element = NULL;
    s2d_vec2 next = {0, 0};
    const char *path = s2d_arena_copy_text(world->arena, fields->project->path, strlen(fields->project->path));
    bool read = (path || s2d_fail_within(fields->project->path)) && s2d_ldtk_first(owner, "levels", &element);
    for (; read && element; element = element->next) {
        s2d_world_level level = {.path = path};
        read = s2d_ldtk_keep_text(world->arena, s2d_element_field(element, "identifier"), &level.name) &&
               s2d_ldtk_keep_text(world->arena, s2d_element_field(element, "iid"), &level.iid) &&
               read_place(element, text_of(owner, "worldLayout"), &next, &level) &&
               s2d_ldtk_read_fields(fields, NULL, element, &level.properties) &&
               s2d_world_add_level(world, element, level);
    }
    return read;
}

bool s2d_ldtk_read_world(s2d_world_data *world, const s2d_document *project, const char *name) {
    const s2d_element *first = NULL, *chosen = NULL;
    if (!first_world(&project->root, &first)) {
        return false;
    }
    const char **names = s2d_arena_allocate(world->arena, first->parent ? first->parent->count : 1, sizeof *names);
    if (!names) {
        return s2d_fail_within(project->path);
    }
    s2d_nearest_name nearest = {.wanted = name};
    world->info.world_names = names;
    for (const s2d_element *element = first; element; element = element->next, names++) {
        if (!s2d_ldtk_keep_text(world->arena, s2d_element_field(element, "identifier"), names)) {
            return false;
        }
        world->info.world_count++;
        if (!chosen &&
            (!name || is_named(element, name) || (name[0] && strcmp(text_of(element, "dummyWorldIid"), name) == 0))) {
            chosen = element;
            world->info.name = *names;
        } else if (name) {
            s2d_nearest_name_offer(&nearest, *names);
        }
    }
    if (!chosen) {
        return s2d_fail_unknown_name(project->path, "world", &nearest);
    }
    s2d_ldtk_level fields = {world->hooks, project, world->arena, .scratch.allocator = world->hooks->allocator};
    const bool read = s2d_ldtk_color(s2d_element_field(&project->root, "bgColor"), &world->info.background) &&
                      s2d_ldtk_read_definitions(&fields) && read_levels(world, &fields, chosen);
    s2d_ldtk_free(&fields);
    return read;
}
