/* .silt: a scene that paints the world's contents, for editing by hand. Unlike a snapshot it starts
 * at step 0 and at rest, and it has no rigid bodies. */
#include "io/box_writer.h"
#include "io/formats/format.h"

struct tracing {
    struct box_writer *writer;
    struct atomic_file *file;
};

static void trace_row(void *context, struct span row, const struct cell *cells)
{
    const struct tracing *tracing = context;
    box_writer_add_row(tracing->writer, row.y, row.z, cells);
    atomic_file_flush_if_large(tracing->file);
}

static bool write_scene(const struct format_input *input, struct atomic_file *file,
                        struct error *error)
{
    simulation_describe(input->simulation, &file->bytes);
    struct box_writer_setup setup = {
        .extent = input->summary.extent,
        .depth = 1,
        .most_amount = input->summary.solver->most_amount,
        .materials = simulation_materials(input->simulation),
    };
    struct tracing tracing = {box_writer_begin(&setup, &file->bytes, error), file};
    if (!tracing.writer)
        return false;
    bool done = format_read_rows(input, trace_row, &tracing, error);
    box_writer_end(tracing.writer);
    return done;
}

const struct format format_silt = {.name = "silt", .write = write_scene};
