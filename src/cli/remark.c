/* Prints a remark or an error. */
#include "cli/subcommands.h"

#include <stdio.h>

void print_remark(void *context, const char *text)
{
    (void)context;
    fprintf(stderr, "silt: %s\n", text);
}
