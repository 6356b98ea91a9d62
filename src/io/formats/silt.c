/* .silt: a scene that paints the world's contents, for editing by hand. Unlike a snapshot it starts
 * at step 0 and at rest, and it has no rigid bodies. */
#include "io/formats/format.h"
#include "io/sketch.h"

struct tracing {
    struct sketch *sketch;
    struct atomic_file *file;
};

static void trace_row(void *context, struct span row, const struct cell *cells)
{
    const struct tracing *tracing = context;
    sketch_add_row(tracing->sketch, row.y, row.z, cells);
    atomic_file_flush_if_large(tracing->file);
}

static bool write_scene(const struct subject *subject, struct atomic_file *file,
                        struct error *error)
{
    simulation_describe(subject->simulation, &file->bytes);
    struct sketch_setup setup = {
        .extent = subject->summary.extent,
        .depth = 1,
        .most_amount = subject->summary.solver->most_amount,
        .materials = simulation_materials(subject->simulation),
    };
    struct tracing tracing = {sketch_begin(&setup, &file->bytes, error), file};
    if (!tracing.sketch)
        return false;
    bool done = subject_read_rows(subject, trace_row, &tracing, error);
    sketch_end(tracing.sketch);
    return done;
}

const struct format format_silt = {.name = "silt", .write = write_scene};
