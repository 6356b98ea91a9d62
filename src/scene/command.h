/* One line of the scene language, split into its verb, words and KEY=VALUE options. Commands are
 * stored and passed as text; they are split only to be applied. */
#ifndef SILT_SCENE_COMMAND_H
#define SILT_SCENE_COMMAND_H

#include "base/text.h"
#include "scene/syntax.h"

enum {
    COMMAND_SIZE = 8192, /* bytes of a line without its comment, with a NUL */
    COMMAND_WORD_LIMIT = 32,
};

struct command_option {
    const char *key;
    const char *value;
};

struct command {
    enum verb verb;
    int word_count; /* after the verb */
    const char *words[COMMAND_WORD_LIMIT];
    int option_count;
    struct command_option options[COMMAND_WORD_LIMIT];
    const char *tail; /* see enum verb_tail; it points into the line that was parsed */
    char storage[COMMAND_SIZE];
};

/* Rids a line of its comment and of the marks that editors leave. What remains is valid UTF-8 with
 * no control character, and is empty if the line held no command. */
bool command_clean(const char *line, size_t length, char clean[COMMAND_SIZE], struct error *error);

/* The verb that a clean line starts with, or VERB_COUNT. */
enum verb command_verb(const char *line);

/* Splits a clean line, and checks its verb and the keys of its options. */
bool command_parse(const char *line, struct command *command, struct error *error);

/* Fails, with the verb's usage, unless there are `least` to `most` words. */
bool command_expect(const struct command *command, int least, int most, struct error *error);
bool command_misused(const struct command *command, struct error *error);

/* The value of an option, or NULL. */
const char *command_option(const struct command *command, const char *key);

/* Reads an option as a number from `least` to `most`. If it is absent, `value` stays as it is. */
bool command_number(const struct command *command, const char *key, double least, double most,
                    double *value, struct error *error);

#endif
