/* The lines that a recording gains while it runs: live commands, `expect`, `recorded`, `builtin`
 * and `end`. */
#ifndef SILT_SIMULATION_JOURNAL_H
#define SILT_SIMULATION_JOURNAL_H

#include "simulation/state.h"

/* Appends a `recorded` line for each solver that has run, unless that has been said. */
void journal_describe_solvers(struct simulation *simulation, struct buffer *out);

/* Refuses a live command whose line would be too long to read back, journal or no journal. */
bool journal_check_length(const struct command *command, struct error *error);

/* For a live command that has been applied, and once all the commands of a step are done. Both do
 * nothing unless a journal is kept. */
void journal_add_command(struct simulation *simulation, const struct command *command);
void journal_leave_step(struct simulation *simulation);

/* The last lines. */
void journal_finish(struct simulation *simulation);

#endif
