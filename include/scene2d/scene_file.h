/** @file
 * Scene files: a subtree or a whole scene as readable JSON. A *prefab* is such a file, ready to be spawned many times.
 * Loading needs the formats component, and s2d_assets_reload() follows changes to the files.
 *
 *     s2d_prefab *slime = s2d_prefab_load(assets, "slime.scene.json");
 *     s2d_node_set_position(s2d_prefab_spawn(slime, level), 40, 16);
 *     s2d_node_save(level, "level.scene.json"); // it names the slime's file, and has only the position
 *
 * A file has the properties of reflection.h, and names its assets by paths from its own folder. It has no callbacks,
 * user data or running actions. */
#ifndef SCENE2D_SCENE_FILE_H
#define SCENE2D_SCENE_FILE_H

#include <scene2d/kind.h>

S2D_BEGIN_DECLS

/** The version of the format that is written, and the latest that is read. */
#define S2D_SCENE_FILE_VERSION 1

/** The most nodes in a scene file, with those of its instances. */
#define S2D_MAX_SCENE_FILE_NODES 2097152
/** The most bytes that its instances, particles, tiles and render targets may come to. */
#define S2D_MAX_SCENE_FILE_BYTES 1073741824
/** The most levels of nodes in it. An instance counts as one, and an override in it as one more. */
#define S2D_MAX_SCENE_FILE_DEPTH 100
/** The most cameras in it. */
#define S2D_MAX_SCENE_FILE_CAMERAS 256
/** The most files in a chain where each instances the next. */
#define S2D_MAX_PREFAB_DEPTH 32

/** For a viewer, which lacks the game's code: a node of an unknown kind is then loaded with a warning, with only the
 * properties that all nodes have. It draws nothing, and cannot be saved. */
S2D_API bool s2d_assets_set_allow_unknown_kinds(s2d_assets *assets, bool allow);
/** Whether they are loaded. Default: a kind that s2d_assets_add_kind() has not added is an error. */
S2D_API bool s2d_assets_get_allow_unknown_kinds(const s2d_assets *assets);

/** Writes a node and its subtree. An instance of a prefab, a map and a loaded emitter are written as their file's path
 * and what differs from it. An instance that is saved over its own prefab becomes that prefab.
 *
 * It fails, and names the node, for what no file can give back: a texture or a font from memory, or a reference to a
 * camera or to a node outside the subtree. A failure leaves an existing file as it was. */
S2D_API bool s2d_node_save(s2d_node node, const char *path);
/** Reads a file into a new subtree, without the file's cameras. Unlike an instance of a prefab, it keeps no link to
 * the file, and is saved in full. On failure it adds nothing. */
S2D_API s2d_node s2d_node_load(s2d_node parent, const char *path);
/** Writes the root, its subtree and all cameras. */
S2D_API bool s2d_scene_save(s2d_scene *scene, const char *path);
/** A new scene from a file. A file with no cameras is loaded under the root. `assets` may be NULL, as in
 * s2d_scene_desc. */
S2D_API s2d_scene *s2d_scene_load(s2d_assets *assets, const char *path);

/** A scene file that has been read, with its assets. Its store owns it. */
typedef struct s2d_prefab s2d_prefab;

/** Reads a scene file. The same normalised path gives the same prefab. Each load is one reference, as with textures,
 * and instances hold their own. */
S2D_API s2d_prefab *s2d_prefab_load(s2d_assets *assets, const char *path);
/** Takes one more reference, and returns `prefab`. */
S2D_API s2d_prefab *s2d_prefab_retain(s2d_prefab *prefab);
/** Gives up one reference. NULL is ignored. */
S2D_API void s2d_prefab_release(s2d_prefab *prefab);
/** The normalised path of its file. */
S2D_API const char *s2d_prefab_get_path(const s2d_prefab *prefab);
/** A new instance, for the cost of a clone, with its animations playing. Instances share the prefab's assets. One that
 * has a map or a world in it reads that again. */
S2D_API s2d_node s2d_prefab_spawn(s2d_prefab *prefab, s2d_node parent);
/** The prefab that it is the top node of an instance of, borrowed. NULL with no error for any other node. */
S2D_API s2d_prefab *s2d_node_get_prefab(s2d_node node);

/** Writes the format's JSON Schema, with the store's kinds in it, for an editor to complete and check files by. */
S2D_API bool s2d_assets_save_schema(s2d_assets *assets, const char *path);

S2D_END_DECLS

#endif
