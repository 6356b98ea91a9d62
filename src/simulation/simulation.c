/* A world's life: live commands, steps, and what can be seen of it. */
#include "base/clock.h"
#include "base/hash.h"
#include "base/memory.h"
#include "simulation/game/hooks.h"
#include "simulation/internals.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct simulation *world_create(const struct exec_options *exec, struct error *error)
{
    struct simulation *simulation = memory_new(1, sizeof *simulation, error);
    if (!simulation)
        return NULL;
    simulation->is_rehearsal = !exec;
    if (exec)
        simulation->exec = *exec;
    simulation->end = WORLD_NEVER;
    parameter_defaults(&look_keys, simulation->look.values);
    simulation->game = game_create(error);
    if (simulation->game)
        return simulation;
    free(simulation);
    return NULL;
}

void simulation_close(struct simulation *simulation)
{
    if (!simulation)
        return;
    game_destroy(simulation->game);
    stage_destroy(simulation->stage);
    schedule_free(&simulation->schedule);
    history_clear(&simulation->undo);
    history_clear(&simulation->redo);
    clipping_free(&simulation->clipboard);
    for (int roster = 0; roster < ROSTER_COUNT; roster++)
        free(simulation->rosters[roster].names);
    buffer_free(&simulation->script);
    free(simulation);
}

static struct simulation *rehearse(struct simulation *simulation, struct error *error)
{
    struct buffer saved = {0};
    struct simulation *rehearsal = world_create(NULL, error);
    bool done = rehearsal && world_write(simulation, false, &saved, error);
    struct reader in = reader_of(&saved);
    done = done && world_restore(rehearsal, &in, NULL, error);
    buffer_free(&saved);
    if (!done) {
        simulation_close(rehearsal);
        return NULL;
    }
    rehearsal->depth = simulation->depth;
    rehearsal->clipboard.material_count = simulation->clipboard.material_count;
    return rehearsal;
}

static bool check_at(struct simulation *simulation, uint64_t step, const char *line,
                     struct error *error)
{
    struct simulation *rehearsal = rehearse(simulation, error);
    if (!rehearsal)
        return false;
    bool valid = world_execute(rehearsal, line, error);
    if (!valid) {
        struct error ignored;
        size_t count;
        const struct appointment *pending = schedule_pending(&simulation->schedule, &count);
        for (size_t i = 0; i < count && pending[i].step <= step; i++)
            world_execute(rehearsal, schedule_text(&simulation->schedule, &pending[i]), &ignored);
        valid = count > 0 && world_execute(rehearsal, line, error);
    }
    simulation_close(rehearsal);
    return valid;
}

bool world_check(struct simulation *simulation, const char *line, struct error *error)
{
    return check_at(simulation, WORLD_NEVER, line, error);
}

/* Strips `at STEP` from a line whose step has come, and checks one whose step has not. */
static bool resolve_at(struct simulation *simulation, const char **line, struct error *error)
{
    struct command command;
    uint64_t step;
    if (command_verb(*line) != VERB_AT)
        return true;
    if (!command_parse(*line, &command, error) || !world_read_at(&command, &step, error))
        return false;
    if (step > simulation->step)
        return check_at(simulation, step, command.tail, error);
    *line = command.tail;
    return true;
}

bool simulation_apply(struct simulation *simulation, const char *line, struct error *error)
{
    char clean[COMMAND_SIZE];
    char move[COMMAND_SIZE + 8];
    if (!command_clean(line, strlen(line), clean, error))
        return false;
    line = clean;
    if (!*line)
        return true;
    if (!resolve_at(simulation, &line, error))
        return false;

    enum verb verb = command_verb(line);
    if (verb != VERB_COUNT && syntax_table[verb].scope == SCOPE_EDIT &&
        game_is_level(simulation->game)) {
        snprintf(move, sizeof move, "move %s", line);
        line = move;
    }
    if (!world_execute(simulation, line, error))
        return false;
    if (simulation->journal && verb == VERB_AT)
        buffer_print(simulation->journal, "%s\n", line);
    else if (simulation->journal)
        buffer_print(simulation->journal, "at %" PRIu64 " %s\n", simulation->step, line);
    return true;
}

bool world_keep_appointment(struct simulation *simulation, const struct appointment *appointment,
                            struct error *error)
{
    char line[COMMAND_SIZE];
    text_copy(line, sizeof line, schedule_text(&simulation->schedule, appointment));
    bool is_excused = simulation->is_rearranged || appointment->scene_line == NO_SCENE_LINE;
    if (world_execute(simulation, line, error))
        return true;
    if (error->kind != ERROR_INPUT || !is_excused)
        return false;
    notifier_say(&simulation->exec.notifier, "skipped \"at %" PRIu64 " %s\": %s", appointment->step,
                 line, error->text);
    return true;
}

