/* A world with its surroundings: where it came from, and the statistics, recording, pictures and
 * autosaves that it feeds. `play`, `run` and `bench` all step a world through this. */
#ifndef SILT_RUNNER_RUNNER_H
#define SILT_RUNNER_RUNNER_H

#include "world/game/game.h"
#include "world/world.h"

enum { SCENE_NAME_SIZE = 4096 };

/* What the command line asks for. The strings outlive the runner. */
struct runner_options {
    const char *scene;        /* a name, a path or "-"; NULL for the solver's welcome scene */
    const char *const *lines; /* -e */
    size_t line_count;
    const char *materials; /* `material` and `react` lines from the user's configuration */
    struct world_options world;
    int threads;

    uint64_t steps; /* or WORLD_NEVER */
    bool until_rest;
    uint64_t every;

    const char *stats;
    const char *format;
    const char *const *tags; /* KEY=VALUE */
    size_t tag_count;
    const char *const *outputs;
    size_t output_count;
    int scale; /* 0 for the default */
    const char *record;
    const char *control;

    bool interactive; /* a slow reader of statistics loses records, and never holds up the world */
    bool autosave;
    int resume; /* opens the Nth newest autosave; 0 for none */
};

struct runner;

/* Opens the world and every output, so that what cannot work fails before the run. */
struct runner *runner_open(const struct runner_options *options, struct error *error);

/* Writes the last record, the outputs and the autosave, and frees the runner, even on failure. */
bool runner_close(struct runner *runner, struct error *error);

#endif
