/* The tags and slices in the "meta" of Aseprite's JSON. They are listed sprite by sprite, and count their own sprite's
 * frames, but do not say which sprite that is. */
#include "base/geometry.h"
#include "base/search.h"
#include "formats/atlas/aseprite_runs.h"
#include "formats/atlas/readers.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#define NO_SPRITE SIZE_MAX

/* A tag or a slice. */
typedef struct meta_item {
    const s2d_element *element;
    s2d_atlas_tag tag; /* of a slice, only the name */
    int from, to;      /* a tag's frame numbers, or the lowest and highest of a slice's keys */
    size_t sprite;
} meta_item;

typedef struct item_list {
    meta_item *items;
    size_t count;
    bool are_tags;
} item_list;

typedef struct sheet {
    s2d_atlas_data *data;
    size_t first_region, frame_count;
    size_t *indices; /* first_region, first_region + 1 and so on: every tag points into these */
    s2d_frame_runs frames;
    item_list tags, slices;
} sheet;

/* ---- Reading ---- */

static bool read_direction(const s2d_element *tag, s2d_play_direction *direction) {
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *name = names[0];
    if (!s2d_field_text(tag, "direction", &name)) {
        return false;
    }
    for (size_t i = 0; i < S2D_COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            *direction = (s2d_play_direction)(S2D_PLAY_FORWARD + i);
            return true;
        }
    }
    return s2d_element_fail(tag, "the direction \"%.40s\" is not forward, reverse, pingpong or pingpong_reverse", name);
}

static bool read_tag(meta_item *item) {
    const s2d_element *element = item->element;
    return s2d_field_require(element, "from") && s2d_field_require(element, "to") &&
           s2d_field_int(element, "from", 0, INT_MAX / 2, &item->from) &&
           s2d_field_int(element, "to", item->from, INT_MAX / 2, &item->to) &&
           read_direction(element, &item->tag.direction) &&
           s2d_field_int(element, "repeat", 0, INT_MAX, &item->tag.passes);
}

static bool read_key_range(meta_item *item) {
    const s2d_element *keys = s2d_element_field(item->element, "keys");
    bool read = s2d_field_require(item->element, "keys") && s2d_atlas_expect(keys, S2D_ELEMENT_ARRAY);
    for (const s2d_element *key = read ? keys->first : NULL; read && key; key = key->next) {
        int frame = 0;
        read = s2d_field_int(key, "frame", 0, INT_MAX / 2, &frame);
        item->from = key == keys->first || frame < item->from ? frame : item->from;
        item->to = frame > item->to ? frame : item->to;
    }
    return read;
}

static bool read_items(s2d_atlas_data *data, const s2d_element *array, item_list *list) {
    if (!array || !s2d_atlas_expect(array, S2D_ELEMENT_ARRAY)) {
        return !array;
    }
    list->items = s2d_atlas_allocate(data, array->count, sizeof *list->items);
    bool read = list->items != NULL;
    for (const s2d_element *element = array->first; read && element; element = element->next) {
        meta_item *item = &list->items[list->count++];
        *item = (meta_item){.element = element, .tag.name = ""};
        read = s2d_field_text(element, "name", &item->tag.name) && (list->are_tags ? read_tag : read_key_range)(item);
    }
    return read;
}

/* ---- Which sprite each belongs to ---- */

typedef enum evidence { BY_LENGTH = 1, BY_TITLE = 2 } evidence;

static int last_number(const sheet *s, const s2d_frame_run *run) {
    return s->frames.numbers[run->first + run->count - 1];
}

static bool fits(const sheet *s, const meta_item *item, const s2d_frame_run *run, bool is_tag) {
    /* A run of one tag says nothing of its sprite's length, but shows that the sprite has that tag. */
    return run->tag.length ? !is_tag || s2d_name_has_part(item->tag.name, run->tag) : item->to <= last_number(s, run);
}

/* The longest title that a name starts or ends with, as --tagname-format can make it. It may be empty. */
static s2d_name_part title_in(const sheet *s, const char *name) {
    s2d_name_part longest = {"", 0};
    for (size_t i = 0; i < s->frames.runs.count; i++) {
        const s2d_name_part title = s->frames.runs.items[i].title;
        longest = title.length > longest.length && s2d_name_has_part(name, title) ? title : longest;
    }
    return longest;
}

