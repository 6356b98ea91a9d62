#include "runner/live.h"

#include "base/clock.h"
#include "base/memory.h"
#include "base/thread.h"
#include "runner/pace.h"
#include "runner/sights.h"
#include "scene/command.h"

#include <math.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TICK_RATE 60.0
#define LONG_STEP_SECONDS 0.05

/* Of each turn of the loop, at most this goes to the control stream, so a flood delays no key. */
#define CONTROL_SECONDS 0.004

/* Notices that wait for the screen. In a flood of errors the oldest give way. */
enum { NOTICE_LIMIT = 16 };

enum order_kind { ORDER_COMMAND, ORDER_PAUSE, ORDER_RESUME, ORDER_OPEN, ORDER_FILM, ORDER_LEAVE };

struct order {
    struct order *next;
    enum order_kind kind;
    int fit[2];
    char text[]; /* empty for a restart, and for the end of a film */
};

struct live {
    pthread_t thread;
    struct bell bell;
    const struct bell *sight_bell, *notice_bell;
    uint64_t orders_given; /* the ordering thread's */

    pthread_mutex_t lock; /* over this group */
    struct order *first_order, **last_link;
    struct wish wish;
    bool has_new_wish;
    bool is_stopping;
    struct notice notices[NOTICE_LIMIT];
    unsigned notices_given, notices_taken;

    struct runner *runner; /* from here on, the simulation thread's */
    struct notifier outer_notifier;
    struct sights sights;
    struct pace pace;
    struct demand demand;
    uint64_t opening;
    uint64_t orders_done;
    bool is_paused;
    bool is_over;
    bool control_has_more;
    bool keeps_up; /* the last steps were not long ones */
};

static void give_notice(struct live *live, enum notice_kind kind, const char *text)
{
    pthread_mutex_lock(&live->lock);
    const struct notice *last = &live->notices[(live->notices_given - 1) % NOTICE_LIMIT];
    bool is_quitting = live->notices_given != live->notices_taken && last->kind == NOTICE_QUIT;
    if (!is_quitting) {
        live->notices_taken += live->notices_given - live->notices_taken == NOTICE_LIMIT;
        struct notice *notice = &live->notices[live->notices_given++ % NOTICE_LIMIT];
        notice->kind = kind;
        text_copy(notice->text, sizeof notice->text, text);
    }
    pthread_mutex_unlock(&live->lock);
    bell_ring(live->notice_bell);
}

static void remark(void *context, const char *text)
{
    give_notice(context, NOTICE_REMARK, text);
}

static void complain(struct live *live, const struct error *error)
{
    give_notice(live, NOTICE_ERROR, error->text);
}

static bool reopen(struct live *live, const struct order *order, struct error *error)
{
    const struct world *before = runner_world(live->runner);
    bool done = runner_reopen(live->runner, *order->text ? order->text : NULL, order->fit, error);
    if (runner_world(live->runner) != before) {
        live->opening++;
        live->is_paused = live->is_paused || text_ends_with(order->text, ".world");
        live->demand.steps = 0;
        live->sights.record_time = 0;
        pace_stop(&live->pace);
    }
    return done;
}

static bool carry_out(struct live *live, const struct order *order, struct error *error)
{
    switch (order->kind) {
    case ORDER_COMMAND:
        return runner_obey(live->runner, order->text, &live->demand, error);
    case ORDER_PAUSE:
    case ORDER_RESUME:
        /* Pausing a paused world again must not swallow a single step that is still owed. */
        if (live->is_paused != (order->kind == ORDER_PAUSE))
            live->demand.steps = 0;
        live->is_paused = order->kind == ORDER_PAUSE;
        return true;
    case ORDER_OPEN:
        return reopen(live, order, error);
    case ORDER_FILM:
        return runner_film(live->runner, *order->text ? order->text : NULL, error);
    case ORDER_LEAVE:
        live->demand.quit = runner_save_now(live->runner, error);
        return live->demand.quit;
    }
    return true;
}

