/* predicate.c: writes predicates, and keeps each once. */
#include "graph/predicate.h"

#include <assert.h>
#include <stdlib.h>

void gmi_predicates_clear(gmi_predicates *predicates) {
    predicates->list.count = predicates->checks.count = predicates->closed_checks = 0;
    predicates->failed = false;
    gmi_table_empty(&predicates->index);
}

void gmi_predicates_release(gmi_predicates *predicates) {
    gmi_release(predicates->allocator, predicates->list.items);
    gmi_release(predicates->allocator, predicates->checks.items);
    gmi_table_release(predicates->allocator, &predicates->index);
}

static void require_area(gmi_predicates *predicates, int32_t bitmap, gm_rect area, gm_cell sweep) {
    area = (gm_rect){area.x + gmi_min(sweep.x, 0), area.y + gmi_min(sweep.y, 0),
                     area.width + abs(sweep.x), area.height + abs(sweep.y)};
    for (int32_t y = 0; y < area.height; y += GMI_CHECK_SIDE) {
        for (int32_t x = 0; x < area.width; x += GMI_CHECK_SIDE) {
            gm_rect piece = {area.x + x, area.y + y, gmi_min(area.width - x, GMI_CHECK_SIDE),
                             gmi_min(area.height - y, GMI_CHECK_SIDE)};
            predicates->failed |=
                !GMI_PUSH(predicates->allocator, predicates->checks, (gmi_check){bitmap, piece});
        }
    }
}

void gmi_predicates_require(gmi_predicates *predicates, int32_t bitmap, const gmi_shape *shape,
                            gm_cell sweep) {
    for (size_t i = 0; i < shape->count;) {
        gmi_run top = shape->items[i];
        gm_rect area = {top.first, top.y, top.last - top.first + 1, 1};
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

static int32_t reach_of_predicate(const gmi_predicates *predicates,
                                  const gmi_predicate *predicate) {
    int32_t reach = 0;
    for (size_t i = 0; i < predicate->count; i++) {
        gm_rect area = predicates->checks.items[predicate->first + i].area;
        reach = gmi_max(reach, gmi_max(-area.x, area.x + area.width));
        reach = gmi_max(reach, gmi_max(-area.y, area.y + area.height));
    }
    for (const gmi_part *part = predicate->terms.parts; part < predicate->terms.parts + GMI_PARTS;
         part++) {
        if (!part->count) continue;
        assert(predicates->list.items); /* a part is a predicate that was closed earlier */
        int32_t across = abs(part->at.x) + part->count * abs(part->stride.x);
        int32_t down = abs(part->at.y) + part->count * abs(part->stride.y);
        reach =
            gmi_max(reach, gmi_max(across, down) + predicates->list.items[part->predicate].reach);
    }
    return reach;
}

static bool predicates_equal(const gmi_predicate *a, const gmi_predicate *b,
                             const gmi_check *checks) {
    return a->count == b->count && !memcmp(&a->terms, &b->terms, sizeof a->terms) &&
           !memcmp(checks + a->first, checks + b->first, a->count * sizeof *checks);
}

int32_t gmi_predicates_close(gmi_predicates *predicates, const gmi_terms *terms) {
    static const gmi_terms no_terms = {0};
    size_t first = predicates->closed_checks;
    gmi_predicate predicate = {first, predicates->checks.count - first, terms ? *terms : no_terms,
                               0, GMI_NONE};
    predicates->failed |= !GMI_RESERVE(predicates->allocator, predicates->checks, 1);
    if (predicates->failed ||
        (!predicate.count && !memcmp(&predicate.terms, &no_terms, sizeof no_terms)))
        return GMI_NONE;

    gmi_check *checks = predicates->checks.items;
    size_t bytes = predicate.count * sizeof *checks;
    if (predicate.count > 1) qsort(checks + first, predicate.count, sizeof *checks, compare_checks);
    uint64_t hash =
        hash_bytes(hash_bytes(0, &predicate.terms, sizeof no_terms), checks + first, bytes);
    uint32_t *known = gmi_table_at(predicates->allocator, &predicates->index, hash);
    if (known && *known &&
        predicates_equal(&predicates->list.items[*known - 1], &predicate, checks)) {
        predicates->checks.count = first;
        return (int32_t)*known - 1;
    }
    predicate.reach = reach_of_predicate(predicates, &predicate);
    if (!known || !GMI_PUSH(predicates->allocator, predicates->list, predicate)) {
        predicates->failed = true;
        return GMI_NONE;
    }
    predicates->closed_checks = predicates->checks.count;
    *known = (uint32_t)predicates->list.count;
    return (int32_t)*known - 1;
}
