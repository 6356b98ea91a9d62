/* The passes, with one particle in each lane of a vector. */
#include "solvers/sph/cpu/vector_lanes.h"

#if VECTOR_SIZE == 64
#include "solvers/sph/cpu/pairs_windowed.h"
#else
#include "solvers/sph/cpu/pairs_indexed.h"
#endif

#define PASSES VECTOR_NAME(sph_passes)
#include "solvers/sph/cpu/passes_template.h"
