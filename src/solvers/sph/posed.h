/* Parts of bodies at any place and angle, as scenes give them, and back. */
#ifndef SILT_SOLVERS_SPH_POSED_H
#define SILT_SOLVERS_SPH_POSED_H

#include "solvers/sph/settings.h"
#include "sph_bodies.h"

struct sph_part posed_to_part(const struct body_part *posed, const struct sph_settings *settings);

/* Sets all of the pose but its tilt. The part's centre counts from `origin`. */
void posed_from_part(struct body_part *posed, const struct sph_part *part, struct vec3 origin);

#endif
