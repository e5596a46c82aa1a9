#include "frame/commands.h"
#include "batch/effects.h"

#include "frame/content.h"

#include <scene2d/clipping.h>
#include <string.h>

void s2d_begin_camera(s2d_planner *planner, s2d_camera *camera) {
    if (planner->camera != camera) {
        planner->camera = camera;
        planner->sampling = s2d_layout_sampling(&camera->drawn.layout);
    }
}

void s2d_break_batch(s2d_planner *planner, s2d_draw_reason reason) {
    planner->break_reason = reason;
    planner->broken = true;
}

static s2d_command *push(s2d_planner *planner, s2d_command_type type) {
    s2d_plan *plan = planner->plan;
    if (!S2D_RESERVE(planner->allocator, &plan->commands, plan->commands.count + 1)) {
        return NULL;
    }
    s2d_command *command = &plan->commands.items[plan->commands.count++];
    command->type = type;
    command->pass = planner->pass;
    planner->joinable = false;
    return command;
}

bool s2d_add_command(s2d_planner *planner, s2d_command_type type, s2d_color color) {
    s2d_command *command = push(planner, type);
    if (command) {
        command->color = color;
    }
    if (planner->content) {
        planner->content = s2d_content_with_clear(planner->content, &planner->pass, color);
    }
    return command != NULL;
}

bool s2d_add_shading(s2d_planner *planner, const s2d_shading *shading) {
    s2d_plan *plan = planner->plan;
    s2d_command *command =
        S2D_PUSH(planner->allocator, &plan->shadings, *shading) ? push(planner, S2D_COMMAND_SHADE) : NULL;
    if (command) {
        command->shading = plan->shadings.count - 1;
    }
    if (planner->content) {
        planner->content = s2d_content_with_shading(planner->content, &planner->pass, shading);
    }
    return command != NULL;
}

bool s2d_keep(s2d_planner *planner, s2d_surface_id cache, uint64_t content) {
    s2d_command *command = push(planner, S2D_COMMAND_KEEP);
    if (command) {
        command->pass.target = cache;
        command->content = content;
    }
    return command != NULL;
}

bool s2d_add_record(s2d_planner *planner, const void *record, size_t size, uint32_t *first) {
    s2d_plan_records *records = &planner->plan->records;
    const size_t texels = size / sizeof(s2d_texel);
    if (!S2D_RESERVE(planner->allocator, &records->table, records->table.count + texels)) {
        return false;
    }
    *first = (uint32_t)records->table.count;
    memcpy(records->table.items + records->table.count, record, size);
    records->table.count += texels;
    return true;
}

static bool add_group_effect(s2d_planner *planner, uint32_t slot) {
    const s2d_effect_record effect = s2d_pack_group_effect(planner->camera->scene, slot);
    return s2d_add_record(planner, &effect, sizeof effect, &(uint32_t){0});
}

/* Appends a draw's entries to the plan's own list, and points the draw there. */
static bool list_entries(s2d_planner *planner, s2d_draw *draw, const uint32_t *entries, uint32_t placing) {
    s2d_plan_records *records = &planner->plan->records;
    if (!S2D_RESERVE(planner->allocator, &records->list, records->list.count + draw->count)) {
        return false;
    }
    draw->in_plan_list = true;
    draw->first = (uint32_t)records->list.count;
    for (uint32_t i = 0; i < draw->count; i++) {
        records->list.items[records->list.count++] = (s2d_plan_entry){entries[i], placing};
    }
    return true;
}

static s2d_draw_reason reason_for(const s2d_planner *planner, const s2d_draw_run *run) {
    const s2d_draw_run *last = &planner->last_run;
    if (planner->lighting) {
        return S2D_DRAW_LIGHT;
    }
    if (planner->mask_depth > 0) {
        return S2D_DRAW_MASK;
    }
    if (planner->broken) {
        return planner->break_reason;
    }
    if (run->space != last->space) {
        return S2D_DRAW_SPACE;
    }
    if (run->state.material != last->state.material) {
        return S2D_DRAW_MATERIAL;
    }
    if (run->state.page != last->state.page) {
        return S2D_DRAW_TEXTURE;
    }
    if (!s2d_same_blending(run->state, last->state)) {
        return S2D_DRAW_BLEND;
    }
    return s2d_is_on(planner->camera->scene, S2D_OPTIMIZE_BATCHING) ? S2D_DRAW_REPEAT : S2D_DRAW_UNBATCHED;
}

