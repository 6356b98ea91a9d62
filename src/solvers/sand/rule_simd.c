/* The rule of rule_scalar.c for a vector of blocks at a time: a vector for each corner, a mask for
 * each move. It also sifts the blocks, so that few need a look at the reactions. */
#include "solvers/sand/rule.h"

#include "base/vector_byte.h"

struct tables {
    struct vtable weight, fall, yield, topple, grip, flow;
    struct vtable acts, suffers, decay;
    vbyte scatter;
};

struct row {
    vbyte left, right;
};

struct blocks {
    struct row top, low;
};

/* Where a vector of blocks finds its dice. */
struct cup {
    const struct sand_noise *noise;
    uint64_t strip_hash;
    const uint8_t *footing;
    int first; /* block of the strip */
};

/* The lanes in which anything was possible, over a whole tile. */
struct prospects {
    vmask unsettled, gliding;
};

VECTOR_INLINE void load_tables(struct tables *tables, const struct sand_laws *laws, int banks)
{
    vtable_load(&tables->weight, laws->traits.weight, banks);
    vtable_load(&tables->fall, laws->traits.fall, banks);
    vtable_load(&tables->yield, laws->traits.yield, banks);
    vtable_load(&tables->topple, laws->traits.topple, banks);
    vtable_load(&tables->grip, laws->traits.grip, banks);
    vtable_load(&tables->flow, laws->traits.flow, banks);
    vtable_load(&tables->acts, laws->sieve.acts, banks);
    vtable_load(&tables->suffers, laws->sieve.suffers, banks);
    vtable_load(&tables->decay, laws->sieve.decay, banks);
    tables->scatter = vbyte_splat((int8_t)laws->traits.scatter);
}

VECTOR_INLINE struct row look_up_row(const struct vtable *table, struct row row, int banks)
{
    return (struct row){vtable_look_up(table, row.left, banks),
                        vtable_look_up(table, row.right, banks)};
}

VECTOR_INLINE struct blocks look_up_blocks(const struct vtable *table, struct blocks cells,
                                           int banks)
{
    return (struct blocks){look_up_row(table, cells.top, banks),
                           look_up_row(table, cells.low, banks)};
}

/* `table` is the noise, or runs parallel to it. */
VECTOR_INLINE vbyte roll_in(const uint8_t *table, const struct cup *cup, int die)
{
    return vbyte_load(table + sand_dice(cup->strip_hash, die) + cup->first);
}

VECTOR_INLINE vbyte roll(const struct cup *cup, int die)
{
    return roll_in(cup->noise->faces, cup, die);
}

VECTOR_INLINE void swap_where(vmask mask, vbyte *a, vbyte *b)
{
    vbyte was = *a;
    *a = vbyte_select(mask, *b, was);
    *b = vbyte_select(mask, was, *b);
}

VECTOR_INLINE vmask is_positive(vbyte value)
{
    return vbyte_less(vbyte_splat(0), value);
}

VECTOR_INLINE vmask displaces(vbyte weight, vbyte other)
{
    return is_positive(other) & vbyte_less(other, weight);
}

