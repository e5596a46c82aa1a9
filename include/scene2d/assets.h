/** @file
 * The store, and the textures and frames that it owns. None of this needs a GL context.
 *
 * Each load or create is one reference, and nodes hold their own. Releasing is optional: the store frees what is left.
 * Several scenes may share a store, and scenes and store may be destroyed in any order. A scene refuses another store's
 * assets. A store and its scenes belong to one thread at a time. */
#ifndef SCENE2D_ASSETS_H
#define SCENE2D_ASSETS_H

#include <scene2d/hooks.h>
#include <scene2d/types.h>

S2D_BEGIN_DECLS

/** How texels are blended when a picture is not drawn one to one. For blur, bloom and the like, see filter.h. */
typedef enum s2d_filter {
    S2D_FILTER_DEFAULT, /**< The store's. */
    S2D_FILTER_LINEAR,  /**< Smooth. A texture that asks for it itself stays so under a pixel-art camera. */
    S2D_FILTER_NEAREST  /**< Blocky, for pixel art. */
} s2d_filter;

/** Options for s2d_assets_create(). */
typedef struct s2d_assets_desc {
    s2d_filter filter;       /**< Of textures that name none. Default: linear. */
    s2d_allocator allocator; /**< For the memory of the store and its scenes. Default: the C library's. */
    s2d_logger logger;       /**< Default: warnings and errors go to stderr. */
    s2d_file_reader files;   /**< Default: the file system. */
} s2d_assets_desc;

/** What a store holds now. */
typedef struct s2d_assets_stats {
    uint64_t textures;    /**< Alive now. */
    uint64_t pages;       /**< GL textures needed: shared pages, and one for each texture that stands alone. */
    uint64_t pixel_bytes; /**< Kept in memory, so that a new GL context can be filled. */
} s2d_assets_stats;

/** A store. A scene makes its own unless it is given one. */
S2D_API s2d_assets *s2d_assets_create(const s2d_assets_desc *desc);
/** Gives up a store from s2d_assets_create(). It is freed once its scenes are gone too. NULL is ignored. */
S2D_API void s2d_assets_destroy(s2d_assets *assets);
/** Sets the filter of textures made from now on that name none. */
S2D_API bool s2d_assets_set_filter(s2d_assets *assets, s2d_filter filter);
/** The filter of textures that name none. */
S2D_API s2d_filter s2d_assets_get_filter(const s2d_assets *assets);
/** Frees the textures that s2d_sprite_load() keeps cached and that nothing uses now. */
S2D_API void s2d_assets_trim(s2d_assets *assets);
/** What the store holds now. */
S2D_API s2d_assets_stats s2d_assets_get_stats(const s2d_assets *assets);

/** Whether anything in the store or its scenes was read from that file. For a game that watches files itself. */
S2D_API bool s2d_assets_uses_file(const s2d_assets *assets, const char *path);

/** What s2d_assets_reload() did. */
typedef struct s2d_reload_stats {
    uint64_t textures;  /**< That got new pixels. */
    uint64_t atlases;   /**< That got new frames. */
    uint64_t failures;  /**< Things of any kind that are out of date now, because a file is broken or missing. */
    uint64_t maps;      /**< Maps and worlds that were built again. */
    uint64_t fonts;     /**< That got new glyphs. */
    uint64_t materials; /**< That got a new source. */
    uint64_t emitters;  /**< That got new settings. */
    uint64_t armatures; /**< That got new bones and animations. */
    uint64_t scenes;    /**< Scene files that were read again. */
} s2d_reload_stats;

/** Reads again the files that changed: of images, atlases, maps, worlds, fonts, materials, emitters, armatures and
 * scenes. Assets keep their addresses and nodes their handles, and nodes show the new pictures, at their new sizes. A
 * file that cannot be used keeps the old picture, and logs why once. With nothing changed it costs one look at each
 * file's date, so call it a few times a second while developing.
 *
 * An atlas and its image change together, once they fit each other. A frame that has left its atlas draws nothing until
 * it is back. A grid is cut again. An image that is now too small for a frame of s2d_frame_create() keeps the old
 * picture. */
S2D_API s2d_reload_stats s2d_assets_reload(s2d_assets *assets);

