#include "tui/terminal/terminal.h"

#include "base/arithmetic.h"
#include "base/clock.h"
#include "base/memory.h"
#include "tui/terminal/input.h"
#include "tui/terminal/painter.h"
#include "tui/terminal/profile.h"
#include "tui/terminal/signals.h"
#include "tui/terminal/tty.h"
#include "tui/terminal/wire.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 4096, OWN_WATCHES = 2 };

/* Seconds between tries at taking the terminal from the background. */
static const double take_interval = 0.1;

struct terminal {
    struct profile profile;
    int columns, rows;
    bool has_signals;
    bool must_take; /* the modes have yet to be set, or set again */
    bool probed;
    bool must_reset; /* the screen has yet to be cleared, and EVENT_RESET given */
    int ending;      /* the signal number for EVENT_END, or 0 */
    bool ending_given;

    struct input input;
    uint8_t bytes[READ_SIZE];
    size_t byte_count, bytes_fed;
    double read_time;
    bool readable;

    struct painter *painter;
    struct wire wire;
    bool fresh;   /* the painter has a frame of which nothing has gone out */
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
        wire_is_writing(&terminal->wire))
        return INFINITY;
    return pacer_next_time(&terminal->wire.pacer);
}

static void paint(struct terminal *terminal)
{
    double now = clock_now();
    if (!painter_is_behind(terminal->painter) || now < next_frame_time(terminal))
        return;
    bool thrifty = terminal->wire.traffic.congested && terminal->profile.style.unicode;
    painter_paint(terminal->painter, pacer_budget(&terminal->wire.pacer), thrifty);
    if (terminal->wire.output.size == 0)
        return;
    traffic_count(&terminal->wire.traffic, terminal->wire.output.size,
                  pacer_capacity(&terminal->wire.pacer), terminal->fresh, now);
    terminal->fresh = false;
    wire_send(&terminal->wire, now);
}

/* Taking the terminal and giving it back. */

static void take(struct terminal *terminal)
{
    signals_catch();
    if (!terminal->must_take || terminal->ending || signals_ending() ||
        !tty_take(&terminal->wire.output))
        return;
    /* The screen is cleared next, in case the terminal prints a query that it does not know. */
    if (terminal->profile.worth_probing && !terminal->probed)
        buffer_put(&terminal->wire.output, INPUT_COLOR_QUERY, strlen(INPUT_COLOR_QUERY));
    terminal->probed = true;
    terminal->must_take = false;
    terminal->must_reset = true;
    wire_send(&terminal->wire, clock_now());
}

static void give_back(struct terminal *terminal)
{
    wire_withdraw(&terminal->wire);
    terminal->input = (struct input){0};
    terminal->byte_count = terminal->bytes_fed = 0;
    terminal->must_take = true;
}

static void suspend(struct terminal *terminal, bool whole_job)
{
    give_back(terminal);
    signals_stop(whole_job);
}

