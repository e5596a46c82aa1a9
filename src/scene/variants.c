#include "scene/variants.h"

#include "base/nearest_name.h"
#include "scene/scene.h"

#include <float.h>
#include <string.h>

/* clang-format off */
#define FLOAT_AT(name, index, ...) {name, S2D_VARIANT_FLOAT, (index) * sizeof(float), sizeof(float), __VA_ARGS__}
#define ANY_FLOAT_AT(name, index) FLOAT_AT(name, index, .min = 0)
#define CHANNEL(name) {#name, S2D_VARIANT_INT, S2D_FIELD(s2d_color, name), .max = UINT8_MAX}

static const s2d_property_desc vector_members[] = {
    ANY_FLOAT_AT("x", 0), ANY_FLOAT_AT("y", 1), ANY_FLOAT_AT("z", 2), ANY_FLOAT_AT("w", 3)};
static const s2d_property_desc size_members[] = {FLOAT_AT("x", 0, .max = INFINITY), FLOAT_AT("y", 1, .max = INFINITY)};
const s2d_property_desc s2d_rect_members[4] = {
    ANY_FLOAT_AT("x", 0), ANY_FLOAT_AT("y", 1), FLOAT_AT("w", 2, .max = INFINITY), FLOAT_AT("h", 3, .max = INFINITY)};
static const s2d_property_desc box_members[] = {
    ANY_FLOAT_AT("x", 0), ANY_FLOAT_AT("y", 1), ANY_FLOAT_AT("w", 2), ANY_FLOAT_AT("h", 3)};
static const s2d_property_desc affine_members[] = {ANY_FLOAT_AT("a", 0), ANY_FLOAT_AT("b", 1), ANY_FLOAT_AT("c", 2),
    ANY_FLOAT_AT("d", 3), ANY_FLOAT_AT("tx", 4), ANY_FLOAT_AT("ty", 5)};
static const s2d_property_desc color_members[] = {CHANNEL(r), CHANNEL(g), CHANNEL(b), CHANNEL(a)};

/* A size of 0 is left to the property. */
static const struct {
    const char *name;
    size_t size;
} types[] = {{"no value", 0}, {"a bool", sizeof(bool)}, {"an int", 0}, {"bits", 0}, {"an enum", 0}, {"a float", 0},
    {"a vec2", sizeof(s2d_vec2)}, {"a vec4", 4 * sizeof(float)}, {"a rect", sizeof(s2d_rect)},
    {"an affine", sizeof(s2d_affine)}, {"a color", sizeof(s2d_color)}, {"a text", 0}, {"a node", sizeof(s2d_node)},
    {"a camera", sizeof(void *)}, {"a record", 0}, {"a list", 0}, {"a texture", sizeof(void *)},
    {"a frame", sizeof(void *)}, {"an animation", sizeof(void *)}, {"a font", sizeof(void *)},
    {"a material", sizeof(void *)}, {"keyframes", sizeof(void *)},
    {"an atlas", sizeof(void *)}, {"an armature", sizeof(void *)}, {"a tileset", sizeof(void *)}};
/* clang-format on */

s2d_variant s2d_variant_from_number(double number) {
    return (s2d_variant){S2D_VARIANT_FLOAT, .number = number};
}

s2d_variant s2d_variant_from_text(const char *text) {
    return (s2d_variant){S2D_VARIANT_TEXT, .text = text};
}

s2d_variant s2d_variant_from_vec2(float x, float y) {
    return (s2d_variant){S2D_VARIANT_VEC2, .vec2 = {x, y}};
}

s2d_variant s2d_variant_from_color(s2d_color color) {
    return (s2d_variant){S2D_VARIANT_COLOR, .color = color};
}

static bool is_integer(s2d_variant_type type) {
    return type >= S2D_VARIANT_INT && type <= S2D_VARIANT_ENUM;
}

static bool has_range(const s2d_property_desc *desc) {
    return desc->min != 0 || desc->max != 0;
}

