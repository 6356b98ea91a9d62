/* The map from keys to the rows of the action table, and the names of keys. */
#ifndef SILT_TUI_KEYMAP_H
#define SILT_TUI_KEYMAP_H

#include "tui/action.h"

enum { KEYMAP_LIMIT = 256, KEY_LABEL_SIZE = 48 };

struct keymap {
    struct binding {
        uint32_t key;
        unsigned modifiers;
        const struct named_action *action;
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
