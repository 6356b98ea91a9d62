/* The tools that a level allows: drawing with its pens, and sliding and tilting its bodies. The
 * world clips and meters the moves, so the pointer is passed on as it is. */
#ifndef SILT_TUI_TOOLS_LEVEL_MOVES_H
#define SILT_TUI_TOOLS_LEVEL_MOVES_H

#include "tui/tools/tool.h"

/* What a press would do now, or NULL. The right button tilts. */
const struct tool *level_moves_tool(const struct ui *ui, bool tilts);

/* Where the pointer should be for a move by keys: on the chosen body, unless there is a pen. */
struct pointer level_moves_pointer(const struct ui *ui);

#endif
