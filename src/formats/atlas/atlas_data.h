/* An atlas file of any format as plain data, in this library's conventions. */
#ifndef S2D_FORMATS_ATLAS_DATA_H
#define S2D_FORMATS_ATLAS_DATA_H

#include "base/arena.h"
#include "base/hooks.h"
#include "base/memory.h"
#include "formats/aseprite/aseprite.h"

#include <scene2d/atlas.h>

typedef struct s2d_page_data {
    const char *file;  /* the data file that describes it */
    const char *image; /* as written there, or "" */
    int width, height; /* as written there, or 0 */
    uint8_t *pixels;   /* in place of an image, if the file holds its own. Owned */
    bool only_page;    /* of its file */
    bool nearest, mipmaps, premultiplied;
} s2d_page_data;

typedef struct s2d_region_data {
    s2d_atlas_entry entry; /* with no frame yet */
    s2d_frame_desc desc;   /* a rect of no size is an empty picture, not a default */
    bool has_padding;
    bool flip_x, flip_y;       /* the stored pixels are to be mirrored, once upright. The desc is of the result */
    const s2d_vec2 *triangles; /* three corners each, on the page: only the pixels inside them are its own */
    size_t triangle_count;
    size_t page;
    size_t copy;   /* from 1, among the atlas's copies, or 0 */
    uint32_t line; /* or 0 */
} s2d_region_data;

typedef struct s2d_tag_data {
    s2d_atlas_tag tag;
    const char *const *frame_names; /* in place of tag.frames, where they may be in another file */
    bool names_first_frame;         /* its name finds that frame too */
} s2d_tag_data;

typedef struct s2d_slice_data {
    s2d_atlas_slice slice; /* with no frame yet */
    size_t end_frame;      /* after the last of its sprite */
    s2d_region_data region;
} s2d_slice_data;

/* Start with `hooks` and the arena's allocator. */
typedef struct s2d_atlas_data {
    const s2d_hooks *hooks;
    const char *path;        /* of the file that is being read */
    s2d_layer_choice layers; /* of an Aseprite file */
    s2d_arena arena;         /* holds the text and the tags' frames */
    S2D_ARRAY(s2d_page_data) pages;
    S2D_ARRAY(s2d_region_data) regions;
    S2D_ARRAY(s2d_tag_data) tags;
    S2D_ARRAY(s2d_slice_data) slices;
    S2D_ARRAY(const char *) related; /* the other files of a multipack, as the last file names them */
} s2d_atlas_data;

/* Adds a file's contents, telling its format from them. */
bool s2d_atlas_data_read(s2d_atlas_data *data, const char *path, const uint8_t *bytes, size_t size);
/* Adds the cells of a sheet of that size, on one page. Errors name `where`. */
bool s2d_atlas_data_cut_grid(s2d_atlas_data *data, const char *where, const s2d_grid_desc *grid, int width, int height);
void s2d_atlas_data_free(s2d_atlas_data *data);

#endif
