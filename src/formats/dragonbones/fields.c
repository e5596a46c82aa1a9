/* Memory, names and the small values that occur all over a file. */
#include "formats/dragonbones/reader.h"

#include "base/geometry.h"

bool s2d_db_spend(db_reader *r, size_t count, size_t size) {
    if (count > (S2D_MAX_ARMATURE_BYTES - r->bytes) / size) {
        return s2d_fail(r->path, "the armature takes more than %d bytes, which is the limit", S2D_MAX_ARMATURE_BYTES);
    }
    r->bytes += count * size;
    return true;
}

void *s2d_db_allocate(db_reader *r, size_t count, size_t size) {
    if (!s2d_db_spend(r, count, size)) {
        return NULL;
    }
    void *block = s2d_arena_allocate(&r->out->arena, count, size);
    if (!block) {
        s2d_fail_within(r->path);
    }
    return block;
}

const char *s2d_db_join(db_reader *r, const char *first, const char *second) {
    if (!first || !first[0]) {
        return first ? second : NULL;
    }
    const size_t length = strlen(first), rest = strlen(second) + 1;
    char *joined = s2d_db_allocate(r, length + rest, 1);
    if (joined) {
        memcpy(joined, first, length + 1);
        memcpy(joined + length, second, rest);
    }
    return joined;
}

static const char *key_of(db_reader *r, db_name name) {
    size_t size = 2;
    for (size_t i = 0; i < S2D_COUNT_OF(name.parts) && name.parts[i]; i++) {
        size += strlen(name.parts[i]) + 1;
    }
    char *key = s2d_db_allocate(r, size, 1), *end = key;
    for (size_t i = 0; key && i < S2D_COUNT_OF(name.parts) && name.parts[i]; i++) {
        *end++ = (char)(i == 0 ? name.kind : '\1');
        memcpy(end, name.parts[i], strlen(name.parts[i]) + 1);
        end += strlen(end);
    }
    return key;
}

bool s2d_db_find(db_reader *r, db_name name, void **thing) {
    const char *key = key_of(r, name);
    *thing = key ? s2d_string_map_get(&r->known, key) : NULL;
    return key != NULL;
}

bool s2d_db_remember(db_reader *r, db_name name, void *thing) {
    const char *key = key_of(r, name);
    return key && s2d_db_spend(r, 2, sizeof(s2d_string_entry)) &&
           (s2d_string_map_put(&r->out->arena.allocator, &r->known, key, thing) || s2d_fail_within(r->path));
}

bool s2d_db_find_named(db_reader *r, db_kind kind, const s2d_element *element, const char *field, void **thing) {
    const char *name = "";
    return s2d_field_text(element, field, &name) && s2d_db_find(r, (db_name){kind, {r->nest->prefix, name}}, thing);
}

void s2d_db_leave_out(db_reader *r, const s2d_element *element, const char *why) {
    enum { MOST = 16 };
    if (r->warnings < MOST) {
        r->warnings++;
        s2d_element_warn(r->hooks, element, "this is left out: %s", why);
    }
}

bool s2d_db_list(const s2d_element *element, const char *name, const s2d_element **first) {
    const s2d_element *array = s2d_element_field(element, name);
    *first = array ? array->first : NULL;
    if (array && array->type != S2D_ELEMENT_ARRAY) {
        return s2d_element_fail(array, "expected an array of objects");
    }
    for (const s2d_element *item = *first; item; item = item->next) {
        if (item->type != S2D_ELEMENT_OBJECT && !(item->type == S2D_ELEMENT_NULL && strcmp(name, "display") == 0)) {
            return s2d_element_fail(item, "expected an object");
        }
    }
    return true;
}

