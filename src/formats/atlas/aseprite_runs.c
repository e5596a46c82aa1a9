#include "formats/atlas/aseprite_runs.h"

#include "formats/atlas/readers.h"
#include "formats/number.h"

#include <stdlib.h>
#include <string.h>

enum { NO_NUMBER = -1, MOST_DIGITS = 6 };

static bool is_in_word(char c) {
    return s2d_is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80);
}

bool s2d_same_name_part(s2d_name_part a, s2d_name_part b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.text, b.text, a.length) == 0);
}

bool s2d_name_has_part(const char *name, s2d_name_part part) {
    const size_t length = strlen(name);
    if (part.length == 0 || part.length > length) {
        return false;
    }
    const char *tail = name + length - part.length;
    return (memcmp(name, part.text, part.length) == 0 && !is_in_word(name[part.length])) ||
           (tail > name && memcmp(tail, part.text, part.length) == 0 && !is_in_word(tail[-1]));
}

/* Takes from `stem` what follows the last space and `mark`. */
static s2d_name_part cut_part(s2d_name_part *stem, char mark) {
    for (size_t end = stem->length; end >= 2; end--) {
        if (stem->text[end - 2] == ' ' && stem->text[end - 1] == mark) {
            const s2d_name_part part = {stem->text + end, stem->length - end};
            stem->length = end - 2;
            return part;
        }
    }
    return (s2d_name_part){"", 0};
}

/* Returns the frame's number. */
static int parse_name(const char *name, s2d_frame_run *run) {
    const char *dot = strrchr(name, '.');
    const size_t end = dot && !s2d_is_digit(dot[1]) && !strpbrk(dot, " )") ? (size_t)(dot - name) : strlen(name);
    size_t start = end;
    while (start > 0 && end - start < MOST_DIGITS && s2d_is_digit(name[start - 1])) {
        start--;
    }
    const bool is_parted = start > 0 && strchr(" _-./", name[start - 1]);
    /* A tag of one frame has no number, so the digit of "hero #hit2" is the tag's own. */
    const bool numbered = start < end && (is_parted || !strstr(name, " #"));
    run->title = (s2d_name_part){name, numbered ? start - is_parted : end};
    run->tag = cut_part(&run->title, '#');
    if (run->title.length > 0 && name[run->title.length - 1] == ')') {
        run->layer = cut_part(&run->title, '(');
    }
    return numbered ? (int)strtol(name + start, NULL, 10) : NO_NUMBER;
}

static bool is_same_picture(const s2d_frame_run *a, const s2d_frame_run *b) {
    return s2d_same_name_part(a->layer, b->layer) && s2d_same_name_part(a->tag, b->tag);
}

/* Names may have a tag in them anywhere, so numbers that carry straight on are one run whatever the title. */
static bool continues(const s2d_frame_run *run, int last, const s2d_frame_run *next, int number) {
    if (number > 0 && number == last + 1 && s2d_same_name_part(run->layer, next->layer)) {
        return true;
    }
    return s2d_same_name_part(run->title, next->title) && is_same_picture(run, next) &&
           (number == NO_NUMBER ? last == NO_NUMBER : number > last);
}

bool s2d_find_frame_runs(s2d_atlas_data *data, size_t first_region, s2d_frame_runs *found) {
    const size_t count = data->regions.count - first_region;
    found->numbers = s2d_atlas_allocate(data, count, sizeof *found->numbers);
    int last = NO_NUMBER;
    for (size_t i = 0; found->numbers && i < count; i++) {
        s2d_frame_run *run = i ? &found->runs.items[found->runs.count - 1] : NULL;
        s2d_frame_run next = {.first = i, .count = 1};
        const int number = parse_name(data->regions.items[first_region + i].entry.name, &next);
        if (run && continues(run, last, &next, number)) {
            found->numbers[i] = number == NO_NUMBER ? (int)run->count : number;
            run->count++;
        } else {
            found->numbers[i] = number == NO_NUMBER ? 0 : number;
            next.sprite =
                run ? run->sprite + (!s2d_same_name_part(run->title, next.title) || is_same_picture(run, &next)) : 0;
            if (!S2D_PUSH(&data->arena.allocator, &found->runs, next)) {
                return s2d_fail_within(data->path);
            }
        }
        last = number;
    }
    return found->numbers != NULL;
}
