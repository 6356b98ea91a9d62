/* Cuts the surfaces of the bodies into the panels of sph_panels.h, for one substep. */
#ifndef SILT_SOLVERS_SPH_PANELS_H
#define SILT_SOLVERS_SPH_PANELS_H

#include "solvers/sph/backend.h"

/* Appends the panels of the body at `index`. They close around exactly `volume`, so that a body as
 * dense as the fluid feels no net force. */
bool sph_panels_add(struct sph_rigid *rigid, int index, float volume, int dimensions,
                    struct error *error);

#endif
