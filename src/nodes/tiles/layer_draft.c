/* Replacing all that a tile layer holds. The change is made on a draft, so that a refusal leaves the layer as it was.
 */
#include "nodes/tiles/layer.h"

#include "scene/lighting.h"

#include <scene2d/node.h>
#include <scene2d/transform.h>

static void take_contents(s2d_tile_layer *layer, const s2d_tile_layer *from) {
    const s2d_tile_layer own = *layer;
    *layer = *from;
    layer->sleep = own.sleep;
    layer->emissions = own.emissions;
    layer->sorted = own.sorted;
    layer->seconds = own.seconds;
}

void s2d_tile_layer_take(s2d_node node, s2d_node draft) {
    s2d_wake(node.scene, node.index);
    s2d_tile_layer *layer = s2d_data_of(node.scene, node.index), *other = s2d_data_of(node.scene, draft.index);
    const s2d_tile_layer old = *layer;
    take_contents(layer, other);
    take_contents(other, &old);
    s2d_tile_layer_sleep.wake(node, layer, 0); /* animated tiles go by the node's clock */
    if (old.layout.size.x != layer->layout.size.x || old.layout.size.y != layer->layout.size.y) {
        s2d_node_set_size(node, layer->layout.size.x, layer->layout.size.y);
    }
    s2d_node_set_updating(node, layer->animated_cells > 0);
    s2d_occluder_changed(node.scene, node.index);
    s2d_tile_layer_invalidate(node, layer);
}

typedef struct drafting {
    s2d_node node, draft;
} drafting;

static bool note_original(void *user, s2d_cell cell) {
    const drafting *d = user;
    s2d_tile_layer *draft = s2d_data_of(d->draft.scene, d->draft.index);
    const s2d_tile original = s2d_tile_layer_tile_in_file(s2d_data_of(d->node.scene, d->node.index), cell);
    const s2d_grid_slot slot = s2d_grid_slot_of(&draft->layout.grid, cell.column, cell.row);
    if (original == s2d_tile_layer_get_tile(d->draft, cell.column, cell.row)) {
        return true;
    }
    if (!s2d_tile_chunks_reserve(s2d_tile_layer_allocator(draft), &draft->file.originals, slot)) {
        return false;
    }
    s2d_tile_chunks_set(&draft->file.originals, slot, original ? original : S2D_WAS_EMPTY);
    return true;
}

/* The draft stands for the same file, and notes each cell in which it differs from that. */
static bool keep_file(drafting *d) {
    const s2d_tile_layer *layer = s2d_data_of(d->node.scene, d->node.index);
    s2d_tile_layer *draft = s2d_data_of(d->draft.scene, d->draft.index);
    if (!layer->file.tileset) {
        return true;
    }
    s2d_tile_layer_set_file(draft, layer->file.tileset, layer->file.grid);
    return s2d_tile_layer_visit(layer, &layer->file.originals, note_original, d) &&
           s2d_tile_layer_visit(layer, &layer->cells, note_original, d) &&
           s2d_tile_layer_visit(draft, &draft->cells, note_original, d);
}

bool s2d_tile_layer_finish_draft(s2d_node node, s2d_node draft, bool done) {
    done = done && keep_file(&(drafting){node, draft});
    if (done) {
        s2d_tile_layer_take(node, draft);
    }
    if (draft.scene) {
        s2d_node_destroy(draft);
    }
    return done;
}

static bool copy_cell(void *user, s2d_cell cell) {
    const drafting *d = user;
    return s2d_tile_layer_set_tile(d->draft, cell.column, cell.row,
                                   s2d_tile_layer_get_tile(d->node, cell.column, cell.row));
}

bool s2d_tile_layer_rebuild(s2d_node node, s2d_tileset *tileset, const s2d_tile_grid *grid) {
    drafting d = {node, s2d_tile_layer_create(node, tileset, grid)};
    const s2d_tile_layer *layer = s2d_data_of(node.scene, node.index);
    return s2d_tile_layer_finish_draft(node, d.draft,
                                       d.draft.scene && s2d_tile_layer_visit(layer, &layer->cells, copy_cell, &d));
}
