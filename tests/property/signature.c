/* gridmove_signature: the same scenes must give the same plans on every kernel and every CPU.
 *
 * A trial already holds the kernels of one machine to each other; this hash holds the machines to
 * each other. It changes with the engine's choice among cheapest plans and with the random scenes.
 * Say why in the commit that pins a new one. */
#include "trial.h"

#include <inttypes.h>

static const uint64_t pinned = 0x6715ca41d3feffbbU;

enum { SCENES = 300 };

int main(void) {
    record totals = {0};
    for (int seed = 1; seed <= SCENES; seed++) {
        dice rolls = dice_seeded((uint64_t)seed);
        if (trial_run(&rolls, SCENE_PLAIN, USUAL_EFFORT, NULL, &totals)) continue;
        printf("seed %d: %s\n", seed, totals.failure);
        return 1;
    }
    printf("signature 0x%016" PRIx64 "\n", totals.signature);
    if (totals.signature == pinned) return 0;
    printf("but tests/property/signature.c pins 0x%016" PRIx64 "\n", pinned);
    return 1;
}
