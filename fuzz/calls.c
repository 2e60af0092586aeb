/* calls.c: the bytes decide a scene, as a run of calls and edits, and the oracle judges it. */
#include "../tests/support/trial.h"
#include "fuzz.h"

void fuzz_calls(const uint8_t *bytes, size_t length) {
    record totals = {0};
    dice rolls = dice_scripted(bytes, length);
    scene_kind kind = (scene_kind)(length % SCENE_LARGE);
    if (trial_run(&rolls, kind, USUAL_EFFORT / 100, NULL, &totals)) return;
    rolls = dice_scripted(bytes, length);
    trial_run(&rolls, kind, USUAL_EFFORT / 100, stderr, &totals);
    broken(__FILE__, __LINE__, totals.failure);
}

void sow_scripts(void) {
    dice rolls = dice_seeded(1);
    for (int seed = 0; seed < 12; seed++) {
        char script[400] = {0};
        for (size_t i = 0; i + 1 + (size_t)seed % SCENE_LARGE < sizeof script; i++)
            script[i] = (char)dice_between(&rolls, 1, 255);
        sow("", script);
    }
}
