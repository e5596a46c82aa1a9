/* Tilesets in scene files, and the nodes that come from editors' files: maps, worlds, their levels and emitters. */
#include "scene_file/definitions.h"

#include "assets/texture.h"
#include "importers/world/world.h"
#include "nodes/particles/emitter.h"
#include "nodes/tiles/tileset.h"
#include "scene/kinds.h"

/* ---- What the game has added to a tileset ---- */

/* One call that adds tiles. */
typedef struct tile_run {
    s2d_texture *sheet;
    s2d_tile_sheet_desc desc;
    s2d_frame *frame;
    const s2d_tile_step *steps;
    size_t step_count;
} tile_run;

typedef struct tile_offset {
    s2d_tile tile;
    float offset;
} tile_offset;

typedef struct added_tiles {
    tile_run *runs;
    tile_offset *offsets;
    size_t run_count, offset_count;
} added_tiles;

static bool sit_alike(const s2d_tile_desc *a, const s2d_tile_desc *b) {
    return a->offset.x == b->offset.x && a->offset.y == b->offset.y && a->fill_cell == b->fill_cell &&
           a->keep_aspect == b->keep_aspect;
}

static bool is_cell(const s2d_tile_info *tile, const tile_run *run, int column, int row) {
    const s2d_tile_sheet_desc *sheet = &run->desc;
    s2d_frame_desc cell = {.rect = {(float)(sheet->margin + column * (sheet->tile_width + sheet->spacing)),
                                    (float)(sheet->margin + row * (sheet->tile_height + sheet->spacing)),
                                    (float)sheet->tile_width, (float)sheet->tile_height}};
    s2d_frame_desc_fill(&cell);
    return !tile->steps && tile->frame->texture == run->sheet && !tile->frame->owner && !tile->frame->normal_map &&
           sit_alike(&tile->desc, &sheet->tiles) && s2d_frame_descs_equal(&tile->frame->desc, &cell);
}

/* How many of the tiles are a whole sheet's, as the first two suggest. 0 if they are not. */
static size_t describe_sheet(const s2d_tile_info *tiles, size_t count, tile_run *run) {
    const s2d_rect first = tiles[0].frame->desc.rect, second = tiles[count > 1].frame->desc.rect;
    const float spacing = second.y == first.y ? second.x - first.x - first.w : second.y - first.y - first.h;
    *run = (tile_run){tiles[0].frame->texture, .desc = {(int)first.w, (int)first.h, (int)first.x,
                                                        spacing > 0 ? (int)spacing : 0, tiles[0].desc}};
    if (run->desc.tile_width < 1 || run->desc.tile_height < 1) {
        return 0;
    }
    const size_t columns = (size_t)s2d_count_sheet_tiles(run->sheet->width, run->desc.tile_width, &run->desc);
    const size_t cells = columns * (size_t)s2d_count_sheet_tiles(run->sheet->height, run->desc.tile_height, &run->desc);
    for (size_t i = 0; i < cells; i++) {
        if (i == count || !is_cell(&tiles[i], run, (int)(i % columns), (int)(i / columns))) {
            return 0;
        }
    }
    return cells > 1 ? cells : 0;
}

static bool describe_added_tiles(s2d_scene_file *file, const s2d_tileset *tileset, added_tiles *added) {
    const s2d_tile_info *tiles = tileset->tiles.items;
    const size_t count = tileset->tiles.count;
    added->runs = s2d_arena_allocate(&file->arena, count - tileset->map_tiles, sizeof *added->runs);
    added->offsets = added->runs ? s2d_arena_allocate(&file->arena, count, sizeof *added->offsets) : NULL;
    for (size_t i = tileset->map_tiles; added->offsets && i < count;) {
        tile_run *run = &added->runs[added->run_count++];
        const size_t cells = describe_sheet(&tiles[i], count - i, run);
        if (cells == 0) {
            *run = tiles[i].steps ? (tile_run){.steps = tiles[i].steps, .step_count = tiles[i].step_count}
                                  : (tile_run){.frame = tiles[i].frame, .desc.tiles = tiles[i].desc};
        }
        i += cells ? cells : 1;
    }
    for (size_t i = 0; added->offsets && i < count; i++) {
        if (tiles[i].y_sort_offset != 0) {
            added->offsets[added->offset_count++] = (tile_offset){tiles[i].id, tiles[i].y_sort_offset};
        }
    }
    return added->offsets != NULL;
}

