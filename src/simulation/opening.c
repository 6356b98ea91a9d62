/* Builds a world from a scene, or from a snapshot and the lines that follow it.
 *
 * The scene is played twice. A rehearsal runs every line and the whole schedule, so that errors
 * come before any allocation; then the world is built. Under another solver than the scene's own, a
 * third playing comes first: a line that fails under one solver alone is skipped, not refused. */
#include "base/memory.h"
#include "simulation/head.h"
#include "simulation/internals.h"
#include "simulation/rules.h"
#include "solvers/registry.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum playing { PLAYING_NATIVE, PLAYING_REHEARSAL, PLAYING_REAL };

enum line_fate { LINE_GOOD, LINE_WRONG, LINE_SKIPPED };

struct opening {
    const struct scene *scene;
    const struct simulation_options *options;
    const struct reader *saved; /* or NULL */
    struct head head;
    struct simulation
        *native;    /* the scene's rehearsal under its own solver, if another takes its place */
    uint8_t *fates; /* of each line */
    size_t skipped;
    struct error first_skip;

    enum playing playing;
    struct simulation *simulation;
    struct error *error;
};

static void add_to_script(struct opening *opening, const char *line)
{
    if (opening->playing == PLAYING_REAL && command_verb(line) != VERB_END)
        buffer_print(&opening->simulation->script, "%s\n", line);
}

/* Decides what becomes of a line that failed. True if the playing goes on. */
static bool excuse(struct opening *opening, size_t line)
{
    const struct scene *scene = opening->scene;
    if (line == NO_SCENE_LINE)
        return false;
    scene_locate(scene, line, opening->error);
    if (opening->playing == PLAYING_NATIVE) {
        opening->fates[line] = LINE_WRONG;
        return true;
    }
    if (!opening->native || opening->playing == PLAYING_REAL ||
        opening->fates[line] == LINE_WRONG || line + opening->options->firm_lines >= scene->count)
        return false;
    opening->fates[line] = LINE_SKIPPED;
    if (opening->skipped++ == 0)
        opening->first_skip = *opening->error;
    return true;
}

/* Even an `at` whose step has come waits for the scene's other lines. */
static bool play_line(struct opening *opening, const char *line, size_t index)
{
    struct simulation *simulation = opening->simulation;
    struct command command;
    uint64_t step;
    if (!command_parse(line, &command, opening->error))
        return false;
    if (command.verb != VERB_AT)
        return world_perform(simulation, &command, opening->error);
    return world_read_at(&command, &step, opening->error) &&
           schedule_add(&simulation->schedule, step, command.tail, index, opening->error);
}

enum pass { PASS_DEFINITIONS, PASS_REACTIONS, PASS_REST, PASS_NONE };

/* Before the first step, rules act as if they were written first, unless they follow a `convert`.
 */
static enum pass pass_of(const struct opening *opening, enum verb verb, bool is_converted)
{
    if (head_takes(verb) || (verb == VERB_STATE && opening->saved))
        return PASS_NONE;
    if (opening->simulation->step > 0 || is_converted || !rules_take(verb))
        return PASS_REST;
    return verb == VERB_REACT ? PASS_REACTIONS : PASS_DEFINITIONS;
}

/* Under another solver a drawing keeps its walls, also those of a material that is lacking. */
static const char *keep_walls(const struct opening *opening, const char *line, char *rewritten)
{
    struct command command;
    struct error ignored;
    if (!opening->native || !command_parse(line, &command, &ignored))
        return line;
    const char *shape = command.verb == VERB_AT ? command.tail : line;
    if (!command_parse(shape, &command, &ignored) || command.verb < VERB_BOX ||
        command.verb > VERB_FILL || command.word_count < 2 ||
        material_find(&opening->simulation->stage->materials, command.words[0]) >= 0)
        return line;
    const struct material_table *own = &opening->native->stage->materials;
    int material = material_find(own, command.words[0]);
    if (material < 0 || own->items[material].appearance.kind != KIND_FIXED)
        return line;
    const char *name = strchr(shape, ' ') + 1;
    snprintf(rewritten, COMMAND_SIZE, "%.*swall%s", (int)(name - line), line,
             name + strcspn(name, " "));
    return rewritten;
}

