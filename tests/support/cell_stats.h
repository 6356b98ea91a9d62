/* Where the cells of one material lie in a 2D world. */
#ifndef SILT_TESTS_SUPPORT_CELL_STATS_H
#define SILT_TESTS_SUPPORT_CELL_STATS_H

#include "support/trial.h"

struct cell_stats {
    int count;
    double x, y;                  /* the mean of the cells' centres */
    int left, right, bottom, top; /* the outermost cells; meaningless if there are none */
};

struct cell_stats cell_stats_of(struct trial *trial, const char *material);

#endif
