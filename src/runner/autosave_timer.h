/* Decides when a world is autosaved. */
#ifndef SILT_RUNNER_AUTOSAVE_TIMER_H
#define SILT_RUNNER_AUTOSAVE_TIMER_H

#include "runner/autosave.h"

struct autosave_timer {
    struct autosave *autosave; /* NULL if none are kept */
    bool was_edited;
    double save_time;  /* when the next autosave is due */
    double check_time; /* when to ask how the last one went */
    double delay;
};

/* Each world gets a slot of its own, once it is edited. */
void autosave_timer_begin_world(struct autosave_timer *timer);
void autosave_timer_note_edit(struct autosave_timer *timer, struct simulation *simulation);

/* As runner_poll_autosave() and runner_save_now(). */
bool autosave_timer_poll(struct autosave_timer *timer, struct simulation *simulation,
                         double *deadline, struct error *error);
bool autosave_timer_save_now(struct autosave_timer *timer, struct simulation *simulation,
                             struct error *error);

#endif
