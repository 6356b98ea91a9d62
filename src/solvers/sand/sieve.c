#include "solvers/sand/sieve.h"

#include "base/arithmetic.h"
#include "solvers/sand/dice.h"

#include <limits.h>
#include <string.h>

/* Materials in the order of their discovery. */
struct roster {
    int count;
    uint8_t members[MATERIAL_LIMIT];
    bool has[MATERIAL_LIMIT];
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

/* What has been painted, and all that reactions can make of it. */
static struct roster find_reachable(const struct sand_chemistry *chemistry,
                                    const bool painted[MATERIAL_LIMIT])
{
    struct roster roster = {0};
    for (int material = 0; material < MATERIAL_LIMIT; material++)
        if (material <= MATERIAL_WALL || painted[material])
            enrol(&roster, (uint8_t)material);

    for (int newer = 0; newer < roster.count; newer++) {
        uint8_t a = roster.members[newer];
        enrol_products(&roster, chemistry, chemistry->decays[a]);
        for (int older = 0; older <= newer; older++) {
            uint8_t b = roster.members[older];
            enrol_products(&roster, chemistry, chemistry->pairs[SAND_STACKED][a][b]);
            enrol_products(&roster, chemistry, chemistry->pairs[SAND_STACKED][b][a]);
            enrol_products(&roster, chemistry, chemistry->pairs[SAND_ABREAST][a][b]);
        }
    }
    return roster;
}

static bool passes(const struct sand_sieve *sieve, int a, int b)
{
    return (sieve->acts[a] & sieve->suffers[b]) || (sieve->acts[b] & sieve->suffers[a]);
}

/* The partners of `agent` that the sieve does not yet pass. */
static struct roster find_missed(const struct sand_sieve *sieve,
                                 const struct sand_chemistry *chemistry,
                                 const struct roster *reachable, int agent)
{
    struct roster missed = {0};
    for (int index = 0; index < reachable->count; index++) {
        uint8_t other = reachable->members[index];
        if (sand_chemistry_links(chemistry, agent, other) && !passes(sieve, agent, other))
            enrol(&missed, other);
    }
    return missed;
}

/* How many pairs the bit would pass beyond those that it does, if it took on an agent and its
 * partners. Air is everywhere, so it counts for many. */
static int widening(const struct sand_sieve *sieve, const struct roster *reachable, unsigned bit,
                    const struct roster *partners)
{
    enum { AIR_ABUNDANCE = 16 };
    int agents = 0, sufferers = 0, newcomers = 0;
    for (int index = 0; index < reachable->count; index++) {
        uint8_t material = reachable->members[index];
        int abundance = material == MATERIAL_AIR ? AIR_ABUNDANCE : 1;
        if (sieve->acts[material] & bit)
            agents += abundance;
        if (sieve->suffers[material] & bit)
            sufferers += abundance;
        else if (partners->has[material])
            newcomers += abundance;
    }
    return sufferers + (agents + 1) * newcomers;
}

static void add_agent(struct sand_sieve *sieve, const struct roster *reachable, int agent,
                      const struct roster *partners)
{
    uint8_t best = 0;
    int least = INT_MAX;
    for (unsigned bit = 1; bit <= UINT8_MAX; bit <<= 1) {
        int cost = widening(sieve, reachable, bit, partners);
        if (cost < least) {
            least = cost;
            best = (uint8_t)bit;
        }
    }
    sieve->acts[agent] |= best;
    for (int index = 0; index < partners->count; index++)
        sieve->suffers[partners->members[index]] |= best;
    sieve->has_pairs = true;
}

/* Covers the reacting pairs greedily: the material with the most missed partners goes next. */
static void weave_pairs(struct sand_sieve *sieve, const struct sand_chemistry *chemistry,
                        const struct roster *reachable)
{
    for (;;) {
        struct roster partners = {0};
        int agent = 0;
        for (int index = 0; index < reachable->count; index++) {
            uint8_t material = reachable->members[index];
            struct roster missed = find_missed(sieve, chemistry, reachable, material);
            if (missed.count > partners.count) {
                partners = missed;
                agent = material;
            }
        }
        if (partners.count == 0)
            return;
        add_agent(sieve, reachable, agent, &partners);
    }
}

void sand_sieve_weave(struct sand_sieve *sieve, const struct sand_chemistry *chemistry,
                      const bool painted[MATERIAL_LIMIT])
{
    struct roster reachable = find_reachable(chemistry, painted);
    memset(sieve, 0, sizeof *sieve);
    weave_pairs(sieve, chemistry, &reachable);
    for (int index = 0; index < reachable.count; index++) {
        uint8_t material = reachable.members[index];
        int limit = (int)sand_chemistry_limit(chemistry, chemistry->decays[material]);
        sieve->decay[material] = (uint8_t)divide_up(limit, SAND_ROLL_RANGE / SAND_DIE_FACES);
        sieve->has_decays |= limit > 0;
        sieve->highest = max_int(sieve->highest, material);
    }
    for (int a = MATERIAL_AIR; a <= MATERIAL_WALL; a++)
        for (int b = a; b <= MATERIAL_WALL; b++)
            sieve->air_reacts |= chemistry->decays[a] || sand_chemistry_links(chemistry, a, b);
}
