#include "check/replay.h"

#include "base/error.h"
#include "common/message.h"

#include <stdlib.h>

/* From the farthest from a good move to the nearest. If none stands, the nearest is reported. */
typedef enum claim_verdict {
    CLAIM_UNMATCHED,
    CLAIM_FOULS,
    CLAIM_SLIDES_ON,
    CLAIM_OTHER_LAYER,
    CLAIM_OTHER_VALUES,
    CLAIM_MISPRICED,
    CLAIM_NOT_FORCED,
    CLAIM_LEAVES_STOP,
    CLAIM_STANDS
} claim_verdict;

/* One claimed move, and how its best explanation so far fared. */
typedef struct claim_trial {
    gmi_replay *replay;
    const gm_plan_move *move;
    const gm_state *state;
    claim_verdict verdict;
    gmi_outcome outcome;
    const gm_move *forced; /* for CLAIM_NOT_FORCED */
    gm_cell stop;          /* for CLAIM_LEAVES_STOP */
    gm_status trouble;     /* GM_NO_MEMORY or GM_TOO_LARGE */
} claim_trial;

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

static uint64_t key_of_forced_move(const void *piece, size_t index) {
    const gm_move *move = gm_piece_move(piece, index);
    return move->forced ? (uint64_t)move->from : GM_MAX_POSES;
}

static uint64_t key_of_link_ends(const gm_map *map, gm_cell from, gm_cell to) {
    return (uint64_t)gmi_map_index(map, from.x, from.y) * GM_MAX_CELLS +
           gmi_map_index(map, to.x, to.y);
}

static uint64_t key_of_map_link(const void *map, size_t index) {
    const gm_link *link = &((const gm_map *)map)->links.items[index];
    return key_of_link_ends(map, link->from, link->to);
}

bool gmi_replay_open(gmi_replay *replay, const gmi_plan_terms *terms) {
    const gm_map *map = terms->map;
    const gm_piece *piece = terms->piece;
    size_t moves = gm_piece_move_count(piece);
    *replay = (gmi_replay){0};
    return gmi_referee_open(&replay->referee, terms) &&
           gmi_lookup_fill(&replay->moves, &map->allocator, moves, key_of_piece_move, piece) &&
           gmi_lookup_fill(&replay->forced_moves, &map->allocator, moves, key_of_forced_move,
                           piece) &&
           gmi_lookup_fill(&replay->links, &map->allocator, map->links.count, key_of_map_link, map);
}

