#include "model/look.h"

static const char *const styles[] = {"finished", "pixel", "density", "particles", NULL};
static const char *const maps[] = {"material", "speed", "pressure", "flow", NULL};
static const char *const modes[] = {"lit", "slice", "slices", "thickness", NULL};
static const char *const axes[] = {"x", "y", "z", NULL};
static const char *const switches[] = {"off", "on", NULL};

static const struct parameter keys[LOOK_KEY_COUNT] = {
    [LOOK_STYLE] = {"look", PARAMETER_CHOICE, .choices = styles, .help = "how particles are drawn"},
    [LOOK_MAP] = {"map", PARAMETER_CHOICE, .choices = maps, .help = "what colour stands for"},
    [LOOK_MODE] = {"mode", PARAMETER_CHOICE, .choices = modes, .help = "how a 3D world is shown"},
    [LOOK_AXIS] = {"axis", PARAMETER_CHOICE, 2, .choices = axes,
                   .help = "the axis that the slice cuts"},
    [LOOK_SLICE] = {"slice", PARAMETER_INTEGER, -1, -1, 65535, .unit = "cells",
                    .help = "where it cuts; -1 is the middle"},
    [LOOK_YAW] = {"yaw", PARAMETER_REAL, 30, -360, 360, .unit = "degrees",
                  .help = "the camera's turn about the box"},
    [LOOK_PITCH] = {"pitch", PARAMETER_REAL, 22, -89, 89, .unit = "degrees",
                    .help = "the camera's height above the box"},
    [LOOK_ZOOM] = {"zoom", PARAMETER_REAL, 1, 0.25, 4096,
                   .help = "magnification; 1 shows the whole world"},
    [LOOK_X] = {"x", PARAMETER_REAL, 0.5, 0, 1,
                .help = "the middle of the picture, as a share of the width"},
    [LOOK_Y] = {"y", PARAMETER_REAL, 0.5, 0, 1,
                .help = "the middle of the picture, as a share of the height"},
    [LOOK_GRID] = {"grid", PARAMETER_CHOICE, .choices = switches, .help = "lines between cells"},
    [LOOK_CHUNKS] = {"chunks", PARAMETER_CHOICE, .choices = switches,
                     .help = "awake chunks, tinted by their worker's stripe"},
};

const struct parameter_table look_keys = {keys, LOOK_KEY_COUNT};
