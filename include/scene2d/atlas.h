/** @file
 * Atlases: named frames on one or more textures, from a packer's file or from a grid.
 *
 * Each load or create is one reference, as with textures. An atlas also lives while any of its frames is in use, and
 * its frames last as long as it does, across reloads. Names and arrays that it lends last until it is reloaded. */
#ifndef SCENE2D_ATLAS_H
#define SCENE2D_ATLAS_H

#include <scene2d/assets.h>

S2D_BEGIN_DECLS

/** The most frames in an atlas. */
#define S2D_MAX_ATLAS_FRAMES 1048576
/** The most pages in an atlas. */
#define S2D_MAX_ATLAS_PAGES 1024

/** The most pixels in an Aseprite file's cels, tiles and composed groups, where a linked cel counts each time. */
#define S2D_MAX_ASEPRITE_PIXELS 1073741824

/** Named frames. */
typedef struct s2d_atlas s2d_atlas;

/** Options for s2d_atlas_load(). */
typedef struct s2d_atlas_desc {
    /** For its pages. The file can add mipmaps and premultiplied alpha, and the nearest filter if none is named. */
    s2d_texture_desc texture;
    float scale; /**< Pixels to a world unit. Default: what the file says, or 1. */
    /** The only layers of an Aseprite file to draw, even if they are hidden there, as "arm" or "body/arm". A group
     * stands for its visible layers. Default: all that are visible. */
    const char *const *layers;
    size_t layer_count;               /**< The length of `layers`. */
    const char *const *hidden_layers; /**< Layers and groups to leave out, named likewise. */
    size_t hidden_layer_count;        /**< The length of `hidden_layers`. */
} s2d_atlas_desc;

/** Reads an Aseprite file, whose frames are named "0", "1" and so on. Or reads a cocos2d plist, TexturePacker, Phaser,
 * Aseprite, Adobe Animate or DragonBones JSON, Starling XML, or a libGDX or Spine atlas, with its images. It tells the
 * format from the content. The same normalised path and desc give the same atlas.
 *
 * A file that names no image uses the one with its own name. Polygon and flipped frames are copied as they load, up to
 * 268,435,456 pixels in all. An Aseprite tag or slice that could belong to two sprites is left out with a warning, and
 * tags skip the frames that `--ignore-empty` dropped. */
S2D_API s2d_atlas *s2d_atlas_load(s2d_assets *assets, const char *path, const s2d_atlas_desc *desc);

/** How a plain sheet is cut, in pixels. Each direction needs a cell size, a count, or both. */
typedef struct s2d_grid_desc {
    int cell_width, cell_height; /**< Default: what the counts leave room for. */
    int columns, rows;           /**< Default: as many as fit, or 1 if there is no cell size either. */
    int margin;                  /**< Around the whole grid. */
    int spacing;                 /**< Between cells. */
    int count;                   /**< Frames, if the last row is not full. Default: all cells. */
    bool has_pivot;              /**< Use `pivot`. Default: the centre. */
    s2d_vec2 pivot;              /**< As in s2d_frame_desc. */
    float scale;                 /**< Likewise. */
} s2d_grid_desc;

/** Cuts a texture into frames named "0", "1" and so on, in rows from the top-left. Not cached. */
S2D_API s2d_atlas *s2d_atlas_from_grid(s2d_texture *texture, const s2d_grid_desc *desc);
/** Takes one more reference, and returns `atlas`. */
S2D_API s2d_atlas *s2d_atlas_retain(s2d_atlas *atlas);
/** Gives up one reference. NULL is ignored. */
S2D_API void s2d_atlas_release(s2d_atlas *atlas);

/** The frame with a name or an alias, or else the first key of such a slice, borrowed. A libGDX region with an index is
 * named "walk#3", and "walk" is the one with the lowest. The error for an unknown name gives the nearest one. */
S2D_API s2d_frame *s2d_atlas_find_frame(const s2d_atlas *atlas, const char *name);
/** Whether s2d_atlas_find_frame() would succeed. An unknown name sets no error. */
S2D_API bool s2d_atlas_has_frame(const s2d_atlas *atlas, const char *name);
/** A sprite that shows the frame of that name. */
S2D_API s2d_node s2d_sprite_from_atlas(s2d_node parent, const s2d_atlas *atlas, const char *name);

