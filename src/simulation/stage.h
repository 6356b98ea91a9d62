/* All that belongs to one solver in a world: its rules, its state, and the sources, drains, probes
 * and bodies that stand in it. `convert` and `undo` exchange stages; the step, the schedule and the
 * books stay with the world. A stage without state checks commands and does nothing. */
#ifndef SILT_WORLD_STAGE_H
#define SILT_WORLD_STAGE_H

#include "model/solver.h"
#include "simulation/fixtures.h"

struct stage {
    const struct solver *solver;
    struct extent extent;
    uint64_t identity; /* tells the stages of one world apart, also in its history */
    void *state;
    double parameters[PARAMETER_LIMIT];
    struct material_table materials;
    struct fixtures fixtures;
    char bodies[BODY_LIMIT][NAME_SIZE]; /* names by number; empty where there is none */
};

/* A stage with the solver's defaults and built-in materials, and no state yet. */
struct stage *stage_create(const struct solver *solver, const struct extent *extent,
                           struct error *error);
void stage_destroy(struct stage *stage);

bool stage_check_dimensions(const struct stage *stage, struct error *error);

/* Gives the stage a state: a world of air. */
bool stage_start(struct stage *stage, uint64_t seed, const struct exec_options *exec,
                 struct error *error);

/* The full cells of each material in a region; none without a state. */
void stage_measure(const struct stage *stage, const struct region *region,
                   double mass[MATERIAL_LIMIT]);
double stage_mass(const struct stage *stage);
struct surface stage_surface(const struct stage *stage, const struct region *region);

/* The number of the body with this name, or -1. */
int stage_find_body(const struct stage *stage, const char *name);

/* The contents are left out if `with_contents` is false or there is no state. */
bool stage_save(const struct stage *stage, bool with_contents, struct buffer *out,
                struct error *error);

/* Without `exec` the stage gets no state. */
struct stage *stage_load(struct reader *in, uint64_t seed, const struct exec_options *exec,
                         struct error *error);

/* Puts back what was saved of this same stage, but keeps its present rules. */
bool stage_restore(struct stage *stage, struct reader *in, struct error *error);

#endif
