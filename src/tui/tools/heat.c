/* The tool that warms what is under the pointer, or with the eraser cools it. */
#include "tui/tools/tool.h"

/* For each move and each tick of a held button: water boils away in half a second, and rock melts
 * in one and a half. */
static const double kelvins_a_dab = 40;

static struct action dab(struct stroke *stroke)
{
    struct shape ball = tool_brush_outline(stroke);
    stroke->message =
        sender_heat(stroke->sender, &ball, stroke->erases ? -kelvins_a_dab : kelvins_a_dab);
    return NO_ACTION;
}

static struct action begin(struct stroke *stroke)
{
    sender_mark(stroke->sender);
    return dab(stroke);
}

const struct tool heat_tool = {begin, dab, dab, .outline = tool_brush_outline, .sized = true};
