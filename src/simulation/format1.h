/* The reader of format 1, which had its parts in a fixed order and without tags. It cuts them
 * apart; their own layouts are those of today's sections. */
#ifndef SILT_SIMULATION_FORMAT1_H
#define SILT_SIMULATION_FORMAT1_H

#include "base/buffer.h"

/* Appends the sections that the body stands for. */
bool format1_migrate(struct reader body, struct buffer *out, struct error *error);

#endif
