/* The short-lived text on the status bar: a remark or an error. It sets no timer. It goes when the
 * screen is next drawn for another reason, so an idle world wakes no thread. */
#ifndef SILT_TUI_TOAST_H
#define SILT_TUI_TOAST_H

#include "base/error.h"

/* Starts zeroed. */
struct toast {
    char text[ERROR_TEXT_SIZE];
    bool is_error;
    double seconds; /* counted from when it is first drawn */
    double end;     /* by clock_now(); infinite until then */
};

/* A remark does not displace an error. */
void toast_show(struct toast *toast, const char *format, ...) PRINTF_LIKE(2, 3);
void toast_show_error(struct toast *toast, const char *text);
void toast_clear(struct toast *toast);

/* Shows what it is told as an error. */
struct notifier toast_notifier(struct toast *toast);

/* Call before drawing. */
void toast_start_clock(struct toast *toast);

/* The text, while it lasts; or NULL. */
const char *toast_text(const struct toast *toast);

#endif