/* A draw on its way into the plan. */
typedef struct new_draw {
    s2d_draw draw;
    const uint32_t *entries;
    uint32_t placing;      /* as in s2d_plan_entry */
    uint32_t placed_space; /* as in s2d_planner */
    bool joinable;
} new_draw;

/* Only the group atlas gives cause to join: the draw list has joined all else. A group's picture goes with any page. */
static bool can_join(const s2d_planner *planner, const new_draw *next) {
    if (!planner->joinable || !next->joinable) {
        return false;
    }
    const s2d_command *last = &planner->plan->commands.items[planner->plan->commands.count - 1];
    const s2d_draw *a = &last->draw;
    const s2d_draw *b = &next->draw;
    const bool both_sample_pages = a->source.kind == S2D_SURFACE_PAGE && b->source.kind == S2D_SURFACE_PAGE;
    const bool both_placed = planner->placed_space != S2D_NO_SPACE && next->placed_space != S2D_NO_SPACE;
    return ((a->state.features | b->state.features) & S2D_FEATURE_GROUPS) && a->info.camera == b->info.camera &&
           s2d_same_pass(&last->pass, &planner->pass) && s2d_same_blending(a->state, b->state) &&
           (!both_placed || planner->placed_space == next->placed_space) &&
           (!both_sample_pages || (a->source.index == b->source.index && a->state.material == b->state.material));
}

static bool join(s2d_planner *planner, new_draw *next) {
    s2d_draw *last = &planner->plan->commands.items[planner->plan->commands.count - 1].draw;
    if ((!last->in_plan_list && !list_entries(planner, last, planner->camera->list->entries.items + last->first, 0)) ||
        !list_entries(planner, &next->draw, next->entries, next->placing)) {
        return false;
    }
    if (next->draw.source.kind == S2D_SURFACE_PAGE) {
        last->source = next->draw.source;
        last->state.material = next->draw.state.material;
        last->sampling = next->draw.sampling;
    }
    if (next->placed_space != S2D_NO_SPACE) {
        last->placing = next->draw.placing;
        planner->placed_space = next->placed_space;
    }
    last->state.features |= next->draw.state.features;
    last->count += next->draw.count;
    last->info.quads += next->draw.count;
    return true;
}

static bool add_call(s2d_planner *planner, new_draw *next, const s2d_draw_run *run) {
    s2d_draw *draw = &next->draw;
    if (!s2d_has_pixels(planner->pass.scissor) || draw->copies.columns == 0) {
        return true;
    }

    draw->state.features |= planner->pass.mask.kind == S2D_SURFACE_NONE ? 0 : S2D_FEATURE_MASKED;
    draw->state.features |= draw->state.op == S2D_OP_MIX ? S2D_FEATURE_MIXED : 0;
    draw->mask_gain = planner->mask_gain;
    draw->info =
        (s2d_draw_call_info){reason_for(planner, run), planner->camera, s2d_handle(planner->camera->scene, run->slot),
                             (uint64_t)draw->count * draw->copies.columns * draw->copies.rows};
    if (planner->content) {
        planner->content = s2d_content_with_draw(planner->content, &planner->pass, draw, next->entries, planner->plan);
    }
    planner->last_run = *run;
    planner->broken = false;
    next->joinable &= s2d_is_on(planner->camera->scene, S2D_OPTIMIZE_BATCHING) && draw->state.op != S2D_OP_MIX &&
                      !s2d_reads_backdrop(planner->camera->scene->assets, draw->state.material);
    if (can_join(planner, next)) {
        return join(planner, next);
    }
    s2d_command *command = !draw->in_plan_list || list_entries(planner, draw, next->entries, next->placing)
                               ? push(planner, S2D_COMMAND_DRAW)
                               : NULL;
    if (!command) {
        return false;
    }
    command->draw = *draw;
    planner->joinable = next->joinable;
    planner->placed_space = next->placed_space;
    return true;
}

static bool add_draw(s2d_planner *planner, new_draw *next, const s2d_draw_run *run) {
    if (!s2d_multiplies_in_steps(planner, next->draw.state.op)) {
        return add_call(planner, next, run);
    }
    next->joinable = false;
    new_draw under = *next;
    next->draw.state.op = S2D_OP_MULTIPLY_COLOR;
    under.draw.state.op = S2D_OP_UNDER;
    if (!add_call(planner, next, run)) {
        return false;
    }
    s2d_break_batch(planner, S2D_DRAW_BLEND);
    return add_call(planner, &under, run);
}

