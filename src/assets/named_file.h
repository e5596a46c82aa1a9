/* Finds the files that a data file names: a map's tilesets, or the images of an atlas, a tileset or a font.
 *
 * These are tried in order, each also in another letter case:
 *   1. The name as written, from the data file's folder. `\` counts as `/`.
 *   2. Ever shorter ends of it: "C:\art\ui\a.png" gives "art/ui/a.png", "ui/a.png" and "a.png" beside the data file.
 *   3. For an image, its last part with the extension of each format that can be decoded.
 *   4. If asked for, the data file's own name with those extensions.
 * Steps 3 and 4 may find another picture altogether, so what they find must have the size that the data file states.
 * In place of a name that is missing, step 4 is taken only if it states one.
 * Anything but the first, in the case as written, logs a warning. */
#ifndef S2D_ASSETS_NAMED_FILE_H
#define S2D_ASSETS_NAMED_FILE_H

#include "base/hooks.h"

#include <scene2d/assets.h>

typedef struct s2d_named_image {
    const char *data_file; /* the normalised path of the file that names it */
    const char *name;      /* as written there. NULL or "" if it names none: then only step 4 is left, unwarned */
    bool or_own_name;      /* allows step 4, which is right only for a data file that has one image */
    int width, height;     /* as the data file states them, or 0 */
    s2d_color color_key;   /* made transparent, if it is opaque */
    s2d_texture_desc desc;
} s2d_named_image;

/* A cached texture, with one reference. The error for an absent image names the data file. */
s2d_texture *s2d_texture_load_named(s2d_assets *assets, const s2d_named_image *image);

/* A new normalised path, by steps 1 and 2. */
char *s2d_find_named_file(const s2d_hooks *hooks, const char *data_file, const char *name);
/* The same, with no search for a file that a loader has ready. */
char *s2d_store_find_file(const s2d_assets *assets, const char *data_file, const char *name);

#endif
