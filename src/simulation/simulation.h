/* A running world: a solver with its materials, sources, probes, schedule, goals and history.
 * Every change is a line of the scene language, applied between two steps. */
#ifndef SILT_SIMULATION_SIMULATION_H
#define SILT_SIMULATION_SIMULATION_H

#include "game/status.h"
#include "model/look.h"
#include "model/sampler.h"
#include "scene/scene.h"

enum { WORLD_TITLE_SIZE = 128 };

#define WORLD_NEVER UINT64_MAX

/* Steps stay exact as doubles, and so in statistics. */
#define WORLD_STEP_LIMIT (UINT64_C(1) << 53)

/* What the command line overrides, and how the world is computed. */
struct simulation_options {
    const struct solver *solver; /* or NULL */
    struct extent size;          /* with no dimensions, the scene decides */
    bool has_seed;
    uint64_t seed;
    const char *const *settings; /* NAME=VALUE */
    size_t setting_count;
    const struct scene *own_materials; /* lines for the default solver, before the scene; or NULL */
    size_t
        firm_lines; /* so many of the scene's last lines are never skipped under another solver */
    int fit[2];     /* the size of a 2D world whose scene gives none */
    struct exec_options exec;
    bool backend_is_optional; /* a solver that lacks the back end chooses its own */
};

/* The facts about a world that are cheap to ask for. */
struct simulation_summary {
    const struct solver *solver;
    struct extent extent;
    char title[WORLD_TITLE_SIZE];
    uint64_t step;
    uint64_t end; /* from the `end` command, or WORLD_NEVER */
    double speed; /* steps a second in play */
    struct solver_status status;
    bool at_rest; /* settled, with no source or `at` still to act */
    bool idle;    /* at rest, and a step would change nothing but the count */
    int threads;
    double elapsed; /* wall seconds spent stepping */
    int undo_depth, redo_depth;
    uint64_t edits;         /* rises with each command that changes the world */
    uint64_t rule_revision; /* rises when materials or parameters change */
    uint64_t look_revision; /* rises with each `view` command */
    struct look look;
    double parameters[PARAMETER_LIMIT];
};

struct simulation;

/* Builds the scene's world and checks its whole schedule, so that a wrong line fails now. */
struct simulation *simulation_open(const struct scene *scene,
                                   const struct simulation_options *options, struct error *error);
void simulation_close(struct simulation *simulation);

/* Applies one live command. A wrong one changes nothing. */
bool simulation_apply(struct simulation *simulation, const char *line, struct error *error);

/* Sources, drains and physics; then the `at` commands and goals of the step that is reached. */
bool simulation_step(struct simulation *simulation, struct error *error);

/* The summary's `step`, `end` and `edits`, for those who ask at every step. */
uint64_t simulation_steps(const struct simulation *simulation);
uint64_t simulation_end(const struct simulation *simulation);
uint64_t simulation_edits(const struct simulation *simulation);

void simulation_summarise(struct simulation *simulation, struct simulation_summary *summary);
void simulation_game_status(struct simulation *simulation, struct game_status *status);
const struct material_table *simulation_materials(const struct simulation *simulation);

/* The name of the body with this number; empty if there is none. */
const char *simulation_body_name(const struct simulation *simulation, int body);

/* Replaces the record's fields by the statistics of this moment. */
bool simulation_report(struct simulation *simulation, struct record *record, struct error *error);

/* The same fields, without meaningful values, and those that the schedule will add. */
bool simulation_report_columns(struct simulation *simulation, struct record *record,
                               struct error *error);

bool simulation_view(struct simulation *simulation, const struct view_request *request,
                     struct view *view, struct error *error);

/* Reads the solver's fields. */
struct sampler simulation_sampler(struct simulation *simulation);

/* The contents. The span lies inside the world. */
void simulation_read(struct simulation *simulation, struct span span, struct cell *cells);
bool simulation_is_blank(struct simulation *simulation, const struct region *region);

/* For a solver with `particles`. They are valid until the next call to the world. */
bool simulation_particles(struct simulation *simulation, const struct particle **particles,
                          size_t *count, struct error *error);

/* The whole state but the undo history, as the body of a snapshot; and back. A loaded world
 * takes the overrides but the size, and then the lines of `scene`, if any. */
bool simulation_save(struct simulation *simulation, struct buffer *out, struct error *error);
struct simulation *simulation_load(struct reader *in, const struct simulation_options *options,
                                   struct error *error);
struct simulation *simulation_resume(struct reader *in, const struct scene *scene,
                                     const struct simulation_options *options, struct error *error);

/* Appends the lines of a scene for all but the matter: head, rules, view, fixtures and schedule. */
void simulation_describe(struct simulation *simulation, struct buffer *out);

/* From now on, appends each live command to `journal` as a line of a scene that replays it. */
void simulation_keep_journal(struct simulation *simulation, struct buffer *journal);

/* The lines that built the world, with the overrides resolved: the start of a recording. */
const char *simulation_script(const struct simulation *simulation);

/* A solver's built-in materials. */
bool world_default_materials(const struct solver *solver, struct material_table *table,
                             struct error *error);

#endif
