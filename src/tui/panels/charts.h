/* Sparklines of the world's statistics: mass, activity, step time, and what each probe holds. */
#ifndef SILT_TUI_PANELS_CHARTS_H
#define SILT_TUI_PANELS_CHARTS_H

#include "tui/cell_buffer.h"
#include "tui/rendered_frame.h"

enum { CHART_LIMIT = 12, CHART_SAMPLES = 40 };

/* Starts zeroed. */
struct charts {
    struct series {
        char name[NAME_SIZE];
        const char *unit;
        double samples[CHART_SAMPLES]; /* oldest first */
        int count;
        bool is_current; /* the last record had it */
    } series[CHART_LIMIT];
    int count;
    double step, elapsed, digest; /* of the last record */
};

void charts_reset(struct charts *charts);

/* Takes a sample, if the picture has new statistics. */
void charts_follow(struct charts *charts, const struct rendered_frame *picture);

/* In the top right corner of an area. */
void charts_draw(const struct charts *charts, struct cell_buffer *cells, struct area within,
                 bool unicode);

#endif