/* The lowest sprite from `bound` up that an item may belong to, or with `down` the highest from there down. */
static size_t find_sprite(const sheet *s, const meta_item *item, bool is_tag, unsigned used, size_t bound, bool down) {
    const s2d_name_part title = used & BY_TITLE ? title_in(s, item->tag.name) : (s2d_name_part){"", 0};
    for (size_t i = 0; i < s->frames.runs.count; i++) {
        const s2d_frame_run *run = &s->frames.runs.items[down ? s->frames.runs.count - 1 - i : i];
        if ((down ? run->sprite <= bound : run->sprite >= bound) &&
            (!(used & BY_LENGTH) || fits(s, item, run, is_tag)) &&
            (title.length == 0 || s2d_same_name_part(title, run->title))) {
            return run->sprite;
        }
    }
    return NO_SPRITE;
}

/* Whether two items cannot be of one sprite. A sprite's tags come by their first frame, and then the longest first. */
static bool are_apart(const item_list *list, size_t earlier, size_t later) {
    const meta_item *a = &list->items[earlier], *b = &list->items[later];
    const bool plays_alike = a->tag.direction == b->tag.direction && a->tag.passes == b->tag.passes;
    const bool starts_over =
        b->from < a->from || (b->from == a->from && (b->to > a->to || (b->to == a->to && plays_alike)));
    return (list->are_tags && later == earlier + 1 && starts_over) || strcmp(a->tag.name, b->tag.name) == 0;
}

/* Gives each item the earliest sprite that the evidence allows, or with `down` the latest. False if it allows none. */
static bool bound_sprites(const sheet *s, const item_list *list, unsigned used, bool down, size_t *sprites) {
    for (size_t step = 0; step < list->count; step++) {
        const size_t i = down ? list->count - 1 - step : step;
        size_t bound = down ? NO_SPRITE : 0;
        for (size_t k = down ? i + 1 : 0; k < (down ? list->count : i); k++) {
            const size_t limit = down ? sprites[k] - are_apart(list, i, k) : sprites[k] + are_apart(list, k, i);
            bound = (down ? limit < bound : limit > bound) ? limit : bound;
        }
        sprites[i] = find_sprite(s, &list->items[i], list->are_tags, used, bound, down);
        if (sprites[i] == NO_SPRITE) {
            return false;
        }
    }
    return true;
}

/* Uses as much of the evidence as is consistent. An item's sprite is known if its earliest is also its latest. */
static bool assign_sprites(const sheet *s, const item_list *list) {
    static const unsigned trials[] = {BY_TITLE | BY_LENGTH, BY_TITLE, BY_LENGTH, 0};
    if (list->count == 0 || s->frames.runs.items[s->frames.runs.count - 1].sprite == 0) {
        return true;
    }
    size_t *earliest = s2d_atlas_allocate(s->data, 2 * list->count, sizeof *earliest);
    if (!earliest) {
        return false;
    }
    size_t *latest = earliest + list->count;
    bool ordered = false;
    for (size_t i = 0; !ordered && i < S2D_COUNT_OF(trials); i++) {
        ordered = bound_sprites(s, list, trials[i], false, earliest) && bound_sprites(s, list, trials[i], true, latest);
    }
    for (size_t i = 0; i < list->count; i++) {
        meta_item *item = &list->items[i];
        if (!ordered) {
            earliest[i] = find_sprite(s, item, list->are_tags, BY_TITLE, 0, false);
            latest[i] = find_sprite(s, item, list->are_tags, BY_TITLE, NO_SPRITE, true);
        }
        item->sprite = earliest[i] == latest[i] ? earliest[i] : NO_SPRITE;
        if (item->sprite == NO_SPRITE) {
            s2d_element_warn(s->data->hooks, item->element,
                             "\"%s\" is left out: the file does not show which of its sprites has it. Start its name "
                             "with the sprite's%s, or export each sprite alone",
                             item->tag.name, list->are_tags ? ", as --tagname-format {title}-{tag} does" : "");
        }
    }
    return true;
}

static bool has_default_names(const sheet *s) {
    return strstr(s->data->regions.items[s->first_region].entry.name, ".ase") != NULL;
}

/* Whether the names do not number the frames: they count no two, or count from each tag's start as {tagframe} does, so
 * that the tags fit the file but none of its runs. */
static bool names_mislead(const sheet *s) {
    const s2d_frame_run *runs = s->frames.runs.items;
    int highest = 0;
    bool any_tagged = false, fit_file = true, fit_runs = true, any_apart = false;
    for (size_t i = 0; i < s->frames.runs.count; i++) {
        any_tagged = any_tagged || runs[i].tag.length > 0;
        highest = last_number(s, &runs[i]) > highest ? last_number(s, &runs[i]) : highest;
    }
    for (size_t i = 0; i < s->tags.count; i++) {
        fit_file = fit_file && (size_t)s->tags.items[i].to < s->frame_count;
        fit_runs = fit_runs && s->tags.items[i].to <= highest;
        any_apart = any_apart || (i > 0 && are_apart(&s->tags, i - 1, i));
    }
    const bool all_single = s->frames.runs.count == s->frame_count;
    return !any_tagged && ((all_single && !has_default_names(s)) || (fit_file && !fit_runs && !any_apart));
}

