#include "io/formats/format.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct format *const formats[] = {
    &format_csv, &format_world, &format_silt, &format_png, &format_gif, &format_vtk, &format_ply,
};

static const struct format *find_named(const char *name, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strlen(formats[i]->name) == length && strncasecmp(formats[i]->name, name, length) == 0)
            return formats[i];
    return NULL;
}

static void explain_unknown(const char *path, struct error *error)
{
    struct buffer names = {0};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const char *before = i + 1 == COUNT_OF(formats) ? " or " : ", ";
        buffer_print(&names, "%s.%s", i == 0 ? "" : before, formats[i]->name);
    }
    error_set(error, ERROR_INPUT, "cannot tell the format of \"%s\"; end the name in %s", path,
              buffer_text(&names));
    buffer_free(&names);
}

const struct format *format_find(const char **path, struct error *error)
{
    if (strcmp(*path, "-") == 0)
        return &format_text;
    const char *colon = strchr(*path, ':');
    const char *dot = strrchr(*path, '.');
    const struct format *format = colon ? find_named(*path, (size_t)(colon - *path)) : NULL;
    if (format)
        *path = colon + 1;
    else if (dot)
        format = find_named(dot + 1, strlen(dot + 1));

    if (!format) {
        explain_unknown(*path, error);
    } else if (!format->write && !format->animation) {
        error_set(error, ERROR_INPUT, "this silt was built without %s, so it cannot write %s",
                  format->library, *path);
        return NULL;
    }
    return format;
}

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

bool format_view(const struct format_input *input, unsigned fields, struct view *view,
                 struct error *error)
{
    const struct extent *extent = &input->summary.extent;
    struct view_request request = {extent_region(extent), 1, fields};
    size_t sample_size = sizeof *view->material + sizeof *view->amount +
                         (fields & VIEW_PRESSURE ? sizeof *view->pressure : 0) +
                         (fields & VIEW_VELOCITY ? sizeof *view->velocity : 0);
    return memory_check((double)extent_cells(extent) * (double)sample_size, "a copy of every cell",
                        error) &&
           simulation_view(input->simulation, &request, view, error);
}

double format_length_unit(const struct format_input *input)
{
    double metres = input->summary.status.cell_metres;
    return metres > 0 ? metres : 1;
}

double format_speed_unit(const struct format_input *input)
{
    double seconds = input->summary.status.step_seconds;
    return format_length_unit(input) / (seconds > 0 ? seconds : 1);
}
