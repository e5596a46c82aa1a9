/* Animations: their timelines, their curves, and the events and actions that become marks. */
#include "formats/dragonbones/reader.h"

#include "base/geometry.h"
#include "formats/number.h"

enum { MOST_FRAMES = 1 << 20, MOST_SEGMENTS = 256, EASE_SEGMENTS = 64 };

typedef struct animation_reader {
    db_reader *r;
    int frames;
    double frame_seconds;
    S2D_ARRAY(s2d_timeline_desc) timelines;
    S2D_ARRAY(s2d_skeleton_mark) marks;
} animation_reader;

/* What an event is about, unless it says. */
typedef struct subject {
    const char *bone;
    const db_slot *slot;
} subject;

typedef struct timeline_reader {
    animation_reader *a;
    const s2d_element *element;
    const char *list; /* the field that has its keys */
    s2d_timeline_desc desc;
    subject about;
    const db_mesh *mesh;
    bool has_marks;
    bool changes;  /* something, from the setup pose */
    int direction; /* of the last key's rotation */
    int display;   /* of the last key */
} timeline_reader;

static float seconds_at(const animation_reader *a, int frame) {
    return (float)(frame * a->frame_seconds);
}

/* ---- Marks ---- */

static bool add_play(animation_reader *a, const db_nest *nest, const char *name, float time, bool once) {
    db_reader *r = a->r;
    void *found = NULL;
    const bool looked = !name || s2d_db_find(r, (db_name){DB_ANIMATION, {nest->armature->name, name}}, &found);
    if (!found) {
        return looked;
    }
    /* An animation cannot give way to another at its very start. */
    const float soonest = nest == r->nest ? seconds_at(a, 1) / 16 : 0;
    const s2d_skeleton_mark mark = {s2d_max(time, soonest), s2d_db_join(r, nest->prefix, name), .plays = true,
                                    .once = once};
    return mark.name && DB_PUSH(r, &a->marks, mark);
}

/* An action about a slot or a bone is for the armatures that they hold. */
static bool add_action(animation_reader *a, subject about, const char *name, float time) {
    bool added = about.bone || about.slot || add_play(a, a->r->nest, name, time, false);
    for (const db_nest *child = a->r->nest->first_child; added && child; child = child->sibling) {
        const bool is_meant = about.slot ? child->holder == about.slot : child->holder->bone == about.bone;
        added = s2d_db_spend(a->r, 1, 1) && (!is_meant || add_play(a, child, name, time, false));
    }
    return added;
}

static bool read_event_data(db_reader *r, const s2d_element *event, s2d_skeleton_mark *mark) {
    const s2d_element *lists[] = {s2d_element_field(event, "ints"), s2d_element_field(event, "floats")};
    const s2d_element *texts = s2d_element_field(event, "strings");
    double *numbers = s2d_db_allocate(r, (size_t)(lists[0] ? lists[0]->count : 0) + (lists[1] ? lists[1]->count : 0),
                                      sizeof *numbers);
    const char **strings =
        numbers ? (const char **)s2d_db_allocate(r, texts ? texts->count : 0, sizeof *strings) : NULL;
    bool read = strings != NULL;
    for (size_t i = 0; read && i < S2D_COUNT_OF(lists); i++) {
        db_numbers checked;
        read = !lists[i] || s2d_db_numbers(r, event, lists[i]->name, &checked);
        const char *text = read && lists[i] && checked.count > 0 ? lists[i]->numbers : NULL;
        for (size_t k = 0; text && k < checked.count; k++) {
            s2d_scan_item(&text, &numbers[mark->number_count++]); /* an integer may not fit a float */
        }
    }
    for (const s2d_element *text = texts ? texts->first : NULL; read && text; text = text->next) {
        read = s2d_element_text(text, &strings[mark->string_count++]);
    }
    mark->numbers = numbers;
    mark->strings = strings;
    return read;
}

typedef enum action_type { PLAY = 0, EVENT = 10, SOUND = 11 } action_type;

