// Comes before the vertex shaders that draw quads from records in the frame plan's table.

uniform highp usampler2D u_table;
uniform vec4 u_area; // the pass's middle and half its size, in pixels
uniform vec4 u_numbers[12];

vec4 fetch(int texel) {
    int width = textureSize(u_table, 0).x;
    return uintBitsToFloat(texelFetch(u_table, ivec2(texel % width, texel / width), 0));
}

// Of two triangles.
vec2 corner_of(int vertex) {
    return vec2((50 >> vertex % 6) & 1, (44 >> vertex % 6) & 1);
}
