/* From Tiled's coordinates to ours: the grid, the canvas and objects' outlines. */
#include "importers/tiled/builder.h"

#include "base/error.h"

enum { TILED_CHUNK_SIDE = 16 };

static float floor_to_even(float length) {
    return 2 * floorf(length / 2);
}

bool s2d_map_lay_out(s2d_map_builder *builder) {
    s2d_tile_grid grid = builder->source->grid;
    /* Tiled keeps shifted rows and columns on whole pixels: a cell is its side between two slopes of a whole length. */
    if (grid.orientation == S2D_ORIENTATION_STAGGERED || grid.orientation == S2D_ORIENTATION_HEXAGONAL) {
        float *along = grid.stagger_columns ? &grid.cell_width : &grid.cell_height;
        float *across = grid.stagger_columns ? &grid.cell_height : &grid.cell_width;
        grid.hex_side = builder->source->odd_hex_sides ? grid.hex_side : floor_to_even(grid.hex_side);
        const float slopes = *along - grid.hex_side;
        *along = s2d_max(
            grid.hex_side + (builder->source->odd_hex_sides ? 2 * truncf(slopes / 2) : floor_to_even(slopes)), 1);
        *across = s2d_max(floor_to_even(*across), 1);
    }
    return s2d_grid_lay_out(&grid, &builder->layout, builder->path);
}

/* For an infinite map, the chunks that Tiled would keep for its tiles. */
static s2d_cell_rect cells_of_map(const s2d_map_builder *builder) {
    const s2d_tile_grid *grid = &builder->layout.grid;
    const s2d_box filled = builder->filled;
    if (!grid->infinite) {
        return (s2d_cell_rect){0, 0, grid->columns, grid->rows};
    }
    if (filled.x0 > filled.x1) {
        return (s2d_cell_rect){0, 0, 1, 1};
    }
    const int mask = ~(TILED_CHUNK_SIDE - 1), column = (int)filled.x0 & mask, row = (int)filled.y0 & mask;
    return (s2d_cell_rect){column, row, ((int)filled.x1 & mask) + TILED_CHUNK_SIDE - column,
                           ((int)filled.y1 & mask) + TILED_CHUNK_SIDE - row};
}

bool s2d_map_measure(const s2d_map_builder *builder) {
    const s2d_box bounds = s2d_grid_box(&builder->layout, cells_of_map(builder));
    s2d_box offsets = {0, 0, 0, 0};
    for (const s2d_tiled_layer *layer = builder->source->layers; layer; layer = layer->next) {
        if (layer->type != S2D_MAP_LAYER_GROUP) {
            offsets = s2d_box_with_point(offsets, (s2d_vec2){layer->total_offset.x, -layer->total_offset.y});
        }
    }
    s2d_box canvas = {bounds.x0 + floorf(offsets.x0), bounds.y0 + floorf(offsets.y0), bounds.x1 + ceilf(offsets.x1),
                      bounds.y1 + ceilf(offsets.y1)};
    /* For an odd hexagon side, Tiled before 1.10.1 shortens the slopes by a pixel, and so the last row or column too.
     */
    const float lost = builder->source->grid.hex_side - builder->layout.grid.hex_side;
    canvas.x1 -= builder->layout.grid.stagger_columns ? lost : 0;
    canvas.y0 += builder->layout.grid.stagger_columns ? 0 : lost;
    if (builder->layout.grid.orientation == S2D_ORIENTATION_ISOMETRIC) { /* odd diamonds end on half pixels */
        const float top = canvas.y1;
        canvas = (s2d_box){floorf(canvas.x0), top - floorf(top - canvas.y0), floorf(canvas.x1), top};
    }
    builder->info->bounds = s2d_rect_of_box(bounds);
    builder->info->canvas = s2d_rect_of_box(canvas);
    return s2d_finite_rect(builder->info->canvas) || s2d_fail(builder->path, "its layers' offsets are too large");
}