static bool read_action(animation_reader *a, const s2d_element *element, action_type type, subject about, float time) {
    db_reader *r = a->r;
    const s2d_element *given = s2d_element_field(element, "type"), *played = s2d_element_field(element, "gotoAndPlay");
    s2d_skeleton_mark mark = {time, .name = element->text};
    void *bone = (void *)about.bone, *slot = (void *)about.slot;
    if (given && given->type == S2D_ELEMENT_NUMBER) {
        type = given->number == EVENT ? EVENT : given->number == SOUND ? SOUND : PLAY;
    } else if (given) {
        type = s2d_db_is_word(given->text, "frame") ? EVENT : s2d_db_is_word(given->text, "sound") ? SOUND : PLAY;
    }
    if (!s2d_element_text(played ? played : s2d_element_field(element, "name"), &mark.name) ||
        (s2d_element_field(element, "bone") && !s2d_db_find_named(r, DB_BONE, element, "bone", &bone)) ||
        (s2d_element_field(element, "slot") && !s2d_db_find_named(r, DB_SLOT, element, "slot", &slot))) {
        return false;
    }
    about = (subject){bone, slot};
    mark.bone = about.bone ? about.bone : about.slot ? about.slot->bone : "";
    mark.is_sound = type == SOUND;
    return played || type == PLAY ? add_action(a, about, mark.name, time)
                                  : read_event_data(r, element, &mark) && DB_PUSH(r, &a->marks, mark);
}

/* Each field is a name, or a list. Old converters wrote other things there, which mean nothing. */
static bool read_actions(animation_reader *a, const s2d_element *key, subject about, int frame) {
    static const struct {
        const char *name;
        action_type type;
    } fields[] = {{"event", EVENT}, {"sound", SOUND}, {"action", PLAY}, {"events", EVENT}, {"actions", PLAY}};
    bool read = true;
    for (size_t i = 0; read && frame <= a->frames && i < S2D_COUNT_OF(fields); i++) {
        const s2d_element *field = s2d_element_field(key, fields[i].name), *action = NULL;
        if (field && field->type == S2D_ELEMENT_STRING && field->text[0]) {
            read = read_action(a, field, fields[i].type, about, seconds_at(a, frame));
        } else if (field && field->type == S2D_ELEMENT_ARRAY) {
            read = s2d_db_list(key, fields[i].name, &action);
        }
        for (; read && action; action = action->next) {
            read = read_action(a, action, fields[i].type, about, seconds_at(a, frame));
        }
    }
    return read;
}

/* ---- Curves ---- */

static float cubic(const float *points, float t) {
    const float u = 1 - t;
    return u * u * (u * points[0] + 3 * t * points[2]) + t * t * (3 * u * points[4] + t * points[6]);
}

/* Bézier segments, as x and y of each point. Their two ends may have been left out. */
static float curve_at(db_numbers curve, float x) {
    const size_t hidden = curve.count % 3 == 1 ? 2 : 0, count = curve.count + 2 * hidden;
    size_t first = 0;
    while (first + 8 < count && curve.items[first + 6 - hidden] < x) {
        first += 6;
    }
    float points[8], low = 0, high = 1;
    for (size_t i = 0; i < 8; i++) {
        points[i] = first + i < hidden ? 0 : first + i - hidden < curve.count ? curve.items[first + i - hidden] : 1;
    }
    for (int i = 0; i < 16; i++) {
        *(cubic(points, (low + high) / 2) < x ? &low : &high) = (low + high) / 2;
    }
    return cubic(points + 1, (low + high) / 2);
}

/* Below 0 it eases in, up to 1 out, and up to 2 both ways, by that much. */
static float eased(float easing, float t) {
    const float curved = easing < 0    ? t * t
                         : easing <= 1 ? t * (2 - t)
                                       : (1 - cosf(t * (float)(180 * S2D_RADIANS_PER_DEGREE))) / 2;
    return t + (curved - t) * (easing <= 1 ? fabsf(easing) : easing - 1);
}

