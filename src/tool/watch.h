/* The files that a store has read, and whether any has changed since. */
#ifndef S2D_TOOL_WATCH_H
#define S2D_TOOL_WATCH_H

#include "report.h"

/* All zero is empty. */
typedef struct file_watch {
    struct watched_file *first;
} file_watch;

/* Leaves the reading to the file system. */
s2d_file_reader watch_hook(file_watch *watch);
/* Whether any has new contents since the last call. One that cannot be read counts once it is back. */
bool poll_watch(const file_watch *watch);
void free_watch(file_watch *watch);

#endif
