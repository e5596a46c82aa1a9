/* Aseprite files, LDtk projects, worlds, skeletons and scene files past each limit. */
#include "editors/project.h"
#include "hardening/limits/caps.h"
#include "hardening/limits/draft.h"

#include <string.h>

static void aseprite_pixels(void **state) {
    stage *s = *state;
    /* A header of 16384 x 16384, a frame, a layer, and a cel of 65535 x 65535. */
    uint8_t bytes[128 + 16 + 24 + 26] = {
        [4] = 0xE0, 0xA5,         1,           0,   0,          0x40,      0,    0x40, 32,
        [128] = 66, [132] = 0xFA, 0xF1,        2,   [144] = 24, [148] = 4, 0x20, 1,    [168] = 26,
        [172] = 5,  0x20,         [190] = 255, 255, 255,        255};
    draft file = {0};
    draft_add(&file, bytes, sizeof bytes);
    assert_past(s2d_atlas_load(s->assets, draft_publish(s, "file", file), NULL), S2D_MAX_ASEPRITE_PIXELS);
    assert_past(s2d_texture_load(s->assets, "file", NULL), S2D_MAX_ASEPRITE_PIXELS);
    bytes[6] = 2;
    file = (draft){0};
    draft_add(&file, bytes, sizeof bytes);
    draft_add(&file, (uint8_t[16]){16, [4] = 0xFA, 0xF1}, 16);
    assert_past(s2d_atlas_load(s->assets, draft_publish(s, "file", file), NULL), S2D_MAX_IMAGE_PIXELS);
}

static void ldtk_stacks_and_cells(void **state) {
    stage *s = *state;
    memory_files_add(&s->files, "sheet.tga", tiny_png, tiny_png_size);
    for (size_t count = S2D_MAX_TILE_STACK; count <= S2D_MAX_TILE_STACK + 1; count++) {
        draft file = {0};
        draft_print(
            &file, "{" DEFS("", "",
                            "") ",'levels':[{'pxWid':1,'pxHei':1,'layerInstances':[{'__type':'Tiles','layerDefUid':2,");
        draft_print(&file,
                    "'__cWid':1,'__cHei':1,'__gridSize':16,'__tilesetDefUid':1,'gridTiles':[" TILE("0,0", "0,0", ""));
        draft_repeat(&file, "," TILE("0,0", "0,0", ""), count - 1);
        draft_print(&file, "]}]}]}");

        s->heap.most_bytes = 32 * MIB;
        if (count == S2D_MAX_TILE_STACK)
            assert_ok(s2d_map_load(s->root, draft_publish(s, "file", file), NULL).scene);
        else
            assert_past(s2d_map_load(s->root, draft_publish(s, "file", file), NULL).scene, S2D_MAX_TILE_STACK);
    }
    draft file = {0};
    draft_print(
        &file,
        PROJECT(LEVEL("A", "", "{'__type':'IntGrid','layerDefUid':2,'__cWid':16385,'__cHei':16384,'__gridSize':1}")));
    assert_past(s2d_map_load(s->root, draft_publish(s, "file", file), NULL).scene, S2D_MAX_MAP_CELLS);
}

static void levels_in_a_world(void **state) {
    stage *s = *state;
    s->heap.most_bytes = 48 * MIB;
    draft file = {0};
    draft_print(&file, "{'maps':[");
    draft_repeat(&file, "{'fileName':'a'},", S2D_MAX_WORLD_LEVELS);
    draft_print(&file, "{'fileName':'a'}]}");
    assert_past(s2d_world_load(s->root, draft_publish(s, "file", file), NULL).scene, S2D_MAX_WORLD_LEVELS);
}

static void parts_of_an_armature(void **state) {
    stage *s = *state;
    s->heap.most_bytes = 16 * MIB;
    for (size_t count = S2D_MAX_ARMATURE_ITEMS; count <= S2D_MAX_ARMATURE_ITEMS + 1; count++) {
        draft file = {0};
        draft_print(&file, "{'version':'5.5','armature':[{'bone':[{'name':'0'}");
        for (size_t i = 1; i < count; i++)
            draft_print(&file, ",{'name':'%zu','parent':'%zu'}", i, i - 1);
        draft_print(&file, "]}]}");
        const char *path = draft_publish(s, "file", file);
        if (count > S2D_MAX_ARMATURE_ITEMS) {
            assert_past(s2d_armature_load(s->assets, path, NULL), S2D_MAX_ARMATURE_ITEMS);
            continue;
        }
        s2d_armature *armature = s2d_armature_load(s->assets, path, NULL);
        const s2d_node skeleton = s2d_skeleton_create(s->root, armature);
        assert_ok(s2d_skeleton_stop(skeleton, S2D_MAX_SKELETON_LAYERS - 1, 0));
        assert_refused(s2d_skeleton_stop(skeleton, S2D_MAX_SKELETON_LAYERS, 0));
        s2d_node_destroy(skeleton);
        s2d_armature_release(armature);
    }
}