/* The runtime joins samples of a curve with lines, about one to a frame, so those are what the artist saw. */
static bool read_tween(db_reader *r, const s2d_element *element, int frames, s2d_timeline_key *key) {
    const float no_easing = -2;
    float easing = no_easing;
    db_numbers curve;
    const s2d_element *given = s2d_element_field(element, "tweenEasing");
    if ((given && strcmp(given->text, "NaN") != 0 && !s2d_element_float(given, &easing)) ||
        !s2d_db_numbers(r, element, "curve", &curve)) {
        return false;
    }
    if (curve.count > 0 && curve.count % 6 != 4 && (curve.count % 6 != 2 || curve.count < 8)) {
        return s2d_element_fail(s2d_element_field(element, "curve"), "%zu numbers make no Bezier curve", curve.count);
    }
    key->hold = frames == 0 || (curve.count == 0 && easing == no_easing);
    if (key->hold || (curve.count == 0 && easing == 0)) {
        return true;
    }
    const size_t segments = curve.count == 0             ? EASE_SEGMENTS
                            : frames + 2 < MOST_SEGMENTS ? (size_t)frames + 2
                                                         : MOST_SEGMENTS;
    float *samples =
        s2d_db_spend(r, segments, 16 + curve.count / 6) ? s2d_db_allocate(r, segments + 1, sizeof *samples) : NULL;
    for (size_t i = 1; samples && i <= segments; i++) {
        const float t = (float)i / (float)segments;
        samples[i] = i == segments ? 1 : curve.count > 0 ? curve_at(curve, t) : eased(easing, t);
    }
    key->curve = samples;
    key->curve_count = segments + 1;
    return samples != NULL;
}

/* ---- Keys ---- */

/* A key goes the shorter way round, unless the one before asks for a direction, and perhaps for more turns. */
static float unwind(timeline_reader *t, float degrees, float before) {
    if (t->direction == 0) {
        return before + s2d_db_normalize(degrees - before);
    }
    const int sign = t->direction > 0 ? 1 : -1;
    return degrees + 360 * (float)(t->direction - ((degrees - before) * (float)sign >= 0 ? sign : 0));
}

static bool read_bone_key(timeline_reader *t, const s2d_element *element, s2d_timeline_key *key) {
    const bool is_whole = strcmp(t->list, "frame") == 0, scales = t->desc.type == S2D_TIMELINE_SCALE;
    s2d_bone_pose pose = {.scale_x = 1, .scale_y = 1};
    int direction = 0;
    if (!(is_whole ? s2d_db_transform(element, &pose)
                   : s2d_field_float(element, "x", scales ? &pose.scale_x : &pose.x) &&
                         s2d_field_float(element, "y", scales ? &pose.scale_y : &pose.y) &&
                         s2d_field_float(element, "rotate", &pose.rotation) &&
                         s2d_field_float(element, "skew", &pose.skew)) ||
        !s2d_field_int(element, is_whole ? "tweenRotate" : "clockwise", INT16_MIN, INT16_MAX, &direction)) {
        return false;
    }
    key->x = scales ? pose.scale_x : pose.x;
    key->y = scales ? pose.scale_y : is_whole ? pose.y : -pose.y;
    key->degrees = t->desc.key_count > 0 ? unwind(t, pose.rotation, key[-1].degrees) : pose.rotation;
    key->skew = pose.skew;
    t->direction = direction;
    t->changes |= t->desc.type == S2D_TIMELINE_ROTATION ? key->degrees != 0 || key->skew != 0
                                                        : key->x != (float)scales || key->y != (float)scales;
    return true;
}

