// Tints a sample of the page. Colours are premultiplied throughout. A material's source comes after this one.

uniform sampler2D s2d_u_texture;
uniform vec2 s2d_u_page;

in vec2 s2d_v_uv;
in vec4 s2d_v_limits;
in vec4 s2d_v_color;
in float s2d_v_glow;

out vec4 s2d_o_color;

vec4 s2d_sample_page(vec2 uv) {
#ifdef S2D_SHARP
    // Texels that are no whole number of pixels wide: flat inside, and blended only in the pixel on their border.
    vec2 texel = uv * s2d_u_page;
    vec2 border = floor(texel + 0.5);
    vec2 pixel = clamp(fwidth(s2d_v_uv) * s2d_u_page, 1e-5, 1.0);
    uv = (border + clamp((texel - border) / pixel, -0.5, 0.5)) / s2d_u_page;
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

void main() {
#ifdef S2D_MATERIAL
    vec4 color = s2d_call_effect((s2d_v_uv - s2d_v_frame.xy) / s2d_v_frame.zw);
#else
    vec4 color = s2d_sample_page(s2d_v_uv);
#endif
    s2d_o_color = color * s2d_v_color + vec4(vec3(color.a * s2d_v_glow), 0.0);
#ifdef S2D_MASKED
    s2d_o_color *= texelFetch(s2d_u_mask, ivec2(gl_FragCoord.xy - s2d_u_mask_origin), 0).a;
#endif
}
