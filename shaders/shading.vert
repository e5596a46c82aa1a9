// One triangle that covers the pass.

uniform vec4 u_area; // the pass's middle and half its size, in pixels. Negative if it is top-down

out vec2 v_pixel;

void main() {
    vec2 clip = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    v_pixel = u_area.xy + clip * u_area.zw;
    gl_Position = vec4(clip, 0.0, 1.0);
}
