#include "simulation/journal.h"

#include "simulation/declare.h"
#include "world/describe.h"

#include <inttypes.h>
#include <string.h>

/* Steps from a live command to the next `expect`. A hash reads the whole world, so while nothing
 * happens the interval doubles, and a long run pays little. */
enum { FIRST_EXPECT_INTERVAL = 100 };

/* For what a recording puts in front of a command, such as "after 9007199254740992 ". */
enum { PREFIX_ROOM = 32 };

void journal_describe_solvers(struct simulation *simulation, struct buffer *out)
{
    struct provenance *provenance = &simulation->provenance;
    const struct solver_instance *instance = &simulation->world.instance;
    provenance_note(provenance, instance->declared->solver, instance_status(instance).is_inexact);
    for (int i = 0; i < provenance->count; i++) {
        struct solver_use *use = &provenance->items[i];
        if (use->journaled.number != use->present.number ||
            use->journaled.is_inexact != use->present.is_inexact)
            buffer_print(out, "recorded %s %" PRIu64 "%s\n", use->solver->name, use->present.number,
                         use->present.is_inexact ? " rounding=inexact" : "");
        use->journaled = use->present;
    }
}

bool journal_check_length(const struct command *command, struct error *error)
{
    struct buffer line = {0};
    command_print(command, &line);
    bool fits = line.size + PREFIX_ROOM <= COMMAND_SIZE;
    buffer_free(&line);
    return fits ||
           FAIL_INPUT(error, "the line is longer than %d bytes", COMMAND_SIZE - PREFIX_ROOM);
}

void journal_add_command(struct simulation *simulation, const struct command *command)
{
    struct journal *journal = &simulation->journal;
    if (!journal->lines)
        return;
    buffer_print(journal->lines, "%s %" PRIu64 " ", simulation->is_late ? "after" : "at",
                 simulation->world.step);
    command_print(command, journal->lines);
    buffer_put_u8(journal->lines, '\n');
    if (journal->expect_interval > FIRST_EXPECT_INTERVAL && command->verb->scope != SCOPE_ASIDE)
        journal->expect_interval = 0;
}

static void add_expectation(struct simulation *simulation)
{
    const struct world *world = &simulation->world;
    journal_describe_solvers(simulation, simulation->journal.lines);
    buffer_print(simulation->journal.lines, "expect %" PRIu64 " %016" PRIx64 "\n", world->step,
                 instance_hash(&world->instance));
}

void journal_leave_step(struct simulation *simulation)
{
    struct journal *journal = &simulation->journal;
    uint64_t step = simulation->world.step, interval = journal->expect_interval;
    if (!journal->lines || (interval > 0 && step < journal->expect_step))
        return;
    if (interval > 0)
        add_expectation(simulation);
    journal->expect_interval = interval > 0 ? 2 * interval : FIRST_EXPECT_INTERVAL;
    journal->expect_step = step + journal->expect_interval;
}

static void add_builtin_rules(struct simulation *simulation, const struct solver *solver)
{
    struct buffer *out = simulation->journal.lines;
    struct buffer rules = {0};
    struct declarations *declared = declare_builtin(
        &simulation->provenance, solver, &(struct extent){2, {1, 1, 1}}, &(struct error){0});
    if (declared)
        describe_rules(declared, &rules);
    for (const char *line = buffer_text(&rules); !rules.failed && *line;
         line += strcspn(line, "\n") + 1)
        buffer_print(out, "builtin %s %.*s\n", solver->name, (int)strcspn(line, "\n"), line);
    out->failed = out->failed || !declared || rules.failed;
    declarations_destroy(declared);
    buffer_free(&rules);
}

/* The built-in rules are long, so they come last, where they hide nothing from a reader. */
void journal_finish(struct simulation *simulation)
{
    const struct provenance *provenance = &simulation->provenance;
    journal_describe_solvers(simulation, simulation->journal.lines);
    for (int i = 0; i < provenance->count; i++)
        if (provenance->items[i].present.number)
            add_builtin_rules(simulation, provenance->items[i].solver);
    add_expectation(simulation);
    buffer_print(simulation->journal.lines, "end %" PRIu64 "\n", simulation->world.step);
}
