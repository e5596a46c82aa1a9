// For each edge and each row_record of src/frame/lights.c, a quad over the rays that the edge blocks. Each row has two
// instances, because an edge may wrap round its end.

flat out vec4 v_edge; // in the row's coordinates
flat out float v_parallel;

// From 0 to 4, round a diamond.
float ray_to(vec2 point) {
    float share = point.y / max(abs(point.x) + abs(point.y), 1e-30);
    return point.x >= 0.0 ? 1.0 + share : 3.0 - share;
}

void main() {
    int record = int(u_numbers[6].x) + (gl_InstanceID >> 1) * 2;
    mat2 from_world = mat2(fetch(record));
    vec4 row = fetch(record + 1);
    vec4 edge = fetch(int(u_numbers[6].y) + gl_VertexID / 6);
    edge = determinant(from_world) < 0.0 ? edge.zwxy : edge;
    vec2 from = from_world * (edge.xy - row.xy), to = from_world * (edge.zw - row.xy);
    bool parallel = row.w > 0.5;

    vec2 span = parallel ? (vec2(from.y, to.y) + 1.0) * 2.0 : vec2(ray_to(from), ray_to(to));
    span.y += !parallel && span.y < span.x - 1.9 ? 4.0 : 0.0;
    span -= float(gl_InstanceID & 1) * (parallel ? 1e30 : 4.0);
    bool blocks = span.x < span.y && (parallel || from.x * to.y > from.y * to.x) &&
                  all(lessThan(min(from, to), vec2(1.0))) && all(greaterThan(max(from, to), vec2(parallel ? 0.0 : -1.0, -1.0)));

    vec2 corner = blocks ? corner_of(gl_VertexID) : vec2(0.0);
    float across = clamp(corner.x > 0.5 ? span.y : span.x, 0.0, 4.0) / 2.0 - 1.0;
    gl_Position = vec4(across, (row.z + corner.y - u_area.y) / u_area.w, 0.0, 1.0);
    v_edge = vec4(from, to);
    v_parallel = row.w;
}
