// Places quads. The renderer puts the version, the precision and the variant's macros first.
// Names that the fragment stage can see begin with s2d_, to keep clear of a material's own.

layout(location = 0) in vec2 a_position; // in the quad's space
layout(location = 1) in vec2 a_uv;       // from 0 to 1 across the frame
layout(location = 2) in uvec4 a_texels;  // the frame's first and last texel in 14 bits each, under 2 bits of glow
layout(location = 3) in vec4 a_color;    // premultiplied

uniform mat4 s2d_u_to_clip;
uniform vec2 s2d_u_origin; // near the view, and taken off first, so that a far scroll loses no precision
uniform vec4 s2d_u_steps;  // from one repeat to the next, on each axis
uniform vec3 s2d_u_copies; // the first column and row of repeats, and how many columns there are
uniform vec2 s2d_u_page;   // its size
uniform vec2 s2d_u_nudge;

out vec2 s2d_v_uv;
out vec4 s2d_v_limits; // the same at each corner, but not flat: see render/draw_quads.c
out vec4 s2d_v_color;
out float s2d_v_glow;

#ifdef S2D_MATERIAL
uniform bool s2d_u_upside_down;
flat out vec4 s2d_v_frame; // where its top-left corner is in the page, and the way to its opposite one
out vec2 s2d_v_quad_point;
#endif

void main() {
    // In floats: some GPUs have no integer division.
    float row = floor((float(gl_InstanceID) + 0.5) / s2d_u_copies.z);
    vec2 copy = s2d_u_copies.xy + vec2(float(gl_InstanceID) - row * s2d_u_copies.z, row);
    vec2 position = a_position + (copy.x * s2d_u_steps.xy + copy.y * s2d_u_steps.zw);
    gl_Position = s2d_u_to_clip * vec4(position - s2d_u_origin, 0.0, 1.0) + vec4(s2d_u_nudge, 0.0, 0.0);

    // Samples stay half a texel inside the frame. At the page's own edge the sampler does that, and clamping here
    // would upset the choice of mipmap.
    vec4 edges = vec4(a_texels & 16383u) + vec4(0.0, 0.0, 1.0, 1.0);
    vec2 low = mix(edges.xy + 0.5, -s2d_u_page, equal(edges.xy, vec2(0.0)));
    vec2 high = mix(edges.zw - 0.5, 2.0 * s2d_u_page, equal(edges.zw, s2d_u_page));
    s2d_v_limits = vec4(low, high) / s2d_u_page.xyxy;
    s2d_v_uv = (edges.xy + (edges.zw - edges.xy) * a_uv) / s2d_u_page;
    s2d_v_color = a_color;
    s2d_v_glow = dot(vec4(a_texels >> 14), vec4(1.0, 4.0, 16.0, 64.0) / 255.0);

#ifdef S2D_MATERIAL
    edges = s2d_u_upside_down ? edges.xwzy : edges;
    s2d_v_frame = vec4(edges.xy, edges.zw - edges.xy) / s2d_u_page.xyxy;
    s2d_v_quad_point = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
#endif
}
