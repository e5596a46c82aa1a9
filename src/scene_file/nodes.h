/* What the reading and the writing of a scene file's nodes agree on. */
#ifndef S2D_SCENE_FILE_NODES_H
#define S2D_SCENE_FILE_NODES_H

#include "formats/document/document.h"
#include "scene_file/values.h"

/* What the record of an instance counts as, towards S2D_MAX_SCENE_FILE_BYTES. */
enum { S2D_INSTANCE_BYTES = 128 };

/* The keys of a node that are not properties. It ends with NULL. */
extern const char *const s2d_node_keys[];

/* Stands in for a kind that the store lacks. */
extern const s2d_kind s2d_unknown_kind;

bool s2d_is_node_key(const char *key);
/* By its name in a file. */
s2d_node s2d_create_named_kind(s2d_node parent, const s2d_element *name);
/* Whether a file leaves it unnamed. The clone of a map or a world is a plain node too. */
bool s2d_is_plain_kind(const s2d_kind *kind);
/* Fails unless a file can name the kind, and tell its properties from its own keys. */
bool s2d_check_savable_kind(const s2d_kind *kind, const char *call);
/* Fails unless the node is alive, and a game's rows for it are sound. */
bool s2d_check_rows(s2d_node node);
bool s2d_check_node_count(size_t count);
/* What a node holds far more memory for than a file needs text. */
size_t s2d_weigh_node(s2d_node node);
/* In the order of their creation. */
bool s2d_list_saved_cameras(const s2d_scene *scene, s2d_camera_array *cameras);
/* Keeps the last error. It passes over a node that is stale or null, and a root. */
void s2d_destroy_quietly(s2d_node node);

#endif
