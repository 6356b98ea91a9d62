/* The line editor on the status line, for commands and for the names of files. */
#ifndef SILT_TUI_PANELS_PROMPT_H
#define SILT_TUI_PANELS_PROMPT_H

#include "base/buffer.h"
#include "base/text.h"
#include "tui/cell_buffer.h"
#include "tui/terminal/event.h"

enum prompt_kind { PROMPT_COMMAND, PROMPT_SAVE, PROMPT_OPEN };

enum { PROMPT_SIZE = 1024 };

/* Starts zeroed. */
struct prompt {
    bool is_open;
    enum prompt_kind kind;
    char text[PROMPT_SIZE];
    size_t cursor;
    bool is_offer;         /* the text is a suggestion, which typing replaces */
    bool may_overwrite;    /* the user was told that the file exists */
    struct buffer choices; /* what the last Tab found, between spaces */

    /* Earlier commands, oldest first and each ending in a newline. They are kept in the file
     * `history` under $XDG_STATE_HOME/silt. */
    struct buffer history;
    size_t recalled;         /* where the line on show starts, or the history's size */
    char draft[PROMPT_SIZE]; /* what was typed before recalling */
};

void prompt_free(struct prompt *prompt);
void prompt_key(struct app *app, const struct event *event);
void prompt_insert(struct prompt *prompt, uint32_t code);
void prompt_draw(struct app *app);

/* Where the character before an offset starts. */
size_t prompt_character_before(const char *text, size_t offset);

/* The first of "STEM-1.EXT", "STEM-2.EXT" and so on that the current folder lacks. */
void prompt_unused_name(const char *stem, const char *extension, char name[NAME_SIZE]);

/* A handler. */
void prompt_open(struct app *app, int kind);

#endif
