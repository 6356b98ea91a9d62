/* What a result depends on beside its commands: for each solver, the revision of its rules, its
 * built-in materials, and the rounding of its device. */
#ifndef SILT_SIMULATION_PROVENANCE_H
#define SILT_SIMULATION_PROVENANCE_H

#include "model/solver.h"

enum { PROVENANCE_SOLVER_LIMIT = 16 };

struct solver_revision {
    uint64_t number; /* 0 if it is not known */
    bool is_inexact; /* as in struct solver_status */
};

struct solver_use {
    const struct solver *solver;
    struct solver_revision present;   /* not known until the solver has run */
    struct solver_revision recorded;  /* as the scene's `recorded` line says */
    struct solver_revision journaled; /* as this run has last written it */
    struct buffer builtin_rules;      /* the scene's `builtin` lines, if it has any */
};

/* Starts zeroed. */
struct provenance {
    int count;
    struct solver_use items[PROVENANCE_SOLVER_LIMIT];
};

void provenance_free(struct provenance *provenance);

/* Adds the solver if it is new. */
struct solver_use *provenance_of(struct provenance *provenance, const struct solver *solver);

/* Notes that a solver is running. */
void provenance_note(struct provenance *provenance, const struct solver *solver, bool is_inexact);

/* Why this run may differ from the recorded one, as a clause that starts with "; ". Empty if no
 * reason is known. Returns `text`. */
const char *provenance_explain(const struct provenance *provenance, char text[ERROR_TEXT_SIZE]);

#endif
