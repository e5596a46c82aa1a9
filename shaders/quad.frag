// Tints a sample of the page. Colours are premultiplied throughout. A material's source comes after this one.

uniform vec2 s2d_u_page;

in vec2 s2d_v_uv;
in vec4 s2d_v_limits;
in vec4 s2d_v_color;
#ifdef S2D_EFFECTS
in vec3 s2d_v_glow;
#else
in float s2d_v_glow;
#endif

#if defined(S2D_MATERIAL) || defined(S2D_NEAREST) || defined(S2D_GROUPS) || defined(S2D_ROUNDED) || defined(S2D_OUTLINE)
in vec4 s2d_v_flags; // 0 or 1 for each: material, nearest, group and rounded
#endif

out vec4 s2d_o_color;

#ifdef S2D_MIPMAPS
// A coarse level's texels reach over the frame's edges, so finer levels take over there. The page's edges need none.
float s2d_level(vec2 uv) {
    vec2 along_x = dFdx(uv) * s2d_u_page, along_y = dFdy(uv) * s2d_u_page;
    float level = 0.5 * log2(max(max(dot(along_x, along_x), dot(along_y, along_y)), 1e-6));
    vec4 page = s2d_u_page.xyxy;
    vec4 to_edges = vec4(uv - s2d_v_limits.xy, s2d_v_limits.zw - uv) * page;
    vec4 beyond = vec4(s2d_v_limits.xy, 1.0 - s2d_v_limits.zw) * page;
    vec4 room = mix(to_edges, vec4(1e9), lessThan(beyond, vec4(1.0)));
    return min(level, floor(log2(max(0.5 * min(min(room.x, room.y), min(room.z, room.w)), 1.0))));
}
#define S2D_TEXTURE(at, uv) textureLod(s2d_u_texture, at, s2d_level(uv))
#else
#define S2D_TEXTURE(at, uv) texture(s2d_u_texture, at)
#endif

#ifdef S2D_FIELDS
flat in float s2d_v_field;
float s2d_field_range; // S2D_FIELD_RANGE of src/text/distance_field.h, in pixels

vec4 s2d_decode(vec4 texel) {
    float median = clamp(texel.b, min(texel.r, texel.g), max(texel.r, texel.g));
    return s2d_v_field > 0.5 ? vec4(clamp((median - 0.5) * s2d_field_range + 0.5, 0.0, 1.0)) : texel;
}
#else
#define s2d_decode(texel) (texel)
#endif

#ifdef S2D_TILED
uniform mediump sampler2DArray s2d_u_texture;
uniform vec4 s2d_u_tile; // the texels of the page that each layer shows, and the border around them

vec3 s2d_in_layer(vec2 texel) {
    vec2 tile = floor(texel / s2d_u_tile.xy);
    float layer = tile.y * ceil((s2d_u_page.x - 0.5) / s2d_u_tile.x) + tile.x;
    return vec3(texel - tile * s2d_u_tile.xy + s2d_u_tile.zw, layer);
}

vec4 s2d_sample_page(vec2 uv) {
    vec3 at = s2d_in_layer(clamp(clamp(uv, s2d_v_limits.xy, s2d_v_limits.zw) * s2d_u_page, vec2(0.5), s2d_u_page - 0.5));
    return s2d_decode(S2D_TEXTURE(vec3(at.xy / (s2d_u_tile.xy + 2.0 * s2d_u_tile.zw), at.z), uv));
}
#define S2D_TEXEL(at) texelFetch(s2d_u_texture, ivec3(s2d_in_layer(at + 0.5)), 0)
#else
uniform sampler2D s2d_u_texture;
#define S2D_TEXEL(at) texelFetch(s2d_u_texture, ivec2(at), 0)

vec4 s2d_sample_page(vec2 uv) {
    return s2d_decode(S2D_TEXTURE(clamp(uv, s2d_v_limits.xy, s2d_v_limits.zw), uv));
}
#endif

#ifdef S2D_NEAREST
flat in vec4 s2d_v_page_axes, s2d_v_page_anchor;
#endif

#ifdef S2D_GRADIENT
in vec3 s2d_v_gradient;
#endif