static bool advance(struct simulation *simulation, struct error *error)
{
    struct stage *stage = simulation->stage;
    if (!fixtures_act(stage, hash_mix(simulation->seed, simulation->step), &simulation->balance,
                      error) ||
        !stage->solver->step(stage->state, simulation->step, &simulation->balance, error))
        return false;
    simulation->step++;
    for (struct appointment due; schedule_take(&simulation->schedule, simulation->step, &due);)
        if (!world_keep_appointment(simulation, &due, error))
            return false;
    return game_step(simulation, error);
}

bool simulation_step(struct simulation *simulation, struct error *error)
{
    double start = clock_now();
    bool done = advance(simulation, error);
    simulation->elapsed += clock_now() - start;
    if (!done)
        error_locate(error, "step %" PRIu64, simulation->step);
    return done;
}

uint64_t simulation_steps(const struct simulation *simulation)
{
    return simulation->step;
}

uint64_t simulation_end(const struct simulation *simulation)
{
    return simulation->end;
}

uint64_t simulation_edits(const struct simulation *simulation)
{
    return simulation->edits;
}

void simulation_summarise(struct simulation *simulation, struct simulation_summary *summary)
{
    const struct stage *stage = simulation->stage;
    *summary = (struct simulation_summary){
        .solver = stage->solver,
        .extent = stage->extent,
        .step = simulation->step,
        .end = simulation->end,
        .speed = simulation->speed,
        .threads = pool_threads(simulation->exec.pool),
        .elapsed = simulation->elapsed,
        .undo_depth = simulation->undo.count,
        .redo_depth = simulation->redo.count,
        .edits = simulation->edits,
        .rule_revision = simulation->rule_revision,
        .look_revision = simulation->look_revision,
        .look = simulation->look,
    };
    memcpy(summary->title, simulation->title, sizeof summary->title);
    memcpy(summary->parameters, stage->parameters, sizeof summary->parameters);
    stage->solver->status(stage->state, &summary->status);

    double step_seconds = summary->status.step_seconds;
    if (summary->speed == 0)
        summary->speed = step_seconds > 0 ? 1 / step_seconds : stage->solver->step_rate;
    summary->at_rest = summary->status.at_rest &&
                       simulation->schedule.next == simulation->schedule.count &&
                       !fixtures_have_work(stage);
    summary->idle = summary->at_rest && !game_is_waiting(simulation->game);
}

const struct material_table *simulation_materials(const struct simulation *simulation)
{
    return &simulation->stage->materials;
}

const char *simulation_body_name(const struct simulation *simulation, int body)
{
    return simulation->stage->bodies[body];
}

bool simulation_view(struct simulation *simulation, const struct view_request *request,
                     struct view *view, struct error *error)
{
    const struct stage *stage = simulation->stage;
    struct solver_status status = {0};
    stage->solver->status(stage->state, &status);
    view->style = stage->solver->style;
    view->step = simulation->step;
    view->cell_metres = status.cell_metres;
    view->step_seconds = status.step_seconds;
    for (int i = 0; i < stage->materials.count; i++)
        view->appearances[i] = stage->materials.items[i].appearance;
    if (!view_prepare(view, request, &stage->extent, stage->solver->fields, error) ||
        !stage->solver->view(stage->state, view, error))
        return false;

    for (size_t i = 0; i < stage->fixtures.count; i++) {
        const struct fixture *fixture = &stage->fixtures.items[i];
        struct marker marker = {fixture->kind, fixture->region, fixture->brush.edit.material};
        if (!view_add_marker(view, marker, error))
            return false;
    }
    return game_add_markers(simulation, view, error);
}

struct sampler simulation_sampler(struct simulation *simulation)
{
    const struct stage *stage = simulation->stage;
    return sampler_of(stage->solver, stage->state, &stage->materials, &stage->extent);
}

void simulation_read(struct simulation *simulation, struct span span, struct cell *cells)
{
    simulation->stage->solver->read(simulation->stage->state, span, cells);
}

bool simulation_is_blank(struct simulation *simulation, const struct region *region)
{
    return simulation->stage->solver->is_blank(simulation->stage->state, region);
}

bool simulation_particles(struct simulation *simulation, const struct particle **particles,
                          size_t *count, struct error *error)
{
    return simulation->stage->solver->particles->list(simulation->stage->state, particles, count,
                                                      error);
}

void simulation_keep_journal(struct simulation *simulation, struct buffer *journal)
{
    simulation->journal = journal;
}

const char *simulation_script(const struct simulation *simulation)
{
    return buffer_text(&simulation->script);
}

bool world_default_materials(const struct solver *solver, struct material_table *table,
                             struct error *error)
{
    struct stage *stage = stage_create(solver, &(struct extent){2, {1, 1, 1}}, error);
    if (!stage)
        return false;
    *table = stage->materials;
    stage_destroy(stage);
    return true;
}
