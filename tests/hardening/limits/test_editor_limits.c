/* Aseprite files, LDtk projects, worlds and skeletons past each limit. */
#include "editors/project.h"
#include "hardening/limits/caps.h"
#include "hardening/limits/draft.h"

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

int main(void) {
    cap_process(1024 * MIB);
    const struct CMUnitTest tests[] = {capped_test(aseprite_pixels), capped_test(ldtk_stacks_and_cells),
                                       capped_test(levels_in_a_world), capped_test(parts_of_an_armature),
                                       capped_test(bytes_of_an_armature)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
