// Tints a sample of the page. Colours are premultiplied throughout.

uniform sampler2D u_texture;

in vec2 v_uv;
flat in vec4 v_limits;
in vec4 v_color;

out vec4 o_color;

void main() {
    o_color = texture(u_texture, clamp(v_uv, v_limits.xy, v_limits.zw)) * v_color;
}
