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
uniform vec4 s2d_u_viewport; // its middle and half its size, in the framebuffer's pixels. Negative if it is top-down
uniform bool s2d_u_pixel_art;
uniform float s2d_u_mask_gain; // multiplies alpha while a mask is drawn, and is otherwise 0

// A quad lands on the same pixels whichever features its draw call has.
invariant gl_Position;

out vec2 s2d_v_uv;
out vec4 s2d_v_limits;
out vec4 s2d_v_color;
#ifdef S2D_EFFECTS
out vec3 s2d_v_glow;
#else
out float s2d_v_glow;
#endif
#ifdef S2D_OUTLINE
flat out uvec3 s2d_v_outline; // its colour, and the bits of its radii in the page's texels. They are 0 if it has none
#endif

#ifdef S2D_NEAREST
// From the framebuffer's pixels to the page: the axes, and one point in both. A rasteriser moves and cuts triangles
// enough for interpolation to land in the wrong texel.
flat out vec4 s2d_v_page_axes, s2d_v_page_anchor;
#endif

#ifdef S2D_MATERIAL
uniform bool s2d_u_upside_down;
flat out vec2 s2d_v_frame_origin; // these three are as in s2d_material_record
flat out vec4 s2d_v_frame_axes, s2d_v_trim;
flat out vec4 s2d_v_values;
flat out float s2d_v_padding; // below 0 if the quad has no margin
out vec2 s2d_v_quad_point;
#endif

#if defined(S2D_MATERIAL) || defined(S2D_NEAREST) || defined(S2D_GROUPS) || defined(S2D_ROUNDED) || defined(S2D_OUTLINE)
#define S2D_FLAGS
out vec4 s2d_v_flags; // 0 or 1 for each: material, nearest, group and rounded
#endif

#ifdef S2D_FIELDS
flat out float s2d_v_field; // 1 if its texels are a distance field
const uint FIELD = 7u;
#endif

#ifdef S2D_FRINGES
flat out vec4 s2d_v_faded; // the texel coordinates at which each side has faded to nothing
#endif

#ifdef S2D_GRADIENT
out vec3 s2d_v_gradient; // as s2d_gradient_place gives it, and 1 if it is linear or 2 if it is radial
#endif
#ifdef S2D_GROUPS
out vec4 s2d_v_inset; // from the four edges of its region in the group atlas
#endif

#ifdef S2D_ROUNDED
out vec2 s2d_v_box_point;
out vec3 s2d_v_box; // half its straight sides, and half its stroke's width
#endif

const uint ENTRY_POOL = 0x80000000u, ENTRY_PLAN = 0x40000000u;
const uint PAINT_MATERIAL = 256u, PAINT_ADDITIVE = 512u, PAINT_IN_EFFECT = 1024u, PAINT_PLAYING = 0x80000000u;
const uint NEAREST = 1u, LINEAR = 2u, ROUNDED = 3u, GROUP = 4u, LINEAR_GRADIENT = 5u, RADIAL_GRADIENT = 6u, SOURCE = 7u;
const uint MATERIAL = 8u, LOCAL = 16u, ISOLATED = 32u, EFFECT = 32u, FLAG_BITS = 6u;

uvec4 fetch(highp usampler2D stream, uint texel) {
    return texelFetch(stream, ivec2(texel & ((1u << S2D_ROW_BITS) - 1u), texel >> S2D_ROW_BITS), 0);
}

vec4 fetch_floats(highp usampler2D stream, uint texel) {
    return uintBitsToFloat(fetch(stream, texel));
}

// Under a scale of zero, corners may be apart but in line. The rasteriser would round them out of line, and draw specks.
vec4 axes_of(uint slot) {
    vec4 axes = fetch_floats(s2d_u_axes, slot);
    vec2 products = axes.xy * axes.wz;
    return abs(products.x - products.y) < 4e-6 * abs(products.x) ? vec4(0.0) : axes;
}

uvec2 halves(uint word) {
    return uvec2(word & 65535u, word >> 16);
}

vec4 bytes_of(uint word) {
    return vec4((uvec4(word) >> uvec4(0u, 8u, 16u, 24u)) & 255u);
}

// The first column and row of a texel range, and those after its last.
vec4 edges_of(uvec2 texels) {
    return vec4(halves(texels.x & 0x7FFF7FFFu), halves(texels.y & 0x7FFF7FFFu) + 1u);
}

