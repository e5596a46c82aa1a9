#include "assets/material.h"

#include "assets/store.h"
#include "assets/texture.h"
#include "base/error.h"
#include "base/geometry.h"
#include "base/path.h"
#include "formats/text_file.h"

#include <string.h>

static void free_material(s2d_dependent *dependent) {
    s2d_material *material = S2D_OWNER(dependent, s2d_material, of_store);
    s2d_assets *assets = material->assets;
    const s2d_allocator *allocator = &assets->hooks.allocator;
    for (size_t i = 0; i < material->values.count; i++) {
        s2d_uniform_value *value = &material->values.items[i];
        if (value->texture) {
            s2d_texture_drop(value->texture);
        }
        S2D_FREE_ARRAY(allocator, &value->numbers);
        s2d_free(allocator, value->name);
    }
    s2d_list_remove(&material->of_store.link);
    assets->materials.items[material->number - 1] = NULL;
    s2d_set_add(&assets->free_materials, material->number - 1);
    assets->materials_freed++;
    S2D_FREE_ARRAY(allocator, &material->values);
    s2d_free(allocator, material->source);
    s2d_free(allocator, material->path);
    s2d_reloadable_end(&material->file);
    s2d_free(allocator, material);
}

/* Scenes keep bounds and draw lists that depend on it, and catch up as they do after a reload. */
static void tell_scenes(const s2d_material *material) {
    material->assets->revision += material->refs.holds > 0;
}

static void scan_source(s2d_material *material) {
    const bool reads_backdrop = strstr(material->source, "s2d_backdrop") != NULL;
    if (reads_backdrop != material->reads_backdrop) {
        tell_scenes(material);
    }
    material->reads_backdrop = reads_backdrop;
    material->reads_time = strstr(material->source, "s2d_time") != NULL;
}

static s2d_material *create(s2d_assets *assets, const char *source, size_t length, const char *where) {
    const s2d_allocator *allocator = &assets->hooks.allocator;
    const uint32_t place = s2d_set_lowest(&assets->free_materials, (uint32_t)assets->materials.count);
    if (place >= S2D_MAX_MATERIALS) {
        s2d_fail(where, "a store holds at most %d materials", S2D_MAX_MATERIALS);
        return NULL;
    }
    const bool has_place = S2D_RESERVE(allocator, &assets->materials, place + 1) &&
                           s2d_set_reserve(allocator, &assets->free_materials, s2d_chunk_of(place) + 1);
    char *copy = has_place ? s2d_copy_text(allocator, source, length) : NULL;
    s2d_material *material = copy ? s2d_allocate(allocator, 1, sizeof *material) : NULL;
    if (!material) {
        s2d_free(allocator, copy);
        s2d_fail_within(where);
        return NULL;
    }
    *material = (s2d_material){
        .assets = assets, .of_store.end = free_material, .number = place + 1, .refs.references = 1, .source = copy};
    material->created = material->source_changed = ++assets->clock;
    scan_source(material);
    assets->materials.items[place] = material;
    assets->materials.count += place == assets->materials.count;
    s2d_set_remove(&assets->free_materials, place);
    s2d_list_push(&assets->dependents, &material->of_store.link);
    return material;
}

s2d_material *s2d_material_create(s2d_assets *assets, const char *source) {
    return S2D_PRESENT(assets, "store") && S2D_PRESENT(source, "source")
               ? create(assets, source, strlen(source), __func__)
               : NULL;
}

static char *read_source(s2d_reloadable *reader, const char *path, size_t *length) {
    const s2d_hooks *hooks = &reader->assets->hooks;
    s2d_file file;
    if (!s2d_reloadable_open_file(reader, path, &file)) {
        return NULL;
    }
    char *source = s2d_decode_text(hooks, path, file.bytes, file.size, length);
    s2d_store_close_file(reader->assets, path, &file);
    if (source && source[strspn(source, " \t\n")] == '\0') {
        s2d_free(&hooks->allocator, source);
        s2d_fail(path, "the file is empty");
        return NULL;
    }
    return source;
}

