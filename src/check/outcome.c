/* The order is the manual's: `if` and `from`, the effects, the steps under the new values, `onto`,
 * the touches, and the fit under the final values. */
#include "check/outcome.h"

static gmi_foul foul_of_counter(gmi_foul_kind kind, int32_t counter) {
    return (gmi_foul){counter < 0 ? GMI_FOUL_NONE : kind, {0, 0}, counter};
}

static gmi_foul foul_of_ground(const gmi_referee *referee, const gmi_stance *stance,
                               gm_ground ground, gmi_foul_kind kind) {
    gm_cell cell = {0, 0};
    bool strays = gmi_referee_strays(referee, stance, ground, &cell);
    return (gmi_foul){strays ? kind : GMI_FOUL_NONE, cell, 0};
}

static gmi_foul fire_touches(const gmi_referee *referee, gmi_situation *now) {
    const gm_touch *touch = NULL;
    bool fired = false;
    for (size_t i = 0; (touch = gm_piece_touch(referee->piece, i)) != NULL; i++) {
        gm_ground avoided = {touch->ground.symbols, touch->ground.count, true};
        gm_cell cell = {0, 0};
        if ((touch->pose != GM_ANY_POSE && touch->pose != now->stance.place.pose) ||
            gmi_tally_fails(&now->tally, touch->condition) >= 0 ||
            !gmi_referee_strays(referee, &now->stance, avoided, &cell))
            continue;
        fired = true;
        int32_t spent = gmi_tally_change(referee->piece, &now->tally, touch->effects);
        if (spent >= 0) return foul_of_counter(GMI_FOUL_RANGE, spent);
    }
    gmi_foul foul = {GMI_FOUL_NONE, {0, 0}, 0};
    if (fired)
        foul = gmi_referee_place(referee, &now->tally, now->stance.place, now->stance.layer,
                                 &now->stance);
    if (foul.kind) foul.kind = GMI_FOUL_SHUT_IN;
    return foul;
}

static gmi_outcome begin_move(const gmi_referee *referee, const gmi_situation *before,
                              const gm_move *move) {
    gmi_outcome so_far = {.after = *before};
    so_far.foul =
        foul_of_counter(GMI_FOUL_CONDITION, gmi_tally_fails(&before->tally, move->condition));
    if (!so_far.foul.kind)
        so_far.foul = foul_of_ground(referee, &before->stance, move->from_ground, GMI_FOUL_FROM);
    if (!so_far.foul.kind)
        so_far.foul = foul_of_counter(
            GMI_FOUL_RANGE, gmi_tally_change(referee->piece, &so_far.after.tally, move->effects));
    return so_far;
}

static gmi_foul try_step(const gmi_referee *referee, const gmi_situation *now, const gm_move *move,
                         bool first, gmi_stance *next) {
    gmi_foul foul = {GMI_FOUL_NONE, {0, 0}, 0};
    if (!first) foul = foul_of_ground(referee, &now->stance, move->while_ground, GMI_FOUL_WHILE);
    return foul.kind ? foul : gmi_referee_step(referee, &now->tally, &now->stance, move, next);
}

static void take_step(const gmi_referee *referee, const gm_move *move, bool first,
                      gmi_outcome *so_far) {
    gmi_stance next = so_far->after.stance;
    so_far->foul = try_step(referee, &so_far->after, move, first, &next);
    if (so_far->foul.kind) return;
    double gain = next.height - so_far->after.stance.height;
    gmi_bill_charge(&so_far->bill, gain > 0 ? move->climb : move->descend, gain > 0 ? gain : -gain);
    if (move->per_step) gmi_bill_charge(&so_far->bill, move->cost, move->flat ? 1 : next.terrain);
    so_far->after.stance = next;
}

static gmi_outcome land_move(const gmi_referee *referee, const gm_move *move, gmi_outcome so_far) {
    gmi_stance next = so_far.after.stance;
    if (!move->per_step) gmi_bill_charge(&so_far.bill, move->cost, move->flat ? 1 : next.terrain);
    so_far.slides_on =
        move->kind == GM_SLIDE && !try_step(referee, &so_far.after, move, false, &next).kind;
    if (so_far.slides_on) return so_far;
    so_far.foul = foul_of_ground(referee, &so_far.after.stance, move->onto_ground, GMI_FOUL_ONTO);
    if (!so_far.foul.kind) so_far.foul = fire_touches(referee, &so_far.after);
    return so_far;
}

gmi_outcome gmi_play_move(const gmi_referee *referee, const gmi_situation *before,
                          const gm_move *move, int32_t steps) {
    gmi_outcome so_far = begin_move(referee, before, move);
    for (int32_t step = 0; step < steps && !so_far.foul.kind; step++)
        take_step(referee, move, step == 0, &so_far);
    return so_far.foul.kind ? so_far : land_move(referee, move, so_far);
}

bool gmi_move_is_legal(const gmi_referee *referee, const gmi_situation *before,
                       const gm_move *move) {
    int32_t most = move->kind == GM_PLAIN ? 1 : move->max_steps;
    gmi_outcome so_far = begin_move(referee, before, move);
    for (int32_t steps = 1; !so_far.foul.kind && (!most || steps <= most); steps++) {
        take_step(referee, move, steps == 1, &so_far);
        if (so_far.foul.kind || steps < move->min_steps) continue;
        gmi_outcome landed = land_move(referee, move, so_far);
        if (!landed.foul.kind && !landed.slides_on) return true;
    }
    return false;
}

gmi_outcome gmi_play_link(const gmi_referee *referee, const gmi_situation *before, gm_link link,
                          int32_t layer) {
    gmi_outcome outcome = {.after = *before};
    gm_place place = {link.to.x, link.to.y, before->stance.place.pose};
    outcome.foul = gmi_referee_place(referee, &before->tally, place, layer, &outcome.after.stance);
    if (!outcome.foul.kind) outcome.foul = fire_touches(referee, &outcome.after);
    gmi_bill_charge(&outcome.bill, link.cost, 1);
    return outcome;
}
