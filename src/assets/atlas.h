/* The inside of s2d_atlas. Loading and reloading are one path: read new contents, which may fail, then show them, which
 * cannot. */
#ifndef S2D_ASSETS_ATLAS_H
#define S2D_ASSETS_ATLAS_H

#include "assets/frame.h"
#include "base/string_map.h"
#include "formats/atlas/atlas_data.h"
#include "platform/file_stamp.h"

typedef struct s2d_atlas_file {
    const char *path;
    s2d_file_stamp stamp;
} s2d_atlas_file;

/* What one reading of an atlas's files gave. All zero is empty. */
typedef struct s2d_atlas_contents {
    s2d_atlas_data data;            /* with its frames and its tags' indices filled in */
    S2D_ARRAY(s2d_texture *) pages; /* held */
    S2D_ARRAY(s2d_atlas_file) files;
    s2d_string_map names; /* to s2d_region_data */
} s2d_atlas_contents;

/* It stays until the atlas ends, even if the file loses it. */
typedef struct s2d_atlas_frame {
    s2d_frame frame;
    struct s2d_atlas_frame *next;
    uint64_t claimed, shown; /* the last reading that had it, and the last such that was shown */
    char key[];              /* its name, and more if that is not unique */
} s2d_atlas_frame;

struct s2d_atlas {
    s2d_assets *assets;
    s2d_frame_owner owner;

    s2d_atlas_desc desc;
    s2d_filter store_filter; /* when it was first loaded */
    char *cache_key;
    const char *path;   /* or, for a grid, the call that cut it */
    s2d_texture *sheet; /* a grid's, held by its contents */
    s2d_grid_desc grid;

    s2d_atlas_contents contents;
    s2d_atlas_frame *frames;
    s2d_string_map frames_by_key;
    uint64_t readings, shown_reading;

    s2d_atlas_contents update; /* during one reload */
    bool has_update, outdated;
    uint64_t complaint; /* the hash of the last error that was logged */
};

/* Reads its files into `update`, to fit its pages as they will be once their own updates are shown. */
bool s2d_atlas_read_update(s2d_atlas *atlas);
void s2d_atlas_show_update(s2d_atlas *atlas);
void s2d_atlas_discard_update(s2d_atlas *atlas);
/* The texture whose size a reading must fit: in a reload, the one that waits to replace `page`, if one does. */
const s2d_texture *s2d_atlas_page_to_come(const s2d_atlas *atlas, const s2d_texture *page);
/* The part of reading that checks each region, gives it a frame and indexes the names. */
bool s2d_atlas_bind_frames(s2d_atlas *atlas);

#endif
