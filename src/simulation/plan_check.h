/* Checks a whole plan, with its schedule, before the world is made.
 *
 * Under another solver than the scene's own it is checked under both: a line that fails under the
 * other alone is skipped, not refused. */
#ifndef SILT_SIMULATION_PLAN_CHECK_H
#define SILT_SIMULATION_PLAN_CHECK_H

#include "simulation/plan.h"
#include "simulation/state.h"

enum { DOUBT_LIMIT = 3 };

struct plan_report {
    struct declarations *rules; /* as the plan's rules leave them, for a world that is not saved */
    size_t skipped;             /* lines */
    struct error first_skip;
    size_t doubt_count; /* of lines that do less than they seem to say */
    struct error doubts[DOUBT_LIMIT];
};

/* Sets the outcomes of the entries, and the simulation's columns. If the simulation has no instance
 * yet, the plan starts from the head. `report` starts zeroed, and its `rules` are the caller's. */
bool plan_check(struct plan *plan, const struct head *head, struct simulation *simulation,
                struct plan_report *report, struct error *error);

/* The solver has refused the plan's rules with this error. Puts the place of the rule that brings
 * it about in front of it, if one does. */
bool plan_find_refused_rule(struct plan *plan, const struct head *head,
                            struct simulation *simulation, struct error *error);

#endif
