// Writes one texel of a stream, as a point. See src/render/stream.h.

layout(location = 0) in uint a_texel;
layout(location = 1) in uvec4 a_words;

uniform vec2 s2d_u_page; // the texture's size

flat out uvec4 s2d_v_words;

void main() {
    vec2 middle = vec2(a_texel & ((1u << S2D_ROW_BITS) - 1u), a_texel >> S2D_ROW_BITS) + 0.5;
    gl_Position = vec4(middle / s2d_u_page * 2.0 - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
    s2d_v_words = a_words;
}
