/* The inside of s2d_texture. */
#ifndef S2D_ASSETS_TEXTURE_H
#define S2D_ASSETS_TEXTURE_H

#include "assets/frame.h"
#include "assets/page.h"
#include "base/refcount.h"
#include "platform/file_stamp.h"

#include <scene2d/image.h>

/* A reload's result for one texture, until it is applied. */
typedef struct s2d_texture_update {
    uint8_t *pixels;       /* the new pixels, if the size is the same */
    s2d_texture *resized;  /* or else a stand-in that has them and a place on a page, but is not in the store */
    bool broken;           /* the file cannot be decoded or opened */
    bool missing;          /* it cannot be opened */
    bool deferred;         /* during one reload: its frames do not fit the new pixels yet */
    uint64_t logged_error; /* the hash of the last error that was logged */
} s2d_texture_update;

struct s2d_texture {
    s2d_assets *assets;
    int width, height;
    uint8_t *pixels;       /* premultiplied, top row first */
    s2d_texture_desc desc; /* a filter that is still the default is linear, but yields to a pixel-art camera */
    s2d_placement placement;
    uint64_t changed; /* by the store's clock */

    s2d_refcount refs;
    bool kept;                 /* lives on unused until s2d_assets_trim() */
    bool is_target;            /* cameras may draw into it */
    bool turned;               /* by the EXIF data in its file */
    bool edited;               /* the game has replaced its pixels */
    bool has_derived_textures; /* such as glyphs, which must be made again if its pixels change */
    bool has_atlas_copies;     /* an atlas has, or had, copies of its regions */
    bool is_distance_field;    /* of a glyph. See text/distance_field.h */
    char *cache_key;           /* the desc, the colour key and the path; NULL if it came from no file */
    s2d_color color_key;       /* made transparent when its file is read, if it is opaque */
    s2d_file_stamp stamp;
    s2d_texture_update update;

    s2d_frame frame; /* the whole texture */
    s2d_list frames; /* those cut from it, except atlases' */
    s2d_dependent in_store;
    s2d_link in_page;
    s2d_link in_uploads;
    int rows_due; /* while it is among the uploads: so many from the top */
};

/* Fails for a texture that is not of a scene's store, `assets`. NULL passes. */
bool s2d_check_texture_store(const s2d_texture *texture, const s2d_assets *assets, const char *call);
/* Checks a desc, which may be NULL, and fills in its defaults. */
bool s2d_texture_resolve_desc(const s2d_assets *assets, const s2d_texture_desc *desc, s2d_texture_desc *resolved,
                              const char *call);

/* A texture with one reference. It takes image.pixels, which came from the store's allocator, even on failure. */
s2d_texture *s2d_texture_adopt(s2d_assets *assets, s2d_image image, const s2d_texture_desc *resolved,
                               const char *where);
/* The same for pixels that are premultiplied, whatever the desc says, and that came from `allocator`. */
s2d_texture *s2d_texture_adopt_ready(s2d_assets *assets, s2d_image image, const s2d_allocator *allocator,
                                     const s2d_texture_desc *resolved, const char *where);
/* The same for premultiplied pixels that should be on one page with the other glyphs. */
s2d_texture *s2d_texture_adopt_glyph(s2d_assets *assets, s2d_image image, s2d_filter filter, const char *where);
/* As s2d_texture_load(), for another public call. */
s2d_texture *s2d_texture_load_for(s2d_assets *assets, const char *path, const s2d_texture_desc *desc, const char *call);
/* The same for a data file: the pixels are as stored, whatever EXIF says, and those of an opaque `color_key` are made
 * transparent. */
s2d_texture *s2d_texture_load_keyed(s2d_assets *assets, const char *path, const s2d_texture_desc *desc,
                                    s2d_color color_key, const char *call);
/* New pixels for a loaded texture, read as its first ones were. */
bool s2d_texture_decode_again(const s2d_texture *texture, const s2d_file *file, s2d_image *image);
/* One white pixel, borrowed. */
s2d_texture *s2d_white_texture(s2d_assets *assets);

/* The desc as one letter, for cache keys. */
char s2d_texture_desc_letter(const s2d_texture_desc *desc);
/* Frees the pixels that are waiting in its update. */
void s2d_texture_discard_update(s2d_texture *texture);

/* After `pixels` were written as the desc says: premultiplies them if need be, and marks it as changed. */
void s2d_texture_take_new_pixels(s2d_texture *texture);
/* Has renderers upload its pixels again. */
void s2d_texture_mark_changed(s2d_texture *texture);
/* Whether it was loaded with its EXIF turn left out. */
bool s2d_texture_is_as_stored(const s2d_texture *texture);
/* The file that it came from, or NULL. */
const char *s2d_texture_path(const s2d_texture *texture);

static inline void s2d_texture_hold(s2d_texture *texture) {
    s2d_ref_hold(&texture->refs);
}

void s2d_texture_drop(s2d_texture *texture);
/* Frees it and its frames, even if they are in use. */
void s2d_texture_free(s2d_texture *texture);

void s2d_frame_hold(s2d_frame *frame);
void s2d_frame_drop(s2d_frame *frame);

#endif
