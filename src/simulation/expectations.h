/* The hashes that `expect` says a world will have. */
#ifndef SILT_SIMULATION_EXPECTATIONS_H
#define SILT_SIMULATION_EXPECTATIONS_H

#include "simulation/provenance.h"
#include "world/world.h"

struct expectation {
    uint64_t step, hash;
};

/* Starts zeroed. */
struct expectations {
    struct expectation *items; /* in the order of their steps */
    size_t next;               /* those before it are done */
    size_t count;
    size_t capacity;
    bool has_failed;
};

void expectations_free(struct expectations *expectations);
bool expectations_add(struct expectations *expectations, struct expectation added,
                      struct error *error);

/* Forgets those still to come, since the user has changed the run. */
void expectations_drop(struct expectations *expectations);

/* Compares those of the world's step, and warns of the first in the run that differs. */
void expectations_check(struct expectations *expectations, const struct world *world,
                        struct provenance *provenance);

#endif
