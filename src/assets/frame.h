/* The inside of s2d_frame, and its geometry. Its lifetime is tied to its texture's: see texture.h. */
#ifndef S2D_ASSETS_FRAME_H
#define S2D_ASSETS_FRAME_H

#include "base/geometry.h"
#include "base/list.h"
#include "base/refcount.h"

#include <scene2d/assets.h>

/* What a frame knows of the atlas that it belongs to. */
typedef struct s2d_frame_owner {
    s2d_refcount refs; /* with a hold for each of its frames that is in use */
    s2d_dependent in_store;
} s2d_frame_owner;

/* A texture's own frame uses the texture's count instead of its own. An atlas's frame lives as long as the atlas, which
 * it holds while it is in use. */
struct s2d_frame {
    s2d_texture *texture;
    s2d_frame_desc desc; /* defaults filled in */
    s2d_vec2 corner;     /* of the trimmed picture, from the bottom-left of the untrimmed one, in pixels */
    /* That picture with its fringe: half a texel on each side that was trimmed, across which a linear filter fades out.
     */
    s2d_rect fringed;
    s2d_refcount refs;
    s2d_link in_texture;               /* unless it is an atlas's */
    s2d_frame_owner *owner;            /* its atlas, or NULL */
    struct s2d_normal_map *normal_map; /* or NULL */
    uint32_t id;                       /* in the store's frame table, if that entry still names this frame */
};

/* The store lists them, so that a renderer can find those of a page. */
typedef struct s2d_normal_map {
    s2d_dependent of_store;
    s2d_link in_list;
    s2d_frame *picture, *normals; /* the second is held, unless they are of one atlas, which would then hold itself */
} s2d_normal_map;

/* For a frame that is about to be freed. */
static inline void s2d_forget_normal_map(s2d_frame *picture) {
    if (picture->normal_map) {
        picture->normal_map->of_store.end(&picture->normal_map->of_store);
    }
}

/* Checks `desc` against a texture of that size, fills in its defaults and stores it. Errors name `where`. */
bool s2d_frame_set_geometry(s2d_frame *frame, const s2d_frame_desc *desc, int width, int height, s2d_filter filter,
                            const char *where);
/* Checks a desc whose defaults are filled in against a texture of that size. */
bool s2d_check_frame_desc(const s2d_frame_desc *desc, int width, int height, const char *where);
/* Of two whose defaults are filled in. */
bool s2d_frame_descs_equal(const s2d_frame_desc *a, const s2d_frame_desc *b);
bool s2d_frame_borders_fit(const s2d_frame_desc *desc);
/* The same test for a picture of that size, with an error that names the border at fault. */
bool s2d_check_borders(s2d_borders borders, s2d_vec2 size, const char *where);
/* Fills in all defaults but the rect's. */
void s2d_frame_desc_fill(s2d_frame_desc *desc);
/* For a desc that is filled in and checked. */
void s2d_frame_apply_desc(s2d_frame *frame, const s2d_frame_desc *desc, s2d_filter filter);

static inline s2d_vec2 s2d_frame_world_size(const s2d_frame *frame) {
    return (s2d_vec2){frame->desc.source_size.x / frame->desc.scale, frame->desc.source_size.y / frame->desc.scale};
}

/* The pixels that it occupies in its texture. */
static inline s2d_rect s2d_frame_stored_rect(const s2d_frame_desc *desc) {
    const bool sideways = desc->turn == S2D_TURN_CW || desc->turn == S2D_TURN_CCW;
    return sideways ? (s2d_rect){desc->rect.x, desc->rect.y, desc->rect.h, desc->rect.w} : desc->rect;
}

/* Where some pixels of the untrimmed picture lie when it is stretched over `box`, whose size may be negative. */
static inline s2d_rect s2d_frame_part_in(const s2d_frame *frame, s2d_rect part, s2d_rect box) {
    const float x = box.w / frame->desc.source_size.x;
    const float y = box.h / frame->desc.source_size.y;
    return (s2d_rect){box.x + part.x * x, box.y + part.y * y, part.w * x, part.h * y};
}

static inline s2d_box s2d_frame_fractions(const s2d_frame *frame, s2d_rect part) {
    const s2d_vec2 size = frame->desc.source_size;
    return (s2d_box){part.x / size.x, part.y / size.y, (part.x + part.w) / size.x, (part.y + part.h) / size.y};
}

static inline s2d_rect s2d_frame_picture(const s2d_frame *frame) {
    return (s2d_rect){frame->corner.x, frame->corner.y, frame->desc.rect.w, frame->desc.rect.h};
}

static inline bool s2d_frame_has_fringe(const s2d_frame *frame) {
    return frame->fringed.w != frame->desc.rect.w || frame->fringed.h != frame->desc.rect.h;
}

/* The trimmed picture, in fractions of the untrimmed one. */
static inline s2d_box s2d_frame_trim(const s2d_frame *frame) {
    return s2d_frame_fractions(frame, s2d_frame_picture(frame));
}

/* What a material covers, in the same fractions: the untrimmed picture. On an axis where an offset takes the picture
 * out of that, it was not trimmed but moved, and the material follows it. shaders/quad.vert has a twin. */
static inline s2d_box s2d_frame_untrimmed(const s2d_frame *frame) {
    const s2d_box trim = s2d_frame_trim(frame);
    const bool x = trim.x0 < -1e-4F || trim.x1 > 1.0001F;
    const bool y = trim.y0 < -1e-4F || trim.y1 > 1.0001F;
    return (s2d_box){x ? trim.x0 : 0, y ? trim.y0 : 0, x ? trim.x1 : 1, y ? trim.y1 : 1};
}

/* What a frame's quad covers, in the same fractions. */
static inline s2d_box s2d_frame_drawn(const s2d_frame *frame, bool has_material) {
    return has_material ? s2d_frame_untrimmed(frame) : s2d_frame_fractions(frame, frame->fringed);
}

/* The same when the untrimmed picture is stretched over `box`. */
static inline s2d_rect s2d_frame_drawn_in(const s2d_frame *frame, s2d_rect box, bool has_material) {
    if (!has_material) {
        return s2d_frame_part_in(frame, frame->fringed, box);
    }
    const s2d_rect part = s2d_rect_of_box(s2d_frame_untrimmed(frame));
    return (s2d_rect){box.x + part.x * box.w, box.y + part.y * box.h, part.w * box.w, part.h * box.h};
}

/* The texture's pixel at each corner of the picture: bottom-left, bottom-right, top-left, top-right. */
void s2d_frame_corner_pixels(const s2d_frame *frame, s2d_vec2 pixels[4]);

#endif