/* An armature starts afresh as it comes to be shown. */
static bool read_display_key(timeline_reader *t, const s2d_element *element, s2d_timeline_key *key) {
    const db_slot *slot = t->about.slot;
    const s2d_element *value = s2d_element_field(element, "value");
    const int before = t->display;
    t->display = 0;
    bool read = s2d_field_int(element, value && value->type != S2D_ELEMENT_OBJECT ? "value" : "displayIndex", INT16_MIN,
                              INT16_MAX, &t->display);
    key->attachment = (size_t)t->display < slot->display_count ? slot->attachments[t->display] : NULL;
    t->changes |= t->display != slot->display;
    const bool is_new = slot->nests > 0 && t->display != before;
    for (const db_nest *child = is_new ? t->a->r->nest->first_child : NULL; read && child; child = child->sibling) {
        read =
            s2d_db_spend(t->a->r, 1, 1) && (child->holder != slot || child->display != (size_t)t->display ||
                                            add_play(t->a, child, child->default_animation, key->time, key->time == 0));
    }
    return read;
}

static bool read_color_key(timeline_reader *t, const s2d_element *element, s2d_timeline_key *key) {
    const s2d_slot_desc *setup = &t->a->r->out->slots.items[t->about.slot->index];
    const s2d_element *value = s2d_element_field(element, "value");
    const bool read =
        s2d_db_color(value && value->type != S2D_ELEMENT_NUMBER ? value : s2d_element_field(element, "color"),
                     &key->color, &key->dark);
    t->changes |= memcmp(&key->color, setup->color, sizeof key->color) != 0 ||
                  memcmp(&key->dark, &setup->dark, sizeof key->dark) != 0;
    return read;
}

/* It gives only a stretch of the numbers, which may start at a y. */
static bool read_deform_key(timeline_reader *t, const s2d_element *element, s2d_timeline_key *key) {
    db_reader *r = t->a->r;
    const size_t count = r->out->attachments.items[t->mesh->attachment].vertex_count;
    const s2d_affine m = t->mesh->slot_pose;
    db_numbers numbers;
    int first = 0;
    if (!s2d_db_numbers(r, element, "vertices", &numbers) ||
        !s2d_field_int(element, "offset", 0, INT32_MAX / 2, &first)) {
        return false;
    }
    s2d_vec2 *offsets = numbers.count > 0 ? s2d_db_allocate(r, count, sizeof *offsets) : NULL;
    for (size_t i = 0, at = (size_t)first; offsets && i < numbers.count && at < 2 * count; i++, at++) {
        offsets[at / 2].x += numbers.items[i] * (at % 2 ? m.c : m.a);
        offsets[at / 2].y += numbers.items[i] * (at % 2 ? m.d : m.b);
        t->changes |= numbers.items[i] != 0;
    }
    key->offsets = offsets;
    return offsets || numbers.count == 0;
}

static bool read_ik_key(timeline_reader *t, const s2d_element *element, s2d_timeline_key *key) {
    bool clockwise = true;
    key->x = 1;
    t->changes = true;
    const bool read =
        s2d_field_float(element, "weight", &key->x) && s2d_field_bool(element, "bendPositive", &clockwise);
    key->x = t->desc.type == S2D_TIMELINE_IK_WEIGHT ? key->x : clockwise ? 1 : -1;
    return read;
}

static bool read_key(timeline_reader *t, const s2d_element *element, s2d_timeline_key *key) {
    switch (t->desc.type) {
    case S2D_TIMELINE_ATTACHMENT:
        return read_display_key(t, element, key);
    case S2D_TIMELINE_COLOR:
        return read_color_key(t, element, key);
    case S2D_TIMELINE_DEFORM:
        return read_deform_key(t, element, key);
    case S2D_TIMELINE_IK_WEIGHT:
    case S2D_TIMELINE_IK_BEND:
        return read_ik_key(t, element, key);
    default:
        return read_bone_key(t, element, key);
    }
}

static bool read_length(const s2d_element *key, int *frames) {
    *frames = 1;
    return s2d_field_int(key, "duration", 0, MOST_FRAMES, frames);
}