s2d_affine s2d_map_projection(const s2d_tile_grid *grid, s2d_vec2 origin) {
    if (grid->orientation == S2D_ORIENTATION_ISOMETRIC) { /* a cell is as long as it is high, along both axes */
        const float across = grid->cell_width / grid->cell_height / 2;
        return (s2d_affine){across,  -0.5F, -across, -0.5F, origin.x + floorf((float)grid->rows * grid->cell_width / 2),
                            origin.y};
    }
    return (s2d_affine){1, -grid->skew.y / grid->cell_width, grid->skew.x / grid->cell_height, -1, origin.x, origin.y};
}

s2d_vec2 s2d_map_object_point(const s2d_map_object *object, double right, double up) {
    const double radians = fmod(object->rotation, 360) * S2D_RADIANS_PER_DEGREE;
    const bool square = fmod(object->rotation, 90) == 0; /* so that a wall on its side is exactly upright */
    const double cosine = square ? round(cos(radians)) : cos(radians),
                 sine = square ? round(sin(radians)) : sin(radians);
    return (s2d_vec2){(float)(object->position.x + right * cosine + up * sine),
                      (float)(object->position.y - right * sine + up * cosine)};
}

static bool has_own_points(s2d_object_shape shape) {
    return shape == S2D_OBJECT_POLYGON || shape == S2D_OBJECT_POLYLINE;
}

/* Relative to the object's position, y down. */
static s2d_vec2 outline_point(const s2d_tiled_object *source, s2d_vec2 alignment, size_t index) {
    static const s2d_vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    if (has_own_points(source->shape)) {
        return source->points[index];
    }
    if (source->shape == S2D_OBJECT_POINT) {
        return (s2d_vec2){0, 0};
    }
    return (s2d_vec2){(corners[index].x - alignment.x) * source->size.x,
                      (alignment.y - corners[index].y) * source->size.y};
}

bool s2d_map_describe_object(const s2d_map_builder *builder, const s2d_tiled_object *source,
                             const s2d_affine *projection, s2d_vec2 alignment, s2d_map_object *object) {
    const size_t count = has_own_points(source->shape)       ? source->point_count
                         : source->shape == S2D_OBJECT_POINT ? 1
                                                             : 4;
    s2d_vec2 *points = s2d_map_allocate(builder, count, sizeof *points);
    if (!points) {
        return false;
    }
    *object = (s2d_map_object){.id = source->id,
                               .name = source->tag.name,
                               .class_name = source->tag.class_name,
                               .properties = source->tag.properties,
                               .shape = source->shape,
                               .visible = source->visible,
                               .position = s2d_transform_point(projection, source->position.x, source->position.y),
                               .size = source->size,
                               .rotation = source->rotation,
                               .points = points,
                               .point_count = count,
                               .tile_transform = S2D_IDENTITY,
                               .text = source->text.text,
                               .iid = ""};
    /* Tiles and text stay upright, while shapes are projected onto the grid. */
    const bool upright = source->shape == S2D_OBJECT_TILE || source->shape == S2D_OBJECT_TEXT;
    const s2d_affine axes = upright ? (s2d_affine){1, 0, 0, -1, 0, 0} : *projection;
    s2d_box box = count ? S2D_EMPTY_BOX : s2d_box_with_point(S2D_EMPTY_BOX, object->position);
    bool finite = s2d_finite2(object->position.x, object->position.y);
    for (size_t i = 0; i < count; i++) {
        const s2d_vec2 point = outline_point(source, alignment, i);
        points[i] = s2d_map_object_point(object, (double)axes.a * point.x + (double)axes.c * point.y,
                                         (double)axes.b * point.x + (double)axes.d * point.y);
        box = s2d_box_with_point(box, points[i]);
        finite &= s2d_finite2(points[i].x, points[i].y);
    }
    object->bounds = s2d_rect_of_box(box);
    return (finite && s2d_finite_rect(object->bounds)) ||
           s2d_fail(builder->path, "object %u is too large or too far away", source->id);
}
