/* Gathers a map's Tiled tilesets into one, under the map's gids. */
#include "importers/tiled/builder.h"

#include "assets/texture.h"
#include "base/error.h"

#define NO_END UINT32_MAX

/* A tileset's tiles from the id `start` to just before `end`, and the id that the first of them gets. */
typedef struct tile_run {
    const s2d_tiled_tileset *source;
    uint32_t start, end;
    s2d_tile first;
} tile_run;

static bool add_sheet(const s2d_map_builder *builder, const tile_run *run) {
    const s2d_tiled_tileset *source = run->source;
    s2d_texture *texture = s2d_map_load_image(builder, &source->image, source->place);
    const bool added = texture && s2d_tileset_append_sheet(builder->tileset, run->first, texture, &source->sheet,
                                                           run->start, run->end, source->place);
    const int columns = added ? s2d_count_sheet_tiles(texture->width, source->sheet.tile_width, &source->sheet) : 0;
    if (added && run->start == 0 && source->columns && columns != source->columns) {
        s2d_log(builder->hooks, S2D_LOG_WARNING,
                "%s: it was saved with %d columns, but its image now has %d, so tiles may be mixed up", source->place,
                source->columns, columns);
    }
    s2d_texture_release(texture);
    return added;
}

/* As in Tiled, a sub-rectangle is cut off at the image's edges. */
static s2d_frame *cut_picture(s2d_texture *texture, const s2d_tiled_tile *tile, const char *place) {
    const s2d_vec2 room = {(float)texture->width - tile->rect.x, (float)texture->height - tile->rect.y};
    s2d_rect rect = tile->rect;
    rect.w = rect.w > 0 ? s2d_min(rect.w, room.x) : room.x;
    rect.h = rect.h > 0 ? s2d_min(rect.h, room.y) : room.y;
    if (rect.w <= 0 || rect.h <= 0) {
        s2d_fail(place, "tile %u starts at (%g, %g), outside its image of %d x %d", tile->id, rect.x, rect.y,
                 texture->width, texture->height);
        return NULL;
    }
    if (rect.x == 0 && rect.y == 0 && rect.w == room.x && rect.h == room.y) {
        return s2d_frame_retain(s2d_texture_get_frame(texture)); /* which follows a reload to a new size */
    }
    s2d_frame *frame = s2d_frame_create(texture, &(s2d_frame_desc){.rect = rect});
    if (!frame) {
        s2d_fail_within(place);
    }
    return frame;
}

static bool add_collection(const s2d_map_builder *builder, const tile_run *run) {
    const s2d_tiled_tileset *source = run->source;
    bool added = true;
    for (size_t i = 0; added && i < source->tile_count; i++) {
        const s2d_tiled_tile *tile = &source->tiles[i];
        if (tile->id >= run->start && tile->id < run->end && s2d_tiled_has_image(&tile->image)) {
            s2d_texture *texture = s2d_map_load_image(builder, &tile->image, source->place);
            s2d_frame *frame = texture ? cut_picture(texture, tile, source->place) : NULL;
            added = frame && s2d_tileset_append(builder->tileset, run->first + (tile->id - run->start), frame,
                                                &source->sheet.tiles, source->place);
            s2d_frame_release(frame);
            s2d_texture_release(texture);
        }
    }
    return added;
}

static bool add_run(const s2d_map_builder *builder, const tile_run *run) {
    s2d_tileset *tileset = builder->tileset;
    const size_t count_before = tileset->tiles.count;
    if (!(s2d_tiled_has_image(&run->source->image) ? add_sheet(builder, run) : add_collection(builder, run))) {
        return false;
    }
    for (size_t i = count_before; i < tileset->tiles.count; i++) {
        tileset->tiles.items[i].source = builder->id_ranges[run->source->index].record;
        tileset->tiles.items[i].local_id = tileset->tiles.items[i].id - run->first + run->start;
    }
    return true;
}

s2d_tile_info *s2d_map_find_tile(const s2d_map_builder *builder, const s2d_tiled_tileset *tileset, s2d_tile local) {
    const s2d_tile_id_range *ids = &builder->id_ranges[tileset->index];
    const uint32_t id = S2D_TILE_ID(local);
    const s2d_tile tile = id < ids->gid_count ? tileset->first_gid + id : ids->first_extra + (id - ids->gid_count);
    s2d_tile_info *info = s2d_tileset_find(builder->tileset, tile);
    return info && info->source == ids->record && info->local_id == id ? info : NULL;
}

static void add_animation(const s2d_map_builder *builder, const s2d_tiled_tileset *source, const s2d_tiled_tile *tile,
                          s2d_tile_info *info) {
    for (size_t i = 0; i < tile->step_count; i++) {
        const s2d_tile_info *shown = s2d_map_find_tile(builder, source, tile->steps[i].tile);
        if (!shown) {
            s2d_log(builder->hooks, S2D_LOG_WARNING,
                    "%s: tile %u is not animated, as it would show tile %u, which is absent", source->place, tile->id,
                    tile->steps[i].tile);
            return;
        }
        tile->steps[i].tile = shown->id;
    }
    info->steps = tile->step_count ? tile->steps : NULL;
    info->step_count = tile->step_count;
}

