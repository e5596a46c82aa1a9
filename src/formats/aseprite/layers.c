/* Choosing the layers to draw. */
#include "formats/aseprite/aseprite.h"

#include "base/nearest_name.h"

#include <string.h>

static const s2d_ase_layer *group_of(const s2d_ase_file *file, const s2d_ase_layer *layer) {
    return layer->group == S2D_ASE_NO_GROUP ? NULL : &file->layers.items[layer->group];
}

/* `path` is its name, after those of any number of its groups: "arm" or "body/arm". */
static bool has_path(const s2d_ase_file *file, const s2d_ase_layer *layer, const char *path) {
    for (size_t end = strlen(path); layer; layer = group_of(file, layer)) {
        const size_t length = strlen(layer->name);
        if (length > end || memcmp(path + end - length, layer->name, length) != 0) {
            return false;
        }
        if (length == end || path[end - length - 1] != '/') {
            return length == end;
        }
        end -= length + 1;
    }
    return false;
}

static bool is_listed(const s2d_ase_file *file, const s2d_ase_layer *layer, const char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (has_path(file, layer, paths[i])) {
            return true;
        }
    }
    return false;
}

static bool check_paths(const s2d_ase_file *file, const char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        s2d_nearest_name nearest = {.wanted = paths[i]};
        size_t k = 0;
        for (; k < file->layers.count && !has_path(file, &file->layers.items[k], paths[i]); k++) {
            s2d_nearest_name_offer(&nearest, file->layers.items[k].name);
        }
        if (k == file->layers.count) {
            return s2d_fail_unknown_name(file->path, "layer", &nearest);
        }
    }
    return true;
}

bool s2d_ase_choose_layers(s2d_ase_file *file, const s2d_layer_choice *choice) {
    if (!check_paths(file, choice->shown, choice->shown_count) ||
        !check_paths(file, choice->hidden, choice->hidden_count)) {
        return false;
    }
    for (size_t i = 0; i < file->layers.count; i++) {
        s2d_ase_layer *layer = &file->layers.items[i];
        const s2d_ase_layer *group = group_of(file, layer);
        const bool inherits = layer->visible && (group ? group->shown : choice->shown_count == 0);
        layer->shown = (inherits || is_listed(file, layer, choice->shown, choice->shown_count)) &&
                       !layer->is_reference && !is_listed(file, layer, choice->hidden, choice->hidden_count);
    }
    /* A chosen layer is drawn through its groups. */
    for (size_t i = file->layers.count; i-- > 0;) {
        const s2d_ase_layer *layer = &file->layers.items[i];
        if (layer->shown && layer->group != S2D_ASE_NO_GROUP) {
            file->layers.items[layer->group].shown = true;
        }
    }
    return true;
}
