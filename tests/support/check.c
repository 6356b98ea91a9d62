#include "support/check.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

void check_between(double value, double least, double most, const char *expression,
                   const char *file, int line)
{
    if (value >= least && value <= most)
        return;
    struct error error;
    error_set(&error, ERROR_RUNTIME, "%s is %.10g, not from %.10g to %.10g", expression, value,
              least, most);
    check_failed(error.text, file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (text && strstr(text, part))
        return;
    print_error("no \"%s\" in: %s\n", part, text ? text : "(null)");
    check_failed("a text lacks a part", file, line);
}

void check_failed(const char *why, const char *file, int line)
{
    _assert_true(0, why, file, line);
    abort();
}

int check_random(uint64_t *stream, int least, int most)
{
    *stream = hash_mix(*stream, 1);
    return least + (int)(hash_fraction(*stream) * (most - least + 1));
}
