#include "solvers/sand/react.h"

#include "base/memory.h"

/* A strip of blocks while it reacts. */
struct strip {
    const struct sand_laws *laws;
    const struct sand_grid *grid;
    struct sand_aftermath *aftermath;
    uint8_t *cells[SAND_CORNERS]; /* of the first block */
    int x, y;                     /* of its low left cell */
    uint64_t hash;
    uint64_t spent[SAND_CORNERS]; /* the cells that have reacted */
};

void sand_aftermath_add(struct sand_aftermath *aftermath, struct sand_blast blast)
{
    struct error unused;
    if (memory_grow(&aftermath->blasts, &aftermath->blast_capacity, aftermath->blast_count + 1,
                    sizeof blast, &unused))
        aftermath->blasts[aftermath->blast_count++] = blast;
    else
        aftermath->failed = true;
}

static inline uint32_t outcomes_of(const struct sand_chemistry *chemistry,
                                   uint8_t *const cells[SAND_CORNERS], int block,
                                   struct sand_encounter encounter)
{
    return sand_chemistry_list(chemistry, encounter.pose, cells[encounter.corners[0]][2 * block],
                               cells[encounter.corners[1]][2 * block]);
}

/* The frame takes part in reactions as the wall that it is, but never changes. */
static inline void transform(struct strip *strip, int block, enum sand_corner corner,
                             const struct sand_outcome *outcome, int place)
{
    int x = strip->x + 2 * block + (int)corner % 2, y = strip->y + 1 - (int)corner / 2;
    uint8_t *cell = &strip->cells[corner][2 * block], product = outcome->to[place];
    strip->spent[corner] |= UINT64_C(1) << block;
    if (!sand_grid_contains(strip->grid, x, y))
        return;
    strip->aftermath->mass_gained += sand_mass_of(product) - sand_mass_of(*cell);
    *cell = product;
    if (outcome->blast && outcome->centre == place)
        sand_aftermath_add(strip->aftermath, sand_blast_of(outcome, x, y, strip->hash));
}

/* The encounter's die gives the high bits of the roll, which is what lets vector code sift by it.
 */
static inline void react_in_blocks(struct strip *strip, int number, uint64_t blocks)
{
    const struct sand_chemistry *chemistry = &strip->laws->chemistry;
    struct sand_encounter encounter = sand_encounters[number];
    const uint8_t *dice =
        strip->laws->noise.faces + sand_dice(strip->hash, SAND_DIE_REACT + number);
    blocks &= ~(strip->spent[encounter.corners[0]] | strip->spent[encounter.corners[1]]);
    for (; blocks; blocks &= blocks - 1) {
        int block = __builtin_ctzll(blocks);
        uint32_t list = outcomes_of(chemistry, strip->cells, block, encounter);
        if (!list)
            continue;
        uint64_t fine = hash_mix(strip->hash, (uint64_t)block * SAND_ENCOUNTERS + (uint64_t)number);
        uint32_t roll = dice[block] * SAND_ROLLS_A_FACE + (uint32_t)(fine % SAND_ROLLS_A_FACE);
        const struct sand_outcome *outcome = sand_chemistry_choose(chemistry, list, roll);
        if (!outcome)
            continue;
        transform(strip, block, encounter.corners[0], outcome, 0);
        if (encounter.pose != SAND_ALONE)
            transform(strip, block, encounter.corners[1], outcome, 1);
    }
}

static bool can_react(const struct strip *strip, uint64_t blocks)
{
    for (; blocks; blocks &= blocks - 1)
        for (int number = 0; number < SAND_ENCOUNTERS; number++)
            if (outcomes_of(&strip->laws->chemistry, strip->cells, __builtin_ctzll(blocks),
                            sand_encounters[number]))
                return true;
    return false;
}

void sand_react(const struct sand_laws *laws, const struct sand_grid *grid,
                const struct sand_tile *tile, struct sand_survey *survey,
                struct sand_aftermath *aftermath)
{
    for (int index = 0; index < tile->strips; index++) {
        if (!survey->contacts[index])
            continue;
        uint8_t *low = sand_block_at(tile, index, 0), *top = low + tile->pitch;
        struct strip strip = {laws,
                              grid,
                              aftermath,
                              {top, top + 1, low, low + 1},
                              tile->x,
                              tile->y + 2 * index,
                              sand_strip_hash(tile, index)};
        survey->unsettled = survey->unsettled || can_react(&strip, survey->contacts[index]);
#pragma GCC unroll 8
        for (int number = 0; number < SAND_ENCOUNTERS; number++)
            react_in_blocks(&strip, number, survey->suspects[index][number]);
        for (int corner = 0; corner < SAND_CORNERS; corner++)
            survey->changed[index] |= strip.spent[corner];
    }
}
