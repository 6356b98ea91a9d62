#include "model/body.h"

#include "base/arithmetic.h"

#include <math.h>

float posed_part_distance(const struct posed_part *part, const float point[3], int dimensions)
{
    float outside = 0;
    float inside = -INFINITY;
    for (int own = 0; own < dimensions; own++) {
        float along = 0;
        for (int axis = 0; axis < dimensions; axis++)
            along += (point[axis] - part->centre[axis]) * part->axes[own][axis];
        float beyond = fabsf(along) - part->half[own];
        outside += max_float(beyond, 0) * max_float(beyond, 0);
        inside = max_float(inside, beyond);
    }
    return sqrtf(outside) + min_float(inside, 0) - part->radius;
}