static bool has_sign(const s2d_property_desc *desc) {
    return desc->type == S2D_VARIANT_INT && !(has_range(desc) && desc->min >= 0);
}

size_t s2d_count_floats(s2d_variant_type type) {
    return type >= S2D_VARIANT_VEC2 && type <= S2D_VARIANT_AFFINE ? types[type].size / sizeof(float) : 0;
}

s2d_members s2d_members_of(const s2d_property_desc *desc) {
    const size_t floats = s2d_count_floats(desc->type);
    switch (desc->type) {
    case S2D_VARIANT_VEC2:
        return (s2d_members){has_range(desc) && desc->min >= 0 ? size_members : vector_members, floats};
    case S2D_VARIANT_RECT:
        return (s2d_members){box_members, floats};
    case S2D_VARIANT_AFFINE:
        return (s2d_members){affine_members, floats};
    case S2D_VARIANT_COLOR:
        return (s2d_members){color_members, S2D_COUNT_OF(color_members)};
    case S2D_VARIANT_RECORD:
        return (s2d_members){desc->members, desc->member_count};
    default:
        return (s2d_members){vector_members, floats};
    }
}

size_t s2d_count_members(const s2d_property_desc *desc, const s2d_variant *value) {
    return desc->type == S2D_VARIANT_LIST ? value->list.count : s2d_members_of(desc).count;
}

const s2d_property_desc *s2d_member_desc(const s2d_property_desc *desc, size_t index) {
    return desc->type == S2D_VARIANT_LIST ? desc->item : &s2d_members_of(desc).items[index];
}

typedef union integer_field {
    int8_t i8;
    uint8_t u8;
    int16_t i16;
    uint16_t u16;
    int32_t i32;
    uint32_t u32;
    int64_t i64;
} integer_field;

static int64_t read_integer(const char *field, size_t size, bool is_signed) {
    integer_field value = {.i64 = 0};
    memcpy(&value, field, size < sizeof value ? size : sizeof value);
    switch (size) {
    case 1:
        return is_signed ? (int64_t)value.i8 : (int64_t)value.u8;
    case 2:
        return is_signed ? (int64_t)value.i16 : (int64_t)value.u16;
    case 4:
        return is_signed ? (int64_t)value.i32 : (int64_t)value.u32;
    default:
        return value.i64;
    }
}

static void write_integer(char *field, size_t size, int64_t number) {
    const integer_field value = size == 1   ? (integer_field){.u8 = (uint8_t)number}
                                : size == 2 ? (integer_field){.u16 = (uint16_t)number}
                                : size == 4 ? (integer_field){.u32 = (uint32_t)number}
                                            : (integer_field){.i64 = number};
    memcpy(field, &value, size);
}

static s2d_variant read_field(const s2d_property_desc *member, const char *record) {
    s2d_variant value = {.type = member->type};
    const char *field = record ? record + member->offset : NULL;
    if (!field) {
        value.text = member->type == S2D_VARIANT_TEXT ? "" : NULL;
    } else if (is_integer(member->type)) {
        value.integer = read_integer(field, member->size, has_sign(member));
    } else if (member->type == S2D_VARIANT_FLOAT) {
        memcpy(value.floats, field, member->size);
        value.number = member->size == sizeof(float) ? value.floats[0] : value.number;
    } else if (member->type == S2D_VARIANT_RECORD) {
        value.record = field;
    } else if (member->type == S2D_VARIANT_LIST && member->in_place) {
        value.list = (s2d_variant_list){field, member->size / member->item->size};
    } else if (member->type == S2D_VARIANT_LIST) {
        memcpy(&value.list.items, field, sizeof value.list.items);
        memcpy(&value.list.count, record + member->count_offset, sizeof value.list.count);
    } else if (member->type == S2D_VARIANT_TEXT) {
        memcpy(&value.text, member->in_place ? (const char *)&field : field, sizeof value.text);
        value.text = value.text ? value.text : "";
    } else {
        memcpy(value.floats, field, types[member->type].size);
    }
    return value;
}

