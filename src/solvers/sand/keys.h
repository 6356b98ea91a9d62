/* What a scene can set: the solver's parameters, and the keys of materials and reactions. */
#ifndef SILT_SOLVERS_SAND_KEYS_H
#define SILT_SOLVERS_SAND_KEYS_H

#include "model/parameter.h"

enum { SAND_REACTIVITY, SAND_SCATTER, SAND_THROW, SAND_PARAMETER_COUNT };
enum { SAND_WEIGHT, SAND_FALL, SAND_DRAG, SAND_VISCOSITY, SAND_REPOSE, SAND_MATERIAL_KEY_COUNT };
enum { SAND_CHANCE, SAND_SIDE, SAND_BLAST, SAND_REACTION_KEY_COUNT };

/* Where the second reagent lies, seen from the first. */
enum margolus_side { MARGOLUS_ANY_SIDE, MARGOLUS_ABOVE, MARGOLUS_BELOW, MARGOLUS_BESIDE };

extern const struct parameter sand_parameters[SAND_PARAMETER_COUNT];
extern const struct parameter sand_material_keys[SAND_MATERIAL_KEY_COUNT];
extern const struct parameter sand_reaction_keys[SAND_REACTION_KEY_COUNT];

#endif
