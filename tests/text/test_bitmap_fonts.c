/* Reading BMFont files. */
#include "support/random.h"
#include "text/fonts.h"

#include <stdio.h>
#include <string.h>

#define INFO "info face=\"Two Words\" size=-16 unicode=1\n"
#define COMMON "common lineHeight=20 base=15 scaleW=2 scaleH=2 pages=1\n"
#define PAGE "page id=0 file=\"tiny.png\"\n"
#define CHAR_A "char id=65 x=0 y=0 width=1 height=2 xoffset=1 yoffset=3 xadvance=10 page=0 chnl=15\n"
#define CHAR_V "char id=86 x=1 y=0 width=1 height=2 xoffset=-2 yoffset=3 xadvance=9 page=0 chnl=15\n"
#define KERNING "kernings count=1\nkerning first=65 second=86 amount=-2\n"

static const char as_text[] = INFO COMMON PAGE "chars count=2\n" CHAR_A CHAR_V KERNING;

static const char as_xml[] =
    "\n<font><info face=\"A & B\" size=\"16\"/><common lineHeight=\"20\" base=\"15\"/>\n"
    "<pages><page id=\"0\" file=\"tiny.png\"/></pages><chars count=\"2\">\n"
    "<char id=\"65\" x=\"0\" y=\"0\" width=\"1\" height=\"2\" xoffset=\"1\" yoffset=\"3\" xadvance=\"10\" "
    "letter=\"<\"/><!-- A -->\n"
    "<char id='86' x='1' y='0' width='1' height='2' xoffset='-2' yoffset='3' xadvance='9'/></chars>\n"
    "<kernings><kerning first=\"65\" second=\"86\" amount=\"-2\"/></kernings></font>";

static const char as_binary[] = "BMF\3"
                                "\1\20\0\0\0" /* info */
                                "\20\0\100\0\144\0\1\0\0\0\0\0\0\0F\0"
                                "\2\17\0\0\0" /* common */
                                "\24\0\17\0\2\0\2\0\1\0\0\0\0\0\0"
                                "\3\11\0\0\0" /* pages */
                                "tiny.png\0"
                                "\4\50\0\0\0" /* chars */
                                "A\0\0\0\0\0\0\0\1\0\2\0\1\0\3\0\12\0\0\17"
                                "V\0\0\0\1\0\0\0\1\0\2\0\376\377\3\0\11\0\0\17"
                                "\5\12\0\0\0" /* kerning pairs */
                                "A\0\0\0V\0\0\0\376\377";

static s2d_font *load_bytes(stage *on, const char *bytes, size_t size) {
    memory_files_add(&on->files, "tiny.fnt", bytes, size);
    return s2d_font_load(on->assets, "tiny.fnt", NULL);
}

static s2d_font *load_text(stage *on, const char *text) {
    return load_bytes(on, text, strlen(text));
}

/* Releases the font. */
static void check_pair(const stage *on, s2d_font *font, float left_of_v) {
    assert_ok(font);
    const s2d_node label = add_label(on->root, "AV", (s2d_text_style){.font = font});
    assert_rect(s2d_label_get_glyph(label, 0).ink, 1, 15, 1, 2, 0);
    assert_rect(s2d_label_get_glyph(label, 1).ink, left_of_v, 15, 1, 2, 0);
    assert_near(s2d_font_get_metrics(font, 0).size, 16, 0);
    s2d_node_destroy(label);
    s2d_font_release(font);
    assert_int_equal(s2d_assets_get_text_stats(on->assets).fonts, 0);
}

static void all_three_syntaxes_give_the_same_font(void **state) {
    stage *on = *state;
    check_pair(on, load_text(on, as_text), 6);
    check_pair(on, load_bytes(on, as_binary, sizeof as_binary - 1), 6);
    if (HAS_FORMATS) {
        check_pair(on, load_text(on, as_xml), 6);
    } else {
        assert_null(load_text(on, as_xml));
        assert_error_has("libexpat1-dev");
    }
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], 0);
}

