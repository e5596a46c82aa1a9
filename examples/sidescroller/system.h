/* What differs from one system to the next. */
#ifndef SIDESCROLLER_SYSTEM_H
#define SIDESCROLLER_SYSTEM_H

#include <scene2d/scene2d.h>

typedef struct Path {
    char text[4096];
} Path;

/* Tells the player what went wrong, on standard error. Returns false. */
bool complain(const char *format, ...) S2D_PRINTF(1, 2);

Path path_join(const char *folder, const char *name);
/* The full path of a file that exists. */
Path path_resolve(const char *name);

/* Discards standard output, until the result is given to system_restore_output(). */
int system_mute_output(void);
void system_restore_output(int output);

#endif
