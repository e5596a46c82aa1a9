#include "text/markup.h"

#include "assets/store.h"
#include "base/error.h"
#include "formats/number.h"
#include "text/layout.h"
#include "text/text_store.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char name_letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";

typedef struct defined_tag {
    char name[S2D_MAX_TAG_BYTES + 1];
    s2d_spans span;
    s2d_link in_store;
} defined_tag;

static void free_tag(s2d_text_store *store, defined_tag *tag) {
    s2d_list_remove(&tag->in_store);
    s2d_free_spans(&store->hooks->allocator, &tag->span);
    s2d_free(&store->hooks->allocator, tag);
}

void s2d_free_tags(s2d_text_store *store) {
    for (s2d_link *link = s2d_list_pop(&store->tags); link; link = s2d_list_pop(&store->tags)) {
        free_tag(store, S2D_OWNER(link, defined_tag, in_store));
    }
    s2d_string_map_free(&store->hooks->allocator, &store->tags_by_name);
}

static defined_tag *add_tag(s2d_text_store *store, const char *name) {
    defined_tag *tag = s2d_allocate(&store->hooks->allocator, 1, sizeof *tag);
    if (!tag) {
        return NULL;
    }
    memcpy(tag->name, name, strlen(name) + 1);
    s2d_list_push(&store->tags, &tag->in_store);
    if (!s2d_string_map_put(&store->hooks->allocator, &store->tags_by_name, tag->name, tag)) {
        free_tag(store, tag);
        return NULL;
    }
    return tag;
}

bool s2d_assets_set_markup_tag(s2d_assets *assets, const char *name, const s2d_text_span *span) {
    if (!S2D_PRESENT(assets, "store") || !S2D_PRESENT(name, "name") ||
        (span && !s2d_check_span(assets, span, __func__))) {
        return false;
    }
    const size_t length = strspn(name, name_letters);
    if (length == 0 || length > S2D_MAX_TAG_BYTES || name[length]) {
        return s2d_fail(__func__, "\"%.80s\" is no name for a tag, which has 1 to %d letters, digits, _ and -", name,
                        S2D_MAX_TAG_BYTES);
    }
    s2d_text_store *store = s2d_text_store_of(assets, __func__);
    if (!store) {
        return false;
    }
    defined_tag *tag = s2d_string_map_get(&store->tags_by_name, name);
    if (!span) {
        if (tag) {
            s2d_string_map_remove(&store->tags_by_name, name);
            free_tag(store, tag);
        }
        return true;
    }
    s2d_spans copy;
    const bool copied = s2d_copy_spans(&store->hooks->allocator, (s2d_spans){span, 1}, &copy);
    tag = copied && !tag ? add_tag(store, name) : tag;
    if (!copied || !tag) {
        s2d_free_spans(&store->hooks->allocator, &copy);
        return s2d_fail_within(__func__);
    }
    s2d_free_spans(&store->hooks->allocator, &tag->span);
    tag->span = copy;
    return true;
}

typedef enum value_type { NO_VALUE, COLOR, SIZE, WEIGHT, LINK, WAVE, SHAKE } value_type;

typedef struct builtin_tag {
    const char *name;
    value_type value;
    s2d_text_span span;
} builtin_tag;

static const builtin_tag *find_builtin_tag(const char *name) {
    static const builtin_tag tags[] = {{"b", .span.bold = true},       {"i", .span.italic = true},
                                       {"u", .span.underline = true},  {"s", .span.strikeout = true},
                                       {"color", .value = COLOR},      {"size", .value = SIZE},
                                       {"weight", .value = WEIGHT},    {"link", LINK, .span.underline = true},
                                       {"wave", WAVE, .span.wave = 3}, {"shake", SHAKE, .span.shake = 1.5F}};
    for (size_t i = 0; i < S2D_COUNT_OF(tags); i++) {
        if (strcmp(tags[i].name, name) == 0) {
            return &tags[i];
        }
    }
    return NULL;
}

