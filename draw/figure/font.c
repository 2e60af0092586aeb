#include "figure/font.h"

#include <math.h>

/* A glyph is lines, with a space between them. A point is two hexadecimal digits, x then y:
 * capitals span y = 0 to a, small letters start at 3, tails reach d. A "~" marks a point that only
 * pulls the line into a curve; between two of those, the curve passes through their middle. */
static const char *const glyphs[] = {
    "",                                                   /* space */
    "0007 0a",                                            /* ! */
    "0003 3033",                                          /* " */
    "301a 705a 1383 0777",                                /* # */
    "62~5131~0103~0535~6567~6939~1908 303b",              /* $ */
    "20~40~4424~04~0020 76~96~9a7a~5a~5676 801a",         /* % */
    "8a23~1212~1030~5052~5335~06~0a3a~6a75",              /* & */
    "0003",                                               /* ' */
    "20~03~092c",                                         /* ( */
    "00~23~290c",                                         /* ) */
    "2025 0144 0441",                                     /* * */
    "3339 0666",                                          /* + */
    "1a0c",                                               /* , */
    "0636",                                               /* - */
    "0a",                                                 /* . */
    "400b",                                               /* / */
    "30~60~6a3a~0a~0030",                                 /* 0 */
    "02303a",                                             /* 1 */
    "02~1030~6063~65460a6a",                              /* 2 */
    "01~1030~60~6525~6567~6a3a~1a09",                     /* 3 */
    "5a500767",                                           /* 4 */
    "501005~1434~64~6a3a~1a09",                           /* 5 */
    "50~0006~0a3a~6a~6434~0407",                          /* 6 */
    "00602a",                                             /* 7 */
    "35~65~6030~00~0535~65~6a3a~0a~0535",                 /* 8 */
    "1a~6a64~6030~00~0636~6663",                          /* 9 */
    "04 0a",                                              /* : */
    "14 1a0c",                                            /* ; */
    "630669",                                             /* < */
    "0464 0868",                                          /* = */
    "036609",                                             /* > */
    "01~1020~5052~54~2527 2a",                            /* ? */
    "6368~6989~9995~9050~0006~0c5c 64~6343~23~2949~6967", /* @ */
    "0a408a 1777",                                        /* A */
    "000a4a~7a~7545 0030~60~6535 0545",                   /* B */
    "71~6040~00~0a4a~6a79",                               /* C */
    "000a3a~7a~703000",                                   /* D */
    "60000a6a 0555",                                      /* E */
    "60000a 0555",                                        /* F */
    "71~6040~00~0a4a~7a797545",                           /* G */
    "000a 707a 0575",                                     /* H */
    "000a",                                               /* I */
    "4047~4a2a~0a08",                                     /* J */
    "000a 6006 246a",                                     /* K */
    "000a6a",                                             /* L */
    "0a0048808a",                                         /* M */
    "0a007a70",                                           /* N */
    "40~80~8a4a~0a~0040",                                 /* O */
    "0a0030~60~663606",                                   /* P */
    "40~80~8a4a~0a~0040 588b",                            /* Q */
    "0a0030~60~653505 356a",                              /* R */
    "61~5030~00~0435~66~6a3a~1a09",                       /* S */
    "0080 404a",                                          /* T */
    "0006~0a~7a7670",                                     /* U */
    "004a80",                                             /* V */
    "002a528aa0",                                         /* W */
    "007a 700a",                                          /* X */
    "004580 454a",                                        /* Y */
    "00700a7a",                                           /* Z */
    "20000c2c",                                           /* [ */
    "004b",                                               /* \ */
    "00202c0c",                                           /* ] */
    "043064",                                             /* ^ */
    "0c6c",                                               /* _ */
    "0022",                                               /* ` */
    "14~2333~63666a 6636~06~0a3a~5a68",                   /* a */
    "000a 33~63~6a3a~0a~0333",                            /* b */
    "54~4333~03~0a3a~4a59",                               /* c */
    "606a 33~63~6a3a~0a~0333",                            /* d */
    "0666~6333~03~0a3a~5a69",                             /* e */
    "40~10131a 0343",                                     /* f */
    "636a~6d3d~2d1c 33~63~6a3a~0a~0333",                  /* g */
    "000a 06~0333~63666a",                                /* h */
    "030a 00",                                            /* i */
    "232b~2d0d 20",                                       /* j */
    "000a 5307 265a",                                     /* k */
    "000a",                                               /* l */
    "030a 05~1333~53555a 55~6383~a3a5aa",                 /* m */
    "030a 06~0333~63666a",                                /* n */
    "33~63~6a3a~0a~0333",                                 /* o */
    "030d 33~63~6a3a~0a~0333",                            /* p */
    "636d 33~63~6a3a~0a~0333",                            /* q */
    "030a 06~0343",                                       /* r */
    "54~4323~03~0636~57~5a2a~1a09",                       /* s */
    "1118~1a4a 0343",                                     /* t */
    "0307~0a3a~6a67 636a",                                /* u */
    "033a63",                                             /* v */
    "032a446a83",                                         /* w */
    "036a 630a",                                          /* x */
    "033a 632c~2d0d",                                     /* y */
    "03530a5a",                                           /* z */
    "30~1012~1606~161a~1c3c",                             /* { */
    "000c",                                               /* | */
    "00~2022~2636~262a~2c0c",                             /* } */
    "06~14~5866",                                         /* ~ */
};

