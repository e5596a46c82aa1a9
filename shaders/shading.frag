// Works out a pixel from other surfaces: one branch for each s2d_shading_type. Colours are premultiplied.

uniform highp sampler2D u_first, u_second, u_third;
uniform vec4 u_numbers[12]; // s2d_shading_numbers
#define OWN(vector) u_numbers[6 + vector]

in vec2 v_pixel;
out vec4 o_color;

vec4 read(highp sampler2D surface, vec4 mapping, vec4 limits, vec2 pixel) {
    vec2 texel = clamp(pixel * mapping.xy + mapping.zw, limits.xy, limits.zw);
    return textureLod(surface, texel / vec2(textureSize(surface, 0)), 0.0);
}

#define FIRST(pixel) read(u_first, u_numbers[0], u_numbers[1], pixel)
#define SECOND(pixel) read(u_second, u_numbers[2], u_numbers[3], pixel)
#define THIRD(pixel) read(u_third, u_numbers[4], u_numbers[5], pixel)

vec4 straight(vec4 color) {
    return vec4(min(color.rgb / max(color.a, 1e-6), 1.0), color.a);
}

// Light that was added where little is covered has no straight colour. It is left as it is.
vec4 regraded(vec4 color, vec4 graded, float amount) {
    return mix(color, vec4(graded.rgb * graded.a + max(color.rgb - color.a, 0.0), graded.a), amount);
}

#if defined(COPY)
vec4 shade(vec2 pixel) {
    return FIRST(pixel);
}

#elif defined(BLUR)
// Each vector is an offset and its weight.
vec4 shade(vec2 pixel) {
    vec4 sum = FIRST(pixel) * OWN(0).z;
    for (int i = 1; i < 6; i++) {
        sum += (FIRST(pixel + OWN(i).xy) + FIRST(pixel - OWN(i).xy)) * OWN(i).z;
    }
    return sum;
}

#elif defined(BRIGHT)
vec4 shade(vec2 pixel) {
    vec4 color = FIRST(pixel);
    float threshold = OWN(0).x;
    return color * clamp((max(color.r, max(color.g, color.b)) - threshold) / max(1.0 - threshold, 1e-3), 0.0, 1.0);
}

#elif defined(BLOOM)
vec4 shade(vec2 pixel) {
    return FIRST(pixel) + vec4(SECOND(pixel).rgb * OWN(0).y, 0.0);
}

#elif defined(SHADOW)
vec4 shade(vec2 pixel) {
    vec4 color = FIRST(pixel);
    return color + OWN(0) * min(SECOND(pixel).a * OWN(1).x, 1.0) * (1.0 - color.a);
}

#elif defined(MATRIX)
vec4 shade(vec2 pixel) {
    vec4 color = FIRST(pixel);
    return regraded(color, clamp(mat4(OWN(0), OWN(1), OWN(2), OWN(3)) * straight(color) + OWN(4), 0.0, 1.0), OWN(5).x);
}

#elif defined(TABLE)
vec3 look_up(vec2 red_and_green, float square) {
    float side = OWN(0).x, columns = OWN(0).y;
    float row = floor((square + 0.5) / columns);
    return FIRST(vec2(square - row * columns, row) * side + red_and_green + 0.5).rgb;
}

vec4 shade(vec2 pixel) {
    vec4 color = SECOND(pixel);
    vec3 at = straight(color).rgb * (OWN(0).x - 1.0);
    vec3 graded = mix(look_up(at.rg, floor(at.b)), look_up(at.rg, ceil(at.b)), fract(at.b));
    return regraded(color, vec4(graded, color.a), OWN(0).z);
}

#elif defined(VIGNETTE)
vec4 shade(vec2 pixel) {
    vec4 color = FIRST(pixel);
    float to_corner = length((pixel - OWN(1).xy) / OWN(1).zw) * sqrt(0.5);
    vec4 cover = OWN(0) * OWN(2).y * smoothstep(OWN(2).x, 1.0, to_corner);
    return vec4(color.rgb * (1.0 - cover.a) + cover.rgb * color.a, color.a);
}

#elif defined(AVERAGE)
// One pixel for each block. The vector is the first block's corner, and a block's size.
vec4 shade(vec2 pixel) {
    vec2 size = OWN(0).zw, corner = OWN(0).xy + floor(pixel) * size;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 16; i++) {
        sum += FIRST(corner + clamp((vec2(i & 3, i >> 2) + 0.5) * size / 4.0, vec2(0.5), size - 0.5));
    }
    return sum / 16.0;
}

#elif defined(BLOCKS)
vec4 shade(vec2 pixel) {
    return FIRST(floor((pixel - OWN(0).xy) / OWN(0).zw) + 0.5);
}

#elif defined(NORMALS)
// The vectors lead from this page to the map's, and from the picture's axes to this page's.
vec4 shade(vec2 pixel) {
    vec4 stored = FIRST(mat2(OWN(0)) * pixel);
    vec3 normal = straight(stored).rgb * 2.0 - 1.0;
    return vec4(vec3(mat2(OWN(1)) * normal.xy / max(length(normal), 0.01) * 0.5 + 0.5, 1.0) * stored.a, 1.0);
}

#elif defined(LIT)
// The first vector is the ambient light. The second scales the picture of the lights, and that of what glows.
vec4 shade(vec2 pixel) {
    vec4 color = FIRST(pixel);
    vec3 light = OWN(0).rgb + SECOND(pixel).rgb * OWN(1).x;
    vec3 glow = min(THIRD(pixel).rgb * OWN(1).y, color.rgb);
    return vec4((color.rgb - glow) * light + glow, color.a);
}

// In a transition, the second surface has the old picture and the third the new one.
#elif defined(FADE)
// The vectors are a colour, and the shares of the old picture and of the new one.
vec4 shade(vec2 pixel) {
    return SECOND(pixel) * OWN(1).x + THIRD(pixel) * OWN(1).y + OWN(0) * (1.0 - OWN(1).x - OWN(1).y);
}

#elif defined(SLIDE)
// The vectors are where the old picture and the new one are, and their size.
vec4 shade(vec2 pixel) {
    vec2 in_old = pixel - OWN(0).xy;
    return in_old == clamp(in_old, vec2(0.0), OWN(1).xy) ? SECOND(in_old) : THIRD(pixel - OWN(0).zw);
}

#elif defined(WIPE)
// The first vector weighs the pixel's x and y, 1 and the gradient. The second is the progress and the softness.
vec4 shade(vec2 pixel) {
    float level = dot(OWN(0), vec4(pixel, 1.0, FIRST(pixel).r));
    float softness = OWN(1).y;
    return mix(SECOND(pixel), THIRD(pixel), clamp((OWN(1).x * (1.0 + softness) - level) / softness, 0.0, 1.0));
}
#endif

void main() {
    o_color = shade(floor(v_pixel) + 0.5);
}
