/* What the targets that open worlds have in common. */
#ifndef SILT_TESTS_FUZZ_WORLDS_H
#define SILT_TESTS_FUZZ_WORLDS_H

#include "fuzz/fuzz.h"
#include "simulation/simulation.h"

/* A larger world would only spend the time. */
enum { FUZZ_CELL_LIMIT = 4096 };

/* One thread of the CPU. */
struct simulation_options fuzz_options(void);

/* Opens scene text. If it is refused, the error is checked and the result is NULL. */
struct simulation *fuzz_open(const void *bytes, size_t size,
                             const struct simulation_options *options, struct error *error);

/* Steps, measures and draws the world, demands that its snapshot opens, and closes it. */
void fuzz_exercise(struct simulation *simulation);

/* Gives `sink` a small scene with as many kinds of command as it can take, for each solver and each
 * number of dimensions. */
void fuzz_sample_scenes(seed_sink *sink, void *context);

#endif
