#include <scene2d/property.h>

#include <string.h>

static const s2d_property *find_named(const s2d_property *list, const char *name, size_t length) {
    while (list && (strncmp(list->name, name, length) != 0 || list->name[length] != '\0')) {
        list = list->next;
    }
    return list;
}

const s2d_property *s2d_property_find(const s2d_property *list, const char *name) {
    while (list && name) {
        const s2d_property *found = find_named(list, name, strlen(name));
        const char *dot = strchr(name, '.');
        if (found || !dot) {
            return found;
        }
        const s2d_property *owner = find_named(list, name, (size_t)(dot - name));
        list = owner ? owner->members : NULL;
        name = dot + 1;
    }
    return NULL;
}

/* `types` has a bit for each type that will do. */
static const s2d_property *find_typed(const s2d_property *list, const char *name, unsigned types) {
    const s2d_property *property = s2d_property_find(list, name);
    return property && (types >> property->type & 1) ? property : NULL;
}

double s2d_property_get_number(const s2d_property *list, const char *name, double fallback) {
    const s2d_property *property =
        find_typed(list, name, 1 << S2D_PROPERTY_INT | 1 << S2D_PROPERTY_FLOAT | 1 << S2D_PROPERTY_OBJECT);
    return property ? property->number : fallback;
}

bool s2d_property_get_bool(const s2d_property *list, const char *name, bool fallback) {
    const s2d_property *property = find_typed(list, name, 1 << S2D_PROPERTY_BOOL);
    return property ? property->number != 0 : fallback;
}

const char *s2d_property_get_text(const s2d_property *list, const char *name, const char *fallback) {
    const s2d_property *property = find_typed(list, name, 1 << S2D_PROPERTY_STRING | 1 << S2D_PROPERTY_FILE);
    return property ? property->text : fallback;
}

s2d_color s2d_property_get_color(const s2d_property *list, const char *name, s2d_color fallback) {
    const s2d_property *property = find_typed(list, name, 1 << S2D_PROPERTY_COLOR);
    return property ? property->color : fallback;
}
