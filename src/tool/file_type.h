/* The kinds of file that view, render and list take. A new one is a file_type in a file of its own, and a line in
 * file_type.c. */
#ifndef S2D_TOOL_FILE_TYPE_H
#define S2D_TOOL_FILE_TYPE_H

#include "arguments.h"
#include "sample.h"

typedef struct tool_job {
    const char *path;
    const tool_arguments *arguments; /* its `command` tells view from render */
    s2d_scene *scene;                /* its store's filter is nearest */
    s2d_node parent;                 /* for what the file shows */
} tool_job;

/* What a file looks like as a whole. It starts as zeros. */
typedef struct tool_picture {
    s2d_rect canvas;      /* in the world: what render draws at one pixel to a unit, and what view shows first */
    s2d_color background; /* for view. Default: grey */
    /* To draw in place of the job's, and to destroy. It has been run to the time, and follows its files by itself. */
    s2d_scene *scene;
    bool has_cameras; /* that choose what shows, so the canvas is only a size */
} tool_picture;

typedef struct file_type {
    const char *name;           /* "an atlas" */
    const char *extensions;     /* ".a .b": a file that no type recognises goes by these, to get the right error */
    const tool_option *options; /* its own, or NULL */
    bool (*recognize)(const file_sample *sample);
    /* Adds the file's nodes, which s2d_scene_update() then animates. view calls it again when a file changes. */
    tool_status (*show)(const tool_job *job, tool_picture *picture);
    /* Prints a header and rows. */
    tool_status (*list)(const tool_job *job);
} file_type;

/* For the options of a type that has layers. */
#define SHOW_LAYER_OPTION                                                                                              \
    {                                                                                                                  \
        "--show-layer", "NAME", COMMAND_VIEW | COMMAND_RENDER | COMMAND_LIST,                                          \
            "only this layer, even if it is hidden; may be repeated"                                                   \
    }
#define HIDE_LAYER_OPTION                                                                                              \
    { "--hide-layer", "NAME", COMMAND_VIEW | COMMAND_RENDER | COMMAND_LIST, "without this layer; may be repeated" }

/* Ends with NULL. */
extern const file_type *const file_types[];

/* NULL if it printed an error. */
const file_type *identify_file(const char *path);

#endif
