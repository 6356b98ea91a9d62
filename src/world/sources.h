/* The work of a world's sources and drains. */
#ifndef SILT_WORLD_SOURCES_H
#define SILT_WORLD_SOURCES_H

#include "world/instance.h"

/* One step's pouring, and then its draining. */
bool sources_run(const struct solver_instance *instance, uint64_t seed,
                 struct mass_balance *balance, struct error *error);

/* Whether a source has air to fill, or a drain has matter to take. */
bool sources_have_work(const struct solver_instance *instance);

#endif
