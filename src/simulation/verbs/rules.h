/* The verbs that say what a solver simulates: `set`, `material` and `react`. */
#ifndef SILT_SIMULATION_VERBS_RULES_H
#define SILT_SIMULATION_VERBS_RULES_H

#include "simulation/verbs/list.h"

struct set_arguments {
    const char *name, *value; /* the solver's table of parameters gives them their meaning */
};

static inline bool verbs_is_rule(const struct verb *verb)
{
    return verb == &verb_set || verb == &verb_material || verb == &verb_react;
}

#endif
