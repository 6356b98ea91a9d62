#include "tui/terminal/terminal.h"

#include "base/arithmetic.h"
#include "base/clock.h"
#include "base/memory.h"
#include "tui/terminal/input.h"
#include "tui/terminal/pacer.h"
#include "tui/terminal/painter.h"
#include "tui/terminal/profile.h"
#include "tui/terminal/signals.h"
#include "tui/terminal/traffic.h"
#include "tui/terminal/tty.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { READ_SIZE = 4096, OWN_WATCHES = 2 };

/* Seconds. A first reply that has not come by then is not waited for on the way out. */
static const double first_reply_patience = 0.5;
static const double reply_patience = 2;

/* Seconds between tries at taking the terminal from the background. */
static const double take_interval = 0.1;

struct terminal {
    struct profile profile;
    int columns, rows;
    bool catching;
    bool must_take; /* the modes have yet to be set, or set again */
    double take_time;
    bool probed;
    bool must_reset; /* the screen has yet to be cleared, and EVENT_RESET given */
    int ending;      /* the signal number for EVENT_END, or 0 */
    bool ending_given;
    bool hung_up;

    struct input input;
    uint8_t bytes[READ_SIZE];
    size_t byte_count, bytes_fed;
    double read_time;
    bool readable;

    struct painter *painter;
    struct pacer pacer;
    struct traffic traffic;
    struct buffer output;
    size_t output_counted, output_written;
    bool fresh;   /* the painter has a frame of which nothing has gone out */
    bool awaited; /* terminal_ready() said no */
};

static void end(struct terminal *terminal, int signal_number)
{
    if (!terminal->ending)
        terminal->ending = signal_number;
}

static void lose(struct terminal *terminal)
{
    terminal->hung_up = true;
    end(terminal, SIGHUP);
}

/* Output. */

static bool is_writing(const struct terminal *terminal)
{
    return terminal->output_written < terminal->output_counted;
}

static void write_output(struct terminal *terminal)
{
    if (!is_writing(terminal))
        return;
    struct buffer *output = &terminal->output;
    ssize_t count = write(tty_descriptor(), output->data + terminal->output_written,
                          terminal->output_counted - terminal->output_written);
    if (count > 0)
        terminal->output_written += (size_t)count;
    else if (errno != EAGAIN && errno != EINTR)
        lose(terminal);
    if (terminal->output_written == output->size) {
        buffer_clear(output);
        terminal->output_written = terminal->output_counted = 0;
    }
}

static void tell_tty_of_replies(const struct terminal *terminal, double now)
{
    const struct pacer *pacer = &terminal->pacer;
    double patience = terminal->take_time + first_reply_patience - now;
    tty_expect(pacer->flight_count, pacer->answering ? reply_patience : patience);
}

/* Sends what has been appended to the output, with a query if the pacer wants one. */
static void send_output(struct terminal *terminal, double now)
{
    struct buffer *output = &terminal->output;
    if (pacer_send(&terminal->pacer, output->size - terminal->output_counted, now))
        buffer_put(output, TTY_STATUS_QUERY, strlen(TTY_STATUS_QUERY));
    terminal->output_counted = output->size;
    tell_tty_of_replies(terminal, now);
    write_output(terminal);
}

static double next_frame_time(const struct terminal *terminal)
{
    if (terminal->must_take || terminal->must_reset || terminal->ending || is_writing(terminal))
        return INFINITY;
    return pacer_next_time(&terminal->pacer);
}

static void paint(struct terminal *terminal)
{
    double now = clock_now();
    if (!painter_is_behind(terminal->painter) || now < next_frame_time(terminal))
        return;
    bool thrifty = terminal->traffic.congested && terminal->profile.style.unicode;
    painter_paint(terminal->painter, pacer_budget(&terminal->pacer), thrifty);
    if (terminal->output.size == 0)
        return;
    traffic_count(&terminal->traffic, terminal->output.size, pacer_capacity(&terminal->pacer),
                  terminal->fresh, now);
    terminal->fresh = false;
    send_output(terminal, now);
}

/* Taking the terminal and giving it back. */

static void take(struct terminal *terminal)
{
    signals_defer();
    if (!terminal->must_take || terminal->ending || signals_ending() ||
        !tty_take(&terminal->output))
        return;
    /* The screen is cleared next, in case the terminal prints a query that it does not know. */
    if (terminal->profile.worth_probing && !terminal->probed)
        buffer_put(&terminal->output, INPUT_COLOR_QUERY, strlen(INPUT_COLOR_QUERY));
    terminal->probed = true;
    terminal->must_take = false;
    terminal->must_reset = true;
    terminal->take_time = clock_now();
    send_output(terminal, terminal->take_time);
}

