#include "tui/picture.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void picture_free(struct picture *picture)
{
    free(picture->glyphs);
    free(picture->shown);
    free(picture->solids);
    record_free(&picture->record);
}

static bool copy_numbers(struct record *to, const struct record *from, struct error *error)
{
    record_clear(to);
    for (size_t i = 0; i < from->count; i++)
        if (from->fields[i].type == RECORD_NUMBER)
            record_number(to, from->fields[i].number, "%s",
                          record_field_name(from, &from->fields[i]));
    return buffer_check(&to->strings, error);
}

static bool copy_solids(struct picture *picture, const struct view *view, struct error *error)
{
    if (!memory_grow(&picture->solids, &picture->capacity.solids, view->solid_count,
                     sizeof *picture->solids, error))
        return false;
    picture->solid_count = view->solid_count;
    for (size_t i = 0; i < view->solid_count; i++)
        picture->solids[i] = view->solids[i];
    return true;
}

bool picture_copy_facts(struct picture *picture, const struct world_frame *sight,
                        struct error *error)
{
    picture->summary = sight->summary;
    picture->game = sight->game;
    picture->material_count = sight->materials.count;
    memcpy(picture->materials, sight->materials.items,
           (size_t)sight->materials.count * sizeof *picture->materials);
    memcpy(picture->appearances, sight->view.appearances, sizeof picture->appearances);
    picture->inspected = sight->inspected;
    text_copy(picture->scene, sizeof picture->scene, sight->scene);
    memcpy(picture->bodies, sight->bodies, sizeof picture->bodies);
    picture->opening = sight->opening;
    picture->messages_done = sight->messages_done;
    picture->paused = sight->paused;
    picture->slow = sight->slow;
    picture->filming = sight->filming;
    picture->rate = sight->rate;
    return copy_numbers(&picture->record, &sight->record, error) &&
           copy_solids(picture, &sight->view, error);
}

int picture_find_material(const struct picture *picture, const char *name)
{
    for (int i = 0; i < picture->material_count; i++)
        if (text_equal(picture->materials[i].name, name))
            return i;
    return -1;
}

int picture_material_at(const struct picture *picture, int x, int y)
{
    const struct framing *framing = &picture->framing;
    if (x < 0 || y < 0 || x >= framing->width || y >= framing->height)
        return MATERIAL_AIR;
    return picture->shown[y * framing->width + x];
}

int picture_body_near(const struct picture *picture, const int cell[3], double reach)
{
    const float point[3] = {(float)cell[0] + 0.5f, (float)cell[1] + 0.5f, (float)cell[2] + 0.5f};
    int body = -1;
    for (size_t i = 0; i < picture->solid_count; i++) {
        const struct solid *solid = &picture->solids[i];
        double distance = solid_distance(solid, point, picture->summary.extent.dimensions);
        if (distance <= reach) {
            reach = distance;
            body = solid->body;
        }
    }
    return body;
}

bool picture_body_is_driven(const struct picture *picture, int body)
{
    for (size_t i = 0; i < picture->solid_count; i++)
        if (picture->solids[i].body == body)
            return picture->solids[i].is_driven;
    return false;
}

void picture_body_centre(const struct picture *picture, int body, double centre[3])
{
    double total = 0, moment[3] = {0};
    for (size_t i = 0; i < picture->solid_count; i++) {
        const struct solid *solid = &picture->solids[i];
        if (solid->body != body)
            continue;
        double size = 1;
        for (int axis = 0; axis < picture->summary.extent.dimensions; axis++)
            size *= solid->half[axis] + solid->radius;
        total += size;
        for (int axis = 0; axis < AXIS_COUNT; axis++)
            moment[axis] += size * solid->centre[axis];
    }
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        centre[axis] = total > 0 ? moment[axis] / total : 0;
}
