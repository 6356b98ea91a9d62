/* Writes a simulation as the sections of a snapshot. */
#ifndef SILT_SIMULATION_SAVE_H
#define SILT_SIMULATION_SAVE_H

#include "simulation/state.h"

enum save_part {
    SAVE_PROGRESS = 1 << 0, /* of the game */
    SAVE_WORLD = 1 << 1,    /* all else that a trigger can change, but the history */
    SAVE_HISTORY = 1 << 2,
    SAVE_RUN = 1 << 3, /* the step, the ends, and the rest that is never taken back */
};

bool save_parts(struct simulation *simulation, unsigned parts, struct buffer *out,
                struct error *error);

/* Whether a command that is still to come may go back to a mark. */
bool save_needs_history(struct simulation *simulation);

#endif
