/* Base64 (RFC 4648), for bytes that travel in text. */
#ifndef SILT_BASE_BASE64_H
#define SILT_BASE_BASE64_H

#include "base/buffer.h"

/* Both append. Decoding is false if the text is not Base64. */
void base64_encode(const uint8_t *bytes, size_t size, struct buffer *text);
bool base64_decode(const char *text, struct buffer *bytes);

#endif
