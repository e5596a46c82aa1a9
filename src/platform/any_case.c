#include "platform/any_case.h"

#include "base/compiler.h"
#include "base/path.h"
#include "base/utf8.h"
#include "platform/files.h"
#include "platform/system.h"

#include <stdio.h>
#include <string.h>

/* Bytes that are not UTF-8 must not all be equal, so each stands for itself. */
static uint32_t next_unit(const char **text) {
    const uint8_t first = (uint8_t) * *text;
    const uint32_t code = s2d_next_code_point(text);
    return code == S2D_REPLACEMENT_CHARACTER ? 0x110000U + first : code;
}

/* For Latin, Greek and Cyrillic. */
static uint32_t lower_case(uint32_t c) {
    if ((c >= 'A' && c <= 'Z') || (c >= 0xC0 && c <= 0xDE && c != 0xD7) || (c >= 0x391 && c <= 0x3AB) ||
        (c >= 0x410 && c <= 0x42F)) {
        return c + 0x20;
    }
    if ((c >= 0x100 && c <= 0x137) || (c >= 0x14A && c <= 0x177)) {
        return c | 1;
    }
    if ((c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17E)) {
        return c + (c & 1);
    }
    return c >= 0x400 && c <= 0x40F ? c + 0x50 : c;
}

/* A lower-case letter, joined with the accent after it if Latin-1 has the two in one. */
static uint32_t next_letter(const char **text) {
    /* For U+00E0 to U+00FF: the letter, and its accent's distance from U+0300. */
    static const char letters[] = "aaaaaa ceeeeiiii nooooo  uuuuy y";
    static const uint8_t accents[] = {0, 1, 2, 3, 8, 10, 0, 39, 0, 1, 2, 8, 0, 1, 2, 8,
                                      0, 3, 0, 1, 2, 3,  8, 0,  0, 0, 1, 2, 8, 1, 0, 8};
    const uint32_t letter = lower_case(next_unit(text));
    const char *after = *text;
    const uint32_t accent = next_unit(&after) - 0x300;
    for (uint32_t i = 0; i < S2D_COUNT_OF(accents) && letter != ' '; i++) {
        if (letter == (uint32_t)letters[i] && accent == accents[i]) {
            *text = after;
            return 0xE0 + i;
        }
    }
    return letter;
}

static bool same_letters(const char *a, const char *b) {
    while (*a && *b) {
        if (next_letter(&a) != next_letter(&b)) {
            return false;
        }
    }
    return *a == *b;
}

typedef struct name_search {
    char wanted[S2D_LONGEST_PATH], best[S2D_LONGEST_PATH];
} name_search;

/* Of several matches the first in byte order wins, as folders are listed in no order. */
static bool consider_name(void *user, const char *name) {
    name_search *search = user;
    if (same_letters(name, search->wanted) && (search->best[0] == '\0' || strcmp(name, search->best) < 0)) {
        (void)snprintf(search->best, sizeof search->best, "%s", name);
    }
    return true;
}

static bool append(char path[S2D_LONGEST_PATH], size_t at, const char *text, size_t length) {
    if (at + length >= S2D_LONGEST_PATH) {
        return false;
    }
    memcpy(path + at, text, length);
    path[at + length] = '\0';
    return true;
}

static bool respell_on_disk(const char *path, char found[S2D_LONGEST_PATH]) {
    found[0] = '\0';
    for (const char *part = path; *part;) {
        const size_t folder = strlen(found);
        const size_t length = strcspn(part, "/");
        if (!append(found, folder, part, length)) {
            return false;
        }
        if (length > 0 && s2d_system_file_info(found).type == S2D_FILE_ABSENT) {
            name_search search = {0};
            memcpy(search.wanted, part, length);
            found[folder] = '\0';
            if (!s2d_system_list_folder(folder ? found : ".", consider_name, &search) || search.best[0] == '\0' ||
                !append(found, folder, search.best, strlen(search.best))) {
                return false;
            }
        }
        part += length;
        if (*part == '/' && !append(found, strlen(found), part++, 1)) {
            return false;
        }
    }
    return true;
}

static void set_case(char *text, size_t length, bool upper) {
    for (char *c = text; c < text + length; c++) {
        if ((*c | 0x20) >= 'a' && (*c | 0x20) <= 'z') {
            *c = (char)(upper ? *c & ~0x20 : *c | 0x20);
        }
    }
}

static bool guess_spelling(const s2d_hooks *hooks, const char *path, char found[S2D_LONGEST_PATH]) {
    const size_t length = strlen(path);
    const size_t name = (size_t)(s2d_path_file_name(path) - path);
    const char *dot = strrchr(path + name, '.');
    const size_t extension = dot ? (size_t)(dot - path) : length;
    const struct {
        size_t lower_from, upper_from, upper_to;
    } spellings[] = {{extension, 0, 0},           {name, 0, 0},        {0, 0, 0}, {name, name, name + (name < length)},
                     {length, extension, length}, {name, name, length}};
    for (size_t i = 0; i < S2D_COUNT_OF(spellings) && append(found, 0, path, length); i++) {
        set_case(found + spellings[i].lower_from, length - spellings[i].lower_from, false);
        set_case(found + spellings[i].upper_from, spellings[i].upper_to - spellings[i].upper_from, true);
        if (strcmp(found, path) != 0 && s2d_file_exists(hooks, found)) {
            return true;
        }
    }
    /* Folders that the game spelt keep their case, while those that the data file spelt lose theirs. */
    for (size_t from = name; from-- > 0 && append(found, 0, path, length);) {
        set_case(found + from, length - from, false);
        if (path[from] == '/' && from + 1 < name && s2d_file_exists(hooks, found)) {
            return true;
        }
    }
    return false;
}

bool s2d_find_in_any_case(const s2d_hooks *hooks, const char *path, char found[S2D_LONGEST_PATH]) {
    if (s2d_file_exists(hooks, path)) {
        return append(found, 0, path, strlen(path));
    }
    return (!hooks->files.open && respell_on_disk(path, found) && s2d_file_exists(hooks, found)) ||
           guess_spelling(hooks, path, found);
}
