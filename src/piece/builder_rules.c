/* builder_rules.c: declares counters, terrain rules, touches and the goal's condition. */
#include "piece/builder.h"
#include "piece/rules.h"

static uint64_t values_of_counter(const gm_counter *counter) {
    return (uint64_t)((int64_t)counter->max - counter->min + 1);
}

static gm_status check_new_counter(const gm_piece *declared, const gm_counter *counter,
                                   gm_error *error) {
    if (!counter->name) return GMI_FAIL(error, GM_BAD_INPUT, "the counter's name is NULL");
    gm_status status = gmi_check_counter_name(declared, gmi_word_of(counter->name), error);
    if (status) return status;
    if ((unsigned)counter->overflow > GM_CLAMPS)
        return GMI_FAIL(error, GM_BAD_INPUT, "%d is not a gm_overflow", (int)counter->overflow);
    if (counter->max < counter->min)
        return GMI_FAIL(error, GM_BAD_INPUT, "the range %d..%d of '%s' ends before it begins",
                        (int)counter->min, (int)counter->max, counter->name);
    if (declared->counters.count == GM_MAX_COUNTERS)
        return GMI_FAIL(error, GM_TOO_LARGE, "too many counters and flags: the limit is %d",
                        GM_MAX_COUNTERS);
    uint64_t room = UINT64_C(1) << 32;
    for (size_t i = 0; i < declared->counters.count; i++)
        room /= values_of_counter(&declared->counters.items[i]);
    if (values_of_counter(counter) > room)
        return GMI_FAIL(error, GM_TOO_LARGE,
                        "the counters have too many values: the limit is 2^32 combinations, which "
                        "leaves '%s' room for %llu",
                        counter->name, (unsigned long long)room);
    return gmi_check_counter_value(counter, counter->start, error);
}

gm_status gm_builder_add_counter(gm_builder *builder, const gm_counter *counter, gm_error *error) {
    if (!builder) return GMI_FAIL(error, GM_BAD_INPUT, "the builder is NULL");
    gm_piece *declared = &builder->declared;
    gm_counter ours = gm_counter_defaults();
    gm_status status = gmi_read_sized(&ours, sizeof ours, counter, "gm_counter", error);
    if (!status) status = check_new_counter(declared, &ours, error);
    if (status) return status;
    ours.size = sizeof ours;
    bool kept = gmi_keep_string(&declared->arena, &ours.name) &&
                GMI_PUSH(&declared->arena.allocator, declared->counters, ours);
    return kept ? GM_OK : GMI_NO_MEMORY(error);
}

gm_status gm_builder_add_terrain_if(gm_builder *builder, gm_terrain_rule rule,
                                    gm_condition condition, gm_error *error) {
    if (!builder) return GMI_FAIL(error, GM_BAD_INPUT, "the builder is NULL");
    if (!rule.symbol) return GMI_FAIL(error, GM_BAD_INPUT, "the terrain's symbol is NULL");
    gm_piece *declared = &builder->declared;
    gmi_terms_of terms = gmi_terms_of_condition(&condition);
    gm_status status = gmi_check_symbol(gmi_word_of(rule.symbol), error);
    if (!status) status = gmi_check_cost(rule.cost, error);
    if (!status && rule.pose != GM_ANY_POSE) status = gmi_check_pose(builder, rule.pose, error);
    if (!status) status = gmi_check_terms(declared, terms, error);
    if (status) return status;
    if (declared->rules.count == GMI_MAX_TERRAIN_RULES)
        return GMI_FAIL(error, GM_TOO_LARGE, "too many terrain rules: the limit is %d",
                        GMI_MAX_TERRAIN_RULES);
    if (rule.cost == 0) rule.cost = GM_WALL; /* never -0 */
    if (!gmi_keep_string(&declared->arena, &rule.symbol) ||
        !gmi_keep_terms(&declared->arena, terms) ||
        !GMI_PUSH(&declared->arena.allocator, declared->rules, (gmi_terrain_if){rule, condition}))
        return GMI_NO_MEMORY(error);
    declared->term_total += condition.count;
    return GM_OK;
}

gm_status gm_builder_add_terrain(gm_builder *builder, gm_terrain_rule rule, gm_error *error) {
    return gm_builder_add_terrain_if(builder, rule, (gm_condition){NULL, 0}, error);
}

gm_status gm_builder_add_touch(gm_builder *builder, const gm_touch *touch, gm_error *error) {
    if (!builder) return GMI_FAIL(error, GM_BAD_INPUT, "the builder is NULL");
    gm_piece *declared = &builder->declared;
    gm_touch ours = gm_touch_defaults();
    gmi_terms_of terms = gmi_terms_of_touch(&ours);
    gm_status status = gmi_read_sized(&ours, sizeof ours, touch, "gm_touch", error);
    if (!status && ours.pose != GM_ANY_POSE) status = gmi_check_pose(builder, ours.pose, error);
    if (!status) status = gmi_check_terms(declared, terms, error);
    if (status) return status;
    if (ours.ground.negated || !ours.ground.count)
        return GMI_FAIL(error, GM_BAD_INPUT, "a touch needs some symbols, and takes no 'not'");
    if (!ours.effects.count) return GMI_FAIL(error, GM_BAD_INPUT, "a touch needs an effect");
    if (declared->touches.count == GMI_MAX_TOUCHES)
        return GMI_FAIL(error, GM_TOO_LARGE, "too many touch rules: the limit is %d",
                        GMI_MAX_TOUCHES);
    ours.size = sizeof ours;
    if (!gmi_keep_terms(&declared->arena, terms) ||
        !GMI_PUSH(&declared->arena.allocator, declared->touches, ours))
        return GMI_NO_MEMORY(error);
    declared->term_total += gmi_count_terms(terms);
    return GM_OK;
}

gm_status gm_builder_set_goal(gm_builder *builder, gm_condition condition, gm_error *error) {
    if (!builder) return GMI_FAIL(error, GM_BAD_INPUT, "the builder is NULL");
    gm_piece *declared = &builder->declared;
    gmi_terms_of terms = gmi_terms_of_condition(&condition);
    gm_status status = gmi_check_terms(declared, terms, error);
    if (status) return status;
    if (!gmi_keep_terms(&declared->arena, terms)) return GMI_NO_MEMORY(error);
    declared->term_total = declared->term_total - declared->goal.count + condition.count;
    declared->goal = condition;
    return GM_OK;
}
