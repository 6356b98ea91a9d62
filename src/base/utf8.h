/* The characters of UTF-8 text. Nothing here depends on the locale. */
#ifndef SILT_BASE_UTF8_H
#define SILT_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define UTF8_INVALID UINT32_MAX

/* Decodes one character and moves past it. A malformed byte gives UTF8_INVALID. */
uint32_t utf8_decode(const char **cursor);

/* Writes one character, without a NUL, and returns its length. */
size_t utf8_encode(uint32_t code, char bytes[4]);

/* Whether a terminal could take the character as a command, or it reorders or breaks a line. */
bool utf8_is_control(uint32_t code);
bool utf8_is_letter(uint32_t code);

/* An accent that goes on the character before it. */
static inline bool utf8_is_combining(uint32_t code)
{
    return code >= 0x300 && code <= 0x36f;
}

/* Replaces control characters and malformed bytes by '?'. */
void utf8_sanitise(char *text);

#endif
