/* The verbs that name a step: `at`, `after`, `end` and `expect`. */
#ifndef SILT_SIMULATION_VERBS_TIMING_H
#define SILT_SIMULATION_VERBS_TIMING_H

#include "simulation/schedule.h"
#include "simulation/verbs/list.h"

struct timing_arguments {
    uint64_t step;
    uint64_t hash; /* of `expect` */
};

/* Whether it is a valid `at` or `after`. */
bool verbs_is_timed(const struct command *command);

/* For such a command: refuses one that carries what may not stand there. Only a recording may put
 * one inside another, for an `at` that was typed ahead of its step. */
bool verbs_check_timed(const struct command *command, bool is_recorded, struct error *error);

/* The command that it carries, with its time. */
struct scheduled_command verbs_schedule_entry(const struct command *command, size_t origin);

#endif