bool s2d_db_numbers(db_reader *r, const s2d_element *element, const char *name, db_numbers *numbers) {
    const s2d_element *array = s2d_element_field(element, name);
    *numbers = (db_numbers){NULL, 0};
    if (!array || (array->type == S2D_ELEMENT_ARRAY && array->count == 0)) {
        return true;
    }
    if (array->type != S2D_ELEMENT_NUMBERS) {
        return s2d_element_fail(array, "expected an array of numbers");
    }
    numbers->items = s2d_db_allocate(r, array->count, sizeof *numbers->items);
    numbers->count = numbers->items ? array->count : 0;
    return numbers->items && s2d_element_floats(array, numbers->items, array->count);
}

float s2d_db_normalize(float degrees) {
    const float turned = remainderf(degrees, 360);
    return turned == -180 ? 180 : turned;
}

bool s2d_db_transform(const s2d_element *element, s2d_bone_pose *pose) {
    const s2d_element *transform = s2d_element_field(element, "transform");
    const bool by_axes = !s2d_element_field(transform, "rotate") && !s2d_element_field(transform, "skew");
    *pose = (s2d_bone_pose){.scale_x = 1, .scale_y = 1};
    if (transform && transform->type != S2D_ELEMENT_OBJECT) {
        return s2d_element_fail(transform, "expected an object");
    }
    const bool read = s2d_field_float(transform, "x", &pose->x) && s2d_field_float(transform, "y", &pose->y) &&
                      s2d_field_float(transform, by_axes ? "skY" : "rotate", &pose->rotation) &&
                      s2d_field_float(transform, by_axes ? "skX" : "skew", &pose->skew) &&
                      s2d_field_float(transform, "scX", &pose->scale_x) &&
                      s2d_field_float(transform, "scY", &pose->scale_y);
    pose->y = -pose->y;
    pose->rotation = s2d_db_normalize(pose->rotation);
    pose->skew = s2d_db_normalize(pose->skew) - (by_axes ? pose->rotation : 0);
    return read;
}

bool s2d_db_setup_pose(const s2d_element *element, s2d_bone_pose *pose) {
    const bool read = s2d_db_transform(element, pose);
    /* A desc would take two zeros for no scale. */
    pose->scale_x = pose->scale_x == 0 && pose->scale_y == 0 ? 1e-12F : pose->scale_x;
    return read;
}

static uint8_t byte_of(float value) {
    return (uint8_t)(s2d_clamp(value, 0, 255) + 0.5F);
}

/* An offset is what black turns to, and white gets it too. */
bool s2d_db_color(const s2d_element *transform, s2d_color *color, s2d_color *dark) {
    static const char *const names[][2] = {{"rM", "rO"}, {"gM", "gO"}, {"bM", "bO"}, {"aM", "aO"}};
    uint8_t light[4] = {0}, shade[4] = {0};
    if (transform && transform->type != S2D_ELEMENT_OBJECT) {
        return s2d_element_fail(transform, "expected an object");
    }
    for (size_t i = 0; i < S2D_COUNT_OF(names); i++) {
        float percent = 100, offset = 0;
        if (!s2d_field_float(transform, names[i][0], &percent) || !s2d_field_float(transform, names[i][1], &offset)) {
            return false;
        }
        light[i] = byte_of(percent * 2.55F + offset);
        shade[i] = byte_of(offset);
    }
    *color = (s2d_color){light[0], light[1], light[2], light[3]};
    *dark = (s2d_color){shade[0], shade[1], shade[2], 0};
    return true;
}

bool s2d_db_played(const s2d_element *element, const char *name, const char **animation) {
    const s2d_element *action = NULL;
    bool read = s2d_db_list(element, name, &action);
    for (; read && action; action = action->next) {
        read = s2d_field_text(action, s2d_element_field(action, "gotoAndPlay") ? "gotoAndPlay" : "name", animation);
    }
    return read;
}

bool s2d_db_is_word(const char *text, const char *lower_case_word) {
    while (*lower_case_word && (*text | 0x20) == *lower_case_word) {
        text++, lower_case_word++;
    }
    return !*text && !*lower_case_word;
}
