#include "simulation/schedule.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

void schedule_free(struct schedule *schedule)
{
    for (size_t i = schedule->next; i < schedule->count; i++)
        command_release(schedule->items[i].command);
    free(schedule->items);
    *schedule = (struct schedule){0};
}

static int compare(const void *left, const void *right)
{
    const struct scheduled_command *a = left, *b = right;
    if (a->step != b->step)
        return a->step < b->step ? -1 : 1;
    if (a->phase != b->phase)
        return a->phase < b->phase ? -1 : 1;
    return (a->sequence > b->sequence) - (a->sequence < b->sequence);
}

bool schedule_add(struct schedule *schedule, struct scheduled_command item, struct error *error)
{
    if (schedule_is_empty(schedule))
        schedule->next = schedule->count = 0;
    if (!memory_grow(&schedule->items, &schedule->capacity, schedule->count + 1, sizeof item,
                     error))
        return false;
    item.sequence = schedule->count;
    item.command = command_retain(item.command);
    if (schedule->count > 0 && compare(&item, &schedule->items[schedule->count - 1]) < 0)
        schedule->is_unsorted = true;
    schedule->items[schedule->count++] = item;
    return true;
}

const struct scheduled_command *schedule_pending(struct schedule *schedule, size_t *count)
{
    *count = schedule->count - schedule->next;
    if (*count == 0)
        return NULL;
    if (schedule->is_unsorted)
        qsort(schedule->items + schedule->next, *count, sizeof *schedule->items, compare);
    schedule->is_unsorted = false;
    return schedule->items + schedule->next;
}

const struct scheduled_command *schedule_due(struct schedule *schedule, uint64_t step,
                                             enum phase phase)
{
    size_t count;
    const struct scheduled_command *first = schedule_pending(schedule, &count);
    return first && (first->step < step || (first->step == step && first->phase <= phase)) ? first
                                                                                           : NULL;
}

struct scheduled_command schedule_take(struct schedule *schedule)
{
    assert(!schedule_is_empty(schedule) && !schedule->is_unsorted);
    return schedule->items[schedule->next++];
}
