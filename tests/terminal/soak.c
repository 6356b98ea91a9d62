/* Seeded random keys, drags, resizes and changes of solver: the program must stay responsive, leave
 * cleanly and not grow. $SOAK_SECONDS sets how long, and $SOAK_SEED the seed.
 *
 * No random key is Enter, so what lands in a prompt by chance is never carried out, and no file is
 * written outside the private home. */
#include "base/clock.h"
#include "base/memory.h"
#include "support/smoke.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 8, DEFAULT_SECONDS = 3, PANEL_ROWS = 2 };

/* Megabytes by which the heap may grow from the first half of the run to its end. Buffers grow to
 * fit the largest scene so far, and only the first half of a long run has met them all. */
enum { LONG_SECONDS = 120, LONG_SLACK = 16, SHORT_SLACK = 100 };

/* The sequence after it, which means nothing, shows at once that the ESC is the key. */
#define ESCAPE "\033\033[99~"
#define CLOSE_ALL ESCAPE ESCAPE ESCAPE

/* Freed memory that AddressSanitizer holds back would look like growth. */
#define COMMAND "ASAN_OPTIONS=$ASAN_OPTIONS:quarantine_size_mb=4 exec silt"

struct soak {
    struct pty *pty;
    uint64_t stream;
    int columns, rows;
    int marks;
};

static int roll(struct soak *soak, int least, int most)
{
    return check_random(&soak->stream, least, most);
}

static const char *pick(struct soak *soak, const char *const *texts, size_t count)
{
    return texts[roll(soak, 0, (int)count - 1)];
}

/* The help can be clicked to quit, so it is only ever opened by browse(). */
static void type_character(struct soak *soak)
{
    int key = roll(soak, ' ', '~');
    pty_type(soak->pty, "%c", key == 'q' || key == '?' ? ' ' : key);
}

static void press_key(struct soak *soak)
{
    static const char *const keys[] = {
        "\033[A",    "\033[B",
        "\033[C",    "\033[D",
        "\033[1;2A", "\033[1;2D",
        "\033[1;5B", "\033[1;5C",
        "\033[5~",   "\033[6~",
        "\033[H",    "\033[F",
        "\033[3~",   "\033[Z",
        "\t",        "\177",
        "\022",      "\014",
        "é",         "砂",
        ESCAPE,      "\033[200~pasted 砂\033[201~",
    };
    pty_type(soak->pty, "%s", pick(soak, keys, COUNT_OF(keys)));
}

/* Presses keep off the status line, from which the help opens. */
static void move_mouse(struct soak *soak, enum mouse_action action, enum mouse_button button)
{
    int last_row = action == MOUSE_PRESS ? soak->rows - PANEL_ROWS - 1 : soak->rows + 2;
    struct mouse mouse = {action, button, roll(soak, 0, soak->columns + 2),
                          roll(soak, 0, last_row > 0 ? last_row : 0)};
    pty_mouse(soak->pty, mouse, roll(soak, 0, 9) == 0 ? MODIFIER_CONTROL : 0);
}

static void drag(struct soak *soak)
{
    enum mouse_button button =
        (enum mouse_button)(roll(soak, 0, 1) ? MOUSE_LEFT : roll(soak, 0, MOUSE_RIGHT));
    move_mouse(soak, MOUSE_PRESS, button);
    for (int i = roll(soak, 0, 6); i > 0; i--)
        move_mouse(soak, MOUSE_DRAG, button);
    if (roll(soak, 0, 9) > 0)
        move_mouse(soak, MOUSE_RELEASE, button);
}

static void hover_or_scroll(struct soak *soak)
{
    move_mouse(soak, (enum mouse_action)roll(soak, MOUSE_HOVER, MOUSE_WHEEL_RIGHT),
               MOUSE_NO_BUTTON);
}

static void apply_tool(struct soak *soak)
{
    pty_type(soak->pty, CLOSE_ALL "\r");
}

static void switch_solver(struct soak *soak)
{
    pty_type(soak->pty, CLOSE_ALL "n");
}

/* Scenes, levels, materials, tools or parameters; or a look at the help. */
static void browse(struct soak *soak)
{
    char key = "ooGmte?"[roll(soak, 0, 6)];
    pty_type(soak->pty, CLOSE_ALL "%c", key);
    for (int i = roll(soak, 0, 40); i > 0; i--)
        pty_type(soak->pty, "\033[B");
    pty_type(soak->pty, key == '?' ? CLOSE_ALL : "\033[C\r" CLOSE_ALL);
}

