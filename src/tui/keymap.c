#include "tui/keymap.h"

#include "base/arithmetic.h"
#include "base/memory.h"
#include "base/text.h"
#include "tui/terminal/event.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

/* An action with more ways than this is labelled with a range: "1-0". */
enum { LISTED_WAYS = 4 };

static const struct key_name {
    const char *name;
    uint32_t key;
    const char *label;
} key_names[] = {
    {"space", ' ', "Space"},
    {"hash", '#', "#"},
    {"enter", PRESS_ENTER, "Enter"},
    {"tab", PRESS_TAB, "Tab"},
    {"backspace", PRESS_BACKSPACE, "Bksp"},
    {"escape", PRESS_ESCAPE, "Esc"},
    {"left", PRESS_LEFT, "←"},
    {"right", PRESS_RIGHT, "→"},
    {"up", PRESS_UP, "↑"},
    {"down", PRESS_DOWN, "↓"},
    {"home", PRESS_HOME, "Home"},
    {"end", PRESS_END, "End"},
    {"page-up", PRESS_PAGE_UP, "PgUp"},
    {"page-down", PRESS_PAGE_DOWN, "PgDn"},
    {"insert", PRESS_INSERT, "Ins"},
    {"delete", PRESS_DELETE, "Del"},
};

enum { FUNCTION_KEY_COUNT = 12 };

static const struct modifier_name {
    const char *prefix;
    unsigned modifier;
    const char *label;
} modifier_names[] = {
    {"ctrl-", MODIFIER_CONTROL, "^"},
    {"alt-", MODIFIER_ALT, "M-"},
    {"shift-", MODIFIER_SHIFT, "S-"},
};

static const char *parse_modifiers(const char *word, unsigned *modifiers)
{
    for (size_t i = 0; i < COUNT_OF(modifier_names);) {
        size_t length = strlen(modifier_names[i].prefix);
        if (strncasecmp(word, modifier_names[i].prefix, length) == 0) {
            *modifiers |= modifier_names[i].modifier;
            word += length;
            i = 0;
        } else {
            i++;
        }
    }
    return word;
}

/* The key that a character or a name stands for, or 0. */
static uint32_t parse_plain_key(const char *word)
{
    const char *rest = word;
    uint32_t code = *word ? utf8_decode(&rest) : 0;
    if (!*rest)
        return code == UTF8_INVALID ? 0 : code;
    for (size_t i = 0; i < COUNT_OF(key_names); i++)
        if (text_equal(word, key_names[i].name))
            return key_names[i].key;
    uint64_t number;
    if ((code == 'f' || code == 'F') &&
        text_to_count(rest, FUNCTION_KEY_COUNT, &number, &(struct error){0}) && number > 0)
        return PRESS_F1 + (uint32_t)number - 1;
    return 0;
}

static bool parse_key(const char *word, struct binding *binding, struct error *error)
{
    uint32_t key = parse_plain_key(parse_modifiers(word, &binding->modifiers));
    if (!key) {
        struct suggestion suggestion = {.word = word};
        for (size_t i = 0; i < COUNT_OF(key_names); i++)
            suggestion_offer(&suggestion, key_names[i].name);
        return FAIL_INPUT(error, "no key \"%s\"%s", word, suggestion_text(&suggestion));
    }
    if (binding->modifiers & MODIFIER_SHIFT && key < PRESS_ENTER)
        return FAIL_INPUT(error, "no key \"%s\"; write the shifted character itself", word);
    bool is_capital = key >= 'A' && key <= 'Z';
    binding->key = binding->modifiers & MODIFIER_CONTROL && is_capital ? key - 'A' + 'a' : key;
    return true;
}

static bool refuse_action(const char *name, struct error *error)
{
    struct suggestion suggestion = {.word = name};
    for (const struct named_action *action = action_table; action->group; action++)
        if (action->name)
            suggestion_offer(&suggestion, action->name);
    return FAIL_INPUT(error, "no action \"%s\"%s", name, suggestion_text(&suggestion));
}

