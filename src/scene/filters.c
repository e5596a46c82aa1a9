#include "scene/filters.h"

#include "assets/material.h"
#include "assets/texture.h"
#include "scene/outdated.h"
#include "scene/spaces.h"

#include <float.h>
#include <scene2d/clipping.h>

bool s2d_filter_is_active(const s2d_filter_desc *filter) {
    switch (filter->type) {
    case S2D_FILTER_TYPE_BLUR:
    case S2D_FILTER_TYPE_PIXELATE:
        return filter->radius > 0;
    case S2D_FILTER_TYPE_MATERIAL:
        return true;
    case S2D_FILTER_TYPE_COLOR_TABLE: /* a reload may change its size */
        return filter->amount > 0 && s2d_color_table_side(filter->table) > 0;
    default:
        return filter->amount > 0;
    }
}

size_t s2d_active_filters_end(const s2d_filter_chain *chain) {
    size_t end = chain->filters.count;
    while (end > 0 && !s2d_filter_is_active(&chain->filters.items[end - 1])) {
        end--;
    }
    return end;
}

float s2d_reach_of_filters(const s2d_filter_chain *chain) {
    static const float radii[] = {
        [S2D_FILTER_TYPE_BLUR] = 3, [S2D_FILTER_TYPE_BLOOM] = 3,       [S2D_FILTER_TYPE_DROP_SHADOW] = 3,
        [S2D_FILTER_TYPE_GLOW] = 3, [S2D_FILTER_TYPE_PIXELATE] = 1.5F, [S2D_FILTER_TYPE_MATERIAL] = 1};
    float reach = 0;
    for (size_t i = 0; i < chain->filters.count; i++) {
        const s2d_filter_desc *filter = &chain->filters.items[i];
        const float moved =
            filter->type == S2D_FILTER_TYPE_DROP_SHADOW ? hypotf(filter->offset.x, filter->offset.y) : 0;
        reach += s2d_filter_is_active(filter) ? radii[filter->type] * filter->radius + moved : 0;
    }
    return s2d_min(reach, 1e18F);
}

float s2d_most_amount(s2d_filter_type type) {
    return type == S2D_FILTER_TYPE_BLOOM || type == S2D_FILTER_TYPE_DROP_SHADOW || type == S2D_FILTER_TYPE_GLOW
               ? FLT_MAX
               : 1;
}

int s2d_color_table_side(const s2d_texture *table) {
    const int64_t texels = (int64_t)table->width * table->height;
    const int64_t side = llround(cbrt((double)texels));
    return side > 1 && side * side * side == texels && table->width % side == 0 && table->height % side == 0 ? (int)side
                                                                                                             : 0;
}

static bool check_table(const s2d_scene *scene, const s2d_texture *table, const char *call) {
    if (!table) {
        return s2d_fail_null(call, "colour table");
    }
    return s2d_check_texture_store(table, scene->assets, call) &&
           (s2d_color_table_side(table) > 0 ||
            s2d_fail(call, "a colour table of %d x %d is not N squares of N x N, such as 256 x 16 or 512 x 512",
                     table->width, table->height));
}

static bool check_filter(const s2d_scene *scene, const s2d_filter_desc *filter, const char *call) {
    if ((unsigned)filter->type > S2D_FILTER_TYPE_MATERIAL) {
        return s2d_fail(call, "%d is not an s2d_filter_type", (int)filter->type);
    }
    bool finite = s2d_finite2(filter->amount, filter->radius) && s2d_finite2(filter->offset.x, filter->offset.y) &&
                  isfinite(filter->threshold);
    for (size_t i = 0; i < S2D_COUNT_OF(filter->matrix); i++) {
        finite = finite && isfinite(filter->matrix[i]);
    }
    if (!finite) {
        return s2d_fail_not_finite(call);
    }
    if (filter->radius < 0) {
        return s2d_fail(call, "a radius or size of %g is negative", filter->radius);
    }
    if (filter->amount < 0 || filter->amount > s2d_most_amount(filter->type)) {
        return s2d_fail(call, "an amount of %g is %s", filter->amount, filter->amount < 0 ? "negative" : "above 1");
    }
    if (filter->threshold < 0 || filter->threshold > 1) {
        return s2d_fail(call, "a threshold of %g is not from 0 to 1", filter->threshold);
    }
    if (filter->type == S2D_FILTER_TYPE_MATERIAL) {
        return filter->material ? s2d_check_store(filter->material->assets, scene->assets, "material", call)
                                : s2d_fail_null(call, "material");
    }
    return filter->type != S2D_FILTER_TYPE_COLOR_TABLE || check_table(scene, filter->table, call);
}

bool s2d_reserve_filters(const s2d_scene *scene, s2d_filter_chain *chain, const s2d_filter_desc *filters, size_t count,
                         const char *call) {
    if (count > S2D_MAX_FILTERS) {
        return s2d_fail(call, "%zu filters are too many: %d is the most", count, S2D_MAX_FILTERS);
    }
    if (count > 0 && !filters) {
        return s2d_fail_null(call, "filter array");
    }
    for (size_t i = 0; i < count; i++) {
        if (!check_filter(scene, &filters[i], call)) {
            return false;
        }
    }
    return S2D_RESERVE(scene->allocator, &chain->filters, count) || s2d_fail_within(call);
}

