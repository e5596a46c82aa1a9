/* XML, JSON and compressed data. */
#include "support/check.h"

#include "base/memory.h"
#include "formats/decompress.h"
#include "formats/document/document.h"
#include "formats/document/precount.h"

#include <stdlib.h>
#include <string.h>

static s2d_document *read_text(const char *text) {
    const s2d_hooks hooks = s2d_default_hooks();
    return s2d_document_read(&hooks, "doc", (const uint8_t *)text, strlen(text));
}

static void check_refused(const char *text, const char *message) {
    assert_null(read_text(text));
    assert_error_has(message);
}

#ifdef S2D_HAS_FORMATS
#include <zlib.h>
#include <zstd.h>

static void xml_keeps_order_text_and_lines(void **state) {
    (void)state;
    s2d_document *document = read_text("\n<?xml version='1.0' encoding='UTF-16'?><!DOCTYPE a SYSTEM 'absent.dtd'>\n"
                                       "<a n='1.5'><b>x &amp; y</b><c/>\n<b n='big'/></a>");
    assert_ok(document);
    float n = 0;
    assert_ok(s2d_field_float(&document->root, "n", &n) && s2d_field_float(&document->root, "absent", &n));
    assert_near(n, 1.5, 0);
    assert_int_equal(document->root.count, 3);
    const s2d_element *b = s2d_element_child(&document->root, "b");
    assert_string_equal(b->text, "x & y");
    assert_false(s2d_field_float(s2d_element_next_alike(b), "n", &n));
    assert_error_has("doc:4: <b> n: expected a number, not \"big\"");
    s2d_document_free(document);
}

static void json_keeps_order_and_names_fields(void **state) {
    (void)state;
    s2d_document *document =
        read_text("\xEF\xBB\xBF{\"z\": [1, 2.5], \"a\": [{}, {\"n\": 1.5, \"on\": true}], \"m\": null}");
    assert_ok(document);
    const s2d_element *z = document->root.first;
    assert_int_equal(z->type, S2D_ELEMENT_NUMBERS);
    assert_int_equal(z->count, 2);
    assert_string_equal(z->numbers, "1, 2.5");
    assert_null(s2d_element_field(&document->root, "m"));
    bool on = false;
    assert_ok(s2d_field_bool(z->next->first->next, "on", &on) && on);
    int n = 0;
    assert_false(s2d_field_int(z->next->first->next, "n", 0, 9, &n));
    assert_error_has("doc: a[1].n: expected a whole number from 0 to 9");
    s2d_document_free(document);
}

static void damage_is_named(void **state) {
    (void)state;
    check_refused(" ", "doc: the file is empty");
    check_refused("hello", "neither XML nor JSON");
    check_refused("<a>\n<b></a>", "doc:2: the XML cannot be read (a closing tag is not that of");
    check_refused("<a>\n<b", "cut short");
    check_refused("{\n\"a\": [1,", "doc:2: the JSON cannot be read (it is cut short)");
    check_refused("<!DOCTYPE a [<!ENTITY x 'y'>]><a>&x;</a>", "may not declare");
    check_refused("<!DOCTYPE a SYSTEM 'a.dtd'><a>&x;</a>", "entity, after &, is unknown (x)");
    check_refused("<a b='x & y'/>", "a bare &");
    check_refused("<a>&nbsp;</a>", "a name after & is unknown");
    check_refused("<a/><b/>", "there is more after");
    check_refused("{\"a\": \"\\u0000\"}", "(a string has the character \\u0000 in it");
    check_refused("{\"\\u0000\": 1}", "(a string has the character \\u0000 in it");
    check_refused("{\"a\": \"C:\\art\"}", "lone backslash");
    check_refused("{\"a\": \"\\ud800\"}", "half of a character");
    check_refused("{\"a\": 1e999}", "a number is too large");
    check_refused("{\"a\": 1,\n}", "doc:2: the JSON cannot be read (a comma comes before a closing bracket");
    check_refused("[1,\n2,\n3,]", "doc:3: the JSON cannot be read (a comma comes before a closing bracket");
    check_refused("[1,\n2 3]", "doc:2: the JSON cannot be read ('3' is out of place");
    check_refused("{// why\n}", "it has a comment");
    check_refused("{}{}", "there is more after");
    check_refused("{\"a\": \"one\ntwo\",\n\"b\" 1}", "doc:3: ");
}

