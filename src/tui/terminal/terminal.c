#include "tui/terminal/terminal.h"

#include "base/arithmetic.h"
#include "base/clock.h"
#include "base/memory.h"
#include "tui/terminal/input_parser.h"
#include "tui/terminal/output_queue.h"
#include "tui/terminal/signals.h"
#include "tui/terminal/tty.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 4096 };

/* Seconds between tries at taking the terminal from the background. */
static const double take_interval = 0.1;

struct terminal {
    struct capabilities capabilities;
    int columns, rows;
    bool has_signals;
    bool must_take; /* the modes have yet to be set, or set again */
    bool probed;
    bool must_reset; /* the screen has yet to be cleared, and EVENT_RESET given */
    int ending;      /* the signal number for EVENT_END, or 0 */
    bool ending_given;

    struct input_parser input;
    uint8_t bytes[READ_SIZE];
    size_t byte_count, bytes_fed;
    double read_time;
    bool readable;

    struct screen_diff *diff;
    struct output_queue queue;
    bool fresh;   /* the diff has a frame of which nothing has gone out */
    bool awaited; /* terminal_ready() said no */
};

static void end(struct terminal *terminal, int signal_number)
{
    if (!terminal->ending)
        terminal->ending = signal_number;
}

/* Output. */

static double next_frame_time(const struct terminal *terminal)
{
    if (terminal->must_take || terminal->must_reset || terminal->ending ||
        output_queue_is_writing(&terminal->queue))
        return INFINITY;
    return pacer_next_time(&terminal->queue.pacer);
}

static void write_frame(struct terminal *terminal)
{
    double now = clock_now();
    if (!screen_diff_is_pending(terminal->diff) || now < next_frame_time(terminal))
        return;
    bool full_blocks = terminal->queue.monitor.congested && terminal->capabilities.style.unicode;
    screen_diff_write(terminal->diff, pacer_budget(&terminal->queue.pacer), full_blocks);
    if (terminal->queue.output.size == 0)
        return;
    link_monitor_count(&terminal->queue.monitor, terminal->queue.output.size,
                       pacer_capacity(&terminal->queue.pacer), terminal->fresh, now);
    terminal->fresh = false;
    output_queue_send(&terminal->queue, now);
}

/* Taking and releasing the terminal. */

static void take(struct terminal *terminal)
{
    signals_catch();
    if (!terminal->must_take || terminal->ending || signals_ending() ||
        !tty_take(&terminal->queue.output))
        return;
    /* The screen is cleared next, in case the terminal prints a query that it does not know. */
    if (terminal->capabilities.worth_probing && !terminal->probed)
        buffer_put(&terminal->queue.output, INPUT_COLOR_QUERY, strlen(INPUT_COLOR_QUERY));
    terminal->probed = true;
    terminal->must_take = false;
    terminal->must_reset = true;
    output_queue_send(&terminal->queue, clock_now());
}

static void release(struct terminal *terminal)
{
    output_queue_abandon(&terminal->queue);
    terminal->input = (struct input_parser){0};
    terminal->byte_count = terminal->bytes_fed = 0;
    terminal->must_take = true;
}

static void suspend(struct terminal *terminal, bool whole_job)
{
    release(terminal);
    signals_stop(whole_job);
}

/* If memory runs out, only a part of the screen is used. */
static void reset(struct terminal *terminal)
{
    struct error error;
    terminal->must_reset = false;
    tty_size(&terminal->columns, &terminal->rows);
    while (!screen_diff_reset(terminal->diff, terminal->columns, terminal->rows,
                              &terminal->capabilities.style, &error)) {
        if (terminal->columns * terminal->rows == 1)
            abort();
        terminal->columns = divide_up(terminal->columns, 2);
        terminal->rows = divide_up(terminal->rows, 2);
    }
}

