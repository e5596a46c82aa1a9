/* A mesh's properties. */
#include "scene/property_rows.h"

typedef struct triangles {
    const s2d_vertex *vertices;
    size_t vertex_count;
    const uint16_t *indices; /* with none, each three vertices are one */
    size_t index_count;
} triangles;

static triangles triangles_of(s2d_node node) {
    const uint16_t *indices = s2d_mesh_get_indices(node);
    return (triangles){s2d_mesh_get_vertices(node), s2d_mesh_count_vertices(node), indices,
                       indices ? s2d_mesh_count_indices(node) : 0};
}

static bool change_triangles(s2d_node node, const triangles *given) {
    const triangles all = given ? *given : (triangles){0};
    return s2d_mesh_set_triangles(node, all.vertices, all.vertex_count, all.index_count ? all.indices : NULL,
                                  all.index_count);
}

/* clang-format off */
#define S2D_STRUCT s2d_vertex
static const s2d_property_desc vertex_members[] = {
    S2D_MEMBER(position, VEC2, "position"),
    S2D_MEMBER(uv, VEC2, "uv"),
    S2D_MEMBER(color, COLOR, "color", S2D_WHITE)};
#undef S2D_STRUCT

#define S2D_STRUCT triangles
static const s2d_property_desc triangle_members[] = {
    S2D_MEMBER(vertices, LIST, "vertices", .count_offset = offsetof(triangles, vertex_count),
               S2D_ITEM(RECORD, s2d_vertex, .name = "vertex", S2D_MEMBERS(vertex_members))),
    S2D_MEMBER(indices, LIST, "indices", .count_offset = offsetof(triangles, index_count),
               S2D_ITEM(INT, uint16_t, .name = "index", .max = UINT16_MAX))};

#undef S2D_STRUCT

#define S2D_STRUCT s2d_mesh_part
static const s2d_property_desc part_members[] = {
    S2D_MEMBER(triangle_count, INT, "triangle-count", .max = INT32_MAX),
    S2D_MEMBER(texture, TEXTURE, "texture"),
    S2D_MEMBER(blend, ENUM, "blend", .names = s2d_blend_names),
    S2D_MEMBER(dark, COLOR, "dark")};

#define ROWS(ROW) \
    ROW(texture, TEXTURE, s2d_mesh_get_texture(node), s2d_mesh_set_texture(node, value), "texture") \
    ROW(triangles, RECORD, S2D_LEND(triangles, triangles_of(node)), change_triangles(node, value), \
        "triangles", S2D_RECORD(triangles, triangle_members), S2D_ZEROED) \
    ROW(parts, LIST, ((s2d_variant_list){s2d_mesh_get_parts(node), s2d_mesh_count_parts(node)}), \
        s2d_mesh_set_parts(node, value.items, value.count), \
        "parts", S2D_ITEM(RECORD, s2d_mesh_part, .name = "part", S2D_MEMBERS(part_members)))
S2D_DEFINE_ROWS(s2d_mesh_rows, ROWS)
