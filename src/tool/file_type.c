#include "file_type.h"

extern const file_type atlas_type;
extern const file_type font_type;
extern const file_type image_type;
extern const file_type map_type;
extern const file_type particle_type;
extern const file_type scene_type;
extern const file_type skeleton_type;

/* The first to recognise a file takes it. */
const file_type *const file_types[] = {
    &image_type, &scene_type, &font_type, &map_type, &atlas_type, &skeleton_type, &particle_type, NULL,
};

static const file_type *choose_type(const file_sample *sample) {
    for (const file_type *const *type = file_types; *type; type++) {
        if ((*type)->recognize(sample)) {
            return *type;
        }
    }
    for (const file_type *const *type = file_types; *type; type++) {
        if (path_has_extension(sample->path, (*type)->extensions)) {
            return *type;
        }
    }
    return NULL;
}

const file_type *identify_file(const char *path) {
    file_sample sample;
    const char *trouble = read_sample(path, &sample);
    const file_type *type = trouble || sample.size == 0 ? NULL : choose_type(&sample);
    if (trouble) {
        fail_file("%s: cannot open: %s", path, trouble);
    } else if (!type) {
        fail_file("%s: %s", path,
                  sample.size ? "not a kind of file that scene2d reads: 'scene2d --help' lists them"
                              : "the file is empty");
    }
    free_sample(&sample);
    return type;
}
