#include "model/body.h"

#include "base/arithmetic.h"

#include <math.h>

float solid_distance(const struct solid *solid, const float point[3], int dimensions)
{
    float outside = 0;
    float inside = -INFINITY;
    for (int own = 0; own < dimensions; own++) {
        float along = 0;
        for (int axis = 0; axis < dimensions; axis++)
            along += (point[axis] - solid->centre[axis]) * solid->axes[own][axis];
        float beyond = fabsf(along) - solid->half[own];
        outside += max_float(beyond, 0) * max_float(beyond, 0);
        inside = max_float(inside, beyond);
    }
    return sqrtf(outside) + min_float(inside, 0) - solid->radius;
}
