/* The files of a pack, old and new. All new ones are written under other names first, and then swapped in. */
#include "assets/pack/packer.h"
#include "platform/files.h"

#include <errno.h>
#include <scene2d/atlas.h>
#include <string.h>

typedef struct output_file {
    const char *path;
    const char *fresh;  /* where its new contents wait */
    const char *backup; /* a copy of its old ones, if it had any */
} output_file;

static bool exists(const char *path) {
    return s2d_system_file_info(path).type != S2D_FILE_ABSENT;
}

static bool check_old_page(s2d_packer *packer, size_t page, bool *is_ours) {
    const char *path = s2d_pack_json_path(packer, page);
    s2d_file file;
    *is_ours = false;
    if (!path || s2d_system_file_info(path).type != S2D_FILE_REGULAR) {
        return path != NULL;
    }
    if (!s2d_file_open(&packer->hooks, path, &file)) {
        return false;
    }
    *is_ours = s2d_pack_is_own_json(packer, page, file.bytes, file.size);
    s2d_file_close(&packer->hooks, &file);
    return true;
}

static bool note_old_image(s2d_packer *packer, size_t page) {
    const char *path = s2d_pack_image_path(packer, page);
    return path && (S2D_PUSH(&packer->hooks.allocator, &packer->old_images, s2d_system_file_identity(path)) ||
                    s2d_fail_within(path));
}

bool s2d_pack_find_old_output(s2d_packer *packer) {
    if (!s2d_check_folder_of(&packer->hooks.allocator, packer->desc.output)) {
        return false;
    }
    for (size_t page = 0; page < S2D_MAX_ATLAS_PAGES; page++) {
        bool is_ours = false;
        if (!check_old_page(packer, page, &is_ours) || (is_ours && !note_old_image(packer, page))) {
            return false;
        }
        if (!is_ours && page > 0) {
            break;
        }
        packer->old_page_count = page + 1;
    }
    return true;
}

/* Later pages get names that the caller did not choose, so they must not overwrite unrelated files. */
static bool check_replaceable(const s2d_packer *packer, const char *path, size_t page) {
    const s2d_file_type type = s2d_system_file_info(path).type;
    if (type == S2D_FILE_ABSENT) {
        return true;
    }
    if (type != S2D_FILE_REGULAR) {
        return s2d_fail(path, "cannot write: it is %s", type == S2D_FILE_FOLDER ? "a folder" : "a pipe or a device");
    }
    const s2d_file_identity identity = s2d_system_file_identity(path);
    for (size_t i = 0; i < packer->sources.count; i++) {
        if (s2d_same_file(identity, packer->sources.items[i].identity)) {
            return s2d_fail(path, "it is one of the images, and would be overwritten: give the output another name");
        }
    }
    return page < packer->old_page_count ||
           s2d_fail(path, "it is no part of this atlas, and would be overwritten: give the output another name");
}

static bool back_up(s2d_packer *packer, output_file *file) {
    s2d_file old;
    file->backup = s2d_pack_format(packer, "%s.old.part", file->path);
    if (!file->backup || !s2d_file_open(&packer->hooks, file->path, &old)) {
        return false;
    }
    const bool copied = s2d_file_write(&packer->hooks.allocator, file->backup, old.bytes, old.size);
    s2d_file_close(&packer->hooks, &old);
    return copied;
}

static const char *follow_links(s2d_packer *packer, const char *path) {
    s2d_system_path target;
    if (!s2d_system_follow_links(path, &target)) {
        s2d_fail(path, "cannot write: %s", strerror(errno));
        return NULL;
    }
    return s2d_pack_format(packer, "%s", target.text);
}

static bool stage_file(s2d_packer *packer, size_t page, bool is_image, output_file *file) {
    const char *path = (is_image ? s2d_pack_image_path : s2d_pack_json_path)(packer, page);
    file->path = path && check_replaceable(packer, path, page) ? follow_links(packer, path) : NULL;
    if (!file->path) {
        return false;
    }
    size_t size = 0;
    file->fresh = s2d_pack_format(packer, "%s.new.part", file->path);
    uint8_t *bytes =
        file->fresh ? (is_image ? s2d_pack_encode_image : s2d_pack_encode_json)(packer, page, &size) : NULL;
    const bool written = bytes && s2d_file_write(&packer->hooks.allocator, file->fresh, bytes, size);
    s2d_free(&packer->hooks.allocator, bytes);
    return written && (!exists(file->path) || back_up(packer, file));
}

/* The first page's JSON goes last, as it is what a game loads. If one cannot be replaced, as when Windows has it open,
 * those before it are put back. */
static bool swap_in(const output_file *files, size_t count) {
    size_t left = count;
    while (left > 0 && s2d_system_replace_file(files[left - 1].fresh, files[left - 1].path)) {
        left--;
    }
    if (left == 0) {
        return true;
    }
    s2d_fail(files[left - 1].path, "cannot replace it: %s", strerror(errno));
    for (size_t i = left; i < count; i++) {
        if (files[i].backup) {
            s2d_system_replace_file(files[i].backup, files[i].path);
        } else {
            s2d_system_remove_file(files[i].path);
        }
    }
    return false;
}

static void remove_if_named(const char *path) {
    if (path) {
        s2d_system_remove_file(path);
    }
}

bool s2d_pack_write_output(s2d_packer *packer) {
    const size_t count = 2 * packer->pages.count;
    const size_t old_count = 2 * packer->old_page_count;
    output_file *files = s2d_arena_allocate(&packer->arena, count + old_count, sizeof *files);
    if (!files) {
        return s2d_fail_within(packer->desc.output);
    }
    bool written = true;
    for (size_t i = 0; written && i < count; i += 2) {
        written = s2d_pack_report(packer, S2D_PACK_WRITING, i / 2, count / 2) &&
                  stage_file(packer, i / 2, false, &files[i]) && stage_file(packer, i / 2, true, &files[i + 1]);
    }
    for (size_t i = count; written && i < old_count; i++) {
        files[i].path = (i % 2 ? s2d_pack_image_path : s2d_pack_json_path)(packer, i / 2);
        written = files[i].path != NULL;
    }
    written = written && swap_in(files, count);
    for (size_t i = 0; i < count; i++) {
        remove_if_named(files[i].fresh);
        remove_if_named(files[i].backup);
    }
    for (size_t i = count; written && i < old_count; i++) { /* pages that are needed no more */
        s2d_system_remove_file(files[i].path);
    }
    return written;
}
