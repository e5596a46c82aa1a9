/* cocos2d's property lists, and Starling's XML. */
#include "workshop.h"

#include <locale.h>

#define KEY(name, type, value) "<key>" name "</key><" type ">" value "</" type ">"
#define TEXT(name, value) KEY(name, "string", value)
#define PLIST(frame, metadata)                                                                                         \
    "<?xml version='1.0'?>\n<plist version='1.0'><dict>\n" KEY("frames", "dict", KEY("hero", "dict", frame)) metadata  \
        "</dict></plist>"
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `more` is a string literal, to be joined */
#define METADATA(format, more) KEY("metadata", "dict", KEY("format", "integer", format) more)
#define SHEET TEXT("textureFileName", "sheet.png")
#define GEOMETRY TEXT("frame", "{{2, 3}, {10, 20}}") TEXT("offset", "{-1.5,-1}") TEXT("sourceSize", "{16,30}")

static const frame_layout upright = {2, 3, 10, 20, S2D_TURN_NONE, 1.5F, 6, 16, 30};
static const frame_layout turned = {2, 3, 10, 20, S2D_TURN_CW, 1.5F, 6, 16, 30};

static void expect_hero(workshop *shop, const char *text, frame_layout expected) {
    s2d_atlas *atlas = load_quoted(shop, text);
    expect_frame(atlas, "hero", expected);
    s2d_atlas_release(atlas);
}

static void formats_0_to_2_agree(void **state) {
    write_solid_png("atlas.png", 64, 32, GREEN); /* for those that name no image */
    expect_hero(*state,
                PLIST(KEY("x", "integer", "2") KEY("y", "integer", "3") KEY("width", "integer", "10")
                          KEY("height", "integer", "20") KEY("offsetX", "real", "-1.5") KEY("offsetY", "real", "-1")
                              KEY("originalWidth", "integer", "-16") KEY("originalHeight", "integer", "30"),
                      ""),
                upright);
    expect_hero(*state, PLIST(GEOMETRY, METADATA("1", "")), upright);
    expect_hero(*state, PLIST(GEOMETRY "<key>rotated</key><true/>", METADATA("2", SHEET)), turned);
    expect_quiet(*state);
}

static void format_3_has_aliases_an_anchor_and_an_upright_size(void **state) {
    const s2d_atlas *atlas = load_quoted(
        *state, PLIST(TEXT("textureRect", "{{2,3},{20,10}}") TEXT("spriteSize", "{10,20}") TEXT("anchor", "{0.25,0}")
                          TEXT("spriteOffset", "{-1.5,-1}") TEXT("spriteSourceSize", "{16,30}")
                              KEY("aliases", "array", "<string>twin</string>") "<key>textureRotated</key><true/>",
                      METADATA("3", SHEET "<key>premultiplyAlpha</key><true/>")));
    expect_frame(atlas, "twin", turned);
    assert_int_equal(s2d_atlas_count_frames(atlas), 1);
    assert_string_equal(s2d_atlas_get_entry(atlas, 0).aliases[0], "twin");
    assert_point(desc_of(atlas, "hero").pivot, 0.25, 0, 0);
    assert_true(s2d_texture_get_desc(s2d_atlas_get_page(atlas, 0)).premultiplied);
}

static void a_high_density_list_takes_its_own_image(void **state) {
    write_solid_png("sheet-hd.png", 128, 64, GREEN);
    const s2d_atlas *atlas =
        load_quoted(*state, PLIST(GEOMETRY, METADATA("2", TEXT("realTextureFileName", "sheet-hd.png") SHEET)));
    assert_string_equal(s2d_texture_get_path(s2d_atlas_get_page(atlas, 0)), "sheet-hd.png");
}

static void zwoptex_names_its_image_in_two_parts(void **state) {
    expect_hero(
        *state,
        PLIST(GEOMETRY, METADATA("3", KEY("target", "dict",
                                          TEXT("textureFileName", "sheet") TEXT("textureFileExtension", ".png")))),
        upright);
    expect_quiet(*state);
}

