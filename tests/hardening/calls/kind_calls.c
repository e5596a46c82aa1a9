/* The built-in kinds of node. */
#include "hardening/calls/callbacks.h"
#include "hardening/calls/turn.h"

static s2d_text_style text_style(void) {
    return (s2d_text_style){.font = font(),
                            .size = optional(6, 30),
                            .width = optional(10, 90),
                            .align = choice(5),
                            .direction = choice(3),
                            .line_spacing = optional(-4, 4),
                            .letter_spacing = optional(-2, 4),
                            .max_lines = whole(0, 2),
                            .ellipsis = flag(),
                            .shrink_to_fit = flag(),
                            .language = slips() ? name() : ONE_OF(const char *, NULL, "he", "ja")};
}

static s2d_varied varied(float low, float high) {
    return (s2d_varied){real(low, high), optional(0, (high - low) / 4)};
}

static s2d_emitter_desc emitter_desc(void) {
    const bool sloppy = world.sloppy;
    s2d_emitter_desc desc = {.frame = frame(),
                             .blend = choice(4),
                             .space = choice(3),
                             .seed = (uint32_t)whole(0, 3),
                             .max_particles = whole(0, 40),
                             .lifespan = varied(0.1F, 1),
                             .rate = optional(1, 50),
                             .burst = whole(0, 5),
                             .duration = optional(0.1F, 0.5F),
                             .stopped = one_in(5),
                             .destroy_when_done = flag(),
                             .mode = choice(2),
                             .face_direction = flag(),
                             .constant_color = flag(),
                             .start_color = color()};
    world.sloppy = sloppy && flag(); /* or one of so many numbers would always be bad */
    *ONE_OF(s2d_varied *, &desc.direction, &desc.orbit_speed, &desc.end_rotation) = varied(-200, 200);
    *ONE_OF(s2d_varied *, &desc.radial_acceleration, &desc.tangential_acceleration, &desc.end_radius) = varied(0, 40);
    *ONE_OF(s2d_varied *, &desc.start_size, &desc.end_size, &desc.start_radius) = varied(2, 12);
    *ONE_OF(s2d_vec2 *, &desc.gravity, &desc.position_variance) = (s2d_vec2){real(0, 20), real(0, 20)};
    desc.speed = varied(0, 60);
    desc.aspect = optional(0.5F, 2);
    world.sloppy = sloppy;
    return desc;
}

static s2d_tile_grid tile_grid(void) {
    return (s2d_tile_grid){.columns = whole(6, 40),
                           .rows = whole(6, 9),
                           .cell_width = optional(6, 12),
                           .cell_height = optional(6, 12),
                           .infinite = flag(),
                           .orientation = choice(5),
                           .order = choice(4),
                           .stagger_columns = flag(),
                           .stagger_even = flag(),
                           .hex_side = optional(1, 4),
                           .skew = {optional(-2, 2), optional(-2, 2)}};
}

static s2d_node load_map(void) {
    const s2d_map_desc desc = {.project = flag() ? path("game.tiled-project") : NULL, .as_exported = one_in(4)};
    const s2d_node map = s2d_map_load(parent(), path(flag() ? "level.tmx" : "level.tmj"), &desc);
    if (map.scene)
        keep_node(s2d_map_find_layer(map, "ground")->node);
    return map;
}

/* Away from the corner, where all would lie on each other. */
static bool keep_placed(s2d_node node) {
    if (node.scene)
        assert_ok(s2d_node_set_position(node, (float)below(60), (float)below(40)));
    return keep_node(node);
}

