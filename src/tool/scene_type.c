/* Scene files. */
#include "file_type.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const tool_option options[] = {
    {"--any-kind", NULL, COMMAND_VIEW | COMMAND_RENDER | COMMAND_LIST, "take a game's own kinds for plain nodes"},
    {0},
};

static bool recognize(const file_sample *sample) {
    return sample_has_json_key(sample, "scene2d");
}

static bool has_cameras(const char *path) {
    file_sample sample;
    const bool found = !read_sample(path, &sample) && sample_has_json_key(&sample, "cameras");
    free_sample(&sample);
    return found;
}

static s2d_scene *load(const tool_job *job) {
    s2d_assets *assets = s2d_scene_assets(job->scene);
    s2d_assets_set_filter(assets, S2D_FILTER_LINEAR); /* as a game's store starts. The file says if it is otherwise */
    return !option_text(job->arguments, "--any-kind") || s2d_assets_set_allow_unknown_kinds(assets, true)
               ? s2d_scene_load(assets, job->path)
               : NULL;
}

/* A camera that follows its target is given a window's usual size. */
static s2d_rect measure_view(s2d_scene *scene) {
    enum { WIDTH = 1280, HEIGHT = 720 };
    s2d_scene_set_target(scene, WIDTH, HEIGHT, 1);
    const s2d_vec2 size = s2d_camera_get_property(s2d_scene_camera(scene), "design-size").vec2;
    const float width = size.x > 0 ? size.x : size.y > 0 ? size.y * WIDTH / HEIGHT : WIDTH;
    return (s2d_rect){0, 0, fmaxf(roundf(width), 1), fmaxf(roundf(size.y > 0 ? size.y : width * HEIGHT / WIDTH), 1)};
}

static tool_status show(const tool_job *job, tool_picture *picture) {
    s2d_scene *scene = picture->scene = load(job);
    if (!scene) {
        return check_call(false);
    }
    picture->has_cameras = has_cameras(job->path);
    picture->canvas = measure_view(scene);
    if (picture->has_cameras) {
        s2d_scene_set_target(scene, (int)fminf(picture->canvas.w, S2D_MAX_IMAGE_SIDE),
                             (int)fminf(picture->canvas.h, S2D_MAX_IMAGE_SIDE), 1);
    }
    float seconds = 0;
    option_time(job->arguments, &seconds);
    s2d_scene_update(scene, seconds);
    if (!picture->has_cameras) {
        const s2d_rect bounds = s2d_node_get_subtree_bounds(s2d_scene_root(scene));
        const float x = floorf(bounds.x), y = floorf(bounds.y);
        picture->canvas = (s2d_rect){x, y, ceilf(bounds.x + bounds.w) - x, ceilf(bounds.y + bounds.h) - y};
    }
    return TOOL_OK;
}

/* Those that a file would have. */
static void print_properties(const s2d_binding *bindings, size_t count) {
    const char *separator = "";
    for (size_t i = 0; i < count; i++) {
        if (s2d_binding_should_save(bindings[i]) && s2d_node_bind(bindings[i].node, "name").top != bindings[i].top) {
            char value[512];
            s2d_variant_format(bindings[i].desc, s2d_binding_get(bindings[i]), value, sizeof value);
            printf("%s%s=", separator, bindings[i].desc->name);
            print_cell(value);
            separator = " ";
        }
    }
    putchar('\n');
}

enum { MOST_PROPERTIES = 256 };

static void list_node(s2d_node node, int depth) {
    s2d_binding bindings[MOST_PROPERTIES];
    const s2d_prefab *prefab = s2d_node_get_prefab(node);
    printf("%d\t%s\t", depth, s2d_node_get_kind(node)->name);
    print_cell(s2d_node_get_name(node));
    putchar('\t');
    print_cell(prefab ? s2d_prefab_get_path(prefab) : "");
    putchar('\t');
    const size_t count = s2d_node_list_properties(node, bindings, MOST_PROPERTIES);
    print_properties(bindings, count < MOST_PROPERTIES ? count : MOST_PROPERTIES);
}

static void list_cameras(s2d_scene *scene) {
    s2d_camera *cameras[S2D_MAX_SCENE_FILE_CAMERAS];
    s2d_binding bindings[MOST_PROPERTIES];
    const size_t count = s2d_scene_list_cameras(scene, cameras, S2D_MAX_SCENE_FILE_CAMERAS);
    for (size_t i = 0; i < count; i++) {
        printf("0\tcamera\t\t\t");
        print_properties(bindings, s2d_camera_list_properties(cameras[i], bindings, MOST_PROPERTIES));
    }
}

static tool_status list(const tool_job *job) {
    s2d_scene *scene = load(job);
    if (!scene) {
        return check_call(false);
    }
    puts("depth\tkind\tname\tprefab\tproperties");
    s2d_node node = s2d_scene_root(scene);
    if (has_cameras(job->path)) {
        list_cameras(scene);
    } else {
        node = s2d_node_get_first_child(node);
    }
    for (int depth = 0; node.scene;) {
        list_node(node, depth);
        s2d_node next = s2d_node_get_first_child(node);
        for (depth++; !next.scene && --depth > 0; node = s2d_node_get_parent(node)) {
            next = s2d_node_get_next_sibling(node);
        }
        node = next;
    }
    s2d_scene_destroy(scene);
    return TOOL_OK;
}

const file_type scene_type = {
    .name = "a scene file",
    .extensions = ".scene.json",
    .options = options,
    .recognize = recognize,
    .show = show,
    .list = list,
};
