/* predicate.c: writes predicates, and keeps each once. */
#include "graph/predicate.h"

#include <assert.h>
#include <stdlib.h>

void gmi_predicates_clear(gmi_predicates *predicates) {
    predicates->list.count = predicates->checks.count = predicates->terms.count = 0;
    predicates->open_checks.count = predicates->open_terms.count = 0;
    predicates->failed = false;
    gmi_table_empty(&predicates->index);
}

void gmi_predicates_release(gmi_predicates *predicates) {
    gmi_release(predicates->allocator, predicates->list.items);
    gmi_release(predicates->allocator, predicates->checks.items);
    gmi_release(predicates->allocator, predicates->open_checks.items);
    gmi_release(predicates->allocator, predicates->terms.items);
    gmi_release(predicates->allocator, predicates->open_terms.items);
    gmi_table_release(predicates->allocator, &predicates->index);
}

static void require_area(gmi_predicates *predicates, int32_t bitmap, gm_rect area, gm_cell sweep) {
    area = (gm_rect){area.x + gmi_min(sweep.x, 0), area.y + gmi_min(sweep.y, 0),
                     area.width + abs(sweep.x), area.height + abs(sweep.y)};
    for (int32_t y = 0; y < area.height; y += GMI_CHECK_SIDE) {
        for (int32_t x = 0; x < area.width; x += GMI_CHECK_SIDE) {
            gm_rect piece = {area.x + x, area.y + y, gmi_min(area.width - x, GMI_CHECK_SIDE),
                             gmi_min(area.height - y, GMI_CHECK_SIDE)};
            predicates->failed |= !GMI_PUSH(predicates->allocator, predicates->open_checks,
                                            (gmi_check){bitmap, piece});
        }
    }
}

void gmi_require_shape(gmi_predicates *predicates, int32_t bitmap, const gmi_shape *shape,
                       gm_cell at, gm_cell sweep) {
    for (size_t i = 0; i < shape->count;) {
        gmi_run top = shape->items[i];
        gm_rect area = {top.first + at.x, top.y + at.y, top.last - top.first + 1, 1};
        for (i++; i < shape->count; i++, area.height++) {
            gmi_run run = shape->items[i];
            if (run.y != top.y + area.height || run.first != top.first || run.last != top.last)
                break;
        }
        require_area(predicates, bitmap, area, sweep);
    }
}

static int compare_checks(const void *left, const void *right) {
    const gmi_check *a = left;
    const gmi_check *b = right;
    if (a->bitmap != b->bitmap)
        return GMI_COMPARE(b->bitmap, a->bitmap); /* walls predicate out most */
    if (a->area.width != b->area.width) return GMI_COMPARE(a->area.width, b->area.width);
    if (a->area.y != b->area.y) return GMI_COMPARE(a->area.y, b->area.y);
    if (a->area.x != b->area.x) return GMI_COMPARE(a->area.x, b->area.x);
    return GMI_COMPARE(a->area.height, b->area.height);
}

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = (hash << 7 | hash >> 57) + word * 0x9E3779B97F4A7C15U;
    }
    return hash;
}

void gmi_require_term(gmi_predicates *predicates, gmi_term term) {
    if (term.kind == GMI_TERM_HOLDS && term.index == GMI_NONE && !term.other) return;
    predicates->failed |= !GMI_PUSH(predicates->allocator, predicates->open_terms, term);
}

static int compare_terms(const void *left, const void *right) {
    const gmi_term *a = left;
    const gmi_term *b = right;
    return a->kind != b->kind ? GMI_COMPARE(a->kind, b->kind) : memcmp(a, b, sizeof *a);
}

static int32_t reach_at(const gmi_predicates *predicates, int32_t index) {
    assert(index < (int32_t)predicates->list.count); /* it was closed earlier */
    return index == GMI_NONE || !predicates->list.items ? 0 : predicates->list.items[index].reach;
}

