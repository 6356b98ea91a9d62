#include "runner/runner.h"

#include "base/clock.h"
#include "base/memory.h"
#include "io/export.h"
#include "runner/autosave.h"
#include "runner/outputs.h"
#include "runner/recording.h"
#include "runner/source.h"
#include "scene/command.h"
#include "solvers/registry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { USUAL_STEPS = 600, REST_STEP_LIMIT = 100000 };

/* Seconds from an edit to its autosave; longer for a world so large that copying it would take more
 * than a share of the time. */
#define AUTOSAVE_DELAY 2.0
#define AUTOSAVE_SHARE 0.02

struct runner {
    struct runner_options options;
    struct notifier notifier;
    struct scene own_materials;

    char scene[SCENE_NAME_SIZE];
    struct source source;
    struct world_options world_options; /* with which the source is opened */
    struct world *world;
    uint64_t first_step;

    struct outputs *outputs;
    char film[PATH_SIZE]; /* the GIF that is being recorded */
    struct recording *recording;
    struct control *control;

    struct autosave *autosave;
    bool was_edited;
    double save_time;  /* when the next autosave is due */
    double check_time; /* when to ask how the last one went */
    double save_delay;
};

static void relay(void *context, const char *text)
{
    const struct runner *runner = context;
    notifier_say(&runner->notifier, "%s", text);
}

static bool name_autosave(int ordinal, char name[SCENE_NAME_SIZE], struct error *error)
{
    struct saved_world *saves;
    size_t count;
    if (!autosave_list(&saves, &count, error))
        return false;
    if ((size_t)ordinal <= count)
        text_copy(name, SCENE_NAME_SIZE, saves[ordinal - 1].path);
    free(saves);
    if (count == 0)
        return FAIL_INPUT(error, "there is no autosave to resume");
    return (size_t)ordinal <= count ||
           FAIL_INPUT(error, "there is no autosave %d; \"silt list saves\" shows %zu", ordinal,
                      count);
}

/* A `solver` line after -e chooses the welcome scene, as --solver does. */
static const struct solver *wanted_solver(const struct runner_options *options)
{
    const struct solver *solver = solver_registry[0];
    for (size_t i = 0; i < options->line_count; i++) {
        const char *name = strchr(options->lines[i], ' ');
        const struct solver *named = name && command_verb(options->lines[i]) == VERB_SOLVER
                                         ? solver_find(name + 1, &(struct error){0})
                                         : NULL;
        solver = named ? named : solver;
    }
    return options->world.solver ? options->world.solver : solver;
}

static bool append_lines(struct runner *runner, struct error *error)
{
    const struct runner_options *options = &runner->options;
    struct scene *scene = &runner->source.scene;
    struct buffer text = {0};
    size_t own_lines = scene->count;
    for (size_t i = 0; i < options->line_count; i++)
        buffer_print(&text, "%s\n", options->lines[i]);
    bool done =
        buffer_check(&text, error) && scene_append(scene, "-e", text.data, text.size, error);
    runner->world_options.firm_lines = scene->count - own_lines;
    buffer_free(&text);
    return done;
}

static bool open_first_world(struct runner *runner, struct error *error)
{
    const struct runner_options *options = &runner->options;
    const struct solver *solver = wanted_solver(options);
    const char *materials = options->materials ? options->materials : "";
    text_copy(runner->scene, sizeof runner->scene,
              options->scene ? options->scene : solver->welcome_scene);
    if ((options->resume && !name_autosave(options->resume, runner->scene, error)) ||
        !scene_append(&runner->own_materials, "config", materials, strlen(materials), error) ||
        !source_read(&runner->source, runner->scene, solver, error) || !append_lines(runner, error))
        return false;
    runner->world = source_open(&runner->source, runner->scene, &runner->world_options, error);
    return runner->world != NULL;
}

static bool begin_world(struct runner *runner, struct error *error)
{
    runner->first_step = world_steps(runner->world);
    runner->was_edited = false;
    runner->save_time = runner->check_time = INFINITY;
    runner->save_delay = AUTOSAVE_DELAY;
    if (runner->options.record) {
        runner->recording = recording_open(runner->options.record, runner->world,
                                           runner->source.saved.size > 0, error);
        if (!runner->recording)
            return false;
    }
    return outputs_begin(runner->outputs, runner->world, error);
}