static void use_file_order(sheet *s) {
    s->frames.runs.count = 1;
    s->frames.runs.items[0] = (s2d_frame_run){.count = s->frame_count};
    for (size_t i = 0; i < s->frame_count; i++) {
        s->frames.numbers[i] = (int)i;
    }
}

/* A name format such as {frame1} counts from another number than 0. But so does --ignore-empty seem to, after empty
 * frames: that is likelier with the default format, and certain if a tag reaches the last number. */
static void count_from_zero(const sheet *s) {
    int lowest = INT_MAX, highest = 0, from = INT_MAX, to = -1;
    for (size_t i = 0; i < s->frame_count; i++) {
        lowest = s->frames.numbers[i] < lowest ? s->frames.numbers[i] : lowest;
        highest = s->frames.numbers[i] > highest ? s->frames.numbers[i] : highest;
    }
    for (size_t i = 0; i < s->tags.count; i++) {
        from = s->tags.items[i].from < from ? s->tags.items[i].from : from;
        to = s->tags.items[i].to > to ? s->tags.items[i].to : to;
    }
    const bool shifted = has_default_names(s) ? from == 0 && to == highest - lowest : to < highest;
    for (size_t i = 0; shifted && i < s->frame_count; i++) {
        s->frames.numbers[i] -= lowest;
    }
}

/* A run of one tag, from --tag or --split-tags, counts from that tag's first frame. */
static void count_from_tags(const sheet *s) {
    for (size_t i = 0; i < s->frames.runs.count; i++) {
        const s2d_frame_run *run = &s->frames.runs.items[i];
        const meta_item *own = NULL;
        for (size_t k = 0; run->tag.length > 0 && k < s->tags.count; k++) {
            const meta_item *tag = &s->tags.items[k];
            if (tag->sprite == run->sprite && s2d_name_has_part(tag->tag.name, run->tag) &&
                (!own || strlen(tag->tag.name) < strlen(own->tag.name))) {
                own = tag;
            }
        }
        const bool counts_from_tag =
            own && (s->frames.numbers[run->first] < own->from || last_number(s, run) < own->to);
        for (size_t k = 0; counts_from_tag && k < run->count; k++) {
            s->frames.numbers[run->first + k] += own->from;
        }
    }
}

static bool number_frames(sheet *s) {
    enum { MOST_COMPARISONS = 1 << 26 };
    if (!s2d_find_frame_runs(s->data, s->first_region, &s->frames)) {
        return false;
    }
    if (names_mislead(s)) {
        use_file_order(s);
    }
    uint64_t items = s->tags.count;
    for (size_t i = 0; i < s->slices.count; i++) {
        items += 1 + s2d_element_field(s->slices.items[i].element, "keys")->count;
    }
    const uint64_t runs = s->frames.runs.count;
    if (runs > 1 && (runs + s->tags.count + s->slices.count) * items > MOST_COMPARISONS) {
        return s2d_fail(s->data->path, "too many sprites, tags and slices to tell which belong together: export fewer");
    }
    count_from_zero(s);
    if (!assign_sprites(s, &s->tags) || !assign_sprites(s, &s->slices)) {
        return false;
    }
    count_from_tags(s);
    return true;
}

/* ---- Tags ---- */

/* The first frame of a run with that number or a higher one, or the run's end. */
static size_t find_frame(const sheet *s, const s2d_frame_run *run, int number) {
    size_t low = run->first;
    S2D_LOWER_BOUND(low, run->first + run->count, s->frames.numbers[middle] < number);
    return low;
}

/* A tag that ends after its sprite's last frame has lost empty ones if the numbers have gaps. Else it was cut off. */
static bool is_cut_off(const sheet *s, const meta_item *item) {
    for (size_t i = 0; i < s->frames.runs.count; i++) {
        const s2d_frame_run *run = &s->frames.runs.items[i];
        if (run->sprite == item->sprite &&
            (item->to <= last_number(s, run) || (size_t)last_number(s, run) >= run->count)) {
            return false;
        }
    }
    return true;
}

