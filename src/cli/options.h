/* Parses the command line. */
#ifndef SILT_CLI_OPTIONS_H
#define SILT_CLI_OPTIONS_H

#include "cli/option_table.h"

struct subcommand_entry {
    const char *name;
    const char *operands;
    const char *help;
};

extern const struct subcommand_entry subcommand_table[SUBCOMMAND_COUNT];

/* The invocation is to be freed even after a failure. */
bool options_parse(int argc, char **argv, struct invocation *invocation, struct error *error);
void invocation_free(struct invocation *invocation);

#endif
