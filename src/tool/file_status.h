/* What the system knows of a file. This is the command's only call outside C and SDL2. */
#ifndef S2D_TOOL_FILE_STATUS_H
#define S2D_TOOL_FILE_STATUS_H

#include <time.h>

typedef enum file_form { FORM_ABSENT, FORM_REGULAR, FORM_FOLDER, FORM_SPECIAL } file_form;

typedef struct file_status {
    file_form form;
    time_t modified;
} file_status;

/* `path` is UTF-8. */
file_status get_file_status(const char *path);

#endif
