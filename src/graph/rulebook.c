/* rulebook.c: gathers a piece's distinct conditions, sets and shifts. */
#include "graph/rulebook.h"

#include <string.h>

typedef struct gathering {
    gmi_rulebook *book;
    const gm_allocator *allocator;
    bool failed;
} gathering;

static bool same_items(const void *a, const void *b, size_t bytes) {
    return a == b || !bytes || !memcmp(a, b, bytes);
}

static int32_t gather_condition(gathering *job, gmi_condition_list *list, gm_condition condition) {
    if (!condition.count) return GMI_NONE;
    for (size_t i = list->count; i--;)
        if (list->items[i].count == condition.count &&
            same_items(list->items[i].tests, condition.tests, condition.count * sizeof(gm_test)))
            return (int32_t)i;
    job->failed |= !GMI_PUSH(job->allocator, *list, condition);
    return (int32_t)list->count - 1;
}

static int32_t gather_shift(gathering *job, gmi_shift shift) {
    gmi_rulebook *book = job->book;
    for (size_t i = 0; i < book->shifts.count; i++) {
        const gmi_shift *known = &book->shifts.items[i];
        if (known->dz == shift.dz && known->effects.count == shift.effects.count &&
            same_items(known->effects.items, shift.effects.items,
                       shift.effects.count * sizeof(gm_effect)))
            return (int32_t)i;
    }
    job->failed |= !GMI_PUSH(job->allocator, book->shifts, shift);
    return (int32_t)book->shifts.count - 1;
}

static int32_t gather_set(gathering *job, gm_ground ground) {
    gmi_rulebook *book = job->book;
    if (!ground.count) return GMI_NONE;
    for (size_t i = book->sets.count; i--;) {
        const gmi_symbol_set *known = &book->sets.items[i];
        size_t same = 0;
        while (known->count == ground.count && same < ground.count &&
               !strcmp(known->symbols[same], ground.symbols[same]))
            same++;
        if (same == ground.count) return (int32_t)i;
    }
    job->failed |=
        !GMI_PUSH(job->allocator, book->sets, (gmi_symbol_set){ground.symbols, ground.count});
    return (int32_t)book->sets.count - 1;
}

static void gather_move(gathering *job, const gm_move *move, gmi_move_rules *rules) {
    gmi_rulebook *book = job->book;
    rules->shift = gather_shift(job, (gmi_shift){move->effects, move->dz});
    rules->condition = gather_condition(job, &book->move_conditions, move->condition);
    rules->from_set = gather_set(job, move->from_ground);
    rules->onto_set = gather_set(job, move->onto_ground);
    rules->while_set = gather_set(job, move->while_ground);
    book->has_forced |= move->forced;
    book->has_slides |= move->kind == GM_SLIDE;
    book->has_rules |= move->forced || gmi_limits_rise(move) || gmi_pays_slope(move) ||
                       move->priced_count || move->curve_count;
}

static void gather_touch(gathering *job, const gm_touch *touch) {
    gmi_rulebook *book = job->book;
    int32_t set = gather_set(job, touch->ground);
    job->failed |= !GMI_PUSH(job->allocator, book->touch_sets, set);
    book->has_posed_touches |= touch->pose != GM_ANY_POSE;
    book->touches_can_fail |= book->terrain_conditions.count > 0;
    for (size_t i = 0; i < touch->effects.count; i++) {
        const gm_effect *effect = &touch->effects.items[i];
        book->touches_can_fail |= effect->change == GM_ADD &&
                                  book->counters.items[effect->counter]->overflow == GM_REFUSES;
    }
}

bool gmi_rulebook_init(gmi_rulebook *book, const gm_piece *piece, const gm_allocator *allocator) {
    gathering job = {book, allocator, false};
    size_t moves = gm_piece_move_count(piece);
    *book = (gmi_rulebook){.piece = piece};
    gmi_counters_init(&book->counters, piece);
    book->moves = gmi_allocate(allocator, moves, sizeof *book->moves);
    if (!book->moves) return false;
    gather_shift(&job, (gmi_shift){{NULL, 0}, 0});
    for (size_t i = 0; i < moves; i++) gather_move(&job, gm_piece_move(piece, i), &book->moves[i]);
    for (size_t i = 0; gm_piece_terrain(piece, i); i++)
        gather_condition(&job, &book->terrain_conditions, gm_piece_terrain_condition(piece, i));
    for (size_t i = 0; gm_piece_touch(piece, i); i++) gather_touch(&job, gm_piece_touch(piece, i));
    book->has_rules |= book->counters.count || book->sets.count || book->shifts.count > 1;
    if (book->counters.count) gmi_find_counter_order(book);
    return !job.failed;
}

void gmi_rulebook_release(gmi_rulebook *book, const gm_allocator *allocator) {
    void *blocks[] = {book->move_conditions.items,
                      book->terrain_conditions.items,
                      book->shifts.items,
                      book->sets.items,
                      book->moves,
                      book->touch_sets.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) gmi_release(allocator, blocks[i]);
}

bool gmi_touch_is_live(const gmi_rulebook *book, const gm_touch *touch, uint32_t values) {
    uint32_t after = values;
    return gmi_counters_meet(&book->counters, values, touch->condition) &&
           (!gmi_counters_apply(&book->counters, &after, touch->effects) || after != values);
}