/* One that changes nothing is dropped. Old versions write them for every bone, which would hide all lower layers. */
static bool read_timeline(timeline_reader t, s2d_timeline_type type) {
    animation_reader *a = t.a;
    const s2d_element *element = NULL;
    float scale = 1;
    const bool listed = s2d_db_list(t.element, t.list, &element);
    if (!listed || !element) {
        return listed;
    }
    s2d_timeline_key *keys = s2d_db_allocate(a->r, element->parent->count, sizeof *keys);
    bool read =
        keys && s2d_field_float(t.element, "scale", &scale) && s2d_field_float(t.element, "offset", &t.desc.phase);
    t.desc.type = type;
    t.desc.keys = keys;
    t.desc.speed = scale >= 0.005F ? 1 / scale : 1;
    for (int start = 0, frames = 0; read && element && start <= a->frames; element = element->next) {
        s2d_timeline_key *key = &keys[t.desc.key_count];
        key->time = seconds_at(a, start);
        read = read_length(element, &frames) && read_key(&t, element, key) &&
               read_tween(a->r, element, element->next ? frames : a->frames - start, key) &&
               (!t.has_marks || read_actions(a, element, t.about, start));
        t.desc.key_count++;
        start += frames > 0 ? frames : 1; /* as the runtime counts */
    }
    return read && (!t.changes || DB_PUSH(a->r, &a->timelines, t.desc));
}

static bool read_bone_timelines(timeline_reader t, void *bone) {
    static const char *const lists[] = {"rotateFrame", "translateFrame", "scaleFrame"};
    void *slot = NULL;
    bool read = s2d_db_find_named(t.a->r, DB_SLOT, t.element, "name", &slot);
    t.about = (subject){bone, slot};
    t.desc.target = bone;
    for (s2d_timeline_type type = 0; read && type <= S2D_TIMELINE_SCALE; type++) {
        t.list = s2d_element_field(t.element, lists[type]) ? lists[type] : "frame";
        t.has_marks = type == 0;
        read = read_timeline(t, type);
    }
    return read;
}

static bool read_slot_timelines(timeline_reader t, void *found) {
    const db_slot *slot = found;
    t.about = (subject){slot->bone, slot};
    t.desc.target = slot->name;
    t.display = slot->display;
    timeline_reader displays = t;
    displays.has_marks = true;
    displays.list = s2d_element_field(t.element, "displayFrame") ? "displayFrame" : "frame";
    t.list = s2d_element_field(t.element, "colorFrame") ? "colorFrame" : "frame";
    return read_timeline(displays, S2D_TIMELINE_ATTACHMENT) && read_timeline(t, S2D_TIMELINE_COLOR);
}

static bool read_deform_timelines(timeline_reader t, void *found) {
    db_reader *r = t.a->r;
    const db_slot *slot = found;
    const char *name = "", *skin = "";
    void *mesh = NULL;
    bool read = s2d_field_text(t.element, "name", &name) && s2d_field_text(t.element, "skin", &skin) &&
                s2d_db_find(r, (db_name){DB_MESH, {slot->name, s2d_db_skin_name(r, skin), name}}, &mesh);
    if (read && !mesh) {
        s2d_db_leave_out(r, t.element, "there is no such mesh");
    }
    for (t.mesh = mesh; read && t.mesh; t.mesh = t.mesh->next_deformed) {
        const s2d_attachment_desc *attachment = &r->out->attachments.items[t.mesh->attachment];
        t.desc = (s2d_timeline_desc){slot->name, .attachment = attachment->name, .skin = attachment->skin};
        read = s2d_db_spend(r, 1, sizeof t.desc) && read_timeline(t, S2D_TIMELINE_DEFORM);
    }
    return read;
}

static bool read_ik_timelines(timeline_reader t, void *constraint) {
    t.desc.target = constraint;
    return read_timeline(t, S2D_TIMELINE_IK_WEIGHT) && read_timeline(t, S2D_TIMELINE_IK_BEND);
}

