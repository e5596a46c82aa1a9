#include "scene_files/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const s2d_property_desc post_members[] = {{"node", S2D_VARIANT_NODE, S2D_FIELD(struct post, node)},
                                                 {"seconds", S2D_VARIANT_FLOAT, S2D_FIELD(struct post, seconds)}};
static const s2d_property_desc post_item = {"post", S2D_VARIANT_RECORD, .size = sizeof(struct post),
                                            S2D_MEMBERS(post_members)};
static const char *const moods[] = {"calm", "angry", NULL};
static const s2d_property_desc guard_properties[] = {
    {"health", S2D_VARIANT_INT, S2D_FIELD(guard, health), .max = 100, .initial.integer = 100},
    {"mood", S2D_VARIANT_ENUM, S2D_FIELD(guard, mood), .names = moods},
    {"motto", S2D_VARIANT_TEXT, S2D_FIELD(guard, motto), .in_place = true},
    {"target", S2D_VARIANT_NODE, S2D_FIELD(guard, target)},
    {"posts", S2D_VARIANT_LIST, S2D_FIELD(guard, posts), .in_place = true, .item = &post_item}};

const s2d_kind guard_kind = {.name = "guard",
                             .data_size = sizeof(guard),
                             .properties = guard_properties,
                             .property_count = sizeof guard_properties / sizeof *guard_properties};

int disk_setup(void **state) {
    static const char *const names[] = {"art/arm_ske.json", "art/atlas.json", "art/dot.png",      "art/font.fnt",
                                        "art/normals.png",  "art/room.tmx",   "art/rooms.world",  "art/sheet.png",
                                        "art/sparks.pex",   "art/wave.glsl",  "runner.scene.json"};
    stage *s = calloc(1, sizeof *s);
    if (!s || folder_setup(NULL) != 0) {
        free(s);
        return -1;
    }
    *state = s;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        char path[1024];
        size_t size = 0;
        (void)snprintf(path, sizeof path, TEST_SOURCE_DIR "/version1/%s", names[i]);
        char *bytes = folder_read(path, &size);
        folder_write(names[i], bytes, size);
        free(bytes);
    }
    s->assets = s2d_assets_create(
        &(s2d_assets_desc){.allocator = counted_heap_hook(&s->heap), .logger = caught_log_hook(&s->log)});
    s->scene = s2d_scene_create(&(s2d_scene_desc){.assets = s->assets});
    s->root = s2d_scene_root(s->scene);
    s->camera = s2d_scene_camera(s->scene);
    assert_ok(s2d_assets_add_kind(s->assets, &guard_kind));
    return 0;
}

int disk_teardown(void **state) {
    return stage_teardown(state) | folder_teardown(NULL);
}

static char *with_quotes(const char *format, const char *text) {
    const size_t size = strlen(format) + strlen(text);
    char *copy = malloc(size);
    assert_non_null(copy);
    (void)snprintf(copy, size, format, text);
    for (char *c = strchr(copy, '\''); c; c = strchr(c, '\''))
        *c = '"';
    return copy;
}

static void write_formatted(const char *path, const char *format, const char *text) {
    char *json = with_quotes(format, text);
    folder_write_text(path, json);
    free(json);
}

void write_json(const char *path, const char *text) {
    write_formatted(path, "%s", text);
}

void write_root(const char *path, const char *root) {
    write_formatted(path, "{'scene2d': 1, 'root': %s}", root);
}

void check_file(const char *path, const char *text, bool has, const char *file, int line) {
    char *contents = folder_read(path, NULL), *wanted = with_quotes("%s", text);
    const bool right = (strstr(contents, wanted) != NULL) == has;
    if (!right)
        (void)fprintf(stderr, "%s %s %s:\n%s", path, has ? "lacks" : "has", wanted, contents);
    free(contents);
    free(wanted);
    if (!right)
        _fail(file, line);
}

void check_same_files(const char *a, const char *b, const char *file, int line) {
    char *first = folder_read(a, NULL), *second = folder_read(b, NULL);
    size_t same = 0;
    while (first[same] && first[same] == second[same])
        same++;
    const bool differ = first[same] != second[same];
    const size_t from = same > 300 ? same - 300 : 0;
    if (differ)
        (void)fprintf(stderr, "At byte %zu, %s has:\n%.600s\nand %s has:\n%.600s\n", same, a, first + from, b,
                      second + from);
    free(first);
    free(second);
    if (differ)
        _fail(file, line);
}

s2d_node spawn(s2d_node parent, const char *path) {
    s2d_prefab *prefab = s2d_prefab_load(s2d_scene_assets(parent.scene), path);
    const s2d_node instance = s2d_prefab_spawn(prefab, parent);
    s2d_prefab_release(prefab);
    assert_ok(instance.scene);
    return instance;
}

const char *child_names(s2d_node node) {
    static char names[256];
    size_t length = 0;
    names[0] = '\0';
    for (s2d_node child = s2d_node_get_first_child(node); child.scene && length < sizeof names;
         child = s2d_node_get_next_sibling(child))
        length += (size_t)snprintf(names + length, sizeof names - length, "%s ", s2d_node_get_name(child));
    return names;
}
