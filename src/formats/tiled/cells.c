/* A tile layer's gids, in each encoding. Memory is taken only once the data is seen to be long enough. */
#include "formats/tiled/reader.h"

#include "base/bytes.h"
#include "formats/base64.h"
#include "formats/decompress.h"
#include "formats/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum encoding { ENCODING_CSV, ENCODING_BASE64, ENCODING_NONE } encoding;

typedef struct cell_reader {
    s2d_tiled_reader *tiled;
    encoding encoding;
    bool compressed;
    s2d_cell shift; /* a layer's x and y, which only old versions of Tiled could set */
} cell_reader;

static size_t count_cells(const s2d_tiled_block *block) {
    return (size_t)block->cells.columns * (size_t)block->cells.rows;
}

static bool check_count(const s2d_element *data, const s2d_tiled_block *block, size_t found) {
    return found == count_cells(block) || s2d_element_fail(data, "it has %zu tiles, but %d x %d cells need %zu", found,
                                                           block->cells.columns, block->cells.rows, count_cells(block));
}

/* What follows the gid, or NULL if there is none. */
static const char *scan_gid(const char *text, s2d_tile *gid) {
    uint64_t whole = 0;
    const char *end = text;
    for (; s2d_is_digit(*end) && whole <= UINT32_MAX; end++) {
        whole = whole * 10 + (uint64_t)(*end - '0');
    }
    if (end > text && (*end == '.' || *end == 'e' || *end == 'E')) { /* as a script may write it */
        double number = 0;
        end = s2d_scan_number(text, &number);
        whole = end && number <= UINT32_MAX && number == floor(number) ? (uint64_t)number : UINT64_MAX;
    }
    *gid = (s2d_tile)whole;
    return end != text && whole <= UINT32_MAX && (!*end || *end == ',' || s2d_is_space(*end)) ? end : NULL;
}

/* Counts the gids, and writes them unless `gids` is NULL. A line need not end with a comma. */
static bool scan_csv(const s2d_element *data, s2d_tile *gids, size_t *count) {
    size_t found = 0;
    for (const char *text = s2d_skip_space(data->type == S2D_ELEMENT_NUMBERS ? data->numbers : data->text); *text;
         found++) {
        s2d_tile gid = 0;
        const char *end = scan_gid(text, &gid);
        if (!end) {
            const size_t length = strcspn(text, ",\n");
            return s2d_element_fail(data, "tile %zu is \"%.*s\", not a gid from 0 to %u", found + 1,
                                    length < 20 ? (int)length : 20, text, UINT32_MAX);
        }
        if (gids) {
            gids[found] = gid;
        }
        text = s2d_skip_space(end);
        text = s2d_skip_space(text + (*text == ','));
    }
    *count = found;
    return true;
}

/* CSV, which is also what a JSON array and <tile> tags come as. */
static bool read_csv(const s2d_allocator *allocator, s2d_tiled_block *block) {
    const s2d_element *data = block->data;
    for (const s2d_element *item = data->type == S2D_ELEMENT_ARRAY ? data->first : NULL; item; item = item->next) {
        if (item->type != S2D_ELEMENT_NUMBER) {
            return s2d_element_fail(item, "expected a gid");
        }
    }
    size_t count = 0;
    if (!scan_csv(data, NULL, &count) || !check_count(data, block, count)) {
        return false;
    }
    block->gids = s2d_reallocate(allocator, NULL, count, sizeof *block->gids);
    return block->gids ? scan_csv(data, block->gids, &count) : s2d_tiled_out_of_memory(data);
}

static bool read_base64(const s2d_allocator *allocator, s2d_tiled_block *block) {
    const s2d_element *data = block->data;
    size_t size = 0;
    uint8_t *bytes = s2d_decode_base64(allocator, "its tiles", data->text, &size);
    if (bytes && block->compressed) {
        uint8_t *packed = bytes;
        bytes = s2d_decompress(allocator, "its tiles", packed, size, 4 * count_cells(block), &size);
        s2d_free(allocator, packed);
    }
    block->gids = (s2d_tile *)(void *)bytes;
    if (!bytes) {
        return s2d_element_fail(data, "%s", s2d_last_error());
    }
    for (size_t i = 0; i < size / 4; i++, bytes += 4) {
        block->gids[i] = s2d_little32(bytes);
    }
    return (size % 4 == 0 || s2d_element_fail(data, "its %zu bytes are not a whole number of tiles", size)) &&
           check_count(data, block, size / 4);
}

bool s2d_tiled_decode_cells(const s2d_tiled_reader *reader) {
    bool read = true;
    for (size_t i = 0; read && i < reader->map->blocks.count; i++) {
        s2d_tiled_block *block = &reader->map->blocks.items[i];
        read = (block->is_base64 ? read_base64 : read_csv)(&reader->hooks->allocator, block);
        block->data = NULL;
    }
    return read;
}

