/* What the command needs beyond C and the library. Only system.c calls SDL or the system. Paths are UTF-8. */
#ifndef S2D_TOOL_SYSTEM_H
#define S2D_TOOL_SYSTEM_H

#include <stdint.h>
#include <stdio.h>
#include <time.h>

typedef enum file_form { FORM_ABSENT, FORM_REGULAR, FORM_FOLDER, FORM_SPECIAL } file_form;

typedef struct file_status {
    file_form form;
    time_t modified;
} file_status;

file_status get_file_status(const char *path);
/* For reading bytes. NULL, with errno, on failure. */
FILE *open_file(const char *path);

uint64_t clock_milliseconds(void);
/* Call it before making a hidden window. */
void go_offscreen_without_a_display(void);

/* The command itself, which main() calls with its arguments in UTF-8. */
int tool_main(int argc, char *argv[]);

#endif
