/* cmocka, with the headers that it needs first and the assertions that it lacks. */
#ifndef SILT_TESTS_SUPPORT_CHECK_H
#define SILT_TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/error.h"

/* Unlike cmocka's own, these fail on NaN. */
#define assert_between(value, least, most)                                                         \
    check_between((double)(value), (double)(least), (double)(most), #value, __FILE__, __LINE__)
#define assert_near(value, expected, tolerance)                                                    \
    assert_between(value, (double)(expected) - (double)(tolerance),                                \
                   (double)(expected) + (double)(tolerance))
#define assert_exactly(value, expected) assert_near(value, expected, 0)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

/* Fails with the error's text unless `done`. The static analyser sees that the test ends there. */
#define assert_done(done, error)                                                                   \
    ((done) ? (void)0 : check_failed((error)->text, __FILE__, __LINE__))

/* Declares a test: TEST(u_tube_levels) { ... } */
#define TEST(name) static void name(void **unused_state __attribute__((unused)))

void check_between(double value, double least, double most, const char *expression,
                   const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
_Noreturn void check_failed(const char *why, const char *file, int line);

/* A seeded stream for property tests: a whole number from `least` to `most`. */
int check_random(uint64_t *stream, int least, int most);

#endif