s2d_variant s2d_member_value(const s2d_property_desc *desc, const s2d_variant *value, size_t index) {
    const char *record = desc->type == S2D_VARIANT_LIST     ? (const char *)value->list.items + index * desc->item->size
                         : desc->type == S2D_VARIANT_RECORD ? value->record
                                                            : (const char *)value->floats;
    return read_field(s2d_member_desc(desc, index), record);
}

static void fill(char *field, size_t size, const void *bytes, size_t length) {
    if (length > 0) {
        memmove(field, bytes, length);
    }
    memset(field + length, 0, size - length);
}

void s2d_store_variant(const s2d_property_desc *member, void *record, const s2d_variant *value) {
    char *field = (char *)record + member->offset;
    if (is_integer(member->type)) {
        write_integer(field, member->size, value->integer);
    } else if (member->type == S2D_VARIANT_FLOAT && member->size == sizeof(float)) {
        memcpy(field, &(float){(float)value->number}, sizeof(float));
    } else if (member->type == S2D_VARIANT_RECORD) {
        fill(field, member->size, value->record, value->record ? member->size : 0);
    } else if (member->type == S2D_VARIANT_LIST && member->in_place) {
        fill(field, member->size, value->list.items, value->list.count * member->item->size);
    } else if (member->type == S2D_VARIANT_LIST) {
        memcpy(field, &value->list.items, sizeof value->list.items);
        memcpy((char *)record + member->count_offset, &value->list.count, sizeof value->list.count);
    } else if (member->type == S2D_VARIANT_TEXT && member->in_place) {
        fill(field, member->size, value->text, strlen(value->text));
    } else if (member->type == S2D_VARIANT_TEXT) {
        memcpy(field, &(const char *){value->text[0] ? value->text : NULL}, sizeof value->text);
    } else {
        memcpy(field, value->floats, member->size);
    }
}

static bool fits_size(const s2d_property_desc *desc) {
    const size_t size = desc->size;
    if (is_integer(desc->type)) {
        return size == 1 || size == 2 || size == 4 || size == 8;
    }
    if (desc->type == S2D_VARIANT_FLOAT) {
        return size == sizeof(float) || size == sizeof(double);
    }
    if (types[desc->type].size > 0) {
        return size == types[desc->type].size;
    }
    return desc->in_place || desc->type == S2D_VARIANT_RECORD ? size > 0 : size == sizeof(void *);
}

static const char *name_of(const s2d_property_desc *desc) {
    return desc->name ? desc->name : "item";
}

static const char *fault_in(const s2d_property_desc *desc, bool is_field) {
    const s2d_variant_type type = desc->type;
    if (type == S2D_VARIANT_NONE || (size_t)type >= S2D_COUNT_OF(types)) {
        return "has no type";
    }
    if (type == S2D_VARIANT_ENUM && !(desc->names && desc->names[0])) {
        return "has no names";
    }
    if (type == S2D_VARIANT_RECORD && !(desc->members && desc->size)) {
        return "has no members or size";
    }
    if (type == S2D_VARIANT_LIST && !(desc->item && desc->item->size)) {
        return "has no item with a size";
    }
    if (is_field && !fits_size(desc)) {
        return "has a size that does not fit its type";
    }
    return desc->min <= desc->max ? NULL : "has a min above its max. Give both, and INFINITY for no end";
}

bool s2d_check_desc(const s2d_property_desc *desc, bool is_field, const char *call) {
    const char *fault = fault_in(desc, is_field);
    return !fault || s2d_fail(call, "the s2d_property_desc of \"%s\" %s", name_of(desc), fault);
}

static size_t count_names(const s2d_property_desc *desc) {
    size_t count = 0;
    while (desc->names[count]) {
        count++;
    }
    return count;
}

typedef struct range {
    double min, max;
} range;

static double clamp(double number, range allowed) {
    return number > allowed.max ? allowed.max : number > allowed.min ? number : allowed.min;
}