// The same with a frame's fringe, or that far from its edges on the sides that have none.
vec4 fringe_of(uvec2 texels, float otherwise) {
#ifdef S2D_FRINGES
    bvec4 has_fringe = bvec4(uvec4(halves(texels.x), halves(texels.y)) >> 15);
#else
    bvec4 has_fringe = bvec4(false);
#endif
    return edges_of(texels) + mix(vec4(otherwise), vec4(0.5), has_fringe) * vec4(-1.0, -1.0, 1.0, 1.0);
}

vec2 texel_at(vec4 edges, uvec2 uv) {
    return edges.xy + (edges.zw - edges.xy) * (vec2(uv) * (1.0 / 65535.0));
}

struct Vertex {
    vec2 position, stored_position;
    vec2 texel;
    uvec2 uv; // as it is stored
    vec4 color; // premultiplied, from 0 to 255
    uint flash;
    uvec4 quad; // two words of texel range, the flags, and one more for a rounded box or a material
};

#ifdef S2D_EFFECTS
// The quad's s2d_effect_record, or what stands for none.
uvec4 effect_colors = uvec4(0u, 0u, 0xFFFFFFFFu, 0u);
vec4 effect_values = vec4(0.0), effect_sizes = vec4(1.0, 1.0, 0.0, 0.0);

void read_effect(highp usampler2D stream, uint first) {
    effect_colors = fetch(stream, first);
    effect_values = fetch_floats(stream, first + 1u);
    effect_sizes = fetch_floats(stream, first + 2u);
}
#endif

uvec2 paint_of(uint slot) {
    uvec2 paint = fetch(s2d_u_paints, slot).xy;
#ifdef S2D_EFFECTS
    if (paint.y == PAINT_IN_EFFECT) {
        read_effect(s2d_u_pool, paint.x * 5u);
        paint = effect_colors.xy;
    }
#endif
    return paint;
}

#if defined(S2D_MATERIAL) || defined(S2D_OUTLINE)
#define S2D_MARGINS
vec2 margin = vec2(0.0); // that an outline or padding adds to a sprite's quad, in fractions of its size

// s2d_with_margin() is its twin.
void find_margin(vec2 size, vec4 trim, bool sideways) {
    bool outlined = effect_sizes.z > 0.0 && min(size.x, size.y) > 0.0 && all(lessThan(trim.xy, trim.zw));
    vec2 radii = outlined ? effect_sizes.z * effect_sizes.xy / size : vec2(0.0);
    margin = max(vec2(effect_sizes.w), outlined ? radii + 1.5 : vec2(0.0)) / effect_sizes.xy;
#ifdef S2D_OUTLINE
    s2d_v_outline.x = s2d_u_mask_gain > 0.0 ? 0u : effect_colors.w;
    s2d_v_outline.yz = floatBitsToUint(sideways ? radii.yx : radii);
#endif
}
#endif

#ifdef S2D_MATERIAL
// Writes what the material sees of a sprite's frame, and returns the part that its quad covers.
// s2d_frame_untrimmed() and s2d_map_untrimmed_frame() are its twins.
vec4 untrim(vec4 trim, vec2 bottom_left, vec2 top_right, bool sideways) {
    bvec2 moved = bvec2(trim.x < -1e-4 || trim.z > 1.0001, trim.y < -1e-4 || trim.w > 1.0001);
    vec4 whole = mix(vec4(0.0, 0.0, 1.0, 1.0), trim, moved.xyxy);
    vec2 span = top_right - bottom_left;
    vec2 size = max(trim.zw - trim.xy, 1e-9);
    vec2 across = (sideways ? vec2(0.0, span.y) : vec2(span.x, 0.0)) / size.x;
    vec2 up = (sideways ? vec2(span.x, 0.0) : vec2(0.0, span.y)) / size.y;
    s2d_v_frame_origin = bottom_left + across * (whole.x - trim.x) + up * (whole.w - trim.y);
    s2d_v_frame_axes = vec4(across * (whole.z - whole.x), up * (whole.y - whole.w));
    vec4 trimmed = (trim - whole) * vec4(1.0, 1.0, -1.0, -1.0);
    vec4 untrimmed = margin.x > 0.0 ? vec4(0.0, 0.0, 1.0, 1.0) : vec4(-1.0, -1.0, 2.0, 2.0);
    trim = mix(untrimmed, trim, greaterThan(trimmed, vec4(1e-6)));
    s2d_v_trim = span.x * span.y != 0.0 ? vec4(trim.x, 1.0 - trim.w, trim.z, 1.0 - trim.y) : vec4(3.0, 3.0, -2.0, -2.0);
    return whole;
}
#endif

