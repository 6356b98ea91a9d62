/* The momentum rule, written to be read: the oracle for its vector version.
 *
 * Each face remembers its flux, and differences of pressure accelerate it. So a disturbance crosses
 * a pool as a wave, in a time that grows with the width and not with its square. A step finds each
 * face's desired flux, limits it to what the donor cell holds, and applies the limited fluxes. */
#include "base/arithmetic.h"
#include "solvers/water/patch.h"

#include <stdlib.h>

enum { SIDE = WATER_PATCH_SIDE };

/* How hard a cell pushes at its faces. */
struct push {
    int32_t sideways, down, up;
    int32_t inflow_limit;
};

/* The desired fluxes through a cell's right and bottom faces. */
struct face_flux {
    int32_t right, down;
};

/* What leaves a cell. */
struct outflow {
    int32_t down, left, right, up;
};

static int32_t inflow(const struct water_patch *patch, int x, int y)
{
    const struct water_cell *cell = &patch->cells[y][x];
    return patch->cells[y][x - 1].right - cell->right + patch->cells[y + 1][x].down - cell->down;
}

static bool has_support(const struct water_patch *patch, int x, int y)
{
    const struct water_cell *below = &patch->cells[y - 1][x];
    return below->supported || water_inflow_limit(below->mass) == 0;
}

/* The excess is the pressure. Half the fill is the mean head on a side face, but falling water is
 * weightless and has none: with it, a block would burst in the air. A cell that has just been
 * filling pushes back harder, which is a viscosity that damps the shortest waves. */
static struct push push_of(const struct water_rule *rule, const struct water_patch *patch, int x,
                           int y)
{
    int32_t mass = patch->cells[y][x].mass;
    int32_t pressure = rule->flow * water_excess(mass) + inflow(patch, x, y);
    int32_t fill = clamp_int(mass, 0, WATER_FULL);
    int32_t head = rule->flow * fill;
    int32_t weight = (head * rule->weight) >> WATER_WEIGHT_SHIFT;
    int32_t suction = rule->flow * min_int(WATER_FULL - fill, WATER_MAX_SUCTION);
    return (struct push){
        .sideways = pressure + (has_support(patch, x, y) ? head / 2 : 0),
        .down = pressure + weight,
        .up = pressure - suction,
        .inflow_limit = water_inflow_limit(mass),
    };
}

/* Only the size is rounded, so that left and right are treated alike. */
static int32_t desired_flux(const struct water_rule *rule, int32_t flux, int32_t push,
                            int32_t limit_behind, int32_t limit_ahead)
{
    int32_t drive = flux * (1 << WATER_PUSH_SHIFT) + push;
    int32_t size = min_int(abs(drive) >> WATER_PUSH_SHIFT, drive < 0 ? limit_behind : limit_ahead);
    int32_t loss = ((size * rule->damping) >> WATER_DAMPING_SHIFT) + WATER_FRICTION;
    size = max_int(size - loss, 0);
    return drive < 0 ? -size : size;
}

/* Water falls first, then spreads; only an excess rises. */
static struct outflow limit_outflow(int32_t mass, struct outflow wanted)
{
    struct outflow outflow;
    int32_t rest = max_int(mass, 0);
    outflow.down = clamp_int(wanted.down, 0, rest);
    rest -= outflow.down;
    outflow.left = clamp_int(wanted.left, 0, rest / 2);
    outflow.right = clamp_int(wanted.right, 0, rest / 2);
    rest -= outflow.left + outflow.right;
    outflow.up = clamp_int(wanted.up, 0, min_int(water_excess(mass), rest));
    return outflow;
}

/* Each stage looks at neighbours, so it covers a little less of the patch than the one before. */
static void find_desired_fluxes(const struct water_rule *rule, const struct water_patch *patch,
                                struct face_flux desired[SIDE][SIDE])
{
    struct push pushes[SIDE][SIDE];
    for (int y = 1; y < SIDE - 1; y++)
        for (int x = 1; x < SIDE - 1; x++)
            pushes[y][x] = push_of(rule, patch, x, y);

    for (int y = 2; y < SIDE - 1; y++) {
        for (int x = 1; x < SIDE - 2; x++) {
            struct water_cell cell = patch->cells[y][x];
            struct push here = pushes[y][x], beside = pushes[y][x + 1], below = pushes[y - 1][x];
            desired[y][x] = (struct face_flux){
                desired_flux(rule, cell.right, here.sideways - beside.sideways, here.inflow_limit,
                             beside.inflow_limit),
                desired_flux(rule, cell.down, here.down - below.up, here.inflow_limit,
                             below.inflow_limit),
            };
        }
    }
}

static void find_outflows(const struct water_patch *patch, struct face_flux desired[SIDE][SIDE],
                          struct outflow outflows[SIDE][SIDE])
{
    for (int y = 2; y < SIDE - 2; y++) {
        for (int x = 2; x < SIDE - 2; x++) {
            struct outflow wanted = {
                .down = desired[y][x].down,
                .left = -desired[y][x - 1].right,
                .right = desired[y][x].right,
                .up = -desired[y + 1][x].down,
            };
            outflows[y][x] = limit_outflow(patch->cells[y][x].mass, wanted);
        }
    }
}

/* From the top down, so that each cell sees the one below as it was. */
static void update_support(struct water_patch *patch)
{
    for (int y = SIDE - 1; y > 0; y--) {
        for (int x = 0; x < SIDE; x++) {
            struct water_cell *cell = &patch->cells[y][x];
            cell->supported = cell->mass >= WATER_SUPPORT_MASS && has_support(patch, x, y);
        }
    }
}

static void move_water(struct water_patch *patch, struct outflow outflows[SIDE][SIDE])
{
    for (int y = 3; y < SIDE - 2; y++) {
        for (int x = 2; x < SIDE - 3; x++) {
            patch->cells[y][x].right = outflows[y][x].right - outflows[y][x + 1].left;
            patch->cells[y][x].down = outflows[y][x].down - outflows[y - 1][x].up;
        }
    }
    for (int y = 3; y < SIDE - 3; y++)
        for (int x = 3; x < SIDE - 3; x++)
            patch->cells[y][x].mass += inflow(patch, x, y);
}

static void step_patch(const struct water_rule *rule, struct water_patch *patch)
{
    struct face_flux desired[SIDE][SIDE];
    struct outflow outflows[SIDE][SIDE];
    find_desired_fluxes(rule, patch, desired);
    find_outflows(patch, desired, outflows);
    update_support(patch);
    move_water(patch, outflows);
}

unsigned water_step_scalar(const struct water_rule *rule, const struct water_run *run)
{
    return water_patch_run(rule, run, step_patch);
}
