/* DragonBones files: what the format has beyond the usual, damage, reloading and loading in the background. */
#include "maps/fixture.h"

#include <stdio.h>

#define ATLAS(more) "{'imagePath':'sheet.tga','SubTexture':[{'name':'red','x':0,'y':0,'width':16,'height':8}" more "]}"
#define FILE_OF(armatures) "{'version':'5.5','frameRate':10,'armature':[" armatures "]}"
/* A bone "b" under a root, with a slot "s". */
#define ARMATURE(name, bone, displays, more)                                                                           \
    "{'name':'" name "','bone':[{'name':'root'},{'name':'b','parent':'root'" bone                                      \
    "}],'slot':[{'name':'s','parent':'b'}],"                                                                           \
    "'skin':[{'slot':[{'name':'s','display':[" displays "]}]}]" more "}"
#define PLAYS(content) ",'animation':[{'name':'go','duration':10," content "}]"
#define TURNS(keys) PLAYS("'bone':[{'name':'b','rotateFrame':[" keys "]}]")
#define MESH "'type':'mesh','name':'red','vertices':[0,0,10,0,0,10],'uvs':[0,0,1,0,0,1],'triangles':[0,1,2]"

static s2d_armature *try_load(fixture *f, const char *text) {
    add_text(f, "a_ske.json", text);
    add_text(f, "a_tex.json", ATLAS(""));
    return s2d_armature_load(f->assets, "a_ske.json", NULL);
}

static s2d_node load(fixture *f, const char *text) {
    s2d_scene_clear(f->scene);
    s2d_armature *armature = try_load(f, text);
    assert_ok(armature);
    const s2d_node skeleton = s2d_skeleton_create(f->root, armature);
    assert_ok(s2d_armature_count_items(armature, S2D_ARMATURE_ANIMATIONS) == 0 ||
              s2d_skeleton_play(skeleton, NULL, NULL));
    s2d_armature_release(armature);
    return skeleton;
}

static s2d_vec2 vertex_of(s2d_node skeleton, const char *slot, size_t index) {
    s2d_vec2 vertices[32];
    assert_true(s2d_skeleton_list_vertices(skeleton, slot, vertices, 32) > index);
    return vertices[index];
}

static void keys_ease_and_turn_as_they_say(void **state) {
    fixture *f = *state;
    static const struct {
        const char *first;
        double degrees;
    } cases[] = {{"", 0},
                 {",'tweenEasing':null", 0},
                 {",'tweenEasing':'NaN'", 0},
                 {",'tweenEasing':0", -25},
                 {",'tweenEasing':-1", -6.25},
                 {",'tweenEasing':0.5", -34.375},
                 {",'tweenEasing':2", -14.645},
                 {",'tweenEasing':0,'clockwise':1", 65},
                 {",'tweenEasing':0,'clockwise':-2", -115},
                 {",'curve':[0,0,1,1]", -25},
                 {",'curve':[0,0,0.5,1,0.5,1,0.5,1,1,1]", -50}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[512];
        (void)snprintf(text, sizeof text, FILE_OF(ARMATURE("a", "", "", TURNS("{'duration':10%s},{'rotate':-100}"))),
                       cases[i].first);
        const s2d_node skeleton = load(f, text);
        s2d_scene_update(f->scene, 0.25F);
        assert_near(s2d_skeleton_get_bone_pose(skeleton, "b").rotation, cases[i].degrees, 0.02);
    }
}

