#include "solvers/sand/keys.h"

const struct parameter sand_parameters[SAND_PARAMETER_COUNT] = {
    [SAND_REACTIVITY] = {"reactivity", PARAMETER_REAL, 1, 0, 100,
                         .help = "multiplies the chance of every reaction; 0 stops them all"},
    [SAND_SCATTER] = {"scatter", PARAMETER_REAL, 0.2, 0, 1,
                      .help = "chance that a cell which pauses in its fall drifts aside"},
    [SAND_THROW] = {"throw", PARAMETER_REAL, 1, 0, 4,
                    .help = "multiplies the speed at which blasts throw things"},
};

const struct parameter sand_material_keys[SAND_MATERIAL_KEY_COUNT] = {
    [SAND_WEIGHT] = {"weight", PARAMETER_REAL, 1600, 0, 100000, .unit = "kg/m³",
                     .help = "heavier sinks through lighter; air is 1.2 and water 1000"},
    [SAND_FALL] = {"fall", PARAMETER_REAL, 0.65, 0.01, 1,
                   .help = "chance a step of sinking through something lighter"},
    [SAND_DRAG] = {"drag", PARAMETER_REAL, 0, 0, 0.99,
                   .help = "chance a step of holding up something heavier; slows a gas's rise"},
    [SAND_VISCOSITY] = {"viscosity", PARAMETER_REAL, 0, 0, 0.99,
                        .help = "how much it is slowed in flowing sideways and in toppling"},
    [SAND_REPOSE] = {"repose", PARAMETER_REAL, 45, 45, 90, .unit = "degrees",
                     .help = "about how steep a heap of a powder stands"},
};

static const char *const sides[] = {"any", "above", "below", "beside", NULL};

const struct parameter sand_reaction_keys[SAND_REACTION_KEY_COUNT] = {
    [SAND_CHANCE] = {"chance", PARAMETER_REAL, 1, 0, 1,
                     .help = "of happening, in each step that the reagents share a block"},
    [SAND_SIDE] = {"side", PARAMETER_CHOICE, MARGOLUS_ANY_SIDE, .choices = sides,
                   .help = "where the second reagent must lie, seen from the first"},
    [SAND_BLAST] = {"blast", PARAMETER_INTEGER, 0, 0, 32, .unit = "cells",
                    .help = "radius within which the first product spreads and things are thrown"},
};
