/* Emitters from Particle Designer files. */
#include "assets/named_file.h"
#include "assets/texture.h"
#include "base/path.h"
#include "formats/particles/particle_file.h"
#include "formats/plist/plist.h"
#include "nodes/particles/emitter.h"
#include "platform/files.h"

static s2d_document *read_document(const s2d_hooks *hooks, const char *path) {
    s2d_file file;
    bool is_plist = false;
    if (!s2d_file_open(hooks, path, &file)) {
        return NULL;
    }
    s2d_document *document =
        s2d_document_read_with_plist(hooks, &(s2d_document_format){0}, path, file.bytes, file.size, &is_plist);
    s2d_file_close(hooks, &file);
    return document;
}

static s2d_node create_from(s2d_node parent, const char *path, s2d_particle_file *file) {
    s2d_assets *assets = parent.scene->assets;
    s2d_texture *texture = NULL;
    if (file->texture.pixels) {
        texture = s2d_texture_adopt(assets, file->texture, &(s2d_texture_desc){.filter = assets->filter}, path);
    } else if (file->texture_name[0]) {
        texture = s2d_texture_load_named(
            assets, &(s2d_named_image){.data_file = path, .name = file->texture_name, .or_own_name = true});
    } else {
        return s2d_emitter_create_for(parent, &file->desc, path);
    }
    if (!texture) {
        return (s2d_node){0};
    }
    file->desc.frame = &texture->frame;
    const s2d_node emitter = s2d_emitter_create_for(parent, &file->desc, path);
    s2d_texture_release(texture);
    return emitter;
}

s2d_node s2d_emitter_load(s2d_node parent, const char *path) {
    s2d_node emitter = {0};
    if (!S2D_ALIVE(parent) || !S2D_PRESENT(path, "path")) {
        return emitter;
    }
    const s2d_hooks *hooks = &parent.scene->assets->hooks;
    char *normal = s2d_path_normalize(&hooks->allocator, path);
    if (!normal) {
        s2d_fail_within(path);
        return emitter;
    }
    s2d_document *document = read_document(hooks, normal);
    s2d_particle_file file;
    if (document && s2d_read_particle_file(hooks, document, &file)) {
        emitter = create_from(parent, normal, &file);
    }
    s2d_document_free(document);
    s2d_free(&hooks->allocator, normal);
    return emitter;
}
