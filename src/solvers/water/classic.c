/* The textbook rule: all that fits falls, a share of each difference spreads, and the excess rises.
 * It has no momentum and its cells bear no weight, so it levels by diffusion and never climbs a
 * U-tube. Each pass reads the result of the one before, and what leaves a cell enters another. */
#include "base/arithmetic.h"
#include "solvers/water/patch.h"

enum { SIDE = WATER_PATCH_SIDE };

static int32_t fall(int32_t above, int32_t below)
{
    return below == WATER_WALL ? 0 : clamp_int(WATER_FULL - below, 0, max_int(above, 0));
}

static int32_t rise(int32_t above, int32_t below)
{
    return min_int(water_excess(below), water_inflow_limit(above));
}

/* Division rounds toward zero, so left and right are treated alike. */
static int32_t spread(const struct water_rule *rule, int32_t left, int32_t right)
{
    if (left == WATER_WALL || right == WATER_WALL)
        return 0;
    int64_t flux = (int64_t)(left - right) * rule->share / (1 << WATER_SHARE_SHIFT);
    return clamp_int((int)flux, -water_inflow_limit(left), water_inflow_limit(right));
}

static void pass_horizontal(const struct water_rule *rule, struct water_patch *patch)
{
    for (int y = 0; y < SIDE; y++) {
        struct water_cell *row = patch->cells[y];
        for (int x = 0; x < SIDE - 1; x++)
            row[x].right = spread(rule, row[x].mass, row[x + 1].mass);
        for (int x = 1; x < SIDE - 1; x++)
            row[x].mass += row[x - 1].right - row[x].right;
    }
}

static void pass_vertical(enum water_pass pass, struct water_patch *patch)
{
    int32_t down[SIDE][SIDE];
    for (int y = 1; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            int32_t above = patch->cells[y][x].mass, below = patch->cells[y - 1][x].mass;
            down[y][x] = pass == WATER_FALL ? fall(above, below) : -rise(above, below);
        }
    }
    for (int y = 1; y < SIDE - 1; y++) {
        for (int x = 0; x < SIDE; x++) {
            patch->cells[y][x].mass += down[y + 1][x] - down[y][x];
            patch->cells[y][x].down += down[y][x];
        }
    }
}

static void step_patch(const struct water_rule *rule, struct water_patch *patch)
{
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            patch->cells[y][x] = (struct water_cell){.mass = patch->cells[y][x].mass};

    for (int i = 0; i < WATER_PASS_COUNT; i++) {
        if (rule->order[i] == WATER_SPREAD)
            pass_horizontal(rule, patch);
        else
            pass_vertical(rule->order[i], patch);
    }
}

unsigned water_step_classic(const struct water_rule *rule, const struct water_run *run)
{
    return water_patch_run(rule, run, step_patch);
}
