/* The main thread of `silt play`: it starts the other two, and then moves events, notices and
 * frame_mailbox along. It sleeps whenever nothing has happened. */
#include "tui/play.h"

#include "base/memory.h"
#include "tui/app.h"
#include "tui/input.h"
#include "tui/terminal/terminal.h"

#include <poll.h>
#include <stdlib.h>

/* The wakeups ring for the render thread's work, and for all that the main thread awaits. */
enum { WAKEUP_RENDER, WAKEUP_MAIN, WAKEUP_COUNT };

struct session {
    struct config config;
    struct runner_options runner_options;
    struct runner *runner;
    struct notifier outer_notifier; /* for when the screen has been given back */
    struct wakeup_fd wakeups[WAKEUP_COUNT];
    int wakeup_count;
    struct render_thread *thread;
    struct render_params params; /* the last one ordered */
    bool needs_frame;
    struct app app;
};

static void post_render_params(struct session *session)
{
    if (session->app.frame)
        viewport_send(&session->app);
    struct render_params params = app_render_params(&session->app);
    params.frame_rate = session->config.terminal.frame_rate;
    if (params.flat && !session->params.flat)
        notes_advise_on_link(&session->app);
    if (!render_params_equal(&params, &session->params))
        render_thread_set_params(session->thread, &params);
    session->params = params;
}

static void take_notices(struct session *session)
{
    struct app *app = &session->app;
    for (struct notice notice; live_take_notice(app->live, &notice);) {
        session->needs_frame = true;
        if (notice.kind == NOTICE_QUIT)
            app->presence = GONE;
        else if (notice.kind == NOTICE_ERROR)
            notes_complain(app, notice.text);
        else
            notes_say(app, "%s", notice.text);
        if (notice.kind == NOTICE_ERROR && app->presence == LEAVING)
            app->presence = LEAVING_UNSAVED;
    }
}

static bool take_picture(struct session *session, struct error *error)
{
    const struct rendered_frame *picture = render_thread_take(session->thread);
    if (!picture)
        return true;
    if (picture->failure.kind != ERROR_NONE) {
        *error = picture->failure;
        return false;
    }
    app_see(&session->app, picture);
    session->needs_frame = true;
    return true;
}

/* Events wait for the first picture, since tools and panels act on what is shown. */
static bool take_events(struct session *session, struct error *error)
{
    struct app *app = &session->app;
    struct event event;
    while (app->frame && app->presence != GONE && terminal_next_event(app->terminal, &event)) {
        /* A click that is typed ahead must find the buttons that the keys before it left. */
        bool is_click = event.kind == EVENT_MOUSE && event.mouse.action == MOUSE_PRESS;
        if (is_click && session->needs_frame && !app_compose(app, error))
            return false;
        input_handle(app, &event);
        if (event.kind == EVENT_KEY)
            viewport_send(app);
        session->needs_frame = true;
    }
    return true;
}

static bool show(struct session *session, struct error *error)
{
    struct app *app = &session->app;
    if (!app->frame || !session->needs_frame || !terminal_ready(app->terminal))
        return true;
    if (!app_compose(app, error))
        return false;
    terminal_draw(app->terminal, &(struct screen_frame){
                                     .glyphs = app->cells.glyphs,
                                     .columns = app->cells.columns,
                                     .rows = app->cells.rows,
                                     .picture_top = app->layout.picture.row,
                                     .picture_rows = app->layout.picture.rows,
                                     .pointer_column = app->pointer.x,
                                     .pointer_row = app->layout.picture.row + app->pointer.y / 2,
                                 });
    session->needs_frame = false;
    return true;
}

static void await_news(struct session *session)
{
    const struct wakeup_fd *wakeup = &session->wakeups[WAKEUP_MAIN];
    struct pollfd watched = {.fd = wakeup->read_fd, .events = POLLIN};
    if (session->app.frame)
        terminal_wait(session->app.terminal, watched.fd, stroke_deadline(&session->app));
    else
        poll(&watched, 1, -1);
    wakeup_fd_clear(wakeup);
}

static bool loop(struct session *session, struct error *error)
{
    struct app *app = &session->app;
    while (app->presence != GONE) {
        post_render_params(session);
        if (!show(session, error))
            return false;
        await_news(session);
        take_notices(session);
        if (!take_picture(session, error) || !take_events(session, error))
            return false;
        stroke_tick(app);
    }
    return true;
}

/* Opening may be slow, so a remark is printed at once, and shown again once there is a screen. */
static void remark_on_opening(void *context, const char *text)
{
    struct session *session = context;
    notifier_say(&session->outer_notifier, "%s", text);
    notes_say(&session->app, "%s", text);
}

/* The screen is taken only at the first wait, so a wrong scene leaves it untouched. */
static bool open_world(struct session *session, struct error *error)
{
    struct runner_options *options = &session->runner_options;
    app_fit(&session->app, options->simulation.fit);
    options->materials = buffer_text(&session->config.materials);
    session->outer_notifier = options->simulation.exec.notifier;
    options->simulation.exec.notifier = (struct notifier){remark_on_opening, session};
    session->runner = runner_open(options, error);
    return session->runner != NULL;
}

static bool start(struct session *session, const struct play_options *options, struct error *error)
{
    struct app *app = &session->app;
    struct wakeup_fd *wakeups = session->wakeups;
    if (!config_load(&session->config, options, error))
        return false;
    app->terminal = terminal_open(&session->config.terminal, error);
    if (!app->terminal || !open_world(session, error))
        return false;
    for (; session->wakeup_count < WAKEUP_COUNT; session->wakeup_count++)
        if (!wakeup_fd_open(&wakeups[session->wakeup_count], error))
            return false;
    app->keymap = &session->config.keymap;
    app->controls.autosaves = session->runner_options.autosave;

    app_lay_out(app);
    notes_greet(app, !session->runner_options.scene && !session->runner_options.resume);

    bool paused = options->paused || session->runner_options.resume;
    app->live =
        live_start(session->runner, paused, &wakeups[WAKEUP_RENDER], &wakeups[WAKEUP_MAIN], error);
    if (app->live)
        session->thread =
            render_thread_start(app->live, &wakeups[WAKEUP_RENDER], &wakeups[WAKEUP_MAIN], error);
    return session->thread != NULL;
}

/* The terminal is restored first, since the last saves may be slow. */
static bool finish(struct session *session, struct error *error)
{
    terminal_close(session->app.terminal);
    render_thread_stop(session->thread);
    if (session->app.live)
        live_stop(session->app.live);
    if (session->runner)
        runner_redirect(session->runner, session->outer_notifier);
    bool closed = !session->runner || runner_close(session->runner, error);
    for (int i = 0; i < session->wakeup_count; i++)
        wakeup_fd_close(&session->wakeups[i]);
    app_free(&session->app);
    config_free(&session->config);
    return closed;
}

bool play_run(const struct play_options *options, const struct runner_options *runner_options,
              int *signal_number, struct error *error)
{
    *signal_number = 0;
    struct session *session = memory_new(1, sizeof *session, error);
    if (!session)
        return false;
    session->runner_options = *runner_options;
    bool played = start(session, options, error) && loop(session, error);
    *signal_number = session->app.signal_number;
    bool finished = finish(session, played ? error : &(struct error){0});
    free(session);
    return played && finished;
}
