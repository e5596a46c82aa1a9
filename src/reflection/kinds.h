/* Which rows each kind has. */
#ifndef S2D_REFLECTION_KINDS_H
#define S2D_REFLECTION_KINDS_H

#include "scene/property_rows.h"

/* A node's or a camera's, in the order of its list. Some may be empty. */
typedef struct s2d_row_groups {
    s2d_rows at[6];
} s2d_row_groups;

s2d_row_groups s2d_rows_of_kind(const s2d_kind *kind);
s2d_row_groups s2d_rows_of_cameras(void);
/* Whether s2d_node_create_by_name() knows it by itself. */
bool s2d_is_built_in_name(const char *name);
/* One from s2d_assets_add_kind(), or NULL. */
const s2d_kind *s2d_find_added_kind(const s2d_assets *assets, const char *name);
/* Whether a new node's anchor is its centre. */
bool s2d_starts_centered(const s2d_kind *kind);

#endif
