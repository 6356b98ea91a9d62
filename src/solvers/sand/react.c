/* A cell reacts at most once in a step: stacked pairs go first, then pairs abreast, then decays.
 * The two pairs of a pose share no cell, so neither left nor right comes first. */
#include "solvers/sand/react.h"

#include "base/memory.h"

static const struct {
    enum sand_pose pose;
    enum sand_corner corners[2];
} pairs[] = {
    {SAND_STACKED, {SAND_TOP_LEFT, SAND_LOW_LEFT}},
    {SAND_STACKED, {SAND_TOP_RIGHT, SAND_LOW_RIGHT}},
    {SAND_ABREAST, {SAND_TOP_LEFT, SAND_TOP_RIGHT}},
    {SAND_ABREAST, {SAND_LOW_LEFT, SAND_LOW_RIGHT}},
};

struct site {
    const struct sand_chemistry *chemistry;
    const struct sand_grid *grid;
    struct sand_aftermath *aftermath;
    int x, y;                    /* of the low left cell */
    uint8_t cells[SAND_CORNERS]; /* a copy, in which those that have reacted are held */
    uint64_t hash;
    int decay_die;
    bool can_react;
    bool changed;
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

/* The frame takes part in reactions as the wall that it is, but never changes. */
static inline void transform(struct site *site, enum sand_corner corner,
                             const struct sand_outcome *outcome, int place)
{
    int x = site->x + (int)corner % 2, y = site->y + 1 - (int)corner / 2;
    uint8_t product = outcome->to[place];
    if (sand_grid_contains(site->grid, x, y)) {
        *sand_grid_at(site->grid, x, y) = product;
        site->aftermath->mass_gained += sand_mass_of(product) - sand_mass_of(site->cells[corner]);
        if (outcome->blast && outcome->centre == place) {
            struct sand_blast blast = {hash_position(site->hash, x, y, 0), x, y, outcome->blast,
                                       product};
            sand_aftermath_add(site->aftermath, blast);
        }
    }
    site->cells[corner] = SAND_HELD;
    site->changed = true;
}

static inline uint32_t roll(const struct site *site, size_t event)
{
    return (uint32_t)(hash_mix(site->hash, event) % SAND_ROLL_RANGE);
}

static inline void react_pair(struct site *site, size_t pair)
{
    enum sand_corner first = pairs[pair].corners[0], second = pairs[pair].corners[1];
    uint32_t list = sand_chemistry_pair(site->chemistry, pairs[pair].pose, site->cells[first],
                                        site->cells[second]);
    if (!list)
        return;
    site->can_react = true;
    const struct sand_outcome *outcome =
        sand_chemistry_choose(site->chemistry, list, roll(site, pair));
    if (outcome) {
        transform(site, first, outcome, 0);
        transform(site, second, outcome, 1);
    }
}

/* The decay die gives the high bits of the roll, which is what lets vector code sift by it. */
static inline void decay(struct site *site, enum sand_corner corner)
{
    uint32_t list = sand_chemistry_decay(site->chemistry, site->cells[corner]);
    if (!list)
        return;
    site->can_react = true;
    uint32_t high = (uint32_t)(site->decay_die ^ sand_decay_flip(corner));
    uint32_t low = roll(site, COUNT_OF(pairs) + corner) >> SAND_DIE_BITS;
    const struct sand_outcome *outcome = sand_chemistry_choose(
        site->chemistry, list, high << (SAND_ROLL_BITS - SAND_DIE_BITS) | low);
    if (outcome)
        transform(site, corner, outcome, 0);
}

void sand_react(const struct sand_laws *laws, const struct sand_grid *grid,
                const struct sand_tile *tile, struct sand_survey *survey,
                struct sand_aftermath *aftermath)
{
    for (int strip = 0; strip < tile->strips; strip++) {
        if (!survey->suspects[strip])
            continue;
        uint64_t hash = sand_strip_hash(tile, strip);
        const uint8_t *decay_dice = sand_dice(&laws->noise, hash, SAND_DIE_DECAY);
        for (uint64_t rest = survey->suspects[strip]; rest; rest &= rest - 1) {
            int block = __builtin_ctzll(rest);
            const uint8_t *low = sand_block_at(tile, strip, block), *top = low + tile->pitch;
            struct site site = {&laws->chemistry,
                                grid,
                                aftermath,
                                tile->x + 2 * block,
                                tile->y + 2 * strip,
                                {top[0], top[1], low[0], low[1]},
                                hash + ((uint64_t)block << 32),
                                decay_dice[block]};
#pragma GCC unroll 4
            for (size_t pair = 0; pair < COUNT_OF(pairs); pair++)
                react_pair(&site, pair);
#pragma GCC unroll 4
            for (int corner = 0; corner < SAND_CORNERS; corner++)
                decay(&site, (enum sand_corner)corner);
            survey->unsettled |= site.can_react;
            survey->changed[strip] |= (uint64_t)site.changed << block;
        }
    }
}
