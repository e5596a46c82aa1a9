/* What a pack does to the files around it. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "workshop.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct output_copy {
    char bytes[8192];
    size_t size, files_around;
} output_copy;

static output_copy copy_output(void) {
    const char *const paths[] = {"art/out.json", "art/out.png", "art/out-1.json", "art/out-1.png"};
    output_copy copy = {.files_around = folder_count_files()};
    for (size_t i = 0; i < 4; i++) {
        size_t size = 0;
        char *bytes = folder_read(paths[i], &size);
        assert_true(copy.size + size <= sizeof copy.bytes);
        memcpy(copy.bytes + copy.size, bytes, size);
        copy.size += size;
        free(bytes);
    }
    return copy;
}

static void expect_output(const output_copy *expected) {
    const output_copy now = copy_output();
    assert_int_equal(now.files_around, expected->files_around);
    assert_memory_equal(now.bytes, expected->bytes, sizeof now.bytes);
}

/* Two pages, which are written into the folder that is packed. */
static s2d_pack_desc pack_once(const workshop *shop) {
    static const char *const inputs[] = {"art"};
    const s2d_pack_desc desc = {.inputs = inputs,
                                .input_count = 1,
                                .output = "art/out.json",
                                .max_size = 16,
                                .padding = S2D_PACK_NONE,
                                .extrude = S2D_PACK_NONE};
    write_solid_png("art/a.png", 16, 8, RED);
    write_solid_png("art/b.png", 16, 8, GREEN);
    write_solid_png("art/c.png", 16, 8, BLUE);
    assert_ok(s2d_atlas_pack(shop->assets, &desc, NULL));
    return desc;
}

static void expect_failure(const workshop *shop, s2d_pack_desc desc, const char *message) {
    const output_copy before = copy_output();
    assert_false(s2d_atlas_pack(shop->assets, &desc, NULL));
    assert_error_has(message);
    expect_output(&before);
}

static void the_bytes_are_the_same_each_time_and_in_any_order(void **state) {
    s2d_pack_desc desc = pack_once(*state);
    const output_copy first = copy_output();
    assert_ok(s2d_atlas_pack(NULL, &desc, NULL));
    expect_output(&first);
    desc.inputs = (const char *[]){"art/c.png", "art/out-1.png", "art/a.png", "art/b.png"};
    desc.input_count = 4;
    assert_ok(s2d_atlas_pack(NULL, &desc, NULL));
    expect_output(&first);
}

static void pages_that_are_needed_no_more_are_removed(void **state) {
    s2d_pack_desc desc = pack_once(*state);
    s2d_pack_desc other = {.inputs = (const char *[]){"sheet.png"}, .input_count = 1, .output = "art/out-2.json"};
    assert_ok(s2d_atlas_pack(NULL, &other, NULL));
    desc.max_size = 0;
    assert_ok(s2d_atlas_pack(NULL, &desc, NULL));
    assert_true(!folder_has("art/out-1.json") && !folder_has("art/out-1.png"));
    assert_true(folder_has("art/out-2.json") && folder_has("art/out-2.png"));
}

static void bad_inputs_leave_the_old_output_whole(void **state) {
    const s2d_pack_desc desc = pack_once(*state);
    folder_write("art/d.png", tiny_png, tiny_png_size / 2);
    expect_failure(*state, desc, "art/d.png");
    write_solid_png("art/d.png", 17, 1, RED);
    expect_failure(*state, desc, "17 x 1 pixels do not fit on a page of 16");
#ifdef _WIN32
    assert_int_equal(remove("art/d.png"), 0);
#else
    assert_int_equal(rename("art/d.png", "art/caf\xE9.png"), 0);
    expect_failure(*state, desc, "not UTF-8");
    assert_int_equal(remove("art/caf\xE9.png"), 0);
    assert_int_equal(symlink(".", "art/again"), 0);
    expect_failure(*state, desc, "the folders form a loop");
#endif

    s2d_pack_desc other = desc;
    write_solid_png("more/a.png", 1, 1, RED);
    other.inputs = (const char *[]){"art/a.png", "more", "gone"};
    other.input_count = 2;
    expect_failure(*state, other, "would both be named \"a.png\"");
    other.input_count = 3;
    expect_failure(*state, other, "gone: there is no such file or folder");
    other.padding = -2;
    expect_failure(*state, other, "padding is -2");
}

static void it_overwrites_no_input_and_no_stranger(void **state) {
    s2d_pack_desc desc = pack_once(*state);
    write_solid_png("art/d.png", 16, 16, YELLOW);
    folder_write_text("art/out-2.json", "a map");
    expect_failure(*state, desc, "art/out-2.json: it is no part of this atlas");
    desc.output = "art/a.json";
    expect_failure(*state, desc, "art/a.png: it is one of the images");
    desc.output = "gone/a.json";
    expect_failure(*state, desc, "its folder does not exist");
}

static bool count_down(void *user, s2d_pack_stage stage, size_t done, size_t total) {
    int *steps_left = user;
    assert_true(stage <= S2D_PACK_WRITING && done < total);
    return (*steps_left)-- > 0;
}

