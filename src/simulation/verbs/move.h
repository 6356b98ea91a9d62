/* The verb `move`, by which the player of a level acts. */
#ifndef SILT_SIMULATION_VERBS_MOVE_H
#define SILT_SIMULATION_VERBS_MOVE_H

#include "simulation/verbs/list.h"

/* Both are NULL if the move is a command. */
struct move_arguments {
    const char *switch_name;
    const char *position; /* "on" or "off"; NULL to flip it */
};

#endif