enum { EM = 14, BASELINE = 10, CURVE_STEPS = 6 };

static const char *glyph_of(uint32_t character) {
    return character >= ' ' && character <= '~' ? glyphs[character - ' '] : "01616a0a01";
}

static double digit(char hex) {
    return hex <= '9' ? hex - '0' : hex - 'a' + 10;
}

static double gap(gmd_font font) {
    return font.bold ? 3.1 : 2.5;
}

double gmd_advance(uint32_t character, gmd_font font) {
    const uint32_t first_wide_script = 0x2e80;
    double width = character >= first_wide_script ? EM - 2 : 0.5;
    for (const char *at = glyph_of(character); *at; at++) {
        if (*at == ' ' || *at == '~') continue;
        width = fmax(width, digit(*at++));
    }
    if (character == ' ') width = 2;
    return (width + gap(font)) * font.size / EM;
}

double gmd_text_width(const char *text, gmd_font font) {
    double width = 0;
    while (*text) width += gmd_advance(gmd_next_character(&text), font);
    return width;
}

static gmd_point read_point(const char *at, gmd_point corner, double scale) {
    return gmd_offset(corner, digit(at[0]) * scale, digit(at[1]) * scale);
}

static void trace_glyph(gmd_figure *figure, const char *glyph, gmd_point corner, double scale) {
    gmd_point pen = corner;
    for (const char *at = glyph; *at; at += 2) {
        bool starts = at == glyph || *at == ' ';
        if (*at == ' ') at++;
        if (*at != '~') {
            pen = read_point(at, corner, scale);
            (starts ? gmd_move_to : gmd_line_to)(figure, pen);
            continue;
        }
        gmd_point pull = read_point(++at, corner, scale), from = pen;
        pen = at[2] == '~' ? gmd_between(pull, read_point(at + 3, corner, scale), 0.5)
                           : read_point(at + 2, corner, scale);
        for (int i = 1; i <= CURVE_STEPS; i++)
            gmd_line_to(figure, gmd_on_curve(from, pull, pen, (double)i / CURVE_STEPS));
    }
}

void gmd_trace_text(gmd_figure *figure, gmd_point at, gmd_font font, const char *text) {
    double scale = font.size / EM;
    double before = gmd_text_width(text, font) * font.align / GMD_RIGHT;
    gmd_point corner = gmd_offset(at, gap(font) / 2 * scale - before, -(BASELINE + 0.4) * scale);
    gmd_path(figure, (gmd_style){0, font.colour, scale * (font.bold ? 1.75 : 1.2)});
    while (*text) {
        uint32_t character = gmd_next_character(&text);
        trace_glyph(figure, glyph_of(character), corner, scale);
        corner.x += gmd_advance(character, font);
    }
}