// s2d_sprite_corners() is its twin.
Vertex sprite_vertex(uint slot, uint corner) {
    uvec2 paint = paint_of(slot);
    uint number = (paint.y & ~PAINT_PLAYING) >> 11;
    if (S2D_PLAYING && paint.y >= PAINT_PLAYING) {
        number = fetch(s2d_u_playing, number).x;
    }
    vec4 trim = fetch_floats(s2d_u_frames, number * 4u);
    uvec4 frame = fetch(s2d_u_frames, number * 4u + 1u);
    vec4 shape = fetch_floats(s2d_u_shapes, slot);
    vec4 axes = axes_of(slot);

    uint flips = (paint.y >> 9) & 3u;
    bvec2 far = bvec2((corner ^ flips) & 1u, (corner ^ flips) & 2u);
    bool sideways = (frame.x & 0x80000000u) != 0u;
    bvec2 stored_far = sideways ? far.yx : far;
    uvec2 texels = frame.xy & 0x7FFF7FFFu;
    bool has_margin = false;
#ifdef S2D_MARGINS
    find_margin(shape.xy, trim, sideways);
    has_margin = margin.x > 0.0;
#endif
#ifdef S2D_FRINGES
    if ((paint.y & PAINT_MATERIAL) == 0u && !has_margin) {
        uvec4 fringed = fetch(s2d_u_frames, number * 4u + 3u);
        trim = fetch_floats(s2d_u_frames, number * 4u + 2u);
        texels = fringed.xy;
        frame.zw = fringed.zw;
    }
#endif
    uvec2 uv = uvec2((stored_far.x ? frame.w : frame.z) & 65535u, (stored_far.y ? frame.w : frame.z) >> 16);
    vec2 texel = texel_at(fringe_of(texels, 0.0), uv);
#ifdef S2D_MATERIAL
    if ((paint.y & PAINT_MATERIAL) != 0u) {
        vec4 edges = edges_of(texels);
        trim = untrim(trim, texel_at(edges, halves(frame.z)), texel_at(edges, halves(frame.w)), sideways);
        texel = s2d_v_frame_origin + mat2(s2d_v_frame_axes) * vec2(far.x, !far.y);
    }
#endif

#ifdef S2D_MARGINS
    if (has_margin) {
        vec2 texels_out = margin * effect_sizes.xy * (vec2(far) * 2.0 - 1.0);
        texel += (sideways ? texels_out.yx : texels_out) * sign(vec2(halves(frame.w)) - vec2(halves(frame.z)));
        vec2 share = margin / max(trim.zw - trim.xy, 1e-9);
        trim += vec4(-margin, margin);
        margin = share; // of the quad, from here on
        texels |= 0x80008000u; // beyond each side of the frame is nothing
    }
#endif
    vec2 across = mix(trim.xy, trim.zw, far);
    vec2 local = (mix(across, 1.0 - across, bvec2(flips & 1u, flips & 2u)) - shape.zw) * shape.xy;
    vec2 position = axes.xy * local.x + axes.zw * local.y + fetch_floats(s2d_u_positions, slot).xy;
    uint flags = ((paint.y & PAINT_MATERIAL) != 0u ? MATERIAL : 0u) | ((frame.x & 0x8000u) != 0u ? NEAREST : 0u) |
                 ((frame.y & 0x8000u) != 0u ? LINEAR : 0u);
    return Vertex(position, position, texel, uv, bytes_of(paint.x), paint.y & 255u, uvec4(texels, flags, 0u));
}

#ifdef S2D_PARTS
uniform highp usampler2D s2d_u_poses;
vec3 dark = vec3(0.0); // the quad's second tint, from 0 to 255
bool part_adds = false;