vec2 s2d_page_point() {
#ifdef S2D_GRADIENT
    if (s2d_v_gradient.z > 0.5) {
        float along = s2d_v_gradient.z > 1.5 ? length(s2d_v_gradient.xy) : s2d_v_gradient.x + s2d_v_gradient.y;
        return s2d_v_uv + vec2(clamp(along, 0.0, 1.0) * 255.0 / s2d_u_page.x, 0.0);
    }
#endif
#ifdef S2D_NEAREST
    vec2 exact = s2d_v_page_anchor.zw + mat2(s2d_v_page_axes) * (gl_FragCoord.xy - s2d_v_page_anchor.xy);
    return s2d_v_flags.y > 0.5 ? exact : s2d_v_uv;
#else
    return s2d_v_uv;
#endif
}

// Moves a point of the page to where a linear filter gives what the quad's own would.
vec2 s2d_filtered(vec2 uv) {
#if defined(S2D_SHARP)
    // Texels that are no whole number of pixels wide: flat inside, and blended only in the pixel on their border.
    vec2 texel = uv * s2d_u_page;
    vec2 border = floor(texel + 0.5);
    vec2 pixel = clamp((abs(s2d_v_page_axes.xy) + abs(s2d_v_page_axes.zw)) * s2d_u_page, 1e-5, 1.0);
    return s2d_v_flags.y > 0.5 ? (border + clamp((texel - border) / pixel, -0.5, 0.5)) / s2d_u_page : uv;
#elif defined(S2D_NEAREST)
    return s2d_v_flags.y > 0.5 ? (floor(uv * s2d_u_page) + 0.5) / s2d_u_page : uv;
#else
    return uv;
#endif
}

#if defined(S2D_GROUPS) || defined(S2D_MIXED) || defined(S2D_MATERIAL)
uniform sampler2D s2d_u_picture; // the group atlas, or a copy of the backdrop
#endif

#ifdef S2D_MATERIAL
uniform float s2d_u_time, s2d_u_backdrop_alpha; // the second is 1 if the backdrop counts as opaque
uniform vec4 s2d_u_backdrop_axes, s2d_u_backdrop_box; // from the world to pixels, and those that were copied
flat in vec4 s2d_v_values;
flat in float s2d_v_padding;
flat in vec2 s2d_v_frame_origin;
flat in vec4 s2d_v_frame_axes, s2d_v_trim;
in vec2 s2d_v_quad_point;

vec2 s2d_frame_size() {
    return abs(s2d_v_frame_axes.xz) + abs(s2d_v_frame_axes.yw);
}

// The frame's axes lie along the page's.
vec2 s2d_frame_point(vec2 page_point) {
    vec2 size = max(s2d_frame_size(), 1e-6);
    return (page_point * s2d_u_page - s2d_v_frame_origin) * mat2(s2d_v_frame_axes) / (size * size);
}

vec4 s2d_sample(vec2 uv) {
    vec2 at = s2d_filtered((s2d_v_frame_origin + mat2(s2d_v_frame_axes) * uv) / s2d_u_page);
    // What was trimmed away is transparent, and is filtered into the edge as if it were there.
    vec2 size = s2d_frame_size();
    vec2 inside = s2d_frame_point(at) * size;
    inside = s2d_v_padding < 0.0 ? clamp(inside, vec2(0.5), max(size - 0.5, 0.5)) : inside;
    vec2 cover = clamp(min(inside - s2d_v_trim.xy * size, s2d_v_trim.zw * size - inside) + 0.5, 0.0, 1.0);
    return s2d_sample_page(at) * (size.x * size.y > 0.0 ? cover.x * cover.y : 0.0);
}

vec2 s2d_quad_point() {
    return s2d_v_quad_point;
}

vec4 s2d_node_values() {
    return s2d_v_values;
}

float s2d_time() {
    return s2d_u_time;
}

vec4 s2d_backdrop(vec2 offset) {
    vec2 pixel = clamp(gl_FragCoord.xy + mat2(s2d_u_backdrop_axes) * offset, s2d_u_backdrop_box.xy + 0.5,
                       s2d_u_backdrop_box.zw - 0.5);
    vec4 color = textureLod(s2d_u_picture, pixel / vec2(textureSize(s2d_u_picture, 0)), 0.0);
    return vec4(color.rgb, max(color.a, s2d_u_backdrop_alpha));
}

// Defined after the material's source. A prototype of s2d_effect would clash with a source that sets its own precision.
vec4 s2d_call_effect(vec2 s2d_uv);
#endif

#ifdef S2D_MASKED
uniform sampler2D s2d_u_mask;
uniform vec2 s2d_u_mask_origin;
#endif

#ifdef S2D_MIXED
uniform ivec2 s2d_u_mix; // an s2d_blend, and 1 if the backdrop counts as opaque

