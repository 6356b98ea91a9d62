/* Normalises a line of text as editors, word processors and web pages leave it. */
#ifndef SILT_SCENE_CLEAN_LINE_H
#define SILT_SCENE_CLEAN_LINE_H

#include "base/error.h"

#include <stddef.h>

/* Bytes of a line without its comment, with a NUL. */
enum { COMMAND_SIZE = 8192 };

/* Drops the comment and normalises spaces, quotes and dashes. What remains is valid UTF-8 with no
 * control character, and is empty if the line held no command. */
bool line_clean(const char *line, size_t length, char clean[COMMAND_SIZE], struct error *error);

/* Whether a raw line ends in a comment that has no space after its #. */
bool line_has_close_comment(const char *line, size_t length);

/* A line has been refused. If it has a character that looks like another, adds that to the error.
 */
void line_explain(const char *line, struct error *error);

#endif
