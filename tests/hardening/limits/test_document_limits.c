/* XML and JSON past each limit, bombs in them, and files that name one another in a circle. */
#include "hardening/limits/caps.h"
#include "hardening/limits/draft.h"

#define MAP "<map width='1' height='1' tilewidth='1' tileheight='1'>"
#define TILESET "<tileset firstgid='1' tilewidth='1' tileheight='1'>"

enum { DEEPEST = 256, MOST_ELEMENTS = 1 << 24 };

/* `start`, then `middle` many times, then `end`. */
static const char *write_file(stage *s, const char *path, const char *start, const char *middle, size_t times,
                              const char *end) {
    draft file = {0};
    draft_repeat(&file, start, 1);
    draft_repeat(&file, middle, times);
    draft_repeat(&file, end, 1);
    return draft_publish(s, path, file);
}

static const char *write_text(stage *s, const char *path, const char *text) {
    return write_file(s, path, text, "", 0, "");
}

static bool load_map(const stage *s, const char *path) {
    return s2d_map_load(s->root, path, NULL).scene;
}

static void deep_nesting(void **state) {
    stage *s = *state;
    for (size_t depth = DEEPEST; depth <= 1000000; depth *= 60) {
        draft json = {0};
        draft_repeat(&json, "{'a':", depth);
        draft_repeat(&json, "{}", 1);
        draft_repeat(&json, "}", depth);
        assert_past(load_map(s, draft_publish(s, "file", json)), DEEPEST);
        assert_past(s2d_atlas_load(s->assets, "file", NULL), DEEPEST);
        assert_past(load_map(s, write_file(s, "file", MAP, "<group>", depth, "")), DEEPEST);
        assert_past(s2d_emitter_load(s->root, write_file(s, "file", "<plist>", "<array>", depth, "")).scene, DEEPEST);
        assert_past(s2d_font_load(s->assets, write_file(s, "file", "<font>", "<a>", depth, ""), NULL), DEEPEST);
    }
}

/* The cap has room for the text, but not for its elements. */
static void too_many_elements(void **state) {
    stage *s = *state;
    s->heap.most_bytes = 80 * MIB;
    assert_past(load_map(s, write_file(s, "file", "{'a':[", "{},", MOST_ELEMENTS, "{}]}")), MOST_ELEMENTS);
    assert_past(load_map(s, write_file(s, "file", MAP, "<a/>", MOST_ELEMENTS, "</map>")), MOST_ELEMENTS);
}

static void entities(void **state) {
    stage *s = *state;
    draft laughs = {0};
    draft_print(&laughs, "<!DOCTYPE map [<!ENTITY e0 'ha'>");
    for (int i = 1; i < 60; i++)
        draft_print(&laughs, "<!ENTITY e%d '&e%d;&e%d;'>", i, i - 1, i - 1);
    draft_print(&laughs, "]>" MAP "&e59;</map>");
    assert_stopped(load_map(s, draft_publish(s, "file", laughs)), "entity");
    assert_stopped(s2d_atlas_load(s->assets, "file", NULL), "entity");
    assert_stopped(s2d_emitter_load(s->root, "file").scene, "entity");

    assert_stopped(load_map(s, write_text(s, "file", "<!DOCTYPE map SYSTEM 'tiny.png'>" MAP "&outside;</map>")),
                   "entity");
    assert_string_equal(s->files.last_path, "file");
}

static bool load_layer(stage *s, int side, const char *compression, draft data) {
    draft map = {0};
    draft_print(&map, MAP "<layer width='%d' height='%d'><data encoding='base64' compression='%s'>", side, side,
                compression);
    draft_add_base64(&map, data);
    draft_print(&map, "</data></layer></map>");
    return load_map(s, draft_publish(s, "file", map));
}

static void compressed_bombs(void **state) {
    stage *s = *state;
    assert_past(load_layer(s, 111, "zlib", zlib_bomb(64 * MIB)), 4 * 111 * 111);
    assert_past(load_layer(s, 111, "zstd", zstd_bomb(2048 * MIB)), 4 * 111 * 111);
    assert_past(load_layer(s, 16385, "zstd", zstd_bomb(2048 * MIB)), S2D_MAX_MAP_CELLS);
    assert_stopped(load_layer(s, 16384, "zstd", zstd_bomb(1024 * MIB)), "out of memory");

    draft effect = {0};
    draft_print(&effect, "<particleEmitterConfig><maxParticles value='1'/><texture data='");
    draft_add_base64(&effect, zstd_bomb(2048 * MIB));
    draft_print(&effect, "'/></particleEmitterConfig>");
    s->heap.most_bytes = 136 * MIB;
    assert_past(s2d_emitter_load(s->root, draft_publish(s, "file", effect)).scene, 128 * MIB);
}

