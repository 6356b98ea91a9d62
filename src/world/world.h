/* A running world: a solver with its materials, sources, probes, schedule, goals and history.
 * Every change is a line of the scene language, applied between two steps. */
#ifndef SILT_WORLD_WORLD_H
#define SILT_WORLD_WORLD_H

#include "model/look.h"
#include "model/solver.h"
#include "scene/scene.h"

enum { WORLD_TITLE_SIZE = 128 };

#define WORLD_NEVER UINT64_MAX

/* Steps stay exact as doubles, and so in statistics. */
#define WORLD_STEP_LIMIT (UINT64_C(1) << 53)

/* What the command line overrides, and how the world is computed. */
struct world_options {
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
struct world_summary {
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

struct world;

/* Builds the scene's world and checks its whole schedule, so that a wrong line fails now. */
struct world *world_open(const struct scene *scene, const struct world_options *options,
                         struct error *error);
void world_close(struct world *world);

/* Applies one live command. A wrong one changes nothing. */
bool world_apply(struct world *world, const char *line, struct error *error);

/* Sources, drains and physics; then the `at` commands and goals of the step that is reached. */
bool world_step(struct world *world, struct error *error);

/* The summary's `step`, `end` and `edits`, for those who ask at every step. */
uint64_t world_steps(const struct world *world);
uint64_t world_end(const struct world *world);
uint64_t world_edits(const struct world *world);

void world_summarise(struct world *world, struct world_summary *summary);
const struct material_table *world_materials(const struct world *world);

/* The name of the body with this number; empty if there is none. */
const char *world_body_name(const struct world *world, int body);

/* Replaces the record's fields by the statistics of this moment. */
bool world_report(struct world *world, struct record *record, struct error *error);

/* The same fields, without meaningful values, and those that the schedule will add. */
bool world_report_columns(struct world *world, struct record *record, struct error *error);

bool world_view(struct world *world, const struct view_request *request, struct view *view,
                struct error *error);

/* The contents. The span lies inside the world. */
void world_read(struct world *world, struct span span, struct cell *cells);
bool world_is_blank(struct world *world, const struct region *region);

/* For a solver with `particles`. They are valid until the next call to the world. */
bool world_particles(struct world *world, const struct particle **particles, size_t *count,
                     struct error *error);

/* The whole state but the undo history, as the body of a snapshot; and back. A loaded world
 * takes the overrides but the size, and then the lines of `scene`, if any. */
bool world_save(struct world *world, struct buffer *out, struct error *error);
struct world *world_load(struct reader *in, const struct world_options *options,
                         struct error *error);
struct world *world_resume(struct reader *in, const struct scene *scene,
                           const struct world_options *options, struct error *error);

/* Appends the lines of a scene for all but the matter: head, rules, view, fixtures and schedule. */
void world_describe(struct world *world, struct buffer *out);

/* From now on, appends each live command to `journal` as a line of a scene that replays it. */
void world_keep_journal(struct world *world, struct buffer *journal);

/* The lines that built the world, with the overrides resolved: the start of a recording. */
const char *world_script(const struct world *world);

/* A solver's built-in materials. */
bool world_default_materials(const struct solver *solver, struct material_table *table,
                             struct error *error);

#endif