struct terminal *terminal_open(const struct terminal_options *options, struct error *error)
{
    struct terminal *terminal = memory_new(1, sizeof *terminal, error);
    if (!terminal)
        return NULL;
    struct capabilities *capabilities = &terminal->capabilities;
    terminal->has_signals = tty_open(error) &&
                            capabilities_detect(capabilities, options, tty_descriptor(), error) &&
                            signals_open(error);
    if (terminal->has_signals) {
        /* ncurses takes over the signals that it finds unhandled as it starts. */
        signals_catch();
        terminal->diff = screen_diff_create(&terminal->queue.output, error);
        signals_release();
    }
    if (!terminal->diff) {
        terminal_close(terminal);
        return NULL;
    }
    tty_size(&terminal->columns, &terminal->rows);
    pacer_start(&terminal->queue.pacer,
                (struct pacer_options){options->frame_rate, options->bandwidth,
                                       capabilities->remote, capabilities->multiplexed});
    terminal->must_take = true;
    return terminal;
}

void terminal_catch_signals(struct terminal *terminal)
{
    (void)terminal;
    signals_catch();
}

void terminal_close(struct terminal *terminal)
{
    if (!terminal)
        return;
    release(terminal);
    screen_diff_destroy(terminal->diff);
    if (terminal->has_signals)
        signals_close(terminal->ending == SIGHUP);
    tty_close();
    buffer_free(&terminal->queue.output);
    free(terminal);
}

/* Input. */

static bool read_input(struct terminal *terminal)
{
    if (!terminal->readable || terminal->must_take)
        return false;
    terminal->readable = false;
    ssize_t count = read(tty_descriptor(), terminal->bytes, sizeof terminal->bytes);
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR))
        end(terminal, SIGHUP);
    terminal->byte_count = count > 0 ? (size_t)count : 0;
    terminal->bytes_fed = 0;
    terminal->read_time = clock_now();
    return count > 0;
}

static bool next_token(struct terminal *terminal, struct token *token)
{
    while (!input_parser_take(&terminal->input, token)) {
        if (terminal->bytes_fed == terminal->byte_count && !read_input(terminal))
            return false;
        input_parser_feed(&terminal->input, terminal->bytes[terminal->bytes_fed++],
                          terminal->read_time);
    }
    return true;
}

/* Acts on the keys that a terminal driver would, and on Ctrl-L. */
static bool intercept_key(struct terminal *terminal, const struct event *event)
{
    if (event->kind != EVENT_KEY || event->modifiers != MODIFIER_CONTROL)
        return false;
    if (event->key == 'c' || event->key == '\\')
        end(terminal, event->key == 'c' ? SIGINT : SIGQUIT);
    else if (event->key == 'z')
        suspend(terminal, true);
    else if (event->key == 'l')
        terminal->must_take = true;
    else
        return false;
    return true;
}

/* Returns whether the token is the caller's. */
static bool filter_token(struct terminal *terminal, struct token *token)
{
    if (token->kind == TOKEN_STATUS) {
        output_queue_note_reply(&terminal->queue, terminal->read_time);
    } else if (token->kind == TOKEN_TRUE_COLOR && terminal->capabilities.worth_probing) {
        terminal->capabilities.style.depth = COLOR_DEPTH_TRUE;
        terminal->capabilities.worth_probing = false;
        terminal->must_reset = true;
    }
    struct mouse *mouse = &token->event.mouse;
    mouse->column = min_int(mouse->column, terminal->columns - 1);
    mouse->row = min_int(mouse->row, terminal->rows - 1);
    return token->kind == TOKEN_EVENT && !intercept_key(terminal, &token->event);
}

static void handle_signals(struct terminal *terminal)
{
    unsigned flags = signals_take_flags();
    if (flags & SIGNAL_SUSPEND)
        suspend(terminal, false);
    terminal->must_take |= (flags & SIGNAL_CONTINUED) != 0;
    terminal->must_reset |= (flags & SIGNAL_RESIZED) != 0;
    end(terminal, terminal->queue.broken ? SIGHUP : signals_ending());
    take(terminal);
}

/* The events that do not come from input. */
static bool next_own_event(struct terminal *terminal, struct event *event)
{
    handle_signals(terminal);
    if (terminal->must_reset && !terminal->must_take && !terminal->ending) {
        reset(terminal);
        *event = (struct event){.kind = EVENT_RESET};
        return true;
    }
    if (!terminal->ending || terminal->ending_given)
        return false;
    terminal->ending_given = true;
    *event = (struct event){.kind = EVENT_END, .signal_number = terminal->ending};
    return true;
}

