#include "platform/file_stamp.h"

#include "base/hash.h"
#include "platform/system.h"

static s2d_file_stamp glance_at(const s2d_hooks *hooks, const char *path) {
    if (hooks->files.open) {
        const bool has_versions = hooks->files.get_version != NULL;
        return (s2d_file_stamp){.version = has_versions ? hooks->files.get_version(hooks->files.user, path) : 0,
                                .dependable = has_versions};
    }
    const s2d_file_info info = s2d_system_file_info(path);
    return (s2d_file_stamp){.size = info.size,
                            .version = (uint64_t)info.modified,
                            .dependable = info.type == S2D_FILE_REGULAR && !info.recent};
}

bool s2d_file_open_stamped(const s2d_hooks *hooks, const char *path, s2d_file *file, s2d_file_stamp *stamp) {
    /* The date is taken first, so that a write during the read shows as a change next time. */
    *stamp = glance_at(hooks, path);
    const bool opened = s2d_file_open(hooks, path, file);
    /* Another size means that SDL took an app's resource of that name, whose date is not known. */
    stamp->dependable = stamp->dependable && opened && (hooks->files.open || file->size == stamp->size);
    stamp->hash = opened ? s2d_hash_bytes(file->bytes, file->size) : 0;
    return opened;
}

s2d_file_change s2d_file_poll(const s2d_hooks *hooks, const char *path, s2d_file_stamp *stamp, s2d_file *file) {
    const s2d_file_stamp before = *stamp;
    if (before.dependable) {
        const s2d_file_stamp now = glance_at(hooks, path);
        if (now.size == before.size && now.version == before.version) {
            return S2D_FILE_SAME;
        }
    }
    if (!s2d_file_open_stamped(hooks, path, file, stamp)) {
        return S2D_FILE_UNREADABLE;
    }
    if (stamp->hash != before.hash) {
        return S2D_FILE_CHANGED;
    }
    s2d_file_close(hooks, file);
    return S2D_FILE_SAME;
}
