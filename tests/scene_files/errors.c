/* What is refused, in a load and in a save. */
#include "scene_files/fixture.h"

#include <stdio.h>
#include <string.h>

static void check_refused_file(stage *s, const char *message) {
    const uint64_t nodes = s2d_scene_get_stats(s->scene).nodes;
    assert_null_node(s2d_node_load(s->root, "a.json"));
    assert_error_has(message);
    assert_null(s2d_prefab_load(s->assets, "a.json"));
    assert_error_has(message);
    assert_null(s2d_scene_load(s->assets, "a.json"));
    assert_error_has(message);
    assert_int_equal(s2d_scene_get_stats(s->scene).nodes, nodes);
    assert_int_equal(s2d_assets_get_stats(s->assets).textures <= 1, true); /* the white one */
    assert_false(s2d_assets_uses_file(s->assets, "a.json"));
}

static void a_bad_file_is_refused_with_the_place(void **state) {
    static const char *const cases[][2] = {
        {"{'scene2d': 2, 'root': {}, 'new': 1}",
         "a.json: scene2d: it is of version 2, and this release reads up to version 1"},
        {"{'scene2d': '1', 'root': {}}", "a.json: scene2d: expected a number, not text"},
        {"{'scene2d': 0.5, 'root': {}}", "a.json: scene2d: expected a whole number"},
        {"{'frames': {}}", "a.json: not a scene file"},
        {"<map/>", "a.json: not a scene file"},
        {"{'scene2d': 1}", "a.json: \"root\" is missing"},
        {"{'scene2d': 1,\n'root': {},}", "a.json:2: the JSON cannot be read"},
        {"{'scene2d': 1, 'root': {}, 'camera': []}",
         "a.json: camera: there is no key \"camera\"; the nearest is \"cameras\""},
        {"{'scene2d': 1, 'root': {}, 'cameras': []}", "a.json: cameras: a scene has from 1"},
        {"{'scene2d': 1, 'root': {}, 'cameras': [{'zoom': 0}]}", "a.json: cameras[0].zoom: "},
        {"{'scene2d': 1, 'root': {}, 'cameras': [{'name': 'a'}]}", "a.json: cameras[0].name: there is no key"},
        {"{'scene2d': 1, 'root': {'pin': {'camera': 1}}, 'cameras': [{}]}",
         "a.json: root.pin.camera: expected a whole number from 0 to 0"},
        {"{'scene2d': 1, 'root': {}, 'filter': 'blocky'}", "a.json: filter: there is no filter \"blocky\""},
        {"{'scene2d': 1, 'root': {}, 'textures': {'t': 'art/font.fnt'}}", "a.json: textures.t: art/font.fnt: "},
        {"{'scene2d': 1, 'root': {}, 'textures': {'t': {}}}",
         "a.json: textures.t: it needs one of these: file render-target"},
        {"{'scene2d': 1, 'root': {}, 'textures': {'t': null}}",
         "a.json: textures.t: expected a path or an object, not null"},
        {"{'scene2d': 1, 'root': {}, 'atlases': {'t': {'file': 'art/atlas.json', 'rows': 2}}}",
         "atlases.t: \"rows\" does not go with \"file\""},
        {"{'scene2d': 1, 'root': {}, 'fonts': {'f': {'chain': ['@f']}}}",
         "fonts.f.chain[0]: \"f\" must be defined before it is used"},
        {"{'scene2d': 1, 'root': {'material': '@wav'}, 'materials': {'wave': 'art/wave.glsl'}}",
         "root.material: there is no material \"wav\"; the nearest is \"wave\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_json("a.json", cases[i][0]);
        check_refused_file(*state, cases[i][1]);
    }
}

static void a_bad_node_is_refused_with_the_place(void **state) {
    static const char *const cases[][2] = {
        {"[]", "a.json: root: expected an object, not an array"},
        {"{'children': [{}, {'positon': [1, 2]}]}",
         "a.json: root.children[1].positon: there is no key \"positon\"; the nearest is \"position\""},
        {"{'childern': []}", "the nearest is \"children\""},
        {"{'text': 'a'}", "root.text: there is no key \"text\""},
        {"{'kind': 'label', 'style': {'sise': 2}}",
         "root.style.sise: there is no key \"sise\"; the nearest is \"size\""},
        {"{'kind': 'sprit'}", "root.kind: there is no kind \"sprit\"; the nearest is \"sprite\""},
        {"{'kind': 3}", "root.kind: expected text, not a number"},
        {"{'kind': 'sprite', 'prefab': 'runner.scene.json'}", "cannot have both \"kind\" and \"prefab\""},
        {"{'opacity': '0.5'}", "root.opacity: expected a number, not text"},
        {"{'opacity': 2}", "root.opacity: \"opacity\" is at most 1"},
        {"{'opacity': null}", "root.opacity: expected a number, not null"},
        {"{'visible': 0}", "root.visible: expected true or false, not a number"},
        {"{'z': 1.5}", "a.json: root.z: "},
        {"{'name': 5}", "root.name: expected text"},
        {"{'position': [1, 2, 3]}", "root.position: expected an array of 2 numbers"},
        {"{'position': [1e99, 2]}", "root.position: expected an array of 2 numbers"},
        {"{'position': [1, 2-3]}", "root.position: expected an array of 2 numbers"},
        {"{'color': 'red'}", "root.color: expected a colour"},
        {"{'blend': 'add'}", "root.blend: there is no blend \"add\""},
        {"{'kind': 'shape', 'points': [0, 0, 1, 1]}", "root.points: expected an array of arrays"},
        {"{'kind': 'guard', 'motto': 'far too long for its field'}", "root.motto: \"motto\" has room for 15 bytes"},
        {"{'kind': 'guard', 'posts': [{}, {}, {}]}", "root.posts: \"posts\" has room for 2 items"},
        {"{'clip-mask': 'hole'}", "root.clip-mask: node #2: there is no child \"hole\""},
        {"{'kind': 'sprite', 'frame': 'absent.png'}",
         "a.json: root.frame: cannot find the file that it names: \"absent.png\""},
        {"{'kind': 'sprite', 'frame': {'atlas': 'art/atlas.json', 'name': 'bax'}}", "the nearest is \"box\""},
        {"{'kind': 'sprite', 'animation': 'art/atlas.json'}", "root.animation: expected an object or \"@name\""},
        {"{'children': ['a']}", "root.children[0]: expected an object, not text"},
        {"{'children': {}}", "root.children: expected an array"},
        {"{'overrides': {}}", "root.overrides: only a node that comes from another file"},
        {"{'level': {'name': 'a'}}", "root.level: a level must be a world's child"},
        {"{'prefab': 'absent.json'}", "a.json: root.prefab: cannot find"},
        {"{'prefab': 'art/atlas.json'}", "a.json: root.prefab: art/atlas.json: not a scene file"},
        {"{'prefab': 'runner.scene.json', 'overrides': {'head/hot': {}}}",
         "root.overrides.head/hot: node \"head\": there is no child \"hot\"; the nearest is \"hat\""},
        {"{'prefab': 'runner.scene.json', 'overrides': {'#2': {}}}", "has no child #2"},
        {"{'prefab': 'runner.scene.json', 'overrides': {'.': null}}", "that is the instance itself"},
        {"{'prefab': 'runner.scene.json', 'overrides': {'head': {'kind': 'label'}}}",
         "an override has only properties"},
        {"{'prefab': 'runner.scene.json', 'overrides': {'head': null, 'head/hat': {'z': 1}}}",
         "another override removes this node"},
        {"{'prefab': 'runner.scene.json', 'children': ['head/hat']}", "root.children[0]: that is no child"},
        {"{'children': [{'prefab': './a.json'}]}",
         "a.json: root.children[0].prefab: the prefabs make a cycle: a.json -> a.json"},
        {"{'prefab': 'b.json'}",
         "deep/c.json: root.prefab: the prefabs make a cycle: a.json -> b.json -> c.json -> a.json"},
    };
    write_root("b.json",
               "{'prefab': 'runner.scene.json', 'overrides': {'head': {'children': [{'prefab': 'deep/c.json'}]}}}");
    write_root("deep/c.json", "{'prefab': '../a.json'}");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_root("a.json", cases[i][0]);
        check_refused_file(*state, cases[i][1]);
    }
}

