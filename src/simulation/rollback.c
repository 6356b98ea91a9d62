#include "simulation/rollback.h"

#include "simulation/load.h"
#include "simulation/save.h"

#include <assert.h>

static bool add_parts(struct simulation *simulation, unsigned parts, struct error *error)
{
    struct rollback *rollback = &simulation->rollback;
    parts &= ~rollback->parts;
    rollback->parts |= parts;
    rollback->is_open = !parts || save_parts(simulation, parts, &rollback->sections, error);
    return rollback->is_open;
}

bool rollback_open(struct simulation *simulation, struct error *error)
{
    struct rollback *rollback = &simulation->rollback;
    if (rollback->parts & SAVE_WORLD)
        buffer_free(&rollback->sections);
    buffer_clear(&rollback->sections);
    rollback->parts = 0;
    rollback->balance = simulation->world.balance;
    return add_parts(simulation, simulation->game.definition_count > 0 ? SAVE_PROGRESS : 0, error);
}

bool rollback_prepare(struct simulation *simulation, const struct command *command,
                      struct error *error)
{
    unsigned parts = SAVE_PROGRESS | SAVE_WORLD;
    for (; command; command = command->inner)
        parts |= command->verb->uses_history ? SAVE_HISTORY : 0;
    return add_parts(simulation, parts, error);
}

bool rollback_has_world(const struct rollback *rollback)
{
    return rollback->is_open && rollback->parts & SAVE_WORLD;
}

bool rollback_apply(struct simulation *simulation, struct error *error)
{
    struct rollback *rollback = &simulation->rollback;
    assert(rollback->is_open);
    rollback->is_open = false;
    simulation->world.balance = rollback->balance;
    return load_parts(simulation, reader_of(&rollback->sections), error);
}
