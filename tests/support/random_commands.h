/* Random lines of the scene language, for property tests. */
#ifndef SILT_TESTS_SUPPORT_RANDOM_COMMANDS_H
#define SILT_TESTS_SUPPORT_RANDOM_COMMANDS_H

#include "simulation/simulation.h"

/* Appends a command without a newline. It suits the simulation's present solver and step, but
 * shares a few names with all the others, so it may well name something that is not there. Only
 * with `may_make_level` can it be a `goal`, after which a level refuses most commands. */
void random_command(uint64_t *stream, struct simulation *simulation, bool may_make_level,
                    struct buffer *out);

#endif
