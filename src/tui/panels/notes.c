#include "tui/panels/notes.h"

#include "base/arithmetic.h"
#include "base/clock.h"
#include "runner/autosave.h"
#include "tui/app.h"
#include "tui/panels/widgets.h"
#include "tui/terminal/terminal.h"
#include "tui/theme.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REMARK_SECONDS = 3, ERROR_SECONDS = 15, TIP_SECONDS = 20 };

enum { TIPS_LEAST_ROWS = 12, QUESTION_COLUMNS = 64 };

void notes_greet(struct app *app, bool offers_resume)
{
    struct saved_world *saves = NULL;
    size_t count = 0;
    app->notes.tips_end = clock_now() + TIP_SECONDS;
    app->notes.offers_resume =
        offers_resume && autosave_list(&saves, &count, &(struct error){0}) && count > 0;
    free(saves);
}

void notes_dismiss_tips(struct notes *notes)
{
    notes->tips_end = 0;
}

void notes_advise_on_link(struct app *app)
{
    const char *hint = terminal_hint(app->terminal);
    if (hint && !app->notes.has_advised)
        notes_say(app, "%s", hint);
    app->notes.has_advised = true;
}

const char *notes_message(const struct notes *notes)
{
    return clock_now() < notes->message_end ? notes->message : NULL;
}

void notes_say(struct app *app, const char *format, ...)
{
    struct notes *notes = &app->notes;
    if (notes->is_error && notes_message(notes))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notes->message, sizeof notes->message, format, arguments);
    va_end(arguments);
    notes->is_error = false;

    /* A long remark gets a second for each line of a narrow screen. */
    notes->message_seconds = REMARK_SECONDS + (double)strlen(notes->message) / 40;
    notes->message_end = INFINITY;
}

void notes_complain(struct app *app, const char *text)
{
    struct notes *notes = &app->notes;
    text_copy(notes->message, sizeof notes->message, text);
    notes->is_error = true;
    notes->message_seconds = ERROR_SECONDS;
    notes->message_end = INFINITY;
}

static void relay(void *app, const char *text)
{
    notes_complain(app, text);
}

struct notifier notes_notifier(struct app *app)
{
    return (struct notifier){relay, app};
}

void notes_clear(struct notes *notes)
{
    notes->message_end = 0;
}

void notes_draw_message(struct app *app, const char *message)
{
    struct area area = app->layout.picture;
    int rows = min_int(cell_buffer_wrap(NULL, area, 0, 0, message), area.rows);
    area.row += area.rows - rows;
    area.rows = rows;
    cell_buffer_wrap(&app->cells, area, app->notes.is_error ? THEME_BAD : THEME_BRIGHT,
                     THEME_STATUS, message);
}

static struct writer tip_writer(struct app *app, int line, int columns)
{
    struct area area = app->layout.picture;
    area.row += line;
    area.rows = 1;
    return cell_buffer_writer(&app->cells, area_centre(area, columns, 1), 0, THEME_PANEL);
}

static void draw_tip(struct app *app, int line, const char *text)
{
    struct writer writer = tip_writer(app, line, text_columns(text) + 2);
    writer_print(&writer, THEME_TEXT, " %s ", text);
}

/* Returns the lines that it took. */
static int draw_greeting(struct app *app)
{
    int line = 0;
    draw_tip(app, line++,
             viewport_orbits(app)
                 ? "Drag in the box to paint · drag beside it to turn it"
                 : "Drag to paint · right-drag to erase · the wheel sizes the brush");
    if (app->notes.offers_resume) {
        const char *label = "reopens your last drawing";
        struct writer writer = tip_writer(app, line++, widget_key_width(app, "resume", label));
        widget_key(app, &writer, "resume", label);
    }
    return line;
}

/* A level explains itself in the top rows. */
static void draw_tips(struct app *app)
{
    int line = app_in_level(app) ? app->layout.picture.rows - 1 : draw_greeting(app);
    if (terminal_hint(app->terminal))
        draw_tip(app, line, terminal_hint(app->terminal));
}

static void draw_question(struct app *app)
{
    struct area screen = {0, 0, app->cells.columns, app->cells.rows};
    struct area area = area_centre(screen, QUESTION_COLUMNS, screen.rows);
    area.columns -= 4;
    int rows = cell_buffer_wrap(NULL, area, 0, 0, app->notes.message);
    area = cell_buffer_box(&app->cells, area_centre(screen, QUESTION_COLUMNS, rows + 4),
                           "The world was not saved");
    cell_buffer_wrap(&app->cells, area, THEME_BAD, THEME_PANEL, app->notes.message);
    struct writer writer = cell_buffer_writer(&app->cells, area, area.rows - 1, THEME_PANEL);
    widget_key(app, &writer, "save", "save it elsewhere");
    widget_key(app, &writer, "quit", "quit anyway");
    widget_key(app, &writer, "cancel", "stay");
}

void notes_draw(struct app *app)
{
    if (isinf(app->notes.message_end))
        app->notes.message_end = clock_now() + app->notes.message_seconds;
    if (clock_now() < app->notes.tips_end && app->layout.picture.rows >= TIPS_LEAST_ROWS)
        draw_tips(app);
    if (app->presence == LEAVING_UNSAVED)
        draw_question(app);
}

void notes_cancel(struct app *app, int unused)
{
    (void)unused;
    if (!app->stroke.gesture)
        memset(app->insets, 0, sizeof app->insets);
    stroke_cancel(app);
    notes_dismiss_tips(&app->notes);
    app->game.hint_shown = false;
    app->game.result_hidden = app->frame->game.state > GAME_PLAYING;
}