static void give_command(struct soak *soak)
{
    static const char *const commands[] = {
        "save soak.world",
        "save soak.csv",
        "step 3",
        "clear",
        "box water 10% 10% 30% 30%",
        "convert sph",
        "convert water",
        "convert sand",
        "material goo like=water color=#ff00ff",
        "no such command",
    };
    pty_type(soak->pty, CLOSE_ALL ":%s\r", pick(soak, commands, COUNT_OF(commands)));
}

/* Waits until all input so far has been read, by the echo of a number at the prompt. */
static void catch_up(struct soak *soak)
{
    char mark[32];
    snprintf(mark, sizeof mark, "mark%dx", ++soak->marks);
    pty_type(soak->pty, CLOSE_ALL ":%s", mark);
    pty_wait_text(soak->pty, mark);
    pty_type(soak->pty, CLOSE_ALL);
}

static void resize_to(struct soak *soak, int columns, int rows)
{
    pty_resize(soak->pty, soak->columns = columns, soak->rows = rows);
}

/* A size too small for the prompt is passed through, with keys but no mouse. */
static void resize(struct soak *soak)
{
    catch_up(soak);
    resize_to(soak, roll(soak, 1, 40), roll(soak, 1, 12));
    for (int i = 0; i < 4; i++) {
        type_character(soak);
        pty_watch(soak->pty, 0.01);
    }
    resize_to(soak, roll(soak, 40, 200), roll(soak, 12, 50));
    catch_up(soak);
}

static void act(struct soak *soak)
{
    static const struct {
        int weight;
        void (*act)(struct soak *soak);
    } deeds[] = {
        {35, type_character}, {20, press_key},   {22, drag},  {8, hover_or_scroll}, {5, apply_tool},
        {3, switch_solver},   {3, give_command}, {3, browse}, {1, resize},
    };
    size_t i = 0;
    for (int dice = roll(soak, 0, 99); (dice -= deeds[i].weight) >= 0;)
        i++;
    deeds[i].act(soak);
}

static double heap_megabytes(pid_t process)
{
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", (int)process);
    FILE *status = fopen(line, "r");
    assert_non_null(status);
    while (fgets(line, sizeof line, status) && strncmp(line, "RssAnon:", 8) != 0)
        continue;
    fclose(status);
    return strtod(line + 8, NULL) / 1024;
}

/* Goes back to one state, in which the memory can be compared. */
static double measure(struct soak *soak, int round)
{
    char title[32], scene[64];
    snprintf(title, sizeof title, "round%dx", round);
    snprintf(scene, sizeof scene, "title %s\nsize 80 44\n", title);
    pty_write_file(soak->pty, "round.silt", scene);
    catch_up(soak);
    resize_to(soak, 200, 24);
    pty_type(soak->pty, "\017round.silt\r");
    pty_wait_text(soak->pty, title);
    return heap_megabytes(pty_process(soak->pty));
}

static double number_from(const char *variable, double otherwise)
{
    const char *text = getenv(variable);
    return text ? strtod(text, NULL) : otherwise;
}

TEST(random_play_neither_fails_nor_grows)
{
    double seconds = number_from("SOAK_SECONDS", DEFAULT_SECONDS);
    struct soak soak = {pty_start(&(struct pty_options){.command = COMMAND}),
                        (uint64_t)number_from("SOAK_SEED", 1), 80, 24};
    pty_wait_text(soak.pty, "help");
    double early = 0, late = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        for (double end = clock_now() + seconds / ROUNDS; clock_now() < end; catch_up(&soak)) {
            for (int i = 0; i < 30; i++) {
                act(&soak);
                pty_watch(soak.pty, roll(&soak, 0, 10) / 1000.0);
            }
        }
        double megabytes = measure(&soak, round);
        print_message("# %.1f MB\n", megabytes);
        if (round < ROUNDS / 2)
            early = fmax(early, megabytes);
        if (round >= ROUNDS - 2)
            late = fmin(late, megabytes);
    }
    smoke_end(soak.pty);
    assert_between(late, 0, early + (seconds >= LONG_SECONDS ? LONG_SLACK : SHORT_SLACK));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_play_neither_fails_nor_grows)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
