/* The `react` lines of a world, compiled into a list of outcomes for each pair of materials and
 * for each material that decays. */
#ifndef SILT_SOLVERS_SAND_CHEMISTRY_H
#define SILT_SOLVERS_SAND_CHEMISTRY_H

#include "model/solver.h"
#include "solvers/sand/dice.h"

/* A reaction's roll is finer than a die: each face stands for many. */
enum { SAND_ROLL_RANGE = 1 << 30, SAND_ROLLS_A_FACE = SAND_ROLL_RANGE / SAND_DIE_FACES };

struct sand_outcome {
    uint32_t limit; /* it is chosen by the rolls below this that choose no earlier alternative */
    uint32_t next;  /* alternative; 0 after the last */
    uint8_t to[2];  /* a decay uses the first */
    uint8_t blast;  /* its radius, or 0 */
    uint8_t centre; /* which of the pair was written first */
};

/* Starts zeroed. A list is the index of its first outcome, or 0 if nothing can happen. */
struct sand_chemistry {
    uint32_t lists[SAND_POSES][MATERIAL_LIMIT][MATERIAL_LIMIT];
    struct sand_outcome *outcomes;
    size_t count;
    size_t capacity;
};

/* A failure leaves the chemistry as it was. */
bool sand_chemistry_compile(struct sand_chemistry *chemistry, const struct solver_rules *rules,
                            struct error *error);
void sand_chemistry_free(struct sand_chemistry *chemistry);

static inline uint32_t sand_chemistry_list(const struct sand_chemistry *chemistry,
                                           enum sand_pose pose, uint8_t first, uint8_t second)
{
    return (first | second) & SAND_HELD ? 0 : chemistry->lists[pose][first][second];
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
