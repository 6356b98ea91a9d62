/* The contents as bytes, and their hash. All numbers are of 32 bits, and a patch may be any box:
 *
 *     until_still, until_level
 *     for each patch that is not all air: width, height, x, y, then a byte a cell, low row first
 *     0
 *     the number of flights; for each: x, y, its two offsets and its two velocities
 */
#ifndef SILT_SOLVERS_MARGOLUS_SAVE_H
#define SILT_SOLVERS_MARGOLUS_SAVE_H

#include "base/buffer.h"

/* As in struct solver, for a `state` that is a struct margolus or begins with one. */
uint64_t margolus_hash(void *state);
bool margolus_save(void *state, struct buffer *out, struct error *error);
bool margolus_load(void *state, struct reader *in, struct error *error);

#endif