/* Returns the blocks in which anything moved. */
VECTOR_INLINE vmask move_blocks(const struct tables *tables, struct blocks *cells,
                                const struct cup *cup, struct prospects *prospects, int banks)
{
    struct blocks weight = look_up_blocks(&tables->weight, *cells, banks);
    struct row fall = look_up_row(&tables->fall, cells->top, banks);
    struct row yield = look_up_row(&tables->yield, cells->low, banks);
    vmask left_can_fall = displaces(weight.top.left, weight.low.left);
    vmask right_can_fall = displaces(weight.top.right, weight.low.right);
    vbyte left_die = roll(cup, SAND_DIE_LEFT), right_die = roll(cup, SAND_DIE_RIGHT);
    vmask left_falls = left_can_fall & vbyte_less(left_die, vbyte_min(fall.left, yield.left));
    vmask right_falls = right_can_fall & vbyte_less(right_die, vbyte_min(fall.right, yield.right));
    vmask falls = left_falls | right_falls;

    /* The mover is the top cell that can displace the other. */
    vmask rightward = displaces(weight.top.left, weight.top.right);
    vmask leftward = displaces(weight.top.right, weight.top.left);
    vmask has_mover = rightward | leftward;
    vmask supported = ~((rightward & left_can_fall) | (leftward & right_can_fall));
    vmask at_edge = (rightward & displaces(weight.top.left, weight.low.right)) |
                    (leftward & displaces(weight.top.right, weight.low.left));
    vbyte mover = vbyte_select(rightward, cells->top.left, cells->top.right);
    vmask grips = vbyte_less(vbyte_load(cup->footing + cup->first),
                             vtable_look_up(&tables->grip, mover, banks));
    vmask can_topple = at_edge & supported & ~grips;
    vbyte topple_odds = vbyte_min(vtable_look_up(&tables->topple, mover, banks),
                                  vbyte_select(rightward, yield.right, yield.left));
    vbyte top_die = roll(cup, SAND_DIE_TOP);
    vmask topples = can_topple & ~falls & vbyte_less(top_die, topple_odds);
    vmask sinks = falls | topples;

    struct blocks flow = look_up_blocks(&tables->flow, *cells, banks);
    vbyte top_odds =
        vbyte_select(supported, vbyte_min(flow.top.left, flow.top.right), tables->scatter);
    vbyte low_odds = vbyte_min(flow.low.left, flow.low.right);
    vmask low_differs = is_positive(weight.low.left ^ weight.low.right);
    vmask goes_on = ~sinks & ~vbyte_less(left_die | right_die, vbyte_splat(SAND_STUMBLE));
    vmask top_moves = has_mover & goes_on & vbyte_less(top_die, top_odds);
    vmask low_moves = low_differs & goes_on & vbyte_less(roll(cup, SAND_DIE_LOW), low_odds);

    prospects->unsettled |= left_can_fall | right_can_fall | can_topple;
    prospects->gliding |=
        (has_mover & is_positive(top_odds)) | (low_differs & is_positive(low_odds));

    swap_where(left_falls, &cells->top.left, &cells->low.left);
    swap_where(right_falls, &cells->top.right, &cells->low.right);
    swap_where(topples & rightward, &cells->top.left, &cells->low.right);
    swap_where(topples & leftward, &cells->top.right, &cells->low.left);
    swap_where(top_moves, &cells->top.left, &cells->top.right);
    swap_where(low_moves, &cells->low.left, &cells->low.right);
    return sinks | top_moves | low_moves;
}

VECTOR_INLINE vbyte at(struct blocks blocks, enum sand_corner corner)
{
    struct row row = corner < SAND_LOW_LEFT ? blocks.top : blocks.low;
    return corner % 2 ? row.right : row.left;
}

/* Adds to the suspects of each encounter, and returns the contacts. */
VECTOR_INLINE uint64_t sift(const struct sand_sieve *sieve, const struct tables *tables,
                            struct blocks cells, const struct cup *cup,
                            uint64_t suspects[SAND_ENCOUNTERS], int banks)
{
    struct blocks acts = look_up_blocks(&tables->acts, cells, banks);
    struct blocks suffers = look_up_blocks(&tables->suffers, cells, banks);
    struct blocks decay = look_up_blocks(&tables->decay, cells, banks);
    vbyte contacts = {0};
#pragma GCC unroll 8
    for (int number = 0; number < SAND_ENCOUNTERS; number++) {
        const enum sand_corner *corners = sand_encounters[number].corners;
        int die = SAND_DIE_REACT + number;
        uint64_t passes;
        if (sand_encounters[number].pose == SAND_ALONE) {
            contacts |= at(decay, corners[0]);
            passes = vmask_bits(vbyte_less(roll(cup, die), at(decay, corners[0])));
        } else {
            vbyte shared = (at(acts, corners[0]) & at(suffers, corners[1])) |
                           (at(acts, corners[1]) & at(suffers, corners[0]));
            contacts |= shared;
            passes = vbyte_nonzero_bits(shared & roll_in(sieve->open, cup, die));
        }
        suspects[number] |= passes << cup->first;
    }
    return vbyte_nonzero_bits(contacts) << cup->first;
}