static void displays_of_every_type(void **state) {
    fixture *f = *state;
    const s2d_node skeleton =
        load(f, FILE_OF(ARMATURE(
                    "a", ",'transform':{'y':5}",
                    "{'name':'red','pivot':{'x':0,'y':1}},{'name':'red','transform':{'x':100}},null,{'name':'absent'},"
                    "{'name':'box','type':'boundingBox','width':4,'height':6}",
                    PLAYS("'slot':[{'name':'s','displayFrame':[{},{'value':1},{'value':2},{'value':3},{'value':4},{'"
                          "value':9}]}]"))));
    assert_warned(f, "lacks 1 of its images, such as \"absent\"");
    assert_point(vertex_of(skeleton, "s", 0), 0, 3, 1e-4);
    static const char *const shown[] = {"red#2", "", "absent", "box", ""};
    s2d_scene_update(f->scene, 0.05F);
    for (size_t i = 0; i < 5; i++) {
        s2d_scene_update(f->scene, 0.1F);
        assert_string_equal(s2d_skeleton_get_slot(skeleton, "s").attachment, shown[i]);
        assert_true(!s2d_skeleton_get_slot(skeleton, "s").frame == (i > 0));
    }
    assert_ok(s2d_skeleton_set_attachment(skeleton, "s", "box"));
    assert_point(vertex_of(skeleton, "s", 1), 2, -2, 1e-4);
}

static void a_shared_mesh_takes_the_deformation(void **state) {
    fixture *f = *state;
    const s2d_node skeleton = load(
        f,
        FILE_OF(
            "{'bone':[{'name':'b','transform':{'skX':90,'skY':90}}],'slot':[{'name':'s','parent':'b','color':{'rM':50,'"
            "gO':60,'aM':20}}],'skin':["
            "{'name':'own','slot':[{'name':'s','display':[{'type':'mesh','name':'x','path':'red','share':'red','"
            "inheritFFD':false}]}]},"
            "{'name':'twin','slot':[{'name':'s','display':[{'type':'mesh','name':'y','path':'red','share':'red'}]}]},"
            "{'slot':[{'name':'s','display':[{" MESH
            ",'weights':[1,0,1,1,0,1,1,0,1],'slotPose':[2,0,0,2,0,0],'bonePose':[0,1,0,0,1,0,0]}]}]}]" PLAYS(
                "'ffd':[{'name':'red','slot':'s','frame':[{'offset':3,'vertices':[4]}]}]") "}"));
    assert_point(vertex_of(skeleton, "s", 1), -8, -20, 1e-4);
    assert_ok(s2d_skeleton_set_skin(skeleton, "twin"));
    assert_point(vertex_of(skeleton, "s", 1), -8, -20, 1e-4);
    assert_ok(s2d_skeleton_set_skin(skeleton, "own"));
    assert_point(vertex_of(skeleton, "s", 1), 0, -20, 1e-4);
    const s2d_slot_state slot = s2d_skeleton_get_slot(skeleton, "s");
    assert_true(slot.color.r == 128 && slot.color.a == 51 && slot.dark.g == 60);
}

static void hear(void *user, s2d_node skeleton, const s2d_skeleton_event *event) {
    (void)skeleton;
    const s2d_skeleton_mark *mark = &event->mark;
    char *text = user;
    if (event->type == S2D_SKELETON_EVENT_MARK)
        (void)snprintf(text + strlen(text), 64, "%s/%s/%s/%.0f/%s%s ", event->animation, mark->name, mark->bone,
                       mark->number_count ? mark->numbers[0] : 0, mark->string_count ? mark->strings[0] : "",
                       mark->is_sound ? "!" : "");
}

static void nested_armatures_play_by_themselves(void **state) {
    fixture *f = *state;
    const s2d_node skeleton =
        load(f, FILE_OF(ARMATURE("gun", ",'inheritScale':false", "{'name':'red'}",
                                 ",'animation':[{'name':'idle'},{'name':'go'},{'name':'fire','frame':[{'sound':'bang'}]"
                                 "}]") "," ARMATURE("tank", ",'transform':{'scX':3}",
                                                    "{'type':'armature','name':'gun'},{'name':'red'}",
                                                    ",'animation':[{'name':'go','duration':10,'frame':[{'duration':2},{"
                                                    "'duration':2,'events':[{'name':'step','bone':'b','ints':[16777217]"
                                                    ",'strings':['mud']}]},"
                                                    "{'duration':6,'actions':[{'name':'fire','slot':'s'}]},{'action':'"
                                                    "rest'}]},{'name':'rest','slot':[{'name':'s','displayFrame':[{'"
                                                    "value':1}]}]}]")));
    char heard[512] = "";
    assert_ok(s2d_skeleton_set_callback(skeleton, hear, heard));
    assert_point(vertex_of(skeleton, "s>s", 1), 24, 4, 1e-4);
    s2d_scene_update(f->scene, 5);
    assert_string_equal(heard, "go/step/b/16777217/mud s>fire/bang//0/! ");
    assert_string_equal(s2d_skeleton_get_animation(skeleton, 0), "rest");
    assert_null(s2d_skeleton_get_slot(skeleton, "s>s").frame);
    heard[0] = 0;
    assert_ok(s2d_skeleton_play(skeleton, "s>fire", &(s2d_skeleton_play_desc){.restart = true}));
    s2d_scene_update(f->scene, 1);
    assert_string_equal(heard, "");
    assert_null(s2d_armature_load(f->assets, "a_ske.json", &(s2d_armature_file_desc){.name = "gum"}));
    assert_error_has("the nearest is \"gun\"");
}