/* Collision shapes are relative to the tile's picture, or to one isometric cell at its bottom-left. */
static bool add_shapes(const s2d_map_builder *builder, const s2d_tiled_tileset *source, const s2d_tiled_tile *tile,
                       s2d_tile_info *info) {
    const bool isometric = source->isometric_cell.x > 0 && source->isometric_cell.y > 0;
    const s2d_vec2 cell = isometric ? source->isometric_cell : s2d_frame_world_size(info->frame);
    const s2d_tile_grid grid = {.rows = 1,
                                .cell_width = cell.x,
                                .cell_height = cell.y,
                                .orientation = isometric ? S2D_ORIENTATION_ISOMETRIC : S2D_ORIENTATION_ORTHOGONAL};
    const s2d_affine projection = s2d_map_projection(&grid, (s2d_vec2){0, cell.y});
    const s2d_map_object **link = &info->shapes;
    for (const s2d_tiled_object *shape = tile->shapes; shape; shape = shape->next) {
        s2d_map_object *object = s2d_map_allocate(builder, 1, sizeof *object);
        if (!object || !s2d_map_describe_object(builder, shape, &projection,
                                                (s2d_vec2){0, shape->shape == S2D_OBJECT_TILE ? 0 : 1}, object)) {
            return false;
        }
        *link = object;
        link = &object->next;
    }
    return true;
}

/* The properties of a tile with no picture are dropped, since no cell or object can show it. */
static bool describe_tiles(const s2d_map_builder *builder, const s2d_tiled_tileset *source) {
    for (size_t i = 0; i < source->tile_count; i++) {
        const s2d_tiled_tile *tile = &source->tiles[i];
        s2d_tile_info *info = s2d_map_find_tile(builder, source, tile->id);
        if (info) {
            info->class_name = tile->tag.class_name;
            info->properties = tile->tag.properties;
            add_animation(builder, source, tile, info);
            if (!add_shapes(builder, source, tile, info)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_gid_runs(s2d_map_builder *builder) {
    const s2d_map_tileset **link = &builder->info->tilesets;
    for (const s2d_tiled_tileset *source = builder->source->tilesets; source; source = source->next) {
        s2d_map_tileset *record = s2d_map_allocate(builder, 1, sizeof *record);
        if (!record) {
            return false;
        }
        *record = (s2d_map_tileset){NULL, source->tag.name, source->tag.class_name, source->tag.properties,
                                    source->first_gid};
        *link = record;
        link = &record->next;

        const uint32_t next_gid = source->next ? source->next->first_gid : 0;
        const uint32_t count = !source->first_gid ? 0 : next_gid ? next_gid - source->first_gid : NO_END;
        builder->id_ranges[source->index] = (s2d_tile_id_range){record, count, 0};
        if (count > 0 && !add_run(builder, &(tile_run){source, 0, count, source->first_gid})) {
            return false;
        }
    }
    return true;
}

/* Whether a tileset may have tiles past its gids. Cutting a sheet again to find out would repeat its warnings. */
static bool may_have_extra_tiles(const s2d_map_builder *builder, const s2d_tiled_tileset *source, uint32_t gid_count) {
    if (gid_count == 0 || !s2d_tiled_has_image(&source->image)) {
        return gid_count != NO_END;
    }
    const s2d_texture *texture = s2d_map_find_tile(builder, source, 0)->frame->texture;
    return (int64_t)s2d_count_sheet_tiles(texture->width, source->sheet.tile_width, &source->sheet) *
               s2d_count_sheet_tiles(texture->height, source->sheet.tile_height, &source->sheet) >
           gid_count;
}

bool s2d_map_build_tilesets(s2d_map_builder *builder) {
    builder->id_ranges =
        s2d_arena_allocate(&builder->source->arena, builder->source->tileset_count, sizeof *builder->id_ranges);
    if (!builder->id_ranges) {
        return s2d_fail_within(builder->path);
    }
    bool built = add_gid_runs(builder);
    builder->first_extra = s2d_tileset_free_id(builder->tileset);
    for (const s2d_tiled_tileset *source = builder->source->tilesets; built && source; source = source->next) {
        s2d_tile_id_range *ids = &builder->id_ranges[source->index];
        ids->first_extra = s2d_tileset_free_id(builder->tileset);
        ids->record->first_tile = ids->gid_count ? source->first_gid : ids->first_extra;
        built = (!may_have_extra_tiles(builder, source, ids->gid_count) ||
                 add_run(builder, &(tile_run){source, ids->gid_count, NO_END, ids->first_extra})) &&
                describe_tiles(builder, source);
    }
    return built;
}
