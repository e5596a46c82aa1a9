/** @file
 * Packing image files into an atlas, for a game's build or editor. `scene2d pack` is this call. */
#ifndef SCENE2D_PACK_H
#define SCENE2D_PACK_H

#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** The longest side that a page may be given. */
#define S2D_MAX_PACK_SIDE 16384
/** The most padding, and the most extrusion. */
#define S2D_MAX_PACK_MARGIN 256

/** What a pack is busy with. The stages run in this order. */
typedef enum s2d_pack_stage {
    S2D_PACK_READING, /**< Loading the images. */
    S2D_PACK_PLACING, /**< Finding each a place on a page. */
    S2D_PACK_WRITING  /**< Saving the pages. */
} s2d_pack_stage;

/** What s2d_atlas_pack() packs, and how. Lengths are in pixels. */
typedef struct s2d_pack_desc {
    /** Images, named by their file names, and folders, whose images at any depth are named by their paths inside. */
    const char *const *inputs;
    size_t input_count; /**< The length of `inputs`. */
    /** The JSON file. For "a.json" the image is "a.png", and further pages are "a-1.json", "a-1.png" and so on. */
    const char *output;
    int max_size;         /**< The longest side of a page. Default: 2048. */
    int padding;          /**< Clear space between images. */
    int extrude;          /**< Copies of each image's edge around it. */
    bool trim;            /**< Leave out transparent margins. Frames keep their full size. */
    bool drop_extensions; /**< From the frames' names. */
    bool power_of_two;    /**< Round each side of a page up to one, without passing `max_size`. */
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

/** Writes TexturePacker's JSON and its PNG pages. The same images and options give the same bytes, in whatever order
 * they are given, and a failure leaves the old output whole. `assets` lends its allocator and log, and may be NULL;
 * files are always the file system's. `stats` may be NULL. */
S2D_API bool s2d_atlas_pack(s2d_assets *assets, const s2d_pack_desc *desc, s2d_pack_stats *stats);

S2D_END_DECLS

#endif
