/* Cells that a blast has thrown. Each stays in the grid, held, so that it is counted, drawn and
 * painted over like any other; a list beside the grid carries it along a parabola until it lands.
 * On the way it can decay, but reacts with nothing. The list is stepped in order by one thread. */
#ifndef SILT_SOLVERS_SAND_FLIGHT_H
#define SILT_SOLVERS_SAND_FLIGHT_H

#include "solvers/sand/react.h"

/* Offsets are in units of 1 / SAND_FLIGHT_UNIT cells, and velocities in such units a step. */
enum { SAND_FLIGHT_UNIT = 1024, SAND_SPEED_LIMIT = 4 * SAND_FLIGHT_UNIT };

struct sand_flight {
    int32_t position[2];
    int32_t offset[2]; /* the way gone that has not yet made a whole cell */
    int32_t velocity[2];
};

/* Starts zeroed. There is one flight for each held cell of the world. */
struct sand_flights {
    struct sand_flight *items;
    size_t count;
    size_t capacity;
};

/* What flights and blasts act on, once the blocks of a step are done. */
struct sand_field {
    const struct solver_rules *rules;
    const struct sand_chemistry *chemistry;
    struct sand_grid *grid;
    struct sand_flights *flights;
    struct sand_aftermath *aftermath;
    uint64_t step_hash;
};

/* Whether a cell is a liquid or a powder, and not yet in flight. */
bool sand_is_throwable(const struct material_table *materials, uint8_t cell);

/* Turns a cell into a material, and enters the change of mass in the aftermath. */
void sand_field_replace(const struct sand_field *field, int x, int y, uint8_t material);

/* The cell at the flight's position must not be held. False if memory ran out. */
bool sand_flights_launch(struct sand_flights *flights, struct sand_grid *grid,
                         struct sand_flight flight);

void sand_flights_step(const struct sand_field *field);

/* Forgets the flights whose cells have been painted over. */
void sand_flights_prune(struct sand_flights *flights, const struct sand_grid *grid);

#endif
