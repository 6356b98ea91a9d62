/* The head of a scene, with the overrides and defaults resolved. */
#ifndef SILT_WORLD_HEAD_H
#define SILT_WORLD_HEAD_H

#include "scene/syntax.h"
#include "simulation/schedule.h"
#include "simulation/simulation.h"

struct head {
    const struct solver *solver;
    const struct solver *own_solver; /* the one for which the scene was written */
    struct extent extent;
    size_t size_line; /* NO_SCENE_LINE if the scene's size is not used */
    bool has_seed;
    uint64_t seed;
};

/* Whether the verb is `solver`, `size` or `seed`. Of several such lines the last counts. */
bool head_takes(enum verb verb);

bool head_read(struct head *head, const struct scene *scene,
               const struct simulation_options *options, struct error *error);

#endif
