/* The inside of a game, for the files of world/game/ alone: the rules that a level has laid down,
 * the tools that it lends the player, and how far each has come. */
#ifndef SILT_WORLD_GAME_LEVEL_H
#define SILT_WORLD_GAME_LEVEL_H

#include "game/status.h"
#include "simulation/game/condition.h"
#include "simulation/internals.h"

enum {
    GAME_RULE_LIMIT = 64,
    GAME_COUNT_LIMIT = 1000000000, /* of ink, of steps held and of times */
};

/* A line of `goal`, `lose`, `when` or `stars`. */
struct rule {
    enum verb verb;
    struct condition condition;
    char label[GAME_LABEL_SIZE]; /* may be empty */
    size_t command;              /* of a `when`: an offset into the game's `commands` */
    uint32_t needed;             /* steps for which the condition must hold */
    uint32_t times;              /* that a `when` may still act */

    uint32_t held; /* steps for which it has held, up to `needed` */
    double value;  /* of the subject, when last measured */
    double start;  /* the value at which its meter is empty */
};

struct pen {
    char material[NAME_SIZE];
    char zone[NAME_SIZE]; /* a probe; empty for the whole world */
    double radius;
};

/* In cells, degrees and steps. */
struct handle {
    struct game_handle shown;
    double pace;
    double speed[HANDLE_FREEDOM_COUNT];
};

struct toggle {
    char name[NAME_SIZE];
    bool is_button;
    bool is_on;
    uint32_t times; /* that it may still be worked */
};

struct game {
    enum game_state state;
    uint64_t last_step; /* once it is won or lost */
    uint32_t ink_allowed, ink_used;
    char hint[GAME_HINT_SIZE];

    int rule_count, pen_count, handle_count, switch_count;
    struct rule rules[GAME_RULE_LIMIT];
    struct pen pens[GAME_PEN_LIMIT];
    struct handle handles[GAME_HANDLE_LIMIT];
    struct toggle switches[GAME_SWITCH_LIMIT];
    struct buffer commands; /* of the `when` rules, each with its NUL */

    struct buffer script; /* the lines that made the rules and tools, as saved */
    /* The script is being read back. What it names may be gone, and it must not touch the stage. */
    bool is_loading;
};

/* game.c */
bool level_define(struct simulation *simulation, const struct command *command,
                  struct error *error);

static inline bool level_lacks(struct error *error, const char *kind, const char *name)
{
    return FAIL_INPUT(error, "no %s \"%s\" comes before this line", kind, name);
}

static inline bool level_has_room(int count, int limit, const char *things, struct error *error)
{
    return count < limit || FAIL_INPUT(error, "a level is limited to %d %s", limit, things);
}

/* Reads an option as a whole number from 1 up. If it is absent, `value` stays as it is. */
bool level_read_count(const struct command *command, const char *key, uint32_t *value,
                      struct error *error);

/* referee.c */
bool referee_add(struct simulation *simulation, const struct command *command, struct error *error);
bool referee_step(struct simulation *simulation, struct error *error);

/* Whether the rule is a `lose` on the count of steps, which is shown as a clock and not a meter. */
bool rule_is_clock(const struct rule *rule);

/* pen.c: `allow draw`, `allow ink`, and the moves `line` and `ball`. */
bool pen_allow(struct simulation *simulation, const struct command *command, struct error *error);
bool pen_allow_ink(struct simulation *simulation, const struct command *command,
                   struct error *error);
bool pen_move(struct simulation *simulation, const struct command *command, struct error *error);
struct game_pen pen_show(const struct stage *stage, const struct pen *pen);

/* handle.c: `allow drive`, and the move `drive`. */
bool handle_allow(struct simulation *simulation, const struct command *command,
                  struct error *error);
bool handle_move(struct simulation *simulation, const struct command *command, struct error *error);
void handle_steer(const struct stage *stage, struct handle *handle);
bool handle_is_sound(const struct handle *handle);
bool handle_find_pose(const struct stage *stage, const char *name,
                      double pose[HANDLE_FREEDOM_COUNT]);

/* switch.c: `allow switch` and `allow button`, and the move `switch` with the rest of its line. */
bool switch_allow(struct simulation *simulation, const struct command *command,
                  struct error *error);
bool switch_move(struct game *game, const char *words, struct error *error);
void switch_release_buttons(struct game *game);
bool switch_read_position(const char *word, bool *is_on);
struct toggle *switch_find(struct game *game, const char *name);

#endif
