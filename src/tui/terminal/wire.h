/* The way out to the terminal: bytes are queued, paced, counted, and written without blocking. */
#ifndef SILT_TUI_TERMINAL_WIRE_H
#define SILT_TUI_TERMINAL_WIRE_H

#include "base/buffer.h"
#include "tui/terminal/pacer.h"
#include "tui/terminal/traffic.h"

/* Starts zeroed, but for its pacer. */
struct wire {
    struct buffer output; /* append to it, and then send */
    size_t sent, written; /* how much of it has been sent, and how much of that has left */
    struct pacer pacer;
    struct traffic traffic;
    double first_time; /* of sending */
    bool broken;
};

/* Sends what has been appended, with a query if the pacer wants one. */
void wire_send(struct wire *wire, double now);

/* While it is writing, call wire_write() whenever the terminal can take more. */
bool wire_is_writing(const struct wire *wire);
void wire_write(struct wire *wire);

void wire_hear_reply(struct wire *wire, double now);

/* Drops what has not left, and restores the terminal. */
void wire_withdraw(struct wire *wire);

#endif