static void numbers_past_a_limit(void **state) {
    stage *s = *state;
    assert_past(load_map(s, write_text(s, "file", "<map width='16777217' height='1' tilewidth='1' tileheight='1'/>")),
                S2D_MAX_CELL);
    assert_past(
        load_map(s, write_text(s, "file",
                               MAP "<layer><data encoding='csv'><chunk x='-16777217' y='0' width='1' height='1'>"
                                   "0</chunk></data></layer></map>")),
        S2D_MAX_CELL);
    write_text(s, "file", "<particleEmitterConfig><maxParticles value='1000001'/></particleEmitterConfig>");
    assert_past(s2d_emitter_load(s->root, "file").scene, S2D_MAX_PARTICLES);
}

static void maps_with_too_many_parts(void **state) {
    stage *s = *state;
    s->heap.most_bytes = 128 * MIB;
    assert_past(load_map(s, write_file(s, "file", MAP, "<group/>", 65537, "</map>")), 65536);
    assert_past(load_map(s, write_file(s, "file", MAP TILESET, "<tile/>", S2D_MAX_TILES + 1, "</tileset></map>")),
                S2D_MAX_TILES);
    assert_past(
        load_map(s, write_file(s, "file", MAP "<properties>", "<property name='a'/>", 65537, "</properties></map>")),
        65536);

    draft tilesets = {0};
    draft_print(&tilesets, MAP);
    for (int i = 1; i <= 4097; i++)
        draft_print(&tilesets, "<tileset firstgid='%d' tilewidth='1' tileheight='1'/>", i);
    draft_print(&tilesets, "</map>");
    assert_past(load_map(s, draft_publish(s, "file", tilesets)), 4096);
}

/* The stage's 16 MiB have room for neither the text nor what it would be parsed into. */
static void atlases_with_too_many_frames(void **state) {
    static const char *const forms[][3] = {
        {"{'frames':[", "{'frame':{'x':0,'y':0,'w':1,'h':1}},", "{}]}"},
        {"{'frames':{", "'a':{'frame':{'x':0,'y':0,'w':1,'h':1}},", "'b':{}}}"},
        {"{'textures':[{'frames':[{}]},{'frames':[", "{'frame':{'x':0,'y':0,'w':1,'h':1}},", "]}]}"},
        {"{'ATLAS':{'SPRITES':[", "{'SPRITE':{'name':'a','x':0,'y':0,'w':1,'h':1}},", "{}]}}"},
        {"<TextureAtlas>", "<SubTexture name='a' x='0' y='0' width='1' height='1'/>", "<SubTexture/></TextureAtlas>"},
        {"<plist><dict><key>frames</key><dict>", "<key>a</key><dict><key>x</key><real>0</real></dict>",
         "<key>b</key><dict/></dict></dict></plist>"}};
    stage *s = *state;
    for (size_t i = 0; i < sizeof forms / sizeof forms[0]; i++) {
        write_file(s, "file", forms[i][0], forms[i][1], S2D_MAX_ATLAS_FRAMES, forms[i][2]);
        assert_past(s2d_atlas_load(s->assets, "file", NULL), S2D_MAX_ATLAS_FRAMES);
    }
    write_file(s, "file", forms[4][0], "<SubTexture/>", S2D_MAX_ATLAS_FRAMES, "</TextureAtlas>");
    assert_stopped(s2d_atlas_load(s->assets, "file", NULL), "out of memory"); /* as many as the limit are parsed */
}

static void layers_past_the_limit_are_not_unpacked(void **state) {
    stage *s = *state;
    draft map = {0};
    draft_print(&map, MAP);
    for (int i = 0; i < 17; i++) {
        draft_print(&map, "<layer width='4096' height='4096'><data encoding='base64' compression='zstd'>");
        draft_add_base64(&map, zstd_bomb(64 * MIB));
        draft_print(&map, "</data></layer>");
    }
    draft_print(&map, "</map>");
    assert_past(load_map(s, draft_publish(s, "file", map)), S2D_MAX_MAP_CELLS);
}

/* The cap has room for the text and for 4 bytes a cell twice, and not for a value or an element for each. */
static void a_large_layer_costs_alike_in_every_syntax(void **state) {
    enum { CELLS = 1024 * 1024 };
    stage *s = *state;
    assert_ok(load_map(
        s, write_file(s, "file",
                      "{'width':1024,'height':1024,'tilewidth':1,'tileheight':1,'layers':[{'type':'tilelayer','data':[",
                      "0, ", CELLS - 1, "0]}]}")));
    s->heap.most_bytes = 40 * MIB;
    assert_ok(load_map(s, write_file(s, "file", MAP "<layer width='1024' height='1024'><data>", "<tile/>\n", CELLS,
                                     "</data></layer></map>")));
}

