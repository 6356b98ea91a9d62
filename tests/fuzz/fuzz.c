#include "fuzz/fuzz.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

void fuzz_fail(const char *why, const char *file, int line)
{
    fprintf(stderr, "%s:%d: %s\n", file, line, why);
    abort();
}

void fuzz_check_error(const struct error *error)
{
    FUZZ_REQUIRE(error->kind != ERROR_NONE && error->text[0]);
    for (const char *next = error->text; *next;) {
        uint32_t code = utf8_decode(&next);
        FUZZ_REQUIRE(code != UTF8_INVALID && !utf8_is_control(code));
    }
}