/* Each key of a draw order has a place for every slot, so a small file can ask for much. */
static void bytes_of_an_armature(void **state) {
    stage *s = *state;
    s->heap.most_bytes = 32 * MIB;
    draft file = {0};
    draft_print(&file, "{'version':'5.5','armature':[{'bone':[{'name':'b'}],'slot':[{'name':'0','parent':'b'}");
    for (size_t i = 1; i < S2D_MAX_ARMATURE_ITEMS; i++)
        draft_print(&file, ",{'name':'%zu','parent':'b'}", i);
    draft_print(&file, "],'animation':[{'duration':9999,'zOrder':{'frame':[");
    draft_repeat(&file, "{},", S2D_MAX_ARMATURE_BYTES / S2D_MAX_ARMATURE_ITEMS / 4);
    draft_print(&file, "{}]}}]}]}");
    assert_past(s2d_armature_load(s->assets, draft_publish(s, "file", file), NULL), S2D_MAX_ARMATURE_BYTES);
}

static void publish_instances(stage *s, const char *path, const char *prefab, size_t count) {
    draft file = {0};
    draft_print(&file, "{'scene2d':1,'root':{'children':[");
    while (count-- > 0)
        draft_print(&file, "{'prefab':'%s'},", prefab);
    draft_print(&file, "{}]}}");
    draft_publish(s, path, file);
}

static void instances_in_a_scene_file(void **state) {
    static const char *const paths[] = {"0", "1", "2", "3", "4", "5", "6", "7"};
    stage *s = *state;
    for (size_t i = 0; i < 8; i++)
        publish_instances(s, paths[i], paths[(i + 1) % 8], i < 7 ? 10 : 0);
    assert_past(s2d_prefab_load(s->assets, "0"), S2D_MAX_SCENE_FILE_NODES);
    assert_error_has("1: root.children[9].prefab");

    draft file = {0};
    draft_print(&file, "{'scene2d':1,'root':{'children':[{'name':'");
    draft_repeat(&file, "a", MIB);
    draft_print(&file, "'}]}}");
    draft_publish(s, "1", file);
    publish_instances(s, "0", "1", S2D_MAX_SCENE_FILE_BYTES / MIB + 1);
    assert_past(s2d_prefab_load(s->assets, "0"), S2D_MAX_SCENE_FILE_BYTES);
}

/* Each path has one more "a/" than the one that names it, and all are this file. */
static const void *open_endless_prefab(void *user, const char *path, size_t *size) {
    static const char text[] = "{\"scene2d\":1,\"root\":{\"prefab\":\"a/b\"}}", last[] = "{\"scene2d\":1,\"root\":{}}";
    const char *found = strlen(path) / 2 + 1 == *(const size_t *)user ? last : text;
    *size = strlen(found);
    return found;
}

static void depths_and_cameras_of_a_scene_file(void **state) {
    stage *s = *state;
    for (size_t extra = 0; extra < 2; extra++) {
        size_t depth = S2D_MAX_PREFAB_DEPTH + extra;
        s2d_assets *assets = s2d_assets_create(&(s2d_assets_desc){
            .logger = caught_log_hook(&s->log), .files = {.open = open_endless_prefab, .user = &depth}});
        draft deep = {0}, wide = {0};
        draft_print(&deep, "{'scene2d':1,'root':");
        draft_repeat(&deep, "{'children':[", S2D_MAX_SCENE_FILE_DEPTH + extra);
        draft_repeat(&deep, "]}", S2D_MAX_SCENE_FILE_DEPTH + extra);
        draft_print(&deep, "}");
        draft_print(&wide, "{'scene2d':1,'root':{},'cameras':[{}");
        draft_repeat(&wide, ",{}", S2D_MAX_SCENE_FILE_CAMERAS - 1 + extra);
        draft_print(&wide, "]}");
        draft_publish(s, "deep", deep);
        draft_publish(s, "wide", wide);
        if (extra) {
            assert_past(s2d_prefab_load(assets, "b"), S2D_MAX_PREFAB_DEPTH);
            assert_past(s2d_node_load(s->root, "deep").scene, S2D_MAX_SCENE_FILE_DEPTH);
            assert_past(s2d_scene_load(s->assets, "wide"), S2D_MAX_SCENE_FILE_CAMERAS);
            assert_past(s2d_scene_save(s->scene, "unwritten"), S2D_MAX_SCENE_FILE_DEPTH);
        } else {
            assert_ok(s2d_prefab_load(assets, "b") && s2d_node_load(s->root, "deep").scene &&
                      s2d_node_load(s->root, "wide").scene);
        }
        s2d_assets_destroy(assets);
    }
}

int main(void) {
    cap_process(1024 * MIB);
    const struct CMUnitTest tests[] = {capped_test(aseprite_pixels),
                                       capped_test(ldtk_stacks_and_cells),
                                       capped_test(levels_in_a_world),
                                       capped_test(parts_of_an_armature),
                                       capped_test(bytes_of_an_armature),
                                       capped_test(instances_in_a_scene_file),
                                       capped_test(depths_and_cameras_of_a_scene_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
