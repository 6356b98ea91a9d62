/* The `react` lines of a world, compiled into a list of outcomes for each pair of materials and
 * for each material that decays. */
#ifndef SILT_SOLVERS_SAND_CHEMISTRY_H
#define SILT_SOLVERS_SAND_CHEMISTRY_H

#include "model/solver.h"
#include "solvers/sand/block.h"

/* A reaction's roll is a number of this many bits. */
enum { SAND_ROLL_BITS = 30, SAND_ROLL_RANGE = 1 << SAND_ROLL_BITS };

/* How a pair lies. Its first cell is the upper or the left one. */
enum sand_pose { SAND_STACKED, SAND_ABREAST, SAND_POSES };

struct sand_outcome {
    uint32_t limit; /* it is chosen by the rolls below this that choose no earlier alternative */
    uint32_t next;  /* alternative; 0 after the last */
    uint8_t to[2];  /* a decay uses the first */
    uint8_t blast;  /* its radius, or 0 */
    uint8_t centre; /* which of the pair was written first */
};

/* Starts zeroed. A list is the index of its first outcome, or 0 if nothing can happen. */
struct sand_chemistry {
    uint32_t pairs[SAND_POSES][MATERIAL_LIMIT][MATERIAL_LIMIT];
    uint32_t decays[MATERIAL_LIMIT];
    struct sand_outcome *outcomes;
    size_t count;
    size_t capacity;
};

bool sand_chemistry_compile(struct sand_chemistry *chemistry, const struct solver_rules *rules,
                            struct error *error);
void sand_chemistry_free(struct sand_chemistry *chemistry);

/* Whether two materials react in any pose. */
bool sand_chemistry_links(const struct sand_chemistry *chemistry, int a, int b);

/* The rolls below this choose some outcome of the list. */
uint32_t sand_chemistry_limit(const struct sand_chemistry *chemistry, uint32_t list);

static inline uint32_t sand_chemistry_pair(const struct sand_chemistry *chemistry,
                                           enum sand_pose pose, uint8_t first, uint8_t second)
{
    return (first | second) & SAND_HELD ? 0 : chemistry->pairs[pose][first][second];
}

static inline uint32_t sand_chemistry_decay(const struct sand_chemistry *chemistry, uint8_t cell)
{
    return cell & SAND_HELD ? 0 : chemistry->decays[cell];
}

/* The outcome that a roll chooses, or NULL. */
static inline const struct sand_outcome *
sand_chemistry_choose(const struct sand_chemistry *chemistry, uint32_t list, uint32_t roll)
{
    for (; list; list = chemistry->outcomes[list].next)
        if (roll < chemistry->outcomes[list].limit)
            return &chemistry->outcomes[list];
    return NULL;
}

#endif
