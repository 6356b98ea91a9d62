/* Records as JSON, with their dotted names unfolded into nested objects. */
#ifndef SILT_IO_JSON_H
#define SILT_IO_JSON_H

#include "model/record.h"

/* Appends the entries of both records as one object on one line. `more` may be NULL. */
void json_put_line(struct buffer *line, const struct record *record, const struct record *more);

#endif