static bool add_tiles(s2d_scene_file *file, s2d_tileset *tileset, const added_tiles *added) {
    bool made = true;
    for (size_t i = 0; made && i < added->run_count; i++) {
        const tile_run *run = &added->runs[i];
        made = (run->sheet != NULL) + (run->frame != NULL) + (run->step_count > 0) != 1
                   ? s2d_fail(__func__, "tiles[%zu] needs one of these: sheet frame steps", i)
               : run->sheet ? s2d_tileset_add_sheet(tileset, run->sheet, &run->desc)
               : run->frame ? s2d_tileset_add_frame(tileset, run->frame, &run->desc.tiles)
                            : s2d_tileset_add_animation(tileset, run->steps, run->step_count);
    }
    for (size_t i = 0; made && i < added->offset_count; i++) {
        made = s2d_tileset_set_y_sort_offset(tileset, added->offsets[i].tile, added->offsets[i].offset);
    }
    return made && s2d_spend_bytes(file, tileset->tiles.count, sizeof(s2d_tile_info) + sizeof(s2d_frame));
}

static const s2d_property_desc step_members[] = {
    {"tile", S2D_VARIANT_INT, S2D_FIELD(s2d_tile_step, tile), .max = S2D_TILE_ID(UINT32_MAX)},
    {"seconds", S2D_VARIANT_FLOAT, S2D_FIELD(s2d_tile_step, seconds)}};
static const s2d_property_desc step_item = {"step", S2D_VARIANT_RECORD, .size = sizeof(s2d_tile_step),
                                            S2D_MEMBERS(step_members)};
static const s2d_property_desc run_members[] = {
    {"sheet", S2D_VARIANT_TEXTURE, S2D_FIELD(tile_run, sheet)},
    {"tile-width", S2D_VARIANT_INT, S2D_FIELD(tile_run, desc.tile_width)},
    {"tile-height", S2D_VARIANT_INT, S2D_FIELD(tile_run, desc.tile_height)},
    {"margin", S2D_VARIANT_INT, S2D_FIELD(tile_run, desc.margin)},
    {"spacing", S2D_VARIANT_INT, S2D_FIELD(tile_run, desc.spacing)},
    {"frame", S2D_VARIANT_FRAME, S2D_FIELD(tile_run, frame)},
    {"offset", S2D_VARIANT_VEC2, S2D_FIELD(tile_run, desc.tiles.offset)},
    {"fill-cell", S2D_VARIANT_BOOL, S2D_FIELD(tile_run, desc.tiles.fill_cell)},
    {"keep-aspect", S2D_VARIANT_BOOL, S2D_FIELD(tile_run, desc.tiles.keep_aspect)},
    {"steps", S2D_LIST_FIELD(tile_run, steps, step_count, &step_item)}};
static const s2d_property_desc run_item = {"tiles", S2D_VARIANT_RECORD, .size = sizeof(tile_run),
                                           S2D_MEMBERS(run_members)};
static const s2d_property_desc offset_members[] = {
    {"tile", S2D_VARIANT_INT, S2D_FIELD(tile_offset, tile), .max = S2D_TILE_ID(UINT32_MAX)},
    {"offset", S2D_VARIANT_FLOAT, S2D_FIELD(tile_offset, offset)}};
static const s2d_property_desc offset_item = {"offset", S2D_VARIANT_RECORD, .size = sizeof(tile_offset),
                                              S2D_MEMBERS(offset_members)};

/* ---- Options that all of these have a part of ---- */

typedef struct map_options {
    s2d_options base;
    s2d_map_desc desc;
    added_tiles added;
    bool streamed;
    /* From `describe`, to make a model by. */
    const char *project;
    const s2d_level *level;
} map_options;

