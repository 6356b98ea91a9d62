#include "runner/output_schedule.h"

#include "base/memory.h"
#include "io/output.h"
#include "io/stats.h"

#include <math.h>
#include <stdlib.h>

/* Of a GIF that is recorded in play. Browsers slow down anything above 50. */
#define GIF_FRAME_RATE 25.0
#define GIF_STEP_LIMIT 200.0

struct output_schedule {
    const struct runner_options *options;
    struct stats *stats;
    struct record record;
    uint64_t recorded_step; /* WORLD_NEVER if the world has changed since */
    bool is_answered;       /* that record has served as the answer to `stats` */

    uint64_t framed_step;
    struct output *gif;
    uint64_t gif_every;
    size_t file_count;
    struct output *files[];
};

static bool open_stats(struct output_schedule *outputs, struct simulation *simulation,
                       const char *path, struct error *error)
{
    const struct runner_options *options = outputs->options;
    struct stats_options stats = {
        .path = path,
        .format = options->format,
        .columns = &outputs->record,
        .tags = options->tags,
        .tag_count = options->tag_count,
        .never_block = options->interactive,
    };
    if (!simulation_report_columns(simulation, &outputs->record, error))
        return false;
    outputs->stats = stats_open(&stats, error);
    return outputs->stats != NULL;
}

struct output_schedule *output_schedule_open(const struct runner_options *options,
                                             struct simulation *simulation, struct error *error)
{
    struct output_schedule *outputs =
        memory_new(1, sizeof *outputs + options->output_count * sizeof(struct output *), error);
    if (!outputs)
        return NULL;
    outputs->options = options;
    bool done = true;
    for (size_t i = 0; done && i < options->output_count; i++) {
        outputs->files[i] = output_open(options->outputs[i], simulation, &options->output, error);
        done = outputs->files[i] != NULL;
        outputs->file_count += done;
    }
    if (done && (!options->stats || open_stats(outputs, simulation, options->stats, error)))
        return outputs;
    output_schedule_close(outputs, NULL, &(struct error){0});
    return NULL;
}

static bool write_record(struct output_schedule *outputs, struct simulation *simulation,
                         struct error *error)
{
    outputs->recorded_step = simulation_steps(simulation);
    outputs->is_answered = false;
    return simulation_report(simulation, &outputs->record, error) &&
           stats_write(outputs->stats, &outputs->record, error);
}

static bool write_new_record(struct output_schedule *outputs, struct simulation *simulation,
                             struct error *error)
{
    return !outputs->options->stats || outputs->recorded_step == simulation_steps(simulation) ||
           write_record(outputs, simulation, error);
}

static bool write_frames(struct output_schedule *outputs, struct simulation *simulation,
                         struct error *error)
{
    for (size_t i = 0; i < outputs->file_count; i++)
        if (!output_frame(outputs->files[i], simulation, error))
            return false;
    return true;
}

bool output_schedule_begin(struct output_schedule *outputs, struct simulation *simulation,
                           struct error *error)
{
    output_schedule_note_edit(outputs);
    outputs->framed_step = simulation_steps(simulation);
    return write_new_record(outputs, simulation, error) && write_frames(outputs, simulation, error);
}

void output_schedule_note_edit(struct output_schedule *outputs)
{
    outputs->recorded_step = WORLD_NEVER;
}

bool output_schedule_publish(struct output_schedule *outputs, struct simulation *simulation,
                             struct error *error)
{
    uint64_t step = simulation_steps(simulation);
    if (step == outputs->framed_step)
        return true;
    outputs->framed_step = step;
    if (outputs->gif && step % outputs->gif_every == 0 &&
        !output_frame(outputs->gif, simulation, error))
        return false;
    return step % outputs->options->output.every != 0 ||
           (write_new_record(outputs, simulation, error) &&
            write_frames(outputs, simulation, error));
}

static bool remark_on_world(struct output_schedule *outputs, struct simulation *simulation,
                            const struct notifier *notifier, struct error *error)
{
    const struct record *record = &outputs->record;
    if (!simulation_report(simulation, &outputs->record, error))
        return false;
    notifier_say(notifier, "step %.0f, hash %s; --stats FILE keeps whole records",
                 (double)simulation_steps(simulation),
                 record_entry_text(record, record_find(record, "hash")));
    return true;
}

bool output_schedule_answer(struct output_schedule *outputs, struct simulation *simulation,
                            const struct notifier *notifier, struct error *error)
{
    if (!outputs->stats && outputs->options->interactive)
        return remark_on_world(outputs, simulation, notifier, error);
    if (!outputs->stats && !open_stats(outputs, simulation, "-", error))
        return false;
    /* A record of this very state that nobody asked for serves as the answer, once. */
    bool is_served =
        outputs->recorded_step == simulation_steps(simulation) && !outputs->is_answered;
    bool done = is_served || write_record(outputs, simulation, error);
    outputs->is_answered = true;
    return done;
}

bool output_schedule_gif(struct output_schedule *outputs, struct simulation *simulation,
                         const char *path, struct error *error)
{
    struct output *gif = outputs->gif;
    outputs->gif = NULL;
    if (gif && !output_close(gif, simulation, error))
        return false;
    if (!path)
        return true;

    struct simulation_summary summary;
    simulation_summarise(simulation, &summary);
    outputs->gif_every = (uint64_t)fmin(ceil(summary.speed / GIF_FRAME_RATE), GIF_STEP_LIMIT);
    struct output_options options = outputs->options->output;
    options.every = outputs->gif_every;
    outputs->gif = output_open(path, simulation, &options, error);
    return outputs->gif && output_frame(outputs->gif, simulation, error);
}

bool output_schedule_is_recording_gif(const struct output_schedule *outputs)
{
    return outputs->gif != NULL;
}

bool output_schedule_are_unread(const struct output_schedule *outputs)
{
    return outputs->stats && stats_reader_left(outputs->stats);
}

bool output_schedule_close(struct output_schedule *outputs, struct simulation *simulation,
                           struct error *error)
{
    struct error later;
    bool done = !outputs->gif || output_close(outputs->gif, simulation, error);
    for (size_t i = 0; i < outputs->file_count; i++)
        done &= output_close(outputs->files[i], simulation, done ? error : &later);
    if (simulation)
        done &= write_new_record(outputs, simulation, done ? error : &later);
    if (outputs->stats)
        done &= stats_close(outputs->stats, done ? error : &later);
    record_free(&outputs->record);
    free(outputs);
    return done;
}
