/* The conditions of `goal`, `lose`, `when` and `stars`. They keep names and not numbers, since the
 * probes, bodies and materials of a world come and go. */
#ifndef SILT_WORLD_GAME_CONDITION_H
#define SILT_WORLD_GAME_CONDITION_H

#include "scene/command.h"

struct simulation;

enum subject {
    SUBJECT_AMOUNT, /* MATERIAL in PLACE */
    SUBJECT_X,      /* BODY x */
    SUBJECT_Y,
    SUBJECT_ANGLE,
    SUBJECT_LEVEL, /* PROBE level */
    SUBJECT_STEP,
    SUBJECT_INK,
    SUBJECT_SWITCH, /* 1 when it is on */
};

enum relation { RELATION_BELOW, RELATION_AT_MOST, RELATION_ABOVE, RELATION_AT_LEAST };

struct condition {
    enum subject subject;
    char name[NAME_SIZE]; /* of the place, body, probe or switch */
    char material[NAME_SIZE];
    enum relation relation;
    double target;
};

/* Reads the command's words. */
bool condition_read(const struct command *command, struct condition *condition,
                    struct error *error);

/* Refuses a name that the world lacks. */
bool condition_check(const struct condition *condition, const struct simulation *simulation,
                     struct error *error);

/* The subject's value now; false if what it names is gone, or the world is a rehearsal. */
bool condition_measure(const struct condition *condition, const struct simulation *simulation,
                       double *value);

bool condition_holds(const struct condition *condition, double value);
bool condition_wants_more(const struct condition *condition);

/* "water in glass", or with `in_full` "water in glass at least 80". */
void condition_describe(const struct condition *condition, bool in_full, char *text, size_t size);

#endif
