/* The table of all that keys can do, and the map from keys to it. Dispatch, the help panel, the
 * configuration file and the check of the manual are all driven from the table. */
#ifndef SILT_TUI_KEYMAP_H
#define SILT_TUI_KEYMAP_H

#include "tui/cell_buffer.h"

struct action {
    const char *group; /* its heading in the help */
    const char *name;  /* in the configuration file; NULL for what only the mouse does */
    const char *keys;  /* the default keys, between spaces; or the name of the mouse's gesture */
    const char *label;
    const char *help;
    handler *run;
    int argument;
    /* If it goes several ways, as the four arrows do, its keys come in sets of this many, and a
     * key's place in its set is added to the argument. */
    int ways;
    bool edits; /* it changes the world, which a level does not allow */
};

/* Ends with a NULL group. */
extern const struct action action_table[];

/* The action with this name, or NULL. */
const struct action *action_find(const char *name);

enum { KEYMAP_LIMIT = 256, KEY_LABEL_SIZE = 48 };

struct keymap {
    struct binding {
        uint32_t key;
        unsigned modifiers;
        const struct action *action;
        int way;
    } bindings[KEYMAP_LIMIT];
    int count;
};

struct key_label {
    char text[KEY_LABEL_SIZE];
};

void keymap_default(struct keymap *keymap);

/* Gives an action these keys in place of its own, taking them from any other. A key is a character
 * or a name such as `tab` or `f1`, after any of `ctrl-`, `alt-` and `shift-`. */
bool keymap_bind(struct keymap *keymap, const char *action, const char *keys, struct error *error);

const struct binding *keymap_find(const struct keymap *keymap, uint32_t key, unsigned modifiers);

/* The first set of an action's keys, as the screen shows them; empty if it has none. */
struct key_label keymap_label(const struct keymap *keymap, const char *action);

#endif
