/* The menu of all materials, in groups. */
#include "tui/panels/menu.h"

static const char *group_of(const struct material *material)
{
    return material->group[0] ? material->group : material_kind_names[material->appearance.kind];
}

static void add_material(struct menu *menu, const struct ui *ui, int index)
{
    const struct material *material = &ui->frame->materials[index];
    struct menu_entry *entry = menu_add(menu, group_of(material), material->name,
                                        (struct action){ACTION_CHOOSE_MATERIAL, index});
    text_copy(entry->about, sizeof entry->about, material->about);
    if (index == ui_material(ui))
        menu_start_here(menu);
}

/* Groups come in the order of their first members after wall. Air is the eraser's. */
static void fill_materials(struct menu *menu, const struct ui *ui)
{
    const struct rendered_frame *frame = ui->frame;
    int count = frame->material_count;
    bool listed[MATERIAL_LIMIT] = {[MATERIAL_AIR] = true};
    for (int i = MATERIAL_WALL + 1; i <= MATERIAL_WALL + count; i++) {
        const char *group = group_of(&frame->materials[i % count]);
        for (int member = 0; member < count; member++) {
            if (!listed[member] && text_equal(group_of(&frame->materials[member]), group)) {
                listed[member] = true;
                add_material(menu, ui, member);
            }
        }
    }
}

const struct panel materials_menu =
    MENU_PANEL("Materials", "Enter takes it · Esc closes", fill_materials, .searchable = true);
