/* The load of pressure on a body in the accurate scheme. Its particles do not pack evenly against
 * a solid, so the sum of their pushes would have an error in proportion to the pressure itself.
 * Instead the surface is cut into panels, and the pressure at each is extrapolated from the nearest
 * particles (Adami and others, 2012). That is exact in still fluid. */
#ifndef SILT_KERNELS_SPH_PANELS_H
#define SILT_KERNELS_SPH_PANELS_H

#include "sph_bodies.h"
#include "sph_hydrostatic.h"
#include "sph_smoothing.h"

/* How far a panel feels particles, in cells. */
#define SPH_PANEL_REACH 1.6f

/* ΣW is about 1/2 at a panel under fluid. Below this it counts as partly dry. */
#define SPH_PANEL_WET 0.25f

enum { SPH_PANEL_SAMPLES = 8 };

struct sph_panel {
    struct vec3 arm;  /* from the body's centre */
    struct vec3 area; /* along the outward normal */
    int32_t body;

    /* The nearest particles, nearest first, so that the order of the search cannot matter. */
    int32_t count;
    int32_t particles[SPH_PANEL_SAMPLES];
    float weights[SPH_PANEL_SAMPLES];
    float hydrostatic; /* the impulse at the panel less the mean of theirs, in still fluid */
};

RULE struct vec3 sph_panel_offset(const struct sph_constants *constants,
                                  const struct sph_fields *fields, struct vec3 point, int particle,
                                  int dimensions)
{
    return sph_offset(constants, vec3_load(fields->position, particle, dimensions), point);
}

/* Considers the particles from `first` up to `end` for a panel that lies at `point`. */
RULE void sph_panel_sample(GLOBAL struct sph_panel *panel, struct vec3 point,
                           const struct sph_constants *constants, const struct sph_fields *fields,
                           int first, int end, int dimensions)
{
    for (int particle = first; particle < end; particle++) {
        struct vec3 offset = sph_panel_offset(constants, fields, point, particle, dimensions);
        float square = vec3_square(offset, dimensions);
        if (square >= SPH_PANEL_REACH * SPH_PANEL_REACH ||
            vec3_dot(offset, panel->area, dimensions) <= 0)
            continue;
        float weight = sph_kernel_value(SPH_CUBIC, sqrtf(square), dimensions);
        int place = panel->count;
        panel->count += place < SPH_PANEL_SAMPLES;
        for (; place > 0 &&
               (panel->weights[place - 1] < weight ||
                (panel->weights[place - 1] == weight && panel->particles[place - 1] > particle));
             place--) {
            if (place < SPH_PANEL_SAMPLES) {
                panel->particles[place] = panel->particles[place - 1];
                panel->weights[place] = panel->weights[place - 1];
            }
        }
        if (place < SPH_PANEL_SAMPLES) {
            panel->particles[place] = particle;
            panel->weights[place] = weight;
        }
    }
}

/* After the last sph_panel_sample(). */
RULE void sph_panel_normalise(GLOBAL struct sph_panel *panel, struct vec3 point,
                              const struct sph_constants *constants,
                              const struct sph_fields *fields, int dimensions)
{
    struct vec3 gravity = sph_gravity(constants);
    float total = 0;
    float hydrostatic = 0;
    for (int i = 0; i < panel->count; i++)
        total += panel->weights[i];
    for (int i = 0; i < panel->count; i++) {
        int particle = panel->particles[i];
        struct vec3 offset = sph_panel_offset(constants, fields, point, particle, dimensions);
        panel->weights[i] /= real_max(total, SPH_PANEL_WET);
        hydrostatic -= panel->weights[i] * vec3_dot(gravity, offset, dimensions) *
                       sph_borne_share(constants, fields, particle) /
                       fields->inverse_mass[particle];
    }
    panel->hydrostatic = hydrostatic * constants->dt;
}

/* The part of a particle's impulse that pushes it off solids as in the fast scheme. Its reaction
 * must reach the body through the coupling, and not through panels, or a neutral body would drift.
 */
RULE float sph_packing_impulse(const struct sph_constants *constants,
                               const struct sph_fields *fields, int at)
{
    return real_min(fields->impulse[at],
                    sph_packing_pressure(constants, fields, at) * constants->dt);
}

/* A coupling's term of the load of pressure, in either scheme. */
RULE struct sph_load sph_pressure_load(struct sph_coupling coupling,
                                       const struct sph_constants *constants,
                                       const struct sph_fields *fields)
{
    int at = coupling.particle;
    return sph_coupling_load(coupling, constants->scheme == SPH_FAST
                                           ? fields->impulse[at]
                                           : sph_packing_impulse(constants, fields, at));
}

RULE struct sph_load sph_panel_load(GLOBAL const struct sph_panel *panel,
                                    const struct sph_constants *constants,
                                    const struct sph_fields *fields)
{
    float impulse = panel->hydrostatic;
    for (int i = 0; i < panel->count; i++)
        impulse +=
            panel->weights[i] * (fields->impulse[panel->particles[i]] -
                                 sph_packing_impulse(constants, fields, panel->particles[i]));
    struct vec3 linear = vec3_scale(panel->area, -real_max(impulse, 0));
    struct sph_load load = {linear, vec3_cross(panel->arm, linear), 0};
    return load;
}

#endif
