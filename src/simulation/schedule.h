/* Commands that wait for their step. */
#ifndef SILT_SIMULATION_SCHEDULE_H
#define SILT_SIMULATION_SCHEDULE_H

#include "scene/command.h"

#define NO_ORIGIN SIZE_MAX

/* When a command comes within its step; step.c has the whole order. */
enum phase {
    PHASE_AT,        /* `at`, from a scene or a user */
    PHASE_TRIGGERED, /* `at`, from a trigger */
    PHASE_AFTER,     /* `after` */
    PHASE_COUNT,
};

struct scheduled_command {
    uint64_t step;
    enum phase phase;
    struct command *command;
    size_t origin;   /* tells the opener which line gave it; or NO_ORIGIN */
    size_t sequence; /* keeps those of one step and phase in written order */
};

/* Starts zeroed. */
struct schedule {
    struct scheduled_command *items;
    size_t next; /* those before it are done */
    size_t count;
    size_t capacity;
    bool is_unsorted;
};

void schedule_free(struct schedule *schedule);

/* Retains the command. */
bool schedule_add(struct schedule *schedule, struct scheduled_command item, struct error *error);

/* Those still to come, in order. They are valid until one is added. */
const struct scheduled_command *schedule_pending(struct schedule *schedule, size_t *count);

/* The first, if it is due by this step and phase; or NULL. */
const struct scheduled_command *schedule_due(struct schedule *schedule, uint64_t step,
                                             enum phase phase);

/* Takes the first off the schedule. The caller releases its command. */
struct scheduled_command schedule_take(struct schedule *schedule);

static inline bool schedule_is_empty(const struct schedule *schedule)
{
    return schedule->next == schedule->count;
}

#endif