static bool reload(s2d_reloadable *file, s2d_reload_stats *stats) {
    s2d_material *material = S2D_OWNER(file, s2d_material, file);
    char *source = read_source(file, material->path, NULL);
    const bool reloaded = source && s2d_material_set_source(material, source);
    s2d_free(&file->assets->hooks.allocator, source);
    material->edited = material->edited && !reloaded;
    stats->materials += reloaded;
    return reloaded;
}

s2d_material *s2d_material_load(s2d_assets *assets, const char *path) {
    if (!S2D_PRESENT(assets, "store") || !S2D_PRESENT(path, "path")) {
        return NULL;
    }
    char *normal = s2d_path_normalize(&assets->hooks.allocator, path);
    size_t length = 0;
    s2d_reloadable file = {assets, .reload = reload};
    char *source = normal || s2d_fail_within(__func__) ? read_source(&file, normal, &length) : NULL;
    s2d_material *material = source ? create(assets, source, length, normal) : NULL;
    s2d_free(&assets->hooks.allocator, source);
    if (material) {
        material->path = normal;
        material->file = file;
        s2d_reloadable_start(&material->file);
    } else {
        s2d_reloadable_end(&file);
        s2d_free(&assets->hooks.allocator, normal);
    }
    return material;
}

s2d_material *s2d_material_retain(s2d_material *material) {
    if (S2D_PRESENT(material, "material")) {
        s2d_ref_retain(&material->refs);
    }
    return material;
}

void s2d_material_release(s2d_material *material) {
    if (material && s2d_ref_release(&material->refs, "material", __func__)) {
        free_material(&material->of_store);
    }
}

void s2d_material_drop(s2d_material *material) {
    if (s2d_ref_drop(&material->refs)) {
        free_material(&material->of_store);
    }
}

bool s2d_material_set_source(s2d_material *material, const char *source) {
    if (!S2D_PRESENT(material, "material") || !S2D_PRESENT(source, "source")) {
        return false;
    }
    if (strcmp(source, material->source) == 0) {
        return true;
    }
    const s2d_allocator *allocator = &material->assets->hooks.allocator;
    char *copy = s2d_copy_text(allocator, source, strlen(source));
    if (!copy) {
        return s2d_fail_within(__func__);
    }
    s2d_free(allocator, material->source);
    material->source = copy;
    material->edited = true;
    material->source_changed = ++material->assets->clock;
    scan_source(material);
    return true;
}

const char *s2d_material_get_source(const s2d_material *material) {
    return S2D_PRESENT(material, "material") ? material->source : "";
}

bool s2d_material_set_padding(s2d_material *material, float texels) {
    enum { MOST = 1024 };
    if (!S2D_PRESENT(material, "material") || !(isfinite(texels) || s2d_fail_not_finite(__func__))) {
        return false;
    }
    if (texels < 0 || texels > MOST) {
        return s2d_fail(__func__, "the padding is %g, but must be from 0 to %d", texels, MOST);
    }
    if (texels != material->padding) {
        material->padding = texels;
        tell_scenes(material);
    }
    return true;
}

float s2d_material_get_padding(const s2d_material *material) {
    return S2D_PRESENT(material, "material") ? material->padding : 0;
}

const s2d_material *s2d_find_material(const s2d_assets *assets, uint32_t number) {
    return number ? assets->materials.items[number - 1] : NULL;
}

bool s2d_reads_backdrop(const s2d_assets *assets, uint32_t number) {
    const s2d_material *material = s2d_find_material(assets, number);
    return material && material->reads_backdrop;
}

s2d_uniform_value *s2d_material_value(const s2d_material *material, const char *name) {
    for (size_t i = 0; i < material->values.count; i++) {
        if (strcmp(material->values.items[i].name, name) == 0) {
            return &material->values.items[i];
        }
    }
    return NULL;
}

