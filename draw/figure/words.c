#include "figure/words.h"

#include <math.h>
#include <stdio.h>

gmi_numeral gmd_cost_text(double cost) {
    if (cost <= 0 || (cost >= 0.001 && cost < 1e9))
        return gmi_print_rounded(cost, cost < 100 ? 3 : 1);
    int exponent = (int)fmax(floor(log10(cost)), -300);
    gmi_numeral digits;
    (void)snprintf(digits.text, sizeof digits.text, "%.8se%d",
                   gmi_print_rounded(cost / pow(10, exponent), 2).text, exponent);
    return digits;
}

uint32_t gmd_next_character(const char **text) {
    uint32_t code = 0;
    *text += gmi_utf8_decode(*text, SIZE_MAX, &code);
    return gmi_is_printable(code) && code != 0xFFFE && code != 0xFFFF ? code : GMI_REPLACEMENT;
}
