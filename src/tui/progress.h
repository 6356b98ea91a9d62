/* The most stars won at each level, kept in the file `progress` under $XDG_STATE_HOME/silt as
 * lines of "LEVEL STARS". Levels that this release does not know are kept too. */
#ifndef SILT_TUI_PROGRESS_H
#define SILT_TUI_PROGRESS_H

#include "base/text.h"

/* Starts zeroed. */
struct progress {
    struct level_score {
        char level[NAME_SIZE];
        int stars;
    } * items;
    size_t count;
    size_t capacity;
};

/* Reads the file. A damaged one is renamed, with a word to `notifier`, and counts as empty. */
bool progress_load(struct progress *progress, const struct notifier *notifier, struct error *error);
void progress_free(struct progress *progress);

/* 0 for a level that was never won. */
int progress_stars(const struct progress *progress, const char *level);

/* Keeps a win if it beats the one on file, which another running copy may have written. */
bool progress_record(const char *level, int stars, const struct notifier *notifier,
                     struct error *error);

#endif
