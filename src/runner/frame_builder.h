/* Makes the frames of frame.h from a world: when one is due, and what goes into it. */
#ifndef SILT_RUNNER_FRAME_BUILDER_H
#define SILT_RUNNER_FRAME_BUILDER_H

#include "base/mailbox.h"
#include "runner/frame.h"

/* Starts zeroed, and then goes to frame_builder_init(). */
struct frame_builder {
    struct mailbox mailbox;
    struct world_frame slots[MAILBOX_SLOTS];
    struct frame_request request;

    bool is_stale;     /* the last frame no longer shows the world or the request */
    double frame_time; /* before which no other is made */
    struct record record;
    bool record_is_stale;
    double record_time;
};

void frame_builder_init(struct frame_builder *builder);
void frame_builder_free(struct frame_builder *builder);

/* The world or the request has changed. What the user did is shown sooner than what a step did. */
void frame_builder_note_change(struct frame_builder *builder, bool by_user);

/* When the next frame is due; infinite if none is. */
double frame_builder_deadline(const struct frame_builder *builder);

/* Fills in what the mailbox's draft shows of the world; the caller adds the rest and posts it. */
bool frame_builder_fill(struct frame_builder *builder, struct simulation *simulation,
                        uint64_t opening, struct error *error);

#endif
