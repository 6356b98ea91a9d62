#include "tui/tools/tools.h"

const struct tool tool_table[TOOL_COUNT] = {
    [TOOL_BRUSH] = {"brush", &gesture_brush, true, true},
    [TOOL_SQUARE] = {"square", &gesture_brush, true, true},
    [TOOL_SPRAY] = {"spray", &gesture_brush, true, true},
    [TOOL_LINE] = {"line", &gesture_line, true, true},
    [TOOL_BOX] = {"box", &gesture_box, true},
    [TOOL_FILL] = {"fill", &gesture_fill, true},
    [TOOL_PICK] = {"pick", &gesture_pick},
    [TOOL_SOURCE] = {"source", &gesture_source, true},
    [TOOL_DRAIN] = {"drain", &gesture_drain},
    [TOOL_PROBE] = {"probe", &gesture_probe},
    [TOOL_COPY] = {"copy", &gesture_copy},
    [TOOL_PASTE] = {"paste", &gesture_paste},
    [TOOL_HAND] = {"hand", &gesture_stir, .sized = true},
};
