/* The mesh kind. */
#include "assets/store.h"
#include "assets/texture.h"
#include "base/box_tree.h"
#include "batch/isolation.h"
#include "batch/parts.h"
#include "nodes/mesh/triangle_pairs.h"
#include "scene/kinds.h"
#include "scene/lifetime.h"

#include <scene2d/mesh.h>

#include <string.h>

/* A mesh with no more is emitted whole, and so is never asked for again because the camera moved. */
enum { MOST_TRIANGLES_EMITTED_WHOLE = 256 };

typedef struct mesh_data {
    const s2d_allocator *allocator;
    s2d_texture *texture; /* held, or NULL */
    S2D_ARRAY(s2d_vertex) vertices;
    S2D_ARRAY(uint16_t) indices;
    S2D_ARRAY(s2d_mesh_part) parts; /* their textures are held */
    bool indexed;
    size_t alpha_steps; /* vertices whose alpha is not that of the one before */

    /* For a large mesh: where its triangles are, and with indices, the range of their vertices' numbers on x. */
    s2d_box_tree places, numbers;
} mesh_data;

static size_t vertex_at(const mesh_data *mesh, size_t corner) {
    return mesh->indexed ? mesh->indices.items[corner] : corner;
}

static s2d_rect bounds(s2d_node node, const void *data) {
    (void)node;
    const mesh_data *mesh = data;
    if (mesh->places.items > 0) {
        return s2d_rect_of_box(s2d_root_box(&mesh->places));
    }
    s2d_box box = S2D_EMPTY_BOX;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        box = s2d_box_with_point(box, mesh->vertices.items[i].position);
    }
    return s2d_rect_of_box(box);
}

static void add_alike(const mesh_data *mesh, s2d_geometry *geometry, s2d_texture *texture, s2d_item_range triangles,
                      bool as_opaque) {
    const size_t count = 3 * triangles.end;
    for (size_t i = 3 * triangles.first; i < count;) {
        size_t numbers[4] = {i, i + 1, i + 2, i + 2};
        if (mesh->indexed) {
            uint16_t quad[4];
            i += s2d_take_triangle_pair(&mesh->indices.items[i], count - i, quad) - 3;
            memcpy(numbers, (size_t[]){quad[0], quad[1], quad[2], quad[3]}, sizeof numbers);
        }
        i += 3;
        s2d_vertex corners[4];
        for (int k = 0; k < 4; k++) {
            corners[k] = mesh->vertices.items[numbers[k]];
            corners[k].color.a = as_opaque ? UINT8_MAX : corners[k].color.a;
        }
        if (!s2d_geometry_add_triangle_pair(geometry, texture, corners)) {
            return;
        }
    }
}

static void add_range(const mesh_data *mesh, s2d_geometry *geometry, s2d_item_range triangles, bool as_opaque) {
    for (size_t i = 0, first = 0; first < triangles.end && i <= mesh->parts.count; i++) {
        const s2d_mesh_part part =
            i < mesh->parts.count ? mesh->parts.items[i] : (s2d_mesh_part){.triangle_count = SIZE_MAX};
        const size_t end = part.triangle_count < triangles.end - first ? first + part.triangle_count : triangles.end;
        if (mesh->parts.count > 0) {
            s2d_geometry_begin_part(geometry, part.blend, part.dark);
        }
        add_alike(mesh, geometry, part.texture ? part.texture : mesh->texture,
                  (s2d_item_range){first > triangles.first ? first : triangles.first, end}, as_opaque);
        first = end;
    }
}

static void add_triangles(const mesh_data *mesh, s2d_geometry *geometry, bool as_opaque) {
    if (mesh->places.items == 0 || !s2d_is_on(geometry->scene, S2D_OPTIMIZE_SPATIAL_INDEX)) {
        add_range(mesh, geometry, (s2d_item_range){0, (mesh->indexed ? mesh->indices.count : mesh->vertices.count) / 3},
                  as_opaque);
        return;
    }
    const s2d_box visible = s2d_box_of_rect(s2d_geometry_get_visible_rect(geometry));
    for (s2d_item_range triangles = {0}; s2d_box_tree_next(&mesh->places, visible, &triangles);) {
        add_range(mesh, geometry, triangles, as_opaque);
    }
}

