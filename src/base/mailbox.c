#include "base/mailbox.h"

enum { UNREAD = 4 };

void mailbox_init(struct mailbox *mailbox, void *slots, size_t slot_size)
{
    mailbox->slots = slots;
    mailbox->slot_size = slot_size;
    mailbox->written = 0;
    mailbox->held = 1;
    atomic_init(&mailbox->posted, 2);
}

void *mailbox_write_slot(const struct mailbox *mailbox)
{
    return mailbox->slots + mailbox->written * mailbox->slot_size;
}

void mailbox_post(struct mailbox *mailbox)
{
    mailbox->written = atomic_exchange(&mailbox->posted, mailbox->written | UNREAD) % UNREAD;
}

void *mailbox_take(struct mailbox *mailbox)
{
    if (!(atomic_load(&mailbox->posted) & UNREAD))
        return NULL;
    mailbox->held = atomic_exchange(&mailbox->posted, mailbox->held) % UNREAD;
    return mailbox->slots + mailbox->held * mailbox->slot_size;
}
