#include "platform/files.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/path.h"
#include "platform/stream.h"
#include "platform/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static bool fail_too_large(const char *path, uint64_t size) {
    return s2d_fail(path, "%llu bytes is past the limit of %u for a file", (unsigned long long)size,
                    S2D_MAX_FILE_BYTES);
}

static bool fail_with_errno(const char *path, const char *action) {
    return s2d_fail(path, "cannot %s: %s", action, s2d_file_stream_error());
}

static bool read_stream(const s2d_allocator *allocator, const char *path, s2d_file_stream *stream, s2d_file *file) {
    const int64_t size = s2d_file_stream_size(stream);
    if (size < 0) {
        return fail_with_errno(path, "read");
    }
    if (size > S2D_MAX_FILE_BYTES) {
        return fail_too_large(path, (uint64_t)size);
    }
    uint8_t *bytes = s2d_reallocate(allocator, NULL, (size_t)size, 1);
    if (!bytes) {
        return s2d_fail_within(path);
    }
    if (size > 0 && !s2d_file_stream_read(stream, bytes, (size_t)size)) {
        s2d_free(allocator, bytes);
        return s2d_fail(path, "cannot read all of its %lld bytes", (long long)size);
    }
    *file = (s2d_file){bytes, (size_t)size};
    return true;
}

static bool open_on_disk(const s2d_allocator *allocator, const char *path, s2d_file *file) {
    /* A pipe or a device could block for ever. */
    const s2d_file_type type = s2d_system_file_info(path).type;
    if (type == S2D_FILE_FOLDER || type == S2D_FILE_SPECIAL) {
        return s2d_fail(path, "is %s, not a file", type == S2D_FILE_FOLDER ? "a folder" : "a pipe or a device");
    }
    s2d_file_stream *stream = s2d_file_stream_open(path, "rb");
    if (!stream) {
        return fail_with_errno(path, "open");
    }
    const bool read = read_stream(allocator, path, stream, file);
    (void)s2d_file_stream_close(stream);
    return read;
}

bool s2d_file_open(const s2d_hooks *hooks, const char *path, s2d_file *file) {
    *file = (s2d_file){0};
    if (path[0] == '\0') {
        return s2d_fail("\"\"", "cannot open: the path is empty");
    }
    if (hooks->files.on_read) {
        hooks->files.on_read(hooks->files.user, path);
    }
    if (!hooks->files.open) {
        return open_on_disk(&hooks->allocator, path, file);
    }
    size_t size = 0;
    file->bytes = hooks->files.open(hooks->files.user, path, &size);
    if (!file->bytes) {
        return s2d_fail(path, "cannot open: the file hook has no such file");
    }
    if (size > S2D_MAX_FILE_BYTES) {
        s2d_file_close(hooks, file);
        return fail_too_large(path, size);
    }
    file->size = size;
    return true;
}

void s2d_file_close(const s2d_hooks *hooks, s2d_file *file) {
    if (!hooks->files.open) {
        s2d_free(&hooks->allocator, (void *)file->bytes);
    } else if (file->bytes && hooks->files.close) {
        hooks->files.close(hooks->files.user, file->bytes);
    }
    *file = (s2d_file){0};
}

/* On macOS, iOS and Android, SDL also opens an app's resources, which the system's calls do not see. */
static bool exists_on_disk(const char *path) {
    const s2d_file_type type = s2d_system_file_info(path).type;
    if (type != S2D_FILE_ABSENT) {
        return type != S2D_FILE_FOLDER;
    }
    s2d_file_stream *resource = s2d_file_stream_open(path, "rb");
    return resource && s2d_file_stream_close(resource);
}

bool s2d_file_exists(const s2d_hooks *hooks, const char *path) {
    if (!hooks->files.open) {
        return exists_on_disk(path);
    }
    s2d_file file = {0};
    file.bytes = hooks->files.open(hooks->files.user, path, &file.size);
    const bool exists = file.bytes != NULL;
    s2d_file_close(hooks, &file);
    return exists;
}

static bool write_all(const char *path, const uint8_t *bytes, size_t size) {
    s2d_file_stream *stream = s2d_file_stream_open(path, "wb");
    if (!stream) {
        return false;
    }
    const bool written = size == 0 || s2d_file_stream_write(stream, bytes, size);
    return s2d_file_stream_close(stream) && written;
}

bool s2d_check_folder_of(const s2d_allocator *allocator, const char *path) {
    const size_t length = (size_t)(s2d_path_file_name(path) - path);
    char *folder = s2d_allocate(allocator, length + sizeof ".", 1);
    if (!folder) {
        return s2d_fail_within(path);
    }
    memcpy(folder, path, length);
    folder[length] = '.';
    const bool exists = s2d_system_file_info(folder).type == S2D_FILE_FOLDER;
    s2d_free(allocator, folder);
    return exists || s2d_fail(path, "cannot write: its folder does not exist");
}

bool s2d_file_write(const s2d_allocator *allocator, const char *path, const uint8_t *bytes, size_t size) {
    /* Renaming would replace a device, where the caller means to write to it. */
    if (s2d_system_file_info(path).type == S2D_FILE_SPECIAL) {
        return write_all(path, bytes, size) || fail_with_errno(path, "write");
    }
    s2d_system_path target;
    if (!s2d_system_follow_links(path, &target)) {
        return fail_with_errno(path, "write");
    }
    const size_t capacity = strlen(target.text) + 32;
    char *partial = s2d_allocate(allocator, capacity, 1);
    if (!partial) {
        return s2d_fail_within(path);
    }
    /* SDL's clocks set globals on their first call, which would race between two threads that each save a file. */
    const unsigned unique = (unsigned)(uintptr_t)partial ^ (unsigned)time(NULL) ^ (unsigned)clock();
    (void)snprintf(partial, capacity, "%s.%08x.part", target.text, unique);
    const bool written = write_all(partial, bytes, size) && s2d_system_replace_file(partial, target.text);
    if (!written) {
        const bool denied = errno == EACCES; /* a folder that may not be entered looks absent */
        fail_with_errno(path, "write");
        if (!denied) {
            s2d_check_folder_of(allocator, target.text); /* the plainer cause, if it is the one */
        }
        s2d_system_remove_file(partial);
    }
    s2d_free(allocator, partial);
    return written;
}
