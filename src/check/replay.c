/* Names need not be unique, so several moves may answer to one claim. It stands if any of them
 * is legal and costs what is claimed; if none does, the one that came nearest is reported. */
#include "check/replay.h"

#include "base/error.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* From the farthest from a good move to the nearest. */
typedef enum claim_verdict {
    CLAIM_UNMATCHED,
    CLAIM_FOULS,
    CLAIM_SLIDES_ON,
    CLAIM_MISPRICED,
    CLAIM_STANDS
} claim_verdict;

typedef struct claim_trial {
    claim_verdict verdict;
    gmi_foul foul;
    gmi_stance landing;
    gmi_bill bill;
} claim_trial;

/* ---- Costs ---- */

static void charge_bill(gmi_bill *bill, double cost, double terrain) {
    bill->sum += cost * terrain;
    bill->terms++;
    gmi_spread_add(&bill->factors, cost);
    gmi_spread_add(&bill->factors, terrain);
}

/* To one part in a million. Decimal costs are exact, so there a long plan cannot hide a wrong
 * thousandth; only the rounding of a sum in another order is allowed on top. */
bool gmi_bill_matches(const gmi_bill *bill, double claim) {
    double slack = bill->sum * 1e-6;
    if (!bill->factors.inexact && slack > 1e-4) slack = 1e-4;
    return fabs(claim - bill->sum) <= slack + bill->sum * (double)(bill->terms + 32) * DBL_EPSILON;
}

gmi_decimal gmi_bill_text(const gmi_bill *bill) {
    bool decimal = !bill->factors.inexact && bill->sum < 1e9;
    return gmi_decimal_of(decimal ? round(bill->sum * 1e6) / 1e6 : bill->sum);
}

/* ---- Finding the moves that a claim may mean ---- */

/* Every landing of a move has the same key: its poses, and its direction in lowest terms. */
static uint64_t key_of_heading(int32_t from, int32_t to, int32_t dx, int32_t dy) {
    int32_t factor = gmi_max(1, (int32_t)gmi_gcd((uint64_t)abs(dx), (uint64_t)abs(dy)));
    return (uint64_t)(from * GM_MAX_POSES + to) << 44 |
           (uint64_t)(dx / factor + GM_MAX_SIDE) << 22 | (uint64_t)(dy / factor + GM_MAX_SIDE);
}

static uint64_t key_of_piece_move(const void *piece, size_t index) {
    const gm_move *move = gm_piece_move(piece, index);
    return key_of_heading(move->from, move->to, move->dx, move->dy);
}

static uint64_t key_of_link_ends(const gm_map *map, gm_cell from, gm_cell to) {
    return (uint64_t)gmi_map_index(map, from.x, from.y) * GM_MAX_CELLS +
           gmi_map_index(map, to.x, to.y);
}

static uint64_t key_of_map_link(const void *map, size_t index) {
    const gm_link *link = &((const gm_map *)map)->links.items[index];
    return key_of_link_ends(map, link->from, link->to);
}

bool gmi_replay_open(gmi_replay *replay, const gm_map *map, const gm_piece *piece,
                     gmi_lookup blockers) {
    *replay = (gmi_replay){0};
    return gmi_referee_open(&replay->referee, map, piece, blockers) &&
           gmi_lookup_fill(&replay->moves, &map->allocator, gm_piece_move_count(piece),
                           key_of_piece_move, piece) &&
           gmi_lookup_fill(&replay->links, &map->allocator, map->links.count, key_of_map_link, map);
}

void gmi_replay_close(gmi_replay *replay) {
    if (!replay->referee.map) return;
    gmi_release(&replay->referee.map->allocator, replay->moves.entries);
    gmi_release(&replay->referee.map->allocator, replay->links.entries);
    gmi_referee_close(&replay->referee);
}

