#include "solvers/margolus/react.h"

#include "base/memory.h"

/* A strip of blocks while it reacts. */
struct strip {
    const struct margolus_tables *tables;
    const struct margolus_grid *grid;
    const struct margolus_observer *observer;
    struct margolus_deferred *deferred;
    uint8_t *cells[MARGOLUS_CORNERS]; /* of the first block */
    int x, y;                         /* of its low left cell */
    uint64_t hash;
    uint64_t reacted[MARGOLUS_CORNERS]; /* the cells that have reacted */
};

void margolus_defer_blast(struct margolus_deferred *deferred, struct margolus_blast blast)
{
    struct error unused;
    if (memory_grow(&deferred->blasts, &deferred->blast_capacity, deferred->blast_count + 1,
                    sizeof blast, &unused))
        deferred->blasts[deferred->blast_count++] = blast;
    else
        deferred->failed = true;
}

static inline uint32_t outcomes_of(const struct margolus_reactions *reactions,
                                   uint8_t *const cells[MARGOLUS_CORNERS], int block,
                                   struct margolus_pairing pairing)
{
    return margolus_reactions_list(reactions, pairing.layout, cells[pairing.corners[0]][2 * block],
                                   cells[pairing.corners[1]][2 * block]);
}

/* The border takes part in reactions as the wall that it is, but never changes. */
static inline void transform(struct strip *strip, int block, enum margolus_corner corner,
                             const struct margolus_outcome *outcome, int place)
{
    int x = strip->x + 2 * block + (int)corner % 2, y = strip->y + 1 - (int)corner / 2;
    uint8_t *cell = &strip->cells[corner][2 * block], product = outcome->to[place];
    strip->reacted[corner] |= UINT64_C(1) << block;
    if (!margolus_grid_contains(strip->grid, x, y))
        return;
    uint8_t old = *cell;
    strip->deferred->mass_gained += margolus_mass_of(product) - margolus_mass_of(old);
    *cell = product;
    if (strip->observer && product != old)
        strip->observer->cell_changed(strip->observer->context, x, y, old);
    if (outcome->blast && outcome->centre == place)
        margolus_defer_blast(strip->deferred, margolus_blast_of(outcome, x, y, strip->hash));
}

/* The pairing's draw gives the high bits of the variate, so vector code can filter by it. */
static inline void react_in_blocks(struct strip *strip, int number, uint64_t blocks)
{
    const struct margolus_reactions *reactions = &strip->tables->reactions;
    struct margolus_pairing pairing = margolus_pairings[number];
    const uint8_t *draws = strip->tables->noise.values +
                           margolus_draw_offset(strip->hash, MARGOLUS_DRAW_REACT + number);
    blocks &= ~(strip->reacted[pairing.corners[0]] | strip->reacted[pairing.corners[1]]);
    for (; blocks; blocks &= blocks - 1) {
        int block = __builtin_ctzll(blocks);
        uint32_t list = outcomes_of(reactions, strip->cells, block, pairing);
        if (!list)
            continue;
        uint64_t fine =
            hash_mix(strip->hash, (uint64_t)block * MARGOLUS_PAIRINGS + (uint64_t)number);
        uint32_t variate = draws[block] * MARGOLUS_VARIATES_PER_DRAW +
                           (uint32_t)(fine % MARGOLUS_VARIATES_PER_DRAW);
        const struct margolus_outcome *outcome =
            margolus_reactions_choose(reactions, list, variate);
        if (!outcome)
            continue;
        transform(strip, block, pairing.corners[0], outcome, 0);
        if (pairing.layout != MARGOLUS_ALONE)
            transform(strip, block, pairing.corners[1], outcome, 1);
    }
}

static bool can_react(const struct strip *strip, uint64_t blocks)
{
    for (; blocks; blocks &= blocks - 1)
        for (int number = 0; number < MARGOLUS_PAIRINGS; number++)
            if (outcomes_of(&strip->tables->reactions, strip->cells, __builtin_ctzll(blocks),
                            margolus_pairings[number]))
                return true;
    return false;
}

/* `observer` is NULL unless it wants to hear of changes. */
static void react_tile(const struct margolus_tables *tables, const struct margolus_grid *grid,
                       const struct margolus_observer *observer, const struct margolus_tile *tile,
                       struct margolus_activity *activity, struct margolus_deferred *deferred)
{
    for (int index = 0; index < tile->strips; index++) {
        if (!activity->reactive[index])
            continue;
        uint8_t *low = margolus_block_at(tile, index, 0), *top = low + tile->pitch;
        struct strip strip = {tables,
                              grid,
                              observer,
                              deferred,
                              {top, top + 1, low, low + 1},
                              tile->x,
                              tile->y + 2 * index,
                              margolus_strip_hash(tile, index)};
        activity->unsettled = activity->unsettled || can_react(&strip, activity->reactive[index]);
#pragma GCC unroll 8
        for (int number = 0; number < MARGOLUS_PAIRINGS; number++)
            react_in_blocks(&strip, number, activity->candidates[index][number]);
        for (int corner = 0; corner < MARGOLUS_CORNERS; corner++)
            activity->changed[index] |= strip.reacted[corner];
    }
}

/* Two copies are inlined, so that the one without an observer has no test for it. */
__attribute__((flatten)) void
margolus_react(const struct margolus_tables *tables, const struct margolus_grid *grid,
               const struct margolus_observer *observer, const struct margolus_tile *tile,
               struct margolus_activity *activity, struct margolus_deferred *deferred)
{
    if (observer->cell_changed)
        react_tile(tables, grid, observer, tile, activity, deferred);
    else
        react_tile(tables, grid, NULL, tile, activity, deferred);
}
