/* --record: a scene that replays the run, written as it happens. */
#ifndef SILT_RUNNER_RECORDING_H
#define SILT_RUNNER_RECORDING_H

#include "simulation/simulation.h"

struct recording;

/* Writes the start, and has the world keep a journal. A world that came from a snapshot is
 * written whole, as `state` lines. */
struct recording *recording_open(const char *path, struct simulation *simulation,
                                 bool from_snapshot, struct error *error);

/* Writes what the journal has gained, which `has_command` says is a live command. The run goes on
 * after a failure, which is a warning here, once, and fails recording_close(). */
void recording_flush(struct recording *recording, bool has_command,
                     const struct notifier *notifier);

/* Writes `end`, and frees the recording, even on failure. With `keep`, a recording that holds a
 * live command gets a numbered name, told through `keep`, so that the next one does not replace it.
 */
bool recording_close(struct recording *recording, struct simulation *simulation,
                     const struct notifier *keep, struct error *error);

#endif