static bool read_timelines(animation_reader *a, const s2d_element *animation) {
    static const struct {
        const char *list, *target;
        db_kind kind;
        bool (*read)(timeline_reader t, void *target);
    } groups[] = {{"bone", "name", DB_BONE, read_bone_timelines},
                  {"slot", "name", DB_SLOT, read_slot_timelines},
                  {"ffd", "slot", DB_SLOT, read_deform_timelines},
                  {"ik", "name", DB_IK, read_ik_timelines}};
    bool read = true;
    for (size_t i = 0; read && i < S2D_COUNT_OF(groups); i++) {
        const s2d_element *element = NULL;
        for (read = s2d_db_list(animation, groups[i].list, &element); read && element; element = element->next) {
            void *target = NULL;
            read = s2d_db_find_named(a->r, groups[i].kind, element, groups[i].target, &target) &&
                   (!target || groups[i].read((timeline_reader){a, element, .list = "frame"}, target));
            if (read && !target) {
                s2d_db_leave_out(a->r, element, "there is nothing of that name to animate");
            }
        }
    }
    return read;
}

/* ---- Draw order ---- */

/* A key is pairs of a slot and how far it moves. The others fill the gaps in their order. Writes each one's place. */
static bool read_order_key(db_reader *r, const s2d_element *key, uint32_t *places) {
    const size_t count = r->nest->slot_count;
    db_numbers pairs;
    bool *taken = s2d_db_numbers(r, key, "zOrder", &pairs) ? s2d_db_allocate(r, 2, count + 1) : NULL;
    if (!taken) {
        return false;
    }
    bool *moved = taken + count + 1;
    for (size_t i = 0; i < pairs.count; i += 2) {
        const float slot = pairs.items[i], place = i + 1 < pairs.count ? slot + pairs.items[i + 1] : -1;
        if (!s2d_db_is_index(slot, count) || !s2d_db_is_index(place, count) || moved[(size_t)slot] ||
            taken[(size_t)place]) {
            s2d_db_leave_out(r, key, "one of its moves is to no free place among the slots");
            continue;
        }
        moved[(size_t)slot] = taken[(size_t)place] = true;
        places[(size_t)slot] = (uint32_t)place;
    }
    for (uint32_t slot = 0, free_place = 0; slot < count; slot++) {
        while (taken[free_place]) {
            free_place++;
        }
        places[slot] = moved[slot] ? places[slot] : free_place++;
    }
    return true;
}

/* Each slot that ever moves gets a timeline. */
static bool read_order(animation_reader *a, const s2d_element *timeline) {
    db_reader *r = a->r;
    const size_t slots = r->nest->slot_count;
    const s2d_element *key = NULL;
    size_t count = 0;
    if (!s2d_db_list(timeline, "frame", &key)) {
        return false;
    }
    uint32_t *places = s2d_db_allocate(r, key ? key->parent->count : 0, (slots + 1) * sizeof *places);
    bool read = places != NULL;
    for (int start = 0, frames = 0; read && key && start <= a->frames; key = key->next, count++) {
        read = read_length(key, &frames) && read_order_key(r, key, places + count * (slots + 1));
        places[count * (slots + 1) + slots] = (uint32_t)start;
        start += frames > 0 ? frames : 1;
    }
    for (size_t slot = 0; read && slot < slots; slot++) {
        bool moves = false;
        for (size_t i = 0; i < count; i++) {
            moves |= places[i * (slots + 1) + slot] != slot;
        }
        s2d_timeline_key *keys = moves ? s2d_db_allocate(r, count, sizeof *keys) : NULL;
        for (size_t i = 0; keys && i < count; i++) {
            const uint32_t *row = places + i * (slots + 1);
            keys[i] = (s2d_timeline_key){seconds_at(a, (int)row[slots]), .x = (float)(r->nest->first_slot + row[slot])};
        }
        const char *name = r->out->slots.items[r->nest->first_slot + slot].name;
        read = !moves || (keys && DB_PUSH(r, &a->timelines,
                                          (s2d_timeline_desc){name, S2D_TIMELINE_ORDER, keys, .key_count = count}));
    }
    return read;
}

