/* The form that Xcode turns property lists into: a table of objects, which refer to each other by number. */
#include "formats/document/build.h"
#include "formats/document/precount.h"
#include "formats/plist/plist.h"
#include "platform/encoding.h"

#include <math.h>
#include <string.h>

enum { HEADER = 8, TRAILER = 32, FALSE_MARKER = 8, TRUE_MARKER = 9 };
enum { SIMPLE, INTEGER, REAL, DATE, DATA, ASCII, UTF16, UID = 8, ARRAY = 10, DICTIONARY = 13 };

typedef struct plist_file {
    const s2d_document_format *format;
    s2d_document *document;
    const uint8_t *bytes;
    size_t end; /* of the objects, where the table of their offsets starts */
    size_t offset_size, reference_size;
    uint64_t object_count;
    uint64_t budget; /* objects can be shared, so a small file could otherwise unfold without bound */
} plist_file;

typedef struct plist_object {
    uint8_t marker;
    const uint8_t *data;
    size_t count; /* of bytes, UTF-16 units, items or pairs */
} plist_object;

typedef struct open_container {
    plist_object object;
    s2d_element *element, *last_child;
} open_container;

static uint64_t read_number(const uint8_t *bytes, size_t size) {
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++) {
        value = value << 8 | bytes[i];
    }
    return value;
}

static bool fail_damaged(const plist_file *file, const char *cause) {
    s2d_fail(file->document->path, "the binary property list is damaged: %s", cause);
    return false;
}

static bool find_object(plist_file *file, uint64_t number, plist_object *object) {
    enum { LONG_COUNT = 15, ELEMENT_COST = 64 };
    const uint64_t offset = number < file->object_count
                                ? read_number(file->bytes + file->end + number * file->offset_size, file->offset_size)
                                : 0;
    if (offset < HEADER || offset >= file->end) {
        return fail_damaged(file, "it refers to an object that it does not have");
    }
    size_t at = (size_t)offset;
    const uint8_t marker = file->bytes[at++];
    const int type = marker >> 4;
    uint64_t count = type == SIMPLE ? 0 : type <= DATE ? 1U << (marker & 15) : (marker & 15U) + (type == UID);
    if (type >= DATA && type != UID && count == LONG_COUNT) {
        const size_t size = (size_t)1 << (file->bytes[at] & 3); /* the trailer keeps these reads inside the file */
        count = read_number(file->bytes + at + 1, size);
        at += 1 + size;
    }
    const size_t unit = type == UTF16 ? 2 : type < ARRAY ? 1 : file->reference_size * (type == DICTIONARY ? 2 : 1);
    if (at > file->end || count > (file->end - at) / unit) {
        return fail_damaged(file, "an object runs past its end");
    }
    if (count + ELEMENT_COST > file->budget) {
        return fail_damaged(file, "it unfolds to far more than its size");
    }
    file->budget -= count + ELEMENT_COST;
    *object = (plist_object){marker, file->bytes + at, (size_t)count};
    return true;
}

static void write_base64(plist_object object, char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t bit = 0; bit < object.count * 8; bit += 6) {
        const uint32_t pair =
            (uint32_t)object.data[bit / 8] << 8 | (bit / 8 + 1 < object.count ? object.data[bit / 8 + 1] : 0);
        *text++ = digits[pair >> (10 - bit % 8) & 63];
    }
}

static bool read_text(const plist_file *file, plist_object object, const char **result) {
    const int type = object.marker >> 4;
    if (type != DATA && type != ASCII && type != UTF16) {
        return fail_damaged(file, "an object is of an unknown or a wrong type");
    }
    char *text = s2d_arena_allocate(&file->document->arena, object.count + 1, type == ASCII ? 1 : 3);
    if (!text) {
        return s2d_fail_within(file->document->path);
    }
    if (type == ASCII) {
        memcpy(text, object.data, object.count);
    } else if (type == DATA) {
        write_base64(object, text);
    } else if (!s2d_convert_to_utf8("UTF-16BE", object.data, object.count * 2, text, &(size_t){0})) {
        return fail_damaged(file, "a string is not valid UTF-16");
    }
    *result = text;
    return true;
}

