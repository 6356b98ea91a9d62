/* Why something failed, as one sentence for the user. A function that can fail returns false or
 * NULL and fills in the caller's error; only cli/ and tui/ print it. */
#ifndef SILT_BASE_ERROR_H
#define SILT_BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_index, first_index)                                                     \
    __attribute__((format(printf, format_index, first_index)))

/* The values are the program's exit statuses. */
enum error_kind { ERROR_NONE = 0, ERROR_RUNTIME = 1, ERROR_INPUT = 2 };

enum { ERROR_TEXT_SIZE = 512 };

struct error {
    enum error_kind kind;
    char text[ERROR_TEXT_SIZE]; /* one line of valid UTF-8, free of control characters */
    bool is_repeat;             /* an earlier call has returned this same failure */
};

void error_set(struct error *error, enum error_kind kind, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Puts the place in front of the cause: "PLACE: CAUSE". */
void error_locate(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* For `return FAIL_INPUT(error, ...);`. As macros they show the static analyser the false. */
#define FAIL_INPUT(error, ...) (error_set(error, ERROR_INPUT, __VA_ARGS__), false)
#define FAIL_RUNTIME(error, ...) (error_set(error, ERROR_RUNTIME, __VA_ARGS__), false)

/* Carries a remark that is no failure, such as a warning, up to whoever can show it. */
struct notifier {
    void (*notify)(void *context, const char *text); /* may be NULL */
    void *context;
    bool *has_warned; /* may be NULL */
};

void notifier_say(const struct notifier *notifier, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same for a warning: something is not as the user asked. */
#define notifier_warn(notifier, ...)                                                               \
    (notifier_note_warning(notifier), notifier_say(notifier, __VA_ARGS__))

static inline void notifier_note_warning(const struct notifier *notifier)
{
    if (notifier->has_warned)
        *notifier->has_warned = true;
}

#endif