void gmi_replay_close(gmi_replay *replay) {
    if (!replay->referee.map) return;
    const gm_allocator *allocator = &replay->referee.map->allocator;
    gmi_release(allocator, replay->moves.entries);
    gmi_release(allocator, replay->forced_moves.entries);
    gmi_release(allocator, replay->links.entries);
    gmi_release(allocator, replay->readings.items);
    gmi_release(allocator, replay->next.items);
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

static const gm_move *legal_forced_move(const gmi_replay *replay, const gmi_situation *now) {
    uint64_t pose = (uint64_t)now->stance.place.pose;
    gmi_lookup moves = gmi_lookup_between(replay->forced_moves, pose, pose);
    for (size_t i = 0; i < moves.count; i++) {
        const gm_move *move = gm_piece_move(replay->referee.piece, moves.entries[i].item);
        if (gmi_move_is_legal(&replay->referee, now, move)) return move;
    }
    return NULL;
}

static bool is_held_by_stop(const gmi_replay *replay, const gmi_situation *now, gm_cell *stop) {
    const gmi_plan_terms *terms = replay->referee.terms;
    const gmi_stance *at = &now->stance;
    const gmi_stance *start = &replay->start.stance;
    if (!gmi_finds_contact(terms, GM_STOP, gmi_region_under(terms->piece, at->place), at->layer,
                           stop))
        return false;
    bool at_start =
        at->layer == start->layer && !memcmp(&at->place, &start->place, sizeof at->place);
    return gmi_tally_differs(&now->tally, &replay->start.tally) >= 0 ||
           (!at_start && gmi_cost_to_start(terms, at->place, at->layer) < 0);
}

static int32_t counter_misclaimed(const claim_trial *trial, const gmi_tally *tally) {
    if (!trial->state || !trial->state->counters) return -1;
    gmi_tally claimed = gmi_tally_of(trial->replay->referee.piece, trial->state->counters);
    return gmi_tally_differs(&claimed, tally);
}

static void keep_reading(claim_trial *trial, const gmi_plan_reading *before,
                         const gmi_outcome *outcome) {
    gmi_replay *replay = trial->replay;
    gmi_plan_reading after = {outcome->after, before->errands, before->bill};
    gmi_bill_add(&after.bill, &outcome->bill);
    gmi_run_errands(replay->referee.terms, after.now.stance.place, after.now.stance.layer,
                    &after.errands);
    for (size_t i = 0; i < replay->next.count; i++) {
        const gmi_plan_reading *other = &replay->next.items[i];
        if (other->now.stance.layer == after.now.stance.layer &&
            other->errands.vias == after.errands.vias &&
            other->errands.visits == after.errands.visits &&
            gmi_tally_differs(&other->now.tally, &after.now.tally) < 0)
            return;
    }
    if (replay->next.count == GMI_MOST_READINGS)
        trial->trouble = GM_TOO_LARGE;
    else if (!GMI_PUSH(&replay->referee.map->allocator, replay->next, after))
        trial->trouble = GM_NO_MEMORY;
}

static void weigh_outcome(claim_trial *trial, const gmi_plan_reading *before, bool is_forced,
                          gmi_outcome outcome) {
    const gm_move *forced = NULL;
    gm_cell stop = {0, 0};
    claim_verdict verdict = CLAIM_STANDS;
    if (outcome.foul.kind)
        verdict = CLAIM_FOULS;
    else if (outcome.slides_on)
        verdict = CLAIM_SLIDES_ON;
    else if (trial->state && trial->state->layer != outcome.after.stance.layer)
        verdict = CLAIM_OTHER_LAYER;
    else if (counter_misclaimed(trial, &outcome.after.tally) >= 0)
        verdict = CLAIM_OTHER_VALUES;
    else if (!gmi_bill_matches(&outcome.bill, trial->move->cost))
        verdict = CLAIM_MISPRICED;
    else if (is_held_by_stop(trial->replay, &before->now, &stop))
        verdict = CLAIM_LEAVES_STOP;
    else if (!is_forced && (forced = legal_forced_move(trial->replay, &before->now)) != NULL)
        verdict = CLAIM_NOT_FORCED;
    if (verdict == CLAIM_STANDS) keep_reading(trial, before, &outcome);
    if (verdict <= trial->verdict) return;
    trial->verdict = verdict;
    trial->outcome = outcome;
    trial->forced = forced;
    trial->stop = stop;
}

static void try_piece_moves(claim_trial *trial, const gmi_plan_reading *before) {
    const gmi_referee *referee = &trial->replay->referee;
    gm_place at = before->now.stance.place;
    gm_place to = trial->move->to;
    uint64_t key = key_of_heading(at.pose, to.pose, to.x - at.x, to.y - at.y);
    gmi_lookup moves = gmi_lookup_between(trial->replay->moves, key, key);
    for (size_t i = 0; i < moves.count && !trial->trouble; i++) {
        const gm_move *move = gm_piece_move(referee->piece, moves.entries[i].item);
        int32_t steps = steps_for_shift(move, to.x - at.x, to.y - at.y);
        if (steps && strcmp(move->name, trial->move->name) == 0)
            weigh_outcome(trial, before, move->forced,
                          gmi_play_move(referee, &before->now, move, steps));
    }
}

static void try_map_links(claim_trial *trial, const gmi_plan_reading *before) {
    const gmi_referee *referee = &trial->replay->referee;
    const gm_map *map = referee->map;
    const gmi_stance *at = &before->now.stance;
    gm_place to = trial->move->to;
    uint64_t key =
        key_of_link_ends(map, (gm_cell){at->place.x, at->place.y}, (gm_cell){to.x, to.y});
    gmi_lookup links = gmi_lookup_between(trial->replay->links, key, key);
    for (size_t i = 0; i < links.count && to.pose == at->place.pose && !trial->trouble; i++) {
        gmi_link_layers layers = map->link_layers.items[links.entries[i].item];
        if (layers.from != GM_EVERY_LAYER && layers.from != at->layer) continue;
        weigh_outcome(trial, before, false,
                      gmi_play_link(referee, &before->now, map->links.items[links.entries[i].item],
                                    layers.to == GM_EVERY_LAYER ? at->layer : layers.to));
    }
}

/* ---- Saying why not ---- */

static gm_status report_foul(const gm_piece *piece, const char *subject, gmi_foul foul,
                             gm_error *error) {
    static const char *const deeds[] = {
        [GMI_FOUL_OUTSIDE] = "leaves the map at",
        [GMI_FOUL_WALL] = "meets the wall at",
        [GMI_FOUL_BLOCKER] = "meets the blocker at",
        [GMI_FOUL_FENCE] = "crosses a fence beside",
        [GMI_FOUL_ARROW] = "goes against the arrow at",
        [GMI_FOUL_ROW] = "does not exist from the row of",
        [GMI_FOUL_COLUMN] = "does not exist from the column of",
        [GMI_FOUL_LAYER] = "has no layer to go to from",
        [GMI_FOUL_RISE] = "passes the limits of its 'rise' on the step to",
        [GMI_FOUL_FROM] = "cannot set off from the ground at",
        [GMI_FOUL_ONTO] = "cannot land on the ground at",
        [GMI_FOUL_WHILE] = "cannot go on past the ground at",
        [GMI_FOUL_SHUT_IN] = "fires a touch that makes a wall under the piece, at",
        [GMI_FOUL_CONDITION] = "does not exist here: its 'if' fails on",
        [GMI_FOUL_RANGE] = "would pass the range of",
    };
    if (foul.kind >= GMI_FOUL_CONDITION)
        return GMI_FAIL(error, GM_ILLEGAL_PLAN, "%s %s '%s'", subject, deeds[foul.kind],
                        gm_piece_counter(piece, (size_t)foul.counter)->name);
    return GMI_FAIL(error, GM_ILLEGAL_PLAN, "%s %s " GMI_CELL, subject, deeds[foul.kind],
                    foul.cell.x, foul.cell.y);
}

static gm_status report_unmatched(const gmi_replay *replay, const gm_plan_move *claim,
                                  gm_error *error) {
    const gm_piece *piece = replay->referee.piece;
    bool known = strcmp(claim->name, "link") == 0;
    for (size_t i = 0; !known && i < gm_piece_move_count(piece); i++)
        known = strcmp(gm_piece_move(piece, i)->name, claim->name) == 0;
    if (!known)
        return GMI_FAIL(error, GM_ILLEGAL_PLAN, "the piece has no move '%s'",
                        gmi_escaped(claim->name, strlen(claim->name), 64).text);
    gm_place at = replay->readings.items[0].now.stance.place;
    return GMI_FAIL(error, GM_ILLEGAL_PLAN, "no '%s' goes from " GMI_CELL ":%s to " GMI_CELL ":%s",
                    claim->name, at.x, at.y, gm_piece_pose(piece, (size_t)at.pose)->name,
                    claim->to.x, claim->to.y, gm_piece_pose(piece, (size_t)claim->to.pose)->name);
}

/* Unless it is unmatched, the claim has the name of a move, which is safe to show. */
static gm_status report_trial(const claim_trial *trial, gm_error *error) {
    const gm_piece *piece = trial->replay->referee.piece;
    const gm_plan_move *claim = trial->move;
    const gmi_situation *after = &trial->outcome.after;
    int32_t counter = counter_misclaimed(trial, &after->tally);
    if (trial->verdict == CLAIM_UNMATCHED) return report_unmatched(trial->replay, claim, error);
    if (trial->verdict == CLAIM_LEAVES_STOP)
        return GMI_FAIL(error, GM_ILLEGAL_PLAN, "no move may leave the stop at " GMI_CELL,
                        trial->stop.x, trial->stop.y);
    if (trial->verdict == CLAIM_FOULS)
        (void)report_foul(piece, "", trial->outcome.foul, error);
    else if (trial->verdict == CLAIM_SLIDES_ON)
        gmi_describe(error, GM_ILLEGAL_PLAN, 0, 0,
                     " cannot end at " GMI_CELL ": nothing stops it there", claim->to.x,
                     claim->to.y);
    else if (trial->verdict == CLAIM_OTHER_LAYER && trial->state)
        gmi_describe(error, GM_ILLEGAL_PLAN, 0, 0, " lands in layer %d, not %d",
                     after->stance.layer, trial->state->layer);
    else if (trial->verdict == CLAIM_OTHER_VALUES && trial->state)
        gmi_describe(error, GM_ILLEGAL_PLAN, 0, 0, " leaves '%s' at %d, not %d",
                     gm_piece_counter(piece, (size_t)counter)->name, after->tally.of[counter],
                     trial->state->counters[counter]);
    else if (trial->verdict == CLAIM_NOT_FORCED)
        gmi_describe(error, GM_ILLEGAL_PLAN, 0, 0, " is not allowed where '%s' is forced",
                     trial->forced->name);
    else
        gmi_describe(error, GM_ILLEGAL_PLAN, 0, 0, " to " GMI_CELL " costs %s, not %s", claim->to.x,
                     claim->to.y, gmi_bill_text(&trial->outcome.bill).text,
                     gmi_print_exact(claim->cost).text);
    gmi_prefix(error, "'%s'", claim->name);
    return GM_ILLEGAL_PLAN;
}

/* Refuses a place that cannot even be looked up. */
static gm_status check_claimed_place(const gmi_replay *replay, gm_place place, const char *subject,
                                     gm_error *error) {
    if (place.pose < 0 || !gm_piece_pose(replay->referee.piece, (size_t)place.pose))
        return GMI_FAIL(error, GM_ILLEGAL_PLAN, "%s is in pose %d, which the piece does not have",
                        subject, place.pose);
    if (gmi_map_has(replay->referee.map, place.x, place.y)) return GM_OK;
    return GMI_FAIL(error, GM_ILLEGAL_PLAN, "%s " GMI_CELL " is outside the map", subject, place.x,
                    place.y);
}

gm_status gmi_replay_start(gmi_replay *replay, gm_state start, gm_error *error) {
    const gmi_referee *referee = &replay->referee;
    gm_status status = check_claimed_place(replay, start.place, "the start", error);
    if (status) return status;
    if (start.layer < 0 || start.layer >= referee->map->layers)
        return GMI_FAIL(error, GM_ILLEGAL_PLAN,
                        "the start is in layer %d, which the map does not have", start.layer);
    gmi_plan_reading first = {.now.tally = gmi_tally_of(referee->piece, start.counters)};
    int32_t wrong = gmi_tally_out_of_range(referee->piece, &first.now.tally);
    if (wrong >= 0)
        return GMI_FAIL(error, GM_ILLEGAL_PLAN, "the start has '%s' at %d, which is out of range",
                        gm_piece_counter(referee->piece, (size_t)wrong)->name,
                        first.now.tally.of[wrong]);
    gmi_foul foul =
        gmi_referee_place(referee, &first.now.tally, start.place, start.layer, &first.now.stance);
    if (foul.kind) return report_foul(referee->piece, "the start does not fit: it", foul, error);
    replay->start = first.now;
    gmi_run_errands(referee->terms, start.place, start.layer, &first.errands);
    return GMI_PUSH(&referee->map->allocator, replay->readings, first) ? GM_OK
                                                                       : GMI_NO_MEMORY(error);
}

gm_status gmi_replay_move(gmi_replay *replay, const gm_plan_move *move, const gm_state *state,
                          gm_error *error) {
    if (!move->name) return GMI_FAIL(error, GM_ILLEGAL_PLAN, "it has no name");
    gm_status status = check_claimed_place(replay, move->to, "the landing", error);
    if (status) return status;
    if (state && memcmp(&state->place, &move->to, sizeof move->to) != 0)
        return GMI_FAIL(error, GM_ILLEGAL_PLAN, "its state is not at its landing, " GMI_CELL,
                        move->to.x, move->to.y);
    claim_trial trial = {.replay = replay, .move = move, .state = state};
    replay->next.count = 0;
    for (size_t i = 0; i < replay->readings.count; i++) {
        if (strcmp(move->name, "link") == 0)
            try_map_links(&trial, &replay->readings.items[i]);
        else
            try_piece_moves(&trial, &replay->readings.items[i]);
    }
    if (trial.trouble == GM_NO_MEMORY) return GMI_NO_MEMORY(error);
    if (trial.trouble)
        return GMI_FAIL(error, GM_TOO_LARGE,
                        "the moves so far can be read in more than %d ways: give the layer and the "
                        "counters of each",
                        GMI_MOST_READINGS);
    if (trial.verdict != CLAIM_STANDS) return report_trial(&trial, error);
    gmi_plan_readings spent = replay->readings;
    replay->readings = replay->next;
    replay->next = spent;
    return GM_OK;
}