static const s2d_property_desc font_members[] = {{"family", S2D_VARIANT_TEXT, S2D_FIELD(s2d_map_font, family)},
                                                 {"font", S2D_VARIANT_FONT, S2D_FIELD(s2d_map_font, font)}};
static const s2d_property_desc font_item = {"font", S2D_VARIANT_RECORD, .size = sizeof(s2d_map_font),
                                            S2D_MEMBERS(font_members)};

#define TILE_MEMBERS                                                                                                   \
    {"tiles", S2D_LIST_FIELD(map_options, added.runs, added.run_count, &run_item)}, {                                  \
        "y-sort-offsets", S2D_LIST_FIELD(map_options, added.offsets, added.offset_count, &offset_item)                 \
    }
#define SOURCE_MEMBERS(part)                                                                                           \
    S2D_FILE_MEMBER, {part, S2D_VARIANT_TEXT, S2D_FIELD(map_options, desc.level)},                                     \
        S2D_TEXTURE_MEMBERS(map_options, desc.texture), {                                                              \
        "int-grid-colors", S2D_VARIANT_BOOL, S2D_FIELD(map_options, desc.int_grid_colors)                              \
    }
#define LAYER_MEMBERS                                                                                                  \
    {"project", S2D_VARIANT_TEXT, S2D_FIELD(map_options, desc.project)},                                               \
        {"as-exported", S2D_VARIANT_BOOL, S2D_FIELD(map_options, desc.as_exported)}, {                                 \
        "fonts", S2D_LIST_FIELD(map_options, desc.fonts, desc.font_count, &font_item)                                  \
    }

static bool describe_origin(s2d_scene_file *file, const char *path, s2d_map_desc desc, map_options *options) {
    *options = (map_options){{.file = path}, .desc = desc};
    options->desc.texture = s2d_describe_texture_desc(file->assets, desc.texture, S2D_FILTER_DEFAULT);
    options->desc.project = desc.project ? s2d_relate_path(file, desc.project) : NULL;
    options->project = desc.project;
    return !desc.project || options->desc.project;
}

static bool resolve_desc(s2d_scene_file *file, const map_options *options, s2d_map_desc *desc) {
    *desc = options->desc;
    desc->project = desc->project && !options->project ? s2d_resolve_path(file, desc->project) : options->project;
    return (!options->base.element || s2d_require_one_of(&options->base, "file")) &&
           (!options->desc.project || desc->project);
}

/* ---- Maps ---- */

const s2d_map_records *s2d_records_of(s2d_node node) {
    const bool is_map = s2d_is_alive(node) && s2d_kind_of(node.scene, node.index) == &s2d_map_kind;
    return is_map ? ((const s2d_map *)s2d_data_of(node.scene, node.index))->records : NULL;
}

static bool is_map(s2d_node node) {
    return s2d_records_of(node) != NULL;
}

static bool describe_map(s2d_scene_file *file, s2d_variant thing, s2d_options *base) {
    const s2d_map *map = s2d_data_of(thing.node.scene, thing.node.index);
    map_options *options = (map_options *)base;
    return describe_origin(file, map->origin.path, map->origin.desc, options) &&
           describe_added_tiles(file, map->records->tileset, &options->added);
}

/* Takes `map`, which may be null. */
static s2d_variant finish_map(s2d_scene_file *file, s2d_node map, const added_tiles *added) {
    if (map.scene && !add_tiles(file, s2d_records_of(map)->tileset, added)) {
        s2d_node_destroy(map);
        return (s2d_variant){0};
    }
    return (s2d_variant){S2D_VARIANT_NODE, .node = map};
}

static s2d_variant create_map(s2d_scene_file *file, const s2d_options *base, s2d_node parent) {
    const map_options *options = (const map_options *)base;
    s2d_map_desc desc;
    return resolve_desc(file, options, &desc)
               ? finish_map(file, s2d_map_load(parent, base->file, &desc), &options->added)
               : (s2d_variant){0};
}

