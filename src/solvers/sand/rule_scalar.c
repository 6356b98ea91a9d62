/* The rule of movement, written to be read. The vector rule must give the same bits.
 *
 * Every move is a swap, decided from the block as the step found it, and no cell takes part in two.
 * In order of precedence a cell falls, topples off an edge, or moves sideways. Air is a material
 * like any other, so smoke rises because air falls through it. */
#include "solvers/sand/rule.h"

#include "base/arithmetic.h"

struct column {
    uint8_t *top, *low;
};

struct block {
    struct column left, right;
    int dice[SAND_DIE_REACT];
    int footing;
};

static bool swap_if(bool wanted, uint8_t *a, uint8_t *b)
{
    if (wanted) {
        uint8_t was = *a;
        *a = *b;
        *b = was;
    }
    return wanted;
}

/* A fixed cell has no weight: it neither displaces another nor is displaced. */
static bool displaces(const struct sand_traits *traits, uint8_t cell, uint8_t other)
{
    return traits->weight[other] > 0 && traits->weight[cell] > traits->weight[other];
}

static bool fall(const struct sand_traits *traits, struct column column, int die,
                 struct sand_survey *survey)
{
    if (!displaces(traits, *column.top, *column.low))
        return false;
    survey->unsettled = true;
    int odds = min_int(traits->fall[*column.top], traits->yield[*column.low]);
    return swap_if(die < odds, column.top, column.low);
}

/* A supported cell rolls over the cell beside it and into the one below that. It must be able to
 * displace both, so it cannot slip through a diagonal wall. */
static bool topple(const struct sand_traits *traits, const struct block *block, struct column from,
                   struct column to, struct sand_survey *survey)
{
    uint8_t cell = *from.top;
    if (displaces(traits, cell, *from.low) || !displaces(traits, cell, *to.top) ||
        !displaces(traits, cell, *to.low) || block->footing < traits->grip[cell])
        return false;
    survey->unsettled = true;
    int odds = min_int(traits->topple[cell], traits->yield[*to.low]);
    return swap_if(block->dice[SAND_DIE_TOP] < odds, from.top, to.low);
}

/* Two fluids that are not viscous nearly always swap. The shifting blocks then carry a cell
 * steadily one way, and a pool levels in a time that grows with its width and not with the square
 * of it. */
static bool flow(const struct sand_traits *traits, uint8_t *a, uint8_t *b, int die,
                 struct sand_survey *survey)
{
    int odds = min_int(traits->flow[*a], traits->flow[*b]);
    if (odds == 0 || traits->weight[*a] == traits->weight[*b])
        return false;
    survey->gliding = true;
    return swap_if(die < odds, a, b);
}

/* Now and then a block stumbles, and nothing in it moves sideways. Otherwise a gliding drop and a
 * hollow below it could miss each other in the same way for ever. */
static int sideways_die(const struct block *block, int die)
{
    bool stumbles =
        block->dice[SAND_DIE_LEFT] < SAND_STUMBLE && block->dice[SAND_DIE_RIGHT] < SAND_STUMBLE;
    return stumbles ? SAND_DIE_FACES : block->dice[die];
}

/* The heavier cell of the top row flows if it is supported. If it has only missed its fall it
 * seldom does, which frays a falling mass without turning it to spray. */
static bool move_along_top(const struct sand_traits *traits, const struct block *block,
                           struct column from, struct column to, struct sand_survey *survey)
{
    int die = sideways_die(block, SAND_DIE_TOP);
    if (!displaces(traits, *from.top, *from.low))
        return flow(traits, from.top, to.top, die, survey);
    bool drifts = displaces(traits, *from.top, *to.top) && die < traits->scatter;
    return swap_if(drifts, from.top, to.top);
}

/* Returns whether anything moved. */
static bool move_block(const struct sand_traits *traits, const struct block *block,
                       struct sand_survey *survey)
{
    struct column left = block->left, right = block->right;
    bool left_fell = fall(traits, left, block->dice[SAND_DIE_LEFT], survey);
    bool right_fell = fall(traits, right, block->dice[SAND_DIE_RIGHT], survey);
    if (left_fell || right_fell)
        return true;

    bool rightward = displaces(traits, *left.top, *right.top);
    struct column from = rightward ? left : right, to = rightward ? right : left;
    if (topple(traits, block, from, to, survey))
        return true;

    bool top_moved = move_along_top(traits, block, from, to, survey);
    bool low_moved = flow(traits, left.low, right.low, sideways_die(block, SAND_DIE_LOW), survey);
    return top_moved || low_moved;
}

static void move_strip(const struct sand_laws *laws, const struct sand_tile *tile, int strip,
                       struct sand_survey *survey)
{
    uint64_t hash = sand_strip_hash(tile, strip);
    const uint8_t *footing = sand_footing(&laws->noise, tile->x, tile->y + 2 * strip);
    for (int index = 0; index < tile->blocks; index++) {
        uint8_t *low = sand_block_at(tile, strip, index), *top = low + tile->pitch;
        struct block block = {{top, low}, {top + 1, low + 1}, .footing = footing[index]};
        for (int die = 0; die < SAND_DIE_REACT; die++)
            block.dice[die] = laws->noise.faces[sand_dice(hash, die) + (size_t)index];

        uint64_t bit = UINT64_C(1) << index;
        if (move_block(&laws->traits, &block, survey))
            survey->changed[strip] |= bit;
        survey->contacts[strip] |= bit;
    }

    /* Nothing is sifted: every block is tried for every reaction. */
    for (int encounter = 0; encounter < SAND_ENCOUNTERS; encounter++)
        survey->suspects[strip][encounter] = survey->contacts[strip];
}

static void move_tile(const struct sand_laws *laws, const struct sand_tile *tile,
                      struct sand_survey *survey)
{
    for (int strip = 0; strip < tile->strips; strip++)
        move_strip(laws, tile, strip, survey);
}

const struct sand_rule sand_rule_scalar = {move_tile};
