#include "simulation/verbs/display.h"

#include "simulation/state.h"

#include <math.h>

#define AT(member) offsetof(struct display_arguments, member)

#define SPEED_LEAST 0.1
#define SPEED_MOST 1e6

static const struct argument title_arguments[] = {{ARGUMENT_TEXT, AT(title)}, {0}};
static const struct argument view_arguments[] = {{ARGUMENT_SETTINGS, AT(look)}, {0}};

static bool parse_speed(struct command *command, struct words *words, struct error *error)
{
    struct number *speed = &((struct display_arguments *)command->arguments)->speed;
    *speed = NUMBER_OF(INFINITY);
    if (words->count != 1)
        return command_misused(command, error);
    if (text_equal(words->items[0], "max"))
        return true;
    return text_to_number(words->items[0], &speed->value, error) &&
           ((speed->value >= SPEED_LEAST && speed->value <= SPEED_MOST) ||
            FAIL_INPUT(error, "speed cannot be %s; it takes %g..%g steps a second, or max",
                       words->items[0], SPEED_LEAST, SPEED_MOST));
}

static void print_speed(const struct command *command, struct buffer *out)
{
    struct number speed = ((const struct display_arguments *)command->arguments)->speed;
    char text[NUMBER_SIZE];
    buffer_print(out, " %s", isinf(speed.value) ? "max" : number_format(speed, text));
}

bool verbs_change_display(const struct command *command, struct display *display,
                          struct error *error)
{
    const struct display_arguments *arguments = command->arguments;
    struct display changed = {number_or(arguments->speed, display->speed), display->look};
    for (int i = 0; i < arguments->look.count; i++) {
        const struct setting *setting = &arguments->look.items[i];
        if (!parameter_assign(&look_keys, changed.look.values, setting->key, setting->value,
                              "the view", error))
            return false;
    }
    *display = changed;
    return true;
}

static bool check_view(const struct command *command, struct checker *checker, struct error *error)
{
    (void)checker;
    return verbs_change_display(command, &(struct display){0}, error);
}

static bool apply_display(const struct command *command, struct simulation *simulation,
                          struct error *error)
{
    bool done = verbs_change_display(command, &simulation->world.display, error);
    simulation->world.look_changes += done && command->verb == &verb_view;
    return done;
}

static bool apply_title(const struct command *command, struct simulation *simulation,
                        struct error *error)
{
    (void)error;
    const struct display_arguments *arguments = command->arguments;
    text_copy(simulation->world.title, sizeof simulation->world.title, arguments->title);
    return true;
}

VERB(title, SCOPE_ASIDE, "TEXT", "name the scene", ARGUMENTS(display_arguments, title_arguments),
     .apply = apply_title, .tail = TAIL_AT_ONCE);
VERB(speed, SCOPE_ASIDE, "N|max", "set the steps a second of silt play",
     ARGUMENTS(display_arguments, NULL), .apply = apply_display, .parse = parse_speed,
     .print = print_speed);
VERB(view, SCOPE_ASIDE, "KEY=VALUE...", "set the look, slice and camera",
     ARGUMENTS(display_arguments, view_arguments), check_view, apply_display);
