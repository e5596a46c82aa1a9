/* A map's node, whichever editor made the map. */
#ifndef S2D_IMPORTERS_MAP_MAP_H
#define S2D_IMPORTERS_MAP_MAP_H

#include "assets/source.h"
#include "base/name_index.h"

#include <scene2d/kind.h>
#include <scene2d/map.h>

/* What an editor's importer is given. It builds nodes under `node`, and records in the arena of the info's tileset. */
typedef struct s2d_map_job {
    const s2d_map_desc *desc; /* with its texture's defaults filled in */
    const char *path;
    s2d_document *document;
    s2d_reloadable *files; /* to open any others with */
    s2d_map_info *info;
    s2d_node node;
} s2d_map_job;

bool s2d_build_tiled_map(const s2d_map_job *job);
bool s2d_build_ldtk_level(const s2d_map_job *job);

enum { S2D_MAP_PROPERTIES = 17 };

/* A node that the map's file gave, as opposed to one of the game's. */
typedef struct s2d_map_part {
    s2d_node node;
    uint64_t key;                /* the same in the next version of the file */
    struct s2d_map_part *parent; /* NULL under the map's own node */
    s2d_map_layer *layer;        /* the record that it has, if any */
    s2d_map_object *object;
    uint32_t child_count, hashes[S2D_MAP_PROPERTIES]; /* of the values that the file gave it */
} s2d_map_part;

typedef struct s2d_repeating_image {
    const s2d_map_layer *layer;
    s2d_vec2 size; /* of its image, when its repeat was last set */
    struct s2d_repeating_image *next;
} s2d_repeating_image;

/* One version of a map. It lies in its tileset's arena, and holds that. */
typedef struct s2d_map_records {
    s2d_map_info info;
    s2d_tileset *tileset;
    s2d_map_object **by_id, **by_node;
    size_t object_count;
    s2d_name_index layers, objects, classes;
    s2d_repeating_image *repeating;
    s2d_map_part *parts; /* parents first */
    size_t part_count;

    struct s2d_map_records *earlier; /* the version before a reload, into which the game may still point */
} s2d_map_records;

/* Where a map or a world comes from. It owns its texts, and holds its fonts. */
typedef struct s2d_map_origin {
    const char *path;
    s2d_map_desc desc;
    s2d_arena arena;
} s2d_map_origin;

/* The kind's data. All zero in a clone. */
typedef struct s2d_map {
    s2d_node node;
    s2d_map_origin origin;
    s2d_reloadable files;
    s2d_map_records *records;
    bool keeps_origin;        /* in its place when a reload changes the size, as a world wants */
    uint64_t assets_revision; /* when the repeats were set */
} s2d_map;

extern const s2d_kind s2d_map_kind;

/* ---- load.c ---- */

/* Checks a desc, which may be NULL. Free `origin` whether this succeeds or not. */
bool s2d_map_origin_set(s2d_map_origin *origin, s2d_assets *assets, const char *path, const s2d_map_desc *desc,
                        const char *call);
void s2d_map_origin_free(s2d_map_origin *origin);
/* Reads the map's files, and builds its layers under `node`. On failure some may be left there. */
s2d_map_records *s2d_map_build(s2d_map *map, s2d_node node);

/* ---- records.c ---- */

bool s2d_map_index_records(s2d_map_records *records);
/* After objects have been given other nodes. */
void s2d_map_index_nodes(const s2d_map_records *records);

/* ---- reload.c ---- */

/* Notes the nodes under `top` as they are now. */
bool s2d_map_list_parts(s2d_map_records *records, s2d_node top);
bool s2d_map_reload(s2d_reloadable *files, s2d_reload_stats *stats);

/* reload_tiles.c. On failure the old layer is as it was. */
bool s2d_map_take_tiles(s2d_node old, s2d_node fresh);
/* Only the game sets those, so the new version's tileset has none. */
bool s2d_map_carry_y_sort_offsets(const s2d_tileset *from, s2d_tileset *to);

#endif