/* What its field can hold, narrowed by its own. */
static range range_of(const s2d_property_desc *desc) {
    range most = {-FLT_MAX, FLT_MAX};
    if (desc->type == S2D_VARIANT_ENUM) {
        most = (range){0, (double)count_names(desc) - 1};
    } else if (is_integer(desc->type)) {
        /* One of 8 bytes goes as far as a double is exact. */
        const size_t bits = desc->size >= 8 ? 53 : (desc->size ? desc->size : 4) * 8 - has_sign(desc);
        const double end = (double)((int64_t)1 << bits);
        most = (range){has_sign(desc) ? -end : 0, end - 1};
    } else if (desc->type == S2D_VARIANT_FLOAT && desc->size == sizeof(double)) {
        most = (range){-DBL_MAX, DBL_MAX};
    }
    return has_range(desc) ? (range){clamp(desc->min, most), clamp(desc->max, most)} : most;
}

static S2D_COLD bool check_outlier(const s2d_property_desc *desc, double number, range allowed, const char *call) {
    if (!isfinite(number)) {
        return s2d_fail(call, "the value for \"%s\" is NaN or infinite", name_of(desc));
    }
    /* A float that was rounded from an end of the range is in it. */
    const double end = clamp(number, allowed);
    return (!is_integer(desc->type) && fabs(end) <= FLT_MAX && number == (float)end) ||
           s2d_fail(call, "\"%s\" is at %s %.10g, and cannot be %.10g", name_of(desc), number < end ? "least" : "most",
                    end, number);
}

static bool check_number(const s2d_property_desc *desc, double number, range allowed, const char *call) {
    return (number >= allowed.min && number <= allowed.max) || check_outlier(desc, number, allowed, call);
}

static bool convert_name(const s2d_property_desc *desc, s2d_variant *value, const char *call) {
    s2d_nearest_name nearest = {.wanted = value->text ? value->text : ""};
    for (size_t i = 0; desc->names[i]; i++) {
        if (strcmp(desc->names[i], nearest.wanted) == 0) {
            *value = (s2d_variant){S2D_VARIANT_ENUM, .integer = (int64_t)i};
            return true;
        }
        s2d_nearest_name_offer(&nearest, desc->names[i]);
    }
    return s2d_fail_unknown_name(call, name_of(desc), &nearest);
}

static bool convert_number(const s2d_property_desc *desc, s2d_variant *value, const char *call) {
    const double number = value->type == S2D_VARIANT_BOOL ? (double)value->boolean
                          : is_integer(value->type)       ? (double)value->integer
                                                          : value->number;
    if (!check_number(desc, number, range_of(desc), call)) {
        return false;
    }
    *value = (s2d_variant){.type = desc->type};
    if (desc->type == S2D_VARIANT_BOOL) {
        value->boolean = number != 0;
    } else if (desc->type == S2D_VARIANT_FLOAT) {
        value->number = number;
    } else {
        value->integer = (int64_t)number;
    }
    return !is_integer(desc->type) || number == floor(number) ||
           s2d_fail(call, "\"%s\" is a whole number, and cannot be %.10g", name_of(desc), number);
}

static bool is_number(s2d_variant_type type) {
    return type >= S2D_VARIANT_BOOL && type <= S2D_VARIANT_FLOAT;
}