bool s2d_draw_aside(s2d_planner *planner, s2d_pixel_box scissor, s2d_color premultiplied) {
    planner->pass.target = (s2d_surface_id){S2D_SURFACE_LAYER, planner->layers_in_use++};
    planner->pass.scissor = scissor;
    planner->pass.mask = (s2d_surface_id){S2D_SURFACE_NONE, 0};
    planner->pass.opaque = false;
    return !s2d_has_pixels(scissor) || s2d_add_command(planner, S2D_COMMAND_CLEAR, premultiplied);
}

bool s2d_open_texture(s2d_planner *planner, s2d_pixel_box scissor) {
    if (planner->layers_in_use >= S2D_MAX_CLIP_DEPTH) {
        return s2d_fail("too deep", "groups, masks and turned clip rectangles nest at most %d deep",
                        S2D_MAX_CLIP_DEPTH);
    }
    return s2d_draw_aside(planner, scissor, (s2d_color){0, 0, 0, 0});
}

s2d_patch s2d_patch_over(s2d_pixel_box box) {
    const s2d_affine identity = S2D_IDENTITY;
    return (s2d_patch){
        .corners = s2d_box_corners(&identity, (s2d_box){(float)box.x0, (float)box.y0, (float)box.x1, (float)box.y1}),
        .tint = S2D_NO_TINT,
        .texels = {0, 0, 1, 1}};
}

bool s2d_add_patch(s2d_planner *planner, const s2d_patch *patch) {
    const bool from_atlas = patch->source.kind == S2D_SURFACE_GROUP_ATLAS;
    const bool has_effect = patch->slot && (patch->material || patch->flash);
    const s2d_pixel_box part = patch->texels;
    /* The shader takes the corners of a picture in the atlas for pixels of the surface. */
    s2d_corners corners = patch->corners;
    for (size_t i = 0; from_atlas && i < S2D_COUNT_OF(corners.at); i++) {
        corners.at[i] = (s2d_vec2){corners.at[i].x - (float)planner->pass.x, corners.at[i].y - (float)planner->pass.y};
    }
    const bool top_down =
        from_atlas ? planner->atlas_top_down : planner->pass.top_down && !s2d_is_offscreen(patch->source);
    const s2d_quad_record quad = s2d_pack_picture(
        &corners,
        (s2d_texel_range){(uint16_t)part.x0, (uint16_t)part.y0, (uint16_t)(part.x1 - 1), (uint16_t)(part.y1 - 1)},
        top_down, s2d_vertex_color(patch->tint, patch->adds ? S2D_BLEND_ADDITIVE : S2D_BLEND_NORMAL),
        (uint32_t)patch->flash << S2D_QUAD_FLAG_BITS | (patch->material ? S2D_QUAD_MATERIAL : 0U) |
            (from_atlas ? S2D_QUAD_GROUP : 0U) | (has_effect ? S2D_QUAD_EFFECT : 0U));
    uint32_t entry = 0;
    if (!s2d_add_record(planner, &quad, sizeof quad, &entry) ||
        (has_effect && !add_group_effect(planner, patch->slot))) {
        return false;
    }
    entry |= S2D_ENTRY_PLAN;
    new_draw next = {.draw = {.in_plan_list = true,
                              .count = 1,
                              .source = from_atlas ? (s2d_surface_id){S2D_SURFACE_NONE, 0} : patch->source,
                              .outgoing = patch->outgoing,
                              .state = {.material = (uint16_t)(patch->material ? patch->material->number : 0),
                                        .op = patch->blending.op,
                                        .operand = patch->blending.operand,
                                        .features = from_atlas ? S2D_FEATURE_GROUPS : 0},

                              .placing.to_pixels = S2D_IDENTITY,
                              .copies = {.columns = 1, .rows = 1}},
                     .entries = &entry,
                     .placed_space = S2D_NO_SPACE,
                     .joinable = from_atlas};
    if (patch->space) {
        next.draw.placing = patch->space->placing;
        next.draw.copies = s2d_copies_of(planner->camera, patch->space, s2d_corners_box(&patch->corners));
    }
    return add_draw(planner, &next, &(s2d_draw_run){.slot = patch->slot, .space = S2D_NO_SPACE});
}