static int32_t reach_of_term(const gmi_predicates *predicates, const gmi_term *term) {
    int64_t across = abs(term->at.x) + (int64_t)term->count * abs(term->stride.x);
    int64_t down = abs(term->at.y) + (int64_t)term->count * abs(term->stride.y);
    int64_t reach = across > down ? across : down;
    if (term->kind == GMI_TERM_HOLDS || term->kind == GMI_TERM_FAILS ||
        term->kind == GMI_TERM_LEADS)
        reach += reach_at(predicates, term->index);
    if (term->kind == GMI_TERM_LEADS) reach += reach_at(predicates, term->other);
    return reach < GM_MAX_SIDE ? (int32_t)reach : GM_MAX_SIDE;
}

static int32_t reach_of_predicate(const gmi_predicates *predicates,
                                  const gmi_predicate *predicate) {
    int32_t reach = 0;
    for (size_t i = 0; i < predicate->count; i++) {
        gm_rect area = predicates->checks.items[predicate->first + i].area;
        reach = gmi_max(reach, gmi_max(-area.x, area.x + area.width));
        reach = gmi_max(reach, gmi_max(-area.y, area.y + area.height));
    }
    for (size_t i = 0; i < predicate->term_count; i++)
        reach = gmi_max(
            reach, reach_of_term(predicates, &predicates->terms.items[predicate->first_term + i]));
    return reach;
}

static bool predicates_equal(const gmi_predicates *predicates, const gmi_predicate *a,
                             const gmi_predicate *b) {
    const gmi_check *checks = predicates->checks.items;
    const gmi_term *terms = predicates->terms.items;
    return a->count == b->count && a->term_count == b->term_count &&
           (!a->count ||
            !memcmp(checks + a->first, checks + b->first, a->count * sizeof *checks)) &&
           (!a->term_count ||
            !memcmp(terms + a->first_term, terms + b->first_term, a->term_count * sizeof *terms));
}

/* Copies a draft's parts, sorted, to just past the closed ones. Returns their hash. */
static uint64_t stage_draft(gmi_predicates *predicates, const gmi_predicate *made,
                            gmi_draft draft) {
    uint64_t hash = 0;
    if (made->count) {
        gmi_check *checks = predicates->checks.items + made->first;
        memcpy(checks, predicates->open_checks.items + draft.checks, made->count * sizeof *checks);
        if (made->count > 1) qsort(checks, made->count, sizeof *checks, compare_checks);
        hash = hash_bytes(hash, checks, made->count * sizeof *checks);
    }
    if (made->term_count) {
        gmi_term *terms = predicates->terms.items + made->first_term;
        memcpy(terms, predicates->open_terms.items + draft.terms, made->term_count * sizeof *terms);
        qsort(terms, made->term_count, sizeof *terms, compare_terms);
        hash = hash_bytes(hash, terms, made->term_count * sizeof *terms);
    }
    return hash;
}

int32_t gmi_predicates_close(gmi_predicates *predicates, gmi_draft draft) {
    const gm_allocator *allocator = predicates->allocator;
    gmi_predicate made = {predicates->checks.count,
                          predicates->open_checks.count - draft.checks,
                          predicates->terms.count,
                          predicates->open_terms.count - draft.terms,
                          0,
                          GMI_NONE};
    predicates->open_checks.count = draft.checks;
    predicates->open_terms.count = draft.terms;
    predicates->failed |=
        !GMI_RESERVE(allocator, predicates->checks, made.first + made.count + 1) ||
        !GMI_RESERVE(allocator, predicates->terms, made.first_term + made.term_count);
    if (predicates->failed || (!made.count && !made.term_count)) return GMI_NONE;

    uint32_t *known =
        gmi_table_at(allocator, &predicates->index, stage_draft(predicates, &made, draft));
    if (known && *known && predicates_equal(predicates, &predicates->list.items[*known - 1], &made))
        return (int32_t)*known - 1;
    made.reach = reach_of_predicate(predicates, &made);
    if (!known || !GMI_PUSH(allocator, predicates->list, made)) {
        predicates->failed = true;
        return GMI_NONE;
    }
    predicates->checks.count += made.count;
    predicates->terms.count += made.term_count;
    *known = (uint32_t)predicates->list.count;
    return (int32_t)*known - 1;
}