/* A file that is written in place can be nothing else in the same run. */
static bool check_unshared(const struct runner *runner, const char *option, const char *path,
                           const char *other, struct error *error)
{
    const struct runner_options *options = &runner->options;
    bool is_shared = file_is_same(path, other) || file_is_same(path, options->control) ||
                     (access(runner->scene, F_OK) == 0 && file_is_same(path, runner->scene));
    for (size_t i = 0; i < options->output_count; i++)
        is_shared = is_shared || file_is_same(path, options->outputs[i]);
    return !is_shared ||
           FAIL_INPUT(error, "%s would overwrite %s, which this run also uses", option, path);
}

/* What only reads comes first, so that a refused run has replaced no file. */
static bool open_surroundings(struct runner *runner, struct error *error)
{
    const struct runner_options *options = &runner->options;
    return check_unshared(runner, "--stats", options->stats, options->record, error) &&
           check_unshared(runner, "--record", options->record, options->stats, error) &&
           (!options->control || (runner->control = control_open(options->control, error))) &&
           (!options->autosave || (runner->autosave = autosave_create(error))) &&
           (!options->record || file_check_writable(options->record, error)) &&
           (runner->outputs = outputs_open(options, runner->world, error));
}

static void release(struct runner *runner)
{
    autosave_destroy(runner->autosave);
    control_close(runner->control);
    world_close(runner->world);
    source_free(&runner->source);
    scene_free(&runner->own_materials);
    pool_destroy(runner->world_options.machinery.pool);
    free(runner);
}

struct runner *runner_open(const struct runner_options *options, struct error *error)
{
    struct runner *runner = memory_new(1, sizeof *runner, error);
    if (!runner)
        return NULL;
    struct machinery *machinery = &runner->world_options.machinery;
    runner->options = *options;
    runner->notifier = options->world.machinery.notifier;
    runner->world_options = options->world;
    runner->world_options.own_materials = &runner->own_materials;
    machinery->notifier = (struct notifier){relay, runner};
    machinery->pool = pool_create(options->threads, error);
    if (machinery->pool && open_first_world(runner, error) && open_surroundings(runner, error) &&
        begin_world(runner, error))
        return runner;

    struct error later;
    if (runner->recording)
        recording_close(runner->recording, runner->world, NULL, &later);
    if (runner->outputs)
        outputs_close(runner->outputs, NULL, &later);
    release(runner);
    return NULL;
}

bool runner_close(struct runner *runner, struct error *error)
{
    struct error later;
    bool done = runner_save_now(runner, error);
    if (runner->recording)
        done &= recording_close(runner->recording, runner->world, NULL, done ? error : &later);
    done &= outputs_close(runner->outputs, runner->world, done ? error : &later);
    release(runner);
    return done;
}

struct world *runner_world(const struct runner *runner)
{
    return runner->world;
}

const char *runner_scene(const struct runner *runner)
{
    return runner->scene;
}

struct control *runner_control(const struct runner *runner)
{
    return runner->control;
}

struct notifier runner_redirect(struct runner *runner, struct notifier notifier)
{
    struct notifier before = runner->notifier;
    runner->notifier = notifier;
    return before;
}

/* Attempts at a level are not autosaved: they would crowd out drawings. */
static void note_edit(struct runner *runner)
{
    struct game_status game;
    outputs_note_edit(runner->outputs);
    if (!runner->autosave || runner->save_time != INFINITY)
        return;
    world_game_status(runner->world, &game);
    if (game.state == GAME_NONE) {
        runner->was_edited = true;
        runner->save_time = clock_now() + runner->save_delay;
    }
}

static bool apply(struct runner *runner, const char *line, struct error *error)
{
    uint64_t edits = world_edits(runner->world);
    if (!world_apply(runner->world, line, error))
        return false;
    if (world_edits(runner->world) != edits)
        note_edit(runner);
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
    struct output *output = output_open(path, runner->world, &options->output, error);
    if (!output || !output_close(output, runner->world, error))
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
        return outputs_answer(runner->outputs, runner->world, &runner->notifier, error);
    demand->quit = true;
    return true;
}

bool runner_publish(struct runner *runner, struct error *error)
{
    return outputs_publish(runner->outputs, runner->world, error);
}

bool runner_step(struct runner *runner, struct error *error)
{
    return runner_publish(runner, error) && world_step(runner->world, error);
}