/* Returns whether the thread is to go on. */
static bool take_orders(struct live *live)
{
    pthread_mutex_lock(&live->lock);
    struct order *order = live->first_order;
    live->first_order = NULL;
    live->last_link = &live->first_order;
    if (order || live->has_new_wish)
        sights_note_change(&live->sights, true);
    live->sights.wish = live->wish;
    live->has_new_wish = false;
    bool is_stopping = live->is_stopping;
    pthread_mutex_unlock(&live->lock);

    for (struct order *next; order; order = next, live->orders_done++) {
        struct error error;
        if (!carry_out(live, order, &error))
            complain(live, &error);
        next = order->next;
        free(order);
    }
    return !is_stopping;
}

/* The lines after a `step` wait until it is done. */
static bool control_may_speak(const struct live *live)
{
    return runner_control(live->runner) && live->demand.steps == 0 && !live->is_over;
}

static void follow_control(struct live *live)
{
    struct control *control = runner_control(live->runner);
    double deadline = clock_now() + CONTROL_SECONDS;
    while (control_may_speak(live) && !live->demand.quit && clock_now() < deadline) {
        struct error error;
        const char *line;
        enum control_event event = control_next(control, &line, &error);
        live->control_has_more = event == CONTROL_LINE || event == CONTROL_ERROR;
        if (!live->control_has_more)
            return;
        sights_note_change(&live->sights, false);
        if (event == CONTROL_ERROR || !runner_obey(live->runner, line, &live->demand, &error)) {
            control_locate(control, &error);
            complain(live, &error);
        }
    }
}

static double tick_seconds(const struct live *live)
{
    return 1 / fmax(TICK_RATE, live->sights.wish.frame_rate);
}

/* An idle world is left alone, unless the run is to end at some step. */
static void keep_pace(struct live *live)
{
    struct world_summary summary;
    world_summarise(runner_world(live->runner), &summary);
    bool may_idle = summary.idle && runner_last_step(live->runner) == WORLD_NEVER;
    if (!live->is_paused && !live->is_over && !may_idle) {
        pace_advance(&live->pace, clock_now(), summary.speed, tick_seconds(live));
    } else if (live->pace.is_running) {
        pace_stop(&live->pace);
        sights_note_change(&live->sights, false);
    }
}

static bool take_steps(struct live *live, struct error *error)
{
    double deadline = clock_now() + tick_seconds(live);
    while (!live->demand.quit && !live->is_over && clock_now() < deadline) {
        live->demand.quit = runner_is_finished(live->runner);
        if (live->demand.quit)
            break;
        if (live->demand.steps > 0)
            live->demand.steps--;
        else if (!pace_take(&live->pace))
            break;
        if (!runner_step(live->runner, error))
            return false;
        sights_note_change(&live->sights, false);
    }
    live->keeps_up = clock_now() < deadline + LONG_STEP_SECONDS;
    return live->pace.is_running || runner_publish(live->runner, error);
}

static void show(struct live *live)
{
    struct sight *sight = mailbox_draft(&live->sights.mailbox);
    struct error error;
    if (!sights_draft(&live->sights, runner_world(live->runner), live->opening, &error)) {
        complain(live, &error);
        return;
    }
    text_copy(sight->scene, sizeof sight->scene, runner_scene(live->runner));
    sight->orders_done = live->orders_done;
    sight->paused = live->is_paused;
    sight->filming = runner_is_filming(live->runner);
    sight->slow = live->pace.is_slow;
    sight->rate = live->pace.rate;
    mailbox_post(&live->sights.mailbox);
    bell_ring(live->sight_bell);
}

static void rest_until(struct live *live, double deadline)
{
    bool listens = control_may_speak(live);
    if (live->pace.is_running)
        deadline = fmin(deadline, live->pace.owed >= 1 ? 0 : live->pace.tick_time);
    if ((live->demand.steps > 0 && !live->is_over) || (listens && live->control_has_more))
        deadline = 0;
    struct pollfd waits[] = {
        {.fd = live->bell.listen_fd, .events = POLLIN},
        {.fd = listens ? control_descriptor(runner_control(live->runner)) : -1, .events = POLLIN},
    };
    if (poll(waits, COUNT_OF(waits), clock_timeout(deadline)) > 0 && waits[0].revents)
        bell_silence(&live->bell);
}

