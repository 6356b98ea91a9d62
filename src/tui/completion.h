/* Completes a half-typed command or file name, and suggests names for new files. */
#ifndef SILT_TUI_COMPLETION_H
#define SILT_TUI_COMPLETION_H

#include "io/file.h"
#include "simulation/verbs/list.h"
#include "tui/rendered_frame.h"

enum prompt_kind { PROMPT_COMMAND, PROMPT_SAVE, PROMPT_OPEN };

enum { PROMPT_SIZE = 1024 };

/* Starts zeroed but for `choices`. */
struct completion {
    struct buffer *choices;     /* receives the matches, if there are several */
    char addition[PROMPT_SIZE]; /* what they all add to the text */
    const char *typed;          /* the part of the last word that is being completed */
    int count;
};

void completion_find(struct completion *completion, const struct rendered_frame *frame,
                     enum prompt_kind kind, const char *text);

/* The command with which a line starts, or NULL. */
const struct verb *completion_verb(const char *line);

/* Copies a path, with a leading "~/" as the home folder. */
void completion_expand_home(const char *text, char path[PATH_SIZE]);

/* The first of "STEM-1.EXT", "STEM-2.EXT" and so on that the current folder lacks. */
void completion_unused_name(const char *stem, const char *extension, char name[NAME_SIZE]);

#endif
