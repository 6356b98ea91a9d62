/* .csv: a row for each cell that is not air, or for each particle. Names start with a letter and
 * hold no comma, so nothing needs quoting. */
#include "io/formats/format.h"

struct table {
    struct atomic_file *file;
    const struct material_table *materials;
    int dimensions;
};

static void put_cells(void *context, struct span row, const struct cell *cells)
{
    const struct table *table = context;
    struct buffer *out = &table->file->bytes;
    double amount = 1;
    char amount_text[NUMBER_SIZE] = "1";
    for (int x = 0; x < row.length; x++) {
        if (cells[x].material == MATERIAL_AIR)
            continue;
        if (cells[x].amount != amount) {
            amount = cells[x].amount;
            text_from_number(amount, amount_text);
        }
        const char *name = table->materials->items[cells[x].material].name;
        if (table->dimensions == 2)
            buffer_print(out, "%d,%d,%s,%s\n", x, row.y, name, amount_text);
        else
            buffer_print(out, "%d,%d,%d,%s,%s\n", x, row.y, row.z, name, amount_text);
    }
    atomic_file_flush_if_large(table->file);
}

static void put_vector(const struct table *table, const float vector[3], double unit)
{
    char text[NUMBER_SIZE];
    for (int axis = 0; axis < table->dimensions; axis++)
        buffer_print(&table->file->bytes, "%s,",
                     text_from_float((float)(vector[axis] * unit), text));
}

static bool put_particles(const struct table *table, const struct format_input *input,
                          struct error *error)
{
    const struct particle *particles;
    size_t count;
    if (!simulation_particles(input->simulation, &particles, &count, error))
        return false;
    struct buffer *out = &table->file->bytes;
    for (size_t i = 0; i < count; i++) {
        char density[NUMBER_SIZE];
        char pressure[NUMBER_SIZE];
        put_vector(table, particles[i].position, format_length_unit(input));
        buffer_print(out, "%s,1,", table->materials->items[particles[i].material].name);
        put_vector(table, particles[i].velocity, format_speed_unit(input));
        buffer_print(out, "%s,%s\n", text_from_float(particles[i].density, density),
                     text_from_float(particles[i].pressure, pressure));
        atomic_file_flush_if_large(table->file);
    }
    return true;
}

static bool write_csv(const struct format_input *input, struct atomic_file *file,
                      struct error *error)
{
    struct table table = {file, simulation_materials(input->simulation),
                          input->summary.extent.dimensions};
    bool deep = table.dimensions == 3;
    buffer_print(&file->bytes, "x,y,%smaterial,amount", deep ? "z," : "");
    if (input->summary.solver->particles) {
        buffer_print(&file->bytes, ",vx,vy,%sdensity,pressure\n", deep ? "vz," : "");
        return put_particles(&table, input, error);
    }
    buffer_put_u8(&file->bytes, '\n');
    return format_read_rows(input, put_cells, &table, error);
}

const struct format format_csv = {.name = "csv", .write = write_csv};