static void check_unsaved(s2d_node top, s2d_node culprit, const char *message) {
    const size_t files = folder_count_files();
    assert_false(s2d_node_save(top, "a.json"));
    assert_error_has(message);
    assert_file_has("a.json", "the old");
    assert_int_equal(folder_count_files(), files);
    s2d_node_destroy(culprit);
}

static s2d_node named(s2d_node node, const char *name) {
    assert_ok(s2d_node_set_name(node, name));
    return node;
}

static void what_cannot_be_saved_is_named_and_leaves_the_old_file(void **state) {
    stage *s = *state;
    const s2d_node top = s2d_node_create(s->root), hud = named(s2d_node_create(top), "hud");
    folder_write_text("a.json", "the old");
    check_unsaved(top, named(add_box(hud, 0, 0, 1, 1, RED), "bar"),
                  "a.json: cannot save \"frame\" of sprite \"bar\" at \"hud/bar\": its texture was made from pixels");
    s2d_texture *texture = s2d_texture_load(s->assets, "art/dot.png", NULL);
    s2d_texture_set_pixels(texture, (s2d_color[16]){{0}});
    check_unsaved(top, add_sprite(top, texture, 0, 0), "no longer has the pixels of art/dot.png");
    check_unsaved(top, named(s2d_label_create(top, "\xFF", NULL), "x"),
                  "\"text\" of label \"x\": its text is not UTF-8");

    s2d_node node = named(s2d_node_create(top), "tag");
    s2d_node_pin_to_node(node, named(s2d_node_create(s->root), "hero"), NULL);
    check_unsaved(top, node, "\"pin\" of node \"tag\": it refers to node \"hero\", which is outside the subtree");
    s2d_node_pin_to_view(node = s2d_node_create(top), &(s2d_pin_desc){.camera = s->camera});
    check_unsaved(top, node, "it refers to a camera");

    static const s2d_kind nameless = {0}, impostor = {.name = "sprite"};
    check_unsaved(top, s2d_node_create_kind(top, &nameless, NULL), "the kind has no name");
    check_unsaved(top, s2d_node_create_kind(top, &impostor, NULL), "\"sprite\" is the name of a built-in kind");
    assert_refused(s2d_assets_add_kind(s->assets, &impostor));
    check_unsaved(top, s2d_node_clone(s2d_map_load(s->root, "art/room.tmx", NULL), top), "this one has left its map");

    write_root("a.json", "{'name': 'the old'}");
    check_unsaved(top, spawn(top, "a.json"), "the prefabs would make a cycle");
    assert_false(s2d_node_save(top, "absent/a.json"));
    assert_error_has("absent/a.json: cannot write: its folder does not exist");
}