static void what_exporters_get_wrong_is_accepted(void **state) {
    static const char *const files[] = {
        INFO COMMON PAGE "chars count=1\n" CHAR_A CHAR_V KERNING,
        INFO COMMON PAGE "chars count=900\n" CHAR_A CHAR_V KERNING,
        INFO COMMON CHAR_V CHAR_A KERNING,
        INFO COMMON "page id=0 file=\"C:\\My Fonts\\other name.png\"\n" CHAR_A CHAR_V KERNING,
        INFO COMMON PAGE CHAR_A CHAR_V "kerning first=65 second=86 amount=7\n" KERNING,
        INFO COMMON PAGE CHAR_A
        "char id=86   letter=\"\"\" x=1\ty=0 width=1 height=2 xoffset=-2.0 yoffset=3 xadvance=9\r\n" KERNING,
        INFO COMMON PAGE CHAR_A
        "char letter=\"\\\" id=86 x=1 y=0 width=1 height=2 xoffset=-2 yoffset=3 xadvance=9 letter=\"=\"\n" KERNING,
        "\xEF\xBB\xBF" INFO COMMON PAGE "metrics ascent=3\n" CHAR_A CHAR_V KERNING,
    };
    stage *on = *state;
    for (size_t i = 0; i < sizeof files / sizeof files[0]; i++) {
        check_pair(on, load_text(on, files[i]), 6);
    }
    check_pair(on, load_text(on, INFO COMMON PAGE CHAR_A CHAR_V), 8);
}

static void a_face_name_may_be_in_any_code_page(void **state) {
    static const char *const infos[] = {"info face=\"Caf\xE9\" size=16\n", "info size=16 face=\"\x83\x53\x83\x5C\"\r",
                                        "info face=\xC0\xF0 size=16\r\n"};
    stage *on = *state;
    char text[1024];
    for (size_t i = 0; i < sizeof infos / sizeof infos[0]; i++) {
        (void)snprintf(text, sizeof text, "%s%s", infos[i], COMMON PAGE CHAR_A CHAR_V KERNING);
        check_pair(on, load_text(on, text), 6);
    }
    for (const char *quote = "\"'"; *quote && HAS_FORMATS; quote++) {
        (void)snprintf(text, sizeof text, "<font><info face=%c\xCB\xCE \xCC\xE5%c%s", *quote, *quote,
                       strstr(as_xml, " size="));
        check_pair(on, load_text(on, text), 6);
    }
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], 0);
    assert_null(load_text(on, INFO COMMON "page id=0 file=\"caf\xE9.png\"\n" CHAR_A));
    assert_error_has("tiny.fnt: line 3 is not UTF-8");
}

static void a_distance_field_has_the_same_metrics(void **state) {
    stage *on = *state;
    check_pair(
        on, load_text(on, INFO COMMON PAGE "distanceField fieldType=msdf distanceRange=4\n" CHAR_A CHAR_V KERNING), 6);
    assert_int_equal(on->log.counts[S2D_LOG_WARNING], 0);
}