bool s2d_convert_variant(const s2d_property_desc *desc, s2d_variant *value, const char *call) {
    if (is_number(desc->type) && is_number(value->type)) {
        return convert_number(desc, value, call);
    }
    if (desc->type == S2D_VARIANT_ENUM && value->type == S2D_VARIANT_TEXT) {
        return convert_name(desc, value, call);
    }
    if (desc->type != value->type) {
        return s2d_fail(call, "\"%s\" takes %s, but is given %s", name_of(desc), types[desc->type].name,
                        types[(size_t)value->type < S2D_COUNT_OF(types) ? value->type : 0].name);
    }
    const range allowed = range_of(desc);
    for (size_t i = 0; i < s2d_count_floats(desc->type); i++) {
        if (!check_number(desc, value->floats[i], allowed, call)) {
            return false;
        }
    }
    if (desc->type == S2D_VARIANT_TEXT) {
        value->text = value->text ? value->text : "";
        return !desc->in_place || strlen(value->text) < desc->size ||
               s2d_fail(call, "\"%s\" has room for %zu bytes, but is given %zu", name_of(desc), desc->size - 1,
                        strlen(value->text));
    }
    if (desc->type == S2D_VARIANT_LIST && value->list.count > 0 && !value->list.items) {
        return s2d_fail(call, "the list for \"%s\" has NULL for its items", name_of(desc));
    }
    return desc->type != S2D_VARIANT_LIST || !desc->in_place || value->list.count <= desc->size / desc->item->size ||
           s2d_fail(call, "\"%s\" has room for %zu items, but is given %zu", name_of(desc),
                    desc->size / desc->item->size, value->list.count);
}

#define USABLE(desc, is_field) (S2D_PRESENT(desc, "property") && s2d_check_desc(desc, is_field, __func__))

s2d_variant s2d_variant_read(const s2d_property_desc *member, const void *record) {
    return USABLE(member, true) ? read_field(member, record) : (s2d_variant){0};
}

bool s2d_variant_write(const s2d_property_desc *member, void *record, s2d_variant value) {
    if (!USABLE(member, true) || !S2D_PRESENT(record, "record") || !s2d_convert_variant(member, &value, __func__)) {
        return false;
    }
    s2d_store_variant(member, record, &value);
    return true;
}

bool s2d_walk_variant(s2d_variant_walk *walk, bool descends) {
    const bool is_null = walk->desc->type == S2D_VARIANT_RECORD && !walk->value.record;
    if (descends && s2d_is_container(walk->desc->type) && !is_null && walk->depth < S2D_DEEPEST_VARIANT) {
        walk->above[walk->depth].desc = walk->desc;
        walk->above[walk->depth].value = walk->value;
        walk->above[walk->depth++].next = 0;
    }
    for (; walk->depth > 0; walk->depth--) {
        const size_t top = walk->depth - 1;
        const s2d_property_desc *desc = walk->above[top].desc;
        if (walk->above[top].next < s2d_count_members(desc, &walk->above[top].value)) {
            walk->desc = s2d_member_desc(desc, walk->above[top].next);
            walk->value = s2d_member_value(desc, &walk->above[top].value, walk->above[top].next++);
            return true;
        }
    }
    return false;
}

bool s2d_walk_desc(s2d_variant_walk *walk, bool descends) {
    if (descends && s2d_is_container(walk->desc->type) && walk->depth < S2D_DEEPEST_VARIANT) {
        walk->above[walk->depth].desc = walk->desc;
        walk->above[walk->depth++].next = 0;
    }
    for (; walk->depth > 0; walk->depth--) {
        const s2d_property_desc *desc = walk->above[walk->depth - 1].desc;
        if (walk->above[walk->depth - 1].next < (desc->type == S2D_VARIANT_LIST ? 1 : desc->member_count)) {
            walk->desc = s2d_member_desc(desc, walk->above[walk->depth - 1].next++);
            return true;
        }
    }
    return false;
}

/* Without what is inside them. */
static bool are_alike(s2d_variant_type type, const s2d_variant *a, const s2d_variant *b) {
    bool same = true;
    switch (type) {
    case S2D_VARIANT_BOOL:
        return a->boolean == b->boolean;
    case S2D_VARIANT_FLOAT:
        return a->number == b->number;
    case S2D_VARIANT_COLOR:
        return memcmp(&a->color, &b->color, sizeof a->color) == 0;
    case S2D_VARIANT_TEXT:
        return strcmp(a->text ? a->text : "", b->text ? b->text : "") == 0;
    case S2D_VARIANT_NODE:
        return s2d_node_equal(a->node, b->node) || !(s2d_is_alive(a->node) || s2d_is_alive(b->node));
    case S2D_VARIANT_RECORD:
        return !a->record == !b->record;
    case S2D_VARIANT_LIST:
        return a->list.count == b->list.count;
    default:
        for (size_t i = 0; i < s2d_count_floats(type); i++) {
            same = same && a->floats[i] == b->floats[i];
        }
        return s2d_count_floats(type) ? same : is_integer(type) ? a->integer == b->integer : a->asset == b->asset;
    }
}

