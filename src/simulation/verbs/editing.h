/* The verbs of the editor: `mark`, `undo`, `redo`, `clear`, `copy`, `paste` and `convert`. */
#ifndef SILT_SIMULATION_VERBS_EDITING_H
#define SILT_SIMULATION_VERBS_EDITING_H

#include "model/solver.h"
#include "simulation/verbs/list.h"

struct convert_arguments {
    const char *solver;
};

/* Does what `convert` does. */
bool verbs_convert(struct simulation *simulation, const struct solver *solver, struct error *error);

#endif