/* The names have the values that CSS gives them. */
static bool read_color(const char *value, s2d_color *color) {
    static const char *const names[][2] = {
        {"black", "#000"},    {"white", "#fff"},     {"gray", "#808080"}, {"grey", "#808080"},   {"silver", "#c0c0c0"},
        {"red", "#f00"},      {"orange", "#ffa500"}, {"gold", "#ffd700"}, {"yellow", "#ff0"},    {"lime", "#0f0"},
        {"green", "#008000"}, {"cyan", "#0ff"},      {"blue", "#00f"},    {"purple", "#800080"}, {"magenta", "#f0f"},
        {"pink", "#ffc0cb"},  {"brown", "#a52a2a"}};
    for (size_t i = 0; i < S2D_COUNT_OF(names); i++) {
        value = strcmp(value, names[i][0]) == 0 ? names[i][1] : value;
    }
    if (!s2d_parse_hex_color(value, color)) {
        return false;
    }
    *color = color->a == 0 ? (s2d_color){UINT8_MAX, UINT8_MAX, UINT8_MAX, 0} : *color; /* all zero would be no colour */
    return true;
}

/* NULL, or else what the value should have been. */
static const char *read_value(value_type type, const char *value, s2d_text_span *span) {
    double number = 0;
    if (type == LINK) {
        span->link = value;
        return value ? NULL : "a value, as in [link=shop]";
    }
    if (type == COLOR) {
        return value && read_color(value, &span->color) ? NULL : "a colour, such as red, #f80 or #ff8800c0";
    }
    if (!value && (type == WAVE || type == SHAKE)) {
        return NULL;
    }
    const bool is_number = value && s2d_parse_number(value, &number);
    if (type == WEIGHT) {
        span->weight = is_number && number >= 1 && number <= 1000 ? (int)number : 0;
        return span->weight ? NULL : "a number from 1 to 1000";
    }
    if (!is_number || !(number >= 0 && number <= 1e6) || (type == SIZE && (float)number == 0)) {
        return type == SIZE ? "a number above 0, up to 1000000" : "a number from 0 to 1000000";
    }
    *(type == SIZE ? &span->size : type == WAVE ? &span->wave : &span->shake) = (float)number;
    return NULL;
}

typedef struct tag {
    size_t at; /* its bracket */
    const char *name, *value;
    size_t span;
} tag;

typedef struct reader {
    s2d_text_store *store;
    const char *source, *twin, *call;
    s2d_markup *markup;
    size_t length; /* of the text so far */
    char *words;   /* a copy of the source, in which names and values are terminated */
    tag open[S2D_MAX_SPAN_DEPTH];
    size_t depth;
} reader;

static S2D_PRINTF(4, 5) bool fail_at(const char *call, const char *source, size_t at, const char *format, ...) {
    size_t line = 1, column = 1;
    for (size_t i = 0; i < at; i++) {
        line += source[i] == '\n';
        column = source[i] == '\n' ? 1 : column + ((source[i] & 0xC0) != 0x80);
    }
    char cause[300];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return s2d_fail(call, "line %zu, column %zu of the markup: %s", line, column, cause);
}

#define FAIL(in, at, ...) fail_at((in)->call, (in)->source, at, __VA_ARGS__)

static bool is_bracket(const reader *in, size_t at, char bracket) {
    return in->source[at] == bracket && (!in->twin || in->twin[at] != bracket);
}

static bool close_tag(reader *in, tag closing) {
    if (in->depth == 0 || closing.value) {
        return FAIL(in, closing.at, "[/%s] %s", closing.name, closing.value ? "takes no value" : "ends no tag");
    }
    const tag *opening = &in->open[--in->depth];
    if (closing.name[0] && strcmp(closing.name, opening->name) != 0) {
        return FAIL(in, closing.at, "[/%s] comes where [%s] must end first", closing.name, opening->name);
    }
    s2d_text_span *span = &in->markup->spans.items[opening->span];
    span->length = in->length - span->start;
    return true;
}