/** A frame, and what its atlas knows about it. */
typedef struct s2d_atlas_entry {
    const char *name;           /**< As s2d_atlas_find_frame() takes it. */
    s2d_frame *frame;           /**< Borrowed. */
    float duration;             /**< How long an animation shows it. 0 if the file does not say. */
    const char *const *aliases; /**< Its other names. */
    size_t alias_count;         /**< The length of `aliases`. */
    s2d_borders padding;        /**< Around the content of a nine-slice, in pixels. Default: the frame's borders. */
    /** The texture that it was packed on, borrowed. A polygon or flipped frame draws from a copy of its pixels, made at
     * each load and reload, so s2d_frame_get_texture() gives another. */
    s2d_texture *page;
    s2d_rect rect; /**< Where it was packed on `page`, as in s2d_frame_desc. */
} s2d_atlas_entry;

/** How many frames it has, without aliases and slices. */
S2D_API size_t s2d_atlas_count_frames(const s2d_atlas *atlas);
/** A frame by its place in the file, from 0, borrowed. */
S2D_API s2d_frame *s2d_atlas_get_frame(const s2d_atlas *atlas, size_t index);
/** The same frame with its name and the rest. */
S2D_API s2d_atlas_entry s2d_atlas_get_entry(const s2d_atlas *atlas, size_t index);

/** How many textures its frames were packed on. */
S2D_API size_t s2d_atlas_count_pages(const s2d_atlas *atlas);
/** One of them, borrowed. */
S2D_API s2d_texture *s2d_atlas_get_page(const s2d_atlas *atlas, size_t index);

/** The order in which frames play. */
typedef enum s2d_play_direction {
    S2D_PLAY_DEFAULT,          /**< For an animation: its tag's, or else forward. No tag has it. */
    S2D_PLAY_FORWARD,          /**< From the first frame to the last. */
    S2D_PLAY_REVERSE,          /**< From the last frame to the first. */
    S2D_PLAY_PING_PONG,        /**< To the last frame and back, showing neither end twice. */
    S2D_PLAY_PING_PONG_REVERSE /**< The same, from the last frame. */
} s2d_play_direction;

/** A named run of frames: an Aseprite tag, a PixiJS animation, or the indexed libGDX regions of one name. */
typedef struct s2d_atlas_tag {
    const char *name;             /**< As s2d_atlas_find_tag() takes it. */
    const size_t *frames;         /**< Indices for s2d_atlas_get_entry(), in forward order whatever the direction. */
    size_t frame_count;           /**< At least 1. */
    s2d_play_direction direction; /**< The order in which `frames` play. */
    int passes; /**< To play, where each way of a ping-pong is one, or S2D_FOREVER. Aseprite calls it "repeat". */
} s2d_atlas_tag;

/** How many tags it has. */
S2D_API size_t s2d_atlas_count_tags(const s2d_atlas *atlas);
/** A tag by its place, from 0. */
S2D_API s2d_atlas_tag s2d_atlas_get_tag(const s2d_atlas *atlas, size_t index);
/** Writes the first tag of that name. If Aseprite exported layers apart, "run (arm)" is the tag "run" of one layer.
 * The error for an unknown name gives the nearest one. */
S2D_API bool s2d_atlas_find_tag(const s2d_atlas *atlas, const char *name, s2d_atlas_tag *tag);

/** One key of an Aseprite slice: a named part of the picture, such as a hit box or a button. */
typedef struct s2d_atlas_slice {
    const char *name;   /**< The slice's, which all its keys share. */
    size_t first_frame; /**< It holds from this frame until the slice's next key. */
    s2d_rect bounds;    /**< In pixels from the untrimmed picture's top-left corner. Empty where the slice is hidden. */
    s2d_frame *frame;   /**< That part of `first_frame`, with the slice's pivot and borders. Borrowed. */
} s2d_atlas_slice;

/** How many keys its slices have in all. */
S2D_API size_t s2d_atlas_count_slices(const s2d_atlas *atlas);
/** A key by its place in the file, from 0. */
S2D_API s2d_atlas_slice s2d_atlas_get_slice(const s2d_atlas *atlas, size_t index);
/** Writes the key of a slice that holds at a frame. Fails if the slice starts later, or is another sprite's. */
S2D_API bool s2d_atlas_find_slice(const s2d_atlas *atlas, const char *name, size_t frame, s2d_atlas_slice *slice);

S2D_END_DECLS

#endif
