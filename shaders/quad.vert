// Builds one corner of a quad from the records that src/batch/records.h describes. There are no vertex attributes.
// The renderer puts the version, the precision and the features' macros first.
// Names that the fragment stage can see begin with s2d_, to keep clear of a material's own.

uniform highp usampler2D s2d_u_list, s2d_u_positions, s2d_u_axes, s2d_u_shapes, s2d_u_paints, s2d_u_frames;
uniform highp usampler2D s2d_u_playing, s2d_u_pool, s2d_u_table;

// An instance is a block of quads, for one repeat: the first entry, how many there are, a block's length and the blocks.
uniform ivec4 s2d_u_range;
uniform mat4 s2d_u_to_clip;
uniform vec2 s2d_u_origin; // near the view, and taken off first, so that a far scroll loses no precision
uniform vec4 s2d_u_steps;  // from one repeat to the next, on each axis
uniform vec3 s2d_u_copies; // the first column and row of repeats, and how many columns there are
uniform vec2 s2d_u_page;   // its size
uniform vec3 s2d_u_nudge;  // for quads with the nearest filter, and 1 if that is all of them

// A quad lands on the same pixels whichever features its draw call has.
invariant gl_Position;

out vec2 s2d_v_uv;
out vec4 s2d_v_limits;
out vec4 s2d_v_color;
out float s2d_v_glow;

#ifdef S2D_MATERIAL
uniform bool s2d_u_upside_down;
flat out vec4 s2d_v_frame; // where its top-left corner is in the page, and the way to its opposite one
out vec2 s2d_v_quad_point;
#endif

#if defined(S2D_MATERIAL) || defined(S2D_NEAREST) || defined(S2D_GROUPS) || defined(S2D_ROUNDED)
#define S2D_FLAGS
out vec4 s2d_v_flags; // 0 or 1 for each: material, nearest, group and rounded
#endif

#ifdef S2D_GROUPS
uniform vec4 s2d_u_pixels_to_clip; // a scale and an offset
out vec4 s2d_v_inset;              // from the four edges of its region in the group atlas
#endif

#ifdef S2D_ROUNDED
out vec2 s2d_v_box_point;
out vec3 s2d_v_box; // half its straight sides, and half its stroke's width
#endif

const uint ENTRY_POOL = 0x80000000u, ENTRY_PLAN = 0x40000000u, PAINT_PLAYING = 0x80000000u;
const uint MATERIAL = 256u, NEAREST = 512u, GROUP = 1024u, ROUNDED = 2048u;

uvec4 fetch(highp usampler2D stream, uint texel) {
    return texelFetch(stream, ivec2(texel & ((1u << S2D_ROW_BITS) - 1u), texel >> S2D_ROW_BITS), 0);
}

vec4 fetch_floats(highp usampler2D stream, uint texel) {
    return uintBitsToFloat(fetch(stream, texel));
}

uvec2 halves(uint word) {
    return uvec2(word & 65535u, word >> 16);
}

struct Vertex {
    vec2 position;
    uvec2 uv;
    uint color;
    uvec4 quad; // two words of texel range, the flags, and one more for a rounded box
};

// s2d_sprite_corners() is its twin.
Vertex sprite_vertex(uint slot, uint corner) {
    uvec2 paint = fetch(s2d_u_paints, slot).xy;
    uint number = (paint.y & ~PAINT_PLAYING) >> 11;
    if (S2D_PLAYING && paint.y >= PAINT_PLAYING) {
        number = fetch(s2d_u_playing, number).x;
    }
    vec4 trim = fetch_floats(s2d_u_frames, number * 2u);
    uvec4 frame = fetch(s2d_u_frames, number * 2u + 1u);
    vec4 shape = fetch_floats(s2d_u_shapes, slot);
    vec4 axes = fetch_floats(s2d_u_axes, slot);

    uint flips = (paint.y >> 9) & 3u;
    bvec2 far = bvec2((corner ^ flips) & 1u, (corner ^ flips) & 2u);
    vec2 across = mix(trim.xy, trim.zw, far);
    vec2 local = (mix(across, 1.0 - across, bvec2(flips & 1u, flips & 2u)) - shape.zw) * shape.xy;
    vec2 position = axes.xy * local.x + axes.zw * local.y + fetch_floats(s2d_u_positions, slot).xy;

    far = (frame.x & 0x80000000u) != 0u ? far.yx : far;
    uvec2 uv = uvec2((far.x ? frame.w : frame.z) & 65535u, (far.y ? frame.w : frame.z) >> 16);
    uint flags = (paint.y & 511u) | ((frame.x & 0x8000u) != 0u ? NEAREST : 0u);
    return Vertex(position, uv, paint.x, uvec4(frame.x & 0x7FFF7FFFu, frame.y, flags, 0u));
}

Vertex quad_vertex(highp usampler2D stream, uint first, uint corner) {
    uvec4 vertex = fetch(stream, first + corner);
    return Vertex(uintBitsToFloat(vertex.xy), halves(vertex.z), vertex.w, fetch(stream, first + 4u));
}

