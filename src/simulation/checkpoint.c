#include "simulation/checkpoint.h"

#include "simulation/load.h"
#include "simulation/save.h"

#include <assert.h>

static bool add_parts(struct simulation *simulation, unsigned parts, struct error *error)
{
    struct checkpoint *checkpoint = &simulation->checkpoint;
    parts &= ~checkpoint->parts;
    checkpoint->parts |= parts;
    checkpoint->is_open = !parts || save_parts(simulation, parts, &checkpoint->sections, error);
    return checkpoint->is_open;
}

bool checkpoint_open(struct simulation *simulation, struct error *error)
{
    struct checkpoint *checkpoint = &simulation->checkpoint;
    if (checkpoint->parts & SAVE_WORLD)
        buffer_free(&checkpoint->sections);
    buffer_clear(&checkpoint->sections);
    checkpoint->parts = 0;
    checkpoint->balance = simulation->world.balance;
    return add_parts(simulation, simulation->game.definition_count > 0 ? SAVE_PROGRESS : 0, error);
}

bool checkpoint_prepare(struct simulation *simulation, const struct command *command,
                        struct error *error)
{
    unsigned parts = SAVE_PROGRESS | SAVE_WORLD;
    for (; command; command = command->inner)
        parts |= command->verb->uses_history ? SAVE_HISTORY : 0;
    return add_parts(simulation, parts, error);
}

bool checkpoint_has_world(const struct checkpoint *checkpoint)
{
    return checkpoint->is_open && checkpoint->parts & SAVE_WORLD;
}

bool checkpoint_restore(struct simulation *simulation, struct error *error)
{
    struct checkpoint *checkpoint = &simulation->checkpoint;
    assert(checkpoint->is_open);
    checkpoint->is_open = false;
    simulation->world.balance = checkpoint->balance;
    return load_parts(simulation, reader_of(&checkpoint->sections), error);
}
