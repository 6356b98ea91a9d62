#include "runner/recording.h"

#include "base/base64.h"
#include "base/memory.h"
#include "io/file.h"
#include "io/line_stream.h"
#include "io/snapshot.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { STATE_LINE_BYTES = 69 }; /* a multiple of 3, which fills 98 columns */

struct recording {
    const char *path;
    struct line_stream *stream;
    struct buffer journal;
    bool has_commands;
};

static bool describe_state(struct simulation *simulation, struct buffer *out, struct error *error)
{
    struct snapshot snapshot = {0};
    struct buffer file = {0};
    bool done =
        snapshot_take(&snapshot, simulation, error) && snapshot_pack(&snapshot, &file, error);
    for (size_t start = 0; done && start < file.size; start += STATE_LINE_BYTES) {
        size_t left = file.size - start;
        buffer_print(out, "state ");
        base64_encode(file.data + start, left < STATE_LINE_BYTES ? left : STATE_LINE_BYTES, out);
        buffer_print(out, "\n");
    }
    buffer_free(&snapshot.body);
    buffer_free(&file);
    return done;
}

static bool write_journal(struct recording *recording, struct error *error)
{
    bool done = buffer_check(&recording->journal, error) &&
                line_stream_write(recording->stream, &recording->journal, error);
    buffer_clear(&recording->journal);
    return done;
}

static bool release(struct recording *recording, struct error *error)
{
    bool closed = !recording->stream || line_stream_close(recording->stream, error);
    buffer_free(&recording->journal);
    free(recording);
    return closed;
}

struct recording *recording_open(const char *path, struct simulation *simulation,
                                 bool from_snapshot, struct error *error)
{
    struct recording *recording = memory_new(1, sizeof *recording, error);
    if (!recording)
        return NULL;
    recording->path = path;
    buffer_print(&recording->journal, "# A recording: silt run or silt play replays it.\n%s",
                 from_snapshot ? "" : simulation_script(simulation));
    if ((!from_snapshot || describe_state(simulation, &recording->journal, error)) &&
        (recording->stream = line_stream_open(path, false, error)) != NULL &&
        write_journal(recording, error)) {
        simulation_keep_journal(simulation, &recording->journal);
        return recording;
    }
    release(recording, &(struct error){0});
    return NULL;
}

bool recording_flush(struct recording *recording, struct error *error)
{
    if (recording->journal.size == 0)
        return true;
    recording->has_commands = true;
    return write_journal(recording, error);
}

/* take.silt becomes take.1.silt, or the first such name that is free. */
static bool set_aside(const char *path, const struct notifier *notifier, struct error *error)
{
    char kept[PATH_SIZE + NUMBER_SIZE];
    int stem = (int)(strlen(path) - (text_ends_with(path, ".silt") ? strlen(".silt") : 0));
    int number = 0;
    do
        snprintf(kept, sizeof kept, "%.*s.%d.silt", stem, path, ++number);
    while (access(kept, F_OK) == 0);
    if (rename(path, kept) != 0)
        return FAIL_RUNTIME(error, "cannot keep the recording as %s", kept);
    notifier_say(notifier, "the recording so far is kept as %s", kept);
    return true;
}

bool recording_close(struct recording *recording, struct simulation *simulation,
                     const struct notifier *keep, struct error *error)
{
    const char *path = recording->path;
    bool is_kept = keep && recording->has_commands && !file_is_stream(path);
    simulation_keep_journal(simulation, NULL);
    buffer_print(&recording->journal, "end %" PRIu64 "\n", simulation_steps(simulation));
    bool written = write_journal(recording, error);
    return release(recording, written ? error : &(struct error){0}) && written &&
           (!is_kept || set_aside(path, keep, error));
}
