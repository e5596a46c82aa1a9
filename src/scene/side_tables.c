#include "scene/side_tables.h"

void *s2d_side_edit(s2d_scene *scene, const s2d_side_type *type, uint32_t slot, const char *call) {
    s2d_side_table *table = &scene->side_tables[type->table];
    void *value = s2d_table_get(table, slot);
    value = value ? value : s2d_table_add(scene->allocator, table, slot, type->size);
    if (!value) {
        s2d_fail_within(call);
        return NULL;
    }
    scene->side_types[type->table] = type;
    S2D_MARK(&scene->nodes, has_side_data, slot, true);
    return value;
}

void *s2d_side_edit_quietly(s2d_scene *scene, const s2d_side_type *type, uint32_t slot) {
    void *value = s2d_side_get(scene, type->table, slot);
    if (!value) {
        const s2d_error earlier = s2d_error_save();
        value = s2d_side_edit(scene, type, slot, __func__);
        s2d_error_restore(&earlier);
    }
    return value;
}

static inline void remove_value(s2d_scene *scene, s2d_side table, uint32_t slot) {
    void *value = s2d_side_get(scene, table, slot);
    if (value && scene->side_types[table]->drop) {
        scene->side_types[table]->drop(scene, slot, value);
    }
    if (value) {
        s2d_table_remove(scene->allocator, &scene->side_tables[table], slot);
    }
}

void s2d_side_remove(s2d_scene *scene, s2d_side table, uint32_t slot) {
    remove_value(scene, table, slot);
}

void s2d_drop_side_data(s2d_scene *scene, uint32_t slot) {
    for (s2d_side table = 0; table < S2D_SIDES; table++) {
        remove_value(scene, table, slot);
    }
    S2D_FOR_EACH_LANE (property, 0, scene->property_tables_used) {
        s2d_table_remove(scene->allocator, &scene->property_tables[property], slot);
    }
    S2D_MARK(&scene->nodes, has_side_data, slot, false);
}

void s2d_free_side_tables(s2d_scene *scene) {
    for (s2d_side table = 0; table < S2D_SIDES; table++) {
        s2d_table_free(scene->allocator, &scene->side_tables[table]);
    }
    for (s2d_prop property = 0; property < S2D_PROPERTIES; property++) {
        s2d_table_free(scene->allocator, &scene->property_tables[property]);
    }
}
