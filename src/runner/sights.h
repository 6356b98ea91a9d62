/* Makes the sights of live.h from a world: when one is due, and what goes into it. */
#ifndef SILT_RUNNER_SIGHTS_H
#define SILT_RUNNER_SIGHTS_H

#include "base/mailbox.h"
#include "runner/live.h"

/* Starts zeroed, and then goes to sights_init(). */
struct sights {
    struct mailbox mailbox;
    struct sight slots[MAILBOX_SLOTS];
    struct wish wish;

    bool is_stale;     /* the last sight no longer shows the world or the wish */
    double sight_time; /* before which no other is made */
    struct record record;
    bool record_is_stale;
    double record_time;
};

void sights_init(struct sights *sights);
void sights_free(struct sights *sights);

/* The world or the wish has changed. What the user did is shown sooner than what a step did. */
void sights_note_change(struct sights *sights, bool by_user);

/* When the next sight is due; infinite if none is. */
double sights_deadline(const struct sights *sights);

/* Fills in what the mailbox's draft shows of the world; the caller adds the rest and posts it. */
bool sights_draft(struct sights *sights, struct world *world, uint64_t opening,
                  struct error *error);

#endif