/* Short of memory, it makes do with a part of the screen. */
static void reset(struct terminal *terminal)
{
    struct error error;
    terminal->must_reset = false;
    tty_size(&terminal->columns, &terminal->rows);
    while (!painter_reset(terminal->painter, terminal->columns, terminal->rows,
                          &terminal->profile.style, &error)) {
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
    struct profile *profile = &terminal->profile;
    terminal->has_signals = tty_open(error) &&
                            profile_detect(profile, options, tty_descriptor(), error) &&
                            signals_open(error);
    if (terminal->has_signals) {
        /* ncurses takes over the signals that it finds unhandled as it starts. */
        signals_catch();
        terminal->painter = painter_create(&terminal->wire.output, error);
        signals_release();
    }
    if (!terminal->painter) {
        terminal_close(terminal);
        return NULL;
    }
    tty_size(&terminal->columns, &terminal->rows);
    pacer_start(&terminal->wire.pacer,
                (struct pacer_options){options->frame_rate, options->bandwidth, profile->remote,
                                       profile->multiplexed});
    terminal->must_take = true;
    return terminal;
}

void terminal_close(struct terminal *terminal)
{
    if (!terminal)
        return;
    give_back(terminal);
    painter_destroy(terminal->painter);
    if (terminal->has_signals)
        signals_close(terminal->ending == SIGHUP);
    tty_close();
    buffer_free(&terminal->wire.output);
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
    while (!input_take(&terminal->input, token)) {
        if (terminal->bytes_fed == terminal->byte_count && !read_input(terminal))
            return false;
        input_feed(&terminal->input, terminal->bytes[terminal->bytes_fed++], terminal->read_time);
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
static bool digest(struct terminal *terminal, struct token *token)
{
    if (token->kind == TOKEN_STATUS) {
        wire_hear_reply(&terminal->wire, terminal->read_time);
    } else if (token->kind == TOKEN_TRUE_COLOR && terminal->profile.worth_probing) {
        terminal->profile.style.depth = COLOR_DEPTH_TRUE;
        terminal->profile.worth_probing = false;
        terminal->must_reset = true;
    }
    struct mouse *mouse = &token->event.mouse;
    mouse->column = min_int(mouse->column, terminal->columns - 1);
    mouse->row = min_int(mouse->row, terminal->rows - 1);
    return token->kind == TOKEN_EVENT && !intercept_key(terminal, &token->event);
}

static void attend_to_signals(struct terminal *terminal)
{
    unsigned news = signals_take_news();
    if (news & NEWS_SUSPEND)
        suspend(terminal, false);
    terminal->must_take |= (news & NEWS_CONTINUED) != 0;
    terminal->must_reset |= (news & NEWS_RESIZED) != 0;
    end(terminal, terminal->wire.broken ? SIGHUP : signals_ending());
    take(terminal);
}

/* The events that do not come from input. */
static bool next_own_event(struct terminal *terminal, struct event *event)
{
    attend_to_signals(terminal);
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
        if (digest(terminal, &token)) {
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
    if (terminal->wire.broken || terminal->must_reset || terminal->bytes_fed < terminal->byte_count)
        return 0;
    double deadline =
        fmin(input_deadline(&terminal->input), traffic_deadline(&terminal->wire.traffic));
    if (terminal->awaited || painter_is_behind(terminal->painter))
        deadline = fmin(deadline, next_frame_time(terminal));
    return deadline;
}

void terminal_wait(struct terminal *terminal, struct pollfd *others, int count, double deadline)
{
    assert(count <= TERMINAL_WATCH_LIMIT);
    take(terminal);
    /* Leftovers must not take the turn of a newer frame. */
    if (!terminal->awaited)
        paint(terminal);

    struct pollfd watched[OWN_WATCHES + TERMINAL_WATCH_LIMIT] = {
        {.fd = terminal->must_take || terminal->ending ? -1 : tty_descriptor(),
         .events = (short)(POLLIN | (wire_is_writing(&terminal->wire) ? POLLOUT : 0))},
        {.fd = signals_wakeup()->read_fd, .events = POLLIN},
    };
    for (int i = 0; i < count; i++)
        watched[OWN_WATCHES + i] = (struct pollfd){others[i].fd, others[i].events};
    deadline = fmin(deadline, own_deadline(terminal));
    int ready = poll(watched, (nfds_t)OWN_WATCHES + (nfds_t)count, clock_timeout(deadline));
    for (int i = 0; i < count; i++)
        others[i].revents = watched[OWN_WATCHES + i].revents;

    double now = clock_now();
    terminal->readable = (watched[0].revents & ~POLLOUT) != 0;
    if (watched[0].revents & POLLOUT)
        wire_write(&terminal->wire);
    if (watched[1].revents)
        wakeup_fd_clear(signals_wakeup());
    if (ready >= 0 && !terminal->readable && now >= input_deadline(&terminal->input))
        input_expire(&terminal->input);
    if (now >= next_frame_time(terminal))
        terminal->awaited = false;
    traffic_review(&terminal->wire.traffic, now);
}

bool terminal_ready(struct terminal *terminal)
{
    terminal->awaited = clock_now() < next_frame_time(terminal);
    return !terminal->awaited;
}

void terminal_draw(struct terminal *terminal, const struct frame *frame)
{
    if (!tty_is_taken() || terminal->must_reset || terminal->ending)
        return;
    terminal->fresh |= painter_take(terminal->painter, frame);
    paint(terminal);
}

/* What the caller may ask. */

int terminal_columns(const struct terminal *terminal)
{
    return terminal->columns;
}

int terminal_rows(const struct terminal *terminal)
{
    return terminal->rows;
}

struct glyph_style terminal_style(const struct terminal *terminal)
{
    return terminal->profile.style;
}

const char *terminal_hint(const struct terminal *terminal)
{
    const struct profile *profile = &terminal->profile;
    bool few_colors = !profile->depth_chosen && profile->style.depth < COLOR_DEPTH_256;
    bool ascii = !profile->glyphs_settled && !profile->style.unicode;
    if (few_colors && ascii)
        return "For a finer picture try --color 256 --unicode";
    if (few_colors)
        return "For more colours try --color 256";
    if (ascii)
        return "For a finer picture try --unicode";
    if (!terminal->wire.traffic.congested || terminal->wire.pacer.options.bandwidth > 0)
        return NULL;
    if (pacer_is_capped(&terminal->wire.pacer))
        return "On a fast link, raise --bandwidth";
    return profile->remote ? "The link is slow; ssh -C helps" : NULL;
}

bool terminal_congested(const struct terminal *terminal)
{
    return terminal->wire.traffic.congested;
}

struct link_figures terminal_figures(const struct terminal *terminal)
{
    double now = clock_now();
    return (struct link_figures){
        .frame_rate = traffic_frame_rate(&terminal->wire.traffic, now),
        .byte_rate = traffic_byte_rate(&terminal->wire.traffic, now),
        .lag = terminal->wire.pacer.answering ? terminal->wire.pacer.lag : 0,
        .capped = pacer_is_capped(&terminal->wire.pacer),
    };
}