static void large_maps_with_too_many_parts_are_not_parsed(void **state) {
    stage *s = *state;
    s->heap.most_bytes = s->heap.bytes + MIB;
    assert_past(load_map(s, write_file(s, "file", "{'layers':[", "{'type':'group','layers':[]},", 65536, "{}]}")),
                65536);
    assert_past(load_map(s, write_file(s, "file", MAP, "<objectgroup name='a'/>", 65537, "</map>")), 65536);
    assert_past(load_map(s, write_file(s, "file", "{'tilesets':[{'tiles':[", "{'id':0},", S2D_MAX_TILES, "{}]}]}")),
                S2D_MAX_TILES);
    assert_past(load_map(s, write_file(s, "file", "{'properties':[", "{'name':'a','value':1},", 65536, "{}]}")), 65536);
}

/* Each object that adds to a template's properties gets a copy of them all. */
static void properties_that_a_template_multiplies(void **state) {
    stage *s = *state;
    s->heap.most_bytes = 320 * MIB;
    write_file(s, "model", "<template><object><properties>", "<property name='a'/>", 4096,
               "</properties></object></template>");
    write_file(s, "file", MAP "<objectgroup>",
               "<object template='model'><properties><property name='b'/></properties></object>", 10000,
               "</objectgroup></map>");
    assert_past(load_map(s, "file"), 1 << 22);
}

static void files_in_a_circle(void **state) {
    stage *s = *state;
    write_text(s, "a", "<tileset source='b'/>");
    write_text(s, "b", "<tileset source='a'/>");
    assert_stopped(load_map(s, write_text(s, "file", MAP "<tileset firstgid='1' source='a'/></map>")), "loop");
    assert_stopped(load_map(s, write_text(s, "file", MAP "<tileset firstgid='1' source='file'/></map>")), "tileset");
    write_text(s, "a", "<template><object template='b'/></template>");
    write_text(s, "b", "<template><object template='a'/></template>");
    assert_stopped(load_map(s, write_text(s, "file", MAP "<objectgroup><object template='a'/></objectgroup></map>")),
                   "loop");

    write_text(
        s, "a",
        "{'propertyTypes':[{'type':'class','name':'x','members':[{'name':'m','type':'class','propertyType':'y'}]},"
        "{'type':'class','name':'y','members':[{'name':'m','type':'class','propertyType':'x'}]}]}");
    assert_stopped(s2d_map_load(s->root, write_text(s, "file", MAP "</map>"), &(s2d_map_desc){.project = "a"}).scene,
                   "loop");

    /* The files of a multipack do name each other. */
    write_text(
        s, "a",
        "{'frames':{'a':{'frame':{'x':0,'y':0,'w':1,'h':1}}},'meta':{'image':'tiny.png','related_multi_packs':['b']}}");
    write_text(s, "b",
               "{'frames':{'b':{'frame':{'x':0,'y':0,'w':1,'h':1}}},'meta':{'image':'tiny.png','related_multi_packs':['"
               "x/../a']}}");
    assert_int_equal(s2d_atlas_count_frames(s2d_atlas_load(s->assets, "a", NULL)), 2);
}

static const void *open_any_path(void *user, const char *path, size_t *size) {
    static const char pack[] = "{\"frames\":{},\"meta\":{\"image\":\"a.png\",\"related_multi_packs\":[\"d/a\"]}}";
    (void)user, (void)path;
    *size = sizeof pack - 1;
    return pack;
}

/* As through a folder that is a link to itself. */
static void a_circle_whose_paths_never_repeat(void **state) {
    stage *s = *state;
    s2d_assets *assets =
        s2d_assets_create(&(s2d_assets_desc){.allocator = counted_heap_hook(&s->heap), .files.open = open_any_path});
    assert_past(s2d_atlas_load(assets, "a", NULL), S2D_MAX_ATLAS_PAGES);
    s2d_assets_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        capped_test(deep_nesting),
        capped_test(too_many_elements),
        capped_test(entities),
        capped_test(compressed_bombs),
        capped_test(numbers_past_a_limit),
        capped_test(maps_with_too_many_parts),
        capped_test(atlases_with_too_many_frames),
        capped_test(layers_past_the_limit_are_not_unpacked),
        capped_test(a_large_layer_costs_alike_in_every_syntax),
        capped_test(large_maps_with_too_many_parts_are_not_parsed),
        capped_test(properties_that_a_template_multiplies),
        capped_test(files_in_a_circle),
        capped_test(a_circle_whose_paths_never_repeat),
    };
    cap_process(512 * MIB);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
