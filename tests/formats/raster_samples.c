/* raster_samples.c: ESRI and SBPL grids, and the layers, heights and masks that a map may have. */
#include "samples.h"

#define ESRI(more) "ncols 3\nNROWS 2\nxllcorner 10\nyllcorner 20\ncellsize 30\n" more "\n"
#define SBPL(more) "discretization(cells): 3 2\n" more "\nenvironment:\n"
#define LATTICE "obsthresh: 254 cost_inscribed_thresh: 253 cellsize(meters): 0.025 "

const sample raster_samples[] = {
    {ESRI("") "0 1 0\n-9999 0 0\n", .format = "esri", .cells = ".#./#.."},
    {ESRI("NODATA_value 255") "1 255\n2.5 1 1\nnan", .options.costs = true, .cells = ".#[2.5]/..#"},
    {ESRI("NODATA_value -3.4028234663852886e+38") "0 0 0 0 0 -3.402823e+38", .cells = ".../..#"},
    {ESRI("NODATA_value 7") "0 0 0 0 0 7", .options.legend = "7=2", .cells = ".../..[2]"},
    {"ncols 1 nrows 1 xllcenter 8 yllcenter 47 cellsize 0.0003\n0", .cells = ".",
     .note = "degrees"},
    {ESRI("") "0 0 0 0 0      ", .refusal = "ends after 5 of its 3x2 cells"},
    {ESRI("") "0 0 0 0 0 0 0", .refusal = "7:13: there are more"},
    {ESRI("") "0 0 0 0 0 x", .refusal = "expected a number, not 'x'"},
    {ESRI("") "7 8 9 7 8 9", .refusal = "give the same path as --heights"},
    {ESRI("ncols 4"), .refusal = "6:1: 'ncols' is given twice"},
    {"ncols 30000 nrows 30000 cellsize 1 0", .refusal = "promises 30000x30000"},
    {"ncols 1.5 nrows 1", .refusal = "expected a whole number"},

    {SBPL("start(cells): 0 0 end(cells): 2 1") "0 1 0\n0 0 0", .format = "sbpl", .cells = ".#./...",
     .marks = "S0,0 G2,1 start0,0 end2,1"},
    {SBPL(LATTICE
          "start(meters,rads): 0.03 0.01 1.5708 end(meters,rads): 0.06 0.03 -3.1416") "0 40 252 "
                                                                                      "253 254 255",
     .cells = ".[41][253]/###", .marks = "S1,0 G2,1 start1,0:270 end2,1:180"},
    {SBPL(LATTICE) "0 0 0 253 254 0", .options.legend = "inscribed=5", .cells = ".../[5]#."},
    {SBPL("start(cells): 9 0") "0 0 0 0 0 0", .cells = ".../...", .note = "start is outside"},
    {SBPL("") "0 0 0 0 0 0.5", .refusal = "4:11: expected a whole number from 0 to 255"},
    {SBPL("basex(cells): 1"), .refusal = "'basex(cells):' is no key"},
    {SBPL("cellsize(meters): 0"), .refusal = "a number above 0"},
    {"discretization(cells): 30000 30000 environment: 0", .refusal = "promises 30000x30000"},
    {0}};

#define HEIGHTS(text) .options.heights = "h", .files = {{"h", text}}
#define YAML(image, mode, frame)                                                                   \
    "image: " image "\nmode: " mode "\nnegate: 0\nfree_thresh: 0\noccupied_thresh: 1\n" frame
#define PLACED(resolution, x, y) "resolution: " #resolution "\norigin: [" #x ", " #y ", 0]\n"
#define FLOOR "ncols 4 nrows 2 xllcorner 1 yllcorner 1 cellsize 0.1\n0 0 0 0 0 0 0 1"

