/* The statistics and files that a run feeds, and when each is due. */
#ifndef SILT_RUNNER_OUTPUTS_H
#define SILT_RUNNER_OUTPUTS_H

#include "runner/options.h"

struct outputs;

struct outputs *outputs_open(const struct runner_options *options, struct simulation *simulation,
                             struct error *error);

/* Writes the first record and frames of a world. */
bool outputs_begin(struct outputs *outputs, struct simulation *simulation, struct error *error);

/* The world was changed by a live command, so its next record is no repetition. */
void outputs_note_edit(struct outputs *outputs);

bool outputs_publish(struct outputs *outputs, struct simulation *simulation, struct error *error);

/* The `stats` command. Without --stats, `run` prints JSON and `play` makes a remark. */
bool outputs_answer(struct outputs *outputs, struct simulation *simulation,
                    const struct notifier *notifier, struct error *error);

bool outputs_gif(struct outputs *outputs, struct simulation *simulation, const char *path,
                 struct error *error);
bool outputs_is_recording_gif(const struct outputs *outputs);

/* Whether the reader of the statistics has left. */
bool outputs_are_unread(const struct outputs *outputs);

/* Writes all that is written at the end, and frees the outputs. One failure stops no other
 * output, and the first is reported. With no world, nothing more is written. */
bool outputs_close(struct outputs *outputs, struct simulation *simulation, struct error *error);

#endif
