#include "formats/document/document.h"

#include "formats/number.h"

#include <float.h>
#include <math.h>

static bool has_text(const s2d_element *element) {
    return element->type == S2D_ELEMENT_STRING || element->type == S2D_ELEMENT_TAG;
}

static bool fail_kind(const s2d_element *element, const char *wanted) {
    static const char *const kinds[] = {
        [S2D_ELEMENT_NUMBER] = "a number",  [S2D_ELEMENT_BOOLEAN] = "a boolean", [S2D_ELEMENT_NULL] = "null",
        [S2D_ELEMENT_OBJECT] = "an object", [S2D_ELEMENT_ARRAY] = "an array",    [S2D_ELEMENT_NUMBERS] = "an array"};
    return has_text(element) ? s2d_element_fail(element, "expected %s, not \"%.40s\"", wanted, element->text)
                             : s2d_element_fail(element, "expected %s, not %s", wanted, kinds[element->type]);
}

bool s2d_field_require(const s2d_element *element, const char *name) {
    return s2d_element_field(element, name) || s2d_element_fail(element, "\"%s\" is missing", name);
}

bool s2d_element_text(const s2d_element *element, const char **value) {
    if (element && has_text(element)) {
        *value = element->text;
        return true;
    }
    return !element || fail_kind(element, "text");
}

bool s2d_element_number(const s2d_element *element, double *value) {
    if (element && element->type == S2D_ELEMENT_NUMBER) {
        *value = element->number;
        return true;
    }
    return !element || s2d_parse_number(element->text, value) || fail_kind(element, "a number");
}

bool s2d_element_float(const s2d_element *element, float *value) {
    double number = 0;
    if (!element || !s2d_element_number(element, &number)) {
        return !element;
    }
    if (fabs(number) > FLT_MAX) {
        return s2d_element_fail(element, "%g is too large", number);
    }
    *value = (float)number;
    return true;
}

bool s2d_element_integer(const s2d_element *element, int64_t lowest, int64_t highest, int64_t *value) {
    double number = 0;
    if (!element || !s2d_element_number(element, &number)) {
        return !element;
    }
    if (number != floor(number) || fabs(number) >= 0x1p63 || (int64_t)number < lowest || (int64_t)number > highest) {
        return s2d_element_fail(element, "expected a whole number from %lld to %lld, not %.15g", (long long)lowest,
                                (long long)highest, number);
    }
    *value = (int64_t)number;
    return true;
}

static bool is_word(const char *text, const char *lower_case_word) {
    for (text = s2d_skip_space(text); *lower_case_word; text++, lower_case_word++) {
        if ((*text | 0x20) != *lower_case_word) {
            return false;
        }
    }
    return *s2d_skip_space(text) == '\0';
}

bool s2d_element_bool(const s2d_element *element, bool *value) {
    if (!element) {
        return true;
    }
    double number = is_word(element->text, "true") ? 1 : is_word(element->text, "false") ? 0 : -1;
    if (element->type == S2D_ELEMENT_BOOLEAN || element->type == S2D_ELEMENT_NUMBER) {
        number = element->number;
    } else {
        s2d_parse_number(element->text, &number);
    }
    if (number != 0 && number != 1) {
        return fail_kind(element, "true or false");
    }
    *value = number == 1;
    return true;
}

bool s2d_element_floats(const s2d_element *element, float *values, size_t count) {
    if (element && (element->type != S2D_ELEMENT_NUMBERS || element->count != count)) {
        return s2d_element_fail(element, "expected an array of %zu numbers", count);
    }
    const char *text = element ? element->numbers : NULL;
    for (size_t i = 0; element && i < count; i++) {
        double number = 0;
        if (!s2d_scan_item(&text, &number) || fabs(number) > FLT_MAX) {
            return s2d_element_fail(element, "number %zu is too large", i);
        }
        values[i] = (float)number;
    }
    return true;
}

bool s2d_field_text(const s2d_element *element, const char *name, const char **value) {
    return s2d_element_text(s2d_element_field(element, name), value);
}

bool s2d_field_float(const s2d_element *element, const char *name, float *value) {
    return s2d_element_float(s2d_element_field(element, name), value);
}

bool s2d_field_int(const s2d_element *element, const char *name, int lowest, int highest, int *value) {
    const s2d_element *field = s2d_element_field(element, name);
    int64_t wide = 0;
    if (!field || !s2d_element_integer(field, lowest, highest, &wide)) {
        return !field;
    }
    *value = (int)wide;
    return true;
}

bool s2d_field_bool(const s2d_element *element, const char *name, bool *value) {
    return s2d_element_bool(s2d_element_field(element, name), value);
}