static void a_damaged_font_is_refused_with_its_name_and_the_cause(void **state) {
    static const char *const cases[][2] = {
        {"", "empty"},
        {"Dear diary,\n", "not a TrueType, OpenType or BMFont file"},
        {INFO COMMON PAGE, "no char record"},
        {INFO PAGE CHAR_A, "no common record"},
        {INFO COMMON PAGE "char id=65 x=0 y=0 width=1", "line 4: char has no height"},
        {INFO COMMON PAGE "char id=65 x=0 y=0 width=1,5 height=1 xadvance=1", "\"1,5\""},
        {INFO COMMON PAGE "char id=65 x=90 y=0 width=1 height=1 xadvance=1", "outside its page"},
        {INFO COMMON PAGE "char id=65 x=0 y=0 width=1 height=1 xadvance=1 page=1", "page 1"},
        {INFO COMMON PAGE "page id=1 file=\"gone.png\"\n" CHAR_A, "gone.png"},
        {"BMF\2", "version 2"},
        {"BMF\3\4\x7F", "cut off"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_null(load_text(*state, cases[i][0]));
        assert_error_has("tiny.fnt");
        assert_error_has(cases[i][1]);
    }
}

static void mangled_fonts_load_or_fail_cleanly(void **state) {
    const memory_file files[] = {{NULL, as_text, sizeof as_text - 1},
                                 {NULL, as_xml, sizeof as_xml - 1},
                                 {NULL, as_binary, sizeof as_binary - 1}};
    stage *on = *state;
    rng random = {11};
    size_t loaded = 0;
    for (size_t round = 0; round < 3000; round++) {
        char bytes[1024];
        size_t size = files[round % 3].size;
        memcpy(bytes, files[round % 3].bytes, size);
        bytes[rng_below(&random, size)] =
            (char)(rng_one_in(&random, 2) ? rng_int(&random, '-', '9') : rng_int(&random, 0, 255));
        size = rng_one_in(&random, 4) ? rng_below(&random, size) : size;
        s2d_font *font = load_bytes(on, bytes, size);
        if (font) {
            assert_ok(s2d_text_measure(on->assets, "AV VA", &(s2d_text_style){.font = font, .width = 15}).lines);
            s2d_font_release(font);
            loaded++;
        } else {
            assert_error_has("tiny.");
        }
    }
    assert_in_range(loaded, 300, 2700);
}

static void a_path_gives_one_font_until_it_is_released(void **state) {
    stage *on = *state;
    s2d_font *font = load_text(on, as_text);
    assert_ptr_equal(s2d_font_load(on->assets, "./fonts/../tiny.fnt", NULL), font);
    assert_ptr_not_equal(s2d_font_load(on->assets, "tiny.fnt", &(s2d_font_desc){.filter = S2D_FILTER_NEAREST}), font);
    assert_refused(s2d_font_decode(on->assets, as_text, sizeof as_text - 1, NULL));
    assert_error_has("has 1 page");
}

static void ids_in_a_named_code_page_become_unicode(void **state) {
    static const struct {
        const char *charset;
        int id;
        const char *text;
    } cases[] = {{"RUSSIAN", 0xC6, "ЖЖ"},  {"EASTEUROPE", 0xA3, "ŁŁ"}, {"GREEK", 0xD9, "ΩΩ"},
                 {"ANSI", 0x80, "€€"},     {"HEBREW", 0xA4, "₪₪"},     {"VIETNAMESE", 0xC3, "ĂĂ"},
                 {"SHIFTJIS", 0xB1, "ｱｱ"}, {"RUSSIAN", 0x416, "ЖЖ"},   {"", 0xC6, "ÆÆ"},
                 {"OEM", 0xC6, "ÆÆ"}};
#ifdef _WIN32
    skip(); /* SDL's own iconv has no code pages */
#endif
    stage *on = *state;
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char text[512];
        (void)snprintf(text, sizeof text,
                       "info size=16 charset=\"%s\" unicode=0\n" COMMON PAGE CHAR_A
                       "char id=%d x=1 y=0 width=1 height=2 xadvance=7\nkerning first=%d second=%d amount=-2\n",
                       cases[i].charset, cases[i].id, cases[i].id, cases[i].id);
        s2d_font *font = load_text(on, text);
        assert_near(s2d_text_measure(on->assets, cases[i].text, &(s2d_text_style){.font = font}).size.x, 12, 0);
        assert_near(
            s2d_text_measure(on->assets, cases[i].text, &(s2d_text_style){.font = font, .no_kerning = true}).size.x, 14,
            0);
        assert_int_equal(on->log.counts[S2D_LOG_WARNING], strcmp(cases[i].charset, "OEM") == 0);
        s2d_font_release(font);
    }
    char russian[sizeof as_binary];
    memcpy(russian, as_binary, sizeof russian);
    russian[11] = 0;
    russian[12] = (char)204;
    *(char *)memchr(russian, 'V', sizeof russian) = (char)0xC6;
    assert_true(s2d_font_has_character(load_bytes(on, russian, sizeof russian - 1), 0x416));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(all_three_syntaxes_give_the_same_font),
        stage_test(what_exporters_get_wrong_is_accepted),
        stage_test(a_face_name_may_be_in_any_code_page),
        stage_test(a_distance_field_has_the_same_metrics),
        stage_test(a_damaged_font_is_refused_with_its_name_and_the_cause),
        stage_test(mangled_fonts_load_or_fail_cleanly),
        stage_test(a_path_gives_one_font_until_it_is_released),
        stage_test(ids_in_a_named_code_page_become_unicode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