void write_color(uint bytes, float flash) {
    vec4 color = vec4((uvec4(bytes) >> uvec4(0u, 8u, 16u, 24u)) & 255u);
    // A flash dims the colour, and adds white in its place. An additive colour has no alpha: its brightest channel
    // stands in.
    float brightest = max(max(color.r, color.g), max(color.b, color.a));
    s2d_v_glow = floor(brightest * flash / 255.0 + 0.5) / 255.0;
    s2d_v_color = vec4(floor(color.rgb * (255.0 - flash) / 255.0 + 0.5), color.a) / 255.0;
}

void write_sampling(uvec2 uv, uvec2 texels) {
    // Samples stay half a texel inside the frame. At the page's own edge the sampler does that, and clamping here
    // would upset the choice of mipmap.
    vec4 edges = vec4(halves(texels.x), halves(texels.y) + 1u);
    vec2 low = mix(edges.xy + 0.5, -s2d_u_page, equal(edges.xy, vec2(0.0)));
    vec2 high = mix(edges.zw - 0.5, 2.0 * s2d_u_page, equal(edges.zw, s2d_u_page));
    s2d_v_limits = vec4(low, high) / s2d_u_page.xyxy;
    s2d_v_uv = (edges.xy + (edges.zw - edges.xy) * (vec2(uv) * (1.0 / 65535.0))) / s2d_u_page;
#ifdef S2D_MATERIAL
    edges = s2d_u_upside_down ? edges.xwzy : edges;
    s2d_v_frame = vec4(edges.xy, edges.zw - edges.xy) / s2d_u_page.xyxy;
#endif
}

void main() {
    // In floats: some GPUs have no integer division.
    float copy = floor((float(gl_InstanceID) + 0.5) / float(s2d_u_range.w));
    int quad = (gl_InstanceID - int(copy) * s2d_u_range.w) * s2d_u_range.z + (gl_VertexID >> 2);
    // The last block's spare quads shrink to a point.
    uint corner = quad < s2d_u_range.y ? uint(gl_VertexID & 3) : 0u;
    uvec2 entry = fetch(s2d_u_list, uint(s2d_u_range.x + min(quad, s2d_u_range.y - 1))).xy;

    Vertex vertex;
    if (!S2D_QUADS || (S2D_SPRITES && entry.x < ENTRY_PLAN)) {
        vertex = sprite_vertex(entry.x, corner);
    } else if (entry.x >= ENTRY_POOL) {
        vertex = quad_vertex(s2d_u_pool, (entry.x - ENTRY_POOL) * 5u, corner);
    } else {
        vertex = quad_vertex(s2d_u_table, entry.x - ENTRY_PLAN, corner);
    }
    uint flags = vertex.quad.z;

    float row = floor((copy + 0.5) / s2d_u_copies.z);
    vec2 repeat = s2d_u_copies.xy + vec2(copy - row * s2d_u_copies.z, row);
    vec2 position = vertex.position + (repeat.x * s2d_u_steps.xy + repeat.y * s2d_u_steps.zw);
    vec4 clip = s2d_u_to_clip * vec4(position - s2d_u_origin, 0.0, 1.0);

#ifdef S2D_GROUPS
    s2d_v_inset = vec4(1.0);
    if (entry.y != 0u) {
        vec4 axes = fetch_floats(s2d_u_table, entry.y - 1u);
        vec4 offset_and_origin = fetch_floats(s2d_u_table, entry.y);
        vec4 region = fetch_floats(s2d_u_table, entry.y + 1u);
        position = vertex.position - offset_and_origin.zw;
        position = axes.xy * position.x + axes.zw * position.y + offset_and_origin.xy;
        s2d_v_inset = vec4(position - region.xy, region.zw - position);
    } else {
        position = vertex.position;
    }
    if (entry.y != 0u || (flags & GROUP) != 0u) {
        clip = vec4(position * s2d_u_pixels_to_clip.xy + s2d_u_pixels_to_clip.zw, 0.0, 1.0);
    }
#endif

    bool nudged = (flags & NEAREST) != 0u || (s2d_u_nudge.z != 0.0 && (flags & GROUP) == 0u);
    gl_Position = clip + vec4(nudged ? s2d_u_nudge.xy : vec2(0.0), 0.0, 0.0);

    write_color(vertex.color, float(flags & 255u));
#ifdef S2D_ROUNDED
    bool rounded = (flags & ROUNDED) != 0u;
    s2d_v_box = rounded ? uintBitsToFloat(vertex.quad.xyw) : vec3(0.0);
    vec2 margin = rounded ? uintBitsToFloat(vertex.uv << 16) : vec2(0.0);
    s2d_v_box_point = (s2d_v_box.xy + 1.0 + margin) * (vec2(corner & 1u, corner >> 1) * 2.0 - 1.0);
    vertex.quad.xy = rounded ? uvec2(0u) : vertex.quad.xy;
#endif
    write_sampling(vertex.uv, vertex.quad.xy);
#ifdef S2D_FLAGS
    s2d_v_flags = vec4(notEqual(uvec4(flags) & uvec4(MATERIAL, NEAREST, GROUP, ROUNDED), uvec4(0u)));
#endif
#ifdef S2D_MATERIAL
    s2d_v_quad_point = vec2(corner & 1u, corner >> 1);
#endif
}