static void it_can_be_cancelled_at_any_step(void **state) {
    s2d_pack_desc desc = pack_once(*state);
    int steps_left = INT32_MAX;
    desc.on_progress = count_down;
    desc.user = &steps_left;
    assert_ok(s2d_atlas_pack(NULL, &desc, NULL));
    const int steps = INT32_MAX - steps_left;
    assert_true(steps >= 3 + 2 + 2);
    write_solid_png("art/a.png", 16, 8, YELLOW);
    for (int i = 0; i < steps; i++) {
        steps_left = i;
        expect_failure(*state, desc, "cancelled");
    }
}

/* Takes away the file that is swapped in last, once it has been staged. */
static bool remove_staged_file(void *user, s2d_pack_stage stage, size_t done, size_t total) {
    (void)user, (void)total;
    return stage != S2D_PACK_WRITING || done != 1 || remove("art/out.json.new.part") == 0;
}

static void a_swap_that_fails_halfway_is_undone(void **state) {
    s2d_pack_desc desc = pack_once(*state);
    write_solid_png("art/d.png", 16, 16, YELLOW);
    desc.on_progress = remove_staged_file;
    expect_failure(*state, desc, "art/out.json: cannot replace it");
}

#ifndef _WIN32
static void expect_link(const char *path, mode_t mode_of_target) {
    struct stat link = {0}, target = {0};
    assert_true(lstat(path, &link) == 0 && S_ISLNK(link.st_mode) && stat(path, &target) == 0);
    assert_int_equal(target.st_mode & 0777, mode_of_target);
}

static void a_pack_writes_through_links_and_keeps_permissions(void **state) {
    const s2d_pack_desc desc = pack_once(*state);
    folder_write_text("kept/folder", "");
    assert_true(rename("art/out.png", "kept/page.png") == 0 && symlink("../kept/page.png", "art/out.png") == 0);
    assert_int_equal(chmod("kept/page.png", 0640), 0);
    const output_copy before = copy_output();
    folder_write_text("kept/page.png", "stale");
    assert_ok(s2d_atlas_pack(NULL, &desc, NULL));
    expect_link("art/out.png", 0640);
    expect_output(&before);
}

static void a_save_writes_through_links_and_keeps_permissions(void **state) {
    (void)state;
    char here[1024], path[1100];
    s2d_image *image = s2d_image_create(NULL, 3, 2);
    folder_write_text("kept/old.png", "old");
    folder_write_text("art/folder", "");
    (void)snprintf(path, sizeof path, "%s/art/b.png", getcwd(here, sizeof here));
    assert_true(symlink(path, "kept/a.png") == 0 && symlink("../kept/old.png", "art/b.png") == 0);
    assert_int_equal(chmod("kept/old.png", 0600), 0);
    assert_ok(s2d_image_save_png(image, "kept/a.png"));
    expect_link("kept/a.png", 0600);
    expect_link("art/b.png", 0600);

    assert_true(symlink("new.png", "art/c.png") == 0 && symlink("loop.png", "loop.png") == 0);
    assert_ok(s2d_image_save_png(image, "art/c.png"));
    assert_false(s2d_image_save_png(image, "loop.png"));
    assert_error_has("loop.png: cannot write: ");
    assert_error_has(strerror(ELOOP));
    assert_int_equal(remove("loop.png"), 0);
    s2d_image_destroy(image);
    for (int i = 0; i < 2; i++) {
        image = s2d_image_load(NULL, i ? "art/new.png" : "kept/old.png");
        assert_true(image && image->width == 3);
        s2d_image_destroy(image);
    }
}
#endif

static void any_allocation_may_fail(void **state) {
    workshop *shop = *state;
    const s2d_pack_desc desc = pack_once(shop);
    write_solid_png("art/a.png", 15, 8, YELLOW);
    write_solid_png("art/walk_0.png", 1, 1, YELLOW);
    write_solid_png("art/walk_1.png", 1, 1, RED);
    const output_copy before = copy_output();
    size_t request = 1;
    for (shop->heap.fail_at = shop->heap.requests + 1; !s2d_atlas_pack(shop->assets, &desc, NULL);) {
        assert_error_has("out of memory");
        expect_output(&before);
        shop->heap.fail_at = shop->heap.requests + ++request;
    }
    assert_int_equal(shop->heap.refusals, request - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(the_bytes_are_the_same_each_time_and_in_any_order),
        workshop_test(pages_that_are_needed_no_more_are_removed),
        workshop_test(bad_inputs_leave_the_old_output_whole),
        workshop_test(it_overwrites_no_input_and_no_stranger),
        workshop_test(it_can_be_cancelled_at_any_step),
        workshop_test(a_swap_that_fails_halfway_is_undone),
#ifndef _WIN32
        workshop_test(a_pack_writes_through_links_and_keeps_permissions),
        workshop_test(a_save_writes_through_links_and_keeps_permissions),
#endif
        workshop_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