// `record` is the first texel of the quad's material record. s2d_posed_quad() is its twin.
void read_part(uint record, inout uvec4 vertex) {
    uvec4 part = fetch(s2d_u_pool, record + 4u);
    part_adds = part.y >= 0x80000000u;
    dark = bytes_of(part.z).rgb;
    if (part.x == 0u) {
        return;
    }
    uint pose = part.x - 1u;
    vec2 sum = vertex.y == 0u ? fetch_floats(s2d_u_poses, pose + vertex.x).xy : vec2(0.0);
    for (uint i = 0u; i < vertex.y; i++) {
        uvec4 influence = fetch(s2d_u_pool, record - vertex.x + i);
        vec3 point = uintBitsToFloat(influence.xyz);
        uint bone = pose + 3u * influence.w;
        sum += fetch_floats(s2d_u_poses, bone).xy * point.x + fetch_floats(s2d_u_poses, bone + 1u).xy * point.y +
               fetch_floats(s2d_u_poses, bone + 2u).xy * point.z;
    }
    uvec2 colors = fetch(s2d_u_poses, pose + (part.y & 0x7FFFFFFFu)).xy;
    vertex = uvec4(floatBitsToUint(sum + uintBitsToFloat(part.zw)), vertex.z, colors.x);
    dark = bytes_of(colors.y).rgb;
}
#endif

// s2d_quad_corners() and s2d_quad_color() are its twins.
void apply_node(inout Vertex vertex, uint slot) {
    vec4 axes = axes_of(slot);
    vertex.position = axes.xy * vertex.position.x + axes.zw * vertex.position.y + fetch_floats(s2d_u_positions, slot).xy;

    uvec2 paint = paint_of(slot);
    vertex.flash = paint.y & 255u;
    paint.y = (vertex.quad.z & ISOLATED) != 0u ? 0xFFFF0000u : paint.y;
    float alpha = vertex.color.a * (float(paint.y >> 16) / 65535.0);
    vec3 color = vertex.color.rgb * bytes_of(paint.x).rgb * (alpha / (255.0 * 255.0));
#ifdef S2D_PARTS
    dark *= bytes_of(paint.x).rgb * (alpha / (255.0 * 255.0));
    paint.y |= part_adds ? PAINT_ADDITIVE : 0u;
#endif
    vertex.color = floor(vec4(color, (paint.y & PAINT_ADDITIVE) != 0u ? 0.0 : alpha) + 0.501);
}

Vertex quad_vertex(highp usampler2D stream, uint first, uint corner, bool in_pool) {
    uvec4 vertex = fetch(stream, first + corner);
    uvec4 quad = fetch(stream, first + 4u);
    vec4 edges = edges_of(quad.xy);
    vec2 texel = texel_at(fringe_of(quad.xy, 0.0), halves(vertex.z));
#ifdef S2D_MATERIAL
    if ((quad.z & MATERIAL) != 0u && quad.w != 0u) {
        uint record = (quad.w - 1u) * 5u;
        s2d_v_frame_origin = fetch_floats(s2d_u_pool, record + 1u).zw;
        s2d_v_frame_axes = fetch_floats(s2d_u_pool, record + 2u);
        s2d_v_trim = fetch_floats(s2d_u_pool, record + 3u);
        texel = s2d_v_frame_origin + mat2(s2d_v_frame_axes) * (vec2(halves(vertex.z)) * (1.0 / 65535.0));
    } else {
        edges = s2d_u_upside_down ? edges.xwzy : edges;
        s2d_v_frame_origin = edges.xy;
        s2d_v_frame_axes = vec4(edges.z - edges.x, 0.0, 0.0, edges.w - edges.y);
        s2d_v_trim = vec4(-1.0, -1.0, 2.0, 2.0);
    }
#endif
#ifdef S2D_PARTS
    uint source = quad.z & SOURCE;
    if (in_pool && quad.w != 0u && source != ROUNDED && source != LINEAR_GRADIENT && source != RADIAL_GRADIENT) {
        read_part((quad.w - 1u) * 5u, vertex);
    }
#endif
    vec2 stored = uintBitsToFloat(vertex.xy);
    Vertex result = Vertex(stored, stored, texel, halves(vertex.z), bytes_of(vertex.w), quad.z >> FLAG_BITS, quad);
    if ((quad.z & LOCAL) != 0u) {
        apply_node(result, quad.z >> FLAG_BITS);
    }
#ifdef S2D_EFFECTS
    if ((quad.z & (LOCAL | EFFECT)) == EFFECT) {
        if (in_pool) {
            result.flash = paint_of(quad.z >> FLAG_BITS).y & 255u;
        } else {
            read_effect(stream, first + 5u);
        }
    }
#endif
    return result;
}

