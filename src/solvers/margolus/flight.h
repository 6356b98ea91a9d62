/* Cells that a blast has thrown. Each stays in the grid, held, so that it is counted, drawn and
 * painted over like any other; a list beside the grid carries it along a parabola until it lands.
 * On the way it can decay, but reacts with nothing. The list is stepped in order by one thread. */
#ifndef SILT_SOLVERS_MARGOLUS_FLIGHT_H
#define SILT_SOLVERS_MARGOLUS_FLIGHT_H

#include "solvers/margolus/react.h"

/* Offsets are in units of 1 / MARGOLUS_FLIGHT_UNIT cells, and velocities in such units a step. */
enum { MARGOLUS_FLIGHT_UNIT = 1024, MARGOLUS_SPEED_LIMIT = 4 * MARGOLUS_FLIGHT_UNIT };

struct margolus_flight {
    int32_t position[2];
    int32_t offset[2]; /* the way gone that has not yet made a whole cell */
    int32_t velocity[2];
};

/* Starts zeroed. There is one flight for each held cell of the world. */
struct margolus_flights {
    struct margolus_flight *items;
    size_t count;
    size_t capacity;
};

/* What flights and blasts act on, once the blocks of a step are done. */
struct margolus_context {
    const struct margolus_rules *rules;
    const struct margolus_reactions *reactions;
    const struct margolus_observer *observer;
    struct margolus_grid *grid;
    struct margolus_flights *flights;
    struct margolus_deferred *deferred;
    uint64_t step_hash;
};

/* Whether a cell is a liquid or a powder, and not yet in flight. */
bool margolus_is_throwable(const struct material_table *materials, uint8_t cell);

/* Turns a cell into a material, and enters the change of mass in the aftermath. */
void margolus_replace_cell(const struct margolus_context *context, int x, int y, uint8_t material);

/* The cell at the flight's position must not be held. False if memory ran out. */
bool margolus_flights_launch(struct margolus_flights *flights, struct margolus_grid *grid,
                             struct margolus_flight flight);

void margolus_flights_step(const struct margolus_context *context);

/* Forgets the flights whose cells have been painted over. */
void margolus_flights_prune(struct margolus_flights *flights, const struct margolus_grid *grid);

#endif