static void unbind(struct keymap *keymap, const struct binding *binding)
{
    size_t index = (size_t)(binding - keymap->bindings);
    keymap->count--;
    memmove(&keymap->bindings[index], binding + 1,
            ((size_t)keymap->count - index) * sizeof *binding);
}

static bool add_binding(struct keymap *keymap, struct binding binding, struct error *error)
{
    const struct binding *taken = keymap_find(keymap, binding.key, binding.modifiers);
    if (taken)
        unbind(keymap, taken);
    if (keymap->count == KEYMAP_LIMIT)
        return FAIL_INPUT(error, "more than %d keys are bound", KEYMAP_LIMIT);
    keymap->bindings[keymap->count++] = binding;
    return true;
}

bool keymap_bind(struct keymap *keymap, const char *action, const char *keys, struct error *error)
{
    const struct named_action *found = action_find(action);
    if (!found)
        return refuse_action(action, error);
    for (int i = keymap->count - 1; i >= 0; i--)
        if (keymap->bindings[i].action == found)
            unbind(keymap, &keymap->bindings[i]);

    int ways = max_int(found->ways, 1), count = 0;
    while (*keys) {
        char word[NAME_SIZE];
        keys = text_first_word(keys, word);
        struct binding binding = {.action = found, .way = count++ % ways};
        if (!parse_key(word, &binding, error) || !add_binding(keymap, binding, error))
            return false;
    }
    return count % ways == 0 || FAIL_INPUT(error, "%s takes its keys in sets of %d, as in \"%s\"",
                                           found->name, ways, found->keys);
}

void keymap_default(struct keymap *keymap)
{
    keymap->count = 0;
    for (const struct named_action *action = action_table; action->group; action++) {
        struct error error;
        bool valid = !action->name || keymap_bind(keymap, action->name, action->keys, &error);
        assert(valid);
        (void)valid;
    }
}

const struct binding *keymap_find(const struct keymap *keymap, uint32_t key, unsigned modifiers)
{
    for (int i = 0; i < keymap->count; i++)
        if (keymap->bindings[i].key == key && keymap->bindings[i].modifiers == modifiers)
            return &keymap->bindings[i];
    return NULL;
}

static void append(struct key_label *label, const char *text)
{
    size_t used = strlen(label->text);
    text_copy(label->text + used, sizeof label->text - used, text);
}

static void append_key(struct key_label *label, const struct binding *binding, bool with_modifiers)
{
    for (size_t i = 0; i < COUNT_OF(modifier_names); i++)
        if (with_modifiers && binding->modifiers & modifier_names[i].modifier)
            append(label, modifier_names[i].label);
    for (size_t i = 0; i < COUNT_OF(key_names); i++) {
        if (key_names[i].key == binding->key) {
            append(label, key_names[i].label);
            return;
        }
    }
    char text[NUMBER_SIZE] = "";
    uint32_t key = binding->key;
    if (key >= PRESS_F1)
        snprintf(text, sizeof text, "F%u", key - PRESS_F1 + 1);
    else if (binding->modifiers & MODIFIER_CONTROL && key >= 'a' && key <= 'z')
        utf8_encode(key - 'a' + 'A', text);
    else
        utf8_encode(key, text);
    append(label, text);
}

struct key_label keymap_label(const struct keymap *keymap, const char *action)
{
    struct key_label label = {0};
    const struct binding *previous = NULL;
    for (int i = 0; i < keymap->count; i++) {
        const struct binding *binding = &keymap->bindings[i];
        int ways = binding->action->ways;
        if (strcmp(binding->action->name, action) != 0)
            continue;
        if (previous && binding->way <= previous->way)
            break;
        if (previous && ways > LISTED_WAYS && binding->way < ways - 1)
            continue;
        if (previous && ways != LISTED_WAYS)
            append(&label, ways > LISTED_WAYS ? "-" : " ");
        append_key(&label, binding, !previous || binding->modifiers != previous->modifiers);
        previous = binding;
    }
    return label;
}
