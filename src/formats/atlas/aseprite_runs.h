/* Which sprite, layer and frame number each frame of Aseprite's JSON is. Only its name tells, which by default is
 * "title (layer) #tag number.extension", without the parts that do not apply. */
#ifndef S2D_FORMATS_ATLAS_ASEPRITE_RUNS_H
#define S2D_FORMATS_ATLAS_ASEPRITE_RUNS_H

#include "formats/atlas/atlas_data.h"

typedef struct s2d_name_part {
    const char *text;
    size_t length;
} s2d_name_part;

/* Frames of one sprite that were exported together: all of it, or one of its layers or tags. */
typedef struct s2d_frame_run {
    s2d_name_part title, layer, tag;
    size_t first, count; /* among the file's frames */
    size_t sprite;       /* from 0, rising */
} s2d_frame_run;

typedef struct s2d_frame_runs {
    S2D_ARRAY(s2d_frame_run) runs;
    int *numbers; /* of each frame, rising along its run. With --ignore-empty they have gaps */
} s2d_frame_runs;

/* For the frames from `first_region` on. The caller frees `runs`. */
bool s2d_find_frame_runs(s2d_atlas_data *data, size_t first_region, s2d_frame_runs *found);
bool s2d_same_name_part(s2d_name_part a, s2d_name_part b);
/* Whether `name` starts or ends with the word or words `part`, or is just that. */
bool s2d_name_has_part(const char *name, s2d_name_part part);

#endif
