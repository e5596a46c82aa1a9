/** @file
 * Meshes: nodes that draw textured triangles with a colour at each vertex, for a skeleton or a cloth.
 *
 * Vertices are in the node's space. Their UVs are from 0 to 1: a texture does not repeat. Triangles are drawn in order,
 * whichever way they face. A mesh allocates only when it is given more than it has room for. It blends as one picture.
 * It also fades as one, by its opacity or by an alpha that all its vertices share. */
#ifndef SCENE2D_MESH_H
#define SCENE2D_MESH_H

#include <scene2d/kind.h>
#include <scene2d/node.h>

S2D_BEGIN_DECLS

/** A mesh with no triangles yet. It holds its texture. NULL is plain white. */
S2D_API s2d_node s2d_mesh_create(s2d_node parent, s2d_texture *texture);
/** Shows another texture, or plain white for NULL. */
S2D_API bool s2d_mesh_set_texture(s2d_node mesh, s2d_texture *texture);
/** Its texture, borrowed, or NULL. */
S2D_API s2d_texture *s2d_mesh_get_texture(s2d_node mesh);

/** Copies vertices, and three indices for each triangle. With NULL for `indices`, each three vertices are one. */
S2D_API bool s2d_mesh_set_triangles(s2d_node mesh, const s2d_vertex *vertices, size_t vertex_count,
                                    const uint16_t *indices, size_t index_count);
/** Replaces `count` of its vertices from `first` on, and keeps the indices. */
S2D_API bool s2d_mesh_set_vertices(s2d_node mesh, size_t first, const s2d_vertex *vertices, size_t count);
/** Makes room ahead of time, for a mesh that will grow. */
S2D_API bool s2d_mesh_reserve(s2d_node mesh, size_t vertex_count, size_t index_count);

/** Some triangles in a row that are drawn in a way of their own, as another library's skeleton hands them out. */
typedef struct s2d_mesh_part {
    size_t triangle_count; /**< From where the part before it ends. */
    s2d_texture *texture;  /**< Which the mesh holds. Default: the mesh's. */
    s2d_blend blend;       /**< Default: the node's. */
    s2d_color dark;        /**< A second tint: black turns to this, as white does to the vertices' colour. */
} s2d_mesh_part;

/** Copies its parts. Triangles after the last are drawn as usual. With parts, only its opacity fades it as one. */
S2D_API bool s2d_mesh_set_parts(s2d_node mesh, const s2d_mesh_part *parts, size_t count);
/** How many parts it has. */
S2D_API size_t s2d_mesh_count_parts(s2d_node mesh);
/** Its parts, borrowed until it is next changed. */
S2D_API const s2d_mesh_part *s2d_mesh_get_parts(s2d_node mesh);

/** How many vertices it has. */
S2D_API size_t s2d_mesh_count_vertices(s2d_node mesh);
/** Its vertices, borrowed until it is next changed. */
S2D_API const s2d_vertex *s2d_mesh_get_vertices(s2d_node mesh);
/** How many indices it has. */
S2D_API size_t s2d_mesh_count_indices(s2d_node mesh);
/** Its indices, borrowed until it is next changed. NULL if it was given none. */
S2D_API const uint16_t *s2d_mesh_get_indices(s2d_node mesh);

S2D_END_DECLS

#endif
