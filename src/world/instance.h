/* A solver at work: its state, with the declarations that it reads its rules from. `convert` and
 * `undo` exchange instances; the step count and the mass balance stay with the world. */
#ifndef SILT_WORLD_INSTANCE_H
#define SILT_WORLD_INSTANCE_H

#include "model/sampler.h"
#include "world/declarations.h"

struct solver_instance {
    struct declarations *declared;
    void *state;
};

/* Starts a world of air. It takes over `declared`, which may be NULL after a failure to make it,
 * and destroys it if it fails. */
bool instance_create(struct solver_instance *instance, struct declarations *declared, uint64_t seed,
                     const struct exec_options *exec, struct error *error);
void instance_destroy(struct solver_instance *instance);

void instance_read(const struct solver_instance *instance, struct span span, struct cell *cells);

/* The full cells of each material but air and wall in a region, and of all in the world. */
void instance_measure(const struct solver_instance *instance, const struct region *region,
                      double mass[MATERIAL_LIMIT]);
double instance_mass(const struct solver_instance *instance);
struct surface instance_surface(const struct solver_instance *instance,
                                const struct region *region);
struct solver_status instance_status(const struct solver_instance *instance);

/* Reads the solver's fields. */
struct sampler instance_sampler(const struct solver_instance *instance);

/* False if there is no body of this name. */
bool instance_pose(const struct solver_instance *instance, const char *name,
                   struct body_pose *pose);

/* Of the contents, the size and the parameters. */
uint64_t instance_hash(const struct solver_instance *instance);

#endif
