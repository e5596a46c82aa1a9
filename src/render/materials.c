#include "render/materials.h"

#include "base/error.h"
#include "render/uniforms.h"

#include <string.h>

static void let_go(s2d_renderer *renderer, s2d_shader *shader, bool context_is_current) {
    if (shader && --shader->users == 0) {
        s2d_shader_free_variants(context_is_current ? &renderer->context : NULL, &renderer->allocator, shader);
        s2d_string_map_remove(&renderer->shaders, shader->effect);
        s2d_free(&renderer->allocator, shader->effect);
        s2d_free(&renderer->allocator, shader);
    }
}

/* With one more user. It may not be compiled yet. */
static s2d_shader *shader_for(s2d_renderer *renderer, const char *source) {
    s2d_shader *shader = s2d_string_map_get(&renderer->shaders, source);
    if (shader) {
        shader->users++;
        return shader;
    }
    char *effect = s2d_copy_text(&renderer->allocator, source, strlen(source));
    shader = effect ? s2d_allocate(&renderer->allocator, 1, sizeof *shader) : NULL;
    if (!shader || !s2d_string_map_put(&renderer->allocator, &renderer->shaders, effect, shader)) {
        s2d_free(&renderer->allocator, shader);
        s2d_free(&renderer->allocator, effect);
        return NULL;
    }
    *shader = (s2d_shader){.effect = effect, .users = 1};
    return shader;
}

static s2d_gpu_material *copy_of(s2d_renderer *renderer, s2d_gpu_store *gpu, const s2d_material *material) {
    while (gpu->materials.count < material->number) {
        if (!S2D_PUSH(&renderer->allocator, &gpu->materials, (s2d_gpu_material){0})) {
            return NULL;
        }
    }
    s2d_gpu_material *copy = &gpu->materials.items[material->number - 1];
    if (copy->created != material->created) {
        let_go(renderer, copy->shader, true);
        *copy = (s2d_gpu_material){.created = material->created};
    }
    return copy;
}

static bool compile(s2d_renderer *renderer, s2d_gpu_material *copy, const s2d_material *material) {
    const char *where = material->path ? material->path : "a material";
    s2d_shader *shader = shader_for(renderer, material->source);
    const s2d_program *program =
        shader ? s2d_shader_variant(&renderer->context, &renderer->allocator, shader, 0, where) : NULL;
    const bool compiled = program && s2d_check_uniforms(&renderer->context, program, where);
    /* A shortage of memory is no reason to give up on the source. */
    copy->tried = compiled || !strstr(s2d_last_error(), "out of memory") ? material->source_changed : 0;
    let_go(renderer, compiled ? copy->shader : shader, true);
    copy->shader = compiled ? shader : copy->shader;
    return compiled;
}

s2d_shader *s2d_shader_of(s2d_renderer *renderer, s2d_gpu_store *gpu, s2d_material *material) {
    s2d_gpu_material *copy = copy_of(renderer, gpu, material);
    if (!copy) {
        return NULL;
    }
    if (copy->tried != material->source_changed) {
        const s2d_error earlier = s2d_error_save();
        if (!compile(renderer, copy, material)) {
            if (!copy->tried) {
                return NULL;
            }
            s2d_log(&material->assets->hooks, S2D_LOG_ERROR, "%s", s2d_last_error());
            s2d_error_restore(&earlier); /* the draw goes on */
        }
    }
    copy->shader =
        copy->shader ? copy->shader : shader_for(renderer, "vec4 s2d_effect(vec2 uv) { return s2d_sample(uv); }");
    return copy->shader;
}

bool s2d_renderer_compile_material(s2d_renderer *renderer, s2d_material *material) {
    if (!S2D_PRESENT(renderer, "renderer") || !S2D_PRESENT(material, "material") ||
        !s2d_check_renderer(renderer, __func__)) {
        return false;
    }
    s2d_gpu_store *gpu = s2d_gpu_store_of(renderer, material->assets);
    s2d_gpu_material *copy = gpu ? copy_of(renderer, gpu, material) : NULL;
    return (copy && compile(renderer, copy, material)) || s2d_fail_within(__func__);
}

void s2d_sweep_materials(s2d_renderer *renderer, s2d_gpu_store *gpu, bool context_is_current) {
    for (size_t i = 0; i < gpu->materials.count; i++) {
        s2d_gpu_material *copy = &gpu->materials.items[i];
        const s2d_material *material = gpu->assets ? gpu->assets->materials.items[i] : NULL;
        if (copy->created && (!material || material->created != copy->created)) {
            let_go(renderer, copy->shader, context_is_current);
            *copy = (s2d_gpu_material){0};
        }
    }
}
