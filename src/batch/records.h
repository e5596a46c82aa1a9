/* The vertex formats. shaders/quad.vert reads them, and nothing outside this folder knows them.
 *
 * No vertex is stored for a sprite. The shader fetches records from integer textures, and builds each corner from the
 * sprite's position, axes, shape and paint, and its frame's record. Other kinds emit whole quads, which the shader
 * places and tints by the same records if they are local. */
#ifndef S2D_BATCH_RECORDS_H
#define S2D_BATCH_RECORDS_H

#include "assets/texture.h"
#include "scene/nodes.h"

enum { S2D_LONGEST_DRAWN_SIDE = 1 << 14 };

/* An entry of a draw list is the number of a record, under one of these tags. With none, it is a sprite's slot. */
#define S2D_ENTRY_POOL (1U << 31) /* a quad of the pool */
#define S2D_ENTRY_PLAN (1U << 30) /* the first texel of a quad in the frame plan's table */

typedef struct s2d_sprite_paint {
    s2d_color color; /* premultiplied. An alpha of 0 adds, which lets additive quads share a draw call */
    uint32_t bits;   /* from the lowest: 8 of flash, 1 of S2D_PAINT_MATERIAL, 2 of flips, and the frame's number */
} s2d_sprite_paint;

/* The paint of another kind's node has a straight colour, and 16 bits of alpha at the top of its bits. */
enum { S2D_PAINT_MATERIAL = 1 << 8, S2D_PAINT_ADDITIVE = 1 << 9 };

/* In a paint's bits: the number is a place among the animations that are awake, which has the frame's own. */
#define S2D_PAINT_PLAYING (1U << 31)

/* As all of a paint's bits, which would name no frame: its colour is the place of an effect record in the pool. */
enum { S2D_PAINT_IN_EFFECT = 1 << 10 };

/* For a node that has sprite effects. It takes the place of a quad in the pool. */
typedef struct s2d_effect_record {
    s2d_sprite_paint paint;
    s2d_color flash;
    s2d_color outline; /* premultiplied */
    float values[4];
    s2d_vec2 source_size; /* of a sprite's frame */
    float outline_width, padding;
} s2d_effect_record;

/* The first column and row in the page, and the last. No sample is taken outside, so frames cannot bleed. In a
 * quad, the top bit of each says that the frame's fringe lies beyond that side. */
typedef struct s2d_texel_range {
    uint16_t x0, y0, x1, y1;
} s2d_texel_range;

typedef struct s2d_frame_part {
    s2d_box trim; /* in fractions of the untrimmed picture */
    /* The top bit of x0 is S2D_QUAD_NEAREST, that of x1 S2D_QUAD_LINEAR, and that of y0 a frame stored sideways. */
    s2d_texel_range texels;
    uint16_t uvs[2][2]; /* at the bottom-left and the top-right, from 0 to 65535 across `texels` */
} s2d_frame_part;

typedef struct s2d_frame_record {
    s2d_frame_part trimmed;
    s2d_frame_part fringed; /* its top bits are as in a quad */
} s2d_frame_record;

typedef enum s2d_quad_flag {
    /* Its source is one of these, or else the page with the camera's filter. */
    S2D_QUAD_NEAREST = 1,
    S2D_QUAD_LINEAR = 2,          /* even under a pixel-art camera */
    S2D_QUAD_ROUNDED = 3,         /* a rounded box, in place of a texture */
    S2D_QUAD_GROUP = 4,           /* a group's picture, from the group atlas, with its corners in pixels */
    S2D_QUAD_LINEAR_GRADIENT = 5, /* its texels are a ramp, which its material record places */
    S2D_QUAD_RADIAL_GRADIENT = 6,
    S2D_QUAD_FIELD = 7, /* the page, read as a distance field */
    S2D_QUAD_SOURCE = 7,

    S2D_QUAD_MATERIAL = 1 << 3, /* the draw call's applies to it */
    /* Its corners are measured from its node's anchor point, in the node's units. Its colours are straight, and the
     * node's paint applies to them. */
    S2D_QUAD_LOCAL = 1 << 4,
    S2D_QUAD_ISOLATED = 1 << 5, /* but not that paint's alpha or blend mode */
    /* The same bit, in a quad that is not local. In the pool, it takes its flash and effects from its node's paint. In
     * the plan's table, an effect record follows it. */
    S2D_QUAD_EFFECT = S2D_QUAD_ISOLATED
} s2d_quad_flag;

/* Above the flags is the slot of a quad that reads its node's paint, or any other's flash. */
enum { S2D_QUAD_FLAG_BITS = 6 };

typedef struct s2d_vertex_record {
    s2d_vec2 position;
    /* From 0 to 65535 across the texels, or across the frame of its material record. For a rounded box, the high halves
     * of its two margins. */
    uint16_t uv[2];
    s2d_color color; /* premultiplied, unless the quad is local */
} s2d_vertex_record;

