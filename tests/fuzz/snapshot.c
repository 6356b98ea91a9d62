/* The snapshot reader. A checksum stops nearly every mutation of a file, so an input that does not
 * start as a file does is taken for the unpacked body, which reaches the solvers. */
#include "fuzz/worlds.h"

#include "io/snapshot.h"
#include "simulation/sections.h"

struct seeding {
    seed_sink *sink;
    void *context;
};

static void seed_from_scene(void *context, const void *text, size_t size)
{
    const struct seeding *seeding = context;
    struct simulation_options options = fuzz_options();
    struct error error;
    struct simulation *simulation = fuzz_open(text, size, &options, &error);
    struct snapshot snapshot = {0};
    struct buffer file = {0};
    FUZZ_REQUIRE_DONE(simulation && simulation_step(simulation, &error) &&
                          snapshot_take(&snapshot, simulation, &error) &&
                          snapshot_pack(&snapshot, &file, &error),
                      &error);
    seeding->sink(seeding->context, snapshot.body.data, snapshot.body.size);
    seeding->sink(seeding->context, file.data, file.size);
    buffer_free(&snapshot.body);
    buffer_free(&file);
    simulation_close(simulation);
}

void fuzz_seeds(seed_sink *sink, void *context)
{
    fuzz_sample_scenes(seed_from_scene, &(struct seeding){sink, context});
}

/* The section of the solver holds its name, the dimensions and the size. */
static bool is_large(struct reader body)
{
    struct sections sections;
    if (!sections_split(body, &sections, &(struct error){0}))
        return false;
    struct reader *in = &sections.items[SECTION_SOLVER];
    reader_block(in);
    reader_u8(in);
    double cells = 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        uint32_t side = reader_u32(in);
        cells *= side <= EXTENT_SIDE_LIMIT ? side : 0;
    }
    return cells > FUZZ_CELL_LIMIT;
}

static void load(struct reader body)
{
    if (is_large(body))
        return;
    struct simulation_options options = fuzz_options();
    struct error error = {0};
    struct simulation *simulation =
        simulation_load(SIMULATION_FORMAT, body, NULL, &options, &error);
    if (simulation)
        fuzz_exercise(simulation);
    else
        fuzz_check_error(&error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct buffer file = {0};
    struct snapshot unpacked = {0};
    struct error error = {0};
    char label[SNAPSHOT_LABEL_SIZE];
    buffer_put(&file, bytes, size);
    if (!snapshot_recognise(&file))
        load((struct reader){bytes, size});
    else if (snapshot_read_label((struct reader){bytes, size}, label, &error) &&
             snapshot_unpack(&file, &unpacked, &error))
        load(reader_of(&unpacked.body));
    else
        fuzz_check_error(&error);
    buffer_free(&file);
    buffer_free(&unpacked.body);
    return 0;
}
