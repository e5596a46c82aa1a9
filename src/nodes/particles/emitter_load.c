/* Emitters from Particle Designer files, and reloading those. */
#include "assets/named_file.h"
#include "assets/source.h"
#include "assets/texture.h"
#include "base/path.h"
#include "formats/particles/particle_file.h"
#include "formats/plist/plist.h"
#include "nodes/particles/emitter.h"

#include <string.h>

typedef struct s2d_emitter_file {
    s2d_reloadable reader;
    char *path;
    s2d_emitter_desc desc; /* as it was last read. Its frame is held */
    s2d_list emitters;
} s2d_emitter_file;

static s2d_document *read_document(s2d_emitter_file *file) {
    s2d_file bytes;
    bool is_plist = false;
    if (!s2d_reloadable_open_file(&file->reader, file->path, &bytes)) {
        return NULL;
    }
    s2d_document *document = s2d_document_read_with_plist(&file->reader.assets->hooks, &(s2d_document_format){0},
                                                          file->path, bytes.bytes, bytes.size, &is_plist);
    s2d_store_close_file(file->reader.assets, file->path, &bytes);
    return document;
}

static bool load_frame(s2d_assets *assets, const char *path, s2d_particle_file *contents) {
    s2d_texture *texture = NULL;
    if (contents->texture.pixels) {
        texture = s2d_texture_adopt(assets, contents->texture, &(s2d_texture_desc){.filter = assets->filter}, path);
    } else if (contents->texture_name[0]) {
        texture = s2d_texture_load_named(
            assets, &(s2d_named_image){.data_file = path, .name = contents->texture_name, .or_own_name = true});
    } else {
        return true;
    }
    if (texture) {
        contents->desc.frame = &texture->frame;
        s2d_texture_hold(texture);
        s2d_texture_release(texture);
    }
    return texture != NULL;
}

/* Its frame is held. */
static bool read_desc(s2d_emitter_file *file, s2d_emitter_desc *desc) {
    s2d_assets *assets = file->reader.assets;
    s2d_document *document = read_document(file);
    s2d_particle_file contents;
    const bool read = document && s2d_read_particle_file(&assets->hooks, document, &contents) &&
                      load_frame(assets, file->path, &contents);
    if (read) {
        *desc = contents.desc;
    }
    s2d_document_free(document);
    return read;
}

static void drop_desc(const s2d_emitter_desc *desc) {
    if (desc->frame) {
        s2d_frame_drop(desc->frame);
    }
}

static void free_file(s2d_emitter_file *file) {
    const s2d_allocator *allocator = &file->reader.assets->hooks.allocator;
    drop_desc(&file->desc);
    s2d_reloadable_end(&file->reader);
    s2d_free(allocator, file->path);
    s2d_free(allocator, file);
}

void s2d_emitter_file_join(s2d_emitter_file *file, s2d_emitter_file_link *link, s2d_node node) {
    if (file) {
        *link = (s2d_emitter_file_link){.file = file, .node = node};
        s2d_list_push(&file->emitters, &link->link);
    }
}

const char *s2d_emitter_file_path(const s2d_emitter_file *file) {
    return file->path;
}

void s2d_emitter_file_leave(s2d_emitter_file_link *link) {
    s2d_list_remove(&link->link);
    if (link->file && !link->file->emitters.first) {
        free_file(link->file);
    }
}

static void take_if_changed(void *own, const void *before, const void *after, size_t size) {
    if (memcmp(before, after, size) != 0) {
        memcpy(own, after, size);
    }
}

/* Takes what the save has changed, and keeps what the game has set of the rest. */
static s2d_emitter_desc merge(s2d_emitter_desc own, const s2d_emitter_desc *before, const s2d_emitter_desc *after) {
#define TAKE(field) take_if_changed(&own.field, &before->field, &after->field, sizeof own.field)
    own.frame = before->frame != after->frame ? after->frame : own.frame;
    TAKE(blend), TAKE(space), TAKE(max_particles);
    TAKE(lifespan), TAKE(rate), TAKE(duration), TAKE(mode);
    TAKE(direction), TAKE(position_variance), TAKE(speed), TAKE(gravity);
    TAKE(radial_acceleration), TAKE(tangential_acceleration), TAKE(start_radius), TAKE(end_radius);
    TAKE(orbit_speed), TAKE(constant_radius), TAKE(constant_size), TAKE(face_direction);
    TAKE(start_size), TAKE(end_size), TAKE(aspect), TAKE(start_rotation);
    TAKE(end_rotation), TAKE(start_color), TAKE(end_color), TAKE(start_color_variance);
    TAKE(end_color_variance), TAKE(literal_colors);
#undef TAKE
    return own;
}

static bool reload(s2d_reloadable *reader, s2d_reload_stats *stats) {
    s2d_emitter_file *file = S2D_OWNER(reader, s2d_emitter_file, reader);
    s2d_emitter_desc desc;
    s2d_emitter_plan plan;
    if (!read_desc(file, &desc)) {
        return false;
    }
    bool reloaded = s2d_plan_emitter(reader->assets, &desc, &plan, file->path);
    for (s2d_link *link = file->emitters.first; reloaded && link; link = link->next) {
        const s2d_node node = S2D_OWNER(link, s2d_emitter_file_link, link)->node;
        if (s2d_is_alive(node)) {
            const s2d_emitter_desc merged = merge(s2d_emitter_get_desc(node), &file->desc, &desc);
            reloaded = s2d_emitter_set_desc(node, &merged) || s2d_fail_within(file->path);
            stats->emitters += reloaded;
        }
    }
    drop_desc(reloaded ? &file->desc : &desc);
    file->desc = reloaded ? desc : file->desc;
    return reloaded;
}

s2d_node s2d_emitter_load(s2d_node parent, const char *path) {
    if (!S2D_ALIVE(parent) || !S2D_PRESENT(path, "path")) {
        return (s2d_node){0};
    }
    s2d_assets *assets = parent.scene->assets;
    s2d_emitter_file *file = s2d_allocate(&assets->hooks.allocator, 1, sizeof *file);
    if (!file) {
        s2d_fail_within(path);
        return (s2d_node){0};
    }
    file->reader = (s2d_reloadable){assets, .reload = reload};
    file->path = s2d_path_normalize(&assets->hooks.allocator, path);
    const bool read = file->path ? read_desc(file, &file->desc) : s2d_fail_within(path);
    const s2d_node node = read ? s2d_emitter_create_for(parent, &file->desc, file->path) : (s2d_node){0};
    if (node.scene) {
        s2d_emitter_file_join(file, &((s2d_emitter *)s2d_data_of(node.scene, node.index))->file, node);
        s2d_reloadable_start(&file->reader);
    } else {
        free_file(file);
    }
    return node;
}
