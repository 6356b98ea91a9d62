/* The block cellular automaton on which solvers of grains are built: movement, reactions, blasts
 * and flights. The grid is cut into blocks of 2x2 cells that shift by one cell along both axes on
 * alternate steps (Margolus neighbourhoods). A block's next state depends only on its own cells and
 * random draws, so movement conserves every material and blocks can be updated in any order. */
#ifndef SILT_SOLVERS_MARGOLUS_AUTOMATON_H
#define SILT_SOLVERS_MARGOLUS_AUTOMATON_H

#include "solvers/margolus/state.h"

/* `automaton` starts zeroed, must not move, and must be freed also after a failure. */
bool margolus_init(struct margolus *automaton, const struct solver_setup *setup,
                   bool (*is_solvers_line)(const struct reaction *line), struct error *error);
void margolus_free(struct margolus *automaton);

/* The two halves of a step, in this order. A solver may do its own work between them. */
void margolus_step_blocks(struct margolus *automaton, uint64_t step);
bool margolus_step_flights(struct margolus *automaton, struct mass_balance *balance,
                           struct error *error);

/* Something has happened that the automaton did not see, so the world is not at rest. */
void margolus_restart_rest_timers(struct margolus *automaton);

/* What an edit makes of a cell. */
uint8_t margolus_edited(const struct margolus *automaton, const struct edit *edit, uint8_t cell);

/* As in struct solver, for a `state` that is a struct margolus or begins with one. */
bool margolus_configure(void *state, struct error *error);
bool margolus_paint(void *state, const struct edit *edit, struct mass_balance *balance,
                    struct error *error);
void margolus_read(void *state, struct span span, struct cell *cells);
bool margolus_is_blank(void *state, const struct region *region);
bool margolus_view(void *state, struct view *view, struct error *error);
void margolus_measure(void *state, const struct region *region, double mass[MATERIAL_LIMIT]);
void margolus_status(void *state, struct solver_status *status);

#endif
