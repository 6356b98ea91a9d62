#include "solvers/registry.h"

#include "model/look.h"
#include "solvers/matter/matter.h"
#include "solvers/sand/sand.h"
#include "solvers/sph/sph.h"
#include "solvers/water/water.h"
#include "solvers/water3d/water3d.h"

const struct solver *const solver_registry[] = {
    &sand_solver, &matter_solver, &water_solver, &water3d_solver, &sph_solver, NULL,
};

const struct solver *const solver_for_play = &matter_solver;

/* Runs before main(), so that the keys of `view` are complete and constant for every thread. */
__attribute__((constructor)) static void add_maps(void)
{
    for (const struct solver *const *solver = solver_registry; *solver; solver++)
        look_add_maps((*solver)->fields);
}

const struct solver *solver_find(const char *name, struct error *error)
{
    struct suggestion suggestion = {.word = name};
    for (const struct solver *const *solver = solver_registry; *solver; solver++) {
        if (text_equal((*solver)->name, name))
            return *solver;
        suggestion_offer(&suggestion, (*solver)->name);
    }
    error_set(error, ERROR_INPUT, "no solver \"%s\"%s", name,
              suggestion_or(&suggestion, "; \"silt list solvers\" names them"));
    return NULL;
}
