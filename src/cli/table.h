/* Prints rows of text: in aligned columns under a header on a terminal, and with tabs and no
 * header in a pipe. */
#ifndef SILT_CLI_TABLE_H
#define SILT_CLI_TABLE_H

#include "base/buffer.h"

/* Starts zeroed. */
struct table {
    struct buffer rows;
};

/* Columns are separated by tabs. The first row is the header. */
#define table_add(table, ...)                                                                      \
    (buffer_print(&(table)->rows, __VA_ARGS__), buffer_put_u8(&(table)->rows, '\n'))

/* Frees the table. */
bool table_print(struct table *table, struct error *error);

#endif
