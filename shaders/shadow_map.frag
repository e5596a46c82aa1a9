// How far a ray goes before it meets an edge, in three bytes. The depth test keeps the nearest.

flat in vec4 v_edge;
flat in float v_parallel;
out vec4 o_color;

float cross_of(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

void main() {
    float ray = gl_FragCoord.x / 512.0;
    vec2 from = v_edge.xy, to = v_edge.zw;
    float up = ray < 2.0 ? ray - 1.0 : 3.0 - ray;
    vec2 way = v_parallel > 0.5 ? vec2(1.0, 0.0) : normalize(vec2(ray < 2.0 ? 1.0 - abs(up) : abs(up) - 1.0, up));
    vec2 start = v_parallel > 0.5 ? vec2(0.0, ray / 2.0 - 1.0) : vec2(0.0);
    // Measured along the edge, so that a ray which only grazes it still ends on it.
    float along = clamp(cross_of(from - start, way) / max(cross_of(way, to - from), 1e-30), 0.0, 1.0);
    float depth = clamp(dot(mix(from, to, along) - start, way) / 1.5, 0.0, 1.0);
    int steps = int(depth * 16581374.0); // 255 cubed, less 1
    o_color = vec4(vec3(steps / 65025, steps / 255 % 255, steps % 255) / 255.0, 1.0);
    gl_FragDepth = depth;
}