vec3 s2d_hard_light(vec3 backdrop, vec3 source) {
    return mix(2.0 * backdrop * source, 1.0 - 2.0 * (1.0 - backdrop) * (1.0 - source), step(0.5, source));
}

vec3 s2d_soft_light(vec3 backdrop, vec3 source) {
    vec3 lighter = mix(sqrt(backdrop), ((16.0 * backdrop - 12.0) * backdrop + 4.0) * backdrop, step(backdrop, vec3(0.25)));
    return backdrop + (2.0 * source - 1.0) * mix(backdrop * (1.0 - backdrop), lighter - backdrop, step(0.5, source));
}

// Of straight colours, as in the W3C's Compositing and Blending.
vec3 s2d_blend(vec3 backdrop, vec3 source) {
    switch (s2d_u_mix.x) {
    case 4: return s2d_hard_light(source, backdrop);
    case 5: return min(backdrop, source);
    case 6: return max(backdrop, source);
    case 7: return min(backdrop / max(1.0 - source, 1e-6), 1.0);
    case 8: return 1.0 - min((1.0 - backdrop) / max(source, 1e-6), 1.0);
    case 9: return s2d_hard_light(backdrop, source);
    case 10: return s2d_soft_light(backdrop, source);
    case 11: return abs(backdrop - source);
    }
    return backdrop + source - 2.0 * backdrop * source;
}

// The result goes over the backdrop as a normal colour does.
vec4 s2d_mix(vec4 source) {
    vec4 backdrop = texelFetch(s2d_u_picture, ivec2(gl_FragCoord.xy), 0);
    backdrop.a = max(backdrop.a, float(s2d_u_mix.y));
    vec3 blended = s2d_blend(clamp(backdrop.rgb / max(backdrop.a, 1e-6), 0.0, 1.0),
                             clamp(source.rgb / max(source.a, 1e-6), 0.0, 1.0));
    return vec4(mix(source.rgb, blended * source.a, backdrop.a), source.a);
}
#endif

#ifdef S2D_FRINGES
flat in vec4 s2d_v_faded;
#endif

#ifdef S2D_GROUPS
in vec4 s2d_v_inset;
#endif

#ifdef S2D_ROUNDED
in vec2 s2d_v_box_point;
in vec3 s2d_v_box;

// How much of the pixel is within an edge's outer side and within its inner one, and how strong a hairline is there.
// `distance` is from the edge along `normal`. src/picking/coverage.c has a twin.
vec3 s2d_edge(mat2 per_pixel, vec2 normal, float distance) {
    float pixel = length(normal * per_pixel);
    float reach = s2d_v_box.z < 0.0 ? -s2d_v_box.z : s2d_v_box.z / pixel;
    float drawn = s2d_v_box.z == 0.0 ? 0.0 : max(reach, 0.5);
    return vec3(0.5 + drawn - distance / pixel, 0.5 + drawn + distance / pixel, min(2.0 * reach, 1.0));
}

float s2d_cover_rounded_box(mat2 per_pixel) {
    vec2 beyond = abs(s2d_v_box_point) - s2d_v_box.xy;
    vec3 x = s2d_edge(per_pixel, vec2(1.0, 0.0), beyond.x - 1.0);
    vec3 y = s2d_edge(per_pixel, vec2(0.0, 1.0), beyond.y - 1.0);
    vec3 nearest = x.y > y.y ? x : y;
    if (beyond.x > 0.0 && beyond.y > 0.0) {
        nearest = s2d_edge(per_pixel, normalize(beyond) * sign(s2d_v_box_point), length(beyond) - 1.0);
    }
    float outer = min(min(x.x, y.x), min(nearest.x, 1.0));
    float inner = max(max(x.y, y.y), nearest.y);
    return s2d_v_box.z == 0.0 ? max(outer, 0.0) : max(min(outer, inner), 0.0) * nearest.z;
}
#endif

vec4 s2d_sample_frame() {
    vec2 at = s2d_filtered(s2d_page_point());
    vec4 color = s2d_sample_page(at);
#ifdef S2D_FRINGES
    vec2 cover = clamp(min(at * s2d_u_page - s2d_v_faded.xy, s2d_v_faded.zw - at * s2d_u_page), 0.0, 1.0);
    color *= cover.x * cover.y;
#endif
    return color;
}

#ifdef S2D_OUTLINE
flat in uvec3 s2d_v_outline;

