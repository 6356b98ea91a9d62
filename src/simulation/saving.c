/* A world to the body of a snapshot, and back. The layout is part of the snapshot format: counters,
 * the stage, scene text for the title, view, speed, end and schedule, the game, the clipboard and
 * the two histories. */
#include "simulation/game/hooks.h"
#include "simulation/internals.h"
#include "simulation/rules.h"

#include <inttypes.h>
#include <math.h>

static void describe_settings(const struct simulation *simulation, struct buffer *out)
{
    char number[NUMBER_SIZE];
    if (simulation->title[0])
        buffer_print(out, "title %s\n", simulation->title);
    buffer_print(out, "view");
    parameter_describe(&look_keys, simulation->look.values, out);
    buffer_print(out, "\n");
    if (simulation->speed > 0)
        buffer_print(out, "speed %s\n",
                     isinf(simulation->speed) ? "max"
                                              : text_from_number(simulation->speed, number));
}

/* Steps are counted from `origin`. Returns whether an appointment will need the history. */
static bool describe_schedule(struct schedule *schedule, uint64_t origin, struct buffer *out)
{
    bool needs_history = false;
    size_t count;
    const struct appointment *pending = schedule_pending(schedule, &count);
    for (size_t i = 0; i < count; i++) {
        const char *line = schedule_text(schedule, &pending[i]);
        enum verb verb = command_verb(line);
        buffer_print(out, "at %" PRIu64 " %s\n", pending[i].step - origin, line);
        needs_history = needs_history || verb == VERB_UNDO || verb == VERB_REDO;
    }
    return needs_history;
}

void world_describe_head(const struct simulation *simulation, struct buffer *out)
{
    const struct extent *extent = &simulation->stage->extent;
    buffer_print(out, "solver %s\nsize", simulation->stage->solver->name);
    for (int axis = 0; axis < extent->dimensions; axis++)
        buffer_print(out, " %d", extent->size[axis]);
    buffer_print(out, "\nseed %" PRIu64 "\n", simulation->seed);
}

void simulation_describe(struct simulation *simulation, struct buffer *out)
{
    world_describe_head(simulation, out);
    describe_settings(simulation, out);
    rules_describe_changes(simulation->stage, out);
    fixtures_describe(simulation->stage, out);
    describe_schedule(&simulation->schedule, simulation->step, out);
}

bool world_write(struct simulation *simulation, bool with_contents, struct buffer *out,
                 struct error *error)
{
    static const struct history no_history;
    static const struct clipping no_clipping;
    buffer_put_u64(out, simulation->seed);
    buffer_put_u64(out, simulation->step);
    buffer_put_u64(out, simulation->shapes);
    buffer_put_u64(out, simulation->stages);
    if (!stage_save(simulation->stage, with_contents, out, error))
        return false;

    size_t block = buffer_begin_block(out);
    describe_settings(simulation, out);
    if (simulation->end != WORLD_NEVER && simulation->end > simulation->step)
        buffer_print(out, "end %" PRIu64 "\n", simulation->end);
    bool needs_history = with_contents && describe_schedule(&simulation->schedule, 0, out);
    buffer_end_block(out, block);

    block = buffer_begin_block(out);
    game_save(simulation, out);
    buffer_end_block(out, block);

    clipping_save(with_contents ? &simulation->clipboard : &no_clipping, out);
    history_save(needs_history ? &simulation->undo : &no_history, out);
    history_save(needs_history ? &simulation->redo : &no_history, out);
    return buffer_check(out, error);
}

bool simulation_save(struct simulation *simulation, struct buffer *out, struct error *error)
{
    return world_write(simulation, true, out, error);
}

static bool read_setting(void *simulation, const char *line, struct error *error)
{
    return world_execute(simulation, line, error);
}

bool world_restore(struct simulation *simulation, struct reader *in, const uint64_t *seed,
                   struct error *error)
{
    simulation->seed = reader_u64(in);
    simulation->step = reader_u64(in);
    simulation->shapes = reader_u64(in);
    simulation->stages = reader_u64(in);
    if (!reader_check(in, simulation->step <= WORLD_STEP_LIMIT, "step", error))
        return false;
    if (seed)
        simulation->seed = *seed;
    simulation->stage = stage_load(in, simulation->seed,
                                   simulation->is_rehearsal ? NULL : &simulation->exec, error);
    if (!simulation->stage)
        return false;

    struct reader settings = reader_block(in);
    struct reader game = reader_block(in);
    return scene_each_line("saved settings", settings, read_setting, simulation, error) &&
           game_load(simulation, &game, error) &&
           clipping_load(&simulation->clipboard, in, error) &&
           history_load(&simulation->undo, in, error) &&
           history_load(&simulation->redo, in, error) && reader_check(in, true, "world", error);
}
