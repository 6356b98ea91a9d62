/* A world's life: live commands, steps, and what can be seen of it. */
#include "base/clock.h"
#include "base/hash.h"
#include "base/memory.h"
#include "world/game/hooks.h"
#include "world/internals.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct world *world_create(const struct exec_options *exec, struct error *error)
{
    struct world *world = memory_new(1, sizeof *world, error);
    if (!world)
        return NULL;
    world->is_rehearsal = !exec;
    if (exec)
        world->exec = *exec;
    world->end = WORLD_NEVER;
    parameter_defaults(&look_keys, world->look.values);
    world->game = game_create(error);
    if (world->game)
        return world;
    free(world);
    return NULL;
}

void world_close(struct world *world)
{
    if (!world)
        return;
    game_destroy(world->game);
    stage_destroy(world->stage);
    schedule_free(&world->schedule);
    history_clear(&world->undo);
    history_clear(&world->redo);
    clipping_free(&world->clipboard);
    for (int roster = 0; roster < ROSTER_COUNT; roster++)
        free(world->rosters[roster].names);
    buffer_free(&world->script);
    free(world);
}

static struct world *rehearse(struct world *world, struct error *error)
{
    struct buffer saved = {0};
    struct world *rehearsal = world_create(NULL, error);
    bool done = rehearsal && world_write(world, false, &saved, error);
    struct reader in = reader_of(&saved);
    done = done && world_restore(rehearsal, &in, NULL, error);
    buffer_free(&saved);
    if (!done) {
        world_close(rehearsal);
        return NULL;
    }
    rehearsal->depth = world->depth;
    rehearsal->clipboard.material_count = world->clipboard.material_count;
    return rehearsal;
}

static bool check_at(struct world *world, uint64_t step, const char *line, struct error *error)
{
    struct world *rehearsal = rehearse(world, error);
    if (!rehearsal)
        return false;
    bool valid = world_execute(rehearsal, line, error);
    if (!valid) {
        struct error ignored;
        size_t count;
        const struct appointment *pending = schedule_pending(&world->schedule, &count);
        for (size_t i = 0; i < count && pending[i].step <= step; i++)
            world_execute(rehearsal, schedule_text(&world->schedule, &pending[i]), &ignored);
        valid = count > 0 && world_execute(rehearsal, line, error);
    }
    world_close(rehearsal);
    return valid;
}

bool world_check(struct world *world, const char *line, struct error *error)
{
    return check_at(world, WORLD_NEVER, line, error);
}

/* Strips `at STEP` from a line whose step has come, and checks one whose step has not. */
static bool resolve_at(struct world *world, const char **line, struct error *error)
{
    struct command command;
    uint64_t step;
    if (command_verb(*line) != VERB_AT)
        return true;
    if (!command_parse(*line, &command, error) || !world_read_at(&command, &step, error))
        return false;
    if (step > world->step)
        return check_at(world, step, command.tail, error);
    *line = command.tail;
    return true;
}

bool world_apply(struct world *world, const char *line, struct error *error)
{
    char clean[COMMAND_SIZE];
    char move[COMMAND_SIZE + 8];
    if (!command_clean(line, strlen(line), clean, error))
        return false;
    line = clean;
    if (!*line)
        return true;
    if (!resolve_at(world, &line, error))
        return false;

    enum verb verb = command_verb(line);
    if (verb != VERB_COUNT && syntax_table[verb].scope == SCOPE_EDIT &&
        game_is_level(world->game)) {
        snprintf(move, sizeof move, "move %s", line);
        line = move;
    }
    if (!world_execute(world, line, error))
        return false;
    if (world->journal && verb == VERB_AT)
        buffer_print(world->journal, "%s\n", line);
    else if (world->journal)
        buffer_print(world->journal, "at %" PRIu64 " %s\n", world->step, line);
    return true;
}

bool world_keep_appointment(struct world *world, const struct appointment *appointment,
                            struct error *error)
{
    char line[COMMAND_SIZE];
    text_copy(line, sizeof line, schedule_text(&world->schedule, appointment));
    bool is_excused = world->is_rearranged || appointment->scene_line == NO_SCENE_LINE;
    if (world_execute(world, line, error))
        return true;
    if (error->kind != ERROR_INPUT || !is_excused)
        return false;
    notifier_say(&world->exec.notifier, "skipped \"at %" PRIu64 " %s\": %s", appointment->step,
                 line, error->text);
    return true;
}

