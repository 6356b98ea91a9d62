/* Hands the newest of a series from one thread to another. Three slots change hands, so neither
 * side ever waits or copies, and what the reader had no time for is overwritten. */
#ifndef SILT_BASE_MAILBOX_H
#define SILT_BASE_MAILBOX_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum { MAILBOX_SLOTS = 3 };

struct mailbox {
    char *slots;
    size_t slot_size;
    unsigned written;   /* the writer's slot */
    unsigned held;      /* the reader's slot */
    atomic_uint posted; /* the slot between them, and whether it is unread */
};

/* `slots` is the caller's array of MAILBOX_SLOTS items. */
void mailbox_init(struct mailbox *mailbox, void *slots, size_t slot_size);

/* The writer fills its slot, which still holds an older item, and posts it. */
void *mailbox_write_slot(const struct mailbox *mailbox);
void mailbox_post(struct mailbox *mailbox);

/* The newest item, the reader's until it gets another; or NULL if nothing new was posted. */
void *mailbox_take(struct mailbox *mailbox);

#endif