static s2d_uniform_value *edit_value(s2d_material *material, const char *name, const char *call) {
    if (!material || !name) {
        s2d_fail_null(call, material ? "name" : "material");
        return NULL;
    }
    s2d_uniform_value *value = s2d_material_value(material, name);
    if (value) {
        return value;
    }
    const s2d_allocator *allocator = &material->assets->hooks.allocator;
    char *copy = s2d_copy_text(allocator, name, strlen(name));
    if (!copy || !S2D_PUSH(allocator, &material->values, (s2d_uniform_value){.name = copy})) {
        s2d_free(allocator, copy);
        s2d_fail_within(call);
        return NULL;
    }
    return &material->values.items[material->values.count - 1];
}

static bool set_numbers(s2d_material *material, const char *name, const float *numbers, size_t count,
                        const char *call) {
    if (count == 0 || count > S2D_MAX_UNIFORM_NUMBERS) {
        return s2d_fail(call, "a uniform takes from 1 to %d numbers, not %zu", S2D_MAX_UNIFORM_NUMBERS, count);
    }
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(numbers[i])) {
            return s2d_fail_not_finite(call);
        }
    }
    s2d_uniform_value *value = edit_value(material, name, call);
    if (!value) {
        return false;
    }
    if (!S2D_RESERVE(&material->assets->hooks.allocator, &value->numbers, count)) {
        return s2d_fail_within(call);
    }
    for (size_t i = 0; i < count; i++) {
        material->assets->clock += count != value->numbers.count || value->numbers.items[i] != numbers[i];
        value->numbers.items[i] = numbers[i];
    }
    value->numbers.count = count;
    return true;
}

bool s2d_material_set_floats(s2d_material *material, const char *name, const float *values, size_t count) {
    return S2D_PRESENT(values, "value array") && set_numbers(material, name, values, count, __func__);
}

bool s2d_material_set_float(s2d_material *material, const char *name, float value) {
    return set_numbers(material, name, &value, 1, __func__);
}

bool s2d_material_set_vec2(s2d_material *material, const char *name, float x, float y) {
    return set_numbers(material, name, (const float[]){x, y}, 2, __func__);
}

bool s2d_material_set_color(s2d_material *material, const char *name, s2d_color color) {
    const float numbers[] = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, (float)color.a / 255};
    return set_numbers(material, name, numbers, S2D_COUNT_OF(numbers), __func__);
}

bool s2d_material_set_texture(s2d_material *material, const char *name, s2d_texture *texture) {
    if (material && texture && texture->assets != material->assets) {
        return s2d_fail(__func__, "the texture belongs to another store than the material's");
    }
    if (texture && !texture->desc.standalone) {
        return s2d_fail(__func__, "the texture may share a page with others: make it with .standalone = true");
    }
    s2d_uniform_value *value = edit_value(material, name, __func__);
    if (!value) {
        return false;
    }
    s2d_texture *old = value->texture;
    value->texture = texture;
    material->assets->clock += texture != old;
    if (texture) {
        s2d_texture_hold(texture);
    }
    if (old) {
        s2d_texture_drop(old);
    }
    return true;
}

size_t s2d_material_get_floats(const s2d_material *material, const char *name, float *values, size_t capacity) {
    if (!S2D_PRESENT(material, "material") || !S2D_PRESENT(name, "name") ||
        (capacity > 0 && !S2D_PRESENT(values, "value array"))) {
        return 0;
    }
    const s2d_uniform_value *value = s2d_material_value(material, name);
    const size_t count = value ? value->numbers.count : 0;
    for (size_t i = 0; i < count && i < capacity; i++) {
        values[i] = value->numbers.items[i];
    }
    return count;
}

s2d_texture *s2d_material_get_texture(const s2d_material *material, const char *name) {
    const s2d_uniform_value *value =
        S2D_PRESENT(material, "material") && S2D_PRESENT(name, "name") ? s2d_material_value(material, name) : NULL;
    return value ? value->texture : NULL;
}
