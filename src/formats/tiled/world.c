/* Tiled's .world files: maps that are listed, and maps that patterns find in the file's folder. */
#include "formats/world.h"

#include "base/path.h"
#include "formats/tiled/pattern.h"
#include "formats/tiled/reader.h"
#include "platform/system.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

bool s2d_is_tiled_world(const s2d_element *root) {
    const s2d_element *type = s2d_element_field(root, "type");
    return root->type == S2D_ELEMENT_OBJECT &&
           (type ? strcmp(type->text, "world") == 0
                 : s2d_element_field(root, "maps") || s2d_element_field(root, "patterns"));
}

/* `place` is Tiled's, with y down. */
static bool add_map(s2d_world_data *world, const s2d_element *element, const char *name, s2d_rect place) {
    const bool sized = place.w > 0 && place.h > 0;
    s2d_world_level level = {.iid = "",
                             .bounds = sized ? (s2d_rect){place.x, -place.y - place.h, place.w, place.h}
                                             : (s2d_rect){place.x, -place.y, 0, 0}};
    char *path = s2d_path_beside(&world->hooks->allocator, s2d_element_document(element)->path, name);
    const bool added =
        (path || s2d_tiled_out_of_memory(element)) && s2d_tiled_copy(world->arena, element, path, &level.path) &&
        s2d_tiled_copy(world->arena, element, name, &level.name) && s2d_world_add_level(world, element, level);
    s2d_free(&world->hooks->allocator, path);
    return added;
}

static bool read_pair(const s2d_element *element, const char *first, const char *second, int *values) {
    return s2d_field_int(element, first, INT_MIN, INT_MAX, &values[0]) &&
           s2d_field_int(element, second, INT_MIN, INT_MAX, &values[1]);
}

static bool read_map(s2d_world_data *world, const s2d_element *element) {
    const char *name = "";
    int place[4] = {0};
    return s2d_field_require(element, "fileName") && s2d_field_text(element, "fileName", &name) &&
           read_pair(element, "x", "y", place) && read_pair(element, "width", "height", place + 2) &&
           add_map(world, element, name,
                   (s2d_rect){(float)place[0], (float)place[1], (float)place[2], (float)place[3]});
}

typedef struct pattern_search {
    s2d_world_data *world;
    const s2d_element *element;
    s2d_pattern pattern;
    int multiplier[2], offset[2], size[2];
    bool failed;
} pattern_search;

static bool offer_file(void *user, const char *name) {
    pattern_search *search = user;
    size_t marks[4];
    /* Editors leave such files as "a.tmx~" and "._a.tmx" beside a map, and a pattern need not be anchored. */
    const bool is_map = name[0] != '.' && (s2d_path_has_extension(name, "tmx") || s2d_path_has_extension(name, "tmj") ||
                                           s2d_path_has_extension(name, "json") || s2d_path_has_extension(name, "xml"));
    if (!is_map || !s2d_pattern_match(&search->pattern, name, marks)) {
        return true;
    }
    float place[2];
    for (size_t i = 0; i < 2; i++) {
        char digits[256] = "";
        memcpy(digits, name + marks[2 * i], marks[2 * i + 1] - marks[2 * i]);
        place[i] = (float)((double)strtol(digits, NULL, 10) * search->multiplier[i] + search->offset[i]);
    }
    search->failed = !add_map(search->world, search->element, name,
                              (s2d_rect){place[0], place[1], (float)search->size[0], (float)search->size[1]});
    return !search->failed;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const s2d_world_level *)a)->name, ((const s2d_world_level *)b)->name);
}

static bool read_pattern(s2d_world_data *world, const s2d_element *element) {
    pattern_search search = {.world = world, .element = element, .multiplier = {1, 1}};
    const char *text = "";
    if (!s2d_field_require(element, "regexp") || !s2d_field_text(element, "regexp", &text) ||
        !read_pair(element, "multiplierX", "multiplierY", search.multiplier) ||
        !read_pair(element, "offsetX", "offsetY", search.offset)) {
        return false;
    }
    for (size_t i = 0; i < 2; i++) { /* which is no size if the names count pixels */
        search.size[i] = search.multiplier[i] > 1 ? search.multiplier[i] : 0;
    }
    const char *fault = s2d_pattern_compile(text, &search.pattern);
    if (fault || world->hooks->files.open) {
        return s2d_element_fail(element, "the pattern \"%.100s\" cannot be used: %s. List the maps instead", text,
                                fault ? fault : "the store's file reader cannot list a folder");
    }
    if (!read_pair(element, "mapWidth", "mapHeight", search.size)) {
        return false;
    }
    const size_t first = world->levels.count;
    char *folder = s2d_path_beside(&world->hooks->allocator, s2d_element_document(element)->path, ".");
    const bool listed = folder
                            ? s2d_system_list_folder(folder[0] ? folder : ".", offer_file, &search) || search.failed ||
                                  s2d_element_fail(element, "cannot list its folder: %s", strerror(errno))
                            : s2d_tiled_out_of_memory(element);
    s2d_free(&world->hooks->allocator, folder);
    if (world->levels.count > first) {
        qsort(world->levels.items + first, world->levels.count - first, sizeof *world->levels.items, compare_names);
    }
    return listed && !search.failed;
}

bool s2d_tiled_read_world(s2d_world_data *world, const s2d_document *document) {
    enum { MOST_PATTERNS = 64 };
    static const char *const no_name[] = {""};
    const s2d_element *map = NULL, *pattern = NULL;
    world->info.world_names = no_name;
    world->info.world_count = 1;
    bool read = s2d_tiled_first(&document->root, "", "maps", &map) &&
                s2d_tiled_first(&document->root, "", "patterns", &pattern) &&
                (s2d_tiled_count(pattern) <= MOST_PATTERNS ||
                 s2d_fail(document->path, "it has more than %d patterns, which is the limit", MOST_PATTERNS));
    for (; read && map; map = map->next) {
        read = read_map(world, map);
    }
    for (; read && pattern; pattern = pattern->next) {
        read = read_pattern(world, pattern);
    }
    return read;
}
