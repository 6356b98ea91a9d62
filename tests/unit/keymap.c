/* The table of actions and the map from keys to it. */
#include "tui/keymap.h"
#include "support/check.h"
#include "tui/terminal/event.h"

#include <string.h>

static const char *action_of(const struct keymap *keymap, uint32_t key, unsigned modifiers)
{
    const struct binding *binding = keymap_find(keymap, key, modifiers);
    return binding ? binding->action->name : "nothing";
}

TEST(no_default_key_serves_two_actions)
{
    struct keymap keymap;
    keymap_default(&keymap);
    int listed = 0;
    for (const struct named_action *action = action_table; action->group; action++)
        for (const char *key = action->keys; action->name && key; key = strchr(key + 1, ' '))
            listed++;
    assert_int_equal(keymap.count, listed);
}

TEST(every_tool_has_a_key_under_its_own_name)
{
    struct keymap keymap;
    keymap_default(&keymap);
    for (enum tool_id tool = 0; tool < TOOL_COUNT; tool++) {
        const struct named_action *row = action_for_tool(tool);
        assert_ptr_equal(action_find(row->name), row);
        assert_string_not_equal(keymap_label(&keymap, row->name).text, "");
    }
}

TEST(every_action_has_a_label_and_a_line_of_help)
{
    for (const struct named_action *action = action_table; action->group; action++) {
        assert_non_null(action->label);
        assert_non_null(action->help);
    }
}

TEST(labels_are_short)
{
    struct keymap keymap;
    keymap_default(&keymap);
    assert_string_equal(keymap_label(&keymap, "redo").text, "^R");
    assert_string_equal(keymap_label(&keymap, "material").text, "1-0");
    assert_string_equal(keymap_label(&keymap, "slice").text, "[ ]");
    assert_string_equal(keymap_label(&keymap, "leap").text, "^←→↑↓");
}

TEST(a_new_binding_replaces_the_old_keys_and_takes_a_used_one)
{
    struct keymap keymap;
    struct error error;
    keymap_default(&keymap);
    assert_done(keymap_bind(&keymap, "UNDO", "p Alt-Ctrl-U é f12", &error), &error);
    assert_string_equal(action_of(&keymap, 'p', 0), "undo");
    assert_string_equal(action_of(&keymap, 'u', MODIFIER_ALT | MODIFIER_CONTROL), "undo");
    assert_string_equal(action_of(&keymap, 0xe9, 0), "undo");
    assert_string_equal(action_of(&keymap, PRESS_F1 + 11, 0), "undo");
    assert_string_equal(action_of(&keymap, 'u', 0), "nothing");
    assert_string_equal(keymap_label(&keymap, "pause").text, "");
}

TEST(keys_that_no_terminal_sends_are_refused)
{
    static const char *const keys[] = {"f13", "f0", "ctrl-", "shift-a", "ab", "\377"};
    struct keymap keymap;
    keymap_default(&keymap);
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        struct error error;
        assert_false(keymap_bind(&keymap, "undo", keys[i], &error));
        assert_contains(error.text, "no key");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_default_key_serves_two_actions),
        cmocka_unit_test(every_tool_has_a_key_under_its_own_name),
        cmocka_unit_test(every_action_has_a_label_and_a_line_of_help),
        cmocka_unit_test(labels_are_short),
        cmocka_unit_test(a_new_binding_replaces_the_old_keys_and_takes_a_used_one),
        cmocka_unit_test(keys_that_no_terminal_sends_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