static void a_viewer_can_pass_over_unknown_kinds(void **state) {
    stage *s = *state;
    write_root("a.json", "{'kind': 'orc', 'rage': 3, 'position': [1, 2], 'children': [{'name': 'club'}]}");
    assert_ok(s2d_assets_set_allow_unknown_kinds(s->assets, true));
    const s2d_node orc = s2d_node_load(s->root, "a.json");
    assert_point(s2d_node_get_position(orc), 1, 2, 0);
    assert_string_equal(child_names(orc), "club ");
    assert_int_equal(s->log.counts[S2D_LOG_WARNING], 1);
    assert_false(s2d_node_save(orc, "a.json"));
    assert_file_has("a.json", "rage");
    assert_true(s2d_assets_get_allow_unknown_kinds(s->assets));
    assert_ok(s2d_assets_set_allow_unknown_kinds(s->assets, false));
    assert_null(s2d_node_load(s->root, "a.json").scene);
    assert_error_has("there is no kind \"orc\"");
}

/* The stage's teardown finds any leak. */
static void each_allocation_may_fail(void **state) {
    stage *s = *state;
    write_root("a.json", "{'children': [{'prefab': 'runner.scene.json', 'overrides': {'#0': {'z': 3}}}, {'kind': "
                         "'guard', 'target': '#0'}]}");
    for (int step = 0; step < 3; step++) {
        bool done = false;
        for (size_t n = 1; !done; n++) {
            write_root("b.json", "{'children': [{'name': 'a'}]}");
            const s2d_node top =
                step ? s2d_node_load(s->root, step == 1 ? "a.json" : "b.json") : s2d_node_create(s->root);
            write_root("b.json", "{'children': [{'prefab': 'a.json'}, {'name': 'a', 'z': 1}]}");
            const size_t refusals = s->heap.refusals;
            s->heap.fail_at = s->heap.requests + n + n / 64 * 64; /* not every one, as there are many */
            const bool succeeded = step == 0   ? s2d_node_load(top, "a.json").scene != NULL
                                   : step == 1 ? s2d_node_save(top, "saved.json")
                                               : s2d_assets_reload(s->assets).failures == 0;
            s->heap.fail_at = 0;
            done = s->heap.refusals == refusals;
            assert_true(succeeded || !done);
            if (step < 2 && !succeeded)
                assert_error_has("out of memory");
            assert_true(step != 0 || s2d_node_count_children(top) == succeeded);
            assert_true(step != 1 ||
                        (folder_has("saved.json") == succeeded && (!succeeded || remove("saved.json") == 0)));
            s2d_node_destroy(top);
            assert_int_equal(s2d_scene_get_stats(s->scene).nodes, 1);
        }
    }
}

int test_errors(void) {
    const struct CMUnitTest tests[] = {
        disk_test(a_bad_file_is_refused_with_the_place),
        disk_test(a_bad_node_is_refused_with_the_place),
        disk_test(what_cannot_be_saved_is_named_and_leaves_the_old_file),
        disk_test(a_viewer_can_pass_over_unknown_kinds),
        disk_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
