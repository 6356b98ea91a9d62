#include "tui/panels/prompt.h"

#include "base/arithmetic.h"
#include "io/file.h"
#include "tui/app.h"
#include "tui/completion.h"
#include "tui/input.h"
#include "tui/theme.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The oldest commands go when the history passes this many bytes. */
enum { HISTORY_BYTES = 32768 };

enum { CHOICE_ROWS = 6 };

static const struct {
    const char *label, *help;
} kinds[] = {
    [PROMPT_COMMAND] = {":", "Any command of the scene language · Tab completes · ↑ recalls"},
    [PROMPT_SAVE] = {"Save as: ", ".world keeps everything · .png .gif .csv .vtk .ply export"},
    [PROMPT_OPEN] = {"Open: ",
                     "A built-in scene, or a .silt, .world, .png or .txt · Tab completes"},
};

void prompt_free(struct prompt *prompt)
{
    buffer_free(&prompt->history);
    buffer_free(&prompt->choices);
}

void prompt_unused_name(const char *stem, const char *extension, char name[NAME_SIZE])
{
    int number = 1;
    do
        snprintf(name, NAME_SIZE, "%s-%d%s", stem, number++, extension);
    while (access(name, F_OK) == 0);
}

size_t prompt_character_before(const char *text, size_t offset)
{
    while (offset > 0 && (text[--offset] & 0xc0) == 0x80)
        continue;
    return offset;
}

static void set_text(struct prompt *prompt, const char *text, size_t length)
{
    snprintf(prompt->text, sizeof prompt->text, "%.*s", (int)length, text);
    text_sanitise(prompt->text);
    prompt->cursor = strlen(prompt->text);
}

/* The history is a convenience: without a state folder, it lasts as long as the program. */
static void load_history(struct prompt *prompt)
{
    char path[PATH_SIZE];
    struct error ignored;
    struct buffer *history = &prompt->history;
    if (history->size == 0 && file_state_path("history", path, &ignored) &&
        !file_read(path, HISTORY_BYTES + PROMPT_SIZE, history, &ignored))
        buffer_clear(history);
    if (history->size > 0 && history->data[history->size - 1] != '\n')
        buffer_put_u8(history, '\n');
    prompt->recalled = history->size;
}

static size_t line_before(const struct buffer *history, size_t start)
{
    const uint8_t *end = start > 1 ? memrchr(history->data, '\n', start - 1) : NULL;
    return end ? (size_t)(end - history->data) + 1 : 0;
}

static size_t line_after(const struct buffer *history, size_t start)
{
    const uint8_t *end = memchr(history->data + start, '\n', history->size - start);
    return end ? (size_t)(end - history->data) + 1 : history->size;
}

static void remember(struct prompt *prompt)
{
    struct buffer *history = &prompt->history;
    size_t last = line_before(history, history->size), length = strlen(prompt->text);
    if (history->size - last == length + 1 &&
        memcmp(history->data + last, prompt->text, length) == 0)
        return;
    buffer_print(history, "%s\n", prompt->text);
    if (history->size > HISTORY_BYTES) {
        size_t kept = line_after(history, history->size - HISTORY_BYTES);
        memmove(history->data, history->data + kept, history->size - kept);
        buffer_truncate(history, history->size - kept);
    }
    char path[PATH_SIZE];
    struct error ignored;
    if (file_state_path("history", path, &ignored))
        file_write(path, history, &ignored);
}

static void recall(struct prompt *prompt, bool older)
{
    const struct buffer *history = &prompt->history;
    if (prompt->kind != PROMPT_COMMAND || history->size == 0)
        return;
    if (prompt->recalled == history->size)
        memcpy(prompt->draft, prompt->text, sizeof prompt->draft);
    size_t start = (older ? line_before : line_after)(history, prompt->recalled);
    prompt->recalled = start;
    if (start == history->size)
        set_text(prompt, prompt->draft, strlen(prompt->draft));
    else
        set_text(prompt, buffer_text(history) + start, line_after(history, start) - start - 1);
}

void prompt_open(struct app *app, int kind)
{
    struct prompt *prompt = &app->prompt;
    char offer[NAME_SIZE] = "";
    if (kind == PROMPT_SAVE)
        prompt_unused_name("drawing", ".world", offer);
    if (kind == PROMPT_COMMAND)
        load_history(prompt);
    stroke_cancel(app);
    prompt->is_open = true;
    prompt->kind = (enum prompt_kind)kind;
    prompt->is_offer = offer[0];
    prompt->may_overwrite = false;
    buffer_clear(&prompt->choices);
    set_text(prompt, offer, strlen(offer));
}