static bool open_tag(reader *in, tag opening) {
    const builtin_tag *builtin = find_builtin_tag(opening.name);
    const defined_tag *defined = s2d_string_map_get(&in->store->tags_by_name, opening.name);
    if (!builtin && !defined) {
        return FAIL(in, opening.at, "there is no tag [%s]: define it, or write [[ for a bracket", opening.name);
    }
    s2d_text_span span = defined ? defined->span.items[0] : builtin->span;
    const char *wanted = builtin && builtin->value != NO_VALUE ? read_value(builtin->value, opening.value, &span)
                         : opening.value                       ? "no value"
                                                               : NULL;
    if (wanted) {
        return FAIL(in, opening.at, "[%s] takes %s", opening.name, wanted);
    }
    if (in->depth == S2D_MAX_SPAN_DEPTH) {
        return FAIL(in, opening.at, "tags nest more than %d deep", S2D_MAX_SPAN_DEPTH);
    }
    span.start = in->length;
    opening.span = in->markup->spans.count;
    if (span.picture) {
        static const char object[] = "\xEF\xBF\xBC"; /* no longer than the shortest tag */
        span.length = sizeof object - 1;
        memcpy(in->markup->text + in->length, object, span.length);
        in->length += span.length;
    } else {
        in->open[in->depth++] = opening;
    }
    return S2D_PUSH(&in->store->hooks->allocator, &in->markup->spans, span) || s2d_fail_within(in->call);
}

/* Moves `*at` from its opening bracket to its closing one. */
static bool read_tag(reader *in, size_t *at) {
    const bool closes = in->source[*at + 1] == '/';
    const size_t start = *at + 1 + closes, end_of_name = start + strspn(in->source + start, name_letters);
    tag found = {.at = *at, .name = in->words + start};
    size_t end = end_of_name;
    if (in->source[end] == '=') {
        found.value = in->words + end + 1;
        while (in->source[end] && !is_bracket(in, end, ']') && !is_bracket(in, end, '[')) {
            end++;
        }
    }
    if (!is_bracket(in, end, ']') || end_of_name - start > S2D_MAX_TAG_BYTES || (end_of_name == start && !closes)) {
        return FAIL(in, *at, "%s",
                    found.value ? "this tag lacks its ]" : "this [ starts no tag: write [[ for a bracket");
    }
    in->words[end_of_name] = in->words[end] = '\0';
    *at = end;
    return closes ? close_tag(in, found) : open_tag(in, found);
}

bool s2d_read_markup(s2d_text_store *store, const char *source, const char *twin, s2d_markup *markup,
                     const char *call) {
    const size_t length = strlen(source);
    *markup = (s2d_markup){0};
    if (!s2d_check_text_length(length, call)) {
        return false;
    }
    markup->text = s2d_reallocate(&store->hooks->allocator, NULL, length + 1, 2);
    if (!markup->text) {
        return s2d_fail_within(call);
    }
    reader in = {store, source, twin, call, markup, .words = memcpy(markup->text + length + 1, source, length + 1)};
    for (size_t at = 0; at < length; at++) {
        const bool opens = is_bracket(&in, at, '[');
        if (!opens || is_bracket(&in, at + 1, '[')) {
            markup->text[in.length++] = source[at];
            at += opens;
        } else if (!read_tag(&in, &at)) {
            return false;
        }
    }
    markup->text[in.length] = '\0';
    return in.depth == 0 || FAIL(&in, in.open[in.depth - 1].at, "[%s] never ends", in.open[in.depth - 1].name);
}

void s2d_markup_free(const s2d_allocator *allocator, s2d_markup *markup) {
    s2d_free(allocator, markup->text);
    S2D_FREE_ARRAY(allocator, &markup->spans);
}

char *s2d_make_twin_format(const s2d_allocator *allocator, const char *format, const char *call) {
    for (const char *bracket = strchr(format, '['); bracket; bracket = strchr(bracket + 1 + (bracket[1] == '['), '[')) {
        const char *name = bracket + 1 + (bracket[1] == '/');
        if (name[strspn(name, name_letters)] == '%') {
            fail_at(call, format, (size_t)(bracket - format), "a value cannot name a tag: write [[ for a bracket");
            return NULL;
        }
    }
    char *twin = s2d_copy_text(allocator, format, strlen(format));
    for (char *bracket = twin ? strpbrk(twin, "[]") : NULL; bracket; bracket = strpbrk(bracket, "[]")) {
        *bracket = '|';
    }
    if (!twin) {
        s2d_fail_within(call);
    }
    return twin;
}