/** Options for making a texture. Those of up to 512 x 512 pixels in area, and 1022 a side, share pages by default. */
typedef struct s2d_texture_desc {
    s2d_filter filter;  /**< Default: the store's. */
    bool mipmaps;       /**< Stays smooth when drawn small. Implies `standalone`. */
    bool standalone;    /**< Gets a GL texture to itself. */
    bool premultiplied; /**< The pixels given have premultiplied alpha already. */
} s2d_texture_desc;

/** Reads an image file, as s2d_image_load() does. The same normalised path and desc give the same texture. */
S2D_API s2d_texture *s2d_texture_load(s2d_assets *assets, const char *path, const s2d_texture_desc *desc);
/** Decodes the bytes of an image file. Not cached. */
S2D_API s2d_texture *s2d_texture_decode(s2d_assets *assets, const void *bytes, size_t size,
                                        const s2d_texture_desc *desc);
/** Copies straight-alpha RGBA8 pixels, top row first. */
S2D_API s2d_texture *s2d_texture_create(s2d_assets *assets, int width, int height, const void *rgba,
                                        const s2d_texture_desc *desc);
/** Replaces all pixels with as many new ones, in the form that s2d_texture_create() takes. */
S2D_API bool s2d_texture_set_pixels(s2d_texture *texture, const void *rgba);
/** Takes one more reference, and returns `texture`. */
S2D_API s2d_texture *s2d_texture_retain(s2d_texture *texture);
/** Gives up one reference. NULL is ignored. */
S2D_API void s2d_texture_release(s2d_texture *texture);
/** Width and height in pixels. */
S2D_API s2d_vec2 s2d_texture_get_size(const s2d_texture *texture);
/** The normalised path of the file that it was loaded from, or "". */
S2D_API const char *s2d_texture_get_path(const s2d_texture *texture);
/** The options that it was made with, defaults filled in. */
S2D_API s2d_texture_desc s2d_texture_get_desc(const s2d_texture *texture);
/** The frame that shows the whole texture. Borrowed: it lives as long as the texture. */
S2D_API s2d_frame *s2d_texture_get_frame(s2d_texture *texture);

/** How a picture was turned when it was put into its texture. */
typedef enum s2d_turn {
    S2D_TURN_NONE, /**< It is upright. */
    S2D_TURN_CW,   /**< A quarter turn clockwise. */
    S2D_TURN_HALF, /**< Half a turn. */
    S2D_TURN_CCW   /**< A quarter turn anticlockwise. */
} s2d_turn;

/** A length at each edge of a rectangle. */
typedef struct s2d_borders {
    float left, right, top, bottom; /**< Inwards from that edge of the upright picture. */
} s2d_borders;

/** Where a picture lies in a texture. All lengths are in the texture's pixels. */
typedef struct s2d_frame_desc {
    s2d_rect rect;        /**< x, y: corner in the texture; w, h: size of the upright picture. Default: all of it. */
    s2d_turn turn;        /**< After a quarter turn it occupies h by w. */
    s2d_vec2 offset;      /**< Centre of the trimmed picture minus centre of the untrimmed one, y up. */
    s2d_vec2 source_size; /**< Untrimmed size. Default: rect's size. */
    bool has_pivot;       /**< Use `pivot`. Default: the centre. */
    s2d_vec2 pivot;       /**< Its sprites' anchor, in fractions of the untrimmed size from the bottom-left. */
    float scale;          /**< Pixels to a world unit: 2 for art drawn at double size. Default: 1. */
    s2d_borders borders;  /**< The edges of the untrimmed picture that a nine-slice does not stretch. */
} s2d_frame_desc;

/** A frame, which holds its texture. Fails if the picture does not lie inside the texture. */
S2D_API s2d_frame *s2d_frame_create(s2d_texture *texture, const s2d_frame_desc *desc);
/** Takes one more reference, and returns `frame`. */
S2D_API s2d_frame *s2d_frame_retain(s2d_frame *frame);
/** Gives up one reference. NULL is ignored. */
S2D_API void s2d_frame_release(s2d_frame *frame);
/** Its texture, borrowed. */
S2D_API s2d_texture *s2d_frame_get_texture(const s2d_frame *frame);
/** Its geometry, defaults filled in. */
S2D_API s2d_frame_desc s2d_frame_get_desc(const s2d_frame *frame);
/** Its untrimmed size in world units, which is the size of a new sprite. */
S2D_API s2d_vec2 s2d_frame_get_size(const s2d_frame *frame);

S2D_END_DECLS

#endif
