/* The inside of s2d_atlas. A load and a reload take the same two steps: read the files into an update, which may fail,
 * then apply it, which cannot. */
#ifndef S2D_ASSETS_ATLAS_H
#define S2D_ASSETS_ATLAS_H

#include "assets/atlas_copies.h"
#include "assets/frame.h"
#include "base/name_index.h"
#include "base/string_map.h"
#include "formats/atlas/atlas_data.h"
#include "platform/file_stamp.h"

typedef struct s2d_atlas_file {
    const char *path;
    s2d_file_stamp stamp;
} s2d_atlas_file;

/* The contents of an atlas's files. All zero is empty. */
typedef struct s2d_atlas_contents {
    s2d_atlas_data data;            /* with its frames and its tags' indices filled in */
    S2D_ARRAY(s2d_texture *) pages; /* held */
    s2d_atlas_copies copies;
    S2D_ARRAY(s2d_atlas_file) files;
    s2d_string_map names;        /* to s2d_region_data */
    s2d_name_index tags, slices; /* to s2d_tag_data and s2d_slice_data, in the arena of `data` */
    s2d_name_index many_names;   /* for errors, if there are too many `names` to measure each */
} s2d_atlas_contents;

/* A frame lives as long as its atlas, even if a reload removes its name, because sprites may point to it. */
typedef struct s2d_atlas_frame {
    s2d_frame frame;
    struct s2d_atlas_frame *next;
    uint64_t read_in, applied_in; /* the last revision that had it, and the last applied one that did */
    char key[];                   /* its name, with a suffix if that is not unique */
} s2d_atlas_frame;

struct s2d_atlas {
    s2d_assets *assets;
    s2d_frame_owner owner;

    s2d_atlas_desc desc; /* its layers are in `names` */
    s2d_arena names;
    s2d_filter store_filter; /* when it was first loaded */
    char *cache_key;
    const char *path;   /* or, for a grid, the call that cut it */
    s2d_texture *sheet; /* the texture that a grid was cut from, held by `contents` */
    s2d_grid_desc grid;

    s2d_atlas_contents contents;
    s2d_atlas_frame *frames;
    s2d_string_map frames_by_key;
    s2d_list shared_animations; /* of its tags, while sprites play them */
    uint64_t revision;          /* counts the times that it was read */
    uint64_t applied_revision;  /* 0 until the first load is done */

    s2d_atlas_contents update; /* during one reload */
    bool has_update, outdated;
    uint64_t logged_error; /* the hash of the last error that was logged */
};

/* Reads its files into `update`, checking the frames against the sizes that the pages will have after the reload. */
bool s2d_atlas_read_update(s2d_atlas *atlas);
void s2d_atlas_apply_update(s2d_atlas *atlas);
void s2d_atlas_discard_update(s2d_atlas *atlas);

#endif
