/* picture_samples.c: images, alone and as ROS maps. */
#include "samples.h"

const sample picture_samples[] = {
    {.path = "grey.png", .format = "png", .cells = BOARD},
    {.path = "one-bit.png", .cells = BOARD},
    {.path = "deep.png", .cells = BOARD},
    {.path = "colour.png", .cells = BOARD},
    {.path = "interlaced.png", .cells = BOARD},
    {.path = "alpha.png", .cells = BOARD, .note = "transparent"},
    {.path = "palette.png", .cells = BOARD, .note = "transparent"},
    {.path = "grey.png", .options.costs = true, .cells = BOARD, .note = "--costs is ignored"},
    {.path = "boastful.png", .refusal = "promises 30000x30000"},
    {"\x89PNG\r\n\x1A\n", .refusal = "before byte 8: the file ends too soon"},

    {"P1\n# a comment\n5 3\n00010 01010\n0 1 0 0 0\n", .format = "netpbm", .cells = BOARD},
    {"P2 2 2 15 15 0 7 8", .cells = ".#/#."},
    {"P3 2 1 255 0 255 0 255 0 255", .cells = ".#"},
    {.path = "raw.pbm", .cells = BOARD},
    {.path = "raw.pgm", .cells = BOARD},
    {.path = "crlf.pgm", .cells = BOARD},
    {.path = "blank-first.pgm", .cells = "#."},
    {.path = "deep.pgm", .cells = BOARD},
    {.path = "raw.ppm", .cells = BOARD},
    {"P2 1 1 9 9 9", .cells = ".", .note = "after the image's pixels"},
    {"P2 2 1 9\n9 10", .refusal = "the value 10 is over"},
    {"P2 2 1 9\n9 x", .refusal = "2:3: expected a pixel's value"},
    {"P2 1 1 0 0", .refusal = "1 to 65535"},
    {"P5 30000 30000 255\nabc", .refusal = "promises 30000x30000"},
    {"P7\nWIDTH 1\n", .refusal = "PAM"},

    {.path = "one-bit.bmp", .format = "bmp", .cells = BOARD},
    {.path = "four-bit.bmp", .cells = BOARD},
    {.path = "core.bmp", .cells = BOARD},
    {.path = "colour.bmp", .cells = BOARD},
    {.path = "top-down.bmp", .cells = BOARD},
    {.path = "fields.bmp", .cells = BOARD},
    {.path = "alpha.bmp", .cells = BOARD, .note = "transparent"},
    {.path = "runs-8.bmp", .cells = BOARD},
    {.path = "runs-4.bmp", .cells = BOARD},
    {.path = "off-palette.bmp", .refusal = "byte 63: colour 7 is not in the palette"},
    {.path = "boastful.bmp", .refusal = "promises 30000x30000"},
    {.path = "jpeg.bmp", .refusal = "compression 4"},
    {0}};

/* shades.pgm has the occupancies 0, 0.196, 0.2, 0.4, 0.6, 0.804 and 1. */
#define FRAME "resolution: 0.1\norigin: [0, 0, 0]\n"
#define THRESHOLDS "free_thresh: 0.2\noccupied_thresh: 0.6\n"
#define ROS(image) "image: " image "\nnegate: 0\n" FRAME THRESHOLDS
#define EIGHT(text) text text text text text text text text

const sample ros_samples[] = {
    {.path = "room.yaml", .format = "ros", .cells = BOARD},
    {ROS("shades.pgm"), .cells = "...####", .note = "grey 205"},
    {ROS("shades.pgm"), .options.unknown = GM_UNKNOWN_FREE, .cells = "....###", .note = "grey 205"},
    {ROS("shades.pgm"), .options.legend = "?=4", .cells = "...[4]###", .note = "grey 205"},
    {ROS("shades.pgm") "mode: Scale", .cells = "...[1.5]###"},
    {ROS("shades.pgm") "mode: raw", .cells = "#####[1.5]."},
    {"image: shades.pgm\nnegate: true\nmode: scale\n" FRAME THRESHOLDS, .cells = "####[1.5].."},
    {ROS("shades-alpha.png"), .cells = ".###"},
    {ROS("shades-alpha.png") "mode: scale", .options.unknown = GM_UNKNOWN_FREE,
     .cells = "..#[1.5]"},
    {ROS("top-down.bmp"), .options.unknown = GM_UNKNOWN_FREE, .cells = BOARD},
    {ROS("/no/such/folder/raw.pgm"), .cells = BOARD, .note = "beside the map"},
    {ROS("package://robot/maps/raw.pgm"), .cells = BOARD, .note = "beside the map"},
    {"%YAML:1.0\n---\n" ROS("'raw.pgm' # a comment"), .cells = BOARD},
    {"image: raw.pgm\nresolution: 1\norigin:\n- &zero 0\n- *zero\n- 1.57\nnegate: 0\n" THRESHOLDS,
     .cells = BOARD, .note = "yaw of 1.57 is ignored"},
    {"image: raw.pgm\nresolution: 1\norigin: [0, 0, -nan]\nnegate: 0\n" THRESHOLDS, .cells = BOARD,
     .note = "yaw"},
    {"image: raw.pgm\n" FRAME THRESHOLDS, .cells = BOARD, .note = "'negate' is missing"},
    {ROS("missing.pgm"), .refusal = "missing.pgm' is not there"},
    {ROS("levels"), .refusal = "not a plain file"},
    {ROS("room.yaml"), .refusal = "room.yaml: the image is not PNG"},
    {ROS("boastful.png"), .refusal = "boastful.png: the header promises"},
    {ROS("raw.pgm") "mode: fuzzy", .refusal = "7:7: the mode 'fuzzy'"},
    {ROS("raw.pgm") "negate: 1", .refusal = "7:9: 'negate' is given twice"},
    {ROS("raw.pgm") "more: [1, 2\n", .refusal = "broken YAML"},
    {ROS("raw.pgm") "more: [" EIGHT(EIGHT("[")), .refusal = "64 levels", .too_large = true},
    {"image: raw.pgm\n" FRAME, .refusal = "no 'free_thresh'"},
    {"Image: raw.pgm\n" FRAME THRESHOLDS, .refusal = "should be exactly 'image'"},
    {"image: raw.pgm\nresolution: 0\norigin: [0, 0, 0]\n" THRESHOLDS, .refusal = "2:13: the resol"},
    {"image: raw.pgm\nresolution: 1\norigin: [0, 0]\n" THRESHOLDS, .refusal = "list of three"},
    {0}};
