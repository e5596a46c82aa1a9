// Adds one light to a pixel. src/camera/lighting.h describes a row of the shadow map.

uniform highp sampler2D u_first, u_second, u_third; // the page of the lights' textures, the normals and the shadow map
uniform vec4 u_numbers[12]; // the seventh: the first record, 1 if there are normals, and the pixels to a view unit

flat in vec4 v_to_square, v_place, v_color, v_cone_and_shadow, v_to_row, v_origins, v_to_page, v_page, v_texels;
in vec2 v_pixel;
out vec4 o_color;

const float RAYS = 2048.0;
#define PARALLEL (v_place.w > 0.5)

float blocker(float ray) {
    int texel = PARALLEL ? int(clamp(ray, 0.0, RAYS - 1.0)) : int(floor(ray)) & 2047;
    vec3 bytes = texelFetch(u_third, ivec2(texel, v_cone_and_shadow.z), 0).rgb;
    return 1.5 * dot(bytes, vec3(1.0, 1.0 / 255.0, 1.0 / 65025.0));
}

// Half the width of the penumbra that a blocker makes at a distance, in rays. `scale` has the source's size in it.
float penumbra(float blocked_at, float distance, float scale) {
    return scale * (PARALLEL ? distance - blocked_at : 1.0 / max(blocked_at, distance / 8.0) - 1.0 / distance);
}

// The share of the source that lies beyond a shadow's edge, which is so many rays away.
float share_beyond(float rays, float width) {
    return 1.0 - smoothstep(-1.0, 1.0, rays / max(width, 1.0));
}

// The share of the source that one side's nearest edge hides, or for a pixel in shadow uncovers. A few steps find a ray
// past that edge, and halving finds the edge itself, so the result has neither bands nor noise.
float share_on_side(float ray, float side, float distance, float scale, bool lit) {
    float reach = clamp(penumbra(0.0, distance, scale), 1.0, RAYS / 6.0);
    float inner = 0.0, outer = 0.0, most = 0.0;
    for (float i = 1.0; i <= 10.0; i++) {
        float rays = max(reach * i * i / 100.0, 0.5 * i);
        float blocked_at = blocker(ray + side * rays);
        bool differs = (distance <= blocked_at) != lit;
        outer = outer == 0.0 && differs ? rays : outer;
        inner = outer == 0.0 ? rays : inner;
        // A nearer blocker may lie behind the first.
        most = lit && differs ? max(most, share_beyond(rays, min(penumbra(blocked_at, distance, scale), reach))) : most;
    }
    if (outer == 0.0) {
        return 0.0;
    }
    for (int i = 0; i < 7; i++) {
        float middle = (inner + outer) / 2.0;
        bool differs = (distance <= blocker(ray + side * middle)) != lit;
        inner = differs ? inner : middle;
        outer = differs ? middle : outer;
    }
    float width = penumbra(blocker(ray + side * (lit ? outer : inner)), distance, scale);
    return max(most, share_beyond((inner + outer) / 2.0, min(width, reach)));
}

// Rays are spread evenly round a diamond, which needs no arc tangent. shadow_map.vert has a twin.
float visible_share(vec2 at) {
    float sides = max(abs(at.x) + abs(at.y), 1e-9);
    float distance = PARALLEL ? at.x : max(length(at), 1e-6);
    float ray = PARALLEL ? (at.y + 1.0) * RAYS / 2.0 : (at.x >= 0.0 ? 1.0 + at.y / sides : 3.0 - at.y / sides) * RAYS / 4.0;
    if (v_cone_and_shadow.w == 0.0) {
        return mix(step(distance, blocker(ray - 0.5)), step(distance, blocker(ray + 0.5)), fract(ray - 0.5));
    }
    float scale = v_cone_and_shadow.w * (PARALLEL ? RAYS / 2.0 : RAYS / 4.0 * dot(at, at) / (sides * sides));
    bool lit = distance <= blocker(ray);
    float share = share_on_side(ray, -1.0, distance, scale, lit) + share_on_side(ray, 1.0, distance, scale, lit);
    return lit ? 1.0 - share : share;
}

// What has no normal map takes all the light that reaches it.
float facing(vec2 from_light) {
    vec3 stored = texelFetch(u_second, ivec2(gl_FragCoord.xy), 0).rgb;
    vec2 in_pixels = stored.rg / max(stored.b, 1e-3) * 2.0 - 1.0;
    vec2 in_view = in_pixels * u_numbers[6].zw;
    float tilt = min(length(in_pixels), 1.0);
    vec3 normal = vec3(in_view * tilt / max(length(in_view), 1e-9), sqrt(1.0 - tilt * tilt));
    vec3 to_light = vec3(PARALLEL ? v_origins.zw : -from_light / u_numbers[6].zw, v_place.z);
    return mix(1.0, max(dot(normal, normalize(to_light)), 0.0), stored.b);
}

vec3 texture_color(vec2 in_square) {
    vec2 texel = mat2(v_to_page) * in_square + v_page.xy;
    vec2 inside = step(v_texels.xy, texel) * step(texel, v_texels.zw);
    texel = clamp(texel, v_texels.xy + 0.5, v_texels.zw - 0.5);
    return textureLod(u_first, texel / vec2(textureSize(u_first, 0)), 0.0).rgb * inside.x * inside.y;
}

void main() {
    vec2 from_light = floor(v_pixel) + 0.5 - v_place.xy;
    vec2 in_square = mat2(v_to_square) * from_light;
    float distance = length(in_square);
    float strength = v_color.a == 0.0 ? 1.0 : distance < 1.0 ? pow(1.0 - distance, v_color.a) : 0.0;
    strength *= smoothstep(v_cone_and_shadow.x, v_cone_and_shadow.y, in_square.x / max(distance, 1e-9));
    if (strength > 0.0 && u_numbers[6].y > 0.5) {
        strength *= facing(from_light);
    }
    if (strength > 0.0 && v_cone_and_shadow.z >= 0.0) {
        strength *= visible_share(mat2(v_to_row) * from_light + v_origins.xy);
    }
    vec3 light = v_color.rgb * strength * (v_page.z > 0.5 ? texture_color(in_square) : vec3(1.0));
    // In whole steps of the target's ten bits, so that blending rounds nothing and the lights' order does not matter.
    o_color = vec4(floor(light * 1023.0 + 0.5) / 1023.0, 0.0);
}
