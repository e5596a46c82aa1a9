// Writes one texel of a stream, as a point. See src/render/stream.h.

uniform highp usampler2D s2d_u_points; // for each, a texel's number and its words
uniform ivec4 s2d_u_range;             // the first word, how many a point has, and the target's size

flat out uvec4 s2d_v_words;

uvec2 place_of(uint texel) {
    return uvec2(texel & ((1u << S2D_ROW_BITS) - 1u), texel >> S2D_ROW_BITS);
}

// A short point repeats its last word, which its target has no channel for.
uint word(int index) {
    int at = s2d_u_range.x + gl_VertexID * s2d_u_range.y + min(index, s2d_u_range.y - 1);
    return texelFetch(s2d_u_points, ivec2(place_of(uint(at))), 0).x;
}

void main() {
    gl_Position = vec4((vec2(place_of(word(0))) + 0.5) / vec2(s2d_u_range.zw) * 2.0 - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
    s2d_v_words = uvec4(word(1), word(2), word(3), word(4));
}
