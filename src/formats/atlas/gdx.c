/* libGDX's and Spine's text, old and new: a line with a name starts a page or a region, and "key: values" follow. */
#include "base/search.h"
#include "formats/atlas/readers.h"
#include "formats/number.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Those before SIZE belong to regions alone, and those after it to pages alone. */
typedef enum gdx_key {
    BOUNDS,
    OFFSETS,
    XY,
    ORIG,
    OFFSET,
    SPLIT,
    PAD,
    INDEX,
    ROTATE,
    SIZE,
    SCALE,
    FILTER,
    PMA,
    FORMAT,
    REPEAT,
    OTHER_KEY,
    NO_KEY
} gdx_key;

static const struct {
    const char *name;
    size_t numbers;
} keys[OTHER_KEY] = {{"bounds", 4}, {"offsets", 4}, {"xy", 2},    {"orig", 2},   {"offset", 2},
                     {"split", 4},  {"pad", 4},     {"index", 1}, {"rotate", 1}, {"size", 2},
                     {"scale", 1},  {"filter", 0},  {"pma", 0},   {"format", 0}, {"repeat", 0}};

typedef struct gdx_line {
    const char *text, *value; /* trimmed. `text` is NULL at the end of the file */
    gdx_key key;
    uint32_t number;
    bool after_blank;
} gdx_line;

typedef struct gdx_section {
    gdx_line name;
    bool is_region, has[OTHER_KEY];
    float numbers[OTHER_KEY][4];
    const char *values[OTHER_KEY];
} gdx_section;

typedef struct indexed_region {
    const char *name; /* without its index */
    int index;
    size_t region;
} indexed_region;

typedef struct gdx_reader {
    s2d_atlas_data *data;
    char *rest;
    gdx_line line, next;
    float scale; /* of the last page */
    bool has_page;
    S2D_ARRAY(indexed_region) indexed;
} gdx_reader;

static S2D_PRINTF(3, 4) bool fail_at(const gdx_reader *reader, const gdx_line *line, const char *format, ...) {
    s2d_error cause;
    s2d_error place;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    (void)snprintf(place.message, sizeof place.message, "%s:%u", reader->data->path, line->number);
    return s2d_fail(place.message, "%s", cause.message);
}

static void find_key(gdx_line *line) {
    const char *colon = strchr(line->text, ':');
    line->key = colon && colon[1] != '\\' && colon[1] != '/' ? OTHER_KEY : NO_KEY; /* a drive letter is no key */
    for (size_t i = 0; line->key == OTHER_KEY && i < S2D_COUNT_OF(keys); i++) {
        const size_t length = strlen(keys[i].name);
        if (strncmp(line->text, keys[i].name, length) == 0 && s2d_skip_space(line->text + length) == colon) {
            line->key = (gdx_key)i;
            line->value = s2d_skip_space(colon + 1);
        }
    }
}

static void advance(gdx_reader *reader) {
    reader->line = reader->next;
    gdx_line *next = &reader->next;
    *next = (gdx_line){.key = NO_KEY, .number = next->number};
    while (*reader->rest && !next->text) {
        char *start = reader->rest + strspn(reader->rest, " \t");
        char *end = start + strcspn(start, "\n");
        reader->rest = end + (*end == '\n');
        while (end > start && s2d_is_space(end[-1])) {
            end--;
        }
        *end = '\0';
        next->number++;
        next->after_blank = next->after_blank || end == start;
        next->text = end > start ? start : NULL;
    }
    if (next->text) {
        find_key(next);
    }
}

static bool read_field(const gdx_reader *reader, gdx_section *section) {
    const gdx_line *line = &reader->line;
    if (section->has[line->key]) {
        return fail_at(reader, line, "\"%.60s\" has a second %s", section->name.text, keys[line->key].name);
    }
    section->has[line->key] = true;
    section->values[line->key] = line->value;
    if (line->key == ROTATE && (strcmp(line->value, "true") == 0 || strcmp(line->value, "false") == 0)) {
        section->numbers[ROTATE][0] = line->value[0] == 't' ? 90 : 0;
        return true;
    }
    const size_t count = keys[line->key].numbers;
    const char *text = line->value;
    for (size_t i = 0; text && i < count; i++) {
        double number = 0;
        text = s2d_scan_number(text, &number);
        text = text && fabs(number) <= 1e9 ? s2d_skip_space(text) : NULL;
        text = text && *text == (i + 1 < count ? ',' : '\0') ? text + 1 : NULL;
        section->numbers[line->key][i] = text ? (float)number : 0;
    }
    return text || fail_at(reader, line, "expected %zu number%s for %s, not \"%.60s\"", count, count > 1 ? "s" : "",
                           keys[line->key].name, line->value);
}

