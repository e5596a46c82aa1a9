#include "ground.h"

#include "system.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CORNERS = 32 };

/* Boxes that touch end to end become one, so that a crate has no seams to catch on. */
typedef struct Run {
    cpSpace *space;
    cpBB box;
    Surface surface; /* 0 while there is no box. */
} Run;

static void end_run(Run *run) {
    if (run->surface)
        physics_add_shape(run->space, cpBoxShapeNew2(cpSpaceGetStaticBody(run->space), run->box, 0), run->surface);
    run->surface = 0;
}

static void add_box(Run *run, s2d_rect rect, Surface surface) {
    cpBB box = cpBBNew(rect.x, rect.y, rect.x + rect.w, rect.y + rect.h);
    if (surface == run->surface && box.l == run->box.r && box.b == run->box.b && box.t == run->box.t) {
        run->box.r = box.r;
        return;
    }
    end_run(run);
    *run = (Run){run->space, box, surface};
}

static Surface get_surface(const s2d_map_object *shape) {
    if (!strcmp(shape->class_name, "ledge"))
        return SURFACE_LEDGE;
    return strcmp(shape->class_name, "hazard") ? SURFACE_SOLID : SURFACE_HAZARD;
}

static bool add_shape(Run *run, const s2d_map_object *shape, s2d_affine place) {
    if (shape->shape == S2D_OBJECT_RECTANGLE && shape->rotation == 0) {
        add_box(run, s2d_affine_apply_rect(place, shape->bounds), get_surface(shape));
        return true;
    }
    if (shape->point_count < 3 || shape->point_count > MAX_CORNERS)
        return false;
    cpVect corners[MAX_CORNERS];
    for (size_t i = 0; i < shape->point_count; i++)
        corners[i] = to_physics(s2d_affine_apply(place, shape->points[i].x, shape->points[i].y));
    cpBody *body = cpSpaceGetStaticBody(run->space);
    physics_add_shape(run->space, cpPolyShapeNew(body, (int)shape->point_count, corners, cpTransformIdentity, 0),
                      get_surface(shape));
    return true;
}

static bool add_cell(Run *run, s2d_node layer, int column, int row) {
    s2d_tile tile = s2d_tile_layer_get_tile(layer, column, row);
    const s2d_tile_info *info = s2d_tileset_get_tile_info(s2d_tile_layer_get_tileset(layer), tile);
    if (!info)
        return true;
    s2d_affine place =
        s2d_affine_multiply(s2d_node_get_world_transform(layer), s2d_tile_layer_get_tile_transform(layer, column, row));
    for (const s2d_map_object *shape = info->shapes; shape; shape = shape->next)
        if (!add_shape(run, shape, place))
            return complain("level.tmx: a collision shape of the tile at column %d, row %d needs 3 to %d corners",
                            column, row, MAX_CORNERS);
    return true;
}

static bool add_layer(Run *run, s2d_node layer) {
    size_t count = s2d_tile_layer_list_cells(layer, NULL, 0);
    s2d_cell *cells = calloc(count + 1, sizeof *cells);
    if (!cells)
        return complain("out of memory");
    s2d_tile_layer_list_cells(layer, cells, count);
    bool added = true;
    for (size_t i = 0; i < count && added; i++)
        added = add_cell(run, layer, cells[i].column, cells[i].row);
    free(cells);
    return added;
}

bool ground_add(cpSpace *space, s2d_node map) {
    Run run = {.space = space};
    for (const s2d_map_layer *layer = s2d_map_get_info(map)->layers; layer; layer = layer->next)
        if (layer->type == S2D_MAP_LAYER_TILES && !add_layer(&run, layer->node))
            return false;
    end_run(&run);
    return true;
}