static void *simulate(void *context)
{
    struct live *live = context;
    while (take_orders(live)) {
        struct error error;
        double chore_time;
        follow_control(live);
        keep_pace(live);
        /* What the user did must not wait for a step that may take a second. */
        if (!live->keeps_up && live->sights.is_stale)
            show(live);
        if (!take_steps(live, &error)) {
            complain(live, &error);
            live->is_paused = true;
            live->demand.steps = 0;
            sights_note_change(&live->sights, true);
        }
        if (live->demand.quit && !live->is_over) {
            live->is_over = true;
            give_notice(live, NOTICE_QUIT, "");
        }
        if (!runner_tend(live->runner, &chore_time, &error))
            complain(live, &error);
        if (clock_now() >= sights_deadline(&live->sights))
            show(live);
        rest_until(live, fmin(chore_time, sights_deadline(&live->sights)));
    }
    return NULL;
}

static void release(struct live *live)
{
    runner_redirect(live->runner, live->outer_notifier);
    sights_free(&live->sights);
    pthread_mutex_destroy(&live->lock);
    bell_close(&live->bell);
    free(live);
}

struct live *live_start(struct runner *runner, bool paused, const struct bell *sight_bell,
                        const struct bell *notice_bell, struct error *error)
{
    struct live *live = memory_new(1, sizeof *live, error);
    if (!live)
        return NULL;
    live->runner = runner;
    live->is_paused = paused;
    live->opening = 1;
    live->sight_bell = sight_bell;
    live->notice_bell = notice_bell;
    live->last_link = &live->first_order;
    live->outer_notifier = runner_redirect(runner, (struct notifier){remark, live});
    sights_init(&live->sights);
    pthread_mutex_init(&live->lock, NULL);
    if (bell_open(&live->bell, error) && thread_start(&live->thread, simulate, live, error))
        return live;
    release(live);
    return NULL;
}

void live_stop(struct live *live)
{
    pthread_mutex_lock(&live->lock);
    live->is_stopping = true;
    pthread_mutex_unlock(&live->lock);
    bell_ring(&live->bell);
    pthread_join(live->thread, NULL);
    release(live);
}

static uint64_t give_order(struct live *live, enum order_kind kind, const char *text,
                           const int fit[2])
{
    struct error error;
    size_t size = strlen(text) + 1;
    struct order *order = memory_new(1, sizeof *order + size, &error);
    if (!order) {
        complain(live, &error);
        return live->orders_given;
    }
    order->kind = kind;
    memcpy(order->text, text, size);
    if (fit)
        memcpy(order->fit, fit, sizeof order->fit);

    pthread_mutex_lock(&live->lock);
    *live->last_link = order;
    live->last_link = &order->next;
    pthread_mutex_unlock(&live->lock);
    bell_ring(&live->bell);
    return ++live->orders_given;
}

uint64_t live_command(struct live *live, const char *format, ...)
{
    char line[2 * COMMAND_SIZE]; /* so that what is cut short is also refused as too long */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    return give_order(live, ORDER_COMMAND, line, NULL);
}

uint64_t live_pause(struct live *live, bool paused)
{
    return give_order(live, paused ? ORDER_PAUSE : ORDER_RESUME, "", NULL);
}

uint64_t live_restart(struct live *live)
{
    return give_order(live, ORDER_OPEN, "", NULL);
}

uint64_t live_open(struct live *live, const char *scene, const int fit[2])
{
    return give_order(live, ORDER_OPEN, scene, fit);
}

uint64_t live_film(struct live *live, const char *path)
{
    return give_order(live, ORDER_FILM, path ? path : "", NULL);
}

uint64_t live_leave(struct live *live)
{
    return give_order(live, ORDER_LEAVE, "", NULL);
}

void live_wish(struct live *live, const struct wish *wish)
{
    pthread_mutex_lock(&live->lock);
    live->wish = *wish;
    live->has_new_wish = true;
    pthread_mutex_unlock(&live->lock);
    bell_ring(&live->bell);
}

const struct sight *live_take_sight(struct live *live)
{
    return mailbox_take(&live->sights.mailbox);
}

bool live_take_notice(struct live *live, struct notice *notice)
{
    pthread_mutex_lock(&live->lock);
    bool has_notice = live->notices_taken != live->notices_given;
    if (has_notice)
        *notice = live->notices[live->notices_taken++ % NOTICE_LIMIT];
    pthread_mutex_unlock(&live->lock);
    return has_notice;
}