VECTOR_INLINE bool is_all_air(struct blocks cells)
{
    vbyte any = cells.top.left | cells.top.right | cells.low.left | cells.low.right;
    return !vbyte_nonzero_bits(any);
}

/* A chunk's rows are too many for the processor to follow by itself, so each strip asks for the
 * same two rows of a later chunk. */
VECTOR_INLINE void prefetch_ahead(const struct sand_tile *tile, int strip)
{
    enum { AHEAD = 2 * SAND_CHUNK_WIDTH };
    const uint8_t *low = sand_block_at(tile, strip, 0);
    for (int x = AHEAD; x < AHEAD + SAND_CHUNK_WIDTH; x += CPU_CACHE_LINE) {
        __builtin_prefetch(low + x);
        __builtin_prefetch(low + tile->pitch + x);
    }
}

VECTOR_INLINE void move_strip(const struct sand_laws *laws, const struct tables *tables,
                              const struct sand_tile *tile, int strip, struct sand_survey *survey,
                              struct prospects *prospects, int banks)
{
    struct cup cup = {&laws->noise, sand_strip_hash(tile, strip),
                      sand_footing(&laws->noise, tile->x, tile->y + 2 * strip), 0};
    prefetch_ahead(tile, strip);
    memset(survey->suspects[strip], 0, sizeof survey->suspects[strip]);
#pragma GCC unroll 2
    for (; cup.first < SAND_STRIP_BLOCKS; cup.first += VECTOR_SIZE) {
        if (cup.first >= tile->blocks)
            break;
        uint8_t *low = sand_block_at(tile, strip, cup.first), *top = low + tile->pitch;
        struct blocks cells;
        vbyte_load_pairs(top, &cells.top.left, &cells.top.right);
        vbyte_load_pairs(low, &cells.low.left, &cells.low.right);
        if (is_all_air(cells) && !laws->sieve.air_reacts)
            continue;

        uint64_t changed = vmask_bits(move_blocks(tables, &cells, &cup, prospects, banks));
        if (changed) {
            vbyte_store_pairs(top, cells.top.left, cells.top.right);
            vbyte_store_pairs(low, cells.low.left, cells.low.right);
            survey->changed[strip] |= changed << cup.first;
        }

        if (laws->sieve.is_needed)
            survey->contacts[strip] |=
                sift(&laws->sieve, tables, cells, &cup, survey->suspects[strip], banks);
    }
}

VECTOR_INLINE void move_with_banks(const struct sand_laws *laws, struct sand_tile tile,
                                   struct sand_survey *survey, int banks)
{
    struct tables tables;
    load_tables(&tables, laws, banks);
    struct prospects prospects = {0};
    for (int strip = 0; strip < tile.strips; strip++)
        move_strip(laws, &tables, &tile, strip, survey, &prospects, banks);
    survey->unsettled = vmask_bits(prospects.unsettled);
    survey->gliding = vmask_bits(prospects.gliding);
}

/* Each branch is a copy of the rule with its look-ups unrolled. */
static void move_tile(const struct sand_laws *laws, const struct sand_tile *tile,
                      struct sand_survey *survey)
{
    int banks = vtable_banks(laws->sieve.highest);
    if (banks == 1)
        move_with_banks(laws, *tile, survey, 1);
    else if (banks == 2)
        move_with_banks(laws, *tile, survey, 2);
    else if (banks <= 4)
        move_with_banks(laws, *tile, survey, 4);
    else
        move_with_banks(laws, *tile, survey, VTABLE_BANK_LIMIT);
}

const struct sand_rule VECTOR_NAME(sand_rule) = {move_tile};
