#include "reference/table.h"

#include "support/check.h"

#include <stdlib.h>
#include <string.h>

void table_open(table *t, const char *path) {
    char line[1024];
    *t = (table){.file = fopen(path, "r")};
    assert_non_null(t->file);
    assert_non_null(fgets(line, sizeof line, t->file));
    for (char *name = strtok(line, "\t\r\n"); name; name = strtok(NULL, "\t\r\n")) {
        assert_true(t->columns < TABLE_MOST_COLUMNS);
        (void)snprintf(t->names[t->columns++], sizeof t->names[0], "%s", name);
    }
}

bool table_next(table *t) {
    char line[1024];
    if (!fgets(line, sizeof line, t->file)) {
        (void)fclose(t->file);
        return false;
    }
    char *rest = line;
    for (int i = 0; i < t->columns; i++) {
        const char *start = rest;
        t->row[i] = strtof(start, &rest);
        assert_ptr_not_equal(rest, start);
    }
    t->rows_read++;
    return true;
}

const float *table_cells(const table *t, const char *column) {
    int i = 0;
    while (i < t->columns && strcmp(t->names[i], column) != 0)
        i++;
    assert_true(i < t->columns);
    return &t->row[i];
}
