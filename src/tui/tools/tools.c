#include "tui/tools/tools.h"

const struct tool tool_table[TOOL_COUNT] = {
    [TOOL_BRUSH] = {"brush", "Drag to paint; hold still to pour", &gesture_brush, true, true},
    [TOOL_SQUARE] = {"square", "Drag to paint with a square tip", &gesture_brush, true, true},
    [TOOL_SPRAY] = {"spray", "Drag to scatter a little at a time", &gesture_brush, true, true},
    [TOOL_LINE] = {"line", "Drag from end to end of a straight line", &gesture_line, true, true},
    [TOOL_BOX] = {"box", "Drag from corner to corner of a filled box", &gesture_box, true},
    [TOOL_FILL] = {"fill", "Click to flood all that is joined and alike", &gesture_fill, true},
    [TOOL_PICK] = {"pick", "Click to take up the material under the pointer", &gesture_pick},
    [TOOL_SOURCE] = {"source", "Drag a box that keeps pouring; right-drag removes one",
                     &gesture_source, true},
    [TOOL_DRAIN] = {"drain", "Drag a box that swallows matter; right-drag removes one",
                    &gesture_drain},
    [TOOL_PROBE] = {"probe", "Drag a box to measure and chart; right-drag removes one",
                    &gesture_probe},
    [TOOL_COPY] = {"copy", "Drag a box around what is to be copied", &gesture_copy},
    [TOOL_PASTE] = {"paste", "Click to put down what was copied", &gesture_paste},
    [TOOL_HAND] = {"hand", "Drag to carry a body, stir particles, or move the view", &gesture_stir,
                   .sized = true},
};