static bool play_pass(struct opening *opening, enum pass pass)
{
    bool is_converted = false;
    for (size_t i = 0; i < opening->scene->count; i++) {
        const char *line = scene_text(opening->scene, i);
        enum verb verb = command_verb(line);
        is_converted = is_converted || verb == VERB_CONVERT;
        if (opening->fates[i] == LINE_SKIPPED || pass_of(opening, verb, is_converted) != pass)
            continue;
        char rewritten[COMMAND_SIZE];
        line = keep_walls(opening, line, rewritten);
        if (play_line(opening, line, i))
            add_to_script(opening, line);
        else if (!excuse(opening, i))
            return false;
    }
    return true;
}

/* The user's own materials are meant for the default solver; another takes what it can. */
static bool play_own_materials(struct opening *opening)
{
    const struct scene *own = opening->options->own_materials;
    for (size_t i = 0; own && !opening->saved && i < own->count; i++) {
        const char *line = scene_text(own, i);
        bool is_rule = rules_take(command_verb(line));
        if (!is_rule)
            error_set(opening->error, ERROR_INPUT, "only material and react lines belong here");
        if (is_rule && world_execute(opening->simulation, line, opening->error)) {
            add_to_script(opening, line);
        } else if (opening->simulation->stage->solver == solver_registry[0]) {
            scene_locate(own, i, opening->error);
            return false;
        }
    }
    return true;
}

static bool play_setting(struct opening *opening, const char *setting)
{
    char line[COMMAND_SIZE];
    struct buffer raw = {0};
    int name_length = (int)strcspn(setting, "=");
    buffer_print(&raw, "set %.*s %s", name_length, setting, setting + name_length + 1);
    bool done = command_clean(buffer_text(&raw), raw.size, line, opening->error) &&
                world_execute(opening->simulation, line, opening->error);
    buffer_free(&raw);
    if (done)
        add_to_script(opening, line);
    return done;
}

static bool play_settings(struct opening *opening)
{
    const struct simulation_options *options = opening->options;
    for (size_t i = 0; opening->playing != PLAYING_NATIVE && i < options->setting_count; i++) {
        const char *setting = options->settings[i];
        const char *value = strchr(setting, '=');
        if (!value || value == setting || !value[1])
            return FAIL_INPUT(opening->error, "--set takes NAME=VALUE, not \"%s\"", setting);
        if (!play_setting(opening, setting)) {
            error_locate(opening->error, "--set");
            return false;
        }
    }
    return true;
}

static bool play_schedule(struct opening *opening)
{
    struct simulation *simulation = opening->simulation;
    uint64_t until = simulation->is_rehearsal ? WORLD_NEVER : simulation->step;
    for (struct appointment due; schedule_take(&simulation->schedule, until, &due);) {
        /* Under another solver, what will fail is skipped now rather than remarked on later. */
        if (opening->native)
            simulation->is_rearranged = false;
        if (!world_keep_appointment(simulation, &due, opening->error) &&
            !excuse(opening, due.scene_line))
            return false;
    }
    return true;
}

static bool set_up_fresh(struct opening *opening)
{
    const struct head *head = &opening->head;
    struct simulation *simulation = opening->simulation;
    const struct solver *solver =
        opening->playing == PLAYING_NATIVE ? head->own_solver : head->solver;
    simulation->seed = head->seed;
    simulation->stage = stage_create(solver, &head->extent, opening->error);
    if (!simulation->stage)
        return false;
    world_describe_head(simulation, &simulation->script);
    if (opening->playing == PLAYING_NATIVE ||
        stage_check_dimensions(simulation->stage, opening->error))
        return true;
    if (head->size_line != NO_SCENE_LINE)
        scene_locate(opening->scene, head->size_line, opening->error);
    return false;
}

