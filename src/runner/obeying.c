/* The lines of the prompt and the control stream: those for the runner itself, and the way of all
 * others to the world. */
#include "io/output.h"
#include "runner/internals.h"
#include "scene/command.h"

#include <string.h>

static bool apply(struct runner *runner, const char *line, struct error *error)
{
    uint64_t edits = simulation_edits(runner->simulation);
    if (!simulation_apply(runner->simulation, line, error))
        return false;
    if (simulation_edits(runner->simulation) != edits) {
        outputs_note_edit(runner->outputs);
        autosave_timer_note_edit(&runner->autosave_timer, runner->simulation);
    }
    return !runner->recording || recording_flush(runner->recording, error);
}

static bool save(struct runner *runner, const char *name, struct error *error)
{
    char path[COMMAND_SIZE];
    size_t length = strlen(name);
    bool is_quoted = length > 2 && name[0] == '"' && name[length - 1] == '"';
    text_copy(path, is_quoted ? length - 1 : sizeof path, name + is_quoted);
    if (runner->options.interactive && strcmp(path, "-") == 0)
        return FAIL_INPUT(error, "save needs the name of a file here");

    const struct runner_options *options = &runner->options;
    if (file_is_same(output_path(path), options->record) ||
        file_is_same(output_path(path), options->stats))
        return FAIL_INPUT(error, "save would overwrite %s, which this run also uses", path);
    struct output *output = output_open(path, runner->simulation, &options->output, error);
    if (!output || !output_close(output, runner->simulation, error))
        return false;
    if (options->interactive)
        notifier_say(&runner->notifier, "saved %s", path);
    return true;
}

static bool demand_steps(const struct command *command, struct demand *demand, struct error *error)
{
    uint64_t steps = 1;
    if (!command_expect(command, 0, 1, error) ||
        (command->word_count == 1 &&
         !text_to_count(command->words[0], WORLD_STEP_LIMIT, &steps, error)))
        return false;
    demand->steps = demand->steps < WORLD_STEP_LIMIT ? demand->steps + steps : demand->steps;
    return true;
}

bool runner_obey(struct runner *runner, const char *line, struct demand *demand,
                 struct error *error)
{
    char clean[COMMAND_SIZE];
    struct command command;
    if (!command_clean(line, strlen(line), clean, error))
        return false;
    enum verb verb = command_verb(clean);
    if (verb == VERB_COUNT || syntax_table[verb].scope != SCOPE_LIVE)
        return apply(runner, clean, error);

    if (!command_parse(clean, &command, error))
        return false;
    if (verb == VERB_STEP)
        return demand_steps(&command, demand, error);
    if (verb == VERB_SAVE)
        return save(runner, command.tail, error);
    if (!command_expect(&command, 0, 0, error))
        return false;
    if (verb == VERB_STATS)
        return outputs_answer(runner->outputs, runner->simulation, &runner->notifier, error);
    demand->quit = true;
    return true;
}
