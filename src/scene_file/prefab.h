/* The inside of s2d_prefab. Each reading of its file is a version, which is built once as a model in a scene of its
 * own. Instances are cloned from the model, saved as what differs from it, and reloaded by what differs between two.
 * A file that is loaded only once is built straight into its place, and gets its model if the store is reloaded. */
#ifndef S2D_SCENE_FILE_PREFAB_H
#define S2D_SCENE_FILE_PREFAB_H

#include "assets/source.h"
#include "base/refcount.h"
#include "scene_file/nodes.h"
#include "scene_file/reader.h"

#include <scene2d/scene_file.h>

/* An instance inside a model, at any depth. */
typedef struct s2d_nested_instance {
    struct s2d_prefab_version *version; /* held through `uses` */
    size_t first;                       /* its parts are a range of the model's */
    size_t outer;                       /* the index plus 1 of the one that it is inside, or 0 */
} s2d_nested_instance;

/* A property that a clone does not get, such as a playing animation. */
typedef struct s2d_fixup {
    s2d_binding model;
    size_t part;
} s2d_fixup;

typedef struct s2d_prefab_version {
    s2d_prefab *prefab;
    uint32_t holds;
    struct s2d_prefab_version *next; /* in a list of those to build or to free */
    s2d_document *document;          /* kept only while something may yet be built from it */
    s2d_asset_set assets;
    S2D_ARRAY(struct s2d_prefab_version *) uses; /* held */
    s2d_string_map uses_by_name;                 /* as the document spells them */

    size_t node_count, bytes; /* of one instance, towards the limits */
    int depth;                /* of the longest chain of files from it */
    uint64_t file_hash;
    bool has_maps; /* which a clone would have no records of */
    bool has_players;

    s2d_scene *scene; /* NULL until there is a model. Until then, `parts` and `cameras` are null too */
    /* The nodes that the file makes, with the top first. Those that overrides remove are stale. A map's own are not
     * among them, as they change with its file. */
    s2d_node_array parts;
    s2d_camera_array cameras;
    S2D_ARRAY(s2d_nested_instance) nested;

    s2d_slot_array clone_order; /* the part that each node is, in the order of a walk, or UINT32_MAX */
    S2D_ARRAY(s2d_fixup) fixups;
    bool fixups_have_references;
} s2d_prefab_version;

struct s2d_prefab {
    s2d_assets *assets;
    s2d_dependent in_store;
    s2d_refcount refs;
    bool is_private; /* to one s2d_node_load() or s2d_scene_load(), and so not in the cache */
    s2d_reloadable file;
    s2d_prefab_version *version; /* the latest */
    s2d_list instances;          /* but for those inside another, which follow that */
    char path[];
};

/* A version that is held from outside its prefab holds that too. */
static inline void s2d_hold_version(s2d_prefab_version *version) {
    version->holds++;
    s2d_ref_hold(&version->prefab->refs);
}

/* ---- prefab.c ---- */

/* It may run the game's code. */
void s2d_drop_version(s2d_prefab_version *version);
/* With one reference. */
s2d_prefab *s2d_open_prefab(s2d_assets *assets, const char *path, bool is_private);
/* Gives it a new version. On failure it keeps the old one. A private one's first is not built. */
bool s2d_read_prefab(s2d_prefab *prefab);
/* Has it reloaded after the maps in its model, or their changes would be taken for its own. */
void s2d_watch_prefab(s2d_prefab *prefab);
/* Once no more copies will be built from a private prefab's version. */
void s2d_close_document(s2d_prefab_version *version);
/* Whether it has an instance of that file, at any depth, or is of it. */
bool s2d_version_uses(const s2d_prefab_version *version, const char *path);
/* Of two normalised paths. */
bool s2d_is_same_file(const s2d_assets *assets, const char *a, const char *b);

/* ---- build.c ---- */

/* Gives the version its model, unless it has one. Its `uses` are built already. `earlier` may be NULL. */
bool s2d_build_model(s2d_prefab_version *version, const s2d_prefab_version *earlier);
/* The first build, under a parent of the game's. It leaves the nodes and cameras in the version, for the caller to
 * take. With `is_scene`, a whole scene's file goes into the root and its cameras. */
bool s2d_build_in_place(s2d_prefab_version *version, s2d_node parent, bool is_scene);
/* Builds the document again. Each of these destroys what it has made if it fails, but for what is in a root. */
bool s2d_build_copy(s2d_prefab_version *version, s2d_node parent, s2d_node *parts);

/* ---- copies.c ---- */

bool s2d_prepare_cloning(s2d_prefab_version *version);
/* Makes the nodes of an instance, and writes its zeroed `parts`. The caller has entered the scene. */
bool s2d_copy_model(s2d_prefab_version *version, s2d_node parent, s2d_node *parts);
/* Also pairs the nodes of the maps among them. Free the pairing's nodes whether this succeeds or not. */
bool s2d_pair_parts(s2d_pairing *pairing, const s2d_node *models, const s2d_node *parts, size_t count);

/* ---- reload.c ---- */

void s2d_prepare_prefab(s2d_reloadable *file);
bool s2d_reload_prefab(s2d_reloadable *file, s2d_reload_stats *stats);
/* After a subtree was written to a file, whose bytes have that hash. */
void s2d_follow_save(s2d_node top, const char *path, uint64_t hash);

#endif