static bool set_up_saved(struct opening *opening)
{
    const struct head *head = &opening->head;
    const struct simulation_options *options = opening->options;
    struct simulation *simulation = opening->simulation;
    struct reader in = *opening->saved;
    if (options->backend_is_optional && simulation->exec.backend == BACKEND_OPENCL)
        simulation->exec.backend = BACKEND_AUTO; /* the solver is not known yet */
    if (!world_restore(simulation, &in, head->has_seed ? &head->seed : NULL, opening->error))
        return false;
    bool is_sized = options->size.dimensions || head->size_line != NO_SCENE_LINE;
    char size[EXTENT_TEXT_SIZE];
    if (is_sized && memcmp(&head->extent, &simulation->stage->extent, sizeof head->extent) != 0)
        return FAIL_INPUT(opening->error, "the saved world is %s, and its size cannot change",
                          extent_format(&simulation->stage->extent, size));
    return !options->solver || world_convert(simulation, options->solver, opening->error);
}

static bool start_stage(struct opening *opening)
{
    struct simulation *simulation = opening->simulation;
    const struct head *head = &opening->head;
    struct exec_options exec = opening->options->backend_is_optional
                                   ? exec_options_for(&simulation->exec, head->solver)
                                   : simulation->exec;
    if (opening->saved || simulation->is_rehearsal ||
        stage_start(simulation->stage, simulation->seed, &exec, opening->error))
        return true;
    if (opening->error->kind == ERROR_INPUT && head->size_line != NO_SCENE_LINE)
        scene_locate(opening->scene, head->size_line, opening->error);
    return false;
}

static struct simulation *play(struct opening *opening, enum playing playing)
{
    opening->playing = playing;
    opening->simulation =
        world_create(playing == PLAYING_REAL ? &opening->options->exec : NULL, opening->error);
    if (opening->simulation && (opening->saved ? set_up_saved(opening) : set_up_fresh(opening)) &&
        play_own_materials(opening) && play_pass(opening, PASS_DEFINITIONS) &&
        play_pass(opening, PASS_REACTIONS) && play_settings(opening) && start_stage(opening) &&
        play_pass(opening, PASS_REST) && play_schedule(opening) &&
        buffer_check(&opening->simulation->script, opening->error))
        return opening->simulation;
    simulation_close(opening->simulation);
    return NULL;
}

static struct simulation *rehearse_and_play(struct opening *opening)
{
    if (!opening->saved && opening->head.solver != opening->head.own_solver)
        opening->native = play(opening, PLAYING_NATIVE);
    struct simulation *rehearsal = play(opening, PLAYING_REHEARSAL);
    struct simulation *simulation = rehearsal ? play(opening, PLAYING_REAL) : NULL;
    if (simulation) {
        memcpy(simulation->rosters, rehearsal->rosters, sizeof simulation->rosters);
        memset(rehearsal->rosters, 0, sizeof rehearsal->rosters);
        simulation->balance = (struct mass_balance){0};
    }
    simulation_close(rehearsal);
    simulation_close(opening->native);
    return simulation;
}

struct simulation *simulation_resume(struct reader *in, const struct scene *scene,
                                     const struct simulation_options *options, struct error *error)
{
    struct opening opening = {.scene = scene, .options = options, .saved = in, .error = error};
    opening.fates = memory_new(scene->count, sizeof *opening.fates, error);
    struct simulation *simulation = opening.fates && head_read(&opening.head, scene, options, error)
                                        ? rehearse_and_play(&opening)
                                        : NULL;
    free(opening.fates);
    if (simulation && opening.skipped > 0)
        notifier_say(&options->exec.notifier,
                     "skipped %zu line%s that solver %s cannot take; the first is %s",
                     opening.skipped, opening.skipped == 1 ? "" : "s", opening.head.solver->name,
                     opening.first_skip.text);
    return simulation;
}

struct simulation *simulation_open(const struct scene *scene,
                                   const struct simulation_options *options, struct error *error)
{
    return simulation_resume(NULL, scene, options, error);
}

struct simulation *simulation_load(struct reader *in, const struct simulation_options *options,
                                   struct error *error)
{
    return simulation_resume(in, &(struct scene){0}, options, error);
}
