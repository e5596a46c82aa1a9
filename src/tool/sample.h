/* A look into a file, enough to tell its type. It never judges whether the file is sound: the library does that. */
#ifndef S2D_TOOL_SAMPLE_H
#define S2D_TOOL_SAMPLE_H

#include "report.h"

typedef struct file_sample {
    const char *path;
    uint8_t *bytes; /* all of the file, or its first 64 MiB */
    size_t size;
    char *text; /* its ASCII characters alone, so that the encoding does not matter, without leading white space */
} file_sample;

/* Returns why it failed, or NULL. Free it either way. */
const char *read_sample(const char *path, file_sample *sample);
void free_sample(file_sample *sample);

/* In any letter case. `extensions` is such as ".tmx .tmj". */
bool path_has_extension(const char *path, const char *extensions);

bool sample_starts_with(const file_sample *sample, const char *signature);
bool sample_is_aseprite(const file_sample *sample);
/* Whether it is XML whose outermost tag has that name. */
bool sample_has_xml_root(const file_sample *sample, const char *name);
/* Whether it is a JSON object with that key at the top level. */
bool sample_has_json_key(const file_sample *sample, const char *key);
/* Whether it is a property list, XML or binary, with that key at any level. */
bool sample_has_plist_key(const file_sample *sample, const char *key);
/* Whether a line starts so, after any white space. */
bool sample_has_line(const file_sample *sample, const char *start);

#endif
