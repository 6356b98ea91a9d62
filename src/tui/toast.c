#include "tui/toast.h"

#include "base/clock.h"
#include "base/text.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A remark stays a second longer for each CHARACTERS_A_SECOND of its text. */
enum { REMARK_SECONDS = 3, CHARACTERS_A_SECOND = 40, ERROR_SECONDS = 15 };

const char *toast_text(const struct toast *toast)
{
    return clock_now() < toast->end ? toast->text : NULL;
}

void toast_show(struct toast *toast, const char *format, ...)
{
    if (toast->is_error && toast_text(toast))
        return;
    *toast = (struct toast){.end = INFINITY};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(toast->text, sizeof toast->text, format, arguments);
    va_end(arguments);
    toast->seconds = REMARK_SECONDS + (double)strlen(toast->text) / CHARACTERS_A_SECOND;
}

void toast_show_error(struct toast *toast, const char *text)
{
    *toast = (struct toast){.is_error = true, .seconds = ERROR_SECONDS, .end = INFINITY};
    text_copy(toast->text, sizeof toast->text, text);
}

void toast_clear(struct toast *toast)
{
    toast->end = 0;
}

static void notify(void *toast, const char *text)
{
    toast_show_error(toast, text);
}

struct notifier toast_notifier(struct toast *toast)
{
    return (struct notifier){notify, toast};
}

void toast_start_clock(struct toast *toast)
{
    if (isinf(toast->end))
        toast->end = clock_now() + toast->seconds;
}
