// Follows quad.frag, and draws a quad's normals with the alpha that it has there. src/frame/normal_pages.h has the
// format of their texture. The result's is the same, but along the target's axes, and with blue for the mapped share.
#undef main

uniform highp sampler2D s2d_u_normals;

void main() {
    // A normal is the slope of a surface, so it turns, flips and skews as the texture's coordinates do.
    mat2 per_pixel = mat2(dFdx(s2d_v_uv) * s2d_u_page, dFdy(s2d_v_uv) * s2d_u_page);
    s2d_color_main();
    vec2 at = clamp(s2d_filtered(s2d_page_point()), s2d_v_limits.xy, s2d_v_limits.zw) * s2d_u_page;
    vec4 stored = textureLod(s2d_u_normals, at / vec2(textureSize(s2d_u_normals, 0)), 0.0);
#ifdef S2D_ROUNDED
    stored *= 1.0 - s2d_v_flags.w;
#endif
    vec2 on_page = stored.b > 0.02 ? stored.rg / stored.b * 2.0 - 1.0 : vec2(0.0);
    vec2 on_target = on_page * per_pixel;
    vec2 normal = on_target * (length(on_page) / max(length(on_target), 1e-9));
    s2d_o_color.rgb = vec3(normal * 0.5 + 0.5, 1.0) * stored.a * s2d_o_color.a;
}
