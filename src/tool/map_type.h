/* The parts of the map type. */
#ifndef S2D_TOOL_MAP_TYPE_H
#define S2D_TOOL_MAP_TYPE_H

#include "file_type.h"

typedef struct loaded_maps {
    s2d_node map;   /* if it is one map or level */
    s2d_node world; /* otherwise. For list, none of its levels is loaded */
    tool_picture picture;
} loaded_maps;

/* Whether it is an LDtk project or a Tiled world. */
bool sample_is_world(const file_sample *sample);
/* Loads what the options choose, and shows and hides its layers. */
tool_status load_maps(const tool_job *job, loaded_maps *maps);

#endif
