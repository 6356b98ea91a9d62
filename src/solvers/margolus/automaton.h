/* The solver's state, for the files that make up its descriptor. */
#ifndef SILT_SOLVERS_MARGOLUS_AUTOMATON_H
#define SILT_SOLVERS_MARGOLUS_AUTOMATON_H

#include "solvers/margolus/flight.h"
#include "solvers/margolus/sweep.h"

struct sand {
    struct solver_rules rules;
    struct margolus_tables tables;
    struct margolus_grid grid;
    struct margolus_flights flights;
    struct margolus_sweep sweep;
    bool may_be_present[MATERIAL_LIMIT]; /* no cell holds any other material */
    bool filter_is_stale;

    /* The world is at rest when either has counted down to 0. */
    uint32_t until_still; /* steps in which nothing at all must be possible */
    uint32_t until_level; /* steps in which nothing must be possible but gliding */
};

static inline void margolus_note_painted(struct sand *sand, int material)
{
    sand->filter_is_stale |= !sand->may_be_present[material];
    sand->may_be_present[material] = true;
}

/* The solver's functions of the same names, from contents.c and store.c. */
void margolus_read(void *state, struct span span, struct cell *cells);
bool margolus_is_blank(void *state, const struct region *region);
bool margolus_view(void *state, struct view *view, struct error *error);
void margolus_measure(void *state, const struct region *region, double mass[MATERIAL_LIMIT]);
uint64_t margolus_hash(void *state);
bool margolus_save(void *state, struct buffer *out, struct error *error);
bool margolus_load(void *state, struct reader *in, struct error *error);

#endif
