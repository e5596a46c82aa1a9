/* The files that a store knows, for two ends. What was read ahead of time is kept here, where loads find it. And a map,
 * a font or an emitter notes here which files it came from, so that each is looked at once in a reload. */
#ifndef S2D_ASSETS_SOURCE_H
#define S2D_ASSETS_SOURCE_H

#include "assets/store.h"
#include "formats/atlas/atlas_data.h"
#include "formats/document/document.h"
#include "platform/file_stamp.h"

/* What is ready of a file. Any of it may be absent. Its memory is the C library's, but for a document's own. */
typedef struct s2d_contents {
    s2d_file file;
    s2d_document *document;         /* as the map readers parse it */
    s2d_image image;                /* upright and premultiplied. The first texture takes it */
    bool turned, was_premultiplied; /* by its EXIF data, and in the file */
    s2d_atlas_data *atlas;          /* the first atlas takes it */
    const s2d_texture *texture;     /* that has taken the image, and is held by a keeper */
    uint64_t texture_changed;       /* when that still had the file's pixels */
} s2d_contents;

typedef struct s2d_source {
    s2d_assets *assets;
    uint32_t holds;
    uint32_t keepers; /* of those, the ones for whom the contents are kept */
    s2d_file_stamp stamp;
    s2d_contents contents;
    char path[];
} s2d_source;

/* Paths here are normalised. NULL if the store does not know the file. */
s2d_source *s2d_source_find(const s2d_assets *assets, const char *path);
s2d_source *s2d_source_hold(s2d_assets *assets, const char *path, bool keep);
void s2d_source_drop(s2d_source *source, bool kept);
void s2d_contents_free(s2d_contents *contents);
/* Brings its stamp up to date, and forgets its contents if the file has changed. */
void s2d_poll_source(s2d_source *source);
void s2d_poll_sources(s2d_assets *assets);

/* As s2d_file_open_stamped() and s2d_file_close(), but what is ready is not read again. */
bool s2d_store_open_file(s2d_assets *assets, const char *path, s2d_file *file, s2d_file_stamp *stamp);
void s2d_store_close_file(s2d_assets *assets, const char *path, s2d_file *file);

typedef struct s2d_source_use {
    s2d_source *source; /* held */
    uint64_t hash;      /* of what was read */
} s2d_source_use;

/* Something that is made again when one of its files changes. Start with the first two fields. */
typedef struct s2d_reloadable {
    s2d_assets *assets;
    /* Reads the files again, through the calls below. It changes nothing if it fails. It may free this struct, but then
     * succeeds. */
    bool (*reload)(struct s2d_reloadable *reloadable, s2d_reload_stats *stats);
    /* Optional. Called once, at the start of the next reload. It may free this struct. */
    void (*prepare)(struct s2d_reloadable *reloadable);

    s2d_link in_store;
    S2D_ARRAY(s2d_source_use) uses;
    bool outdated;
    uint64_t logged_error;
} s2d_reloadable;

/* These read a file and note that. Close it with s2d_store_close_file(). */
bool s2d_reloadable_open_file(s2d_reloadable *reloadable, const char *path, s2d_file *file);
s2d_document *s2d_reloadable_open_document(s2d_reloadable *reloadable, const s2d_document_format *format,
                                           const char *path);
/* Once it is whole, and at the address where it will stay. */
void s2d_reloadable_start(s2d_reloadable *reloadable);
/* During a reload: has it made again next, though its own files are the same. */
void s2d_reloadable_redo(s2d_reloadable *reloadable);
/* For one that has not started, too. */
void s2d_reloadable_end(s2d_reloadable *reloadable);

#endif
