/* .silt: a scene that paints the world's contents, for editing by hand. Unlike a snapshot it starts
 * at step 0 and at rest, and it has no rigid bodies. */
#include "io/box_writer.h"
#include "io/formats/format.h"

struct scene_file {
    struct box_writer *writer;
    struct atomic_file *file;
};

static void add_row(void *context, struct span row, const struct cell *cells)
{
    const struct scene_file *scene = context;
    box_writer_add_row(scene->writer, row.y, row.z, cells);
    atomic_file_flush_if_large(scene->file);
}

static bool write_scene(const struct format_input *input, struct atomic_file *file,
                        struct error *error)
{
    simulation_describe(input->simulation, &file->bytes);
    const struct solver *solver = input->summary.solver;
    struct scene_file scene = {.file = file};
    scene.writer = box_writer_begin(&file->bytes, &input->summary.extent, 1,
                                    simulation_materials(input->simulation),
                                    solver->amount ? solver->amount->most : 0, error);
    if (!scene.writer)
        return false;
    bool done = format_read_rows(input, add_row, &scene, error);
    box_writer_end(scene.writer);
    return done;
}

const struct format format_silt = {.name = "silt", .write = write_scene};
