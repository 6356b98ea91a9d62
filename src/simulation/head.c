#include "simulation/head.h"

#include "scene/place.h"
#include "solvers/registry.h"

enum { DEFAULT_WIDTH = 160, DEFAULT_HEIGHT = 96, DEFAULT_3D_SIDE = 64, DEFAULT_SEED = 1 };

bool head_takes(enum verb verb)
{
    return verb == VERB_SOLVER || verb == VERB_SIZE || verb == VERB_SEED;
}

static bool read_line(struct head *head, const char *line, size_t index, struct error *error)
{
    struct command command;
    if (!command_parse(line, &command, error))
        return false;
    if (command.verb == VERB_SIZE) {
        head->size_line = index;
        return command_expect(&command, 2, 3, error) &&
               place_extent(command.words, command.word_count, &head->extent, error);
    }
    if (!command_expect(&command, 1, 1, error))
        return false;
    if (command.verb == VERB_SEED) {
        head->has_seed = true;
        return text_to_count(command.words[0], UINT64_MAX, &head->seed, error);
    }
    head->own_solver = solver_find(command.words[0], error);
    return head->own_solver != NULL;
}

static struct extent default_extent(const struct solver *solver, const int fit[2])
{
    if (solver->least_dimensions == 3)
        return (struct extent){3, {DEFAULT_3D_SIDE, DEFAULT_3D_SIDE, DEFAULT_3D_SIDE}};
    if (fit[0] > 0 && fit[1] > 0)
        return (struct extent){2, {fit[0], fit[1], 1}};
    return (struct extent){2, {DEFAULT_WIDTH, DEFAULT_HEIGHT, 1}};
}

static void resolve(struct head *head, const struct simulation_options *options)
{
    const struct solver *named = head->own_solver;
    head->own_solver = named ? named : solver_registry[0];
    head->solver = options->solver ? options->solver : head->own_solver;
    if (options->has_seed) {
        head->has_seed = true;
        head->seed = options->seed;
    }
    if (options->size.dimensions) {
        head->extent = options->size;
        head->size_line = NO_SCENE_LINE;
    }
    /* A scene's positions have as many numbers as its own solver wants. */
    if (!head->extent.dimensions)
        head->extent = default_extent(named ? named : head->solver, options->fit);
}

bool head_read(struct head *head, const struct scene *scene,
               const struct simulation_options *options, struct error *error)
{
    *head = (struct head){.size_line = NO_SCENE_LINE, .seed = DEFAULT_SEED};
    for (size_t i = 0; i < scene->count; i++) {
        const char *line = scene_text(scene, i);
        if (head_takes(command_verb(line)) && !read_line(head, line, i, error)) {
            scene_locate(scene, i, error);
            return false;
        }
    }
    resolve(head, options);
    return true;
}
