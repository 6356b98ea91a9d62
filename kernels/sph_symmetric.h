/* Symmetric matrices, of the same `real` as sph_vec3.h. In 2D only xx, yy and xy are used. */
#ifndef SILT_KERNELS_SPH_SYMMETRIC_H
#define SILT_KERNELS_SPH_SYMMETRIC_H

#include "sph_vec3.h"

struct symmetric {
    real xx, yy, zz, xy, xz, yz;
};

RULE struct symmetric symmetric_diagonal(struct vec3 diagonal)
{
    struct symmetric a = {diagonal.x, diagonal.y, diagonal.z, real_of(0), real_of(0), real_of(0)};
    return a;
}

/* a·scale + shift·I */
RULE struct symmetric symmetric_scale(struct symmetric a, real scale, real shift)
{
    struct symmetric b = {a.xx * scale + shift, a.yy * scale + shift, a.zz * scale + shift,
                          a.xy * scale,         a.xz * scale,         a.yz * scale};
    return b;
}

/* a + v·vᵀ·scale */
RULE struct symmetric symmetric_add_outer(struct symmetric a, struct vec3 v, real scale)
{
    struct vec3 w = vec3_scale(v, scale);
    struct symmetric b = {a.xx + w.x * v.x, a.yy + w.y * v.y, a.zz + w.z * v.z,
                          a.xy + w.x * v.y, a.xz + w.x * v.z, a.yz + w.y * v.z};
    return b;
}

RULE struct vec3 symmetric_apply(struct symmetric a, struct vec3 v, int dimensions)
{
    return vec3_of(vec3_dot(vec3_of(a.xx, a.xy, a.xz), v, dimensions),
                   vec3_dot(vec3_of(a.xy, a.yy, a.yz), v, dimensions),
                   dimensions == 3 ? vec3_dot(vec3_of(a.xz, a.yz, a.zz), v, 3) : real_of(0));
}

RULE real symmetric_mean_eigenvalue(struct symmetric a, int dimensions)
{
    return dimensions == 3 ? (a.xx + a.yy + a.zz) * (1.0f / 3) : (a.xx + a.yy) * 0.5f;
}

/* A lower bound from the eigenvalues' mean and variance, which is exact in 2D. */
RULE real symmetric_least_eigenvalue(struct symmetric a, int dimensions)
{
    real mean = symmetric_mean_eigenvalue(a, dimensions);
    real diagonal = vec3_square(vec3_of(a.xx - mean, a.yy - mean, a.zz - mean), dimensions);
    real rest = dimensions == 3 ? vec3_square(vec3_of(a.xy, a.xz, a.yz), 3) : a.xy * a.xy;
    return mean - real_sqrt((diagonal + 2 * rest) * (dimensions == 3 ? 2.0f / 3 : 0.5f));
}

/* Of a matrix that is far from singular. */
RULE struct symmetric symmetric_inverse(struct symmetric a, int dimensions)
{
    if (dimensions == 2) {
        struct symmetric adjugate = {a.yy, a.xx, real_of(0), -a.xy, real_of(0), real_of(0)};
        return symmetric_scale(adjugate, 1 / (a.xx * a.yy - a.xy * a.xy), real_of(0));
    }
    struct symmetric adjugate = {a.yy * a.zz - a.yz * a.yz, a.xx * a.zz - a.xz * a.xz,
                                 a.xx * a.yy - a.xy * a.xy, a.xz * a.yz - a.xy * a.zz,
                                 a.xy * a.yz - a.xz * a.yy, a.xy * a.xz - a.xx * a.yz};
    real determinant = a.xx * adjugate.xx + a.xy * adjugate.xy + a.xz * adjugate.xz;
    return symmetric_scale(adjugate, 1 / determinant, real_of(0));
}

RULE struct symmetric symmetric_load(struct sph_matrices array, int at, int dimensions)
{
    struct symmetric a = symmetric_diagonal(vec3_load(array.diagonal, at, dimensions));
    a.xy = real_load(array.xy, at);
    if (dimensions == 3) {
        a.xz = real_load(array.xz, at);
        a.yz = real_load(array.yz, at);
    }
    return a;
}

RULE void symmetric_store(struct sph_matrices array, int at, struct symmetric a, int dimensions)
{
    vec3_store(array.diagonal, at, vec3_of(a.xx, a.yy, a.zz), dimensions);
    real_store(array.xy, at, a.xy);
    if (dimensions == 3) {
        real_store(array.xz, at, a.xz);
        real_store(array.yz, at, a.yz);
    }
}

#endif
