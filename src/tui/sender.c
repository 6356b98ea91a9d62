#include "tui/sender.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Arguments of a command, each after a space. The longest are those of `view` with every key. */
struct words {
    char text[LOOK_KEY_COUNT * 2 * NUMBER_SIZE];
};

PRINTF_LIKE(2, 3) static void add(struct words *words, const char *format, ...)
{
    size_t used = strlen(words->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words->text + used, sizeof words->text - used, format, arguments);
    va_end(arguments);
}

static struct words cell_words(const struct sender *sender, const int cell[3])
{
    assert(sender->dimensions == 2 || sender->dimensions == 3);
    struct words words = {0};
    for (int axis = 0; axis < sender->dimensions; axis++)
        add(&words, " %d", cell[axis]);
    return words;
}

/* Its corner and its size. */
static struct words box_words(const struct sender *sender, const struct region *box)
{
    assert(!region_is_empty(box));
    struct words words = cell_words(sender, box->low);
    for (int axis = 0; axis < sender->dimensions; axis++)
        add(&words, " %d", box->high[axis] - box->low[axis]);
    return words;
}

/* " x=3 y=4", with `prefix` before each letter. */
static struct words vector_words(const struct sender *sender, const char *prefix,
                                 const double vector[3])
{
    struct words words = {0};
    for (int axis = 0; axis < sender->dimensions; axis++)
        add(&words, " %s%c=%.6g", prefix, 'x' + axis, vector[axis]);
    return words;
}

void sender_mark(struct sender *sender)
{
    live_command(sender->live, "mark");
    sender->has_edited = true;
}

uint64_t sender_paint(struct sender *sender, const char *material, const struct shape *shape,
                      struct paint_options options)
{
    static const char *const verbs[] = {
        [SHAPE_BOX] = "box", [SHAPE_BALL] = "ball", [SHAPE_LINE] = "line"};
    struct words words = {0};
    if (shape->kind == SHAPE_BOX) {
        struct region box = shape_bounds(shape);
        words = box_words(sender, &box);
    } else {
        words = cell_words(sender, shape->from);
        if (shape->kind == SHAPE_LINE)
            add(&words, "%s", cell_words(sender, shape->to).text);
        add(&words, " %g%s", shape->radius, shape->square ? " tip=square" : "");
    }
    if (options.cover > 0)
        add(&words, " cover=%g", options.cover);
    if (options.add > 0)
        add(&words, " add=%g", options.add);
    if (options.only)
        add(&words, " only=%s", options.only);
    return live_command(sender->live, "%s %s%s", verbs[shape->kind], material, words.text);
}

void sender_fill(struct sender *sender, const char *material, const int cell[3])
{
    live_command(sender->live, "fill %s%s", material, cell_words(sender, cell).text);
}

void sender_source(struct sender *sender, const char *material, const struct region *box,
                   double rate)
{
    live_command(sender->live, "source %s%s rate=%g", material, box_words(sender, box).text, rate);
}

void sender_drain(struct sender *sender, const struct region *box)
{
    live_command(sender->live, "drain%s", box_words(sender, box).text);
}

void sender_probe(struct sender *sender, const char *name, const struct region *box)
{
    live_command(sender->live, "probe %s%s", name, box_words(sender, box).text);
}

void sender_remove_in(struct sender *sender, const struct region *box)
{
    live_command(sender->live, "remove%s", box_words(sender, box).text);
}

void sender_remove_body(struct sender *sender, const char *body)
{
    live_command(sender->live, "remove %s", body);
}

void sender_copy(struct sender *sender, const struct region *box)
{
    live_command(sender->live, "copy%s", box_words(sender, box).text);
}

void sender_paste(struct sender *sender, const int corner[3])
{
    live_command(sender->live, "paste%s", cell_words(sender, corner).text);
}

void sender_pull_body(struct sender *sender, const char *body, const double target[3])
{
    live_command(sender->live, "drive %s pull%s", body, vector_words(sender, "", target).text);
}

void sender_free_body(struct sender *sender, const char *body)
{
    live_command(sender->live, "drive %s free", body);
}

uint64_t sender_stir(struct sender *sender, const int cell[3], int radius, const double velocity[3])
{
    return live_command(sender->live, "stir%s %d%s", cell_words(sender, cell).text, radius,
                        vector_words(sender, "v", velocity).text);
}

uint64_t sender_undo(struct sender *sender, bool redo)
{
    return live_command(sender->live, "%s", redo ? "redo" : "undo");
}

void sender_clear(struct sender *sender)
{
    live_command(sender->live, "clear");
}

void sender_step(struct sender *sender)
{
    live_command(sender->live, "step 1");
}

uint64_t sender_speed(struct sender *sender, double steps_a_second)
{
    char text[NUMBER_SIZE];
    return live_command(sender->live, "speed %s",
                        isinf(steps_a_second) ? "max" : text_from_number(steps_a_second, text));
}

uint64_t sender_set(struct sender *sender, const struct parameter *parameter, double value)
{
    char text[PARAMETER_TEXT_SIZE];
    return live_command(sender->live, "set %s %s", parameter->name,
                        parameter_format(parameter, value, text));
}

uint64_t sender_convert(struct sender *sender, const struct solver *solver)
{
    return live_command(sender->live, "convert %s", solver->name);
}

uint64_t sender_view(struct sender *sender, const struct look *look, unsigned keys)
{
    struct words words = {0};
    for (int key = 0; key < LOOK_KEY_COUNT; key++) {
        const struct parameter *parameter = &look_keys.items[key];
        char text[PARAMETER_TEXT_SIZE];
        if (keys & 1u << key)
            add(&words, " %s=%s", parameter->name,
                parameter_format(parameter, look->values[key], text));
    }
    return live_command(sender->live, "view%s", words.text);
}

void sender_save(struct sender *sender, const char *path)
{
    live_command(sender->live, "save \"%s\"", path);
}

void sender_typed_line(struct sender *sender, const char *line)
{
    live_command(sender->live, "%s", line);
}

void sender_move_line(struct sender *sender, const char *material, const int from[3],
                      const int to[3], double radius)
{
    live_command(sender->live, "move line %s%s%s %g", material, cell_words(sender, from).text,
                 cell_words(sender, to).text, radius);
}

void sender_move_slide(struct sender *sender, const struct game_handle *handle,
                       const double target[2])
{
    struct words words = {0};
    for (int axis = HANDLE_X; axis <= HANDLE_Y; axis++)
        if (handle->is_free[axis])
            add(&words, " %c=%.1f", 'x' + axis, target[axis]);
    live_command(sender->live, "move drive %s%s", handle->name, words.text);
}

uint64_t sender_move_tilt(struct sender *sender, const struct game_handle *handle, double degrees)
{
    return live_command(sender->live, "move drive %s angle=%g", handle->name, degrees);
}

void sender_move_switch(struct sender *sender, const char *name)
{
    live_command(sender->live, "move switch %s", name);
}