static void emit(s2d_node node, void *data, s2d_geometry *geometry) {
    (void)node;
    const mesh_data *mesh = data;
    /* One alpha on all its vertices, as when a skeleton's runtime fades it, fades the mesh as one picture. */
    const uint8_t alpha = mesh->vertices.count > 0 && mesh->alpha_steps == 0 && mesh->parts.count == 0
                              ? mesh->vertices.items[0].color.a
                              : UINT8_MAX;
    geometry->composited = true;
    add_triangles(data, geometry, false);
    if ((alpha < UINT8_MAX || s2d_shows_through(geometry)) && s2d_quads_overlap(geometry, 0)) {
        s2d_isolate(geometry);
        s2d_knock_out(geometry, (s2d_color){.a = alpha});
        add_triangles(data, geometry, alpha < UINT8_MAX);
    }
}

static size_t count_in_tree(size_t corners) {
    return corners / 3 > MOST_TRIANGLES_EMITTED_WHOLE ? corners / 3 : 0;
}

static bool reserve(mesh_data *mesh, size_t vertex_count, size_t index_count) {
    return S2D_RESERVE(mesh->allocator, &mesh->vertices, vertex_count) &&
           S2D_RESERVE(mesh->allocator, &mesh->indices, index_count) &&
           s2d_box_tree_reserve(mesh->allocator, &mesh->places,
                                count_in_tree(vertex_count > index_count ? vertex_count : index_count)) &&
           s2d_box_tree_reserve(mesh->allocator, &mesh->numbers, count_in_tree(index_count));
}

/* Those that writing to these vertices could change. */
static size_t count_alpha_steps(const mesh_data *mesh, size_t first, size_t count) {
    size_t steps = 0;
    for (size_t i = first > 0 ? first : 1; i <= first + count && i < mesh->vertices.count; i++) {
        steps += mesh->vertices.items[i].color.a != mesh->vertices.items[i - 1].color.a;
    }
    return steps;
}

static void place_triangles(mesh_data *mesh, s2d_item_range triangles) {
    for (size_t first = triangles.first - triangles.first % S2D_LEAF_ITEMS; first < triangles.end;
         first += S2D_LEAF_ITEMS) {
        s2d_box box = S2D_EMPTY_BOX;
        for (size_t i = 3 * first; i < 3 * s2d_leaf_end(&mesh->places, first); i++) {
            box = s2d_box_with_point(box, mesh->vertices.items[vertex_at(mesh, i)].position);
        }
        *s2d_leaf_box(&mesh->places, first) = box;
    }
    s2d_box_tree_refit(&mesh->places, triangles.first, triangles.end);
}

static void build_trees(mesh_data *mesh) {
    s2d_box_tree_resize(&mesh->places, count_in_tree(mesh->indexed ? mesh->indices.count : mesh->vertices.count));
    place_triangles(mesh, (s2d_item_range){0, mesh->places.items});
    s2d_box_tree_resize(&mesh->numbers, count_in_tree(mesh->indices.count));
    for (size_t i = 0; i < 3 * mesh->numbers.items; i++) {
        s2d_box *leaf = s2d_leaf_box(&mesh->numbers, i / 3);
        *leaf = s2d_box_with_point(i % (3 * (size_t)S2D_LEAF_ITEMS) ? *leaf : S2D_EMPTY_BOX,
                                   (s2d_vec2){mesh->indices.items[i], 0});
    }
    s2d_box_tree_refit(&mesh->numbers, 0, mesh->numbers.items);
}

static void follow_vertices(mesh_data *mesh, size_t first, size_t count) {
    if (!mesh->indexed && mesh->places.items > 0) {
        place_triangles(mesh, (s2d_item_range){first / 3, (first + count + 2) / 3});
    }
    const s2d_box changed = {(float)first, 0, (float)(first + count - 1), 0};
    for (s2d_item_range triangles = {0}; s2d_box_tree_next(&mesh->numbers, changed, &triangles);) {
        place_triangles(mesh, triangles);
    }
}

/* The game may pass the mesh's own array back, so the two may overlap. */
static void copy_bytes(void *to, const void *from, size_t size) {
    if (size > 0 && to && from) {
        memmove(to, from, size);
    }
}

static bool store(mesh_data *mesh, const s2d_vertex *vertices, size_t vertex_count, const uint16_t *indices,
                  size_t index_count, bool indexed) {
    if (!reserve(mesh, vertex_count, index_count)) {
        return false;
    }
    copy_bytes(mesh->vertices.items, vertices, vertex_count * sizeof *vertices);
    copy_bytes(mesh->indices.items, indices, index_count * sizeof *indices);
    mesh->vertices.count = vertex_count;
    mesh->indices.count = index_count;
    mesh->indexed = indexed;
    mesh->alpha_steps = count_alpha_steps(mesh, 0, vertex_count);
    build_trees(mesh);
    return true;
}

