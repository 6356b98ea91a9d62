#include "support/census.h"

#include "base/arithmetic.h"

#include <limits.h>

static void enter(struct census *census, int x, int y)
{
    census->count++;
    census->x += x + 0.5;
    census->y += y + 0.5;
    census->left = min_int(census->left, x);
    census->right = max_int(census->right, x);
    census->bottom = min_int(census->bottom, y);
    census->top = max_int(census->top, y);
}

struct census census_of(struct trial *trial, const char *material)
{
    int number = material_find(simulation_materials(trial->simulation), material);
    assert_true(number >= 0);
    struct simulation_summary summary;
    simulation_summarise(trial->simulation, &summary);
    int width = summary.extent.size[AXIS_X];
    struct cell *row = test_calloc((size_t)width, sizeof *row);

    struct census census = {.left = INT_MAX, .right = -1, .bottom = INT_MAX, .top = -1};
    for (int y = 0; y < summary.extent.size[AXIS_Y]; y++) {
        simulation_read(trial->simulation, (struct span){0, y, 0, width}, row);
        for (int x = 0; x < width; x++)
            if (row[x].material == number)
                enter(&census, x, y);
    }
    test_free(row);
    census.x /= census.count;
    census.y /= census.count;
    return census;
}
