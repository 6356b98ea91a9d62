#include "tui/terminal/wire.h"

#include "base/clock.h"
#include "tui/terminal/tty.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Seconds for which replies are awaited on the way out: from a terminal that answers, and, counted
 * from the first query, from one that has yet to. */
static const double reply_patience = 2;
static const double first_reply_patience = 0.5;

/* A crash may come at any time, so the tty always knows what is owed. */
static void tell_tty(const struct wire *wire, double now)
{
    const struct pacer *pacer = &wire->pacer;
    double patience = wire->first_time + first_reply_patience - now;
    tty_expect(pacer->flight_count, pacer->answering ? reply_patience : patience);
}

static void empty(struct wire *wire)
{
    buffer_clear(&wire->output);
    wire->sent = wire->written = 0;
}

void wire_send(struct wire *wire, double now)
{
    if (wire->first_time == 0)
        wire->first_time = now;
    if (pacer_send(&wire->pacer, wire->output.size - wire->sent, now))
        buffer_put(&wire->output, TTY_STATUS_QUERY, strlen(TTY_STATUS_QUERY));
    wire->sent = wire->output.size;
    tell_tty(wire, now);
    wire_write(wire);
}

bool wire_is_writing(const struct wire *wire)
{
    return wire->written < wire->sent;
}

void wire_write(struct wire *wire)
{
    if (!wire_is_writing(wire))
        return;
    ssize_t count =
        write(tty_descriptor(), wire->output.data + wire->written, wire->sent - wire->written);
    if (count > 0)
        wire->written += (size_t)count;
    else if (errno != EAGAIN && errno != EINTR)
        wire->broken = true;
    if (wire->written == wire->output.size)
        empty(wire);
}

void wire_hear_reply(struct wire *wire, double now)
{
    pacer_reply(&wire->pacer, now);
    tell_tty(wire, now);
}

void wire_withdraw(struct wire *wire)
{
    /* A query that never left gets no reply. */
    if (wire_is_writing(wire) && wire->pacer.flight_count > 0)
        wire->pacer.flight_count--;
    tell_tty(wire, clock_now());
    tty_restore();
    pacer_forget(&wire->pacer);
    empty(wire);
}
