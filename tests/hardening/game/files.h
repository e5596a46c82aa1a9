/* A small file of each format, in memory. */
#ifndef TESTS_HARDENING_GAME_FILES_H
#define TESTS_HARDENING_GAME_FILES_H

#include "support/hooks.h"

/* What an artist does to "sheet.png" and the atlases on it while the game runs. */
typedef enum edition { FIRST_EDITION, LARGER_EDITION, BROKEN_EDITION, EDITIONS } edition;

/* The first call makes them, and belongs to the main thread. "sans.ttf" is a bitmap font if the system lacks DejaVu. */
memory_files game_files(void);
void edit_game_files(memory_files *files, edition to);

#endif
