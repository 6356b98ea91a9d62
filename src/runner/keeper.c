#include "runner/keeper.h"

#include "base/clock.h"
#include "world/game/game.h"

#include <math.h>

/* Seconds from an edit to its autosave; longer for a world so large that copying it would take more
 * than a share of the time. */
#define AUTOSAVE_DELAY 2.0
#define AUTOSAVE_SHARE 0.02

void keeper_begin_world(struct keeper *keeper)
{
    *keeper = (struct keeper){keeper->autosave, false, INFINITY, INFINITY, AUTOSAVE_DELAY};
    if (keeper->autosave)
        autosave_next_slot(keeper->autosave);
}

/* Attempts at a level are not autosaved: they would crowd out drawings. */
void keeper_note_edit(struct keeper *keeper, struct world *world)
{
    struct game_status game;
    if (!keeper->autosave || keeper->save_time != INFINITY)
        return;
    world_game_status(world, &game);
    if (game.state == GAME_NONE) {
        keeper->was_edited = true;
        keeper->save_time = clock_now() + keeper->delay;
    }
}

bool keeper_tend(struct keeper *keeper, struct world *world, double *deadline, struct error *error)
{
    double now = clock_now();
    bool done = !keeper->autosave || autosave_check(keeper->autosave, false, error);
    if (now >= keeper->check_time)
        keeper->check_time = INFINITY;
    if (done && now >= keeper->save_time) {
        done = autosave_begin(keeper->autosave, world, error);
        keeper->delay = fmax(AUTOSAVE_DELAY, (clock_now() - now) / AUTOSAVE_SHARE);
        keeper->save_time = INFINITY;
        keeper->check_time = now + keeper->delay / 2;
    }
    *deadline = fmin(keeper->save_time, keeper->check_time);
    return done;
}

bool keeper_save_now(struct keeper *keeper, struct world *world, struct error *error)
{
    if (!keeper->was_edited)
        return true;
    keeper->save_time = INFINITY;
    return autosave_begin(keeper->autosave, world, error) &&
           autosave_check(keeper->autosave, true, error);
}
