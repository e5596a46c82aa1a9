#include "frame/content.h"

#include "base/hash.h"
#include "batch/effects.h"
#include "batch/parts.h"

#include <string.h>

uint64_t s2d_mix_hash(uint64_t hash, const void *bytes, size_t size) {
    hash += size;
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = ((hash << 23 | hash >> 41) ^ word) * 0x9E3779B97F4A7C15U;
    }
    return hash ? hash : 1;
}

typedef struct summary {
    uint64_t content;
    const s2d_scene *scene;
} summary;

static void note(summary *sum, const void *bytes, size_t size) {
    sum->content = s2d_mix_hash(sum->content, bytes, size);
}

static void note_pass(summary *sum, const s2d_pass *pass) {
    const s2d_pixel_box box = s2d_as_stored(pass, pass->scissor);
    const int facts[] = {box.x0, box.y0, box.x1, box.y1, (int)pass->target.kind, (int)pass->mask.kind, pass->opaque};
    note(sum, facts, sizeof facts);
}

/* Nothing tells when a render target was drawn into. */
static void note_page(summary *sum, const s2d_page *page) {
    const s2d_texture *first = S2D_OWNER(page->textures.first, s2d_texture, in_page);
    const uint64_t facts[] = {page->created, page->changed, first->is_target ? first->assets->draws : 0};
    note(sum, facts, sizeof facts);
}

static void note_surface(summary *sum, s2d_surface_id surface) {
    note(sum, &surface.kind, sizeof surface.kind);
    if (surface.kind == S2D_SURFACE_PAGE) {
        note_page(sum, sum->scene->assets->pages.items[surface.index]);
    }
}

static void note_material(summary *sum, const s2d_material *material) {
    note(sum, &material->source_changed, sizeof material->source_changed);
    if (material->reads_time) {
        note(sum, &sum->scene->shader_time, sizeof sum->scene->shader_time);
    }
    for (size_t i = 0; i < material->values.count; i++) {
        const s2d_uniform_value *value = &material->values.items[i];
        note(sum, value->numbers.items, value->numbers.count * sizeof(float));
        if (value->texture) {
            note_page(sum, value->texture->placement.page);
        }
    }
}

static void note_record(summary *sum, const s2d_stream *stream, uint32_t number) {
    const size_t size = (size_t)stream->texel_size * stream->texels;
    note(sum, (const char *)stream->records + number * size, size);
}

static void note_node(summary *sum, const s2d_stream streams[S2D_SCENE_STREAMS], uint32_t slot) {
    for (s2d_stream_id id = 0; id < S2D_SPRITE_STREAMS; id++) {
        note_record(sum, &streams[id], slot);
    }
    const s2d_quad_record *effect = s2d_packed_effect_of(sum->scene, slot);
    if (effect) {
        note(sum, effect, sizeof(s2d_effect_record));
    }
}

static void note_entries(summary *sum, const s2d_plan *plan, const uint32_t *entries, uint32_t count) {
    const s2d_scene *scene = sum->scene;
    s2d_stream streams[S2D_SCENE_STREAMS];
    for (s2d_stream_id id = 0; id < S2D_SCENE_STREAMS; id++) {
        streams[id] = s2d_stream_of(scene, id);
    }
    for (const uint32_t *entry = entries; entry < entries + count; entry++) {
        if (*entry & S2D_ENTRY_POOL) {
            s2d_color dark = {0};
            const s2d_quad_record posed = s2d_posed_quad(scene->batch, *entry & ~S2D_ENTRY_POOL, &dark);
            const s2d_quad_record *quad = &posed;
            note(sum, &dark, sizeof dark);
            note(sum, quad, sizeof *quad);
            if (quad->flags & (S2D_QUAD_LOCAL | S2D_QUAD_EFFECT)) {
                note_node(sum, streams, quad->flags >> S2D_QUAD_FLAG_BITS);
            }
            if (s2d_has_material_record(quad)) {
                note_record(sum, &streams[S2D_STREAM_POOL], quad->material_record - 1);
            }
        } else if (*entry & S2D_ENTRY_PLAN) {
            const s2d_texel *texels = plan->records.table.items + (*entry & ~S2D_ENTRY_PLAN);
            s2d_quad_record quad;
            memcpy(&quad, texels, sizeof quad);
            note(sum, texels, sizeof quad + (quad.flags & S2D_QUAD_EFFECT ? sizeof(s2d_effect_record) : 0));
        } else {
            note_node(sum, streams, *entry);
            note_record(sum, &streams[S2D_STREAM_FRAMES], s2d_frame_of(scene, *entry)->id);
        }
    }
}

uint64_t s2d_content_with_clear(uint64_t content, const s2d_pass *pass, s2d_color color) {
    summary *sum = &(summary){content, NULL};
    note_pass(sum, pass);
    note(sum, &color, sizeof color);
    return sum->content;
}

/* As a rasteriser would round it. */
static float on_grid(double pixels) {
    return (float)round(pixels * 256) + 0.0F; /* never -0 */
}

uint64_t s2d_content_with_draw(uint64_t content, const s2d_pass *pass, const s2d_draw *draw, const uint32_t *entries,
                               const s2d_plan *plan) {
    summary *sum = &(summary){content, draw->info.camera->scene};
    const s2d_placing *placing = &draw->placing;
    const s2d_wide_affine m = s2d_widen(placing->to_pixels);
    const s2d_wide_point origin = s2d_wide_apply(&m, -placing->origin.x, -placing->origin.y);
    const float facts[] = {on_grid(origin.x - pass->x), on_grid(origin.y - pass->y), draw->mask_gain,
                           (float)draw->sampling};
    note_pass(sum, pass);
    note(sum, facts, sizeof facts);
    note(sum, &placing->to_pixels, offsetof(s2d_affine, tx));
    note(sum, placing->steps, sizeof placing->steps);
    note(sum, &draw->copies, sizeof draw->copies);
    note(sum, &draw->state, sizeof draw->state);
    note_surface(sum, draw->source);
    if (draw->state.material) {
        note_material(sum, sum->scene->assets->materials.items[draw->state.material - 1]);
    }
    note_entries(sum, plan, entries, draw->count);
    return sum->content;
}

uint64_t s2d_content_with_shading(uint64_t content, const s2d_pass *pass, const s2d_shading *shading) {
    summary *sum = &(summary){content, shading->info.camera->scene};
    note_pass(sum, pass);
    note(sum, &shading->type, sizeof shading->type);
    note(sum, &shading->numbers, sizeof shading->numbers);
    for (size_t i = 0; i < S2D_SHADING_INPUTS; i++) {
        note_surface(sum, shading->inputs[i]);
    }
    return sum->content;
}
