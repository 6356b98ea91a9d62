#include "cli/table.h"

#include "base/arithmetic.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { COLUMN_LIMIT = 8, GUTTER = 2 };

/* In characters, taking each to be one column wide. */
static int width_of(const char *text, size_t length)
{
    int width = 0;
    for (size_t i = 0; i < length; i++)
        width += (text[i] & 0xc0) != 0x80;
    return width;
}

static void print_aligned(const char *rows)
{
    int widths[COLUMN_LIMIT] = {0};
    for (int printing = 0; printing < 2; printing++) {
        int column = 0;
        for (const char *cell = rows; *cell;) {
            size_t length = strcspn(cell, "\t\n");
            int width = width_of(cell, length);
            bool is_last = cell[length] == '\n';
            widths[column] = max_int(widths[column], width);
            if (printing && is_last)
                printf("%.*s\n", (int)length, cell);
            else if (printing)
                printf("%.*s%*s", (int)length, cell, widths[column] - width + GUTTER, "");
            column = is_last ? 0 : min_int(column + 1, COLUMN_LIMIT - 1);
            cell += length + 1;
        }
    }
}

bool table_print(struct table *table, struct error *error)
{
    const char *rows = buffer_text(&table->rows);
    const char *header_end = strchr(rows, '\n');
    bool done = buffer_check(&table->rows, error);
    if (done && isatty(STDOUT_FILENO))
        print_aligned(rows);
    else if (done && header_end)
        fputs(header_end + 1, stdout);
    buffer_free(&table->rows);
    return done;
}
