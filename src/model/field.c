#include "model/field.h"

#include <assert.h>
#include <string.h>

/* They start well clear of the background, and each stop is among a terminal's 256 colours. */
const uint32_t field_ramp_cool[FIELD_RAMP_STOPS] = {0x0000af, 0x005fd7, 0x0087d7, 0x00afaf,
                                                    0x5fd787, 0xd7ff5f, 0xffffd7};
const uint32_t field_ramp_warm[FIELD_RAMP_STOPS] = {0x5f00af, 0x8700af, 0xaf0087, 0xd75f5f,
                                                    0xff875f, 0xffd75f, 0xffffd7};

double field_factor(const struct field *field, double cell_metres, double step_seconds)
{
    if (field->read_unit == FIELD_READ_IN_UNIT || cell_metres <= 0 || step_seconds <= 0)
        return 1;
    return field->read_unit == FIELD_READ_IN_CELLS ? cell_metres : cell_metres / step_seconds;
}

void field_select(const struct field *const *fields, unsigned outputs,
                  const struct field *selected[FIELD_LIMIT + 1])
{
    for (int i = 0; fields[i]; i++) {
        assert(i < FIELD_LIMIT && fields[i]->unit);
        if (fields[i]->shown_in & outputs)
            *selected++ = fields[i];
    }
    *selected = NULL;
}

const struct field *field_find_map(const struct field *const *fields, const char *name,
                                   int dimensions)
{
    for (; name && *fields; fields++) {
        const char *direction = (*fields)->vector.direction;
        if ((*fields)->shown_in & (dimensions == 3 ? FIELD_IN_3D_MAP : FIELD_IN_2D_MAP) &&
            (strcmp(field_scalar_name(*fields), name) == 0 ||
             (direction && strcmp(direction, name) == 0)))
            return *fields;
    }
    return NULL;
}