static void show_texture(mesh_data *mesh, s2d_texture *texture) {
    if (texture) {
        s2d_texture_hold(texture);
    }
    if (mesh->texture) {
        s2d_texture_drop(mesh->texture);
    }
    mesh->texture = texture;
}

static bool store_parts(mesh_data *mesh, const s2d_mesh_part *parts, size_t count) {
    if (!S2D_RESERVE(mesh->allocator, &mesh->parts, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (parts[i].texture) {
            s2d_texture_hold(parts[i].texture);
        }
    }
    for (size_t i = 0; i < mesh->parts.count; i++) {
        if (mesh->parts.items[i].texture) {
            s2d_texture_drop(mesh->parts.items[i].texture);
        }
    }
    copy_bytes(mesh->parts.items, parts, count * sizeof *parts);
    mesh->parts.count = count;
    return true;
}

static void destroy(void *data) {
    mesh_data *mesh = data;
    store_parts(mesh, NULL, 0);
    S2D_FREE_ARRAY(mesh->allocator, &mesh->parts);
    S2D_FREE_ARRAY(mesh->allocator, &mesh->vertices);
    S2D_FREE_ARRAY(mesh->allocator, &mesh->indices);
    S2D_FREE_ARRAY(mesh->allocator, &mesh->places.boxes);
    S2D_FREE_ARRAY(mesh->allocator, &mesh->numbers.boxes);
    show_texture(mesh, NULL);
}

static bool clone_mesh(s2d_node copy, void *data) {
    (void)copy;
    mesh_data *mesh = data;
    const mesh_data from = *mesh;
    *mesh = (mesh_data){.allocator = from.allocator};
    if (!store(mesh, from.vertices.items, from.vertices.count, from.indices.items, from.indices.count, from.indexed) ||
        !store_parts(mesh, from.parts.items, from.parts.count)) {
        destroy(mesh);
        return false;
    }
    show_texture(mesh, from.texture);
    return true;
}

static const s2d_kind mesh_kind = {.name = "mesh",
                                   .data_size = sizeof(mesh_data),
                                   .built_in = true,
                                   .keeps_geometry = true,
                                   .bounds = bounds,
                                   .emit = emit,
                                   .clone = clone_mesh,
                                   .destroy = destroy};

static mesh_data *mesh_of(s2d_node node, const char *call) {
    return s2d_data_of_kind(node, &mesh_kind, call);
}

s2d_node s2d_mesh_create(s2d_node parent, s2d_texture *texture) {
    if (!S2D_ALIVE(parent) || !s2d_check_texture_store(texture, parent.scene->assets, __func__)) {
        return (s2d_node){0};
    }
    const mesh_data empty = {.allocator = &parent.scene->assets->hooks.allocator};
    const uint32_t slot = s2d_spawn_with_data(parent, &mesh_kind, &empty, __func__);
    if (slot) {
        show_texture(s2d_data_of(parent.scene, slot), texture);
        s2d_arm_destroy(parent.scene, slot);
    }
    return s2d_handle(parent.scene, slot);
}

bool s2d_mesh_set_texture(s2d_node mesh, s2d_texture *texture) {
    mesh_data *data = mesh_of(mesh, __func__);
    if (!data || !s2d_check_texture_store(texture, mesh.scene->assets, __func__)) {
        return false;
    }
    const bool same = data->texture == texture;
    show_texture(data, texture);
    return same || s2d_node_invalidate(mesh);
}

s2d_texture *s2d_mesh_get_texture(s2d_node mesh) {
    const mesh_data *data = mesh_of(mesh, __func__);
    return data ? data->texture : NULL;
}

static bool check_vertices(const s2d_vertex *vertices, size_t count, const char *call) {
    const float reach = 0.5F + 1.0F / 256; /* from the middle of the texture, with room for an exporter's rounding */
    if (count > 0 && !vertices) {
        return s2d_fail_null(call, "vertex pointer");
    }
    for (size_t i = 0; i < count; i++) {
        const s2d_vec2 uv = vertices[i].uv;
        if (!s2d_finite2(vertices[i].position.x, vertices[i].position.y)) {
            return s2d_fail(call, "the position of vertex %zu is NaN or infinite", i);
        }
        if (!(fabsf(uv.x - 0.5F) <= reach && fabsf(uv.y - 0.5F) <= reach)) {
            return s2d_fail(call, "the UV of vertex %zu is (%g, %g), but must be from 0 to 1", i, uv.x, uv.y);
        }
    }
    return true;
}

static bool check_indices(const uint16_t *indices, size_t count, size_t vertex_count, const char *call) {
    if (count > 0 && !indices) {
        return s2d_fail_null(call, "index pointer");
    }
    const size_t corners = indices ? count : vertex_count;
    if (corners % 3 != 0) {
        return s2d_fail(call, "%zu %s do not make whole triangles", corners, indices ? "indices" : "vertices");
    }
    for (size_t i = 0; i < count; i++) {
        if (indices[i] >= vertex_count) {
            return s2d_fail(call, "index %zu is %d, but there are %zu vertices", i, indices[i], vertex_count);
        }
    }
    return true;
}

bool s2d_mesh_set_triangles(s2d_node mesh, const s2d_vertex *vertices, size_t vertex_count, const uint16_t *indices,
                            size_t index_count) {
    mesh_data *data = mesh_of(mesh, __func__);
    if (!data || !check_vertices(vertices, vertex_count, __func__) ||
        !check_indices(indices, index_count, vertex_count, __func__)) {
        return false;
    }
    if (!store(data, vertices, vertex_count, indices, index_count, indices != NULL)) {
        return s2d_fail_within(__func__);
    }
    return s2d_node_invalidate(mesh);
}

bool s2d_mesh_set_vertices(s2d_node mesh, size_t first, const s2d_vertex *vertices, size_t count) {
    mesh_data *data = mesh_of(mesh, __func__);
    if (!data) {
        return false;
    }
    if (first > data->vertices.count || count > data->vertices.count - first) {
        return s2d_fail(__func__, "%zu vertices from vertex %zu reach past the mesh, which has %zu", count, first,
                        data->vertices.count);
    }
    if (count == 0 || !check_vertices(vertices, count, __func__)) {
        return count == 0;
    }
    data->alpha_steps -= count_alpha_steps(data, first, count);
    copy_bytes(data->vertices.items + first, vertices, count * sizeof *vertices);
    data->alpha_steps += count_alpha_steps(data, first, count);
    follow_vertices(data, first, count);
    return s2d_node_invalidate(mesh);
}

bool s2d_mesh_reserve(s2d_node mesh, size_t vertex_count, size_t index_count) {
    mesh_data *data = mesh_of(mesh, __func__);
    return data && (reserve(data, vertex_count, index_count) || s2d_fail_within(__func__));
}

bool s2d_mesh_set_parts(s2d_node mesh, const s2d_mesh_part *parts, size_t count) {
    mesh_data *data = mesh_of(mesh, __func__);
    if (!data || (count > 0 && !S2D_PRESENT(parts, "part pointer"))) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if ((unsigned)parts[i].blend > S2D_BLEND_EXCLUSION) {
            return s2d_fail(__func__, "the blend mode of part %zu is %d, which is none", i, parts[i].blend);
        }
        if (!s2d_check_texture_store(parts[i].texture, mesh.scene->assets, __func__)) {
            return false;
        }
    }
    return store_parts(data, parts, count) ? s2d_node_invalidate(mesh) : s2d_fail_within(__func__);
}

size_t s2d_mesh_count_parts(s2d_node mesh) {
    const mesh_data *data = mesh_of(mesh, __func__);
    return data ? data->parts.count : 0;
}

const s2d_mesh_part *s2d_mesh_get_parts(s2d_node mesh) {
    const mesh_data *data = mesh_of(mesh, __func__);
    return data ? data->parts.items : NULL;
}

size_t s2d_mesh_count_vertices(s2d_node mesh) {
    const mesh_data *data = mesh_of(mesh, __func__);
    return data ? data->vertices.count : 0;
}

const s2d_vertex *s2d_mesh_get_vertices(s2d_node mesh) {
    const mesh_data *data = mesh_of(mesh, __func__);
    return data ? data->vertices.items : NULL;
}

size_t s2d_mesh_count_indices(s2d_node mesh) {
    const mesh_data *data = mesh_of(mesh, __func__);
    return data ? data->indices.count : 0;
}

const uint16_t *s2d_mesh_get_indices(s2d_node mesh) {
    const mesh_data *data = mesh_of(mesh, __func__);
    return data && data->indexed ? data->indices.items : NULL;
}
