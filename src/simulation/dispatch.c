#include "simulation/dispatch.h"

#include "simulation/checker.h"

bool dispatch(struct simulation *simulation, const struct command *command, struct error *error)
{
    const struct verb *verb = command->verb;
    if (!checker_check_scope(verb, error) || !command_is_valid(command, error) ||
        !verb->apply(command, simulation, error))
        return false;
    simulation->edits += verb->scope == SCOPE_EDIT;
    simulation->may_skip = simulation->may_skip || verb->removes_names;
    return true;
}
