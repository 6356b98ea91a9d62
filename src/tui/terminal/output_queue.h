/* The bytes on their way to the terminal: queued, paced, counted, and written without blocking. */
#ifndef SILT_TUI_TERMINAL_OUTPUT_QUEUE_H
#define SILT_TUI_TERMINAL_OUTPUT_QUEUE_H

#include "base/buffer.h"
#include "tui/terminal/link_monitor.h"
#include "tui/terminal/pacer.h"

/* Starts zeroed, but for its pacer. */
struct output_queue {
    struct buffer output; /* append to it, and then send */
    size_t sent, written; /* how much of it has been sent, and how much of that has left */
    struct pacer pacer;
    struct link_monitor monitor;
    double first_time; /* of sending */
    bool broken;
};

/* Sends what has been appended, with a query if the pacer wants one. */
void output_queue_send(struct output_queue *queue, double now);

/* While it is writing, call output_queue_write() whenever the terminal can take more. */
bool output_queue_is_writing(const struct output_queue *queue);
void output_queue_write(struct output_queue *queue);

void output_queue_note_reply(struct output_queue *queue, double now);

/* Drops what has not left, and restores the terminal. */
void output_queue_abandon(struct output_queue *queue);

#endif
