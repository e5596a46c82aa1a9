/* Reads a tab-separated table of numbers, row by row. */
#ifndef TESTS_REFERENCE_TABLE_H
#define TESTS_REFERENCE_TABLE_H

#include <stdbool.h>
#include <stdio.h>

enum { TABLE_MOST_COLUMNS = 40 };

typedef struct table {
    FILE *file;
    int columns, rows_read;
    char names[TABLE_MOST_COLUMNS][24];
    float row[TABLE_MOST_COLUMNS];
} table;

void table_open(table *t, const char *path);
/* At the end it closes the file and is false. */
bool table_next(table *t);
/* The present row's value in a column, followed by those of the columns after it. */
const float *table_cells(const table *t, const char *column);

#endif
