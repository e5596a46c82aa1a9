/* Markup: sizes, colours, a second font, pictures, moving letters, a typewriter, and links to point at and click. */
#include <scene2d/scene2d.h>

typedef struct game {
    s2d_node speech, answer;
    float letters;
} game;

static void define_tags(s2d_assets *assets) {
    s2d_atlas *atlas = s2d_atlas_load(assets, ASSETS "sprites.json", NULL);
    s2d_font *pixels = s2d_font_load(assets, ASSETS "font.fnt", NULL);
    s2d_assets_set_markup_tag(assets, "coin", &(s2d_text_span){.picture = s2d_atlas_find_frame(atlas, "coin_0.png")});
    s2d_assets_set_markup_tag(assets, "gem", &(s2d_text_span){.picture = s2d_atlas_find_frame(atlas, "gem_0.png")});
    s2d_assets_set_markup_tag(assets, "sign",
                              &(s2d_text_span){.font = pixels, .size = 2 * s2d_font_get_metrics(pixels, 0).size});
    s2d_assets_set_markup_tag(assets, "link", &(s2d_text_span){.underline = true, .color = {110, 220, 255, 255}});
}

static bool frame(void *user, s2d_window *window) {
    game *g = user;
    g->letters += 90 * s2d_window_get_seconds(window);
    s2d_label_set_revealed(g->speech, (size_t)g->letters);

    s2d_mouse mouse = s2d_window_get_mouse(window);
    s2d_hit hit =
        s2d_scene_pick(g->speech.scene, mouse.position.x, mouse.position.y, &(s2d_pick_desc){.within = g->speech});
    s2d_text_span link = hit.camera ? s2d_label_find_link(g->speech, hit.local.x, hit.local.y) : (s2d_text_span){0};
    s2d_label_clear_range_colors(g->speech);
    if (link.link) {
        s2d_label_set_range_color(g->speech, link.start, link.length, s2d_rgb(255, 255, 255));
        if (mouse.pressed[S2D_MOUSE_LEFT])
            s2d_label_format_markup(g->answer, "You chose to [b]%s[/b].", link.link);
    }
    return true;
}

int main(void) {
    s2d_window *window = s2d_window_create(
        &(s2d_window_desc){.title = "Rich text", .width = 640, .height = 360, .background = {46, 44, 98, 255}});
    s2d_scene *scene = s2d_scene_create(&(s2d_scene_desc){.width = 640, .height = 360});
    s2d_assets_set_filter(s2d_scene_assets(scene), S2D_FILTER_NEAREST);
    define_tags(s2d_scene_assets(scene));

    game g = {s2d_label_create(s2d_scene_root(scene), "", &(s2d_text_style){.width = 540, .line_spacing = 6}),
              s2d_label_create(s2d_scene_root(scene), "Click an answer.", &(s2d_text_style){.size = 18}), 20};
    s2d_node_set_position(g.speech, 320, 200);
    s2d_node_set_position(g.answer, 320, 36);
    const char *player = "[b]Ruby"; /* a value stays text, whatever the player typed */
    s2d_label_format_markup(g.speech,
                            "[size=44][color=gold][wave=4]Welcome,[/wave][/color][/size] %s!\n"
                            "The door says [sign]مرحبا[/sign], so come [i]right[/i] in. This [gem] costs [s]90[/s] "
                            "[b]%d[/b] [coin], and it is "
                            "[color=#ff7070][shake]hardly cursed[/shake][/color] at all.\n"
                            "Will you [link=buy]buy it[/link], or [link=leave]walk away[/link]?",
                            player, 75);

    s2d_window_run(window, scene, frame, &g);
    s2d_scene_destroy(scene);
    s2d_window_destroy(window);
    return 0;
}
