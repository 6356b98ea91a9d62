/* .world: a snapshot. */
#include "io/formats/format.h"
#include "io/snapshot.h"

static bool write_world(const struct format_input *input, struct atomic_file *file,
                        struct error *error)
{
    struct snapshot snapshot = {0};
    bool done = snapshot_take(&snapshot, input->simulation, error) &&
                snapshot_pack(&snapshot, &file->bytes, error);
    buffer_free(&snapshot.body);
    return done;
}

const struct format format_world = {.name = "world", .write = write_world};