static bool same_filter(const s2d_filter_desc *a, const s2d_filter_desc *b) {
    return memcmp(a, b, offsetof(s2d_filter_desc, matrix) + sizeof a->matrix) == 0 &&
           (a->type != S2D_FILTER_TYPE_COLOR_TABLE || a->table == b->table) &&
           (a->type != S2D_FILTER_TYPE_MATERIAL || a->material == b->material);
}

bool s2d_replace_filters(s2d_scene *scene, s2d_filter_chain *chain, const s2d_filter_desc *filters, size_t count) {
    s2d_filter_desc *own = chain->filters.items;
    bool differ = count != chain->filters.count;
    for (size_t i = 0; i < count; i++) {
        differ = differ || !same_filter(&filters[i], &own[i]);
        if (filters[i].type == S2D_FILTER_TYPE_COLOR_TABLE) {
            s2d_texture_hold(filters[i].table);
        } else if (filters[i].type == S2D_FILTER_TYPE_MATERIAL) {
            s2d_ref_hold(&filters[i].material->refs);
        }
    }
    for (size_t i = 0; i < chain->filters.count; i++) {
        if (own[i].table) {
            s2d_texture_drop(own[i].table);
        } else if (own[i].material) {
            s2d_material_drop(own[i].material);
        }
    }
    for (size_t i = 0; i < count; i++) {
        own[i] = filters[i];
        own[i].table = own[i].type == S2D_FILTER_TYPE_COLOR_TABLE ? own[i].table : NULL;
        own[i].material = own[i].type == S2D_FILTER_TYPE_MATERIAL ? own[i].material : NULL;
    }
    chain->filters.count = count;
    scene->groups_revision += differ;
    return differ;
}

void s2d_free_filters(s2d_scene *scene, s2d_filter_chain *chain) {
    s2d_replace_filters(scene, chain, NULL, 0);
    S2D_FREE_ARRAY(scene->allocator, &chain->filters);
}

size_t s2d_list_filters(const s2d_filter_chain *chain, s2d_filter_desc *filters, size_t capacity, const char *call) {
    if (capacity > 0 && !filters) {
        s2d_fail_null(call, "filter array");
        return 0;
    }
    for (size_t i = 0; i < chain->filters.count && i < capacity; i++) {
        filters[i] = chain->filters.items[i];
    }
    return chain->filters.count;
}

const s2d_filter_chain *s2d_filters_of(const s2d_scene *scene, uint32_t slot) {
    static const s2d_filter_chain none;
    const s2d_filter_chain *chain = s2d_side_get(scene, S2D_SIDE_FILTERS, slot);
    return chain ? chain : &none;
}

bool s2d_stays_grouped(s2d_scene *scene, uint32_t slot, bool grouped) {
    s2d_filter_chain *chain = s2d_side_get(scene, S2D_SIDE_FILTERS, slot);
    if (chain) {
        chain->grouped = grouped;
    }
    return grouped || (chain && chain->filters.count > 0);
}

static void drop_chain(s2d_scene *scene, uint32_t slot, void *value) {
    (void)slot;
    s2d_free_filters(scene, value);
}

bool s2d_set_node_filters(s2d_node node, const s2d_filter_desc *filters, size_t count, const char *call) {
    static const s2d_side_type type = {S2D_SIDE_FILTERS, sizeof(s2d_filter_chain), drop_chain};
    s2d_scene *scene = node.scene;
    s2d_catch_up(scene, node.index);
    /* Then its space stays as it is, so a tween can catch up even while a pass walks the tree. */
    const bool as_many = count == s2d_filters_of(scene, node.index)->filters.count;
    if (count == 0 && as_many) {
        return true;
    }
    s2d_filter_chain *chain = as_many || s2d_reserve_space_for(scene, node.index, call)
                                  ? s2d_side_edit(scene, &type, node.index, call)
                                  : NULL;
    if (!chain || !s2d_reserve_filters(scene, chain, filters, count, call)) {
        return false;
    }
    chain->grouped = s2d_node_get_grouped(node);
    const s2d_value grouped = {.integer = count > 0 || chain->grouped};
    if (s2d_replace_filters(scene, chain, filters, count)) {
        s2d_set_property(node, S2D_PROP_GROUPED, &grouped, call);
        s2d_review_space(scene, node.index); /* it may reach further */
    }
    return true;
}

size_t s2d_node_list_filters(s2d_node node, s2d_filter_desc *filters, size_t capacity) {
    if (!S2D_ALIVE(node)) {
        return 0;
    }
    s2d_catch_up(node.scene, node.index);
    return s2d_list_filters(s2d_filters_of(node.scene, node.index), filters, capacity, __func__);
}
