/* Sorts the cells of a chunk into fluids, as words with a bit for each cell, from which runs and
 * their neighbours are then read without a look at each cell. In a scalar and a vector version. */
#ifndef SILT_SOLVERS_MATTER_SCAN_H
#define SILT_SOLVERS_MATTER_SCAN_H

#include "base/cpu.h"
#include "solvers/margolus/block.h"

#include <stddef.h>

/* A cell's fluid: the number of a liquid, or one of these. Cells in flight count as gas. */
enum { MATTER_GAS = MATERIAL_AIR, MATTER_NO_FLUID = MATERIAL_WALL };

/* A row of a chunk, as words with a bit for each cell. */
enum { MATTER_WORD_CELLS = 64, MATTER_ROW_WORDS = MARGOLUS_CHUNK_WIDTH / MATTER_WORD_CELLS };

struct matter_fluids {
    uint8_t of[MARGOLUS_CELL_VALUES];
    int highest; /* no cell holds a material with a higher number */
};

struct matter_word {
    uint64_t gas, liquid;
    uint64_t like_left, like_below; /* has the fluid of that neighbour, within the chunk */
};

/* Fills `count` rows, from the lowest left cell on. Bits beyond the world mean nothing. */
typedef void matter_scanner(const struct matter_fluids *fluids, const uint8_t *cells,
                            ptrdiff_t pitch, int count,
                            struct matter_word rows[][MATTER_ROW_WORDS]);

matter_scanner matter_scan_scalar;
CPU_DECLARE(matter_scanner, matter_scan_simd);

#endif
