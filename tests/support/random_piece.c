/* random_piece.c: writes random piece files.
 *
 * The engine picks fast paths by a piece's moves, so besides wild pieces we need many that just
 * qualify for one, and many that just fail to. */
#include "draft.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

static const gm_cell compass[8] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                   {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

void say(draft *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t room = sizeof file->text - file->length;
    int written = vsnprintf(file->text + file->length, room, format, arguments);
    va_end(arguments);
    if (written < 0 || (size_t)written >= room) abort();
    file->length += (size_t)written;
}

static void say_cost(draft *file, double cost) {
    if (cost == sqrt(2))
        say(file, " cost sqrt2");
    else
        say(file, cost == floor(cost) ? " cost %.0f" : " cost %.9f", cost);
}

static void end_move(draft *file, bool repeats) {
    say_cost(file, random_price(file->rolls, file->range));
    if (repeats && chance(file, 30)) say(file, " per step");
    if (chance(file, 12)) say(file, " flat");
    if (!repeats && file->worldly && !file->symmetric && chance(file, 15))
        say(file, " on %s-rows", chance(file, 50) ? "even" : "odd");
    else if (!repeats && file->ruled && !file->symmetric && chance(file, 8))
        say(file, " on %s-columns", chance(file, 50) ? "even" : "odd");
    if (file->ruled) say_move_rules(file, file->rolls, repeats);
    say(file, "\n");
}

static void say_symmetry(draft *file, const char *symmetry) {
    file->symmetric = true;
    say(file, "symmetry %s\n", symmetry);
}

static void say_repetition(draft *file) {
    static const int limits[] = {1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 33, 64, 100, 5000};
    int style = dice_below(file->rolls, 10);
    int least = chance(file, 65) ? 1 : dice_between(file->rolls, 2, chance(file, 80) ? 4 : 20);
    if (style < 3)
        say(file, " ride");
    else if (style < 5)
        say(file, " slide");
    else if (style < 6)
        say(file, " ride %d..", least);
    else
        say(file, " ride %d..%d", least, least - 1 + DICE_PICK(file->rolls, limits));
}

/* The top-left cell may be bare, and without `@` it is still the origin. */
static void say_picture(draft *file, dice rolls) {
    static const int sides[][2] = {{1, 1},  {1, 1},  {1, 1},  {1, 1},  {2, 1},  {1, 2},  {2, 2},
                                   {2, 2},  {3, 1},  {3, 2},  {2, 3},  {3, 3},  {4, 3},  {5, 5},
                                   {17, 1}, {2, 18}, {9, 12}, {35, 2}, {1, 66}, {70, 1}, {19, 17}};
    const int *side = sides[dice_below(&rolls, dice_percent(&rolls, 75) ? 12 : COUNT_OF(sides))];
    int cells = side[0] * side[1];
    int fill = dice_percent(&rolls, 55) ? 100 : 65;
    int sure = dice_below(&rolls, cells);
    char sure_mark = dice_percent(&rolls, 45) ? '@' : 'o';
    for (int i = 0; i < cells; i++) {
        int mark = dice_percent(&rolls, fill) ? 'o' : '.';
        say(file, "%c%s", i == sure ? sure_mark : mark, (i + 1) % side[0] ? "" : "\n");
    }
}

static void say_poses(draft *file, int count) {
    static const char *const facings[MOST_POSES] = {"east", "southeast", "north", "southwest"};
    bool faces = count > 1 && chance(file, 50);
    dice picture = dice_split(file->rolls);
    file->poses = count;
    for (int pose = 0; pose < count; pose++) {
        bool twin = pose > 0 && faces && chance(file, 60);
        if (!twin) picture = dice_split(file->rolls);
        file->picture[pose] = twin ? file->picture[pose - 1] : pose;
        say(file, "pose p%d%s%s\n", pose, faces ? " facing " : "", faces ? facings[pose] : "");
        say_picture(file, picture);
    }
}

static gm_cell random_offset(draft *file) {
    static const int reaches[] = {1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 3, 3, 5, 9, 17, 35, 70};
    int reach = DICE_PICK(file->rolls, reaches);
    gm_cell offset = {dice_between(file->rolls, -reach, reach), 0};
    offset.y = dice_between(file->rolls, -reach, reach);
    if (reach > 3 && chance(file, 50)) *(chance(file, 50) ? &offset.x : &offset.y) = 0;
    return offset;
}

static void say_wild_move(draft *file, bool reversible) {
    int from = dice_below(file->rolls, file->poses);
    int to = dice_below(file->rolls, file->poses);
    gm_cell by = random_offset(file);
    say(file, "move %c p%d -> p%d by %d,%d", 'a' + dice_below(file->rolls, 4), from, to, by.x,
        by.y);
    bool climbs = file->ruled && file->stacked && chance(file, 40);
    if (climbs) say(file, ",%d", dice_between(file->rolls, -2, 2));
    if (reversible) {
        double cost = random_price(file->rolls, file->range);
        say_cost(file, cost);
        say(file, "\nmove back p%d -> p%d by %d,%d", to, from, -by.x, -by.y);
        say_cost(file, cost);
        say(file, "\n");
        return;
    }
    int clears = chance(file, 30) ? dice_between(file->rolls, 1, 3) : 0;
    for (int i = 0; i < clears; i++) {
        gm_cell cell = random_offset(file);
        say(file, "%s %d,%d", i ? "" : " clear", cell.x, cell.y);
    }
    bool repeats =
        !climbs && (by.x || by.y) && file->picture[from] == file->picture[to] && chance(file, 30);
    if (repeats) say_repetition(file);
    end_move(file, repeats);
}

static void write_wild(draft *file) {
    if (chance(file, 45)) say_symmetry(file, chance(file, 50) ? "all" : "rotate");
    say_poses(file, dice_between(file->rolls, 1, file->symmetric ? 2 : MOST_POSES));
    bool reversible = chance(file, 20);
    int moves = dice_between(file->rolls, 1, file->symmetric ? 4 : 4 + 2 * file->poses);
    /* The kernels run a long program in another way. */
    if (chance(file, 4)) moves += file->symmetric ? 12 : 80;
    for (int i = 0; i < moves; i++) say_wild_move(file, reversible);
    /* Random moves alone seldom get far. */
    for (int pose = 0; pose < file->poses; pose++)
        for (int i = chance(file, 55) ? 0 : 4; i < (file->symmetric ? 1 : 4); i++) {
            say(file, "move step p%d -> p%d by %d,%d", pose, pose, compass[i].x, compass[i].y);
            end_move(file, false);
        }
}

typedef enum flaw { NO_MOVE, OWN_COST, OWN_CLEAR, OWN_REPETITION, EXTRA_MOVE, FLAWLESS } flaw;

static void say_corners(draft *file, gm_cell by, int corners) {
    if (corners > 0) say(file, " clear %d,0", by.x);
    if (corners > 1) say(file, " 0,%d", by.y);
}

/* A walker, octile, king, rook, bishop or queen, of which one direction may have a flaw. */
static void write_compass_piece(draft *file, bool rides) {
    if (chance(file, 25))
        say_poses(file, 1);
    else
        say(file, "pose p0\n");
    int first = rides && chance(file, 20) ? 4 : 0;
    int end = first || chance(file, 50) ? 8 : 4;
    int corners = chance(file, rides ? 85 : 35) ? 0 : 2 - chance(file, 15);
    double costs[2] = {random_price(file->rolls, file->range), 0};
    costs[1] = chance(file, 50) ? costs[0] : random_price(file->rolls, file->range);
    if (!rides && chance(file, 30)) costs[0] = 1, costs[1] = sqrt(2);
    const char *ending = chance(file, 80) ? "" : rides && chance(file, 60) ? " per step" : " flat";
    int limit = chance(file, 65) ? 0 : dice_between(file->rolls, 1, chance(file, 50) ? 9 : 70);
    flaw fault = chance(file, 45) ? FLAWLESS : (flaw)dice_below(file->rolls, FLAWLESS);
    dice shared = file->ruled ? dice_split(file->rolls) : *file->rolls;
    int flawed = dice_between(file->rolls, first, end - 1);
    for (int i = first; i < end; i++) {
        flaw here = i == flawed ? fault : FLAWLESS;
        if (here == NO_MOVE) continue;
        say(file, "move go by %d,%d", compass[i].x, compass[i].y);
        if (here == OWN_CLEAR)
            say(file, " clear %d,%d", compass[i].y, -compass[i].x);
        else if (i >= 4)
            say_corners(file, compass[i], corners);
        if (here == OWN_REPETITION)
            say_repetition(file);
        else if (rides)
            say(file, limit ? " ride 1..%d" : " ride%.0d", limit);
        say_cost(file, here == OWN_COST ? dice_below(file->rolls, 4) : costs[i >= 4]);
        dice same = shared;
        if (file->ruled) say_move_rules(file, &same, rides || here == OWN_REPETITION);
        say(file, "%s\n", ending);
    }
    if (fault == EXTRA_MOVE) say_wild_move(file, false);
}

static void write_robot(draft *file) {
    say_symmetry(file, "all");
    say(file, "pose p0 facing east\n%s", chance(file, 70) ? "@\n" : "o@o\n");
    bool repeats = chance(file, 40);
    say(file, "pose p1 facing south\n%s",
        file->text[file->length - 2] == '@' ? "@\n" : "o\n@\no\n");
    say(file, "move forward p0 -> p0 by 1,0");
    if (repeats) say_repetition(file);
    end_move(file, repeats);
    say(file, "move right/left p0 -> p1 by 0,%d", chance(file, 25));
    end_move(file, false);
    if (chance(file, 30)) {
        say(file, "move back p0 -> p0 by -1,0");
        end_move(file, false);
    }
}

static void write_domino(draft *file) {
    static const char *const moves[] = {"shift p0 -> p0 by 1,0", "shift p0 -> p0 by 0,1",
                                        "pivot p0 -> p1 by 0,0 clear 1,1"};
    say_symmetry(file, chance(file, 70) ? "all" : "rotate");
    say(file, "pose p0\noo\npose p1\no\no\n");
    for (int i = 0; i < COUNT_OF(moves); i++) {
        bool repeats = i == 0 && chance(file, 25);
        say(file, "move %s", moves[i]);
        if (repeats) say_repetition(file);
        end_move(file, repeats);
    }
}

static void write_leaper(draft *file) {
    say_symmetry(file, chance(file, 70) ? "all" : "rotate");
    say(file, "pose p0\n");
    for (int moves = dice_between(file->rolls, 1, 2); moves > 0; moves--) {
        gm_cell by = random_offset(file);
        bool repeats = chance(file, 50);
        say(file, "move leap by %d,%d", by.x || by.y ? by.x : 1, by.y);
        if (repeats) say_repetition(file);
        end_move(file, repeats);
    }
}

static void say_terrain_rules(draft *file) {
    static const char *const symbols[] = {"~", "~", "m", "D", "'#'", ".", "2", "3"};
    price_range range = random_range(file->rolls);
    for (int count = dice_between(file->rolls, 1, 4); count > 0; count--) {
        const char *symbol = DICE_PICK(file->rolls, symbols);
        if (file->ruled && chance(file, 25)) symbol = GM_ANY_WALL;
        if (symbol[0] != '.' && chance(file, 35))
            say(file, "terrain %s wall", symbol);
        else
            say(file, "terrain %s %.9f", symbol, random_terrain(file->rolls, range));
        if (chance(file, 40)) say(file, " for p%d", dice_below(file->rolls, file->poses));
        if (file->ruled && chance(file, 65)) say_condition(file, file->rolls);
        say(file, "\n");
    }
}

static gm_status parse_random_file(dice *rolls, bool worldly, bool ruled, gm_piece **piece,
                                   gm_error *error) {
    draft file = {.rolls = rolls, .worldly = worldly, .ruled = ruled, .poses = 1};
    file.range = random_range(rolls);
    say(&file, "piece random\n");
    if (ruled) say_counters(&file);
    int family = dice_below(rolls, 20);
    if (family < 4)
        write_compass_piece(&file, false);
    else if (family < 7)
        write_compass_piece(&file, true);
    else if (family < 9)
        write_robot(&file);
    else if (family < 10)
        write_domino(&file);
    else if (family < 12)
        write_leaper(&file);
    else
        write_wild(&file);
    if (worldly && chance(&file, ruled ? 60 : 40)) say_terrain_rules(&file);
    if (ruled) say_other_rules(&file);
    gm_status status = gm_piece_parse(file.text, file.length, NULL, piece, error);
    /* Random poses may look alike, or clash with those that symmetry makes. Nothing else may fail.
     */
    if (status != GM_OK && (family < 12 || !strstr(error->message, "pose"))) {
        fprintf(stderr, "%s%d:%d: %s\n", file.text, error->line, error->column, error->message);
        abort();
    }
    return status;
}

gm_piece *random_piece(dice *rolls, bool worldly) {
    static const char *const names[] = {"walker", "walker", "walker", "octile", "octile",
                                        "octile", "king",   "knight", "rook",   "rook",
                                        "bishop", "queen",  "domino", "domino", "log",
                                        "ice",    "roller", "robot",  "hex"};
    gm_piece *piece = NULL;
    gm_error error;
    bool named = dice_percent(rolls, 30);
    for (int tries = 0; tries < 1000; tries++) {
        gm_status status = named ? gm_piece_named(DICE_PICK(rolls, names), 0, NULL, &piece, &error)
                                 : parse_random_file(rolls, worldly, false, &piece, &error);
        if (status == GM_OK) return piece;
        if (named) break;
    }
    fprintf(stderr, "no random piece: %s\n", error.message);
    abort();
}

gm_piece *random_ruled_piece(dice *rolls) {
    for (;;) {
        gm_piece *piece = NULL;
        gm_error error;
        tallies all;
        if (dice_percent(rolls, 30))
            piece = random_recipe(rolls);
        else if (parse_random_file(rolls, true, true, &piece, &error) != GM_OK)
            continue;
        if (tallies_list(&all, piece)) return piece;
        gm_piece_free(piece);
    }
}

gm_piece *random_stepper(dice *rolls) {
    static const char *const diagonals[] = {"",
                                            " clear 1,0 0,1 cost sqrt2",
                                            " clear 1,0 0,1 cost sqrt2",
                                            " clear 1,0 0,1 cost sqrt2",
                                            " cost sqrt2",
                                            " clear 1,0 0,1",
                                            " clear 1,0 0,1 cost 1.5",
                                            " cost 1.4",
                                            " cost 2"};
    draft file = {.rolls = rolls};
    int side = dice_percent(rolls, 70) ? 1 : dice_between(rolls, 2, 4);
    say(&file, "piece stepper\nsymmetry all\npose square\n");
    for (int y = 0; y < side; y++) say(&file, "%.*s\n", side, "oooo");
    say(&file, "move step by 1,0\n");
    const char *diagonal = DICE_PICK(rolls, diagonals);
    if (side > 1 && dice_percent(rolls, 70))
        say(&file, "move diagonal by 1,1 clear %d,0 0,%d cost sqrt2\n", side, side);
    else if (dice_percent(rolls, 80))
        say(&file, "move diagonal by 1,1%s\n", diagonal);
    return parse_draft(&file);
}

static bool is_rider(const gm_piece *piece) {
    bool rides = false;
    const gm_move *move = NULL;
    for (size_t i = 0; (move = gm_piece_move(piece, i)); i++) {
        if (move->per_step || move->dz) return false;
        rides |=
            move->kind != GM_PLAIN && (!move->max_steps || move->max_steps > move->min_steps + 8);
    }
    return rides && !gm_piece_counter_count(piece) && !gm_piece_touch(piece, 0);
}

/* Its rides may begin or end a block away. */
static gm_piece *random_symmetric_rider(dice *rolls) {
    static const char *const steps[] = {"1,0", "1,0", "1,0", "1,1", "1,1", "2,1", "2,0"};
    static const int leasts[] = {1, 1, 1, 2, 3, 17, 64, 70};
    static const int spares[] = {8, 9, 20, 62, 63, 64, 65, 130, 5000};
    draft file = {.rolls = rolls, .range = random_range(rolls)};
    say(&file, "piece rider\nsymmetry %s\n", chance(&file, 70) ? "all" : "rotate");
    for (int moves = dice_between(rolls, 1, 2); moves > 0; moves--) {
        int least = DICE_PICK(rolls, leasts);
        say(&file, "move m%d by %s", moves, DICE_PICK(rolls, steps));
        say(&file, " ride %d..%d", least, least + DICE_PICK(rolls, spares));
        say_cost(&file, random_price(rolls, file.range));
        say(&file, "%s", chance(&file, 25) ? " per step" : "");
        say(&file, chance(&file, 15) ? " flat\n" : "\n");
    }
    if (chance(&file, 15)) say(&file, "move step by 1,0\n");
    return parse_draft(&file);
}

gm_piece *random_rider(dice *rolls, bool ruled) {
    if (!ruled && dice_percent(rolls, 60)) return random_symmetric_rider(rolls);
    for (;;) {
        gm_piece *piece = ruled ? random_ruled_piece(rolls) : random_piece(rolls, true);
        if (is_rider(piece)) return piece;
        gm_piece_free(piece);
    }
}

gm_piece *parse_draft(const draft *file) {
    gm_piece *piece = NULL;
    gm_error error;
    if (gm_piece_parse(file->text, file->length, NULL, &piece, &error) == GM_OK) return piece;
    fprintf(stderr, "%s%d:%d: %s\n", file->text, error.line, error.column, error.message);
    abort();
}
