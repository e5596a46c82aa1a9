/** @file
 * Packing image files into an atlas, for a game's build or editor. `scene2d pack` is this call. It needs the
 * formats component. */
#ifndef SCENE2D_PACK_H
#define SCENE2D_PACK_H

#include <scene2d/assets.h>
#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** The longest side that a page may be given. */
#define S2D_MAX_PACK_SIDE 16384
/** The most padding, and the most extrusion. */
#define S2D_MAX_PACK_MARGIN 256
/** As `padding` or `extrude`: none at all, since 0 is the default. */
#define S2D_PACK_NONE (-1)

/** What a pack is busy with. The stages run in this order. */
typedef enum s2d_pack_stage {
    S2D_PACK_READING, /**< Loading the images. */
    S2D_PACK_PLACING, /**< Finding each a place on a page. */
    S2D_PACK_WRITING  /**< Saving the pages. */
} s2d_pack_stage;

/** A pivot for some of the frames, which becomes the anchor of their sprites. */
typedef struct s2d_pack_pivot {
    const char *pattern; /**< Their whole names, where a `*` stands for any text, slashes included. */
    s2d_vec2 pivot;      /**< Fractions of the untrimmed size, from the bottom-left. At most 1000 either way. */
} s2d_pack_pivot;

/** Nine-slice borders for some of the frames. */
typedef struct s2d_pack_borders {
    const char *pattern; /**< As in s2d_pack_pivot. */
    s2d_borders borders; /**< In pixels of the untrimmed picture, which they must fit in. */
} s2d_pack_borders;

/** What s2d_atlas_pack() packs, and how. Lengths are in pixels, and the defaults are those of the command. */
typedef struct s2d_pack_desc {
    /** Images, named by their file names, and folders, whose images at any depth are named by their paths inside. */
    const char *const *inputs;
    size_t input_count; /**< The length of `inputs`. */
    /** The JSON file. For "a.json" the image is "a.png", and further pages are "a-1.json", "a-1.png" and so on. */
    const char *output;
    int max_size;         /**< The longest side of a page. Default: 2048. */
    int padding;          /**< Clear space between images, or S2D_PACK_NONE. Default: 2. */
    int extrude;          /**< Copies of each image's edge around it, or S2D_PACK_NONE. Default: 1. */
    bool no_trim;         /**< Store transparent margins too. Frames have their full size either way. */
    bool drop_extensions; /**< From the frames' names. */
    bool power_of_two;    /**< Round each side of a page up to one, without passing `max_size`. */
    /** The last one whose pattern fits a frame counts. A pattern that fits no frame is an error. Default: none. */
    const s2d_pack_pivot *pivots;
    size_t pivot_count;              /**< The length of `pivots`. */
    const s2d_pack_borders *borders; /**< Chosen as `pivots` are. Default: none. */
    size_t border_count;             /**< The length of `borders`. */
    /** Runs before each step of a stage. Returning false cancels the pack. Optional. */
    bool (*on_progress)(void *user, s2d_pack_stage stage, size_t done, size_t total);
    void *user; /**< Given to `on_progress`. */
} s2d_pack_desc;

/** What a pack made. */
typedef struct s2d_pack_stats {
    uint64_t frames;       /**< One for each image, duplicates included. */
    uint64_t duplicates;   /**< Frames that share the pixels of another. */
    uint64_t pages;        /**< Each is a PNG file and a JSON file. */
    uint64_t image_pixels; /**< Covered by frames. */
    uint64_t page_pixels;  /**< Of all pages. */
} s2d_pack_stats;

/** Writes TexturePacker's JSON and its PNG pages. Numbered frames such as "walk_0.png" and "walk_1.png" also become the
 * tag "walk".
 *
 * The same images and options give the same bytes, in whatever order the images are given, and a failure leaves the old
 * output whole. `assets` lends its allocator and log, and may be NULL; files are always the file system's. `stats` may
 * be NULL. In a folder, names that start with a dot are skipped, and so is the output. No input is overwritten, and
 * pages that are no longer needed are removed. */
S2D_API bool s2d_atlas_pack(s2d_assets *assets, const s2d_pack_desc *desc, s2d_pack_stats *stats);

S2D_END_DECLS

#endif