static bool advance(struct world *world, struct error *error)
{
    struct stage *stage = world->stage;
    if (!fixtures_act(stage, hash_mix(world->seed, world->step), &world->balance, error) ||
        !stage->solver->step(stage->state, world->step, &world->balance, error))
        return false;
    world->step++;
    for (struct appointment due; schedule_take(&world->schedule, world->step, &due);)
        if (!world_keep_appointment(world, &due, error))
            return false;
    return game_step(world, error);
}

bool world_step(struct world *world, struct error *error)
{
    double start = clock_now();
    bool done = advance(world, error);
    world->elapsed += clock_now() - start;
    if (!done)
        error_locate(error, "step %" PRIu64, world->step);
    return done;
}

uint64_t world_steps(const struct world *world)
{
    return world->step;
}

uint64_t world_end(const struct world *world)
{
    return world->end;
}

uint64_t world_edits(const struct world *world)
{
    return world->edits;
}

void world_summarise(struct world *world, struct world_summary *summary)
{
    const struct stage *stage = world->stage;
    *summary = (struct world_summary){
        .solver = stage->solver,
        .extent = stage->extent,
        .step = world->step,
        .end = world->end,
        .speed = world->speed,
        .threads = pool_threads(world->exec.pool),
        .elapsed = world->elapsed,
        .undo_depth = world->undo.count,
        .redo_depth = world->redo.count,
        .edits = world->edits,
        .rule_revision = world->rule_revision,
        .look_revision = world->look_revision,
        .look = world->look,
    };
    memcpy(summary->title, world->title, sizeof summary->title);
    memcpy(summary->parameters, stage->parameters, sizeof summary->parameters);
    stage->solver->status(stage->state, &summary->status);

    double step_seconds = summary->status.step_seconds;
    if (summary->speed == 0)
        summary->speed = step_seconds > 0 ? 1 / step_seconds : stage->solver->step_rate;
    summary->at_rest = summary->status.at_rest && world->schedule.next == world->schedule.count &&
                       !fixtures_have_work(stage);
    summary->idle = summary->at_rest && !game_is_waiting(world->game);
}

const struct material_table *world_materials(const struct world *world)
{
    return &world->stage->materials;
}

const char *world_body_name(const struct world *world, int body)
{
    return world->stage->bodies[body];
}

bool world_view(struct world *world, const struct view_request *request, struct view *view,
                struct error *error)
{
    const struct stage *stage = world->stage;
    struct solver_status status = {0};
    stage->solver->status(stage->state, &status);
    view->style = stage->solver->style;
    view->step = world->step;
    view->cell_metres = status.cell_metres;
    view->step_seconds = status.step_seconds;
    for (int i = 0; i < stage->materials.count; i++)
        view->appearances[i] = stage->materials.items[i].appearance;
    if (!view_prepare(view, request, &stage->extent, error) ||
        !stage->solver->view(stage->state, view, error))
        return false;

    for (size_t i = 0; i < stage->fixtures.count; i++) {
        const struct fixture *fixture = &stage->fixtures.items[i];
        struct marker marker = {fixture->kind, fixture->region, fixture->brush.edit.material};
        if (!view_add_marker(view, marker, error))
            return false;
    }
    return game_add_markers(world, view, error);
}

void world_read(struct world *world, struct span span, struct cell *cells)
{
    world->stage->solver->read(world->stage->state, span, cells);
}

bool world_is_blank(struct world *world, const struct region *region)
{
    return world->stage->solver->is_blank(world->stage->state, region);
}

bool world_particles(struct world *world, const struct particle **particles, size_t *count,
                     struct error *error)
{
    return world->stage->solver->particles->list(world->stage->state, particles, count, error);
}

void world_keep_journal(struct world *world, struct buffer *journal)
{
    world->journal = journal;
}

const char *world_script(const struct world *world)
{
    return buffer_text(&world->script);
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
