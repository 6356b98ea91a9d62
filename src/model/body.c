#include "model/body.h"

#include "base/arithmetic.h"

#include <math.h>

float posed_part_distance(const struct posed_part *part, const float point[3], int dimensions)
{
    float outside = 0;
    float inside = -INFINITY;
    for (int own = 0; own < dimensions; own++) {
        float beyond = fabsf(posed_part_along(part, point, own, dimensions)) - part->half[own];
        outside += max_float(beyond, 0) * max_float(beyond, 0);
        inside = max_float(inside, beyond);
    }
    return sqrtf(outside) + min_float(inside, 0) - part->radius;
}
