#include "model/probe.h"

#include "base/arithmetic.h"

#include <math.h>

/* A column with less than this is only wet, and does not advance the front. */
#define FRONT_DEPTH 0.1

/* Above a cell with less than this, the rest of a pile is spray or a falling stream. */
#define PILE_FILL 0.5

/* One column, as far up as it has been read. A pile is liquid or powder that stands on the box's
 * floor or on something fixed; a gap of one cell does not end it, since grains jostle. */
struct column {
    int gap;       /* cells since the last that could support a pile */
    int floor;     /* above the fixed cells at the bottom */
    double top;    /* of the highest pile */
    double amount; /* in piles */
};

static void add_cell(struct column *column, const struct cell *cell, enum material_kind kind, int y)
{
    if (kind == KIND_FIXED) {
        column->gap = 0;
        if (column->floor == y)
            column->floor++;
    } else if (kind == KIND_GAS || column->gap > 1) {
        column->gap++;
    } else {
        double fill = fmin(cell->amount, 1);
        if (column->gap == 0 || fill >= 1) {
            /* A partly filled cell under another counts by what it holds, so that a surface which
             * is spread over several cells reads as their sum. */
            column->top = column->amount > 0 && column->gap == 0 && column->top > y - 1
                              ? fmin(column->top, y) + fill
                              : y + fill;
            column->amount += fill;
        }
        column->gap = fill >= PILE_FILL ? 0 : column->gap + 1;
    }
}

struct surface surface_of_cells(const struct region *region, const struct material_table *materials,
                                cell_reader *read, void *state)
{
    struct surface surface = {region->low[AXIS_Y], region->low[AXIS_X]};
    double heights = 0;
    double open_columns = 0;
    for (int z = region->low[AXIS_Z]; z < region->high[AXIS_Z]; z++) {
        for (int x = region->low[AXIS_X]; x < region->high[AXIS_X]; x += CELL_BATCH) {
            int width = min_int(CELL_BATCH, region->high[AXIS_X] - x);
            struct column columns[CELL_BATCH];
            struct cell cells[CELL_BATCH];
            for (int i = 0; i < width; i++)
                columns[i] = (struct column){.floor = region->low[AXIS_Y]};
            for (int y = region->low[AXIS_Y]; y < region->high[AXIS_Y]; y++) {
                read(state, (struct span){x, y, z, width}, cells);
                for (int i = 0; i < width; i++)
                    add_cell(&columns[i], &cells[i],
                             materials->items[cells[i].material].appearance.kind, y);
            }
            for (int i = 0; i < width; i++) {
                if (columns[i].floor == region->high[AXIS_Y])
                    continue;
                heights += fmax(columns[i].top, columns[i].floor);
                open_columns++;
                if (columns[i].amount >= FRONT_DEPTH)
                    surface.front = fmax(surface.front, x + i + 1);
            }
        }
    }
    if (open_columns > 0)
        surface.level = heights / open_columns;
    return surface;
}
