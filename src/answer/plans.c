/* plans.c: lists cheapest plans, depth first from the goals. No plan passes a state twice, so free
 * cycles add none.
 *
 * Among free moves a state may lead to a start only through the chain in hand. It then stays barred
 * until the chain gives up a state that did lead to a plan, so the work between plans is linear. */
#include "answer/answers.h"
#include "answer/previous.h"

enum { ON_CHAIN = 1, FIRST_ERA };

typedef struct plan_listing {
    gmi_lister lister;
    gmi_previous_list chain;  /* from a goal back to the state in hand */
    GMI_ARRAY(size_t) firsts; /* where the predecessors of each begin in the lister's list */
    gmi_table bars; /* ON_CHAIN, or the `era` in which a state was found to lead nowhere */
    uint32_t era;
    size_t fruitful; /* so many states at the chain's beginning have led to a plan */
    gmi_previous_list forward;
    gmi_path path;
} plan_listing;

static gm_plan *plan_of_listing(plan_listing *job) {
    const gm_allocator *allocator = job->lister.allocator;
    const gmi_network *net = job->lister.labels->net;
    size_t count = job->chain.count;
    if (!GMI_RESERVE(allocator, job->forward, count)) return NULL;
    for (size_t i = 0; i < count; i++) job->forward.items[i] = job->chain.items[count - 1 - i];
    if (!gmi_path_of_chain(allocator, net, job->forward.items, count, &job->path)) return NULL;
    /* Among doubles, plans tie if they are within a hair, and each has a sum of its own. */
    double units = job->forward.items[0].state.label;
    for (size_t i = 0; i < count; i++) units += job->forward.items[i].units;
    if (!net->scale.whole) job->path.cost = gmi_scale_cost(&net->scale, units);
    return gmi_plan_of_path(allocator, net, &job->path);
}

static gm_status list_plans(plan_listing *job, gmi_budget *budget, gm_plan **plans, size_t capacity,
                            size_t *count) {
    gmi_lister *lister = &job->lister;
    for (uint64_t turn = 0; *count < capacity && lister->found.count; turn++) {
        if (gmi_spend_on_state(budget, turn) != GM_OK) return GM_CANCELLED;
        bool is_spent =
            job->chain.count && job->firsts.items[job->chain.count - 1] == lister->found.count;
        gmi_previous next = is_spent ? job->chain.items[--job->chain.count]
                                     : lister->found.items[--lister->found.count];
        uint32_t *bar = gmi_table_at(lister->allocator, &job->bars, gmi_labelled_key(&next.state));
        if (!bar) return GM_NO_MEMORY;
        if (is_spent) {
            *bar = job->era;
            if (job->fruitful <= job->chain.count) continue;
            job->fruitful = job->chain.count;
            job->era++;
            continue;
        }
        if (*bar == ON_CHAIN || *bar == job->era) continue;
        *bar = ON_CHAIN;
        job->firsts.count = job->chain.count;
        if (!GMI_PUSH(lister->allocator, job->firsts, lister->found.count) ||
            !GMI_PUSH(lister->allocator, job->chain, next) ||
            !gmi_list_previous(lister, next.state))
            return GM_NO_MEMORY;
        if (!gmi_is_seed(lister->labels, &next.state)) continue;
        job->fruitful = job->chain.count;
        plans[*count] = plan_of_listing(job);
        if (!plans[*count]) return GM_NO_MEMORY;
        ++*count;
    }
    return GM_OK;
}

gm_status gmi_list_plans(const gmi_result *result, double cost, gmi_budget *budget, gm_plan **plans,
                         size_t capacity, size_t *count) {
    const gm_allocator *allocator = result->graph->scene->allocator;
    plan_listing job = {.lister = {.allocator = allocator, .labels = result->labels},
                        .era = FIRST_ERA,
                        .path.cost = cost};
    gm_status status = gmi_list_cheapest_goals(&job.lister, result->bests[0].units)
                           ? list_plans(&job, budget, plans, capacity, count)
                           : GM_NO_MEMORY;
    if (status != GM_OK) gmi_free_plans(plans, count);
    gmi_lister_release(&job.lister);
    gmi_release(allocator, job.chain.items);
    gmi_release(allocator, job.firsts.items);
    gmi_release(allocator, job.forward.items);
    gmi_table_release(allocator, &job.bars);
    gmi_path_release(allocator, &job.path);
    return status;
}