bool s2d_variant_equal(const s2d_property_desc *property, s2d_variant a, s2d_variant b) {
    if (!USABLE(property, false) || a.type != property->type || b.type != property->type) {
        return false;
    }
    if (!s2d_is_container(property->type)) {
        return are_alike(property->type, &a, &b);
    }
    s2d_variant_walk one = {.desc = property, .value = a}, other = {.desc = property, .value = b};
    while (are_alike(one.desc->type, &one.value, &other.value)) {
        if (!s2d_walk_variant(&one, true) || !s2d_walk_variant(&other, true)) {
            return true;
        }
    }
    return false;
}

s2d_variant s2d_default_of(const s2d_property_desc *member) {
    s2d_variant value = member->type < S2D_VARIANT_TEXT ? member->initial : (s2d_variant){0};
    value.type = member->type;
    if (value.type == S2D_VARIANT_FLOAT && member->size != sizeof(double)) {
        value.number = (float)value.number;
    }
    return value;
}

bool s2d_is_default(const s2d_property_desc *member, s2d_variant value) {
    return member->type < S2D_VARIANT_TEXT ? s2d_variant_equal(member, value, s2d_default_of(member))
                                           : s2d_variant_is_zero(member, value);
}

bool s2d_variant_is_zero(const s2d_property_desc *member, s2d_variant value) {
    if (!USABLE(member, false) || value.type != member->type) {
        return false;
    }
    if (!s2d_is_container(member->type)) {
        return are_alike(member->type, &value, &(s2d_variant){0});
    }
    s2d_variant_walk walk = {.desc = member, .value = value};
    while (walk.desc->type == S2D_VARIANT_RECORD || (walk.desc->type == S2D_VARIANT_LIST && walk.desc->in_place) ||
           are_alike(walk.desc->type, &walk.value, &(s2d_variant){0})) {
        if (!s2d_walk_variant(&walk, true)) {
            return true;
        }
    }
    return false;
}

/* Exact at both ends. */
static double mix(double from, double to, double amount, range allowed) {
    return clamp(amount == 1 ? to : from + (to - from) * amount, allowed);
}

static uint8_t mix_channel(uint8_t from, uint8_t to, double amount) {
    return (uint8_t)round(mix(from, to, amount, (range){0, UINT8_MAX}));
}

s2d_variant s2d_variant_mix(const s2d_property_desc *property, s2d_variant from, s2d_variant to, float amount) {
    if (!USABLE(property, false) || !(isfinite(amount) || s2d_fail_not_finite(__func__)) ||
        !(from.type == property->type || s2d_convert_variant(property, &from, __func__)) ||
        !(to.type == property->type || s2d_convert_variant(property, &to, __func__))) {
        return (s2d_variant){0};
    }
    s2d_variant value = amount < 1 ? from : to;
    const range allowed = range_of(property);
    if (property->type == S2D_VARIANT_FLOAT) {
        value.number = mix(from.number, to.number, amount, allowed);
    } else if (property->type == S2D_VARIANT_INT) {
        value.integer = (int64_t)round(mix((double)from.integer, (double)to.integer, amount, allowed));
    } else if (property->type == S2D_VARIANT_COLOR) {
        value.color =
            (s2d_color){mix_channel(from.color.r, to.color.r, amount), mix_channel(from.color.g, to.color.g, amount),
                        mix_channel(from.color.b, to.color.b, amount), mix_channel(from.color.a, to.color.a, amount)};
    }
    for (size_t i = 0; i < s2d_count_floats(property->type); i++) {
        value.floats[i] = (float)mix(from.floats[i], to.floats[i], amount, allowed);
    }
    return value;
}