static void damage_is_named_with_its_place(void **state) {
    fixture *f = *state;
    static const char *const cases[][2] = {
        {"{'version':'3.0','armature':[]}", "a_ske.json: version: only versions 4.5 to 5.5"},
        {ATLAS(""), "this is its atlas"},
        {FILE_OF(""), "a_ske.json: the file has no armature"},
        {FILE_OF("{'bone':[{'name':'a','parent':'z'}]}"), "armature[0].bone[0].parent: there is no bone \"z\""},
        {FILE_OF("{'bone':[{'name':'a'},{'name':'a'}]}"), "armature[0].bone[1]: the name \"a\" is used twice"},
        {FILE_OF("{'bone':[{'name':'a','parent':'a'}]}"), "a_ske.json: the bone \"a\""},
        {FILE_OF(ARMATURE("a", ",'transform':{'x':'far'}", "", "")), "bone[1].transform.x: expected a number"},
        {FILE_OF(ARMATURE("a", "", "{'type':'armature','name':'a'}", "")), "display[0]: an armature holds itself"},
        {FILE_OF(ARMATURE("a", "", "{" MESH ",'weights':[1,1,1,2],'bonePose':[1,1,0,0,1,0,0]}", "")),
         "weights: the weights of vertex 1 are cut short"},
        {FILE_OF(ARMATURE("a", "", "{'type':'mesh','vertices':[0,0],'uvs':[0,0],'triangles':[0,0,1]}", "")),
         "display[0].triangles: "},
        {FILE_OF(ARMATURE("a", "", "", TURNS("{'curve':[1,2,3]}"))), "rotateFrame[0].curve: "}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_null(try_load(f, cases[i][0]));
        assert_error_has(cases[i][1]);
    }
    add_text(f, "lonely.json", FILE_OF(ARMATURE("a", "", "{'name':'red'}", "")));
    assert_null(s2d_armature_load(f->assets, "lonely.json", NULL));
    assert_error_has("lonely.json: there is no atlas beside it");
}

#define SWINGS(degrees) "{'duration':10,'tweenEasing':0},{'rotate':" degrees "}"
#define SAVED(bone, degrees) FILE_OF(ARMATURE("a", bone, "{'name':'blue'}", TURNS(SWINGS(degrees))))

