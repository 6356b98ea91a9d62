/* Reading and counting the cells. */
#include "solvers/margolus/automaton.h"

void margolus_read(void *state, struct span span, struct cell *cells)
{
    const struct sand *sand = state;
    const uint8_t *row = margolus_grid_at(&sand->grid, span.x, span.y);
    for (int index = 0; index < span.length; index++) {
        uint8_t material = margolus_material_of(row[index]);
        cells[index] = (struct cell){.material = material, .amount = material != MATERIAL_AIR};
    }
}

bool margolus_is_blank(void *state, const struct region *region)
{
    const struct sand *sand = state;
    return !chunks_any_used(&sand->grid.chunks, region->low, region->high);
}

bool margolus_view(void *state, struct view *view, struct error *error)
{
    const struct sand *sand = state;
    view_sample(view, margolus_read, margolus_is_blank, state);
    return view_add_chunks(view, &sand->grid.chunks, error);
}

/* Neighbours are counted apart, since runs of one material would wait on one counter. */
enum { COUNTERS = 4 };

void margolus_measure(void *state, const struct region *region, double mass[MATERIAL_LIMIT])
{
    const struct margolus_grid *grid = &((const struct sand *)state)->grid;
    uint64_t counts[COUNTERS][MATERIAL_LIMIT] = {0};
    CHUNK_LIST_EACH (chunk, &grid->chunks.used) {
        struct region part = region_intersect(*region, margolus_grid_region(grid, chunk));
        if (region_is_empty(&part))
            continue;
        for (int y = part.low[1]; y < part.high[1]; y++) {
            const uint8_t *row = margolus_grid_at(grid, 0, y);
            for (size_t x = (size_t)part.low[0]; x < (size_t)part.high[0]; x++)
                counts[x % COUNTERS][margolus_material_of(row[x])]++;
        }
    }
    for (int material = MATERIAL_WALL; material < MATERIAL_LIMIT; material++)
        for (int counter = 0; counter < COUNTERS; counter++)
            mass[material] += (double)counts[counter][material];
}
