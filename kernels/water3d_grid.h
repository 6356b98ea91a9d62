/* What host and device agree on about a world of the 3D cellular liquid: how it lies in memory,
 * its constants, and what a step reports. Units are cells and steps; a full cell has mass 1. */
#ifndef SILT_KERNELS_WATER3D_GRID_H
#define SILT_KERNELS_WATER3D_GRID_H

#include "portable.h"

/* The width is a whole number of the widest vectors. */
enum { CHUNK_WIDTH = 16, CHUNK_HEIGHT = 8, CHUNK_DEPTH = 8 };

/* A cell's next state depends on cells this far away. So many empty rows and planes surround the
 * grid, which lets every sweep read them unchecked. */
enum { GRID_MARGIN = 3 };

/* Face 2a is the low side of axis a, and face 2a + 1 its high side. */
enum { FACE_LEFT, FACE_RIGHT, FACE_BELOW, FACE_ABOVE, FACE_BEHIND, FACE_FRONT, FACE_COUNT };

/* A cell's wall byte has a bit for each face that a painted wall closes, from either side. */
enum { ALL_FACES = (1 << FACE_COUNT) - 1, CELL_IS_WALL = 1 << FACE_COUNT };

/* The report on a chunk has a bit for each of its faces that liquid touches, and these. */
enum { REPORT_WET = 1 << FACE_COUNT, REPORT_MOVING = 2 << FACE_COUNT };

/* Masses are multiples of 2⁻²⁰, so their sums are exact while they stay below 16. */
#define QUANTA_PER_CELL 0x1p20f
#define QUANTUM 0x1p-20f

/* Less than this moves as a whole. Without it mist fills the box, and no chunk can sleep. */
#define DUST_MASS 0.0001f

/* A cell whose mass changes by more than this in a step is moving. */
#define CALM_CHANGE 0.0005f

struct layout {
    int32_t size[3];
    int32_t offsets[FACE_COUNT]; /* from a cell's index to that of its neighbour */
};

struct constants {
    float gravity[2]; /* along x and y */
    float spread;     /* c₀ */
    float attraction; /* C */
    float stiffness;  /* K */
    int32_t smooth;   /* attraction acts toward ψ̃ and not ψ */
};

struct fields {
    GLOBAL float *mass;
    GLOBAL float *momentum[3];
};

RULE int layout_index(const struct layout *layout, int x, int y, int z)
{
    return x + (y + GRID_MARGIN) * layout->offsets[FACE_ABOVE] +
           (z + GRID_MARGIN) * layout->offsets[FACE_FRONT];
}

/* The faces, along one axis, that the edge of the world closes. */
RULE int layout_edges(const struct layout *layout, int axis, int position)
{
    int size = layout->size[axis];
    int low = position <= 0 || position >= size;
    int high = position < 0 || position >= size - 1;
    return (low | high << 1) << 2 * axis;
}

/* The faces of its chunk, along one axis, that a cell touches. */
RULE int chunk_faces_touched(int axis, int position, int side)
{
    return ((position == 0) | (position == side - 1) << 1) << 2 * axis;
}

#endif