static bool is_own_or_inner_tag(const sheet *s, const s2d_frame_run *run, const meta_item *item) {
    return s2d_name_has_part(item->tag.name, run->tag) ||
           (s->frames.numbers[run->first] <= item->from && item->to <= last_number(s, run));
}

static bool add_layer_tag(s2d_atlas_data *data, s2d_atlas_tag tag, s2d_name_part layer) {
    const size_t size = strlen(tag.name) + layer.length + 3;
    char *name = s2d_atlas_allocate(data, size, 1);
    if (name) {
        (void)snprintf(name, size, "%s (%.*s", tag.name, (int)layer.length, layer.text);
    }
    tag.name = name;
    return name && s2d_atlas_add_tag(data, (s2d_tag_data){.tag = tag});
}

/* With --split-layers, the plain name is the first layer's, and "name (layer)" each layer's. */
static bool add_tag(const sheet *s, const meta_item *item) {
    const bool cut_off = is_cut_off(s, item);
    const s2d_frame_run *previous = NULL;
    bool added = true;
    for (size_t i = 0; added && i < s->frames.runs.count; i++) {
        const s2d_frame_run *run = &s->frames.runs.items[i];
        const size_t first = find_frame(s, run, item->from), end = find_frame(s, run, item->to + 1);
        if (run->sprite != item->sprite || first == end ||
            (run->tag.length > 0 ? !is_own_or_inner_tag(s, run, item) : cut_off)) {
            continue;
        }
        if (previous && !s2d_same_name_part(previous->tag, run->tag)) {
            break;
        }
        s2d_atlas_tag tag = item->tag;
        tag.frames = s->indices + first;
        tag.frame_count = end - first;
        added = (previous || s2d_atlas_add_tag(s->data, (s2d_tag_data){.tag = tag})) &&
                (run->layer.length == 0 || s->frames.runs.count == 1 || add_layer_tag(s->data, tag, run->layer));
        previous = run;
    }
    /* Aseprite lists every tag even when it exports only some frames. */
    if (!previous && item->sprite != NO_SPRITE) {
        s2d_element_warn(s->data->hooks, item->element,
                         "the tag \"%s\" is left out: the file lacks its frames %d to %d%s", item->tag.name, item->from,
                         item->to,
                         s->frames.runs.items[0].tag.length > 0
                             ? ""
                             : ". If the export starts after the sprite's first frame, the other tags are wrong too");
    }
    return added;
}

/* ---- Slices ---- */

/* The part of a frame that lies in `bounds`. Trimming may have taken some or all of it. */
static s2d_frame_desc cut_frame(const s2d_frame_desc *whole, s2d_rect bounds) {
    const s2d_rect rect = whole->rect;
    const s2d_vec2 trim = s2d_frame_desc_get_trim(whole);
    const s2d_box wanted = s2d_box_of_rect((s2d_rect){bounds.x - trim.x, bounds.y - trim.y, bounds.w, bounds.h});
    const s2d_rect part = s2d_rect_of_box(s2d_box_intersection(wanted, (s2d_box){0, 0, rect.w, rect.h}));
    s2d_frame_desc desc = {.turn = whole->turn, .source_size = {bounds.w, bounds.h}, .scale = whole->scale};
    desc.rect = whole->turn == S2D_TURN_CW
                    ? (s2d_rect){rect.x + rect.h - part.y - part.h, rect.y + part.x, part.w, part.h}
                    : (s2d_rect){rect.x + part.x, rect.y + part.y, part.w, part.h};
    s2d_frame_desc_set_trim(&desc, part.x - wanted.x0, part.y - wanted.y0);
    return desc;
}

bool s2d_atlas_add_slice_key(s2d_atlas_data *data, s2d_slice_data key, s2d_rect center, const s2d_vec2 *pivot) {
    const s2d_region_data *whole = &data->regions.items[key.slice.first_frame];
    key.region = (s2d_region_data){.entry.name = key.slice.name,
                                   .desc = cut_frame(&whole->desc, key.slice.bounds),
                                   .triangles = whole->triangles,
                                   .triangle_count = whole->triangle_count,
                                   .page = whole->page};
    s2d_frame_desc_set_center(&key.region.desc, center);
    if (pivot) {
        s2d_frame_desc_set_pivot(&key.region.desc, pivot->x, pivot->y);
    }
    return S2D_PUSH(&data->arena.allocator, &data->slices, key) || s2d_fail_within(data->path);
}

