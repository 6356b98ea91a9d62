/* The statistics and files that a run feeds, and when each is due. */
#ifndef SILT_RUNNER_OUTPUT_SCHEDULE_H
#define SILT_RUNNER_OUTPUT_SCHEDULE_H

#include "runner/options.h"

struct output_schedule;

struct output_schedule *output_schedule_open(const struct runner_options *options,
                                             struct simulation *simulation, struct error *error);

/* Writes the first record and frames of a world. */
bool output_schedule_begin(struct output_schedule *outputs, struct simulation *simulation,
                           struct error *error);

/* The world was changed by a live command, so its next record is no repetition. */
void output_schedule_note_edit(struct output_schedule *outputs);

bool output_schedule_publish(struct output_schedule *outputs, struct simulation *simulation,
                             struct error *error);

/* The `stats` command. Without --stats, `run` prints JSON and `play` makes a remark. */
bool output_schedule_answer(struct output_schedule *outputs, struct simulation *simulation,
                            const struct notifier *notifier, struct error *error);

bool output_schedule_gif(struct output_schedule *outputs, struct simulation *simulation,
                         const char *path, struct error *error);
bool output_schedule_is_recording_gif(const struct output_schedule *outputs);

/* Whether the reader of the statistics has left. */
bool output_schedule_are_unread(const struct output_schedule *outputs);

/* Writes all that is written at the end, and frees the outputs. One failure stops no other
 * output, and the first is reported. With no world, nothing more is written. */
bool output_schedule_close(struct output_schedule *outputs, struct simulation *simulation,
                           struct error *error);

#endif
