/* .vtk: the binary "legacy" format of the Visualization Toolkit. A grid becomes structured points
 * at the centres of its cells, and particles become vertices. */
#include "io/formats/format.h"

#include "base/memory.h"

#include <inttypes.h>
#include <string.h>

enum { VTK_VERTEX = 1 };

enum quantity { MATERIAL, AMOUNT, DENSITY, PRESSURE, VELOCITY, POSITION };

static const char *const headings[] = {
    [MATERIAL] = "SCALARS material unsigned_char 1\nLOOKUP_TABLE default",
    [AMOUNT] = "SCALARS amount float 1\nLOOKUP_TABLE default",
    [DENSITY] = "SCALARS density float 1\nLOOKUP_TABLE default",
    [PRESSURE] = "SCALARS pressure float 1\nLOOKUP_TABLE default",
    [VELOCITY] = "VECTORS velocity float",
};

/* Unlike our other formats, this one is big-endian. */
static void put_word(struct atomic_file *file, uint32_t word)
{
    buffer_put_u32(&file->bytes, __builtin_bswap32(word));
    atomic_file_flush_if_large(file);
}

static void put_floats(struct atomic_file *file, const float *values, size_t count, double unit)
{
    for (size_t i = 0; i < count; i++) {
        float value = (float)(values[i] * unit);
        uint32_t word;
        memcpy(&word, &value, sizeof word);
        put_word(file, word);
    }
}

static void put_field(struct atomic_file *file, const char *name, const float *values, size_t count)
{
    buffer_print(&file->bytes, "\n%s\n", name);
    put_floats(file, values, count, 1);
}

static void put_grid(const struct view *view, struct atomic_file *file)
{
    size_t count = extent_cells(&view->extent);
    buffer_print(&file->bytes,
                 "DATASET STRUCTURED_POINTS\nDIMENSIONS %d %d %d\nORIGIN 0.5 0.5 %s\n"
                 "SPACING 1 1 1\nPOINT_DATA %zu\n%s\n",
                 view->size[AXIS_X], view->size[AXIS_Y], view->size[AXIS_Z],
                 view->extent.dimensions == 3 ? "0.5" : "0", count, headings[MATERIAL]);
    atomic_file_write(file, view->material, count);
    put_field(file, headings[AMOUNT], view->amount, count);
    if (view->request.extras & VIEW_PRESSURE)
        put_field(file, headings[PRESSURE], view->pressure, count);
    if (view->request.extras & VIEW_VELOCITY) {
        buffer_print(&file->bytes, "\n%s\n", headings[VELOCITY]);
        for (size_t i = 0; i < count; i++)
            put_floats(file, view->velocity[i], AXIS_COUNT, 1);
    }
}

static bool write_grid(const struct format_input *input, struct atomic_file *file,
                       struct error *error)
{
    bool flows = input->summary.solver->style != DRAW_GRAINS;
    struct view view = {0};
    bool done = format_view(input, flows ? VIEW_PRESSURE | VIEW_VELOCITY : 0, &view, error);
    if (done)
        put_grid(&view, file);
    view_free(&view);
    return done;
}

static void put_quantity(const struct format_input *input, const struct particle *particle,
                         enum quantity quantity, struct atomic_file *file)
{
    float position[3] = {0};
    switch (quantity) {
    case POSITION:
        memcpy(position, particle->position,
               (size_t)input->summary.extent.dimensions * sizeof *position);
        put_floats(file, position, AXIS_COUNT, format_length_unit(input));
        break;
    case VELOCITY:
        put_floats(file, particle->velocity, AXIS_COUNT, format_speed_unit(input));
        break;
    case MATERIAL:
        buffer_put_u8(&file->bytes, particle->material);
        break;
    default:
        put_floats(file, quantity == DENSITY ? &particle->density : &particle->pressure, 1, 1);
        break;
    }
}

static void put_vertices(struct atomic_file *file, size_t count)
{
    buffer_print(&file->bytes, "\nCELLS %zu %zu\n", count, 2 * count);
    for (size_t i = 0; i < count; i++) {
        put_word(file, 1);
        put_word(file, (uint32_t)i);
    }
    buffer_print(&file->bytes, "\nCELL_TYPES %zu\n", count);
    for (size_t i = 0; i < count; i++)
        put_word(file, VTK_VERTEX);
}

static bool write_particles(const struct format_input *input, struct atomic_file *file,
                            struct error *error)
{
    static const enum quantity quantities[] = {MATERIAL, DENSITY, PRESSURE, VELOCITY};
    const struct particle *particles;
    size_t count;
    if (!simulation_particles(input->simulation, &particles, &count, error))
        return false;

    buffer_print(&file->bytes, "DATASET UNSTRUCTURED_GRID\nPOINTS %zu float\n", count);
    for (size_t i = 0; i < count; i++)
        put_quantity(input, &particles[i], POSITION, file);
    put_vertices(file, count);
    buffer_print(&file->bytes, "\nPOINT_DATA %zu", count);
    for (size_t q = 0; q < COUNT_OF(quantities); q++) {
        buffer_print(&file->bytes, "\n%s\n", headings[quantities[q]]);
        for (size_t i = 0; i < count; i++)
            put_quantity(input, &particles[i], quantities[q], file);
    }
    return true;
}

static bool write_vtk(const struct format_input *input, struct atomic_file *file,
                      struct error *error)
{
    const struct solver *solver = input->summary.solver;
    buffer_print(&file->bytes, "# vtk DataFile Version 3.0\nsilt %s, step %" PRIu64 "\nBINARY\n",
                 solver->name, input->summary.step);
    bool done =
        solver->particles ? write_particles(input, file, error) : write_grid(input, file, error);
    buffer_put_u8(&file->bytes, '\n');
    return done;
}

const struct format format_vtk = {.name = "vtk", .write = write_vtk};
