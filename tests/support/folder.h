/* A folder on disk for one test. Paths given here are relative to it. */
#ifndef TESTS_SUPPORT_FOLDER_H
#define TESTS_SUPPORT_FOLDER_H

#include <scene2d/scene2d.h>

/* For cmocka_unit_test_setup_teardown(): they make a new folder the working one, and remove it again. */
int folder_setup(void **state);
int folder_teardown(void **state);

/* These make the folders on the way. */
void folder_write(const char *path, const void *bytes, size_t size);
void folder_write_text(const char *path, const char *text);
void folder_write_png(const char *path, const s2d_image *image);
/* The bytes and a terminator, for free(). `size` may be NULL. */
char *folder_read(const char *path, size_t *size);
bool folder_has(const char *path);
/* As on Windows and macOS. */
bool folder_ignores_case(void);
/* The files in the working folder and below it. */
size_t folder_count_files(void);

#endif