/* How many steps of a move make a shift in its direction, or 0 if it cannot land there. */
static int32_t steps_for_shift(const gm_move *move, int32_t dx, int32_t dy) {
    int32_t step = abs(move->dx) + abs(move->dy);
    int32_t shift = abs(dx) + abs(dy);
    if (move->kind == GM_PLAIN) return shift == step;
    int32_t steps = shift % step ? 0 : shift / step;
    return steps < move->min_steps || (move->max_steps && steps > move->max_steps) ? 0 : steps;
}

/* ---- Trying them ---- */

static claim_trial try_piece_move(gmi_replay *replay, const gm_move *move, int32_t steps,
                                  double cost) {
    claim_trial trial = {.verdict = CLAIM_FOULS, .landing = replay->at};
    gmi_stance next = {0};
    for (int32_t step = 1; step <= steps; step++) {
        trial.foul = gmi_referee_step(&replay->referee, &trial.landing, move, &next);
        if (trial.foul.kind) return trial;
        trial.landing = next;
        if (move->per_step || step == steps)
            charge_bill(&trial.bill, move->cost, move->flat ? 1 : next.terrain);
    }
    trial.verdict = gmi_bill_matches(&trial.bill, cost) ? CLAIM_STANDS : CLAIM_MISPRICED;
    if (move->kind == GM_SLIDE &&
        !gmi_referee_step(&replay->referee, &trial.landing, move, &next).kind)
        trial.verdict = CLAIM_SLIDES_ON;
    return trial;
}

static claim_trial try_piece_moves(gmi_replay *replay, const gm_plan_move *claim) {
    int32_t dx = claim->to.x - replay->at.place.x;
    int32_t dy = claim->to.y - replay->at.place.y;
    uint64_t key = key_of_heading(replay->at.place.pose, claim->to.pose, dx, dy);
    gmi_lookup moves = gmi_lookup_between(replay->moves, key, key);
    claim_trial best = {.verdict = CLAIM_UNMATCHED};
    for (size_t i = 0; i < moves.count && best.verdict != CLAIM_STANDS; i++) {
        const gm_move *move = gm_piece_move(replay->referee.piece, moves.entries[i].item);
        int32_t steps = steps_for_shift(move, dx, dy);
        if (steps == 0 || strcmp(move->name, claim->name) != 0) continue;
        claim_trial trial = try_piece_move(replay, move, steps, claim->cost);
        if (trial.verdict > best.verdict) best = trial;
    }
    return best;
}

static claim_trial try_map_links(gmi_replay *replay, const gm_plan_move *claim) {
    const gm_map *map = replay->referee.map;
    gm_place at = replay->at.place;
    uint64_t key =
        key_of_link_ends(map, (gm_cell){at.x, at.y}, (gm_cell){claim->to.x, claim->to.y});
    gmi_lookup links = gmi_lookup_between(replay->links, key, key);
    claim_trial trial = {.verdict = CLAIM_UNMATCHED};
    if (links.count == 0 || claim->to.pose != at.pose) return trial;
    trial.verdict = CLAIM_FOULS;
    trial.foul = gmi_referee_place(&replay->referee, claim->to, &trial.landing);
    for (size_t i = 0; !trial.foul.kind && i < links.count && trial.verdict != CLAIM_STANDS; i++) {
        trial.bill = (gmi_bill){0};
        charge_bill(&trial.bill, map->links.items[links.entries[i].item].cost, 1);
        trial.verdict = gmi_bill_matches(&trial.bill, claim->cost) ? CLAIM_STANDS : CLAIM_MISPRICED;
    }
    return trial;
}

/* ---- Saying why not ---- */

static gm_status report_foul(const char *subject, gmi_foul foul, gm_error *error) {
    static const char *const deeds[] = {
        [GMI_FOUL_OUTSIDE] = "leaves the map at",
        [GMI_FOUL_WALL] = "meets the wall at",
        [GMI_FOUL_BLOCKER] = "meets the blocker at",
        [GMI_FOUL_FENCE] = "crosses a fence beside",
        [GMI_FOUL_ARROW] = "goes against the arrow at",
        [GMI_FOUL_ROW] = "does not exist from the row of",
    };
    return GMI_FAIL(error, GM_ILLEGAL_PLAN, "%s %s %d,%d", subject, deeds[foul.kind], foul.cell.x,
                    foul.cell.y);
}

