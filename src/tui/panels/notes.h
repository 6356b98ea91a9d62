/* What the program tells the user in passing: a message on the status line, tips over the top of
 * the picture, and the question after a failed last save. Nothing here sets a timer: what has had
 * its time goes when the screen is next drawn for another reason, so an idle world stays silent. */
#ifndef SILT_TUI_PANELS_NOTES_H
#define SILT_TUI_PANELS_NOTES_H

#include "tui/cell_buffer.h"

struct notes {
    char message[ERROR_TEXT_SIZE];
    bool is_error;
    double message_seconds; /* counted from when it is first drawn */
    double message_end;     /* by clock_now(); infinite until then */
    double tips_end;
    bool offers_resume;
    bool has_advised; /* on a congested link */
};

/* Starts the tips. With `offers_resume`, they offer the newest autosave if there is one. */
void notes_greet(struct app *app, bool offers_resume);
void notes_dismiss_tips(struct notes *notes);

/* Passes on the terminal's hint, the first time that the link is congested. */
void notes_advise_on_link(struct app *app);

/* A remark does not displace an error. */
void notes_say(struct app *app, const char *format, ...) PRINTF_LIKE(2, 3);
void notes_complain(struct app *app, const char *text);
void notes_clear(struct notes *notes);

/* Shows warnings as errors are shown. For the main thread. */
struct notifier notes_notifier(struct app *app);

/* The message, while it lasts; or NULL. */
const char *notes_message(const struct notes *notes);

/* Shows a message that is too long for the status line on the rows above the bars. */
void notes_draw_message(struct app *app, const char *message);

void notes_draw(struct app *app);

/* The handler of Escape. */
void notes_cancel(struct app *app, int unused);

#endif
