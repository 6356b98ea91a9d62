#include "runner/recording.h"

#include "base/memory.h"
#include "io/file.h"
#include "io/line_stream.h"
#include "io/snapshot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct recording {
    const char *path;
    struct line_stream *stream;
    struct buffer journal;
    bool has_commands;
};

/* A live `undo` may go back to any of its marks. */
static bool describe_state(struct simulation *simulation, struct buffer *out, struct error *error)
{
    struct snapshot snapshot = {.with_history = true};
    bool done =
        snapshot_take(&snapshot, simulation, error) && snapshot_write_state(&snapshot, out, error);
    buffer_free(&snapshot.body);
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
    buffer_print(&recording->journal, "# A recording: silt run or silt play replays it.\n");
    bool is_described = !from_snapshot || describe_state(simulation, &recording->journal, error);
    buffer_print(&recording->journal, "%s", simulation_script(simulation));
    if (is_described && (recording->stream = line_stream_open(path, false, error)) != NULL &&
        write_journal(recording, error)) {
        simulation_begin_journal(simulation, &recording->journal);
        return recording;
    }
    release(recording, &(struct error){0});
    return NULL;
}

void recording_flush(struct recording *recording, bool has_command, const struct notifier *notifier)
{
    struct error error;
    recording->has_commands = recording->has_commands || has_command;
    if (recording->journal.size > 0 && !write_journal(recording, &error))
        notifier_warn(notifier, "%s", error.text);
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
    simulation_finish_journal(simulation);
    bool written = write_journal(recording, error);
    return release(recording, written ? error : &(struct error){0}) && written &&
           (!is_kept || set_aside(path, keep, error));
}
