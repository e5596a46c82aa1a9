/* Reading TTF, OTF and TTC files. */
#include "support/folder.h"
#include "text/fonts.h"

#include <stdlib.h>
#include <string.h>

static float width_of(const stage *on, const char *text, s2d_font *font) {
    return s2d_text_measure(on->assets, text, &(s2d_text_style){.font = font, .size = 100}).size.x;
}

static void the_size_is_that_of_the_em_and_pairs_are_kerned(void **state) {
    const stage *on = *state;
    s2d_font *font = system_font(on->assets, DEJAVU_FILE, NULL);
    assert_near(width_of(on, "\u2003", font), 100, 0.01); /* the em space */
    assert_true(width_of(on, "AV", font) < width_of(on, "A", font) + width_of(on, "V", font) - 3);
    const s2d_text_style unkerned = {.font = font, .size = 100, .no_kerning = true};
    assert_near(s2d_text_measure(on->assets, "AV", &unkerned).size.x, width_of(on, "A", font) + width_of(on, "V", font),
                0.01);
    assert_near(s2d_font_get_metrics(font, 0).size, 24, 0);
    assert_true(s2d_font_has_character(font, 0x5D0) && !s2d_font_has_character(font, 0x4E00));
}

static void a_collection_gives_each_of_its_faces(void **state) {
    const stage *on = *state;
    s2d_font *proportional = system_font(on->assets, CHINESE_FILE, NULL);
    s2d_font *monospaced = system_font(on->assets, CHINESE_FILE, &(s2d_font_desc){.face = 1});
    assert_true(width_of(on, "i", proportional) < width_of(on, "m", proportional));
    assert_near(width_of(on, "i", monospaced), width_of(on, "m", monospaced), 0);
    assert_near(width_of(on, "中文", proportional), 200, 0.01);
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], 0);

    s2d_assets *on_disk = s2d_assets_create(NULL);
    assert_null(s2d_font_load(on_disk, CHINESE_FILE, &(s2d_font_desc){.face = 2}));
    assert_error_has("no face 2");
    s2d_assets_destroy(on_disk);
}

static void a_font_cut_off_anywhere_is_refused_with_its_name(void **state) {
    stage *on = *state;
    const char *const paths[] = {DEJAVU_FILE, THAI_FILE, CHINESE_FILE};
    for (size_t i = 0; i < 3; i++) {
        require_file(paths[i]);
        size_t size = 0;
        char *bytes = folder_read(paths[i], &size);
        for (size_t kept = 1; kept < size / 2; kept += kept / 2 + 1) {
            memory_files_add(&on->files, "cut.ttf", bytes, kept);
            assert_null(s2d_font_load(on->assets, "cut.ttf", NULL));
            assert_error_has("cut.ttf");
        }
        free(bytes);
    }
}

/* HarfBuzz checks what it reads, so it may go on. stb_truetype does not, so it must never see the file. */
static void a_wrong_checksum_is_a_warning_or_an_error(void **state) {
    stage *on = *state;
    require_file(DEJAVU_FILE);
    size_t size = 0;
    char *bytes = folder_read(DEJAVU_FILE, &size);
    bytes[size / 2] ^= 1;
    memory_files_add(&on->files, "worn.ttf", bytes, size);
    assert_int_equal(s2d_font_load(on->assets, "worn.ttf", NULL) != NULL, s2d_has_component(S2D_COMPONENT_UNICODE));
    const char *message = s2d_has_component(S2D_COMPONENT_UNICODE) ? on->log.text : s2d_last_error();
    assert_true(strstr(message, "worn.ttf") && strstr(message, "'glyf'"));
    free(bytes);
}

static void a_web_font_is_named_as_one(void **state) {
    const stage *on = *state;
    assert_null(s2d_font_decode(on->assets, "wOF2 and so forth", 17, NULL));
    assert_error_has("convert it to TTF or OTF");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(the_size_is_that_of_the_em_and_pairs_are_kerned),
        stage_test(a_collection_gives_each_of_its_faces),
        stage_test(a_font_cut_off_anywhere_is_refused_with_its_name),
        stage_test(a_wrong_checksum_is_a_warning_or_an_error),
        stage_test(a_web_font_is_named_as_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
