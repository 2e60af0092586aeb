#include "figure/font.h"

#include <string.h>

static double width_in_ems(uint32_t character) {
    const uint32_t first_wide_script = 0x2e80;
    if (character >= 0x80) return character >= first_wide_script ? 1 : 0.68;
    if (strchr(" !',.:;Iijl|", (int)character)) return 0.3;
    if (strchr("\"()-/[\\]frt", (int)character)) return 0.39;
    if (strchr("%@MWmw", (int)character)) return 0.93;
    return strchr("#+<=>~", (int)character) || (character >= 'A' && character <= 'Z') ? 0.72 : 0.6;
}

double gmd_advance(uint32_t character, gmd_font font) {
    return width_in_ems(character) * font.size * (font.bold ? 1.07 : 1);
}

double gmd_text_width(const char *text, gmd_font font) {
    double width = 0;
    while (*text) width += gmd_advance(gmd_next_character(&text), font);
    return width;
}
