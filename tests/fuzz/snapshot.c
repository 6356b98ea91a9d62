/* The snapshot reader, for a file and for the `state` lines of a recording. A checksum stops nearly
 * every mutation of those, so an input that starts as neither does is taken for the unpacked body,
 * of either format, which reaches the solvers. */
#include "fuzz/worlds.h"

#include "io/file.h"
#include "io/snapshot.h"
#include "simulation/format1.h"
#include "simulation/sections.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char state_start[] = "state ";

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
    buffer_clear(&file);
    FUZZ_REQUIRE_DONE(snapshot_write_state(&snapshot, &file, &error), &error);
    buffer_print(&file, "recorded sand 2\nat 1 undo\nafter 2 clear\nend 3\n");
    seeding->sink(seeding->context, file.data, file.size);
    buffer_free(&snapshot.body);
    buffer_free(&file);
    simulation_close(simulation);
}

/* The bodies of the samples of each format. */
static void seed_from_samples(seed_sink *sink, void *context)
{
    char pattern[PATH_SIZE];
    glob_t found;
    const char *source = getenv("SOURCE");
    snprintf(pattern, sizeof pattern, "%s/tests/cli/format-*/*.world", source ? source : ".");
    FUZZ_REQUIRE(glob(pattern, 0, NULL, &found) == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct buffer file = {0};
        struct snapshot snapshot = {0};
        struct error error;
        FUZZ_REQUIRE_DONE(file_read(found.gl_pathv[i], SIZE_MAX - 1, &file, &error) &&
                              snapshot_unpack(&file, &snapshot, &error),
                          &error);
        sink(context, snapshot.body.data, snapshot.body.size);
        buffer_free(&snapshot.body);
        buffer_free(&file);
    }
    globfree(&found);
}

void fuzz_seeds(seed_sink *sink, void *context)
{
    fuzz_sample_scenes(seed_from_scene, &(struct seeding){sink, context});
    seed_from_samples(sink, context);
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

static void load(struct reader body, const struct scene *scene)
{
    struct simulation_options options = fuzz_options();
    struct error error = {0};
    struct buffer migrated = {0};
    bool is_first = format1_migrate(body, &migrated, &error);
    if (!is_large(is_first ? reader_of(&migrated) : body)) {
        struct simulation *simulation =
            simulation_load(is_first ? 1 : SIMULATION_FORMAT, body, scene, &options, &error);
        if (simulation)
            fuzz_exercise(simulation);
        else
            fuzz_check_error(&error);
    }
    buffer_free(&migrated);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct buffer file = {0};
    struct scene scene = {0};
    struct snapshot unpacked = {0};
    struct error error = {0};
    char label[SNAPSHOT_LABEL_SIZE];
    bool is_read = true;
    buffer_put(&file, bytes, size);
    if (snapshot_recognise(&file))
        is_read = snapshot_read_label((struct reader){bytes, size}, label, &error) &&
                  snapshot_unpack(&file, &unpacked, &error);
    else if (strncmp(buffer_text(&file), state_start, strlen(state_start)) == 0)
        is_read = scene_append(&scene, "input", bytes, size, &error) &&
                  snapshot_read_state(&scene, &unpacked, &error);
    if (is_read)
        load(unpacked.body.size ? reader_of(&unpacked.body) : (struct reader){bytes, size}, &scene);
    else
        fuzz_check_error(&error);
    scene_free(&scene);
    buffer_free(&file);
    buffer_free(&unpacked.body);
    return 0;
}
