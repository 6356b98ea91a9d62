/* The inside of a world, for the files of world/ alone.
 *
 * A rehearsal is a world whose stage has no state. It takes every command, checks it and paints
 * nothing, which is how a wrong line is found before the step at which it would act. */
#ifndef SILT_WORLD_INTERNALS_H
#define SILT_WORLD_INTERNALS_H

#include "simulation/clipping.h"
#include "simulation/history.h"
#include "simulation/schedule.h"
#include "simulation/simulation.h"

/* Names that a scene gives to materials, probes or bodies, at any step. */
struct roster {
    char (*names)[NAME_SIZE];
    size_t count;
    size_t capacity;
};

enum { ROSTER_MATERIALS, ROSTER_PROBES, ROSTER_BODIES, ROSTER_COUNT };

struct simulation {
    struct stage *stage;
    struct exec_options exec;
    bool is_rehearsal;
    uint64_t seed;
    uint64_t step;
    uint64_t end;
    double speed; /* 0 leaves it to the solver */
    char title[WORLD_TITLE_SIZE];
    struct look look;

    struct schedule schedule;
    /* Things that the schedule names may be gone, so its failures are only remarks. */
    bool is_rearranged;
    int depth; /* of commands within commands */

    uint64_t shapes; /* painted so far; each rolls its own dice */
    uint64_t stages; /* made so far */
    struct mass_balance balance;
    struct history undo, redo;
    struct clipping clipboard;
    struct game *game;

    double elapsed;
    uint64_t edits, rule_revision, look_revision;
    struct roster rosters[ROSTER_COUNT];
    struct buffer script;
    struct buffer *journal;
};

/* A world without a stage. Without `exec` it is a rehearsal. */
struct simulation *world_create(const struct exec_options *exec, struct error *error);

/* Applies a clean line, or a parsed one, without journalling it or asking the level. */
bool world_execute(struct simulation *simulation, const char *line, struct error *error);
bool world_perform(struct simulation *simulation, const struct command *command,
                   struct error *error);

/* Whether a clean line could be applied to the world as it is now, or as its schedule leaves it. */
bool world_check(struct simulation *simulation, const char *line, struct error *error);

/* Reads `at STEP COMMAND` and checks that COMMAND may stand there. */
bool world_read_at(const struct command *command, uint64_t *step, struct error *error);

/* Applies an appointment that was taken from the schedule. */
bool world_keep_appointment(struct simulation *simulation, const struct appointment *appointment,
                            struct error *error);

/* The editor's commands. */
bool world_mark(struct simulation *simulation, struct error *error);
bool world_undo(struct simulation *simulation, struct history *from, struct history *to,
                struct error *error);
bool world_clear(struct simulation *simulation, struct error *error);
bool world_convert(struct simulation *simulation, const struct solver *solver, struct error *error);

/* Appends the `solver`, `size` and `seed` lines. */
void world_describe_head(const struct simulation *simulation, struct buffer *out);

/* The bytes of simulation_save(), and back into a world from world_create(). */
bool world_write(struct simulation *simulation, bool with_contents, struct buffer *out,
                 struct error *error);
bool world_restore(struct simulation *simulation, struct reader *in, const uint64_t *seed,
                   struct error *error);

bool roster_add(struct roster *roster, const char *name, struct error *error);

#endif
