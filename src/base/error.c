#include "base/error.h"

#include "base/utf8.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A long path or word stands in the middle of a message and the cause at its end, so it is the
 * middle that gives way. */
static void format_line(char line[ERROR_TEXT_SIZE], const char *format, va_list arguments)
    PRINTF_LIKE(2, 0);

static void format_line(char line[ERROR_TEXT_SIZE], const char *format, va_list arguments)
{
    enum { KEPT = ERROR_TEXT_SIZE / 2 - 4 };
    char whole[16 * ERROR_TEXT_SIZE];
    vsnprintf(whole, sizeof whole, format, arguments);
    size_t length = strlen(whole);
    if (length < ERROR_TEXT_SIZE)
        memcpy(line, whole, length + 1);
    else
        snprintf(line, ERROR_TEXT_SIZE, "%.*s...%.*s", KEPT, whole, KEPT, whole + length - KEPT);
    utf8_sanitise(line);
}

void error_set(struct error *error, enum error_kind kind, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_line(error->text, format, arguments);
    va_end(arguments);
    error->kind = kind;
    error->is_repeat = false;
}

void error_locate(struct error *error, const char *format, ...)
{
    char place[ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_line(place, format, arguments);
    va_end(arguments);
    error_set(error, error->kind, "%s: %s", place, error->text);
}

void notifier_say(const struct notifier *notifier, const char *format, ...)
{
    if (!notifier->notify)
        return;
    char line[ERROR_TEXT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    format_line(line, format, arguments);
    va_end(arguments);
    notifier->notify(notifier->context, line);
}
