#include "engine/chunk_list.h"

#include "base/debug.h"
#include "base/memory.h"

#include <stdlib.h>

bool chunk_list_init(struct chunk_list *list, int capacity, struct error *error)
{
    size_t words = (size_t)capacity / 64 + 1;
    *list = (struct chunk_list){
        .first = CHUNK_NONE,
        .capacity = capacity,
        .links = memory_map((size_t)capacity, sizeof *list->links, error),
        .members = memory_new(words, sizeof *list->members, error),
        .summary = memory_new(words / 64 + 1, sizeof *list->summary, error),
    };
    return list->links && list->members && list->summary;
}

void chunk_list_free(struct chunk_list *list)
{
    memory_unmap(list->links, (size_t)list->capacity, sizeof *list->links);
    free(list->members);
    free(list->summary);
    *list = (struct chunk_list){.first = CHUNK_NONE};
}

static uint64_t bit(int index)
{
    return UINT64_C(1) << (index % 64);
}

static int highest_bit(uint64_t word)
{
    return 63 - __builtin_clzll(word);
}

/* The highest member below `chunk`, or CHUNK_NONE. */
static int member_below(const struct chunk_list *list, int chunk)
{
    if (list->first == CHUNK_NONE || list->first > chunk)
        return CHUNK_NONE;
    int word = chunk / 64;
    uint64_t members = list->members[word] & (bit(chunk) - 1);
    if (!members) {
        int group = word / 64;
        uint64_t words = list->summary[group] & (bit(word) - 1);
        while (!words)
            words = list->summary[--group];
        word = 64 * group + highest_bit(words);
        members = list->members[word];
    }
    return 64 * word + highest_bit(members);
}

/* The link that points to whatever follows `chunk`. */
static int *link_after(struct chunk_list *list, int chunk)
{
    return chunk == CHUNK_NONE ? &list->first : &list->links[chunk].next;
}

void chunk_list_insert(struct chunk_list *list, int chunk)
{
    DEBUG_ASSERT(chunk >= 0 && chunk < list->capacity);
    if (chunk_list_has(list, chunk))
        return;
    int previous = member_below(list, chunk);
    int next = *link_after(list, previous);
    list->links[chunk] = (struct chunk_links){previous, next};
    *link_after(list, previous) = chunk;
    if (next != CHUNK_NONE)
        list->links[next].previous = chunk;

    list->members[chunk / 64] |= bit(chunk);
    list->summary[chunk / 64 / 64] |= bit(chunk / 64);
    list->count++;
}

void chunk_list_remove(struct chunk_list *list, int chunk)
{
    if (!chunk_list_has(list, chunk))
        return;
    struct chunk_links links = list->links[chunk];
    *link_after(list, links.previous) = links.next;
    if (links.next != CHUNK_NONE)
        list->links[links.next].previous = links.previous;

    list->members[chunk / 64] &= ~bit(chunk);
    if (!list->members[chunk / 64])
        list->summary[chunk / 64 / 64] &= ~bit(chunk / 64);
    list->count--;
}
