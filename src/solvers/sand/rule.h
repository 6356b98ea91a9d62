/* The movement of one chunk's blocks in one step, in a scalar and a vector version. */
#ifndef SILT_SOLVERS_SAND_RULE_H
#define SILT_SOLVERS_SAND_RULE_H

#include "base/cpu.h"
#include "solvers/sand/dice.h"
#include "solvers/sand/sieve.h"
#include "solvers/sand/traits.h"

/* All that is fixed from one step to the next. */
struct sand_laws {
    struct sand_traits traits;
    struct sand_sieve sieve;
    struct sand_noise noise;
    struct sand_chemistry chemistry;
};

/* The blocks of one chunk in one step. Whole strips can be read and written, also where they reach
 * past the last block that counts. */
struct sand_tile {
    uint8_t *cells; /* the lowest left one */
    ptrdiff_t pitch;
    int x, y; /* of that cell; -1 in the wall */
    int strips;
    int blocks; /* in each strip */
    uint64_t step_hash;
};

/* What a tile did, and what it could have done with other dice. The words have a bit for each
 * block. All but `suspects` starts zeroed, and that counts only in strips with contacts. */
struct sand_survey {
    bool unsettled; /* something can fall, topple or react */
    bool gliding;   /* something can flow sideways */
    uint64_t changed[SAND_CHUNK_STRIPS];
    uint64_t contacts[SAND_CHUNK_STRIPS];                  /* may be able to react */
    uint64_t suspects[SAND_CHUNK_STRIPS][SAND_ENCOUNTERS]; /* may react with this step's dice */
};

struct sand_rule {
    void (*move)(const struct sand_laws *laws, const struct sand_tile *tile,
                 struct sand_survey *survey);
};

extern const struct sand_rule sand_rule_scalar;
CPU_DECLARE(extern const struct sand_rule, sand_rule);

static inline uint64_t sand_strip_hash(const struct sand_tile *tile, int strip)
{
    return hash_position(tile->step_hash, tile->x + 1, tile->y + 1 + 2 * strip, 0);
}

/* The low left cell of a block. */
static inline uint8_t *sand_block_at(const struct sand_tile *tile, int strip, int block)
{
    return tile->cells + 2 * (strip * tile->pitch + block);
}

#endif