void make_nodes(turn *t) {
    CALL(keep_placed(flag() ? s2d_node_create(parent()) : s2d_batch_create(parent())));
    CALL(keep_placed(create_meddler(parent())));
    CALL(keep_placed(create_meddler(parent())));
    CALL(keep_placed(s2d_sprite_create(parent(), frame())));
    CALL(keep_placed(s2d_sprite_from_texture(parent(), texture())));
    CALL(keep_placed(s2d_sprite_load(parent(), path(flag() ? "sheet.png" : "spark.gif"))));
    CALL(keep_placed(s2d_sprite_from_atlas(parent(), atlas(), flag() ? name() : "run#1")));
    CALL(keep_placed(s2d_label_create(parent(), text(), MAYBE(s2d_text_style, text_style()))));
    CALL(keep_placed(s2d_hit_area_create(parent(), length(), length())));
    CALL(keep_placed(s2d_mesh_create(parent(), texture())));
    CALL(keep_placed(s2d_nine_slice_create(parent(), frame(), length(), length())));
    CALL(keep_placed(s2d_tiled_sprite_create(parent(), frame(), length(), length())));
    CALL(keep_placed(flag() ? s2d_shape_create_rect(parent(), length(), length())
                            : s2d_shape_create_rounded_rect(parent(), length(), length(), real(0, 9))));
    CALL(keep_placed(flag() ? s2d_shape_create_ellipse(parent(), length(), length())
                            : s2d_shape_create_circle(parent(), real(2, 20))));
    CALL(keep_placed(flag() ? s2d_shape_create_line(parent(), place(), place(), place(), place())
                            : s2d_shape_create_polyline(parent(), ITEMS(points()), item_count())));
    CALL(keep_placed(s2d_shape_create_polygon(parent(), ITEMS(points()), item_count())));
    CALL(keep_placed(s2d_emitter_create(parent(), MAYBE(s2d_emitter_desc, emitter_desc()))));
    CALL(keep_placed(s2d_tile_layer_create(parent(), tileset(), MAYBE(s2d_tile_grid, tile_grid()))));
    if (s2d_has_component(S2D_COMPONENT_FORMATS))
        CALL(keep_placed(flag() ? load_map() : s2d_emitter_load(parent(), path("sparks.plist"))));
}

#define SPRITE node_of("sprite")
#define SHAPE node_of("shape")
#define MESH node_of("mesh")
#define NINE_SLICE node_of("nine-slice")
#define TILED_SPRITE node_of("tiled sprite")
#define EMITTER node_of("emitter")
#define LABEL node_of("label")

void change_pictures(turn *t) {
    CALL(s2d_sprite_set_frame(SPRITE, frame()));
    CALL(s2d_sprite_set_flip(SPRITE, flag(), flag()));
    CALL(s2d_mesh_set_texture(MESH, texture()));
    CALL(s2d_mesh_set_triangles(MESH, ITEMS(vertices()), item_count(), NULL, 0));
    CALL(s2d_mesh_set_triangles(MESH, ITEMS(vertices()), item_count(), (uint16_t[]){0, 2, (uint16_t)whole(1, 3)},
                                3 - slips()));
    CALL(s2d_mesh_set_vertices(MESH, position(2), ITEMS(vertices()), below(3)));
    CALL(s2d_mesh_set_parts(
        MESH, (s2d_mesh_part[]){{below(2), texture(), choice(S2D_BLEND_SCREEN + 1), color()}, {1, .dark = color()}},
        below(3)));
    CALL(s2d_mesh_reserve(MESH, position(99), position(99)));
    CALL(s2d_nine_slice_set_frame(NINE_SLICE, frame()));
    CALL(s2d_nine_slice_set_borders(NINE_SLICE, MAYBE(s2d_borders, ((s2d_borders){real(0, 3), 1, real(0, 3), 0}))));
    CALL(flag() ? s2d_nine_slice_set_mode(NINE_SLICE, choice(3), choice(3))
                : s2d_nine_slice_set_hollow(NINE_SLICE, flag()));
    CALL(s2d_tiled_sprite_set_frame(TILED_SPRITE, frame()));
    CALL(s2d_tiled_sprite_set_offset(TILED_SPRITE, place(), place()));
    CALL(s2d_tiled_sprite_set_tile_scale(TILED_SPRITE, real(0.5F, 2), real(0.5F, 2)));
    CALL(s2d_shape_set_points(SHAPE, ITEMS(points()), item_count()));
    CALL(flag() ? s2d_shape_set_closed(SHAPE, flag()) : s2d_shape_set_corner_radius(SHAPE, real(0, 20)));
    CALL(s2d_shape_set_fill(SHAPE, color()));
    CALL(s2d_shape_set_stroke(SHAPE, real(0, 6), color()));
    CALL(s2d_shape_set_stroke_style(
        SHAPE, MAYBE(s2d_stroke_style, ((s2d_stroke_style){choice(3), choice(3), optional(1, 9), flag()}))));
    CALL(s2d_emitter_set_desc(EMITTER, MAYBE(s2d_emitter_desc, emitter_desc())));
    CALL(one_in(3) ? s2d_emitter_restart(EMITTER) : flag() ? s2d_emitter_start(EMITTER) : s2d_emitter_stop(EMITTER));
    CALL(s2d_emitter_burst(EMITTER, whole(0, 9)));
    CALL(s2d_emitter_advance(EMITTER, seconds()));
}