uint64_t runner_last_step(const struct runner *runner)
{
    const struct runner_options *options = &runner->options;
    if (options->steps != WORLD_NEVER)
        return runner->first_step + options->steps;
    if (!options->interactive && world_end(runner->world) != WORLD_NEVER)
        return world_end(runner->world);
    if (options->until_rest)
        return runner->first_step + REST_STEP_LIMIT;
    return options->interactive || options->control ? WORLD_NEVER
                                                    : runner->first_step + USUAL_STEPS;
}

bool runner_is_finished(struct runner *runner)
{
    struct world_summary summary;
    if (world_steps(runner->world) >= runner_last_step(runner) ||
        (!runner->options.interactive && outputs_are_unread(runner->outputs)))
        return true;
    if (!runner->options.until_rest)
        return false;
    world_summarise(runner->world, &summary);
    return summary.at_rest;
}

static bool change_world(struct runner *runner, struct world *world, struct error *error)
{
    struct error later;
    bool done = runner_film(runner, NULL, error);
    if (runner->recording)
        done &= recording_close(runner->recording, runner->world, &runner->notifier,
                                done ? error : &later);
    runner->recording = NULL;
    if (runner->autosave)
        autosave_next_slot(runner->autosave);
    world_close(runner->world);
    runner->world = world;
    return begin_world(runner, done ? error : &later) && done;
}

/* The overrides of the command line were meant for the first scene alone. */
static struct world *open_another(struct runner *runner, const char *scene, const int fit[2],
                                  struct error *error)
{
    struct source source = {0};
    struct world_summary summary;
    struct world_options options = {
        .own_materials = &runner->own_materials,
        .fit = {fit[0], fit[1]},
        .machinery = runner->world_options.machinery,
    };
    if (options.machinery.backend == BACKEND_OPENCL) /* which not every solver has */
        options.machinery.backend = BACKEND_AUTO;
    world_summarise(runner->world, &summary);
    const struct solver *solver =
        summary.solver->least_dimensions == 2 ? summary.solver : solver_registry[0];
    struct world *world = source_read(&source, scene, solver, error)
                              ? source_open(&source, scene, &options, error)
                              : NULL;
    if (!world) {
        source_free(&source);
        return NULL;
    }
    source_free(&runner->source);
    runner->source = source;
    runner->world_options = options;
    text_copy(runner->scene, sizeof runner->scene, scene);
    return world;
}

bool runner_reopen(struct runner *runner, const char *scene, const int fit[2], struct error *error)
{
    if (scene && strcmp(scene, "-") == 0)
        return FAIL_INPUT(error, "standard input can be opened only from the command line");
    if (!runner_save_now(runner, error)) {
        runner->was_edited = false; /* having been told, the user may ask again */
        return false;
    }
    struct world *world =
        scene ? open_another(runner, scene, fit, error)
              : source_open(&runner->source, runner->scene, &runner->world_options, error);
    return world && change_world(runner, world, error);
}

bool runner_film(struct runner *runner, const char *path, struct error *error)
{
    bool was_filming = outputs_is_filming(runner->outputs);
    if (!outputs_film(runner->outputs, runner->world, path, error))
        return false;
    if (was_filming)
        notifier_say(&runner->notifier, "saved %s", runner->film);
    text_copy(runner->film, sizeof runner->film, path ? path : "");
    return true;
}

bool runner_is_filming(const struct runner *runner)
{
    return outputs_is_filming(runner->outputs);
}

bool runner_tend(struct runner *runner, double *deadline, struct error *error)
{
    double now = clock_now();
    bool done = !runner->autosave || autosave_check(runner->autosave, false, error);
    if (now >= runner->check_time)
        runner->check_time = INFINITY;
    if (done && now >= runner->save_time) {
        done = autosave_begin(runner->autosave, runner->world, error);
        runner->save_delay = fmax(AUTOSAVE_DELAY, (clock_now() - now) / AUTOSAVE_SHARE);
        runner->save_time = INFINITY;
        runner->check_time = now + runner->save_delay / 2;
    }
    *deadline = fmin(runner->save_time, runner->check_time);
    return done;
}

bool runner_save_now(struct runner *runner, struct error *error)
{
    if (!runner->was_edited)
        return true;
    runner->save_time = INFINITY;
    return autosave_begin(runner->autosave, runner->world, error) &&
           autosave_check(runner->autosave, true, error);
}