bool s2d_show_layer(s2d_planner *planner, s2d_patch *patch, const s2d_pass *pass, s2d_draw_reason reason) {
    const s2d_pixel_box box = planner->pass.scissor;
    patch->source = planner->pass.target;
    patch->texels = s2d_as_stored(pass, box);
    planner->pass = *pass;
    planner->pass.scissor = box;
    planner->layers_in_use--;
    s2d_break_batch(planner, reason);
    const bool added = !s2d_has_pixels(box) || s2d_add_patch(planner, patch);
    planner->pass = *pass;
    return added;
}

static s2d_box listed_box(const s2d_camera *camera, uint32_t place) {
    const s2d_corners corners = s2d_listed_corners(camera, place);
    return s2d_corners_box(&corners);
}

/* A call draws all its quads for one copy before the next. That keeps the paint order only while copies do not
 * overlap, so the run is cut where they would. Returns the box around what is left of it. */
static s2d_box cut_before_overlap(const s2d_camera *camera, const s2d_space_view *view, s2d_draw_run *run) {
    s2d_box box = listed_box(camera, run->first);
    for (uint32_t count = 1; count < run->count; count++) {
        const s2d_box wider = s2d_box_union(box, listed_box(camera, run->first + count));
        if (s2d_copies_overlap(view, wider)) {
            run->count = count;
            break;
        }
        box = wider;
    }
    return box;
}

/* `placing` is as in s2d_plan_entry. */
static bool add_pieces(s2d_planner *planner, const s2d_draw_run *run, const s2d_placed_space *space, uint32_t placing) {
    enum { MOST_JOINED = 256 }; /* a longer run is worth its own call, as joining lists it again in every frame */
    s2d_camera *camera = planner->camera;
    const s2d_page *page = camera->scene->assets->pages.items[run->state.page];
    /* No texture can be drawn into itself. */
    if (!page || (camera->render_target && page == camera->render_target->placement.page)) {
        return true;
    }
    s2d_state state = run->state;
    if (planner->sampling != S2D_SAMPLE_AS_SET) {
        state.features |= S2D_FEATURE_NEAREST | (planner->sampling == S2D_SAMPLE_SHARP ? S2D_FEATURE_SHARP : 0);
    }
    state.features |= placing ? S2D_FEATURE_GROUPS : 0;
    const bool repeats = space->view->shape == S2D_VIEW_REPEATED;
    for (s2d_draw_run piece = *run; piece.first < run->first + run->count; piece.first += piece.count) {
        piece.count = s2d_is_on(camera->scene, S2D_OPTIMIZE_BATCHING) || state.op == S2D_OP_MIX
                          ? run->first + run->count - piece.first
                          : 1;
        piece.slot = s2d_listed_slot(camera, run, piece.first);
        const s2d_box box = repeats ? cut_before_overlap(camera, space->view, &piece) : S2D_EMPTY_BOX;
        new_draw next = {.draw = {.in_plan_list = placing != 0,
                                  .first = piece.first,
                                  .count = piece.count,
                                  .source = {S2D_SURFACE_PAGE, state.page},
                                  .normals = planner->normals,
                                  .state = state,
                                  .sampling = planner->sampling,
                                  .placing = space->placing,
                                  .copies = s2d_copies_of(camera, space, box)},
                         .entries = camera->list->entries.items + piece.first,
                         .placing = placing,
                         .placed_space = placing ? S2D_NO_SPACE : run->space,
                         .joinable = !repeats && planner->mask_depth == 0 && (placing || piece.count <= MOST_JOINED)};
        if (!add_draw(planner, &next, &piece)) {
            return false;
        }
    }
    return true;
}

bool s2d_add_run(s2d_planner *planner, const s2d_draw_run *run) {
    if (planner->space.view != &planner->camera->visible->views.items[run->space]) {
        planner->space = s2d_place_space(planner->camera, run->space);
    }
    return add_pieces(planner, run, &planner->space, 0);
}

bool s2d_add_run_to_atlas(s2d_planner *planner, const s2d_draw_run *run, s2d_pixel_box region, s2d_vec2 shift) {
    const s2d_placed_space space = s2d_place_space(planner->camera, run->space);
    const s2d_placing_record record =
        s2d_pack_placing(space.placing.to_pixels, space.placing.origin, shift,
                         (s2d_box){(float)region.x0, (float)region.y0, (float)region.x1, (float)region.y1});
    uint32_t first = 0;
    return s2d_add_record(planner, &record, sizeof record, &first) && add_pieces(planner, run, &space, first + 1);
}