/* ---- Animations ---- */

static bool read_own_marks(animation_reader *a, const s2d_element *animation, const char *name) {
    const s2d_element *key = NULL;
    bool read = s2d_db_list(animation, "frame", &key);
    /* A nested armature takes up its holder's animation, if it has one of that name. */
    for (const db_nest *child = a->r->nest->first_child; read && child; child = child->sibling) {
        read = add_play(a, child, name, 0, true);
    }
    for (int start = 0, frames = 0; read && key && start <= a->frames; key = key->next, start += frames) {
        read = read_length(key, &frames) && read_actions(a, key, (subject){NULL, NULL}, start);
    }
    return read;
}

static void *keep(db_reader *r, const void *items, size_t count, size_t size) {
    void *copy = s2d_db_allocate(r, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

static bool read_animation(animation_reader *a, const s2d_element *element, float frame_rate) {
    db_reader *r = a->r;
    s2d_skeleton_animation_desc desc = {.times = 1, .within = r->nest->within};
    const char *name = "";
    float scale = 1;
    a->timelines.count = a->marks.count = 0;
    if (r->out->animations.count == S2D_MAX_ARMATURE_ITEMS) {
        return s2d_element_fail(element, "the armature has more than %d animations, which is the limit",
                                S2D_MAX_ARMATURE_ITEMS);
    }
    if (!s2d_field_text(element, "name", &name) || !read_length(element, &a->frames) ||
        !s2d_field_int(element, "playTimes", INT32_MIN, INT32_MAX, &desc.times) ||
        !s2d_field_float(element, "fadeInTime", &desc.fade) || !s2d_field_float(element, "scale", &scale)) {
        return false;
    }
    name = name[0] ? name : "default";
    a->frames = a->frames > 0 ? a->frames : 1;
    a->frame_seconds = (scale > 0 ? (double)scale : 1) / frame_rate;
    if (!(a->frame_seconds > 1e-5 && a->frames * a->frame_seconds < 1e6)) {
        return s2d_element_fail(element, "its frames last %g seconds each, which is out of range", a->frame_seconds);
    }
    if (s2d_element_field(element, "timeline")) {
        s2d_db_leave_out(r, s2d_element_field(element, "timeline"), "such timelines came after DragonBones 5.5");
    }
    if (!read_own_marks(a, element, name) || !read_timelines(a, element) ||
        !read_order(a, s2d_element_field(element, "zOrder"))) {
        return false;
    }
    desc.name = s2d_db_join(r, r->nest->prefix, name);
    desc.duration = seconds_at(a, a->frames);
    desc.times = desc.times > 0 ? desc.times : S2D_FOREVER;
    desc.fade = s2d_max(desc.fade, 0);
    desc.is_default = strcmp(name, r->nest->default_animation) == 0;
    desc.timelines = keep(r, a->timelines.items, desc.timeline_count = a->timelines.count, sizeof *desc.timelines);
    desc.marks = keep(r, a->marks.items, desc.mark_count = a->marks.count, sizeof *desc.marks);
    return desc.name && desc.timelines && desc.marks && DB_PUSH(r, &r->out->animations, desc);
}

bool s2d_db_read_animations(db_reader *r) {
    animation_reader a = {.r = r};
    const s2d_element *armature = r->nest->armature->element, *element = NULL;
    float frame_rate = r->frame_rate;
    bool read = s2d_field_float(armature, "frameRate", &frame_rate) && s2d_db_list(armature, "animation", &element);
    for (; read && element; element = element->next) {
        read = read_animation(&a, element, frame_rate != 0 ? frame_rate : 24);
    }
    S2D_FREE_ARRAY(&r->out->arena.allocator, &a.timelines);
    S2D_FREE_ARRAY(&r->out->arena.allocator, &a.marks);
    return read;
}
