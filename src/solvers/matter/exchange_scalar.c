/* The rule of heat, written to be read. The vector rule must give the same bits.
 *
 * Every flow is worked out from the temperatures that the block had after it moved. What leaves one
 * cell enters the other, as a whole number, so conduction conserves energy exactly. */
#include "solvers/matter/exchange.h"

struct site {
    uint8_t cell;
    int32_t *energy;
    const struct matter_coefficients *coefficients;
    float temperature, resistance;
};

static void swap_energies(const struct site *a, const struct site *b)
{
    int32_t was = *a->energy;
    *a->energy = *b->energy;
    *b->energy = was;
}

/* Two half cells in series. Rounding toward zero lets the flow end. */
static bool conduct(const struct site *a, const struct site *b)
{
    int32_t flow = (int32_t)((a->temperature - b->temperature) / (a->resistance + b->resistance));
    *a->energy -= flow;
    *b->energy += flow;
    return flow != 0;
}

/* Newton's law. Rounding away from zero lets it reach the dead band. */
static bool cool(const struct site *site, float ambient)
{
    float excess = site->temperature - ambient;
    if (fabsf(excess) <= MATTER_DEAD_BAND || site->coefficients->cooling <= 0)
        return false;
    *site->energy -= (int32_t)(excess * site->coefficients->cooling) + (excess > 0 ? 1 : -1);
    return true;
}

/* Hot fluid changes places with colder fluid of the same material above it. Returns whether it
 * could have. */
static bool convect(const struct site *top, const struct site *low, bool has_moved, int draw)
{
    float excess = low->temperature - top->temperature;
    if (top->cell != low->cell || excess <= MATTER_DEAD_BAND || low->coefficients->convection <= 0)
        return false;
    float odds = min_float(low->coefficients->convection,
                           MATTER_CONVECTION_ODDS + MATTER_CONVECTION_ODDS_PER_KELVIN * excess);
    if (!has_moved && (float)draw < odds)
        swap_energies(top, low);
    return true;
}

/* Returns whether the block has moved. */
static bool follow_swaps(const struct site sites[MARGOLUS_CORNERS],
                         const uint64_t swaps[MARGOLUS_SWAPS], int block)
{
    bool has_moved = false;
    for (int swap = 0; swap < MARGOLUS_SWAPS; swap++) {
        if (swaps[swap] >> block & 1) {
            swap_energies(&sites[margolus_swap_corners[swap][0]],
                          &sites[margolus_swap_corners[swap][1]]);
            has_moved = true;
        }
    }
    return has_moved;
}

/* Within the tile. */
static int column_of(int block, int corner)
{
    return 2 * block + corner % 2;
}

static int row_of(int strip, int corner)
{
    return 2 * strip + 1 - corner / 2;
}

static void exchange_block(struct matter_exchange *exchange, int strip, int block,
                           const uint8_t draws[2])
{
    struct site sites[MARGOLUS_CORNERS];
    for (int corner = 0; corner < MARGOLUS_CORNERS; corner++) {
        ptrdiff_t at = row_of(strip, corner) * exchange->tile->pitch + column_of(block, corner);
        uint8_t cell = exchange->tile->cells[at];
        sites[corner] =
            (struct site){cell, &exchange->energy[at], &exchange->thermal->coefficients[cell]};
    }
    bool has_moved = follow_swaps(sites, exchange->swaps->blocks[strip], block);
    for (struct site *site = sites; site < sites + MARGOLUS_CORNERS; site++) {
        const struct matter_coefficients *own = site->coefficients;
        site->temperature = matter_temperature(own, *site->energy);
        site->resistance = *site->energy < own->low ? own->skin_resistance : own->resistance;
    }

    const struct site *top = &sites[MARGOLUS_TOP_LEFT], *low = &sites[MARGOLUS_LOW_LEFT];
    bool is_active = conduct(&top[0], &top[1]);
    is_active |= conduct(&low[0], &low[1]);
    for (int side = 0; side < 2; side++) {
        is_active |= conduct(&top[side], &low[side]);
        is_active |= cool(&top[side], exchange->thermal->ambient);
        is_active |= cool(&low[side], exchange->thermal->ambient);
        is_active |= convect(&top[side], &low[side], has_moved, draws[side]);
    }
    exchange->is_active |= is_active;
    exchange->changed[strip] |= (uint64_t)is_active << block;

    for (int corner = 0; corner < MARGOLUS_CORNERS; corner++) {
        const struct site *site = &sites[corner];
        int column = column_of(block, corner);
        if (*site->energy < site->coefficients->low || *site->energy > site->coefficients->high)
            exchange->outside[row_of(strip, corner)][column / MATTER_WORD_CELLS] |=
                UINT64_C(1) << column % MATTER_WORD_CELLS;
    }
}

void matter_exchange_scalar(struct matter_exchange *exchange)
{
    for (int strip = 0; strip < exchange->tile->strips; strip++) {
        for (int block = 0; block < exchange->tile->blocks; block++) {
            const uint8_t *draws =
                matter_convection_draws(exchange, strip, 2 * block / MATTER_WORD_CELLS);
            exchange_block(exchange, strip, block, draws + 2 * block % MATTER_WORD_CELLS);
        }
    }
}
