/* rules.c: writes rules, and keeps each once. */
#include "graph/rules.h"

#include <assert.h>
#include <stdlib.h>

void gmi_rules_clear(gmi_rules *rules) {
    rules->list.count = rules->checks.count = rules->closed_checks = 0;
    rules->failed = false;
    gmi_table_empty(&rules->index);
}

void gmi_rules_release(gmi_rules *rules) {
    gmi_release(rules->allocator, rules->list.items);
    gmi_release(rules->allocator, rules->checks.items);
    gmi_table_release(rules->allocator, &rules->index);
}

static void require_area(gmi_rules *rules, int32_t layer, gm_rect area, gm_cell sweep) {
    area = (gm_rect){area.x + gmi_min(sweep.x, 0), area.y + gmi_min(sweep.y, 0),
                     area.width + abs(sweep.x), area.height + abs(sweep.y)};
    for (int32_t y = 0; y < area.height; y += GMI_CHECK_SIDE) {
        for (int32_t x = 0; x < area.width; x += GMI_CHECK_SIDE) {
            gm_rect piece = {area.x + x, area.y + y, gmi_min(area.width - x, GMI_CHECK_SIDE),
                             gmi_min(area.height - y, GMI_CHECK_SIDE)};
            rules->failed |= !GMI_PUSH(rules->allocator, rules->checks, (gmi_check){layer, piece});
        }
    }
}

void gmi_rules_require(gmi_rules *rules, int32_t layer, const gmi_shape *shape, gm_cell sweep) {
    for (size_t i = 0; i < shape->count;) {
        gmi_run top = shape->items[i];
        gm_rect area = {top.first, top.y, top.last - top.first + 1, 1};
        for (i++; i < shape->count; i++, area.height++) {
            gmi_run run = shape->items[i];
            if (run.y != top.y + area.height || run.first != top.first || run.last != top.last)
                break;
        }
        require_area(rules, layer, area, sweep);
    }
}

static int compare_checks(const void *left, const void *right) {
    const gmi_check *a = left;
    const gmi_check *b = right;
    if (a->layer != b->layer) return GMI_COMPARE(b->layer, a->layer); /* walls rule out most */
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

static int32_t reach_of_rule(const gmi_rules *rules, const gmi_rule *rule) {
    int32_t reach = 0;
    for (size_t i = 0; i < rule->count; i++) {
        gm_rect area = rules->checks.items[rule->first + i].area;
        reach = gmi_max(reach, gmi_max(-area.x, area.x + area.width));
        reach = gmi_max(reach, gmi_max(-area.y, area.y + area.height));
    }
    for (const gmi_part *part = rule->terms.parts; part < rule->terms.parts + GMI_PARTS; part++) {
        if (!part->count) continue;
        assert(rules->list.items); /* a part is a rule that was closed earlier */
        int32_t across = abs(part->at.x) + part->count * abs(part->stride.x);
        int32_t down = abs(part->at.y) + part->count * abs(part->stride.y);
        reach = gmi_max(reach, gmi_max(across, down) + rules->list.items[part->rule].reach);
    }
    return reach;
}

static bool rules_equal(const gmi_rule *a, const gmi_rule *b, const gmi_check *checks) {
    return a->count == b->count && !memcmp(&a->terms, &b->terms, sizeof a->terms) &&
           !memcmp(checks + a->first, checks + b->first, a->count * sizeof *checks);
}

int32_t gmi_rules_close(gmi_rules *rules, const gmi_terms *terms) {
    static const gmi_terms no_terms = {0};
    size_t first = rules->closed_checks;
    gmi_rule rule = {first, rules->checks.count - first, terms ? *terms : no_terms, 0, GMI_NONE};
    rules->failed |= !GMI_RESERVE(rules->allocator, rules->checks, 1);
    if (rules->failed || (!rule.count && !memcmp(&rule.terms, &no_terms, sizeof no_terms)))
        return GMI_NONE;

    gmi_check *checks = rules->checks.items;
    size_t bytes = rule.count * sizeof *checks;
    if (rule.count > 1) qsort(checks + first, rule.count, sizeof *checks, compare_checks);
    uint64_t hash = hash_bytes(hash_bytes(0, &rule.terms, sizeof no_terms), checks + first, bytes);
    uint32_t *known = gmi_table_at(rules->allocator, &rules->index, hash);
    if (known && *known && rules_equal(&rules->list.items[*known - 1], &rule, checks)) {
        rules->checks.count = first;
        return (int32_t)*known - 1;
    }
    rule.reach = reach_of_rule(rules, &rule);
    if (!known || !GMI_PUSH(rules->allocator, rules->list, rule)) {
        rules->failed = true;
        return GMI_NONE;
    }
    rules->closed_checks = rules->checks.count;
    *known = (uint32_t)rules->list.count;
    return (int32_t)*known - 1;
}
