#include "solvers/registry.h"

#ifdef REGISTER_SAND
#include "solvers/sand/sand.h"
#endif
#ifdef REGISTER_SPH
#include "solvers/sph/sph.h"
#endif
#ifdef REGISTER_WATER
#include "solvers/water/water.h"
#endif
#ifdef REGISTER_WATER3D
#include "solvers/water3d/water3d.h"
#endif

const struct solver *const solver_registry[] = {
#ifdef REGISTER_SAND
    &sand_solver,
#endif
#ifdef REGISTER_WATER
    &water_solver,
#endif
#ifdef REGISTER_WATER3D
    &water3d_solver,
#endif
#ifdef REGISTER_SPH
    &sph_solver,
#endif
    NULL,
};

const struct solver *solver_find(const char *name, struct error *error)
{
    struct suggestion suggestion = {.word = name};
    for (const struct solver *const *solver = solver_registry; *solver; solver++) {
        if (text_equal((*solver)->name, name))
            return *solver;
        suggestion_offer(&suggestion, (*solver)->name);
    }
    const char *mend = suggestion_text(&suggestion);
    error_set(error, ERROR_INPUT, "no solver \"%s\"%s", name,
              *mend ? mend : "; \"silt list solvers\" names them");
    return NULL;
}
