// Places quads. The renderer puts the version and precision lines first.

layout(location = 0) in vec2 a_position; // in the quad's space
layout(location = 1) in vec2 a_uv;       // from 0 to 1 across a_texels
layout(location = 2) in vec4 a_texels;   // left, top, right and bottom in the page
layout(location = 3) in vec4 a_color;    // premultiplied

uniform mat4 u_to_clip;
uniform vec2 u_origin; // near the view, and taken off first, so that a far scroll loses no precision
uniform vec4 u_steps;  // from one repeat to the next, on each axis
uniform vec3 u_copies; // the first column and row of repeats, and how many columns there are
uniform vec3 u_page;   // its size, and a nudge in texels

out vec2 v_uv;
flat out vec4 v_limits;
out vec4 v_color;

void main() {
    // In floats: some GPUs have no integer division.
    float row = floor((float(gl_InstanceID) + 0.5) / u_copies.z);
    vec2 copy = u_copies.xy + vec2(float(gl_InstanceID) - row * u_copies.z, row);
    vec2 position = a_position + (copy.x * u_steps.xy + copy.y * u_steps.zw);
    gl_Position = u_to_clip * vec4(position - u_origin, 0.0, 1.0);

    // Samples stay half a texel inside the frame. At the page's own edge the sampler does that, and clamping here
    // would upset the choice of mipmap.
    vec2 low = mix(a_texels.xy + 0.5, -u_page.xy, equal(a_texels.xy, vec2(0.0)));
    vec2 high = mix(a_texels.zw - 0.5, 2.0 * u_page.xy, equal(a_texels.zw, u_page.xy));
    v_limits = vec4(low, high) / u_page.xyxy;
    v_uv = (a_texels.xy + (a_texels.zw - a_texels.xy) * a_uv + u_page.z) / u_page.xy;
    v_color = a_color;
}
