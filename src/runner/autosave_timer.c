#include "runner/autosave_timer.h"

#include "base/clock.h"
#include "game/status.h"

#include <math.h>

/* Seconds from an edit to its autosave; longer for a world so large that copying it would take more
 * than a share of the time. */
#define AUTOSAVE_DELAY 2.0
#define AUTOSAVE_SHARE 0.02

void autosave_timer_begin_world(struct autosave_timer *timer)
{
    *timer = (struct autosave_timer){timer->autosave, false, INFINITY, INFINITY, AUTOSAVE_DELAY};
    if (timer->autosave)
        autosave_next_slot(timer->autosave);
}

/* Attempts at a level are not autosaved: they would crowd out drawings. */
void autosave_timer_note_edit(struct autosave_timer *timer, struct simulation *simulation)
{
    struct game_status game;
    if (!timer->autosave || timer->save_time != INFINITY)
        return;
    simulation_game_status(simulation, &game);
    if (game.state == GAME_NONE) {
        timer->was_edited = true;
        timer->save_time = clock_now() + timer->delay;
    }
}

bool autosave_timer_poll(struct autosave_timer *timer, struct simulation *simulation,
                         double *deadline, struct error *error)
{
    double now = clock_now();
    bool done = !timer->autosave || autosave_check(timer->autosave, false, error);
    if (now >= timer->check_time)
        timer->check_time = INFINITY;
    if (done && now >= timer->save_time) {
        done = autosave_begin(timer->autosave, simulation, error);
        timer->delay = fmax(AUTOSAVE_DELAY, (clock_now() - now) / AUTOSAVE_SHARE);
        timer->save_time = INFINITY;
        timer->check_time = now + timer->delay / 2;
    }
    *deadline = fmin(timer->save_time, timer->check_time);
    return done;
}

bool autosave_timer_save_now(struct autosave_timer *timer, struct simulation *simulation,
                             struct error *error)
{
    if (!timer->was_edited)
        return true;
    timer->save_time = INFINITY;
    return autosave_begin(timer->autosave, simulation, error) &&
           autosave_check(timer->autosave, true, error);
}