static const s2d_property_desc map_members[] = {SOURCE_MEMBERS("level"), LAYER_MEMBERS, TILE_MEMBERS};

const s2d_definition s2d_map_definition = {
    "map",
    {"map", S2D_VARIANT_NODE, .size = sizeof(map_options), S2D_MEMBERS(map_members)},
    describe_map,
    create_map,
    is_map};

/* ---- Tilesets. One that has a file starts as that map's. ---- */

static bool describe_tileset(s2d_scene_file *file, s2d_variant thing, s2d_options *base) {
    const s2d_tileset *tileset = thing.tileset;
    map_options *options = (map_options *)base;
    const s2d_texture *first = tileset->tiles.count > 0 ? tileset->tiles.items[0].frame->texture : NULL;
    const s2d_map_desc desc = {tileset->map_texture, .level = tileset->map_level,
                               .int_grid_colors = tileset->map_has_colors};
    const bool described = (!tileset->map_path || describe_origin(file, tileset->map_path, desc, options)) &&
                           describe_added_tiles(file, tileset, &options->added);
    base->label = first && !base->file ? s2d_texture_path(first) : NULL;
    return described;
}

static s2d_variant create_tileset(s2d_scene_file *file, const s2d_options *base, s2d_node parent) {
    (void)parent;
    const map_options *options = (const map_options *)base;
    s2d_tileset *tileset = NULL;
    if (base->file) {
        s2d_scene *scene = s2d_create_model_scene(file->assets);
        const s2d_node map = scene ? create_map(file, base, s2d_scene_root(scene)).node : (s2d_node){0};
        tileset = map.scene ? s2d_tileset_retain(s2d_records_of(map)->tileset) : NULL;
        s2d_destroy_model_scene(scene);
    } else if (s2d_allow_only(base, "tiles", "y-sort-offsets")) {
        tileset = s2d_tileset_create(file->assets);
        if (tileset && !add_tiles(file, tileset, &options->added)) {
            s2d_tileset_release(tileset);
            tileset = NULL;
        }
    }
    return (s2d_variant){S2D_VARIANT_TILESET, .tileset = tileset};
}

static const s2d_property_desc tileset_members[] = {SOURCE_MEMBERS("level"), TILE_MEMBERS};

const s2d_definition s2d_tileset_definition = {
    "tilesets",
    {"tileset", S2D_VARIANT_TILESET, .size = sizeof(map_options), S2D_MEMBERS(tileset_members)},
    describe_tileset,
    .create = create_tileset};

/* ---- Worlds and their levels ---- */

/* NULL for any other node, and for a clone. */
static s2d_world *world_of(s2d_node node) {
    const bool is_world = s2d_is_alive(node) && s2d_kind_of(node.scene, node.index) == &s2d_world_kind;
    s2d_world *world = is_world ? s2d_data_of(node.scene, node.index) : NULL;
    return world && world->node.scene ? world : NULL;
}

static bool is_world(s2d_node node) {
    return world_of(node) != NULL;
}

static bool describe_world(s2d_scene_file *file, s2d_variant thing, s2d_options *base) {
    const s2d_world *world = world_of(thing.node);
    s2d_map_desc desc = world->origin.desc;
    desc.level = world->name;
    return describe_origin(file, world->origin.path, desc, (map_options *)base);
}

static s2d_variant create_world(s2d_scene_file *file, const s2d_options *base, s2d_node parent) {
    const map_options *options = (const map_options *)base;
    s2d_world_desc desc = {.name = options->desc.level};
    return resolve_desc(file, options, &desc.map)
               ? (s2d_variant){S2D_VARIANT_NODE, .node = s2d_world_load(parent, base->file, &desc)}
               : (s2d_variant){0};
}

static const s2d_property_desc world_members[] = {SOURCE_MEMBERS("name"), LAYER_MEMBERS};

const s2d_definition s2d_world_definition = {
    "world",
    {"world", S2D_VARIANT_NODE, .size = sizeof(map_options), S2D_MEMBERS(world_members)},
    describe_world,
    create_world,
    is_world};

