#include "io/formats/format.h"

#include "base/memory.h"

#include <stdlib.h>

bool format_read_rows(const struct format_input *input, row_sink *sink, void *context,
                      struct error *error)
{
    const int *size = input->summary.extent.size;
    struct cell *cells = memory_new((size_t)size[AXIS_X], sizeof *cells, error);
    if (!cells)
        return false;
    for (int z = 0; z < size[AXIS_Z]; z++) {
        for (int y = 0; y < size[AXIS_Y]; y++) {
            struct region region = {{0, y, z}, {size[AXIS_X], y + 1, z + 1}};
            if (simulation_is_blank(input->simulation, &region))
                continue;
            struct span row = {0, y, z, size[AXIS_X]};
            simulation_read(input->simulation, row, cells);
            sink(context, row, cells);
        }
    }
    free(cells);
    return true;
}

bool format_view(const struct format_input *input, struct view *view, struct error *error)
{
    const struct extent *extent = &input->summary.extent;
    struct view_request request = {extent_region(extent), 1};
    size_t sample_size = sizeof *view->material + sizeof *view->amount;
    return memory_check((double)extent_cells(extent) * (double)sample_size, "a copy of every cell",
                        error) &&
           simulation_view(input->simulation, &request, view, error);
}

double format_length_unit(const struct format_input *input)
{
    double metres = input->summary.status.cell_metres;
    return metres > 0 ? metres : 1;
}
