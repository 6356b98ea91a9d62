#include "support/cell_stats.h"

#include "base/arithmetic.h"

#include <limits.h>

static void enter(struct cell_stats *stats, int x, int y)
{
    stats->count++;
    stats->x += x + 0.5;
    stats->y += y + 0.5;
    stats->left = min_int(stats->left, x);
    stats->right = max_int(stats->right, x);
    stats->bottom = min_int(stats->bottom, y);
    stats->top = max_int(stats->top, y);
}

struct cell_stats cell_stats_of(struct trial *trial, const char *material)
{
    int number = material_find(simulation_materials(trial->simulation), material);
    assert_true(number >= 0);
    struct simulation_summary summary;
    simulation_summarise(trial->simulation, &summary);
    int width = summary.extent.size[AXIS_X];
    struct cell *row = test_calloc((size_t)width, sizeof *row);

    struct cell_stats stats = {.left = INT_MAX, .right = -1, .bottom = INT_MAX, .top = -1};
    for (int y = 0; y < summary.extent.size[AXIS_Y]; y++) {
        simulation_read(trial->simulation, (struct span){0, y, 0, width}, row);
        for (int x = 0; x < width; x++)
            if (row[x].material == number)
                enter(&stats, x, y);
    }
    test_free(row);
    stats.x /= stats.count;
    stats.y /= stats.count;
    return stats;
}
