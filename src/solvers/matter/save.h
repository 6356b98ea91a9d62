/* The contents as bytes, and their hash. After those of margolus/save.h come, in words of 32 bits:
 *
 *     for each chunk that has any of these: its number plus 1, its flags, the steps for which it
 *         still glides, and, if a flag says so, the energy of each cell, low row first
 *     0
 *     the number of jets; for each: its outlet, source, side, speed and material
 */
#ifndef SILT_SOLVERS_MATTER_SAVE_H
#define SILT_SOLVERS_MATTER_SAVE_H

#include "base/buffer.h"

/* As in struct solver. */
uint64_t matter_hash(void *state);
bool matter_save(void *state, struct buffer *out, struct error *error);
bool matter_load(void *state, struct reader *in, struct error *error);

#endif
