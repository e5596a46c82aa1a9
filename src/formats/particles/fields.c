#include "formats/particles/fields.h"

#include "formats/number.h"

static int folded(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* What follows `start` in `text`, or NULL. */
static const char *after(const char *text, const char *start) {
    for (; text && *start; start++) {
        text = folded(*text) == folded(*start) ? text + 1 : NULL;
    }
    return text;
}

static const s2d_element *find_from(const s2d_element *element, const char *name, const char *part) {
    for (; element; element = element->next) {
        const char *rest = after(after(s2d_skip_space(element->name), name), part);
        if (rest && !*s2d_skip_space(rest)) {
            return element;
        }
    }
    return NULL;
}

const s2d_element *s2d_particle_entry(const s2d_particle_fields *fields, const char *name, const char *part) {
    return fields->failed ? NULL : find_from(fields->root->first, name, fields->is_pex ? "" : part);
}

const s2d_element *s2d_particle_field(s2d_particle_fields *fields, const char *name, const char *part) {
    const s2d_element *entry = s2d_particle_entry(fields, name, part);
    if (!entry) {
        return NULL;
    }
    if (find_from(entry->next, name, fields->is_pex ? "" : part)) {
        s2d_element_warn(fields->hooks, entry, "it is given again further on, and only this one counts");
    }
    if (!fields->is_pex) {
        /* Some editors write an empty string for what was never set. */
        const bool blank = entry->type == S2D_ELEMENT_STRING && !*s2d_skip_space(entry->text);
        return blank ? NULL : entry;
    }
    const char *attribute = part[0] ? part : "value";
    const s2d_element *field = find_from(entry->attributes, attribute, "");
    fields->failed = !field && !s2d_element_fail(entry, "\"%s\" is missing", attribute);
    return field;
}

float s2d_particle_number(s2d_particle_fields *fields, const char *name, const char *part, float otherwise,
                          float lowest, float highest) {
    const s2d_element *field = s2d_particle_field(fields, name, part);
    double number = otherwise;
    fields->failed |= !s2d_element_number(field, &number);
    if (!field || fields->failed) {
        return otherwise;
    }
    if (number < lowest || number > highest) {
        const float clamped = number < lowest ? lowest : highest;
        s2d_element_warn(fields->hooks, field, "%g is out of range, and is taken as %.0f", number, clamped);
        return clamped;
    }
    return (float)number;
}

int s2d_particle_choice(s2d_particle_fields *fields, const char *name, int otherwise, int lowest, int highest) {
    const s2d_element *field = s2d_particle_field(fields, name, "");
    int64_t number = otherwise;
    fields->failed |= !s2d_element_integer(field, lowest, highest, &number);
    return fields->failed ? otherwise : (int)number;
}

void s2d_particle_warn(const s2d_particle_fields *fields, const char *message) {
    if (!fields->failed) {
        s2d_log(fields->hooks, S2D_LOG_WARNING, "%s: %s", s2d_element_document(fields->root)->path, message);
    }
}