static bool add_key(const sheet *s, const s2d_frame_run *run, const s2d_element *key, const char *name) {
    s2d_atlas_data *data = s->data;
    const s2d_element *pivot = s2d_element_field(key, "pivot");
    s2d_slice_data made = {.slice.name = name, .end_frame = s->first_region + run->first + run->count};
    s2d_rect *bounds = &made.slice.bounds;
    int number = 0, next_number = 0;
    if (!s2d_field_int(key, "frame", 0, INT_MAX, &number) ||
        !s2d_field_int(key->next, "frame", 0, INT_MAX, &next_number) || !s2d_field_require(key, "bounds") ||
        !s2d_read_json_rect(s2d_element_field(key, "bounds"), bounds)) {
        return false;
    }
    s2d_rect center = {0, 0, bounds->w, bounds->h};
    s2d_vec2 point = {0, 0};
    if (!s2d_read_json_rect(s2d_element_field(key, "center"), &center) || !s2d_field_float(pivot, "x", &point.x) ||
        !s2d_field_float(pivot, "y", &point.y)) {
        return false;
    }
    const size_t frame = find_frame(s, run, number);
    if (frame == run->first + run->count || (number < next_number && next_number <= s->frames.numbers[frame])) {
        return true; /* none of the frames that it holds for was exported */
    }
    made.slice.first_frame = s->first_region + frame;
    return s2d_atlas_add_slice_key(data, made, center, pivot ? &point : NULL);
}

void s2d_atlas_spread_only_slice(const s2d_atlas_data *data, size_t first_key) {
    size_t key = first_key;
    for (size_t i = data->slices.items[key].slice.first_frame; i < data->slices.items[first_key].end_frame; i++) {
        while (key + 1 < data->slices.count && data->slices.items[key + 1].slice.first_frame <= i) {
            key++;
        }
        const s2d_rect bounds = data->slices.items[key].slice.bounds;
        const s2d_frame_desc *part = &data->slices.items[key].region.desc;
        const s2d_borders edges = part->borders;
        s2d_frame_desc *desc = &data->regions.items[i].desc;
        if (part->has_pivot) {
            s2d_frame_desc_set_pivot(desc, bounds.x + part->pivot.x * bounds.w,
                                     bounds.y + (1 - part->pivot.y) * bounds.h);
        }
        if (edges.left + edges.right + edges.top + edges.bottom > 0) {
            s2d_frame_desc_set_center(desc, (s2d_rect){bounds.x + edges.left, bounds.y + edges.top,
                                                       bounds.w - edges.left - edges.right,
                                                       bounds.h - edges.top - edges.bottom});
        }
    }
}

static bool add_slice(const sheet *s, size_t index) {
    const meta_item *item = &s->slices.items[index];
    size_t rivals = 0;
    for (size_t i = 0; i < s->slices.count && rivals < 2; i++) {
        rivals += s->slices.items[i].sprite == item->sprite || s->slices.items[i].sprite == NO_SPRITE;
    }
    const char *name = s2d_atlas_copy_text(s->data, item->tag.name);
    bool added = name != NULL;
    for (size_t i = 0; added && i < s->frames.runs.count; i++) {
        const s2d_frame_run *run = &s->frames.runs.items[i];
        const size_t first_key = s->data->slices.count;
        const s2d_element *key = run->sprite == item->sprite ? s2d_element_field(item->element, "keys")->first : NULL;
        for (; added && key; key = key->next) {
            added = add_key(s, run, key, name);
        }
        if (added && rivals == 1 && s->data->slices.count > first_key) {
            s2d_atlas_spread_only_slice(s->data, first_key);
        }
    }
    return added;
}

bool s2d_read_aseprite_meta(s2d_atlas_data *data, const s2d_element *meta, size_t first_region) {
    sheet s = {.data = data,
               .first_region = first_region,
               .frame_count = data->regions.count - first_region,
               .tags.are_tags = true};
    if (!read_items(data, s2d_element_field(meta, "frameTags"), &s.tags) ||
        !read_items(data, s2d_element_field(meta, "slices"), &s.slices)) {
        return false;
    }
    if (s.tags.count + s.slices.count == 0 || s.frame_count == 0) {
        return true;
    }
    s.indices = s2d_atlas_allocate(data, s.frame_count, sizeof *s.indices);
    for (size_t i = 0; s.indices && i < s.frame_count; i++) {
        s.indices[i] = first_region + i;
    }
    bool read = s.indices && number_frames(&s);
    for (size_t i = 0; read && i < s.tags.count; i++) {
        read = add_tag(&s, &s.tags.items[i]);
    }
    for (size_t i = 0; read && i < s.slices.count; i++) {
        read = add_slice(&s, i);
    }
    S2D_FREE_ARRAY(&data->arena.allocator, &s.frames.runs);
    return read;
}