typedef struct s2d_quad_record {
    s2d_vertex_record vertices[4]; /* bottom-left, bottom-right, top-left and top-right */
    union {
        s2d_texel_range texels;
        s2d_vec2 straight; /* as in s2d_rounded_box */
    };
    uint32_t flags;
    union {
        float half_width;         /* likewise */
        uint32_t material_record; /* its place in the pool, plus 1. 0 is none */
    };
} s2d_quad_record;

enum { S2D_RAMP_TEXELS = 256 };

/* The way along a ramp is the length of (point - origin) * scale if it is radial, and otherwise its x plus its y. */
typedef struct s2d_gradient_place {
    s2d_vec2 origin, scale;
} s2d_gradient_place;

#define S2D_PART_ADDS (1U << 31)

/* See parts.h. All zero is a plain quad. */
typedef struct s2d_part_record {
    uint32_t pose;   /* the first texel of its pose, plus 1, if it is skinned. Those texels are pairs of words */
    uint32_t colors; /* S2D_PART_ADDS, and the texel of that pose with its colour and its second tint */
    union {
        s2d_vec2 offset; /* of its skinned corners */
        s2d_color dark;  /* its second tint, if it is not skinned */
    };
} s2d_part_record;

/* A bone's share of a skinned corner. They lie in the pool, before the record of their part. */
typedef struct s2d_influence {
    s2d_vec2 point; /* in the bone's space, times the weight */
    float weight;
    uint32_t bone; /* a pose begins with an s2d_affine for each */
} s2d_influence;

/* In place of a corner's position: how far its influences lie before that record, or its own texel of the pose. */
typedef struct s2d_skinned_corner {
    uint32_t first, count;
} s2d_skinned_corner;

static inline s2d_vec2 s2d_add_influence(s2d_vec2 sum, const s2d_affine *bone, const s2d_influence *influence) {
    const s2d_vec2 at = influence->point;
    return (s2d_vec2){sum.x + (bone->a * at.x + bone->c * at.y + bone->tx * influence->weight),
                      sum.y + (bone->b * at.x + bone->d * at.y + bone->ty * influence->weight)};
}

/* What a material, a gradient or a part needs to know of a quad of the pool. It takes the place of a quad there, and
 * neighbours share one. */
typedef struct s2d_material_record {
    s2d_axes to_node_point; /* from a stored corner, less `node_origin`, to s2d_quad_point(). Zeros go by the corner */
    s2d_vec2 node_origin;
    s2d_vec2 frame_origin; /* the page's pixel at the top-left of the untrimmed frame */
    s2d_axes frame_axes;   /* and the ways across it and down it */
    s2d_box trim;          /* outside this range of uv, the frame is transparent */
    union {
        s2d_gradient_place gradient; /* for its stored corners */
        s2d_part_record part;        /* of any other quad */
    };
} s2d_material_record;

/* A rounded box about the origin, in units of its corner radius. */
typedef struct s2d_rounded_box {
    s2d_vec2 straight; /* half the length of its straight sides */
    s2d_vec2 margin;   /* of its quad, beyond the outline */
    float half_width;  /* of its stroke, or in pixels if negative. 0 fills it */
} s2d_rounded_box;

/* Takes the quads of a group's space to its region of the group atlas: pixel = to_pixels * (corner - origin). */
typedef struct s2d_placing_record {
    s2d_affine to_pixels;
    s2d_vec2 origin;
    s2d_box region;
} s2d_placing_record;

/* An entry of the frame plan's own draw list. */
typedef struct s2d_plan_entry {
    uint32_t entry;
    uint32_t placing; /* the first texel of its record in the plan's table, plus 1. 0 is the draw call's own */
} s2d_plan_entry;

/* Four words: what the shader fetches at once. */
typedef struct s2d_texel {
    uint32_t words[4];
} s2d_texel;

#define S2D_WHOLE ((s2d_box){0, 0, 1, 1})

#define S2D_ALPHA_SCALE (255.0F / UINT16_MAX / UINT16_MAX)
#define S2D_COLOR_ROUNDING 0.501F /* a little over, so that an opacity of exactly 0.5 does not hang on it */

static inline s2d_color s2d_vertex_color(s2d_tint tint, s2d_blend blend) {
    const float alpha = (float)tint.a * S2D_ALPHA_SCALE;
    const float coverage = blend == S2D_BLEND_ADDITIVE ? 0 : alpha * UINT16_MAX;
    const float half = S2D_COLOR_ROUNDING;
    return (s2d_color){(uint8_t)((float)tint.r * alpha + half), (uint8_t)((float)tint.g * alpha + half),
                       (uint8_t)((float)tint.b * alpha + half), (uint8_t)(coverage + half)};
}