static void erase(struct prompt *prompt, size_t from, size_t to)
{
    memmove(prompt->text + from, prompt->text + to, strlen(prompt->text + to) + 1);
    prompt->cursor = from;
}

static void insert(struct prompt *prompt, const char *bytes, size_t count)
{
    char *place = prompt->text + prompt->cursor;
    if (strlen(prompt->text) + count >= sizeof prompt->text)
        return;
    memmove(place + count, place, strlen(place) + 1);
    memcpy(place, bytes, count);
    prompt->cursor += count;
}

void prompt_insert(struct prompt *prompt, uint32_t code)
{
    char bytes[4];
    if (prompt->is_offer)
        set_text(prompt, "", 0);
    prompt->is_offer = prompt->may_overwrite = false;
    insert(prompt, bytes, text_encode(code, bytes));
}

static void complete(struct app *app)
{
    struct prompt *prompt = &app->prompt;
    char before[PROMPT_SIZE];
    snprintf(before, sizeof before, "%.*s", (int)prompt->cursor, prompt->text);
    struct completion completion = {.choices = &prompt->choices};
    completion_find(&completion, app->frame, prompt->kind, before);
    insert(prompt, completion.addition, strlen(completion.addition));
}

static void save(struct app *app)
{
    struct prompt *prompt = &app->prompt;
    char path[PATH_SIZE];
    completion_expand_home(prompt->text, path);
    const char *name = strrchr(path, '/');
    if (!strchr(name ? name : path, '.'))
        text_copy(path + strlen(path), sizeof path - strlen(path), ".world");
    if (access(path, F_OK) == 0 && !prompt->may_overwrite)
        prompt->is_open = prompt->may_overwrite = true;
    else
        live_command(app->live, "save \"%s\"", path);
}

/* Beside the scene language, the prompt takes an action by its name, vi's `q`, and `~/`. */
static void run_command(struct app *app, const char *line)
{
    const struct syntax *syntax = completion_syntax(line);
    const struct action *action = action_find(text_equal(line, "q") ? "quit" : line);
    const char *home = strstr(line, " ~/");
    if (!syntax && action && action->ways == 0) {
        input_perform(app, action, 0);
    } else if (syntax == &syntax_table[VERB_SAVE] && home) {
        char path[PATH_SIZE];
        completion_expand_home(home + 1, path);
        live_command(app->live, "%.*s %s", (int)(home - line), line, path);
    } else {
        if (completion_is_undoable(line) && !app_in_level(app))
            controls_mark(app);
        live_command(app->live, "%s", line);
    }
}

static void submit(struct app *app)
{
    struct prompt *prompt = &app->prompt;
    prompt->is_open = false;
    notes_clear(&app->notes);
    if (!prompt->text[strspn(prompt->text, " ")])
        return;
    if (prompt->kind == PROMPT_SAVE) {
        save(app);
    } else if (prompt->kind == PROMPT_OPEN) {
        char path[PATH_SIZE];
        completion_expand_home(prompt->text, path);

        /* Standard input may be this very terminal. */
        app_open(app, strcmp(path, "-") == 0 ? "./-" : path);
    } else {
        remember(prompt);
        run_command(app, prompt->text);
    }
}

static size_t character_after(const struct prompt *prompt)
{
    const char *next = prompt->text + prompt->cursor;
    if (*next)
        text_decode(&next);
    return (size_t)(next - prompt->text);
}

static size_t word_before(const struct prompt *prompt)
{
    size_t start = prompt->cursor;
    while (start > 0 && prompt->text[start - 1] == ' ')
        start--;
    while (start > 0 && prompt->text[start - 1] != ' ')
        start--;
    return start;
}

/* The control keys of the shell, as the keys that they stand for. */
static uint32_t translate(const struct event *event)
{
    static const char letters[] = "aebfpnd";
    static const uint32_t keys[] = {PRESS_HOME, PRESS_END,  PRESS_LEFT,  PRESS_RIGHT,
                                    PRESS_UP,   PRESS_DOWN, PRESS_DELETE};
    for (size_t i = 0; letters[i]; i++)
        if (event->modifiers == MODIFIER_CONTROL && event->key == (uint32_t)letters[i])
            return keys[i];
    return event->key;
}

