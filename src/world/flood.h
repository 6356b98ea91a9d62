/* Flood fill, a span at a time. */
#ifndef SILT_WORLD_FLOOD_H
#define SILT_WORLD_FLOOD_H

#include "world/instance.h"

/* Paints the cells of one material that faces join to `start`. */
bool flood_paint(const struct solver_instance *instance, const struct brush *brush,
                 const int start[3], struct mass_balance *balance, struct error *error);

#endif