/* A layer stores squares of 32 x 32, so that is the least that a block can cost. */
static uint64_t round_up(int side) {
    return ((uint64_t)side + 31) / 32 * 32;
}

/* `owner` is the layer or the chunk, and has the size. */
static bool read_block(const cell_reader *reader, const s2d_element *owner, const s2d_element *data, s2d_cell first) {
    s2d_tiled_map *map = reader->tiled->map;
    s2d_cell_rect cells = {first.column + reader->shift.column, first.row + reader->shift.row, map->grid.columns,
                           map->grid.rows};
    if (!s2d_field_int(owner, "width", 0, S2D_MAX_CELL, &cells.columns) ||
        !s2d_field_int(owner, "height", 0, S2D_MAX_CELL, &cells.rows)) {
        return false;
    }
    reader->tiled->cells += round_up(cells.columns) * round_up(cells.rows);
    if (reader->tiled->cells > S2D_MAX_MAP_CELLS) {
        return s2d_element_fail(owner, "with these %d x %d, the map has more cells than the limit of %d", cells.columns,
                                cells.rows, S2D_MAX_MAP_CELLS);
    }
    const bool is_array = data->type == S2D_ELEMENT_NUMBERS || data->type == S2D_ELEMENT_ARRAY;
    if (!is_array && !s2d_is_xml(data) && reader->encoding == ENCODING_NONE) {
        return s2d_element_fail(data, "expected an array of gids, as the layer names no encoding");
    }
    const s2d_tiled_block block = {.cells = cells,
                                   .data = data,
                                   .is_base64 = !is_array && reader->encoding == ENCODING_BASE64,
                                   .compressed = reader->compressed};
    return S2D_PUSH(&reader->tiled->hooks->allocator, &map->blocks, block) || s2d_tiled_out_of_memory(owner);
}

static bool read_cell(const s2d_element *element, s2d_cell *cell) {
    return s2d_field_int(element, "x", -S2D_MAX_CELL, S2D_MAX_CELL, &cell->column) &&
           s2d_field_int(element, "y", -S2D_MAX_CELL, S2D_MAX_CELL, &cell->row);
}

static bool read_chunk(const cell_reader *reader, const s2d_element *chunk) {
    s2d_cell first = {0, 0};
    return read_cell(chunk, &first) && s2d_field_require(chunk, "width") && s2d_field_require(chunk, "height") &&
           (s2d_is_xml(chunk) || s2d_field_require(chunk, "data")) &&
           read_block(reader, chunk, s2d_is_xml(chunk) ? chunk : s2d_element_field(chunk, "data"), first);
}

static int compare_blocks(const void *a, const void *b) {
    const s2d_cell_rect *left = &((const s2d_tiled_block *)a)->cells, *right = &((const s2d_tiled_block *)b)->cells;
    return left->row != right->row ? left->row - right->row : left->column - right->column;
}

static bool is_blank(const s2d_element *data) {
    return !data || data->type == S2D_ELEMENT_NULL ||
           (data->count == 0 && data->type != S2D_ELEMENT_NUMBER && !*s2d_skip_space(data->text));
}

bool s2d_tiled_read_cells(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_layer *layer) {
    s2d_tiled_map *map = reader->map;
    const s2d_element *data = s2d_element_child(element, "data"), *chunk = NULL;
    const s2d_element *options = s2d_is_xml(element) ? data : element;
    cell_reader cells = {.tiled = reader};
    int encoding_index = ENCODING_NONE, compression = 0;
    if (!s2d_tiled_choice(options, "encoding", "csv|base64", &encoding_index) ||
        !s2d_tiled_choice(options, "compression", "none|zlib|gzip|zstd", &compression) ||
        !read_cell(element, &cells.shift) || !s2d_tiled_first(options, "chunk", "chunks", &chunk)) {
        return false;
    }
    cells.encoding = (encoding)encoding_index;
    cells.compressed = compression != 0;
    layer->first_block = map->blocks.count;
    if (!chunk && is_blank(data)) {
        return map->grid.infinite || s2d_element_fail(element, "the layer has no tile data");
    }
    bool read = chunk || read_block(&cells, element, data, (s2d_cell){0, 0});
    for (; read && chunk; chunk = s2d_tiled_next(chunk)) {
        read = read_chunk(&cells, chunk);
    }
    layer->block_count = map->blocks.count - layer->first_block;
    if (read) { /* a layer is filled fastest from the top */
        qsort(map->blocks.items + layer->first_block, layer->block_count, sizeof *map->blocks.items, compare_blocks);
    }
    return read;
}