// The frame's alpha, dilated by an ellipse. That is worked out at the four nearest texels, which are then filtered.
float s2d_dilated_alpha(vec2 texel, vec2 radii, bool nearest) {
    vec2 base = floor(texel - 0.5);
    vec2 stride = max(ceil(radii / 8.0 - 0.01), 1.0);
    vec2 edge = s2d_v_faded.xy + 0.5;
    vec2 first = edge + ceil(max(base - ceil(radii) - edge, 0.0) / stride) * stride;
    vec2 last = min(base + 1.0 + ceil(radii), s2d_v_faded.zw - 1.5);
    vec4 cover = vec4(0.0);
    for (float y = first.y; y <= last.y && cover != vec4(1.0); y += stride.y) {
        vec4 down = y - base.y - vec4(0.0, 0.0, 1.0, 1.0);
        for (float x = first.x; x <= last.x; x += stride.x) {
            vec4 across = x - base.x - vec4(0.0, 1.0, 0.0, 1.0);
            vec4 in_radii = across * across / (radii.x * radii.x) + down * down / (radii.y * radii.y);
            vec4 beyond = sqrt(across * across + down * down) * (1.0 - inversesqrt(max(in_radii, 1.0)));
            vec4 weight = nearest ? step(beyond, vec4(0.01)) : max(1.0 - beyond, 0.0);
            cover = max(cover, S2D_TEXEL(vec2(x, y)).a * weight);
        }
    }
    vec2 share = texel - 0.5 - base;
    vec2 columns = mix(cover.xy, cover.zw, share.y);
    return mix(columns.x, columns.y, share.x);
}

// It takes up the alpha that dilation adds, so a translucent picture is not filled with it.
vec4 s2d_with_outline(vec4 color) {
    vec2 radii = uintBitsToFloat(s2d_v_outline.yz);
    if (radii.x == 0.0) {
        return color;
    }
    bool nearest = s2d_v_flags.y > 0.5;
#ifdef S2D_MATERIAL
    // A material gets no more room than it asked for.
    vec2 beyond = (abs(s2d_frame_point(s2d_page_point()) - 0.5) - 0.5) * s2d_frame_size() - s2d_v_padding;
    color *= float(s2d_v_flags.x < 0.5 || max(beyond.x, beyond.y) < (nearest ? 0.0 : 0.5));
#endif
    vec2 texel = s2d_filtered(s2d_page_point()) * s2d_u_page;
    float own = s2d_sample_frame().a;
    if (own >= 1.0) {
        return color;
    }
    float added = max(s2d_dilated_alpha(texel, max(radii, nearest ? 1.0 : 1e-3), nearest) - own, 0.0);
    vec4 outline = vec4((uvec4(s2d_v_outline.x) >> uvec4(0u, 8u, 16u, 24u)) & 255u) / 255.0;
    return color + outline * min(added, 1.0 - color.a);
}
#endif

void main() {
#ifdef S2D_FIELDS
    vec4 texels = vec4(dFdx(s2d_v_uv), dFdy(s2d_v_uv)) * s2d_u_page.xyxy;
    s2d_field_range = max(4.0 * inversesqrt(max(0.5 * dot(texels, texels), 1e-8)), 1.0);
#endif
    // The flags are the same all over a quad, so derivatives hold inside these branches.
    vec4 color;
#ifdef S2D_MATERIAL
    if (s2d_v_flags.x > 0.5) {
        color = s2d_call_effect(s2d_frame_point(s2d_page_point()));
    } else
#endif
    {
        color = s2d_sample_frame();
    }
#ifdef S2D_ROUNDED
    mat2 per_pixel = mat2(dFdx(s2d_v_box_point), dFdy(s2d_v_box_point));
    if (s2d_v_flags.w > 0.5) {
        color = vec4(s2d_cover_rounded_box(per_pixel));
    }
#endif
#ifdef S2D_GROUPS
    if (s2d_v_flags.z > 0.5) {
        color = texelFetch(s2d_u_picture, ivec2(s2d_v_uv * s2d_u_page), 0);
    }
    color *= float(all(greaterThan(s2d_v_inset, vec4(0.0))));
#endif
    s2d_o_color = color * s2d_v_color + vec4(vec3(color.a * s2d_v_glow), 0.0);
#ifdef S2D_OUTLINE
    s2d_o_color = s2d_with_outline(s2d_o_color);
#endif
#ifdef S2D_MIXED
    s2d_o_color = s2d_mix(s2d_o_color);
#endif
#ifdef S2D_MASKED
    s2d_o_color *= texelFetch(s2d_u_mask, ivec2(gl_FragCoord.xy - s2d_u_mask_origin), 0).a;
#endif
}
