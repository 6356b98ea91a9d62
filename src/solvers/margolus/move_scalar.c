/* The rule of movement, written to be read. The vector rule must give the same bits.
 *
 * Every move is a swap, decided from the block as the step found it, and no cell takes part in two.
 * In order of precedence a cell falls, topples off an edge, or moves sideways. Air is a material
 * like any other, so smoke rises because air falls through it. */
#include "solvers/margolus/move.h"

#include "base/arithmetic.h"

struct column {
    uint8_t *top, *low;
};

struct block {
    struct column left, right;
    int draws[MARGOLUS_DRAW_REACT];
    int roughness;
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
static bool displaces(const struct margolus_mobility *mobility, uint8_t cell, uint8_t other)
{
    return mobility->weight[other] > 0 && mobility->weight[cell] > mobility->weight[other];
}

static bool fall(const struct margolus_mobility *mobility, struct column column, int draw,
                 struct margolus_activity *activity)
{
    if (!displaces(mobility, *column.top, *column.low))
        return false;
    activity->unsettled = true;
    int odds = min_int(mobility->fall[*column.top], mobility->yield[*column.low]);
    return swap_if(draw < odds, column.top, column.low);
}

/* A supported cell rolls over the cell beside it and into the one below that. It must be able to
 * displace both, so it cannot slip through a diagonal wall. */
static bool topple(const struct margolus_mobility *mobility, const struct block *block,
                   struct column from, struct column to, struct margolus_activity *activity)
{
    uint8_t cell = *from.top;
    if (displaces(mobility, cell, *from.low) || !displaces(mobility, cell, *to.top) ||
        !displaces(mobility, cell, *to.low) || block->roughness < mobility->grip[cell])
        return false;
    activity->unsettled = true;
    int odds = min_int(mobility->topple[cell], mobility->yield[*to.low]);
    return swap_if(block->draws[MARGOLUS_DRAW_TOP] < odds, from.top, to.low);
}

/* Two fluids that are not viscous nearly always swap. The shifting blocks then carry a cell
 * steadily one way, and a pool levels in a time that grows with its width and not with the square
 * of it. */
static bool flow(const struct margolus_mobility *mobility, uint8_t *a, uint8_t *b, int draw,
                 struct margolus_activity *activity)
{
    int odds = min_int(mobility->flow[*a], mobility->flow[*b]);
    if (odds == 0 || mobility->weight[*a] == mobility->weight[*b])
        return false;
    activity->gliding = true;
    return swap_if(draw < odds, a, b);
}

/* Now and then a block stalls, and nothing in it moves sideways. Otherwise a gliding drop and a
 * hollow below it could miss each other in the same way for ever. */
static int sideways_draw(const struct block *block, int draw)
{
    bool stalls = block->draws[MARGOLUS_DRAW_LEFT] < MARGOLUS_STALL &&
                  block->draws[MARGOLUS_DRAW_RIGHT] < MARGOLUS_STALL;
    return stalls ? MARGOLUS_DRAW_RANGE : block->draws[draw];
}

/* The heavier cell of the top row flows if it is supported. If it has only missed its fall it
 * seldom does, which frays a falling mass without turning it to spray. */
static bool move_along_top(const struct margolus_mobility *mobility, const struct block *block,
                           struct column from, struct column to, struct margolus_activity *activity)
{
    int draw = sideways_draw(block, MARGOLUS_DRAW_TOP);
    if (!displaces(mobility, *from.top, *from.low))
        return flow(mobility, from.top, to.top, draw, activity);
    bool drifts = displaces(mobility, *from.top, *to.top) && draw < mobility->scatter;
    return swap_if(drifts, from.top, to.top);
}

/* Returns a bit for each enum margolus_swap that was made. */
static int move_block(const struct margolus_mobility *mobility, const struct block *block,
                      struct margolus_activity *activity)
{
    struct column left = block->left, right = block->right;
    bool left_fell = fall(mobility, left, block->draws[MARGOLUS_DRAW_LEFT], activity);
    bool right_fell = fall(mobility, right, block->draws[MARGOLUS_DRAW_RIGHT], activity);
    if (left_fell || right_fell)
        return left_fell << MARGOLUS_FALL_LEFT | right_fell << MARGOLUS_FALL_RIGHT;

    bool rightward = displaces(mobility, *left.top, *right.top);
    struct column from = rightward ? left : right, to = rightward ? right : left;
    if (topple(mobility, block, from, to, activity))
        return 1 << (rightward ? MARGOLUS_TOPPLE_RIGHT : MARGOLUS_TOPPLE_LEFT);

    bool top_moved = move_along_top(mobility, block, from, to, activity);
    bool low_moved =
        flow(mobility, left.low, right.low, sideways_draw(block, MARGOLUS_DRAW_LOW), activity);
    return top_moved << MARGOLUS_FLOW_TOP | low_moved << MARGOLUS_FLOW_LOW;
}

static void move_strip(const struct margolus_tables *tables, const struct margolus_tile *tile,
                       int strip, struct margolus_activity *activity, struct margolus_swaps *swaps)
{
    uint64_t hash = margolus_strip_hash(tile, strip);
    const uint8_t *roughness = margolus_roughness(&tables->noise, tile->x, tile->y + 2 * strip);
    for (int index = 0; index < tile->blocks; index++) {
        uint8_t *low = margolus_block_at(tile, strip, index), *top = low + tile->pitch;
        struct block block = {{top, low}, {top + 1, low + 1}, .roughness = roughness[index]};
        for (int draw = 0; draw < MARGOLUS_DRAW_REACT; draw++)
            block.draws[draw] =
                tables->noise.values[margolus_draw_offset(hash, draw) + (size_t)index];

        uint64_t bit = UINT64_C(1) << index;
        int made = move_block(tile->mobility, &block, activity);
        if (made)
            activity->changed[strip] |= bit;
        for (; swaps && made; made &= made - 1)
            swaps->blocks[strip][__builtin_ctz((unsigned)made)] |= bit;
        activity->reactive[strip] |= bit;
    }

    /* Nothing is filtered: every block is tried for every reaction. */
    for (int pairing = 0; pairing < MARGOLUS_PAIRINGS; pairing++)
        activity->candidates[strip][pairing] = activity->reactive[strip];
}

/* Two copies are inlined, so that the one without swaps has no test for them. */
__attribute__((flatten)) void margolus_move_scalar(const struct margolus_tables *tables,
                                                   const struct margolus_tile *tile,
                                                   struct margolus_activity *activity,
                                                   struct margolus_swaps *swaps)
{
    for (int strip = 0; strip < tile->strips; strip++) {
        if (swaps)
            move_strip(tables, tile, strip, activity, swaps);
        else
            move_strip(tables, tile, strip, activity, NULL);
    }
}