static void a_save_reaches_the_running_skeleton(void **state) {
    fixture *f = *state;
    const s2d_node skeleton = load(f, SAVED("", "100")), socket = s2d_socket_create(skeleton, "b");
    s2d_armature *armature = s2d_skeleton_get_armature(skeleton);
    assert_ok(s2d_skeleton_set_bone_scale(skeleton, "b", 2, 2));
    s2d_scene_update(f->scene, 0.5F);
    add_text(f, "a_ske.json", SAVED(",'transform':{'x':7}", "40"));
    assert_int_equal(s2d_assets_reload(f->assets).armatures, 1);
    assert_near(s2d_node_get_rotation(socket), 20, 1e-3);
    assert_point(s2d_node_get_position(socket), 7, 0, 0);
    assert_point(s2d_node_get_scale(socket), 2, 2, 1e-5);
    assert_ptr_equal(s2d_armature_load(f->assets, "./a_ske.json", NULL), armature);

    add_text(f, "a_ske.json", FILE_OF("{'bone':"));
    assert_int_equal(s2d_assets_reload(f->assets).failures, 1);
    s2d_scene_update(f->scene, 0.25F);
    assert_near(s2d_node_get_rotation(socket), 30, 1e-3);

    add_text(f, "a_ske.json", SAVED("", "40"));
    assert_int_equal(s2d_assets_reload(f->assets).failures, 0);
    assert_null(s2d_skeleton_get_slot(skeleton, "s").frame);
    add_text(f, "a_tex.json", ATLAS(",{'name':'blue','x':0,'y':16,'width':16,'height':16}"));
    s2d_assets_reload(f->assets);
    assert_string_equal(s2d_skeleton_get_slot(skeleton, "s").image, "blue");

    add_text(f, "a_ske.json", FILE_OF("{'bone':[{'name':'other'}]}"));
    assert_int_equal(s2d_assets_reload(f->assets).armatures, 1);
    assert_string_equal(s2d_skeleton_get_animation(skeleton, 0), "");
    assert_true(s2d_node_is_valid(socket));
}

static void a_loader_reads_it_with_all_its_atlases(void **state) {
    fixture *f = *state;
    add_text(f, "b_ske.json", SAVED("", "1"));
    add_text(f, "b_tex_0.json", ATLAS(""));
    add_text(
        f, "b_tex_1.json",
        "{'imagePath':'sheet.tga','SubTexture':[{'name':'blue','x':0,'y':16,'width':8,'height':16,'rotated':true}]}");
    s2d_loader *loader = s2d_loader_create(f->assets, NULL);
    assert_ok(s2d_loader_add(loader, "b_ske.json"));
    while (!s2d_loader_update(loader).done) {
    }
    assert_true(s2d_loader_get_progress(loader).files == 4 && s2d_loader_get_progress(loader).failed == 0);
    const size_t opened = f->files.opened;
    const s2d_node skeleton = s2d_skeleton_create(f->root, s2d_armature_load(f->assets, "b_ske.json", NULL));
    s2d_loader_destroy(loader);
    assert_rect(s2d_node_get_local_bounds(skeleton), -8, -4, 16, 8);
    assert_int_equal(f->files.opened, opened);
}

static void every_allocation_may_fail(void **state) {
    fixture *f = *state;
    static const char text[] = FILE_OF(ARMATURE("gun", "", "{" MESH "}", TURNS(SWINGS("9"))) "," ARMATURE(
        "tank", "", "{'type':'armature','name':'gun'}", PLAYS("'frame':[{'event':'e'}]")));
    size_t refusals = 0;
    for (size_t nth = 1; nth == 1 || f->heap.refusals > refusals; nth++) {
        refusals = f->heap.refusals;
        add_text(f, "a_ske.json", text);
        f->heap.fail_at = f->heap.requests + nth;
        s2d_armature *armature = try_load(f, text);
        const s2d_node skeleton = s2d_skeleton_create(f->root, armature);
        const bool made = skeleton.scene && s2d_skeleton_play(skeleton, "go", NULL) &&
                          s2d_socket_create(skeleton, "s>b").scene &&
                          s2d_skeleton_set_bone_rotation(skeleton, "b", 1) && s2d_node_clone(skeleton, f->root).scene;
        if (!made)
            assert_error_has("out of memory");
        add_text(f, "a_ske.json", SAVED("", "1"));
        s2d_assets_reload(f->assets);
        s2d_scene_update(f->scene, 0.1F);
        s2d_camera_pick(s2d_scene_camera(f->scene), 0, 0, NULL);
        f->heap.fail_at = 0;
        s2d_scene_clear(f->scene);
        s2d_armature_release(armature);
    }
    assert_true(refusals > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        fixture_test(keys_ease_and_turn_as_they_say),         fixture_test(displays_of_every_type),
        fixture_test(a_shared_mesh_takes_the_deformation),    fixture_test(nested_armatures_play_by_themselves),
        fixture_test(damage_is_named_with_its_place),         fixture_test(a_save_reaches_the_running_skeleton),
        fixture_test(a_loader_reads_it_with_all_its_atlases), fixture_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
