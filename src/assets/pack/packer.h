/* One run of s2d_atlas_pack(). Its steps are declared in the order that they run, and their errors name a file. */
#ifndef S2D_ASSETS_PACK_PACKER_H
#define S2D_ASSETS_PACK_PACKER_H

#include "base/arena.h"
#include "base/error.h"
#include "base/hooks.h"
#include "base/memory.h"
#include "platform/system.h"

#include <scene2d/image.h>
#include <scene2d/pack.h>

typedef struct s2d_pack_source {
    const char *name, *path;
    size_t stem_length; /* of the name without its extension */
    s2d_file_identity identity;
    int full_width, full_height;
    int left, top;                          /* of the trimmed picture in the full one */
    s2d_image picture;                      /* trimmed. A duplicate has no pixels */
    const struct s2d_pack_source *original; /* itself, unless it is a duplicate */
    size_t page;                            /* these three are set in originals alone */
    int x, y;
    const s2d_vec2 *pivot;      /* the caller's, or NULL */
    const s2d_borders *borders; /* likewise */
} s2d_pack_source;

/* A source whose name ends in a number. */
typedef struct s2d_pack_numbered {
    const s2d_pack_source *source;
    const char *animation; /* its name without the number */
    const char *number;    /* without leading zeros. It stays text, so that it may be of any length */
    size_t digit_count;
} s2d_pack_numbered;

typedef struct s2d_pack_page {
    int width, height;
} s2d_pack_page;

typedef struct s2d_packer {
    s2d_hooks hooks;
    s2d_pack_desc desc; /* defaults filled in, and `output` normalised */
    s2d_arena arena;    /* holds the paths and names */
    size_t old_page_count;
    S2D_ARRAY(s2d_file_identity) old_images; /* which an earlier pack wrote, and so are no input */
    S2D_ARRAY(s2d_pack_source) sources;      /* by name */
    S2D_ARRAY(s2d_pack_source *) originals;  /* tallest first */
    S2D_ARRAY(s2d_pack_numbered) animated;   /* by animation, and then by number */
    S2D_ARRAY(s2d_pack_page) pages;
} s2d_packer;

bool s2d_pack_find_old_output(s2d_packer *packer);
bool s2d_pack_list_sources(s2d_packer *packer);
/* Gives them their pivots and borders. */
bool s2d_pack_apply_patterns(s2d_packer *packer);
bool s2d_pack_find_animations(s2d_packer *packer);
/* Trims them too, and finds the originals. */
bool s2d_pack_read_sources(s2d_packer *packer);
bool s2d_pack_place_sources(s2d_packer *packer);
bool s2d_pack_write_output(s2d_packer *packer);

/* Fails if the caller cancels. */
bool s2d_pack_report(const s2d_packer *packer, s2d_pack_stage stage, size_t done, size_t total);
/* Text in the arena. */
char *s2d_pack_format(s2d_packer *packer, const char *format, ...) S2D_PRINTF(2, 3);
const char *s2d_pack_json_path(s2d_packer *packer, size_t page);
const char *s2d_pack_image_path(s2d_packer *packer, size_t page);
/* What follows the last slash, or NULL for NULL. A backslash that is still in a path is part of a name. */
const char *s2d_pack_file_name(const char *path);
/* Fails, naming `path`, for a name that JSON cannot hold. */
bool s2d_pack_check_name(s2d_packer *packer, const char *name, const char *path);

/* The bytes of a page's two files, which the caller frees. */
uint8_t *s2d_pack_encode_image(s2d_packer *packer, size_t page, size_t *size);
uint8_t *s2d_pack_encode_json(s2d_packer *packer, size_t page, size_t *size);
/* Whether an earlier pack to the same output wrote these bytes for that page. */
bool s2d_pack_is_own_json(const s2d_packer *packer, size_t page, const uint8_t *bytes, size_t size);

#endif
