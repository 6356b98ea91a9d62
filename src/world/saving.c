/* A world to the body of a snapshot, and back. The layout is part of the snapshot format: counters,
 * the stage, scene text for the title, view, speed, end and schedule, the game, the clipboard and
 * the two histories. */
#include "world/game/hooks.h"
#include "world/internals.h"
#include "world/rules.h"

#include <inttypes.h>
#include <math.h>

static void describe_settings(const struct world *world, struct buffer *out)
{
    char number[NUMBER_SIZE];
    if (world->title[0])
        buffer_print(out, "title %s\n", world->title);
    buffer_print(out, "view");
    parameter_describe(&look_keys, world->look.values, out);
    buffer_print(out, "\n");
    if (world->speed > 0)
        buffer_print(out, "speed %s\n",
                     isinf(world->speed) ? "max" : text_from_number(world->speed, number));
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

void world_describe_head(const struct world *world, struct buffer *out)
{
    const struct extent *extent = &world->stage->extent;
    buffer_print(out, "solver %s\nsize", world->stage->solver->name);
    for (int axis = 0; axis < extent->dimensions; axis++)
        buffer_print(out, " %d", extent->size[axis]);
    buffer_print(out, "\nseed %" PRIu64 "\n", world->seed);
}

void world_describe(struct world *world, struct buffer *out)
{
    world_describe_head(world, out);
    describe_settings(world, out);
    rules_describe_changes(world->stage, out);
    fixtures_describe(world->stage, out);
    describe_schedule(&world->schedule, world->step, out);
}

bool world_write(struct world *world, bool with_contents, struct buffer *out, struct error *error)
{
    static const struct history no_history;
    static const struct clipping no_clipping;
    buffer_put_u64(out, world->seed);
    buffer_put_u64(out, world->step);
    buffer_put_u64(out, world->shapes);
    buffer_put_u64(out, world->stages);
    if (!stage_save(world->stage, with_contents, out, error))
        return false;

    size_t block = buffer_begin_block(out);
    describe_settings(world, out);
    if (world->end != WORLD_NEVER && world->end > world->step)
        buffer_print(out, "end %" PRIu64 "\n", world->end);
    bool needs_history = with_contents && describe_schedule(&world->schedule, 0, out);
    buffer_end_block(out, block);

    block = buffer_begin_block(out);
    game_save(world, out);
    buffer_end_block(out, block);

    clipping_save(with_contents ? &world->clipboard : &no_clipping, out);
    history_save(needs_history ? &world->undo : &no_history, out);
    history_save(needs_history ? &world->redo : &no_history, out);
    return buffer_check(out, error);
}

bool world_save(struct world *world, struct buffer *out, struct error *error)
{
    return world_write(world, true, out, error);
}

static bool read_setting(void *world, const char *line, struct error *error)
{
    return world_execute(world, line, error);
}

bool world_restore(struct world *world, struct reader *in, const uint64_t *seed,
                   struct error *error)
{
    world->seed = reader_u64(in);
    world->step = reader_u64(in);
    world->shapes = reader_u64(in);
    world->stages = reader_u64(in);
    if (!reader_check(in, world->step <= WORLD_STEP_LIMIT, "step", error))
        return false;
    if (seed)
        world->seed = *seed;
    world->stage = stage_load(in, world->seed, world->is_rehearsal ? NULL : &world->exec, error);
    if (!world->stage)
        return false;

    struct reader settings = reader_block(in);
    struct reader game = reader_block(in);
    return scene_each_line("saved settings", settings, read_setting, world, error) &&
           game_load(world, &game, error) && clipping_load(&world->clipboard, in, error) &&
           history_load(&world->undo, in, error) && history_load(&world->redo, in, error) &&
           reader_check(in, true, "world", error);
}