/* A line with an unknown key is a field of the game's own, unless what follows shows it to be a name with a colon. */
static bool is_name(const gdx_reader *reader, const gdx_section *section) {
    const gdx_key next = reader->next.key;
    return reader->line.key == NO_KEY ||
           (reader->line.key == OTHER_KEY && next < SIZE &&
            (!section->is_region || section->has[next] || (next == INDEX && section->has[BOUNDS])));
}

static bool read_section(gdx_reader *reader, gdx_section *section) {
    const gdx_key first = reader->next.key;
    *section = (gdx_section){.name = reader->line};
    section->is_region =
        first < SIZE || (reader->has_page && !reader->line.after_blank && (first == SIZE || first >= OTHER_KEY));
    for (advance(reader); reader->line.text && !is_name(reader, section); advance(reader)) {
        if (reader->line.key != OTHER_KEY && !read_field(reader, section)) {
            return false;
        }
    }
    return true;
}

static bool add_page(gdx_reader *reader, const gdx_section *section) {
    const char *filter = section->has[FILTER] ? section->values[FILTER] : "";
    const char *magnify = strchr(filter, ',');
    const char *pma = section->has[PMA] ? section->values[PMA] : "false";
    reader->scale = section->has[SCALE] ? section->numbers[SCALE][0] : 1;
    reader->has_page = true;
    if (reader->scale < 1e-6F || (strcmp(pma, "true") != 0 && strcmp(pma, "false") != 0)) {
        return fail_at(reader, &section->name, "the page's scale must be above 0, and its pma true or false");
    }
    return s2d_atlas_add_page(reader->data, (s2d_page_data){.image = section->name.text,
                                                            .width = (int)section->numbers[SIZE][0],
                                                            .height = (int)section->numbers[SIZE][1],
                                                            .nearest = magnify && strstr(magnify, "Nearest"),
                                                            .mipmaps = strstr(filter, "MipMap") != NULL,
                                                            .premultiplied = pma[0] == 't'});
}

/* The new form gives four numbers under one key, and the old form two under each of two. */
static s2d_rect get_rect(const gdx_section *section, gdx_key both, gdx_key corner, gdx_key size) {
    const float *first = section->numbers[section->has[both] ? both : corner];
    const float *second = section->has[both] ? first + 2 : section->numbers[size];
    return (s2d_rect){first[0], first[1], second[0], second[1]};
}

static void read_nine_patch(const gdx_section *section, s2d_region_data *region) {
    const float *split = section->numbers[SPLIT];
    float pad[4];
    for (size_t i = 0; i < 4; i++) {
        pad[i] = section->numbers[PAD][i] < 0 ? split[i] : section->numbers[PAD][i];
    }
    region->desc.borders = (s2d_borders){split[0], split[1], split[2], split[3]};
    region->entry.padding = (s2d_borders){pad[0], pad[1], pad[2], pad[3]};
    region->has_padding = section->has[PAD];
}

static bool name_with_index(gdx_reader *reader, int index, const char **name) {
    s2d_atlas_data *data = reader->data;
    const size_t size = strlen(*name) + 16;
    const indexed_region indexed = {*name, index, data->regions.count};
    char *full = s2d_atlas_allocate(data, size, 1);
    if (full) {
        (void)snprintf(full, size, "%s#%d", *name, index);
        *name = full;
    }
    return full && (S2D_PUSH(&data->arena.allocator, &reader->indexed, indexed) || s2d_fail_within(data->path));
}