static void edit(struct prompt *prompt, uint32_t key, bool with_control)
{
    size_t cursor = prompt->cursor, before = prompt_character_before(prompt->text, cursor);
    if (key == PRESS_LEFT)
        prompt->cursor = before;
    else if (key == PRESS_RIGHT)
        prompt->cursor = character_after(prompt);
    else if (key == PRESS_HOME || key == PRESS_END)
        prompt->cursor = key == PRESS_HOME ? 0 : strlen(prompt->text);
    else if (key == PRESS_UP || key == PRESS_DOWN)
        recall(prompt, key == PRESS_UP);
    else if (key == PRESS_BACKSPACE)
        erase(prompt, before, cursor);
    else if (key == PRESS_DELETE)
        erase(prompt, cursor, character_after(prompt));
    else if (with_control && (key == 'u' || key == 'w'))
        erase(prompt, key == 'u' ? 0 : word_before(prompt), cursor);
    else if (with_control && key == 'k')
        prompt->text[cursor] = '\0';
    prompt->is_offer = prompt->may_overwrite = false;
}

void prompt_key(struct app *app, const struct event *event)
{
    struct prompt *prompt = &app->prompt;
    uint32_t key = translate(event);
    buffer_clear(&prompt->choices);
    if (key == PRESS_ENTER)
        submit(app);
    else if (key == PRESS_ESCAPE || (key == PRESS_BACKSPACE && !prompt->text[0]))
        prompt->is_open = false;
    else if (key < PRESS_ENTER && !event->modifiers)
        prompt_insert(prompt, key);
    else
        edit(prompt, key, event->modifiers & MODIFIER_CONTROL);
    if (key == PRESS_TAB)
        complete(app);
}

static void draw_advice(struct app *app, struct area above)
{
    const struct prompt *prompt = &app->prompt;
    if (prompt->choices.size > 0) {
        const char *choices = buffer_text(&prompt->choices);
        above.rows = min_int(cell_buffer_wrap(NULL, above, 0, 0, choices), CHOICE_ROWS);
        above.row -= above.rows - 1;
        cell_buffer_fill(&app->cells, above, THEME_PANEL);
        above.columns = min_int(above.columns, text_columns(choices) + 2);
        cell_buffer_wrap(&app->cells, above, THEME_COOL, THEME_PANEL, choices);
        return;
    }
    struct writer writer = cell_buffer_writer(&app->cells, above, 0, THEME_PANEL);
    const struct syntax *syntax =
        prompt->kind == PROMPT_COMMAND ? completion_syntax(prompt->text) : NULL;
    if (prompt->may_overwrite) {
        writer_print(&writer, THEME_BAD, " That file exists; Enter again replaces it");
    } else if (syntax) {
        writer_print(&writer, THEME_COOL, " %s %s", syntax->name, syntax->usage);
        writer_print(&writer, THEME_DIM, "  %s", syntax->help);
    } else {
        writer_print(&writer, THEME_DIM, " %s", kinds[prompt->kind].help);
    }
    writer_pad(&writer, writer.end);
}

void prompt_draw(struct app *app)
{
    const struct prompt *prompt = &app->prompt;
    if (!prompt->is_open)
        return;
    struct cell_buffer *cells = &app->cells;
    struct area line = {0, cells->rows - 1, cells->columns, 1};
    draw_advice(app, (struct area){0, line.row - 1, line.columns, 1});
    cell_buffer_button(cells, (struct area){0, line.row - 1, line.columns, 2}, NULL, 0);

    struct writer writer = cell_buffer_writer(cells, line, 0, THEME_STATUS);
    writer_print(&writer, THEME_ACCENT, "%s", kinds[prompt->kind].label);

    /* A long line slides left, so that the cursor stays in world. */
    char before[PROMPT_SIZE];
    snprintf(before, sizeof before, "%.*s", (int)prompt->cursor, prompt->text);
    const char *shown = before, *rest = prompt->text + prompt->cursor;
    while (*shown && writer.column + text_columns(shown) + 2 > writer.end)
        text_decode(&shown);
    writer_print(&writer, prompt->is_offer ? THEME_DIM : THEME_BRIGHT, "%s", shown);
    writer.background = THEME_TEXT;
    writer_put(&writer, THEME_VOID, *rest ? text_decode(&rest) : ' ');
    writer.background = THEME_STATUS;
    writer_print(&writer, THEME_BRIGHT, "%s", rest);
    writer_pad(&writer, writer.end);
}
