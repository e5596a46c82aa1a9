/* Custom properties. Classes and lists nest, so their members wait on a stack. */
#include "formats/tiled/reader.h"

#include "base/path.h"

#include <math.h>
#include <string.h>

static const char type_names[] = "string|int|float|bool|color|file|object|class|list"; /* as in s2d_property_type */

typedef struct property_list {
    const s2d_element *element; /* whose children are the properties. It may be NULL */
    const s2d_property **first;
    const s2d_property *defaults;
} property_list;

typedef struct property_reader {
    s2d_tiled_reader *tiled;
    S2D_ARRAY(property_list) waiting;
} property_reader;

static const s2d_property *find_named(const s2d_property *list, const char *name) {
    while (list && strcmp(list->name, name) != 0) {
        list = list->next;
    }
    return list;
}

/* Appends a copy of `model` at `*link`, and moves that on. */
static s2d_property *append(s2d_tiled_reader *reader, const s2d_element *element, const s2d_property ***link,
                            const s2d_property *model) {
    if (++reader->properties > S2D_TILED_MOST_PROPERTIES) {
        s2d_element_fail(element, "the map has more than %d properties, which is the limit", S2D_TILED_MOST_PROPERTIES);
        return NULL;
    }
    s2d_property *property = s2d_tiled_allocate(reader->source->kept, element, 1, sizeof *property);
    if (property) {
        *property = *model;
        property->next = NULL;
        **link = property;
        *link = &property->next;
    }
    return property;
}

static bool append_missing(s2d_tiled_reader *reader, const s2d_element *element, const s2d_property **link,
                           const s2d_property *own, const s2d_property *base) {
    s2d_string_map names = {0}; /* only the keys matter */
    bool appended = true;
    for (; appended && own && base; own = own->next) {
        appended = s2d_string_map_put(&reader->hooks->allocator, &names, own->name, &names) ||
                   s2d_tiled_out_of_memory(element);
    }
    for (; appended && base; base = base->next) {
        appended = s2d_string_map_get(&names, base->name) || append(reader, element, &link, base);
    }
    s2d_string_map_free(&reader->hooks->allocator, &names);
    return appended;
}

bool s2d_tiled_inherit(s2d_tiled_reader *reader, const s2d_element *element, const s2d_property **properties,
                       const s2d_property *base) {
    const s2d_property *own = *properties;
    if (!own || !base) {
        *properties = own ? own : base;
        return true;
    }
    const s2d_property **link = properties;
    for (const s2d_property *property = own; property; property = property->next) {
        if (!append(reader, element, &link, property)) {
            return false;
        }
    }
    return append_missing(reader, element, link, own, base);
}

/* JSON gives the members of a class no types. */
static s2d_property_type type_of_value(const s2d_element *value) {
    switch (value ? value->type : S2D_ELEMENT_STRING) {
    case S2D_ELEMENT_NUMBER:
        return value->number == floor(value->number) ? S2D_PROPERTY_INT : S2D_PROPERTY_FLOAT;
    case S2D_ELEMENT_BOOLEAN:
        return S2D_PROPERTY_BOOL;
    case S2D_ELEMENT_OBJECT:
        return S2D_PROPERTY_CLASS;
    case S2D_ELEMENT_ARRAY:
    case S2D_ELEMENT_NUMBERS:
        return S2D_PROPERTY_LIST;
    default:
        return S2D_PROPERTY_STRING;
    }
}

static bool read_path(s2d_tiled_reader *reader, const s2d_element *value, const char *name, const char **path) {
    if (!name[0] || strstr(name, "://")) {
        return s2d_tiled_copy(reader->source->kept, value, name, path);
    }
    char *whole = s2d_path_beside(&reader->hooks->allocator, s2d_element_document(value)->path, name);
    const bool copied =
        whole ? s2d_tiled_copy(reader->source->kept, value, whole, path) : s2d_tiled_out_of_memory(value);
    s2d_free(&reader->hooks->allocator, whole);
    return copied;
}

static bool read_plain_value(s2d_tiled_reader *reader, const s2d_element *value, s2d_property *property) {
    const bool is_text = value && (value->type == S2D_ELEMENT_STRING || s2d_is_xml(value));
    if (!value || value->type == S2D_ELEMENT_NULL || (is_text && !value->text[0])) {
        return true;
    }
    const char *text = "";
    bool flag = false;
    switch (property->type) {
    case S2D_PROPERTY_STRING:
        return s2d_element_text(value, &text) && s2d_tiled_copy(reader->source->kept, value, text, &property->text);
    case S2D_PROPERTY_FILE:
        return s2d_element_text(value, &text) && read_path(reader, value, text, &property->text);
    case S2D_PROPERTY_COLOR:
        return s2d_tiled_parse_color(value->text, false, &property->color) ||
               s2d_element_fail(value, "expected a colour such as #AARRGGBB, not \"%.40s\"", value->text);
    case S2D_PROPERTY_BOOL:
        return s2d_element_bool(value, &flag) && (property->number = flag, true);
    default:
        return s2d_element_number(value, &property->number);
    }
}