static bool add_region(gdx_reader *reader, const gdx_section *section) {
    static const s2d_turn turns[] = {S2D_TURN_NONE, S2D_TURN_CCW, S2D_TURN_HALF, S2D_TURN_CW};
    const gdx_line *name = &section->name;
    const float degrees = section->numbers[ROTATE][0];
    if (!reader->has_page || !(section->has[BOUNDS] || (section->has[XY] && section->has[SIZE]))) {
        return fail_at(reader, name, "not a libGDX atlas, or a damaged one: the region \"%.60s\" has no %s", name->text,
                       reader->has_page ? "bounds" : "page above it");
    }
    if (degrees < 0 || fmodf(degrees, 90) != 0) {
        return fail_at(reader, name, "\"%.60s\" is rotated by %g degrees, not 0, 90, 180 or 270", name->text, degrees);
    }
    s2d_region_data region = {.entry.name = name->text, .line = name->number};
    s2d_frame_desc *desc = &region.desc;
    const s2d_rect trim = get_rect(section, OFFSETS, OFFSET, ORIG);
    desc->rect = get_rect(section, BOUNDS, XY, SIZE);
    desc->turn = turns[(int)degrees / 90 % 4];
    desc->scale = reader->scale;
    desc->source_size =
        trim.w != 0 || trim.h != 0 ? (s2d_vec2){trim.w, trim.h} : (s2d_vec2){desc->rect.w, desc->rect.h};
    s2d_frame_desc_set_trim(desc, trim.x, desc->source_size.y - desc->rect.h - trim.y);
    read_nine_patch(section, &region);
    const int index = section->has[INDEX] ? (int)section->numbers[INDEX][0] : -1;
    return (index < 0 || name_with_index(reader, index, &region.entry.name)) &&
           s2d_atlas_add_region(reader->data, region);
}

static int compare_indexed(const void *first, const void *second) {
    const indexed_region *a = first;
    const indexed_region *b = second;
    const int by_name = strcmp(a->name, b->name);
    return by_name ? by_name : a->index != b->index ? a->index - b->index : S2D_COMPARE(a->region, b->region);
}

/* The indexed regions of one name are an animation. */
static bool add_tags(gdx_reader *reader) {
    const size_t count = reader->indexed.count;
    indexed_region *indexed = reader->indexed.items;
    size_t *frames = s2d_atlas_allocate(reader->data, count, sizeof *frames);
    qsort(indexed, count, sizeof *indexed, compare_indexed);
    bool added = frames != NULL;
    for (size_t i = 0, first = 0; added && i < count; i++) {
        frames[i] = indexed[i].region;
        if (i + 1 == count || strcmp(indexed[i + 1].name, indexed[i].name) != 0) {
            const s2d_atlas_tag tag = {.name = indexed[i].name, .frames = frames + first, .frame_count = i + 1 - first};
            added = s2d_atlas_add_tag(reader->data, (s2d_tag_data){.tag = tag, .names_first_frame = true});
            first = i + 1;
        }
    }
    return added;
}

/* Each has one place, so this counts them long before reading them would. */
static size_t count_regions(const char *text) {
    size_t old_form = 0, new_form = 0;
    for (; text; text = strchr(text, '\n')) {
        text = s2d_skip_space(text);
        old_form += strncmp(text, "xy:", 3) == 0;
        new_form += strncmp(text, "bounds:", 7) == 0;
    }
    return old_form > new_form ? old_form : new_form;
}

bool s2d_read_gdx_atlas(s2d_atlas_data *data, char *text) { /* NOLINT(readability-non-const-parameter): it is written */
    if (!s2d_atlas_has_room(data, count_regions(text))) {
        return false;
    }
    const bool blank = *s2d_skip_space(text) == '\0';
    gdx_reader reader = {.data = data, .rest = text};
    advance(&reader);
    do { /* the format allows fields before the first page */
        advance(&reader);
    } while (reader.line.key != NO_KEY);
    bool read =
        reader.line.text || s2d_fail(data->path, blank ? "the file is empty" : "not an atlas: it names no page");
    while (read && reader.line.text) {
        gdx_section section;
        read = read_section(&reader, &section) && (section.is_region ? add_region : add_page)(&reader, &section);
    }
    read = read && (reader.indexed.count == 0 || add_tags(&reader));
    S2D_FREE_ARRAY(&data->arena.allocator, &reader.indexed);
    return read;
}
