/* A fuzz target is one file that defines the two functions below. Linked as it is, it gets its
 * main() from driver.c and is an ordinary test: a short run of seeded mutations. Linked with
 * libFuzzer, which brings a main() of its own, it is what `tests/fuzz/run` runs. */
#ifndef SILT_TESTS_FUZZ_FUZZ_H
#define SILT_TESTS_FUZZ_FUZZ_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef void seed_sink(void *context, const void *bytes, size_t size);

/* Gives `sink` some valid inputs to start from. */
void fuzz_seeds(seed_sink *sink, void *context);

/* Tries one input and returns 0. A finding is a crash, a sanitizer's report, or FUZZ_REQUIRE. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
#define FUZZ_REQUIRE_DONE(done, error)                                                             \
    ((done) ? (void)0 : fuzz_fail((error)->text, __FILE__, __LINE__))

_Noreturn void fuzz_fail(const char *why, const char *file, int line);

/* A refusal must give a cause, as one line that is safe to print. */
void fuzz_check_error(const struct error *error);

#endif
