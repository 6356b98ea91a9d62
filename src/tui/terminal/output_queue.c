#include "tui/terminal/output_queue.h"

#include "base/clock.h"
#include "tui/terminal/tty.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Seconds for which replies are awaited on the way out: from a terminal that answers, and, counted
 * from the first query, from one that has yet to. */
static const double reply_timeout = 2;
static const double first_reply_timeout = 0.5;

/* A crash may come at any time, so the tty always knows how many replies are outstanding. */
static void update_tty(const struct output_queue *queue, double now)
{
    const struct pacer *pacer = &queue->pacer;
    double timeout = queue->first_time + first_reply_timeout - now;
    tty_expect(pacer->query_count, pacer->answering ? reply_timeout : timeout);
}

static void empty(struct output_queue *queue)
{
    buffer_clear(&queue->output);
    queue->sent = queue->written = 0;
}

void output_queue_send(struct output_queue *queue, double now)
{
    if (queue->first_time == 0)
        queue->first_time = now;
    if (pacer_send(&queue->pacer, queue->output.size - queue->sent, now))
        buffer_put(&queue->output, TTY_STATUS_QUERY, strlen(TTY_STATUS_QUERY));
    queue->sent = queue->output.size;
    update_tty(queue, now);
    output_queue_write(queue);
}

bool output_queue_is_writing(const struct output_queue *queue)
{
    return queue->written < queue->sent;
}

void output_queue_write(struct output_queue *queue)
{
    if (!output_queue_is_writing(queue))
        return;
    ssize_t count =
        write(tty_descriptor(), queue->output.data + queue->written, queue->sent - queue->written);
    if (count > 0)
        queue->written += (size_t)count;
    else if (errno != EAGAIN && errno != EINTR)
        queue->broken = true;
    if (queue->written == queue->output.size)
        empty(queue);
}

void output_queue_note_reply(struct output_queue *queue, double now)
{
    pacer_reply(&queue->pacer, now);
    update_tty(queue, now);
}

void output_queue_abandon(struct output_queue *queue)
{
    /* A query that never left gets no reply. */
    if (output_queue_is_writing(queue) && queue->pacer.query_count > 0)
        queue->pacer.query_count--;
    update_tty(queue, clock_now());
    tty_restore();
    pacer_forget(&queue->pacer);
    empty(queue);
}
