/* Copying chunks to patches and back. */
#include "solvers/water/patch.h"

#include "base/debug.h"

static struct water_cell cell_at(const struct water_grid *grid, int x, int y)
{
    if (!water_is_inside(grid, x, y))
        return (struct water_cell){.mass = WATER_WALL};
    const struct water_row *row = water_row_at(grid, x, y);
    int slot = water_slot(x);
    return (struct water_cell){row->mass[slot], water_right_flux(row->side[slot]), row->down[slot],
                               water_is_supported(row->side[slot])};
}

static void load_patch(struct water_patch *patch, const struct water_grid *grid, int left,
                       int bottom)
{
    for (int y = 0; y < WATER_PATCH_SIDE; y++)
        for (int x = 0; x < WATER_PATCH_SIDE; x++)
            patch->cells[y][x] = cell_at(grid, left + x - WATER_REACH, bottom + y - WATER_REACH);
}

/* Returns whether the chunk is moving. */
static bool store_patch(const struct water_patch *patch, const struct water_run *run, int left)
{
    int32_t motion = 0;
    for (int y = 0; y < WATER_CHUNK_SIDE && run->y + y < run->to->height; y++) {
        const struct water_row *old = water_row_at(run->from, left, run->y + y);
        struct water_row *row = water_row_at(run->to, left, run->y + y);
        for (int x = 0; x < WATER_CHUNK_SIDE && left + x < run->to->width; x++) {
            struct water_cell cell = patch->cells[y + WATER_REACH][x + WATER_REACH];
            DEBUG_ASSERT(cell.mass >= WATER_WALL && cell.mass <= WATER_MAX_MASS);
            row->mass[x] = cell.mass;
            row->side[x] = 2 * cell.right + cell.supported;
            row->down[x] = cell.down;
            motion |= (old->side[x] ^ row->side[x]) | old->down[x] | cell.right | cell.down;
        }
    }
    return motion != 0;
}

unsigned water_patch_run(const struct water_rule *rule, const struct water_run *run,
                         water_patch_rule *step)
{
    unsigned moving = 0;
    for (int chunk = 0; chunk < run->count; chunk++) {
        struct water_patch patch;
        int left = run->x + chunk * WATER_CHUNK_SIDE;
        load_patch(&patch, run->from, left, run->y);
        step(rule, &patch);
        if (store_patch(&patch, run, left))
            moving |= 1u << chunk;
    }
    return moving;
}
