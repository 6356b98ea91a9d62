/* The commands that `at` has put off, in the order of their steps and then as they were written. */
#ifndef SILT_WORLD_SCHEDULE_H
#define SILT_WORLD_SCHEDULE_H

#include "base/buffer.h"

#define NO_SCENE_LINE SIZE_MAX

struct appointment {
    uint64_t step;
    size_t text; /* an offset into the schedule's `strings`; later ones have greater offsets */
    size_t scene_line; /* where the scene gave it, or NO_SCENE_LINE */
};

/* Starts zeroed. */
struct schedule {
    struct appointment *items;
    size_t next; /* those before it are done */
    size_t count;
    size_t capacity;
    bool unsorted;
    struct buffer strings;
};

void schedule_free(struct schedule *schedule);
bool schedule_add(struct schedule *schedule, uint64_t step, const char *line, size_t scene_line,
                  struct error *error);

/* The appointments still to come, in order. They are valid until one is added. */
const struct appointment *schedule_pending(struct schedule *schedule, size_t *count);
const char *schedule_text(const struct schedule *schedule, const struct appointment *appointment);

/* Takes the first appointment off the schedule if it is due by `step`. */
bool schedule_take(struct schedule *schedule, uint64_t step, struct appointment *appointment);

#endif