static void give_back(struct terminal *terminal)
{
    /* Output that never left is dropped, and its query with it. */
    struct pacer *pacer = &terminal->pacer;
    if (is_writing(terminal) && pacer->flight_count > 0)
        pacer->flight_count--;
    tell_tty_of_replies(terminal, clock_now());
    tty_restore();
    pacer_forget(pacer);
    buffer_clear(&terminal->output);
    terminal->output_written = terminal->output_counted = 0;
    terminal->input = (struct input){0};
    terminal->byte_count = terminal->bytes_fed = 0;
    terminal->must_take = true;
}

static void suspend(struct terminal *terminal, bool whole_job)
{
    give_back(terminal);
    signals_stop(whole_job);
}

static void reset(struct terminal *terminal)
{
    struct error error;
    terminal->must_reset = false;
    tty_size(&terminal->columns, &terminal->rows);
    if (!painter_reset(terminal->painter, terminal->columns, terminal->rows,
                       &terminal->profile.style, &error))
        end(terminal, SIGTERM); /* with no memory to draw in, save the world and go */
}

struct terminal *terminal_open(const struct terminal_options *options, struct error *error)
{
    struct terminal *terminal = memory_new(1, sizeof *terminal, error);
    if (!terminal)
        return NULL;
    struct profile *profile = &terminal->profile;
    terminal->catching = tty_open(error) &&
                         profile_detect(profile, options, tty_descriptor(), error) &&
                         signals_catch(error);
    if (terminal->catching)
        terminal->painter = painter_create(&terminal->output, error);
    if (!terminal->painter) {
        terminal_close(terminal);
        return NULL;
    }
    tty_size(&terminal->columns, &terminal->rows);
    pacer_start(&terminal->pacer, (struct pacer_options){options->frame_rate, options->bandwidth,
                                                         profile->remote, profile->multiplexed});
    terminal->must_take = true;
    return terminal;
}

void terminal_close(struct terminal *terminal)
{
    if (!terminal)
        return;
    give_back(terminal);
    painter_destroy(terminal->painter);
    if (terminal->catching)
        signals_release(terminal->ending == SIGHUP);
    tty_close();
    buffer_free(&terminal->output);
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
        lose(terminal);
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
        pacer_reply(&terminal->pacer, terminal->read_time);
        tell_tty_of_replies(terminal, terminal->read_time);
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
    end(terminal, signals_ending());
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

static bool has_event(const struct terminal *terminal)
{
    return (terminal->must_reset && !terminal->must_take && !terminal->ending) ||
           (terminal->ending && !terminal->ending_given) ||
           (terminal->bytes_fed < terminal->byte_count && !terminal->ending);
}

static double own_deadline(const struct terminal *terminal)
{
    if (has_event(terminal))
        return 0;
    if (terminal->ending)
        return INFINITY;
    if (terminal->must_take)
        return clock_now() + take_interval;
    double deadline = fmin(input_deadline(&terminal->input), traffic_deadline(&terminal->traffic));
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
         .events = (short)(POLLIN | (is_writing(terminal) ? POLLOUT : 0))},
        {.fd = signals_bell()->listen_fd, .events = POLLIN},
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
        write_output(terminal);
    if (watched[1].revents)
        bell_silence(signals_bell());
    if (ready >= 0 && !terminal->readable && now >= input_deadline(&terminal->input))
        input_expire(&terminal->input);
    if (now >= next_frame_time(terminal))
        terminal->awaited = false;
    traffic_review(&terminal->traffic, now);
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
    bool ascii = !profile->glyphs_chosen && !profile->style.unicode;
    if (few_colors && ascii)
        return "For a finer picture try --color 256 --unicode";
    if (few_colors)
        return "For more colours try --color 256";
    if (ascii)
        return "For a finer picture try --unicode";
    if (!terminal->traffic.congested || terminal->pacer.options.bandwidth > 0)
        return NULL;
    if (pacer_is_capped(&terminal->pacer))
        return "On a fast link, raise --bandwidth";
    return profile->remote ? "The link is slow; ssh -C helps" : NULL;
}

bool terminal_congested(const struct terminal *terminal)
{
    return terminal->traffic.congested;
}

struct link_figures terminal_figures(const struct terminal *terminal)
{
    double now = clock_now();
    return (struct link_figures){
        .frame_rate = traffic_frame_rate(&terminal->traffic, now),
        .byte_rate = traffic_byte_rate(&terminal->traffic, now),
        .lag = terminal->pacer.answering ? terminal->pacer.lag : 0,
        .capped = pacer_is_capped(&terminal->pacer),
    };
}
