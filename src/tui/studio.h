/* The render thread. It turns the newest sight into a picture, and draws the same sight again at
 * once when the camera or the pointer moves, so neither waits for a step. */
#ifndef SILT_TUI_STUDIO_H
#define SILT_TUI_STUDIO_H

#include "tui/picture.h"
#include "tui/preview.h"

/* What the main thread wants drawn. */
struct shot {
    int width, height; /* pixels */
    struct glyph_style style;
    bool flat;
    struct look look;    /* used in place of the world's own... */
    uint64_t look_order; /* ...until the world has carried out this order */
    struct preview preview;
    bool statistics;
    int inspect[3];
    double frame_rate;
};

bool shot_equal(const struct shot *a, const struct shot *b);

struct studio;

/* The thread wakes on `work_wakeup`, which must be the one that rings for sights, and rings
 * `picture_wakeup` for each picture. */
struct studio *studio_start(struct live *live, const struct wakeup_fd *work_wakeup,
                            const struct wakeup_fd *picture_wakeup, struct error *error);
void studio_stop(struct studio *studio);

void studio_order(struct studio *studio, const struct shot *shot);

/* The newest picture, the caller's until it gets another; NULL if there is none new. */
const struct picture *studio_take(struct studio *studio);

#endif
