/* The parts of the atlas type. */
#ifndef S2D_TOOL_ATLAS_TYPE_H
#define S2D_TOOL_ATLAS_TYPE_H

#include "file_type.h"

/* Frames are one unit to a pixel, whatever the atlas's scale. */
tool_status show_atlas(const tool_job *job, const s2d_atlas *atlas, tool_picture *picture);
tool_status list_atlas(const tool_job *job, const s2d_atlas *atlas);

#endif