void ask_pictures(turn *t) {
    CALL(keep_asset(FRAME, s2d_frame_retain(s2d_sprite_get_frame(SPRITE))));
    ASK((s2d_sprite_get_flip_x(SPRITE), s2d_sprite_get_flip_y(SPRITE)));
    CALL(s2d_sprite_get_quad(SPRITE, OUT(s2d_quad)));
    ASK((s2d_mesh_get_texture(MESH), s2d_mesh_count_vertices(MESH), s2d_mesh_count_indices(MESH)));
    ASK((s2d_mesh_get_vertices(MESH), s2d_mesh_get_indices(MESH), s2d_mesh_count_parts(MESH),
         s2d_mesh_get_parts(MESH)));
    ASK((s2d_nine_slice_get_frame(NINE_SLICE), s2d_nine_slice_get_borders(NINE_SLICE),
         s2d_nine_slice_get_hollow(NINE_SLICE)));
    ASK((s2d_nine_slice_get_mode_x(NINE_SLICE), s2d_nine_slice_get_mode_y(NINE_SLICE)));
    ASK((s2d_tiled_sprite_get_frame(TILED_SPRITE), s2d_tiled_sprite_get_offset(TILED_SPRITE),
         s2d_tiled_sprite_get_tile_scale(TILED_SPRITE)));
    ASK((s2d_shape_get_type(SHAPE), s2d_shape_count_points(SHAPE), s2d_shape_get_points(SHAPE),
         s2d_shape_get_closed(SHAPE)));
    ASK((s2d_shape_get_corner_radius(SHAPE), s2d_shape_get_fill(SHAPE), s2d_shape_get_stroke_width(SHAPE)));
    ASK((s2d_shape_get_stroke_color(SHAPE), s2d_shape_get_stroke_style(SHAPE)));
    ASK((s2d_emitter_get_desc(EMITTER), s2d_emitter_is_emitting(EMITTER), s2d_emitter_count_particles(EMITTER)));
    ASK(s2d_emitter_list_particles(EMITTER, OUT(s2d_particle), below(2)));
}

/* What a getter lends may be handed straight back. */
static bool restyle_from_itself(s2d_node label) {
    s2d_text_style style = s2d_label_get_style(label);
    style.size = real(6, 30);
    return s2d_label_set_style(label, &style);
}

static bool repeat_itself(s2d_node label) {
    const char *old = s2d_label_get_text(label);
    return s2d_label_format_text(label, "%.9s%.9s", old ? old : "", old ? old : "");
}

void change_labels(turn *t) {
    CALL(s2d_label_set_text(LABEL, text()));
    CALL(repeat_itself(LABEL));
    CALL(s2d_label_set_style(LABEL, MAYBE(s2d_text_style, text_style())));
    CALL(restyle_from_itself(LABEL));
    CALL(flag() ? s2d_label_set_text_color(LABEL, color()) : s2d_label_clear_range_colors(LABEL));
    CALL(s2d_label_set_range_color(LABEL, position(4), position(4), color()));
    CALL(s2d_label_set_outline(LABEL, real(0, 3), color()));
    CALL(s2d_label_set_shadow(LABEL, real(-3, 3), real(-3, 3), color()));
    CALL(s2d_label_set_revealed(LABEL, position(12)));
}

void ask_labels(turn *t) {
    ASK((s2d_label_get_text_color(LABEL), s2d_label_get_outline_width(LABEL), s2d_label_get_outline_color(LABEL)));
    ASK((s2d_label_get_shadow_offset(LABEL), s2d_label_get_shadow_color(LABEL), s2d_label_get_revealed(LABEL)));
    ASK((s2d_label_get_metrics(LABEL), s2d_label_count_glyphs(LABEL)));
    CALL(keep_asset(FONT, s2d_font_retain(s2d_label_get_glyph(LABEL, position(3)).font)));
    ASK(s2d_label_get_caret_rect(LABEL, position(9)));
    ASK((s2d_label_find_caret(LABEL, place(), place()), s2d_label_step_caret(LABEL, position(9), whole(-3, 3))));
    ASK(s2d_text_measure(store(), text(), MAYBE(s2d_text_style, text_style())));
}