static double read_real(plist_object object) {
    const uint64_t bits = read_number(object.data, object.count);
    const uint32_t narrow_bits = (uint32_t)bits;
    double wide = 0;
    float narrow = 0;
    memcpy(&wide, &bits, sizeof wide);
    memcpy(&narrow, &narrow_bits, sizeof narrow);
    return object.count == sizeof narrow ? narrow : wide;
}

/* All but its children. */
static bool read_value(const plist_file *file, plist_object object, s2d_element *element) {
    switch (object.marker >> 4) {
    case SIMPLE:
        element->type =
            object.marker == FALSE_MARKER || object.marker == TRUE_MARKER ? S2D_ELEMENT_BOOLEAN : S2D_ELEMENT_NULL;
        element->number = object.marker == TRUE_MARKER;
        return true;
    case INTEGER:
    case UID:
        element->type = S2D_ELEMENT_NUMBER;
        element->number = (double)(int64_t)read_number(object.data, object.count);
        return true;
    case REAL:
    case DATE:
        element->number = read_real(object);
        element->type = isfinite(element->number) ? S2D_ELEMENT_NUMBER : S2D_ELEMENT_STRING;
        element->text = isfinite(element->number) ? "" : "nan";
        return true;
    case ARRAY:
    case DICTIONARY:
        element->type = object.marker >> 4 == ARRAY ? S2D_ELEMENT_ARRAY : S2D_ELEMENT_OBJECT;
        return true;
    default:
        element->type = S2D_ELEMENT_STRING;
        return read_text(file, object, &element->text);
    }
}

/* A dictionary lists all its keys, and then all its values. */
static bool find_child(plist_file *file, const open_container *open, plist_object *child, const char **name) {
    const size_t size = file->reference_size;
    const uint8_t *reference = open->object.data + open->element->count * size;
    *name = "";
    if (open->element->type == S2D_ELEMENT_OBJECT) {
        if (!find_object(file, read_number(reference, size), child) || !read_text(file, *child, name)) {
            return false;
        }
        reference += open->object.count * size;
    }
    return find_object(file, read_number(reference, size), child);
}

static bool read_tree(plist_file *file, plist_object object) {
    open_container open[S2D_MAX_DOCUMENT_DEPTH];
    size_t depth = 0;
    const char *name = "";
    do {
        s2d_element *element = s2d_document_add(file->document, depth ? open[depth - 1].element : NULL, name);
        if (!element || !read_value(file, object, element)) {
            return false;
        }
        if (depth) {
            s2d_element_append(open[depth - 1].element, &open[depth - 1].last_child, element);
        }
        if (element->type == S2D_ELEMENT_OBJECT || element->type == S2D_ELEMENT_ARRAY) {
            if (depth == S2D_MAX_DOCUMENT_DEPTH) {
                return fail_damaged(file, "it contains itself, or is nested more than 256 deep");
            }
            if (!s2d_check_child_count(file->format, file->document->path, name, object.count)) {
                return false;
            }
            open[depth++] = (open_container){object, element, NULL};
        }
        while (depth && open[depth - 1].element->count == open[depth - 1].object.count) {
            depth--;
        }
    } while (depth && find_child(file, &open[depth - 1], &object, &name));
    return depth == 0;
}

bool s2d_parse_binary_plist(const s2d_document_format *format, s2d_document *document, const uint8_t *bytes,
                            size_t size) {
    plist_file file = {.format = format, .document = document, .bytes = bytes, .budget = (uint64_t)size * 128};
    if (size < HEADER + TRAILER) {
        return fail_damaged(&file, "it is cut off");
    }
    const uint8_t *trailer = bytes + size - TRAILER;
    const uint64_t table = read_number(trailer + 24, 8);
    file.offset_size = trailer[6];
    file.reference_size = trailer[7];
    file.object_count = read_number(trailer + 8, 8);
    if (file.offset_size - 1 > 7 || file.reference_size - 1 > 7 || table > size - TRAILER ||
        file.object_count > (size - TRAILER - table) / file.offset_size) {
        return fail_damaged(&file, "it is cut off, or its table of objects is wrong");
    }
    file.end = (size_t)table;
    plist_object top;
    return find_object(&file, read_number(trailer + 16, 8), &top) && read_tree(&file, top);
}
