/* What moves a body from outside: gravity, a hand that pulls it, or a path that it must follow. */
#ifndef SILT_SOLVERS_SPH_COURSE_H
#define SILT_SOLVERS_SPH_COURSE_H

#include "solvers/sph/body.h"

void course_set(struct body *body, const struct drive *drive, const struct sph_settings *settings);

/* The fastest that any point of the body is about to move. */
float course_speed(const struct body *body, const struct sph_settings *settings);

/* Whether a path has more to do, however slowly. */
bool course_is_under_way(const struct body *body, const struct sph_settings *settings);

/* Begins a substep: changes the placed body's velocity and spin, and how much it gives way. */
void course_steer(const struct body *body, struct sph_body *placed,
                  const struct sph_settings *settings, float dt);

#endif