Vertex vertex_of(uint entry, uint corner) {
    if (!S2D_QUADS || (S2D_SPRITES && entry < ENTRY_PLAN)) {
        return sprite_vertex(entry, corner);
    }
    if (entry >= ENTRY_POOL) {
        return quad_vertex(s2d_u_pool, (entry - ENTRY_POOL) * 5u, corner, true);
    }
    return quad_vertex(s2d_u_table, entry - ENTRY_PLAN, corner, false);
}

// `placing` is as in s2d_plan_entry, and `step` leads to the repeat that is drawn.
vec2 to_clip(Vertex vertex, uint placing, vec2 step) {
#ifdef S2D_GROUPS
    s2d_v_inset = vec4(1.0);
    vec2 pixel = vertex.position;
    if (placing != 0u) {
        vec4 axes = fetch_floats(s2d_u_table, placing - 1u);
        vec4 offset_and_origin = fetch_floats(s2d_u_table, placing);
        vec4 region = fetch_floats(s2d_u_table, placing + 1u);
        pixel -= offset_and_origin.zw;
        pixel = axes.xy * pixel.x + axes.zw * pixel.y + offset_and_origin.xy;
        s2d_v_inset = vec4(pixel - region.xy, region.zw - pixel);
    }
    if (placing != 0u || (vertex.quad.z & SOURCE) == GROUP) {
        return pixel / s2d_u_viewport.zw - sign(s2d_u_viewport.zw);
    }
#endif
    return (s2d_u_to_clip * vec4(vertex.position + step - s2d_u_origin, 0.0, 1.0)).xy;
}

// The edges of quads and texels often fall exactly on pixels' middles. With the nearest filter, which side wins would
// then vary from pixel to pixel, so such quads go a hair down and to the right, as Tiled rounds.
vec2 nudged_pixel(vec2 clip) {
    return clip * abs(s2d_u_viewport.zw) + s2d_u_viewport.xy + vec2(1.0, -sign(s2d_u_viewport.w)) / 128.0;
}

// The rasteriser would round a corner that is near a pixel's middle onto it.
vec2 clear_of_middles(vec2 pixel) {
    vec2 middle = floor(pixel) + 0.5;
    return mix(min(pixel, middle - S2D_SUBPIXEL), max(pixel, middle + S2D_SUBPIXEL), greaterThan(pixel, middle));
}

void write_color(vec4 color, float flash) {
    // A flash dims the colour, and adds its own in its place. An additive colour has no alpha: its brightest channel
    // stands in.
    float brightest = max(max(color.r, color.g), max(color.b, color.a));
    color.a = s2d_u_mask_gain > 0.0 ? min(brightest * s2d_u_mask_gain, 255.0) : color.a;
#ifdef S2D_EFFECTS
    s2d_v_glow = floor(brightest * flash / 255.0 * (bytes_of(effect_colors.z).rgb / 255.0) + 0.5) / 255.0;
#else
    s2d_v_glow = floor(brightest * flash / 255.0 + 0.5) / 255.0;
#endif
    s2d_v_color = vec4(floor(color.rgb * (255.0 - flash) / 255.0 + 0.5), color.a) / 255.0;
#ifdef S2D_PARTS
    // Black turns to the second tint, and white to the colour.
    vec3 shadow = dark * (255.0 - flash) / (255.0 * 255.0);
    s2d_v_glow += shadow;
    s2d_v_color.rgb -= shadow;
#endif
}

// Samples stay half a texel inside the frame. At the page's own edge the sampler does that, and clamping here would
// upset the choice of mipmap.
void write_limits(vec4 edges) {
    vec2 low = mix(edges.xy + 0.5, -s2d_u_page, equal(edges.xy, vec2(0.0)));
    vec2 high = mix(edges.zw - 0.5, 2.0 * s2d_u_page, equal(edges.zw, s2d_u_page));
    s2d_v_limits = vec4(low, high) / s2d_u_page.xyxy;
}

