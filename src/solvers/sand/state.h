/* The solver's state, for the files that make up its descriptor. */
#ifndef SILT_SOLVERS_SAND_STATE_H
#define SILT_SOLVERS_SAND_STATE_H

#include "solvers/sand/flight.h"
#include "solvers/sand/sweep.h"

struct sand {
    struct solver_rules rules;
    struct sand_laws laws;
    struct sand_grid grid;
    struct sand_flights flights;
    struct sand_sweep sweep;
    bool may_be_present[MATERIAL_LIMIT]; /* no cell holds any other material */
    bool sieve_is_stale;

    /* The world is at rest when either has counted down to 0. */
    uint32_t until_still; /* steps in which nothing at all must be possible */
    uint32_t until_level; /* steps in which nothing must be possible but gliding */
};

static inline void sand_note_painted(struct sand *sand, int material)
{
    sand->sieve_is_stale |= !sand->may_be_present[material];
    sand->may_be_present[material] = true;
}

/* The solver's functions of the same names, from contents.c and store.c. */
void sand_read(void *state, struct span span, struct cell *cells);
bool sand_is_blank(void *state, const struct region *region);
bool sand_view(void *state, struct view *view, struct error *error);
void sand_measure(void *state, const struct region *region, double mass[MATERIAL_LIMIT]);
uint64_t sand_hash(void *state);
bool sand_save(void *state, struct buffer *out, struct error *error);
bool sand_load(void *state, struct reader *in, struct error *error);

#endif
