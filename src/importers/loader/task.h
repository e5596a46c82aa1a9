/* The work on one file that needs no store, and so can be done on any thread. All its memory is the C library's. */
#ifndef S2D_IMPORTERS_LOADER_TASK_H
#define S2D_IMPORTERS_LOADER_TASK_H

#include "assets/source.h"

typedef enum s2d_file_kind {
    S2D_FILE_OF_DATA,
    S2D_FILE_OF_IMAGE,
    S2D_FILE_OF_ATLAS,
    S2D_FILE_OF_FONT,
    S2D_FILE_OF_ARMATURE
} s2d_file_kind;

/* What a file is to the one that names it. */
typedef enum s2d_file_role {
    S2D_ROLE_LISTED, /* by the game */
    S2D_ROLE_PART,   /* a tileset, a template, a level, or what a scene file names */
    S2D_ROLE_IMAGE,  /* of a map */
    S2D_ROLE_PAGE,   /* an image of something whose own load will look for it further, and say if it is missing */
    S2D_ROLE_SHEET   /* another file of a multipack, or what may be no file at all, likewise */
} s2d_file_role;

typedef struct s2d_named_file {
    const char *name; /* as written */
    s2d_file_role role;
    bool nearest, mipmaps, premultiplied; /* as the file that names it asks */
} s2d_named_file;

typedef struct s2d_load_task {
    const char *path;
    s2d_file_role role;
    bool premultiplied; /* its pixels are so already */

    bool unreadable, failed;
    char *error; /* NULL if memory failed too */
    s2d_file_kind kind;
    s2d_file_stamp stamp;
    s2d_contents contents;
    S2D_ARRAY(s2d_named_file) named;
    S2D_ARRAY(const char *) warnings; /* of an atlas, which no later load will repeat */
    s2d_arena texts;
} s2d_load_task;

/* Each leaves its failure in the task. `hooks` need be good only on the thread that calls. */
void s2d_task_read(s2d_load_task *task, const s2d_hooks *hooks);
void s2d_task_decode(s2d_load_task *task);
/* Fails it with the last error. */
void s2d_task_fail(s2d_load_task *task);
void s2d_task_free(s2d_load_task *task);

#endif
