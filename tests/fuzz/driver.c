/* The main() of a fuzz target without libFuzzer. With no argument it tries each seed, and then
 * seeded mutations of them. With the name of a folder, it writes the seeds there. */
#include "fuzz/fuzz.h"

#include "base/arithmetic.h"
#include "base/memory.h"
#include "io/atomic_file.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SEED_LIMIT = 256, MUTANTS = 600, MOST_MUTATIONS = 4, LONGEST_PIECE = 24 };

struct seeds {
    struct buffer items[SEED_LIMIT];
    int count;
};

static void keep_seed(void *context, const void *bytes, size_t size)
{
    struct seeds *seeds = context;
    FUZZ_REQUIRE(seeds->count < SEED_LIMIT && size > 0);
    buffer_put(&seeds->items[seeds->count++], bytes, size);
}

static void free_seeds(struct seeds *seeds)
{
    for (int i = 0; i < seeds->count; i++)
        buffer_free(&seeds->items[i]);
}

/* Replaces a short piece of the input by a random byte, a telling one, nothing, or a piece of a
 * seed. Half of the time the length stays, which binary formats need to be read any further. */
static void mutate(struct buffer *input, const struct seeds *seeds, uint64_t *stream)
{
    static const uint8_t telling[] = {0, 1, 0x7f, 0x80, 0xff, '\n', ' ', '-', '9', '%', '=', 0x1b};
    const struct buffer *donor = &seeds->items[check_random(stream, 0, seeds->count - 1)];
    int from = check_random(stream, 0, (int)donor->size - 1);
    uint8_t byte = check_random(stream, 0, 1)
                       ? (uint8_t)check_random(stream, 0, UINT8_MAX)
                       : telling[check_random(stream, 0, sizeof telling - 1)];
    bool borrows = check_random(stream, 0, 2) == 0;
    int added =
        borrows ? check_random(stream, 0, min_int(LONGEST_PIECE, (int)donor->size - from)) : 1;
    int at = check_random(stream, 0, (int)input->size);
    int removed = check_random(stream, 0, 1) ? added : check_random(stream, 0, LONGEST_PIECE);
    size_t rest = (size_t)min_int(at + removed, (int)input->size);

    struct buffer mutant = {0};
    buffer_put(&mutant, input->data, (size_t)at);
    buffer_put(&mutant, borrows ? donor->data + from : &byte, (size_t)added);
    buffer_put(&mutant, input->data + rest, input->size - rest);
    buffer_free(input);
    *input = mutant;
}

/* A copy of the exact size lets the sanitizers see a read past the end. */
static void try_input(const struct buffer *input)
{
    struct error error;
    uint8_t *copy = memory_new(input->size, 1, &error);
    assert_done(copy, &error);
    memcpy(copy, input->data, input->size);
    assert_int_equal(LLVMFuzzerTestOneInput(copy, input->size), 0);
    free(copy);
}

TEST(seeds_and_their_mutants_do_no_harm)
{
    struct seeds seeds = {0};
    fuzz_seeds(keep_seed, &seeds);
    FUZZ_REQUIRE(seeds.count > 0);
    for (int i = 0; i < seeds.count; i++)
        try_input(&seeds.items[i]);

    uint64_t stream = 1;
    for (int i = 0; i < MUTANTS; i++) {
        const struct buffer *seed = &seeds.items[i % seeds.count];
        struct buffer input = {0};
        buffer_put(&input, seed->data, seed->size);
        for (int left = check_random(&stream, 1, MOST_MUTATIONS); left > 0; left--)
            mutate(&input, &seeds, &stream);
        try_input(&input);
        buffer_free(&input);
    }
    free_seeds(&seeds);
}

static void write_seeds(const char *folder)
{
    struct seeds seeds = {0};
    fuzz_seeds(keep_seed, &seeds);
    for (int i = 0; i < seeds.count; i++) {
        char path[PATH_SIZE];
        struct error error;
        snprintf(path, sizeof path, "%s/seed-%d", folder, i);
        FUZZ_REQUIRE_DONE(atomic_file_save(path, &seeds.items[i], &error), &error);
    }
    free_seeds(&seeds);
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        write_seeds(argv[1]);
        return 0;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(seeds_and_their_mutants_do_no_harm)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
