#include "batch/parts.h"

#include <string.h>

enum { INFLUENCES_IN_RECORD = sizeof(s2d_quad_record) / sizeof(s2d_influence) };
enum { TEXELS_IN_RECORD = sizeof(s2d_quad_record) / sizeof(s2d_vec2) };

static const char drawing[] = "drawing a skeleton";

static void begin(s2d_geometry *geometry, s2d_blend blend, s2d_part_record part) {
    const s2d_state blending = s2d_with_blend((s2d_state){0}, blend == S2D_BLEND_NORMAL ? geometry->blend : blend);
    s2d_geometry_set_operator(geometry, (s2d_operator)blending.op, blending.operand);
    part.colors |= blend == S2D_BLEND_ADDITIVE ? S2D_PART_ADDS : 0;
    geometry->material_record.part = part;
    geometry->in_part = part.pose || part.colors || part.dark.r || part.dark.g || part.dark.b;
    geometry->scene->batch->has_parts |= geometry->in_part;
}

void s2d_geometry_begin_part(s2d_geometry *geometry, s2d_blend blend, s2d_color dark) {
    s2d_part_record part = {0};
    part.dark = dark;
    begin(geometry, blend, part);
}

static void copy_pose(s2d_scene *scene, s2d_mesh *mesh, const s2d_mesh_pose *pose) {
    memcpy(&scene->batch->poses.quads[mesh->pose_block.first], pose->texels, pose->count * sizeof *pose->texels);
    s2d_set_add_range(&scene->changes[S2D_CHANGED_POSES], mesh->pose_block.first,
                      (pose->count + TEXELS_IN_RECORD - 1) / TEXELS_IN_RECORD);
    mesh->pose_revision = pose->revision;
}

bool s2d_geometry_set_pose(s2d_geometry *geometry, s2d_mesh_pose (*pose_of)(s2d_node node)) {
    s2d_scene *scene = geometry->scene;
    s2d_pool *poses = &scene->batch->poses;
    s2d_mesh *mesh = geometry->mesh;
    s2d_pool_block *block = &mesh->pose_block;
    const s2d_mesh_pose pose = pose_of(s2d_handle(scene, geometry->slot));
    const uint32_t records = pose.count / TEXELS_IN_RECORD + 1;
    s2d_set_remove_range(&poses->live, block->first, block->size);
    if (records > block->size && !s2d_grow_block(scene, poses, S2D_CHANGED_POSES, block, 0, records)) {
        return s2d_fail_within(drawing) || s2d_geometry_fail(geometry);
    }
    s2d_set_add_range(&poses->live, block->first, records);
    mesh->pose_of = pose_of;
    mesh->pose_layout = pose.layout;
    copy_pose(scene, mesh, &pose);
    return true;
}

bool s2d_follow_pose(s2d_scene *scene, uint32_t slot, s2d_mesh *mesh) {
    const s2d_mesh_pose pose = mesh->pose_of(s2d_handle(scene, slot));
    if (pose.layout == mesh->pose_layout && pose.revision != mesh->pose_revision) {
        copy_pose(scene, mesh, &pose);
    }
    return pose.layout == mesh->pose_layout;
}

bool s2d_geometry_begin_skinned_part(s2d_geometry *geometry, s2d_blend blend, uint32_t colors,
                                     const s2d_influence *influences, uint32_t count) {
    s2d_mesh *mesh = geometry->mesh;
    s2d_pool_block *block = &mesh->material_block;
    const uint32_t end = mesh->material_count + (count + INFLUENCES_IN_RECORD - 1) / INFLUENCES_IN_RECORD;
    if (end > block->size && !s2d_grow_in_pool(geometry->scene, block, mesh->material_count, end)) {
        return s2d_fail_within(drawing) || s2d_geometry_fail(geometry);
    }
    if (count > 0) {
        s2d_quad_record *records = geometry->scene->batch->pool.quads + block->first;
        memset(&records[end - 1], 0, sizeof *records);
        memcpy(&records[mesh->material_count], influences, count * sizeof *influences);
    }
    geometry->first_influence = mesh->material_count * INFLUENCES_IN_RECORD;
    mesh->material_count = end;
    begin(geometry, blend,
          (s2d_part_record){mesh->pose_block.first * TEXELS_IN_RECORD + 1, colors,
                            .offset = {geometry->transform.tx, geometry->transform.ty}});
    return true;
}

void s2d_geometry_skin_quad(s2d_geometry *geometry, const s2d_skinned_corner corners[4]) {
    const s2d_mesh *mesh = geometry->mesh;
    if (geometry->failed) {
        return;
    }
    s2d_quad_record *quad = &geometry->scene->batch->pool.quads[mesh->block.first + mesh->count - 1];
    const uint32_t behind = (quad->material_record - 1) * INFLUENCES_IN_RECORD - geometry->first_influence;
    for (int i = 0; i < 4; i++) {
        const s2d_skinned_corner stored = {corners[i].count ? behind - corners[i].first : corners[i].first,
                                           corners[i].count};
        memcpy(&quad->vertices[i].position, &stored, sizeof stored);
    }
}

static s2d_vec2 skinned(const s2d_quad_record *record, const char *pose, s2d_skinned_corner corner) {
    s2d_vec2 sum = {0, 0};
    if (corner.count == 0) {
        memcpy(&sum, pose + corner.first * sizeof sum, sizeof sum);
    }
    for (uint32_t i = 0; i < corner.count; i++) {
        s2d_influence influence;
        s2d_affine bone;
        memcpy(&influence, (const char *)record - (corner.first - i) * sizeof influence, sizeof influence);
        memcpy(&bone, pose + influence.bone * sizeof bone, sizeof bone);
        sum = s2d_add_influence(sum, &bone, &influence);
    }
    return sum;
}

s2d_quad_record s2d_posed_quad(const s2d_batch *batch, uint32_t index, s2d_color *dark) {
    s2d_quad_record quad = batch->pool.quads[index];
    if (!batch->has_parts || !s2d_has_material_record(&quad) || s2d_is_gradient(&quad)) {
        return quad;
    }
    const s2d_quad_record *stored = &batch->pool.quads[quad.material_record - 1];
    s2d_material_record record;
    memcpy(&record, stored, sizeof record);
    if (!record.part.pose) {
        return quad;
    }
    const char *pose = (const char *)batch->poses.quads + (record.part.pose - 1) * sizeof(s2d_vec2);
    s2d_color colors[2];
    memcpy(colors, pose + (record.part.colors & ~S2D_PART_ADDS) * sizeof colors, sizeof colors);
    for (int i = 0; i < 4; i++) {
        s2d_skinned_corner corner;
        memcpy(&corner, &quad.vertices[i].position, sizeof corner);
        const s2d_vec2 at = skinned(stored, pose, corner);
        quad.vertices[i].position = (s2d_vec2){at.x + record.part.offset.x, at.y + record.part.offset.y};
        quad.vertices[i].color = colors[0];
    }
    *dark = colors[1];
    return quad;
}