bool terminal_next_event(struct terminal *terminal, struct event *event)
{
    struct token token;
    while (!next_own_event(terminal, event)) {
        if (terminal->ending || !next_token(terminal, &token))
            return terminal->ending && next_own_event(terminal, event);
        if (filter_token(terminal, &token)) {
            *event = token.event;
            break;
        }
    }
    return true;
}

/* Waiting and drawing. */

static double own_deadline(const struct terminal *terminal)
{
    if (terminal->ending)
        return terminal->ending_given ? INFINITY : 0;
    if (terminal->must_take)
        return clock_now() + take_interval;
    if (terminal->queue.broken || terminal->must_reset ||
        terminal->bytes_fed < terminal->byte_count)
        return 0;
    double deadline = fmin(input_parser_deadline(&terminal->input),
                           link_monitor_deadline(&terminal->queue.monitor));
    if (terminal->awaited || screen_diff_is_pending(terminal->diff))
        deadline = fmin(deadline, next_frame_time(terminal));
    return deadline;
}

void terminal_wait(struct terminal *terminal, int other, double deadline)
{
    take(terminal);
    /* The rest of an old frame must not delay a newer one that is waiting. */
    if (!terminal->awaited)
        write_frame(terminal);

    struct pollfd watched[] = {
        {.fd = terminal->must_take || terminal->ending ? -1 : tty_descriptor(),
         .events = (short)(POLLIN | (output_queue_is_writing(&terminal->queue) ? POLLOUT : 0))},
        {.fd = signals_wakeup()->read_fd, .events = POLLIN},
        {.fd = other, .events = POLLIN},
    };
    deadline = fmin(deadline, own_deadline(terminal));
    int ready = poll(watched, COUNT_OF(watched), clock_timeout(deadline));

    double now = clock_now();
    terminal->readable = (watched[0].revents & ~POLLOUT) != 0;
    if (watched[0].revents & POLLOUT)
        output_queue_write(&terminal->queue);
    if (watched[1].revents)
        wakeup_fd_clear(signals_wakeup());
    if (ready >= 0 && !terminal->readable && now >= input_parser_deadline(&terminal->input))
        input_parser_expire(&terminal->input);
    if (now >= next_frame_time(terminal))
        terminal->awaited = false;
    link_monitor_update(&terminal->queue.monitor, now);
}

bool terminal_ready(struct terminal *terminal)
{
    terminal->awaited = clock_now() < next_frame_time(terminal);
    return !terminal->awaited;
}

void terminal_draw(struct terminal *terminal, const struct screen_frame *frame)
{
    if (!tty_is_taken() || terminal->must_reset || terminal->ending)
        return;
    terminal->fresh |= screen_diff_set_frame(terminal->diff, frame);
    write_frame(terminal);
}

static const char *hint(const struct terminal *terminal)
{
    const struct capabilities *capabilities = &terminal->capabilities;
    bool few_colors = !capabilities->depth_chosen && capabilities->style.depth < COLOR_DEPTH_256;
    bool ascii = !capabilities->glyphs_settled && !capabilities->style.unicode;
    if (few_colors && ascii)
        return "For a finer picture try --color 256 --unicode";
    if (few_colors)
        return "For more colours try --color 256";
    if (ascii)
        return "For a finer picture try --unicode";
    if (!terminal->queue.monitor.congested || terminal->queue.pacer.options.bandwidth > 0)
        return NULL;
    if (pacer_is_capped(&terminal->queue.pacer))
        return "On a fast link, raise --bandwidth";
    return capabilities->remote ? "The link is slow; ssh -C helps" : NULL;
}

struct terminal_info terminal_describe(const struct terminal *terminal)
{
    const struct output_queue *queue = &terminal->queue;
    double now = clock_now();
    return (struct terminal_info){
        .columns = terminal->columns,
        .rows = terminal->rows,
        .style = terminal->capabilities.style,
        .shape = terminal->capabilities.shape,
        .hint = hint(terminal),
        .frame_rate = link_monitor_frame_rate(&queue->monitor, now),
        .byte_rate = link_monitor_byte_rate(&queue->monitor, now),
        .lag = queue->pacer.answering ? queue->pacer.lag : 0,
        .capped = pacer_is_capped(&queue->pacer),
        .congested = queue->monitor.congested,
    };
}
