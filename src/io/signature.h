/* Knows the formats of files by their first bytes. */
#ifndef SILT_IO_SIGNATURE_H
#define SILT_IO_SIGNATURE_H

#include "base/buffer.h"

bool signature_is_png(const struct buffer *bytes);

/* Refuses a format that silt does not read, by its name and with a way out. A text can start as
 * some of them do, so this is for a file that cannot be read otherwise. */
bool signature_check(const struct buffer *bytes, struct error *error);

#endif
