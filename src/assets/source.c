#include "assets/source.h"

#include <string.h>

s2d_source *s2d_source_find(const s2d_assets *assets, const char *path) {
    return s2d_string_map_get(&assets->sources, path);
}

s2d_source *s2d_source_hold(s2d_assets *assets, const char *path, bool keep) {
    const s2d_allocator *allocator = &assets->hooks.allocator;
    s2d_source *source = s2d_source_find(assets, path);
    if (!source) {
        const size_t size = strlen(path) + 1;
        source = s2d_allocate(allocator, sizeof *source + size, 1);
        if (!source || !s2d_string_map_put(allocator, &assets->sources, memcpy(source->path, path, size), source)) {
            s2d_free(allocator, source);
            s2d_fail_within(path);
            return NULL;
        }
        source->assets = assets;
    }
    source->holds++;
    source->keepers += keep;
    return source;
}

void s2d_contents_free(s2d_contents *contents) {
    const s2d_allocator *heap = s2d_default_allocator();
    if (contents->atlas) {
        s2d_atlas_data_free(contents->atlas);
    }
    s2d_free(heap, contents->atlas);
    s2d_free(heap, (void *)contents->file.bytes);
    s2d_free(heap, contents->image.pixels);
    s2d_document_free(contents->document);
    *contents = (s2d_contents){0};
}

void s2d_source_drop(s2d_source *source, bool kept) {
    source->keepers -= kept;
    if (source->keepers == 0) {
        s2d_contents_free(&source->contents);
    }
    if (--source->holds == 0) {
        s2d_string_map_remove(&source->assets->sources, source->path);
        s2d_free(&source->assets->hooks.allocator, source);
    }
}

void s2d_poll_source(s2d_source *source) {
    s2d_file file = {0};
    if (s2d_file_poll(&source->assets->hooks, source->path, &source->stamp, &file) != S2D_FILE_SAME) {
        s2d_contents_free(&source->contents);
        s2d_file_close(&source->assets->hooks, &file);
    }
}

void s2d_poll_sources(s2d_assets *assets) {
    for (size_t i = 0; i < assets->sources.capacity; i++) {
        if (assets->sources.entries[i].key) {
            s2d_poll_source(assets->sources.entries[i].value);
        }
    }
}

bool s2d_store_open_file(s2d_assets *assets, const char *path, s2d_file *file, s2d_file_stamp *stamp) {
    const s2d_source *source = s2d_source_find(assets, path);
    if (!source || !source->contents.file.bytes) {
        return s2d_file_open_stamped(&assets->hooks, path, file, stamp);
    }
    *file = source->contents.file;
    *stamp = source->stamp;
    return true;
}

void s2d_store_close_file(s2d_assets *assets, const char *path, s2d_file *file) {
    const s2d_source *source = s2d_source_find(assets, path);
    if (!source || source->contents.file.bytes != file->bytes) {
        s2d_file_close(&assets->hooks, file);
    }
}

static s2d_source_use *use_source(s2d_reloadable *reloadable, const char *path) {
    const s2d_source *known = s2d_source_find(reloadable->assets, path);
    for (size_t i = 0; known && i < reloadable->uses.count; i++) {
        if (reloadable->uses.items[i].source == known) {
            return &reloadable->uses.items[i];
        }
    }
    const bool has_room =
        S2D_RESERVE(&reloadable->assets->hooks.allocator, &reloadable->uses, reloadable->uses.count + 1);
    s2d_source *source = has_room || s2d_fail_within(path) ? s2d_source_hold(reloadable->assets, path, false) : NULL;
    if (!source) {
        return NULL;
    }
    reloadable->uses.items[reloadable->uses.count] = (s2d_source_use){source, source->stamp.hash};
    return &reloadable->uses.items[reloadable->uses.count++];
}

bool s2d_reloadable_open_file(s2d_reloadable *reloadable, const char *path, s2d_file *file) {
    s2d_source_use *use = use_source(reloadable, path);
    if (!use) {
        return false;
    }
    s2d_source *source = use->source;
    const uint64_t hash = source->stamp.hash;
    const bool opened = s2d_store_open_file(reloadable->assets, path, file, &source->stamp);
    if (source->stamp.hash != hash) {
        s2d_contents_free(&source->contents);
    }
    use->hash = source->stamp.hash;
    return opened;
}

s2d_document *s2d_reloadable_open_document(s2d_reloadable *reloadable, const s2d_document_format *format,
                                           const char *path) {
    s2d_source_use *use = use_source(reloadable, path);
    if (!use) {
        return NULL;
    }
    s2d_source *source = use->source;
    if (source->contents.document) {
        use->hash = source->stamp.hash;
        return s2d_document_share(source->contents.document);
    }
    s2d_file file;
    if (!s2d_reloadable_open_file(reloadable, path, &file)) {
        return NULL;
    }
    s2d_document *document = s2d_document_read_as(&reloadable->assets->hooks, format, path, file.bytes, file.size);
    s2d_store_close_file(reloadable->assets, path, &file);
    if (document && source->keepers > 0) {
        source->contents.document = s2d_document_share(document);
    }
    return document;
}

void s2d_reloadable_start(s2d_reloadable *reloadable) {
    s2d_list_push(&reloadable->assets->reloadables, &reloadable->in_store);
}

void s2d_reloadable_redo(s2d_reloadable *reloadable) {
    reloadable->outdated = true;
    s2d_list_remove(&reloadable->in_store);
    s2d_list_push(&reloadable->assets->reloadables_due, &reloadable->in_store);
}

void s2d_reloadable_end(s2d_reloadable *reloadable) {
    s2d_list_remove(&reloadable->in_store);
    for (size_t i = 0; i < reloadable->uses.count; i++) {
        s2d_source_drop(reloadable->uses.items[i].source, false);
    }
    if (reloadable->uses.items) {
        S2D_FREE_ARRAY(&reloadable->assets->hooks.allocator, &reloadable->uses);
    }
}