static void json_strings_may_hold_raw_control_characters(void **state) {
    (void)state;
    s2d_document *document = read_text("{\"a\tb\": \"[1]\n\\\"\x01\\\\\", \"c\": [7, \"x\", [8]]}");
    assert_ok(document);
    assert_string_equal(s2d_element_field(&document->root, "a\tb")->text, "[1]\n\"\x01\\");
    const s2d_element *mixed = s2d_element_field(&document->root, "c")->first;
    assert_near(mixed->number, 7, 0);
    assert_string_equal(mixed->next->next->numbers, "8");
    s2d_document_free(document);
}

static void nesting_is_limited(void **state) {
    (void)state;
    enum { DEPTH = S2D_MAX_DOCUMENT_DEPTH + 1 };
    char text[3 * DEPTH + 1] = {0};
    memset(text, '[', DEPTH);
    memset(text + DEPTH, ']', DEPTH);
    check_refused(text, "nested too deeply");
    for (size_t i = 0; i < 3 * DEPTH; i++) {
        text[i] = "<a>"[i % 3];
    }
    check_refused(text, "nested too deeply");
}

static void check_unpacks(const uint8_t *packed, size_t packed_size, const uint8_t *plain, size_t plain_size) {
    const s2d_allocator *heap = s2d_default_allocator();
    size_t size = 0;
    uint8_t *bytes = s2d_decompress(heap, "data", packed, packed_size, plain_size, &size);
    assert_ok(bytes);
    assert_int_equal(size, plain_size);
    assert_memory_equal(bytes, plain, size);
    free(bytes);
    assert_null(s2d_decompress(heap, "data", packed, packed_size, plain_size - 1, &size));
    assert_error_has("more than");
    assert_null(s2d_decompress(heap, "data", packed, packed_size - 3, plain_size, &size));
    assert_error_has("data: the compressed data");
}

static void decompression_is_bounded(void **state) {
    (void)state;
    static uint8_t plain[100000], packed[4096];
    for (size_t i = 0; i < sizeof plain; i++) {
        plain[i] = (uint8_t)(i % 7);
    }
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, plain, sizeof plain), Z_OK);
    check_unpacks(packed, size, plain, sizeof plain);
    check_unpacks(packed, ZSTD_compress(packed, sizeof packed, plain, sizeof plain, 1), plain, sizeof plain);
}

static void elements_are_counted_as_the_parsers_make_them(void **state) {
    (void)state;
    static const char *const texts[] = {
        "<?xml version='1.0'?><!DOCTYPE a SYSTEM 'a'><a b='>\"' c=\"'\"><!-- <d e='f'/> --><![CDATA[<g>]]>'h'<i/></a>",
        "{\"a\": [1, 2e3], \"b\\\"[,[\": \"\\\\\", \"c\" : {\"d\": 1, \"e\": null}, \"f\": [true, false, null, \"\", "
        "[], {}]}",
    };
    for (int i = 0; i < 2; i++) {
        s2d_document *document = read_text(texts[i]);
        assert_ok(document);
        size_t count = 0;
        assert_ok(s2d_precount(&(s2d_document_format){0}, "doc", texts[i], strlen(texts[i]), &count));
        assert_true(document && count == document->element_count);
        s2d_document_free(document);
        for (size_t size = 1; size < strlen(texts[i]); size++) { /* with no terminator, for a sanitizer to watch */
            char *cut = memcpy(malloc(size), texts[i], size);
            size_t fewer = 0;
            assert_ok(s2d_precount(&(s2d_document_format){0}, "doc", cut, size, &fewer));
            assert_true(fewer <= count);
            free(cut);
        }
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(elements_are_counted_as_the_parsers_make_them),
    cmocka_unit_test(xml_keeps_order_text_and_lines),
    cmocka_unit_test(json_keeps_order_and_names_fields),
    cmocka_unit_test(damage_is_named),
    cmocka_unit_test(json_strings_may_hold_raw_control_characters),
    cmocka_unit_test(nesting_is_limited),
    cmocka_unit_test(decompression_is_bounded),
};
#else
static void the_absent_component_is_named(void **state) {
    (void)state;
    check_refused("<a/>", "libexpat1-dev");
    check_refused("{}", "libjansson-dev");
}

static const struct CMUnitTest tests[] = {cmocka_unit_test(the_absent_component_is_named)};
#endif

int main(void) {
    return cmocka_run_group_tests(tests, NULL, NULL);
}
