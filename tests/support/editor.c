#include "support/editor.h"

#include "base/buffer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* On a loaded machine a frame may come in pieces, its text first. */
static bool is_fully_drawn(struct pty *pty)
{
    for (int row = 0; row < 24; row++)
        for (int column = 0; column < 80; column++)
            if (pty_has_default_background(pty, column, row))
                return false;
    return true;
}

struct pty *editor_open(const char *scene, const char *arguments)
{
    struct buffer command = {0};
    buffer_print(&command, "printf '%%s\\n' '%s' >scene.silt; exec silt scene.silt --paused %s",
                 scene, arguments);
    struct pty *pty = pty_start(&(struct pty_options){.command = buffer_text(&command)});
    buffer_free(&command);
    pty_wait_text(pty, "paused");
    PTY_UNTIL(pty, is_fully_drawn(pty));
    return pty;
}

void editor_click(struct pty *pty, const char *text)
{
    int column = 0, row = 0;
    PTY_UNTIL(pty, pty_find(pty, text, &column, &row));
    pty_click(pty, MOUSE_LEFT, column, row);
}

void editor_hover(struct pty *pty, int column, int row)
{
    pty_mouse(pty, (struct mouse){MOUSE_HOVER, MOUSE_NO_BUTTON, column, row}, 0);
}

void editor_reach(struct pty *pty, int step)
{
    char text[NAME_SIZE];
    pty_type(pty, ":\r");
    pty_wait_text(pty, " step ");
    long now = strtol(strstr(pty_text(pty), " step ") + strlen(" step "), NULL, 10);
    pty_type(pty, ":step %ld\r", step - now);
    snprintf(text, sizeof text, " step %d ", step);
    pty_wait_text(pty, text);
}

const char *editor_save(struct pty *pty, const char *extension)
{
    char name[NAME_SIZE];
    int number = 0;
    do
        snprintf(name, sizeof name, "look-%d.%s", ++number, extension);
    while (pty_file(pty, name));
    pty_type(pty, ":save %s\r", name);
    PTY_UNTIL(pty, pty_file(pty, name));
    return pty_file(pty, name);
}

static void add_cell(struct material_stats *stats, const double position[3], double amount)
{
    stats->cells++;
    stats->amount += amount;
    for (int axis = 0; axis < 3; axis++) {
        stats->low[axis] = fmin(stats->low[axis], position[axis]);
        stats->high[axis] = fmax(stats->high[axis], position[axis]);
    }
}

struct material_stats editor_measure(struct pty *pty, const char *material, double x, double y,
                                     double width, double height)
{
    struct material_stats stats = {.low = {INFINITY, INFINITY, INFINITY},
                                   .high = {-INFINITY, -INFINITY, -INFINITY}};
    const char *table = editor_save(pty, "csv");
    int dimensions = strncmp(table, "x,y,z,", strlen("x,y,z,")) == 0 ? 3 : 2;
    size_t length = strlen(material);
    for (char *row = strchr(table, '\n'); row && row[1]; row = strchr(row, '\n')) {
        double at[3] = {0};
        for (int axis = 0; axis < dimensions; axis++)
            at[axis] = strtod(row + 1, &row);
        if (strncmp(row + 1, material, length) == 0 && row[length + 1] == ',' && at[0] >= x &&
            at[0] < x + width && at[1] >= y && at[1] < y + height)
            add_cell(&stats, at, strtod(row + length + 2, NULL));
    }
    return stats;
}

int editor_count(struct pty *pty, const char *material)
{
    return editor_measure(pty, material, 0, 0, INFINITY, INFINITY).cells;
}

bool editor_holds(struct pty *pty, const char *material, int x, int y)
{
    return editor_measure(pty, material, x, y, 1, 1).cells == 1;
}

void editor_last_hash(struct pty *pty, const char *file, char hash[NUMBER_SIZE])
{
    static const char key[] = "\"hash\":";
    const char *last = NULL;
    for (const char *at = pty_file(pty, file); at && (at = strstr(at, key)); at++)
        last = at;
    assert_non_null(last);
    text_copy(hash, sizeof key + strlen("\"0123456789abcdef\""), last);
}

void editor_close(struct pty *pty)
{
    pty_type(pty, "q");
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_true(pty_restored(pty));
    pty_close(pty);
}
