// Tints a sample of the page. Colours are premultiplied throughout. A material's source comes after this one.

uniform sampler2D s2d_u_texture;
uniform vec2 s2d_u_page;

in vec2 s2d_v_uv;
in vec4 s2d_v_limits;
in vec4 s2d_v_color;
in float s2d_v_glow;

#if defined(S2D_MATERIAL) || defined(S2D_NEAREST) || defined(S2D_GROUPS) || defined(S2D_ROUNDED)
in vec4 s2d_v_flags; // 0 or 1 for each: material, nearest, group and rounded
#endif

out vec4 s2d_o_color;

vec4 s2d_sample_page(vec2 uv) {
#ifdef S2D_SHARP
    // Texels that are no whole number of pixels wide: flat inside, and blended only in the pixel on their border.
    vec2 texel = uv * s2d_u_page;
    vec2 border = floor(texel + 0.5);
    vec2 pixel = clamp(fwidth(s2d_v_uv) * s2d_u_page, 1e-5, 1.0);
    uv = (border + clamp((texel - border) / pixel, -0.5, 0.5)) / s2d_u_page;
#endif
#ifdef S2D_NEAREST
    // The page's filter is linear, which at a texel's middle gives that texel alone.
    uv = s2d_v_flags.y > 0.5 ? (floor(uv * s2d_u_page) + 0.5) / s2d_u_page : uv;
#endif
    return texture(s2d_u_texture, clamp(uv, s2d_v_limits.xy, s2d_v_limits.zw));
}

#ifdef S2D_MATERIAL
flat in vec4 s2d_v_frame;
in vec2 s2d_v_quad_point;

vec4 s2d_sample(vec2 uv) {
    return s2d_sample_page(s2d_v_frame.xy + s2d_v_frame.zw * uv);
}

vec2 s2d_frame_size() {
    return abs(s2d_v_frame.zw) * s2d_u_page;
}

vec2 s2d_quad_point() {
    return s2d_v_quad_point;
}

// Defined after the material's source. A prototype of s2d_effect would clash with a source that sets its own precision.
vec4 s2d_call_effect(vec2 s2d_uv);
#endif

#ifdef S2D_MASKED
uniform sampler2D s2d_u_mask;
uniform vec2 s2d_u_mask_origin;
#endif

#ifdef S2D_GROUPS
uniform sampler2D s2d_u_groups;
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

void main() {
    // The flags are the same all over a quad, so derivatives hold inside these branches.
    vec4 color;
#ifdef S2D_MATERIAL
    if (s2d_v_flags.x > 0.5) {
        color = s2d_call_effect((s2d_v_uv - s2d_v_frame.xy) / s2d_v_frame.zw);
    } else
#endif
    {
        color = s2d_sample_page(s2d_v_uv);
    }
#ifdef S2D_ROUNDED
    mat2 per_pixel = mat2(dFdx(s2d_v_box_point), dFdy(s2d_v_box_point));
    if (s2d_v_flags.w > 0.5) {
        color = vec4(s2d_cover_rounded_box(per_pixel));
    }
#endif
#ifdef S2D_GROUPS
    if (s2d_v_flags.z > 0.5) {
        color = texelFetch(s2d_u_groups, ivec2(s2d_v_uv * s2d_u_page), 0);
    }
    color *= float(all(greaterThan(s2d_v_inset, vec4(0.0))));
#endif
    s2d_o_color = color * s2d_v_color + vec4(vec3(color.a * s2d_v_glow), 0.0);
#ifdef S2D_MASKED
    s2d_o_color *= texelFetch(s2d_u_mask, ivec2(gl_FragCoord.xy - s2d_u_mask_origin), 0).a;
#endif
}
