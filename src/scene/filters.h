/* Chains of filters, as nodes and cameras keep them. frame/filters.h draws them. */
#ifndef S2D_SCENE_FILTERS_H
#define S2D_SCENE_FILTERS_H

#include "scene/side_tables.h"

#include <scene2d/filter.h>

/* All zero is empty. It holds its filters' textures and materials. */
typedef struct s2d_filter_chain {
    S2D_ARRAY(s2d_filter_desc) filters;
    bool grouped; /* a node's own setting, for when it has no filters again */
} s2d_filter_chain;

/* Checks the filters. After this, s2d_replace_filters() cannot fail. */
bool s2d_reserve_filters(const s2d_scene *scene, s2d_filter_chain *chain, const s2d_filter_desc *filters, size_t count,
                         const char *call);
/* Returns whether they differ from the old ones. */
bool s2d_replace_filters(s2d_scene *scene, s2d_filter_chain *chain, const s2d_filter_desc *filters, size_t count);
void s2d_free_filters(s2d_scene *scene, s2d_filter_chain *chain);
size_t s2d_list_filters(const s2d_filter_chain *chain, s2d_filter_desc *filters, size_t capacity, const char *call);

/* For a living node. Only engine/filters.c calls it, which also sees to their drawing. */
bool s2d_set_node_filters(s2d_node node, const s2d_filter_desc *filters, size_t count, const char *call);
/* Never NULL. */
const s2d_filter_chain *s2d_filters_of(const s2d_scene *scene, uint32_t slot);
/* A node with filters stays a group. Returns what it is to be, given the game's setting. */
bool s2d_stays_grouped(s2d_scene *scene, uint32_t slot, bool grouped);

/* Whether it may change the picture. */
bool s2d_filter_is_active(const s2d_filter_desc *filter);
/* One past the last filter that is. */
size_t s2d_active_filters_end(const s2d_filter_chain *chain);
/* How far a point of the picture may be carried, in the filters' units. */
float s2d_reach_of_filters(const s2d_filter_chain *chain);
/* That a filter of the type may have. */
float s2d_most_amount(s2d_filter_type type);
/* The N of a colour table, or 0 if no table has this texture's size. */
int s2d_color_table_side(const s2d_texture *table);

#endif