/* The level of its parent that it is the map of, or NULL. */
static s2d_level *level_of(s2d_node node) {
    const s2d_world *world = is_map(node) ? world_of(s2d_node_get_parent(node)) : NULL;
    for (s2d_link *link = world ? world->in_use.first : NULL; link; link = link->next) {
        if (s2d_node_equal(S2D_OWNER(link, s2d_level, in_use)->record.map, node)) {
            return S2D_OWNER(link, s2d_level, in_use);
        }
    }
    return NULL;
}

static bool is_level(s2d_node node) {
    return level_of(node) != NULL;
}

static bool describe_level(s2d_scene_file *file, s2d_variant thing, s2d_options *base) {
    const s2d_map *map = s2d_data_of(thing.node.scene, thing.node.index);
    const s2d_level *level = level_of(thing.node);
    const s2d_world_level *record = &level->record;
    const bool has_own_name = s2d_world_find_level(s2d_node_get_parent(thing.node), record->name) == record;
    map_options *options = (map_options *)base;
    *options = (map_options){.desc.level = has_own_name || !record->iid[0] ? record->name : record->iid,
                             .streamed = !level->pinned,
                             .level = level};
    return describe_added_tiles(file, map->records->tileset, &options->added);
}

static s2d_variant create_level(s2d_scene_file *file, const s2d_options *base, s2d_node parent) {
    const map_options *options = (const map_options *)base;
    if (options->level) {
        s2d_level model = *options->level;
        const s2d_map *map = s2d_data_of(model.record.map.scene, model.record.map.index);
        return finish_map(file, s2d_load_level_map(parent, &model, &map->origin.desc), &options->added);
    }
    const s2d_world_level *level =
        s2d_require_one_of(base, "name") && (is_world(parent) || s2d_fail(__func__, "a level must be a world's child"))
            ? s2d_world_find_level(parent, options->desc.level)
            : NULL;
    if (!level || (s2d_is_alive(level->map) && !s2d_fail(__func__, "the world has that level already"))) {
        return (s2d_variant){0};
    }
    const s2d_node map = s2d_world_load_level(parent, options->desc.level);
    if (map.scene) {
        level_of(map)->pinned = !options->streamed;
    }
    return finish_map(file, map, &options->added);
}

static const s2d_property_desc level_members[] = {{"name", S2D_VARIANT_TEXT, S2D_FIELD(map_options, desc.level)},
                                                  {"streamed", S2D_VARIANT_BOOL, S2D_FIELD(map_options, streamed)},
                                                  TILE_MEMBERS};

const s2d_definition s2d_level_definition = {
    "level",
    {"level", S2D_VARIANT_NODE, .size = sizeof(map_options), S2D_MEMBERS(level_members)},
    describe_level,
    create_level,
    is_level};

/* ---- Emitters ---- */

static const struct s2d_emitter_file *emitter_file_of(s2d_node node) {
    return s2d_kind_of(node.scene, node.index) == s2d_emitter_kind()
               ? ((const s2d_emitter *)s2d_data_of(node.scene, node.index))->file.file
               : NULL;
}

static bool is_loaded_emitter(s2d_node node) {
    return emitter_file_of(node) != NULL;
}

static bool describe_particles(s2d_scene_file *file, s2d_variant thing, s2d_options *options) {
    (void)file;
    options->file = s2d_emitter_file_path(emitter_file_of(thing.node));
    return true;
}

static s2d_variant create_particles(s2d_scene_file *file, const s2d_options *options, s2d_node parent) {
    (void)file;
    return !options->element || s2d_require_one_of(options, "file")
               ? (s2d_variant){S2D_VARIANT_NODE, .node = s2d_emitter_load(parent, options->file)}
               : (s2d_variant){0};
}

static const s2d_property_desc particle_members[] = {S2D_FILE_MEMBER};

const s2d_definition s2d_particles_definition = {
    "particles",
    {"particles", S2D_VARIANT_NODE, .size = sizeof(s2d_options), S2D_MEMBERS(particle_members)},
    describe_particles,
    create_particles,
    is_loaded_emitter};