void main() {
#ifdef S2D_OUTLINE
    s2d_v_outline = uvec3(0u);
#endif
    // In floats: some GPUs have no integer division.
    float copy = floor((float(gl_InstanceID) + 0.5) / float(s2d_u_range.w));
    int quad = (gl_InstanceID - int(copy) * s2d_u_range.w) * s2d_u_range.z + (gl_VertexID >> 2);
    // The last block's spare quads shrink to a point.
    uint corner = quad < s2d_u_range.y ? uint(gl_VertexID & 3) : 0u;
    uvec2 entry = fetch(s2d_u_list, uint(s2d_u_range.x + min(quad, s2d_u_range.y - 1))).xy;
    float row = floor((copy + 0.5) / s2d_u_copies.z);
    vec2 repeat = s2d_u_copies.xy + vec2(copy - row * s2d_u_copies.z, row);
    vec2 step = repeat.x * s2d_u_steps.xy + repeat.y * s2d_u_steps.zw;

#ifdef S2D_NEAREST
    // The other two corners of the triangle that takes its flat values from this one: 0 to 2, or 1 to 3.
    Vertex second = vertex_of(entry.x, corner ^ (corner == 0u || corner == 3u ? 1u : 3u));
    Vertex third = vertex_of(entry.x, corner ^ (corner == 0u || corner == 3u ? 2u : 1u));
    mat2 sides = mat2(nudged_pixel(to_clip(second, entry.y, step)), nudged_pixel(to_clip(third, entry.y, step)));
#endif
    Vertex vertex = vertex_of(entry.x, corner);
    uint source = vertex.quad.z & SOURCE;
    source = s2d_u_pixel_art && source == 0u ? NEAREST : source;
    bool material = (vertex.quad.z & MATERIAL) != 0u;
    vec2 clip = to_clip(vertex, entry.y, step);
    vec2 pixel = nudged_pixel(clip);
    vec2 moved = (clear_of_middles(pixel) - s2d_u_viewport.xy) / abs(s2d_u_viewport.zw);
    gl_Position = vec4(source == NEAREST ? moved : clip, 0.0, 1.0);
    s2d_v_uv = vertex.texel / s2d_u_page;

#ifdef S2D_NEAREST
    sides -= mat2(pixel, pixel);
    mat2 axes = mat2(second.texel - vertex.texel, third.texel - vertex.texel) * inverse(sides);
    s2d_v_page_axes = determinant(sides) != 0.0 ? vec4(axes[0], axes[1]) / s2d_u_page.xyxy : vec4(0.0);
    s2d_v_page_anchor = vec4(pixel, s2d_v_uv);
#endif

    write_color(vertex.color, float(vertex.flash));
#ifdef S2D_FIELDS
    s2d_v_field = float(source == FIELD);
#endif
#ifdef S2D_ROUNDED
    bool rounded = source == ROUNDED;
    s2d_v_box = rounded ? uintBitsToFloat(vertex.quad.xyw) : vec3(0.0);
    vec2 beyond = rounded ? uintBitsToFloat(vertex.uv << 16) : vec2(0.0);
    s2d_v_box_point = (s2d_v_box.xy + 1.0 + beyond) * (vec2(corner & 1u, corner >> 1) * 2.0 - 1.0);
    vertex.quad.xy = rounded ? uvec2(0u) : vertex.quad.xy;
#endif
    write_limits(edges_of(vertex.quad.xy));
#ifdef S2D_GRADIENT
    s2d_v_gradient = vec3(0.0);
    if (source == LINEAR_GRADIENT || source == RADIAL_GRADIENT) {
        vec4 place = fetch_floats(s2d_u_pool, (vertex.quad.w - 1u) * 5u + 4u);
        s2d_v_gradient = vec3((vertex.stored_position - place.xy) * place.zw, source == LINEAR_GRADIENT ? 1.0 : 2.0);
    }
#endif
#ifdef S2D_FRINGES
    s2d_v_faded = fringe_of(vertex.quad.xy, 1e9);
#endif
#ifdef S2D_FLAGS
    s2d_v_flags = vec4(material, equal(uvec3(source), uvec3(NEAREST, GROUP, ROUNDED)));
#endif
#ifdef S2D_MATERIAL
    s2d_v_values = effect_values;
    s2d_v_padding = margin.x > 0.0 ? effect_sizes.w : -1.0;
    s2d_v_quad_point = vec2(corner & 1u, corner >> 1) * (1.0 + 2.0 * margin) - margin;
    if (material && vertex.quad.w != 0u) {
        vec4 to_point = fetch_floats(s2d_u_pool, (vertex.quad.w - 1u) * 5u);
        vec2 origin = fetch_floats(s2d_u_pool, (vertex.quad.w - 1u) * 5u + 1u).xy;
        s2d_v_quad_point = to_point == vec4(0.0) ? s2d_v_quad_point : mat2(to_point) * (vertex.stored_position - origin);
    }
#endif
}
