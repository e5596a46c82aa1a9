/* A project's classes. A map saves only the members that were changed, and the rest have their values from here. */
#include "formats/tiled/reader.h"

#include <string.h>

const s2d_property *s2d_tiled_class_members(const s2d_tiled_reader *reader, const char *class_name) {
    const s2d_property *found = s2d_string_map_get(&reader->classes, class_name);
    return found ? found->members : NULL;
}

bool s2d_tiled_add_class_defaults(s2d_tiled_reader *reader, const s2d_element *element, s2d_tiled_tag *tag) {
    return s2d_tiled_inherit(reader, element, &tag->properties, s2d_tiled_class_members(reader, tag->class_name));
}

static const char *text_of(const s2d_element *element, const char *name) {
    const s2d_element *field = s2d_element_field(element, name);
    return field ? field->text : "";
}

static bool is_class(const s2d_element *element) {
    return strcmp(text_of(element, "type"), "class") == 0;
}

static bool is_unread(const s2d_tiled_reader *reader, const s2d_element *type) {
    return is_class(type) && !s2d_string_map_get(&reader->classes, text_of(type, "name"));
}

static bool holds_unread_class(const s2d_tiled_reader *reader, const s2d_element *type) {
    const s2d_element *members = s2d_element_field(type, "members");
    for (const s2d_element *member = members ? members->first : NULL; member; member = member->next) {
        if (is_class(member) && !s2d_string_map_get(&reader->classes, text_of(member, "propertyType"))) {
            return true;
        }
    }
    return false;
}

static bool read_class(s2d_tiled_reader *reader, const s2d_element *type) {
    s2d_property *record = s2d_tiled_allocate(&reader->map->arena, type, 1, sizeof *record);
    return record && s2d_tiled_copy(&reader->map->arena, type, text_of(type, "name"), &record->name) &&
           s2d_tiled_read_properties(reader, s2d_element_field(type, "members"), &record->members) &&
           (s2d_string_map_put(&reader->hooks->allocator, &reader->classes, record->name, record) ||
            s2d_tiled_out_of_memory(type));
}

/* Each pass reads the classes whose members' classes have been read. */
static bool read_classes(s2d_tiled_reader *reader, const s2d_element *first) {
    for (const s2d_element *type = first; type; type = type->next) {
        int sort = 0;
        if (!s2d_tiled_choice(type, "type", "class|enum", &sort) ||
            (!text_of(type, "name")[0] && !s2d_element_fail(type, "the type has no name"))) {
            return false;
        }
    }
    const s2d_element *waiting = first;
    for (int pass = 0; waiting && pass < S2D_MAX_DOCUMENT_DEPTH; pass++) {
        waiting = NULL;
        for (const s2d_element *type = first; type; type = type->next) {
            if (is_unread(reader, type) && holds_unread_class(reader, type)) {
                waiting = type;
            } else if (is_unread(reader, type) && !read_class(reader, type)) {
                return false;
            }
        }
    }
    return !waiting || s2d_element_fail(waiting, "class \"%.40s\" holds classes that form a loop, or an unknown one",
                                        text_of(waiting, "name"));
}

bool s2d_tiled_read_project(s2d_tiled_reader *reader, const char *path) {
    s2d_document *document = s2d_tiled_open(reader, path, NULL);
    const s2d_element *root = document ? &document->root : NULL, *first = NULL;
    const bool is_project = s2d_element_field(root, "propertyTypes") || s2d_element_field(root, "folders");
    const bool read = root && ((is_project && !s2d_is_xml(root)) || s2d_fail(path, "not a Tiled project")) &&
                      s2d_tiled_first(root, "", "propertyTypes", &first) && read_classes(reader, first);
    s2d_document_free(document);
    return read;
}
