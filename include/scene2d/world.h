/** @file
 * Worlds: the levels of an LDtk project, or the maps of a Tiled .world file, at their places. They need the formats
 * component.
 *
 *     s2d_node world = s2d_world_load(root, "island.ldtk", &(s2d_world_desc){.on_load = spawn_enemies});
 *     s2d_world_stream(world, &camera, 1, NULL); // in each frame
 *
 * A level that is loaded is a map, as map.h describes, and a child of the world's node. The world's space has a unit to
 * a pixel, and the editor's (0, 0). Its y runs up, so a level below that point has a negative one. */
#ifndef SCENE2D_WORLD_H
#define SCENE2D_WORLD_H

#include <scene2d/map.h>

S2D_BEGIN_DECLS

/** The most levels in a world. */
#define S2D_MAX_WORLD_LEVELS 65536

/** A level, whether it is loaded or not. It lasts as long as the world's node. */
typedef struct s2d_world_level {
    const struct s2d_world_level *next; /**< In the file's order, or NULL. */
    const char *name;                   /**< LDtk's identifier, or the map's file as the world names it. */
    const char *iid;                    /**< LDtk's, or "". */
    const char *path;                   /**< Of its map or project. */
    const s2d_property *properties;     /**< An LDtk level's fields, or NULL. */
    s2d_rect bounds;                    /**< In the world's space. */
    int depth;                          /**< LDtk's world layer, such as a floor of a house. Otherwise 0. */
    s2d_node map; /**< The null node while it is not loaded. Stale if the game has destroyed it. */
} s2d_world_level;

/** Hears of a level whose `map` has just been loaded, or is about to be destroyed. It may call anything. */
typedef void (*s2d_world_fn)(void *user, s2d_node world, const s2d_world_level *level);

/** Options for s2d_world_load(). */
typedef struct s2d_world_desc {
    s2d_map_desc map;     /**< For each level. Its `level` is ignored. */
    const char *name;     /**< Which of an LDtk project's worlds, by its name or its iid. Default: the first. */
    s2d_world_fn on_load; /**< Optional. The place to add what the game keeps under the level's nodes. */
    s2d_world_fn on_drop; /**< Optional. It does not run when the world's node is destroyed. */
    void *user;           /**< Given to both functions. */
} s2d_world_desc;

/** A world as its file describes it. */
typedef struct s2d_world_info {
    const char *name;               /**< Among several in an LDtk project, or "". */
    const s2d_world_level *levels;  /**< The first, or NULL. */
    s2d_rect bounds;                /**< Around all levels, to keep a camera in. */
    s2d_color background;           /**< LDtk's colour around the levels. No node draws it. */
    const char *const *world_names; /**< Of all worlds in the file. */
    size_t world_count;             /**< The length of `world_names`. */
} s2d_world_info;

/** Reads where a world's levels are, into a new node. It loads none of them. LDtk's horizontal and vertical layouts put
 * levels edge to edge. A Tiled world's patterns need the file system, since a file reader cannot list a folder. */
S2D_API s2d_node s2d_world_load(s2d_node parent, const char *path, const s2d_world_desc *desc);
/** A world's records. A clone of a world has the maps that were loaded, but no records: these calls fail on it. */
S2D_API const s2d_world_info *s2d_world_get_info(s2d_node world);
/** The first level with that name or iid. Fails if there is none. */
S2D_API const s2d_world_level *s2d_world_find_level(s2d_node world, const char *name);
/** The first level of a depth that holds a point of the world's space. NULL with no error if there is none. */
S2D_API const s2d_world_level *s2d_world_find_level_at(s2d_node world, float x, float y, int depth);

/** Loads a level by its name or iid, unless it is loaded, and returns its map. Streaming will not drop it. */
S2D_API s2d_node s2d_world_load_level(s2d_node world, const char *name);
/** Destroys a level's map, with whatever the game has put under it. Succeeds for one that is not loaded. */
S2D_API bool s2d_world_drop_level(s2d_node world, const char *name);

/** Options for s2d_world_stream(). */
typedef struct s2d_stream_desc {
    /** Levels this near to a view are loaded, and those twice as far are dropped, in the world's units. Default: half
     * the view's longer side. */
    float margin;
    int depth; /**< Of the levels to have. Those of other depths are dropped. */
} s2d_stream_desc;

/** Loads the levels around up to 16 cameras, and drops the rest. Call it in each frame, after the cameras have moved.
 * All levels in view are loaded at once, and of those in the margin one in each call. A level that fails to load fails
 * the call, stops no other, and is not tried again until the cameras have left it. */
S2D_API bool s2d_world_stream(s2d_node world, s2d_camera *const *cameras, size_t count, const s2d_stream_desc *desc);

S2D_END_DECLS

#endif
