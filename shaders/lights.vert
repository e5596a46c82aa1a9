// One quad for each light_record of src/frame/lights.c.

flat out vec4 v_to_square, v_place, v_color, v_cone_and_shadow, v_to_row, v_origins, v_to_page, v_page, v_texels;
out vec2 v_pixel;

void main() {
    int record = int(u_numbers[6].x) + gl_VertexID / 6 * 10;
    vec4 box = fetch(record);
    v_to_square = fetch(record + 1);
    v_place = fetch(record + 2);
    v_color = fetch(record + 3);
    v_cone_and_shadow = fetch(record + 4);
    v_to_row = fetch(record + 5);
    v_origins = fetch(record + 6);
    v_to_page = fetch(record + 7);
    v_page = fetch(record + 8);
    v_texels = fetch(record + 9);
    v_pixel = mix(box.xy, box.zw, corner_of(gl_VertexID));
    gl_Position = vec4((v_pixel - u_area.xy) / u_area.zw, 0.0, 1.0);
}
