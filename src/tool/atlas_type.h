/* The parts of the atlas type. */
#ifndef S2D_TOOL_ATLAS_TYPE_H
#define S2D_TOOL_ATLAS_TYPE_H

#include "file_type.h"

/* Frames are one unit to a pixel, whatever the atlas's scale. */
tool_status show_atlas(const tool_job *job, const s2d_atlas *atlas, tool_picture *picture);
tool_status list_atlas(const tool_job *job, const s2d_atlas *atlas);

/* A sprite that plays a tag without end, from the bottom-left of its box. The tag's `frames` may be NULL for all. */
s2d_node create_tag_player(s2d_node parent, const s2d_atlas *atlas, s2d_atlas_tag tag);

#endif
