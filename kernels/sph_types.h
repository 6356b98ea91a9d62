/* The data of an SPH substep, as the host, the CPU passes and the OpenCL kernels all see it.
 * Lengths are in cells, so a particle has spacing 1 and volume 1; time is in seconds; mass is in
 * particles of water. Structures without pointers hold only 32-bit members, so that their layout is
 * the same on a device. */
#ifndef SILT_KERNELS_SPH_TYPES_H
#define SILT_KERNELS_SPH_TYPES_H

#include "portable.h"

/* How far a particle feels others. Rows of the search and wall masks are sized to it. */
#define SPH_SUPPORT 2.0f

/* A smaller speed or pressure becomes zero, which keeps denormal numbers out. */
#define SPH_NEGLIGIBLE 1e-9f

enum sph_kernel { SPH_CUBIC, SPH_MULLER };

/* What is constant during a substep. */
struct sph_rules {
    int32_t count; /* of particles */
    int32_t size[3];
    int32_t wraps; /* a bit for each axis */
    int32_t kernel;
    float weight_scale; /* makes a painted lattice have density 1 */
    float wall_touch;   /* the density that a flat wall gives half a cell from its face */
    float dt;
    float gravity[3];
    float speed_limit;      /* no particle moves a whole cell in a substep */
    float excess_limit;     /* the most compression that one substep undoes */
    float tolerance;        /* of the mean compression */
    int32_t iterations;     /* the most for one solve */
    float wall_friction;    /* 0 slips, 1 sticks */
    float viscous_radius;   /* of Jacobi's iteration for implicit viscosity; 0 if it is explicit */
    int32_t viscous_sweeps; /* at least 1 */
    int32_t has_tension;
};

struct sph_fluid {
    float lightness; /* 1 / mass */
    float viscosity; /* dynamic */
    float tension;
};

/* An array of vectors. `z` is not used in 2D. */
struct sph_vectors {
    GLOBAL float *x, *y, *z;
};

/* One array for each property of the particles, in the order of the neighbour search. */
struct sph_fields {
    /* Filled by the sort. */
    struct sph_vectors position;
    struct sph_vectors velocity;
    GLOBAL float *pressure;
    GLOBAL float *lightness, *viscosity, *tension; /* from struct sph_fluid */

    /* Filled from the walls; bodies then add to those marked +. */
    GLOBAL float *wall_density;
    struct sph_vectors wall_gradient;
    GLOBAL float *density;             /* + over that at rest; sph_weigh() completes it */
    struct sph_vectors solid_gradient; /* + of the density that solids give */
    GLOBAL float *solid_rate;          /* + how fast the motion of bodies lowers the density */
    GLOBAL float *factor;              /* + how bodies give way; sph_weigh() completes it */
    GLOBAL float *grip;                /* + viscous coupling to solids */
    struct sph_vectors grip_velocity;  /* + grip times the solids' velocity */

    /* For the solves. */
    GLOBAL float *excess;  /* the compression to undo */
    GLOBAL float *impulse; /* pressure times dt */
    GLOBAL float *change;  /* of the impulse in the last iteration */
    struct sph_vectors normal;
    struct sph_vectors trial; /* the velocity that the impulses would give */
    struct sph_vectors spare;

    GLOBAL const uint16_t *wall_masks; /* see SPH_MASK_INDEX */
};

/* Walls are stored as one mask for each corner of the cells, in each layer of z. It has a bit,
 * 4·row + column, for each of the 4×4 cells around that corner: all that a particle nearest to the
 * corner can feel. Corners run from -1 to the size, and layers from -2 to the depth + 1. */
enum {
    SPH_MASK_SIDE = 4,
    SPH_MASK_REACH = 2,
    SPH_MASK_OWN_BIT = 1 << (SPH_MASK_REACH * SPH_MASK_SIDE + SPH_MASK_REACH), /* cell (x, y) */
};

/* A macro, so that it serves for vectors of coordinates too. */
#define SPH_MASK_INDEX(size, dimensions, x, y, z)                                                  \
    ((((dimensions) == 3 ? (z) + SPH_MASK_REACH : (z)*0) * ((size)[1] + 2) + (y) + 1) *            \
         ((size)[0] + 2) +                                                                         \
     (x) + 1)

/* Quantities that are summed over particles are first rounded to integers, so that the order of
 * the sum cannot matter. */
#define SPH_ERROR_UNITS 256.0f  /* in the tolerance */
#define SPH_SPEED_UNITS 1024.0f /* in the speed that a survey compares with */
#define SPH_MOST_UNITS 1048576.0f

#endif
