#include "solvers/sand/sieve.h"

#include "base/arithmetic.h"

#include <limits.h>
#include <string.h>

/* Materials in the order of their discovery. */
struct roster {
    int count;
    uint8_t members[MATERIAL_LIMIT];
    bool has[MATERIAL_LIMIT];
};

/* A set of materials. */
struct party {
    uint64_t bits[2];
};

/* What one bit of the sieve passes: each agent with each patient, at these odds. */
struct mesh {
    struct party agents, patients;
    int odds;
};

enum { MESH_LIMIT = CHAR_BIT };

struct weave {
    struct mesh meshes[MESH_LIMIT + 1];
    int count;
};

static void enrol(struct roster *roster, uint8_t material)
{
    if (!roster->has[material])
        roster->members[roster->count++] = material;
    roster->has[material] = true;
}

static void enrol_products(struct roster *roster, const struct sand_chemistry *chemistry,
                           uint32_t list)
{
    for (; list; list = chemistry->outcomes[list].next) {
        enrol(roster, chemistry->outcomes[list].to[0]);
        enrol(roster, chemistry->outcomes[list].to[1]);
    }
}

/* What may be present, and all that reactions can make of it. */
static struct roster find_reachable(const struct sand_chemistry *chemistry,
                                    const bool may_be_present[MATERIAL_LIMIT])
{
    struct roster roster = {0};
    for (int material = 0; material < MATERIAL_LIMIT; material++)
        if (material <= MATERIAL_WALL || may_be_present[material])
            enrol(&roster, (uint8_t)material);

    for (int newer = 0; newer < roster.count; newer++)
        for (int older = 0; older <= newer; older++)
            for (int pose = 0; pose < SAND_POSES; pose++) {
                uint8_t a = roster.members[newer], b = roster.members[older];
                enrol_products(&roster, chemistry, chemistry->lists[pose][a][b]);
                enrol_products(&roster, chemistry, chemistry->lists[pose][b][a]);
            }
    return roster;
}

/* The faces of a die for which a roll may choose something from the list. */
static int odds_of(const struct sand_chemistry *chemistry, uint32_t list)
{
    uint32_t limit = 0;
    for (; list; list = chemistry->outcomes[list].next)
        limit = chemistry->outcomes[list].limit;
    return divide_up((int)limit, SAND_ROLLS_A_FACE);
}

static int odds_of_pair(const struct sand_chemistry *chemistry, int a, int b)
{
    return max_int(max_int(odds_of(chemistry, chemistry->lists[SAND_STACKED][a][b]),
                           odds_of(chemistry, chemistry->lists[SAND_STACKED][b][a])),
                   odds_of(chemistry, chemistry->lists[SAND_ABREAST][a][b]));
}

static struct party party_of(int material)
{
    struct party party = {0};
    party.bits[material / 64] = UINT64_C(1) << material % 64;
    return party;
}

static struct party either(struct party a, struct party b)
{
    return (struct party){{a.bits[0] | b.bits[0], a.bits[1] | b.bits[1]}};
}

static struct party both(struct party a, struct party b)
{
    return (struct party){{a.bits[0] & b.bits[0], a.bits[1] & b.bits[1]}};
}

/* A guess at how much of a world these materials fill. Air is everywhere. */
static int abundance(struct party party)
{
    enum { AIR_ABUNDANCE = 8 };
    return __builtin_popcountll(party.bits[0]) + __builtin_popcountll(party.bits[1]) +
           AIR_ABUNDANCE * (int)(party.bits[0] >> MATERIAL_AIR & 1);
}

/* A guess at how many pairs a mesh passes. A cell most often lies beside its own kind. */
static int traffic(struct mesh mesh)
{
    enum { CLUMPING = 32 };
    return mesh.odds * (abundance(mesh.agents) * abundance(mesh.patients) +
                        CLUMPING * abundance(both(mesh.agents, mesh.patients)));
}

static struct mesh joined(struct mesh a, struct mesh b)
{
    int odds = max_int(a.odds, b.odds);
    struct mesh straight = {either(a.agents, b.agents), either(a.patients, b.patients), odds};
    struct mesh crossed = {either(a.agents, b.patients), either(a.patients, b.agents), odds};
    return traffic(straight) <= traffic(crossed) ? straight : crossed;
}

/* Joins the two meshes that let the least more through for it. */
static void tighten(struct weave *weave)
{
    struct mesh *meshes = weave->meshes;
    int least = INT_MAX, first = 0, second = 1;
    for (int a = 0; a < weave->count; a++)
        for (int b = a + 1; b < weave->count; b++) {
            int more =
                traffic(joined(meshes[a], meshes[b])) - traffic(meshes[a]) - traffic(meshes[b]);
            if (more < least) {
                least = more;
                first = a;
                second = b;
            }
        }
    meshes[first] = joined(meshes[first], meshes[second]);
    meshes[second] = meshes[--weave->count];
}

static struct weave weave_pairs(const struct sand_chemistry *chemistry,
                                const struct roster *reachable)
{
    struct weave weave = {0};
    for (int newer = 0; newer < reachable->count; newer++)
        for (int older = 0; older <= newer; older++) {
            int a = reachable->members[newer], b = reachable->members[older];
            struct mesh mesh = {party_of(a), party_of(b), odds_of_pair(chemistry, a, b)};
            if (mesh.odds > 0)
                weave.meshes[weave.count++] = mesh;
            if (weave.count > MESH_LIMIT)
                tighten(&weave);
        }
    return weave;
}

static void enter_mesh(struct sand_sieve *sieve, struct mesh mesh, uint8_t bit,
                       const struct sand_noise *noise)
{
    for (int material = 0; material < MATERIAL_LIMIT; material++) {
        if (abundance(both(mesh.agents, party_of(material))))
            sieve->acts[material] |= bit;
        if (abundance(both(mesh.patients, party_of(material))))
            sieve->suffers[material] |= bit;
    }
    for (size_t place = 0; place < sizeof sieve->open; place++)
        if (noise->faces[place] < mesh.odds)
            sieve->open[place] |= bit;
}

void sand_sieve_weave(struct sand_sieve *sieve, const struct sand_chemistry *chemistry,
                      const struct sand_noise *noise, bool may_be_present[MATERIAL_LIMIT])
{
    struct roster reachable = find_reachable(chemistry, may_be_present);
    memcpy(may_be_present, reachable.has, sizeof reachable.has);
    struct weave weave = weave_pairs(chemistry, &reachable);
    memset(sieve, 0, sizeof *sieve);
    for (int index = 0; index < weave.count; index++)
        enter_mesh(sieve, weave.meshes[index], (uint8_t)(1 << index), noise);
    sieve->is_needed = weave.count > 0;

    for (int index = 0; index < reachable.count; index++) {
        uint8_t material = reachable.members[index];
        int odds = odds_of(chemistry, chemistry->lists[SAND_ALONE][material][material]);
        sieve->decay[material] = (uint8_t)odds;
        sieve->is_needed |= odds > 0;
        sieve->highest = max_int(sieve->highest, material);
    }
    for (int a = MATERIAL_AIR; a <= MATERIAL_WALL; a++)
        for (int b = a; b <= MATERIAL_WALL; b++)
            sieve->air_reacts |= sieve->decay[a] || odds_of_pair(chemistry, a, b);
}