static void a_decimal_comma_locale_changes_nothing(void **state) {
    if (!setlocale(LC_ALL, "de_DE")) {
        skip();
    }
    assert_string_equal(localeconv()->decimal_point, ",");
    expect_hero(*state, PLIST(GEOMETRY, METADATA("2", SHEET)), upright);
    expect_hero(*state,
                "{'frames':{'hero':{'frame':{'x':2,'y':3,'w':10,'h':20},'spriteSourceSize':{'x':1.5,'y':6},"
                "'sourceSize':{'w':16,'h':30}}},'meta':{'image':'sheet.png','scale':'0.5'}}",
                upright);
    assert_non_null(setlocale(LC_ALL, "C"));
}

static void utf16_gives_the_same_atlas(void **state) {
    const char text[] = PLIST(GEOMETRY, METADATA("2", SHEET));
    char wide[2 * sizeof text] = {(char)0xFF, (char)0xFE};
    for (size_t i = 0; text[i]; i++) {
        wide[2 + 2 * i] = text[i];
    }
    folder_write("wide.plist", wide, sizeof wide);
    expect_frame(s2d_atlas_load(((workshop *)*state)->assets, "wide.plist", NULL), "hero", upright);
}

static void starling_gives_the_stored_size_and_a_negated_trim(void **state) {
    const s2d_atlas *atlas =
        load_quoted(*state, "<!-- first --><TextureAtlas imagePath='sheet.png' scale='2'>"
                            "<SubTexture name='hero' x='2' y='3' width='20' height='10' rotated='true'"
                            "\tframeX='-1.5' frameY='-6' frameWidth='16' frameHeight='30'/>"
                            "<SubTexture name='run0000' x='0' y='0' width='8' height='4' pivotX='2' pivotY='4'/>"
                            "<SubTexture name='run0001' x='0' y='0' width='4' height='8'/>"
                            "<SubTexture name='sit0000' x='0' y='0' width='4' height='8'/></TextureAtlas>");
    expect_frame(atlas, "hero", turned);
    assert_near(desc_of(atlas, "hero").scale, 2, 0);
    assert_point(desc_of(atlas, "run0000").pivot, 0.25, 0, 0);
    assert_point(desc_of(atlas, "run0001").pivot, 0.5, 0.5, 0);
    assert_true(desc_of(atlas, "run0001").has_pivot && !desc_of(atlas, "sit0000").has_pivot);
}

static void damage_is_named_with_its_line(void **state) {
    expect_refused(*state, PLIST(TEXT("frame", "{{2,3},{10}}"), ""), "atlas.txt:3");
    assert_error_has("expected 4 numbers");
    expect_refused(*state, PLIST(TEXT("frame", "{{2,3},{10,20}}") TEXT("offset", "{1,5,0}"), ""), "expected 2 numbers");
    expect_refused(*state, PLIST(GEOMETRY, METADATA("4", "")), "from 0 to 3, not 4");
    expect_refused(*state, PLIST("<key>frame</key>", ""), "expected a <key> and then its value");
    expect_refused(*state, PLIST(GEOMETRY, ""), "it names no image");
    expect_refused(*state, "<plist><dict/></plist>", "no \"frames\"");
    expect_refused(*state, "<map/>", "not an atlas");
    expect_refused(*state, "<TextureAtlas>\n<SubTexture name='a' x='0' y='0' width='1'/></TextureAtlas>",
                   "atlas.txt:2");
    assert_error_has("\"height\" is missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(formats_0_to_2_agree),
        workshop_test(format_3_has_aliases_an_anchor_and_an_upright_size),
        workshop_test(a_high_density_list_takes_its_own_image),
        workshop_test(zwoptex_names_its_image_in_two_parts),
        workshop_test(a_decimal_comma_locale_changes_nothing),
        workshop_test(utf16_gives_the_same_atlas),
        workshop_test(starling_gives_the_stored_size_and_a_negated_trim),
        workshop_test(damage_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