static inline s2d_sprite_paint s2d_pack_sprite(const s2d_nodes *nodes, uint32_t slot, s2d_blend blend,
                                               bool has_material) {
    const uint32_t flips = nodes->traits[slot].flags & (uint32_t)S2D_FLIPS;
    return (s2d_sprite_paint){s2d_vertex_color(nodes->tints[slot], blend),
                              nodes->frames[slot] << 11 | flips << 9 | (has_material ? S2D_PAINT_MATERIAL : 0U) |
                                  nodes->flashes[slot]};
}

static inline s2d_sprite_paint s2d_pack_tint(const s2d_nodes *nodes, uint32_t slot, s2d_blend blend) {
    const s2d_tint tint = nodes->tints[slot];
    return (s2d_sprite_paint){s2d_vertex_color((s2d_tint){tint.r, tint.g, tint.b, UINT16_MAX}, S2D_BLEND_NORMAL),
                              (uint32_t)tint.a << 16 | (blend == S2D_BLEND_ADDITIVE ? S2D_PAINT_ADDITIVE : 0U) |
                                  nodes->flashes[slot]};
}

static inline void s2d_pack_playing(s2d_sprite_paint *paint, uint32_t place) {
    paint->bits = S2D_PAINT_PLAYING | place << 11 | (paint->bits & ((1U << 11) - 1));
}

/* s2d_pack_sprite() for a whole chunk, as if all were blended normally and had no material. */
void s2d_pack_chunk(const s2d_nodes *nodes, uint32_t chunk, bool wide, s2d_sprite_paint *paints);
s2d_frame_record s2d_pack_frame(const s2d_frame *frame);
/* The corners that the shader gives a sprite, to the bit. */
s2d_corners s2d_sprite_corners(const s2d_scene *scene, uint32_t slot);
/* The same with its outline and padding, to a rounding. */
s2d_corners s2d_outer_sprite_corners(const s2d_scene *scene, uint32_t slot);

/* These write a quad's texture coordinates and flags. */
/* `pixels` are in the texture, and sampling stays inside `limits`. */
void s2d_map_pixels(s2d_quad_record *quad, const s2d_texture *texture, const s2d_vec2 pixels[4], s2d_box limits);
/* `part` is in fractions of the trimmed picture with its fringe, from its bottom-left. */
void s2d_map_frame(s2d_quad_record *quad, const s2d_frame *frame, s2d_box part);
/* The same for a material, in fractions of s2d_frame_untrimmed(). It writes the frame's share of the record. */
void s2d_map_untrimmed_frame(s2d_quad_record *quad, const s2d_frame *frame, s2d_box part, s2d_material_record *record);
/* For a quad that shows no frame: its material sees its texels as one. */
static inline void s2d_frame_texels(s2d_material_record *record, s2d_texel_range texels) {
    record->frame_origin = (s2d_vec2){texels.x0, texels.y0};
    record->frame_axes = (s2d_axes){(float)(texels.x1 + 1 - texels.x0), 0, 0, (float)(texels.y1 + 1 - texels.y0)};
    record->trim = (s2d_box){-1, -1, 2, 2};
}

/* Takes the top bits out of a quad's texels. Returns how far its texture coordinates reach beyond each side. */
s2d_box s2d_take_fringe(s2d_texel_range *texels);

/* Rounds the box's margins up to what the record holds. */
void s2d_map_rounded_box(s2d_quad_record *quad, s2d_rounded_box *box);
s2d_rounded_box s2d_rounded_box_of(const s2d_quad_record *quad);

/* One colour, over whole texels of a texture whose rows run from the top if `top_down`. */
s2d_quad_record s2d_pack_picture(const s2d_corners *corners, s2d_texel_range texels, bool top_down, s2d_color color,
                                 uint32_t flags);

static inline s2d_placing_record s2d_pack_placing(s2d_affine to_pixels, s2d_vec2 origin, s2d_vec2 shift,
                                                  s2d_box region) {
    to_pixels.tx += shift.x;
    to_pixels.ty += shift.y;
    return (s2d_placing_record){to_pixels, origin, region};
}

/* In its space, as the shader places them. */
s2d_corners s2d_quad_corners(const s2d_nodes *nodes, const s2d_quad_record *quad);
/* Premultiplied, as the shader tints it. */
s2d_color s2d_quad_color(const s2d_nodes *nodes, const s2d_quad_record *quad, int corner);

static inline bool s2d_is_gradient(const s2d_quad_record *quad) {
    const uint32_t source = quad->flags & S2D_QUAD_SOURCE;
    return source == S2D_QUAD_LINEAR_GRADIENT || source == S2D_QUAD_RADIAL_GRADIENT;
}

static inline bool s2d_has_material_record(const s2d_quad_record *quad) {
    return (quad->flags & S2D_QUAD_SOURCE) != S2D_QUAD_ROUNDED && quad->material_record;
}

/* As they are stored. */
static inline s2d_corners s2d_corners_of(const s2d_quad_record *quad) {
    const s2d_vertex_record *at = quad->vertices;
    return (s2d_corners){{at[0].position, at[1].position, at[2].position, at[3].position}};
}

#endif
