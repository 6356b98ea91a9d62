/* Makes declarations from scene text: the built-in rules of a solver, or saved ones. */
#ifndef SILT_SIMULATION_DECLARE_H
#define SILT_SIMULATION_DECLARE_H

#include "simulation/provenance.h"
#include "world/declarations.h"

/* Adds the rules and fixtures of a text, which `origin` names in errors. Every solver has water, so
 * it fails if there is still none. */
bool declare_from_text(struct declarations *declared, const char *origin, struct reader text,
                       struct error *error);

/* The text of a solver's built-in materials and reactions. */
struct reader declare_builtin_text(const struct solver *solver);

/* A solver's defaults and built-in materials; those of a recording, if `provenance` has them. It
 * may be NULL. */
struct declarations *declare_builtin(struct provenance *provenance, const struct solver *solver,
                                     const struct extent *extent, struct error *error);

#endif