/* Before Tiled 1.2, JSON had the types of a list apart from its values. NULL for any other list. */
static const s2d_element *old_types_of(const s2d_element *list) {
    if (strcmp(list->parent->name, "tileproperties") == 0) {
        return s2d_element_field(s2d_element_field(list->parent->parent, "tilepropertytypes"), list->name);
    }
    return strcmp(list->name, "properties") == 0 ? s2d_element_field(list->parent, "propertytypes") : NULL;
}

/* `item` describes the property, or in a JSON object is its bare value. `model` is its class's member, or NULL. */
static bool read_type(s2d_tiled_reader *reader, const s2d_element *item, const s2d_element *value,
                      const s2d_property *model, s2d_property *property) {
    int type = (int)(model ? model->type : type_of_value(value));
    property->custom_type = model ? model->custom_type : "";
    bool read = true;
    if (item != value || s2d_is_xml(item)) {
        read = s2d_tiled_choice(item, "type", type_names, &type) &&
               s2d_tiled_string(reader, item, "propertytype", &property->custom_type) &&
               s2d_tiled_string(reader, item, "propertyType", &property->custom_type); /* as a project spells it */
    } else {
        read = s2d_tiled_choice(old_types_of(item->parent), item->name, type_names, &type);
    }
    property->type = (s2d_property_type)type;
    return read;
}

static bool read_property(property_reader *reader, const property_list *list, const s2d_element *item,
                          s2d_property *property) {
    s2d_tiled_reader *tiled = reader->tiled;
    const bool bare = list->element->type == S2D_ELEMENT_OBJECT, xml = s2d_is_xml(item);
    if (!bare && !xml && item->type != S2D_ELEMENT_OBJECT) {
        return s2d_element_fail(item, "expected an object with a type and a value");
    }
    const s2d_element *value = bare ? item : s2d_element_field(item, "value");
    value = xml && !value ? item : value; /* text of several lines is inside the tag */
    const bool named = bare ? s2d_tiled_copy(tiled->source->kept, item, item->name, &property->name)
                            : s2d_tiled_string(tiled, item, "name", &property->name);
    const s2d_property *model = named ? find_named(list->defaults, property->name) : NULL;
    if (!named || !read_type(tiled, item, value, model, property)) {
        return false;
    }
    property_list members = {xml ? item : value, &property->members, NULL};
    if (property->type == S2D_PROPERTY_CLASS) {
        const bool as_model = model && model->type == S2D_PROPERTY_CLASS;
        members.element = xml ? s2d_element_child(item, "properties") : value;
        members.defaults = as_model ? model->members : s2d_tiled_class_members(tiled, property->custom_type);
        property->members = members.defaults;
    } else if (property->type != S2D_PROPERTY_LIST) {
        return read_plain_value(tiled, value, property);
    }
    return !members.element || S2D_PUSH(&tiled->hooks->allocator, &reader->waiting, members) ||
           s2d_tiled_out_of_memory(item);
}

static bool read_list(property_reader *reader, property_list list) {
    const s2d_element *element = list.element;
    if (!s2d_is_xml(element) && element->type != S2D_ELEMENT_OBJECT && element->type != S2D_ELEMENT_ARRAY &&
        element->type != S2D_ELEMENT_NULL) {
        return s2d_element_fail(element, "expected an object, or an array of objects");
    }
    if (element->count > S2D_TILED_MOST_PROPERTIES_IN_LIST) {
        return s2d_element_fail(element, "it has more than %d properties, which is the limit",
                                S2D_TILED_MOST_PROPERTIES_IN_LIST);
    }
    const s2d_property **link = list.first;
    *link = NULL;
    for (const s2d_element *item = element->first; item; item = item->next) {
        s2d_property *property = append(reader->tiled, item, &link, &(s2d_property){.name = "", .text = ""});
        if (!property || !read_property(reader, &list, item, property)) {
            return false;
        }
    }
    return append_missing(reader->tiled, element, link, *list.first, list.defaults);
}

bool s2d_tiled_read_properties(s2d_tiled_reader *reader, const s2d_element *list, const s2d_property **properties) {
    property_reader stack = {.tiled = reader};
    bool read = !list || read_list(&stack, (property_list){list, properties, NULL});
    while (read && stack.waiting.count > 0) {
        read = read_list(&stack, stack.waiting.items[--stack.waiting.count]);
    }
    S2D_FREE_ARRAY(&reader->hooks->allocator, &stack.waiting);
    return read;
}

bool s2d_tiled_read_tag(s2d_tiled_reader *reader, const s2d_element *element, const char *class_alias,
                        s2d_tiled_tag *tag) {
    const s2d_property *inherited = tag->properties;
    *tag = (s2d_tiled_tag){tag->name ? tag->name : "", tag->class_name ? tag->class_name : "", NULL};
    return s2d_tiled_string(reader, element, "name", &tag->name) &&
           (!class_alias || s2d_tiled_string(reader, element, class_alias, &tag->class_name)) &&
           s2d_tiled_string(reader, element, "class", &tag->class_name) &&
           s2d_tiled_read_properties(reader, s2d_element_child(element, "properties"), &tag->properties) &&
           s2d_tiled_inherit(reader, element, &tag->properties, inherited);
}
