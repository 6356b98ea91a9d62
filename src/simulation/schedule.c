#include "simulation/schedule.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void schedule_free(struct schedule *schedule)
{
    free(schedule->items);
    buffer_free(&schedule->strings);
    *schedule = (struct schedule){0};
}

bool schedule_add(struct schedule *schedule, uint64_t step, const char *line, size_t scene_line,
                  struct error *error)
{
    if (schedule->next == schedule->count) {
        schedule->next = schedule->count = 0;
        buffer_clear(&schedule->strings);
    }
    struct appointment appointment = {step, schedule->strings.size, scene_line};
    buffer_put(&schedule->strings, line, strlen(line) + 1);
    if (!buffer_check(&schedule->strings, error) ||
        !memory_grow(&schedule->items, &schedule->capacity, schedule->count + 1, sizeof appointment,
                     error))
        return false;
    if (schedule->count > 0 && step < schedule->items[schedule->count - 1].step)
        schedule->unsorted = true;
    schedule->items[schedule->count++] = appointment;
    return true;
}

static int compare(const void *left, const void *right)
{
    const struct appointment *a = left;
    const struct appointment *b = right;
    if (a->step != b->step)
        return a->step < b->step ? -1 : 1;
    return (a->text > b->text) - (a->text < b->text);
}

const struct appointment *schedule_pending(struct schedule *schedule, size_t *count)
{
    *count = schedule->count - schedule->next;
    if (*count == 0)
        return NULL;
    if (schedule->unsorted)
        qsort(schedule->items + schedule->next, *count, sizeof *schedule->items, compare);
    schedule->unsorted = false;
    return schedule->items + schedule->next;
}

const char *schedule_text(const struct schedule *schedule, const struct appointment *appointment)
{
    return buffer_text(&schedule->strings) + appointment->text;
}

bool schedule_take(struct schedule *schedule, uint64_t step, struct appointment *appointment)
{
    size_t count;
    const struct appointment *first = schedule_pending(schedule, &count);
    if (!first || first->step > step)
        return false;
    *appointment = *first;
    schedule->next++;
    return true;
}