static gm_status report_unmatched(const gmi_replay *replay, const gm_plan_move *claim,
                                  gm_error *error) {
    const gm_piece *piece = replay->referee.piece;
    bool known = strcmp(claim->name, "link") == 0;
    for (size_t i = 0; !known && i < gm_piece_move_count(piece); i++)
        known = strcmp(gm_piece_move(piece, i)->name, claim->name) == 0;
    gmi_phrase name = gmi_quoted(gmi_word_of(claim->name));
    if (!known) return GMI_FAIL(error, GM_ILLEGAL_PLAN, "the piece has no move %s", name.text);
    gm_place at = replay->at.place;
    return GMI_FAIL(error, GM_ILLEGAL_PLAN, "no %s goes from %d,%d:%s to %d,%d:%s", name.text, at.x,
                    at.y, gm_piece_pose(piece, (size_t)at.pose)->name, claim->to.x, claim->to.y,
                    gm_piece_pose(piece, (size_t)claim->to.pose)->name);
}

static gm_status report_trial(const gmi_replay *replay, const gm_plan_move *claim,
                              const claim_trial *trial, gm_error *error) {
    gmi_phrase name = gmi_quoted(gmi_word_of(claim->name));
    if (trial->verdict == CLAIM_UNMATCHED) return report_unmatched(replay, claim, error);
    if (trial->verdict == CLAIM_FOULS) return report_foul(name.text, trial->foul, error);
    if (trial->verdict == CLAIM_SLIDES_ON)
        return GMI_FAIL(error, GM_ILLEGAL_PLAN, "%s cannot end at %d,%d: nothing stops it there",
                        name.text, claim->to.x, claim->to.y);
    return GMI_FAIL(error, GM_ILLEGAL_PLAN, "%s to %d,%d costs %s, not %s", name.text, claim->to.x,
                    claim->to.y, gmi_bill_text(&trial->bill).text,
                    gmi_decimal_of(claim->cost).text);
}

/* Refuses a place that cannot even be looked up. */
static gm_status check_claimed_place(const gmi_replay *replay, gm_place place, const char *subject,
                                     gm_error *error) {
    if (place.pose < 0 || !gm_piece_pose(replay->referee.piece, (size_t)place.pose))
        return GMI_FAIL(error, GM_ILLEGAL_PLAN, "%s is in pose %d, which the piece does not have",
                        subject, place.pose);
    if (gmi_map_has(replay->referee.map, place.x, place.y)) return GM_OK;
    return GMI_FAIL(error, GM_ILLEGAL_PLAN, "%s %d,%d is outside the map", subject, place.x,
                    place.y);
}

gm_status gmi_replay_start(gmi_replay *replay, gm_place start, gm_error *error) {
    gm_status status = check_claimed_place(replay, start, "the start", error);
    if (status) return status;
    gmi_foul foul = gmi_referee_place(&replay->referee, start, &replay->at);
    return foul.kind ? report_foul("the start does not fit: it", foul, error) : GM_OK;
}

gm_status gmi_replay_move(gmi_replay *replay, const gm_plan_move *claim, gm_error *error) {
    if (!claim->name) return GMI_FAIL(error, GM_ILLEGAL_PLAN, "it has no name");
    gm_status status = check_claimed_place(replay, claim->to, "the landing", error);
    if (status) return status;
    claim_trial trial = strcmp(claim->name, "link") == 0 ? try_map_links(replay, claim)
                                                         : try_piece_moves(replay, claim);
    if (trial.verdict != CLAIM_STANDS) return report_trial(replay, claim, &trial, error);
    replay->at = trial.landing;
    replay->bill.sum += trial.bill.sum;
    replay->bill.terms += trial.bill.terms;
    replay->bill.factors.inexact |= trial.bill.factors.inexact;
    return GM_OK;
}
