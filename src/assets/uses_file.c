#include "assets/atlas.h"
#include "assets/store.h"
#include "assets/texture.h"
#include "base/error.h"
#include "base/path.h"
#include "platform/system.h"

#include <string.h>

typedef struct wanted_file {
    char *path;
    s2d_file_identity identity; /* all zero behind a file hook, where only the path counts */
} wanted_file;

static bool is_wanted(const wanted_file *wanted, const char *path) {
    return path && (strcmp(path, wanted->path) == 0 ||
                    (wanted->identity.number != 0 && s2d_same_file(wanted->identity, s2d_system_file_identity(path))));
}

bool s2d_assets_uses_file(const s2d_assets *assets, const char *path) {
    if (!S2D_PRESENT(assets, "store") || !S2D_PRESENT(path, "path")) {
        return false;
    }
    wanted_file wanted = {.path = s2d_path_normalize(&assets->hooks.allocator, path)};
    if (!wanted.path) {
        return s2d_fail_within(__func__);
    }
    if (!assets->hooks.files.open) {
        wanted.identity = s2d_system_file_identity(wanted.path);
    }
    bool used = false;
    for (s2d_link *link = assets->textures.first; link && !used; link = link->next) {
        used = is_wanted(&wanted, s2d_texture_path(S2D_OWNER(link, s2d_texture, in_store.link)));
    }
    for (s2d_link *link = assets->atlases.first; link && !used; link = link->next) {
        const s2d_atlas_contents *contents = &S2D_OWNER(link, s2d_atlas, owner.in_store.link)->contents;
        for (size_t i = 0; i < contents->files.count && !used; i++) {
            used = is_wanted(&wanted, contents->files.items[i].path);
        }
    }
    s2d_free(&assets->hooks.allocator, wanted.path);
    return used;
}