const sample part_samples[] = {
    {"S.\n.#\n\n\n#.\n.G\n", .options.layers = true, .cells = "../.#|#./..",
     .marks = "S0,0 G1,1,1"},
    {"# #\n   \n## \n\n###\n   \n  #", .options = {.layers = true, .format = "text"},
     .cells = "#.#/.../##.|###/.../..#"},
    {"0,1\r\n,\r\n1,0\r\n", .options.layers = true, .cells = ".#|#."},
    {"0 1\n\n1 0\n", .options = {.layers = true, .wrap = true}, .cells = ".#|#."},
    {"..\n\n..", .cells = "../..", .note = "with --layers"},
    {"..\n\n...", .options.layers = true, .refusal = "layer 1 is 3x1, but layer 0 is 2x1"},
    {"S~", .options = {.legend = "~=2", .layer_files = LIST("a", "b"), .layer_file_count = 2},
     .files = {{"a", "[[1, 0]]"}, {"b", "~G"}}, .cells = ".[2]|#.|[2].", .marks = "S0,0 G1,0,2"},
    {"..", .options = {.layer_files = LIST("a"), .layer_file_count = 1}, .files = {{"a", "..\n.?"}},
     .refusal = "0:0: a:2: unknown symbol '?'"},
    {"..", .options = {.layer_files = LIST("a"), .layer_file_count = 1}, .files = {{"a", "."}},
     .refusal = "a: layer 1 is 1x1"},

    {"...\n..#", HEIGHTS("09a\nxz1"), .cells = "..(9)./.(23).(25)#(1)"},
    {"..\n..", HEIGHTS("ab \nba\n  "), .cells = "..(1)/.(1).", .note = "spaces at the ends"},
    {"..", HEIGHTS("-1.5,2e3"), .cells = ".(-1.5).(2000)"},
    {".....\n.....", HEIGHTS("0 1 2 3 4\n0 0 0 0 0"), .cells = "..(1).(2).(3).(4)/....."},
    {"...", HEIGHTS("0,1,2\n7,0,0"), .cells = ".(7)..", .note = "h: line 1 is skipped"},
    {"...", HEIGHTS("SbE"), .options.height_legend = "S=0,E=25", .cells = "..(1).(25)"},
    {"...", HEIGHTS("SbE"), .refusal = "as in --height-legend 'S=0,E=0'"},
    {"..", HEIGHTS("[[nan, 3]]"), .cells = "#.(3)", .note = "no height are made walls"},
    {"...\n...", HEIGHTS(ESRI("") "0 -9999 0 5 0 0"), .cells = ".#./.(5)..", .note = "no height"},
    {"..", HEIGHTS("P2 2 1 1000 999 1"), .cells = ".(999).(1)"},
    {"..", .options.heights = "heights.png", .cells = ".(40000).(1)"},
    {".\n\n.", HEIGHTS("1\n\n2"), .options.layers = true, .cells = ".(1)|.(2)"},
    {".\n\n.", HEIGHTS("1"), .options.layers = true, .cells = ".(1)|.(1)"},
    {".\n\n.", HEIGHTS("1\n\n2\n\n3"), .options.layers = true,
     .refusal = "3 layers, but the map has 2"},
    {"..", HEIGHTS("123"), .refusal = "h: the heights are 3x1, but the map is 2x1"},
    {"..", HEIGHTS(SBPL("")), .refusal = "sbpl holds no numbers"},
    {"..", .options.heights = "lost.txt", .refusal = "lost.txt: cannot be read"},
    {.path = "hill.asc", .options.heights = "hill.asc", .cells = ".(310.5).(1)/#."},

    {FLOOR, .options.keepout = "m",
     .files = {{"m", YAML("i", "trinary", PLACED(0.2, 1.2, 0.9))}, {"i", "P2 1 1 1 0"}},
     .cells = "..../..##"},
    {FLOOR, .options.keepout = "m",
     .files = {{"m", YAML("i", "scale", PLACED(0.05, 1, 1.15))}, {"i", "P2 4 1 10 10 0 5 10"}},
     .cells = "#[1.5]../...#"},
    {FLOOR, .options.speed_mask = "m",
     .files = {{"m", YAML("i", "scale", PLACED(0.1, 1, 1))}, {"i", "P2 4 1 4 4 2 1 1"}},
     .cells = "..../.[2][4]#"},
    {FLOOR, .options.keepout = "m",
     .files = {{"m", YAML("i", "scale", PLACED(0.1, 9, 9))}, {"i", "P2 1 1 1 0"}},
     .refusal = "m: by its origin and resolution the mask misses"},
    {"...", .options.keepout = "m", .files = {{"m", ".#."}}, .cells = ".#."},
    {"...", .options.keepout = "m", .files = {{"m", ".#"}}, .refusal = "both need a resolution"},
    {".", .options.keepout = "m",
     .files =
         {
             {"m",
              "<map width='1' height='1' tilewidth='8' tileheight='8'>"
              "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'><tile id='0'>"
              "<properties><property name='ge_cost' value='4'/></properties></tile></tileset>"
              "<layer name='a' width='1' height='1'><data encoding='csv'>1</data></layer></map>"}},
     .refusal = "the mask has terrain"},
    {0}};
