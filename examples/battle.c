/* Whole battles in a keep of two floors, between footmen, archers and ogres of 2x2 cells.
 *
 *     cc battle.c $(pkg-config --cflags --libs gridmove) -o battle && ./battle [BATTLES]
 *
 * The game has no search, sight test or cutting of paths. One query tells a unit how far it gets
 * this turn toward a spot from which it can strike, and another whom it can strike from there. */
#include <gridmove/gridmove.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 29, HEIGHT = 15, FLOORS = 2, ROOM = 7, FIGHTERS = 16, MOST_ROUNDS = 200 };
enum { FOOTMAN, ARCHER, OGRE, ROLES };

/* To the map a shut door is a wall, so it blocks sight. These pieces can walk through one. */
#define COMMON_RULES                                                                               \
    "symmetry all\n"                                                                               \
    "move up by 0,0,1 from U\n"                                                                    \
    "move down by 0,0,-1 from U\n"                                                                 \
    "move step by 1,0\n"                                                                           \
    "terrain D 2\n"

static const struct {
    const char *piece;
    int speed, reach, health, damage;
} roles[ROLES] = {
    [FOOTMAN] = {"piece footman\n" COMMON_RULES, 5, 1, 10, 3},
    [ARCHER] = {"piece archer\n" COMMON_RULES, 4, 5, 6, 2},
    /* Too wide for a door, it squeezes through the walls, slowly. */
    [OGRE] = {"piece ogre\npose big\n oo\n oo\nterrain any-wall 3\n" COMMON_RULES, 6, 1, 20, 5},
};

typedef struct fighter {
    int role, health;
    gm_unit unit;
} fighter;

typedef struct battle {
    unsigned dice;
    gm_piece *const *pieces;
    gm_map *map;
    gm_units *units;
    gm_planner *planners[ROLES];
    fighter fighters[FIGHTERS]; /* a fighter's index is its unit's id */
    int doors_opened;
} battle;

static gm_error error;

static void require(gm_status status) {
    if (status >= GM_OK) return;
    fprintf(stderr, "battle: %s\n", error.message);
    exit(1);
}

static int roll(battle *game, int sides) {
    game->dice = game->dice * 1103515245 + 12345;
    return (int)(game->dice >> 16) % sides;
}

/* Rooms with a door in each wall and a pillar or two, and a stair in two corners. */
static gm_map *make_floor(battle *game) {
    static const gm_kind kinds[128] = {['.'] = {.symbol = ".", .cost = 1},
                                       ['U'] = {.symbol = "U", .cost = 1},
                                       ['D'] = {.symbol = "D", .cost = GM_WALL},
                                       ['#'] = {.symbol = "#", .cost = GM_WALL}};
    uint8_t cells[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) cells[y][x] = x % ROOM && y % ROOM ? '.' : '#';
    for (int y = 0; y + ROOM < HEIGHT; y += ROOM) {
        for (int x = 0; x + ROOM < WIDTH; x += ROOM) {
            if (x) cells[y + 1 + roll(game, ROOM - 1)][x] = 'D';
            if (y) cells[y][x + 1 + roll(game, ROOM - 1)] = 'D';
            int pillar = roll(game, 4);
            cells[y + 3 + pillar / 2][x + 3 + pillar % 2] = '#';
        }
    }
    for (int i = 0; i < 4; i++)
        cells[1 + i / 2][1 + i % 2] = cells[HEIGHT - 2 - i / 2][WIDTH - 2 - i % 2] = 'U';
    gm_map *floor = NULL;
    require(
        gm_map_from_kinds(&cells[0][0], WIDTH, HEIGHT, WIDTH, kinds, 128, NULL, &floor, &error));
    return floor;
}

/* Each side has a floor, and each fighter a corner of a room. */
static void set_up(battle *game) {
    gm_map *floors[FLOORS];
    for (int z = 0; z < FLOORS; z++) floors[z] = make_floor(game);
    require(
        gm_map_from_layers((const gm_map *const *)floors, FLOORS, false, NULL, &game->map, &error));
    for (int z = 0; z < FLOORS; z++) gm_map_free(floors[z]);
    require(gm_units_new(game->map, NULL, &game->units, &error));
    for (int role = 0; role < ROLES; role++)
        require(gm_planner_new(game->map, game->pieces[role], NULL, &game->planners[role], &error));

    for (int id = 0; id < FIGHTERS; id++) {
        fighter *made = &game->fighters[id];
        int corner = roll(game, 4);
        made->role = roll(game, 5) / 2;
        made->health = roles[made->role].health;
        made->unit = gm_unit_defaults();
        made->unit.piece = game->pieces[made->role];
        made->unit.team = made->unit.layer = id % 2;
        made->unit.place =
            gm_at(id / 2 % 4 * ROOM + 1 + corner % 2 * 4, id / 8 * ROOM + 1 + corner / 2 * 4);
        require(gm_units_put(game->units, id, &made->unit, &error));
    }
}

/* Every cell that an enemy stands on. */
typedef struct targets {
    gm_place cells[4 * FIGHTERS];
    int32_t layers[4 * FIGHTERS];
    int owners[4 * FIGHTERS];
    size_t count;
} targets;

static void list_targets(const battle *game, int team, targets *list) {
    list->count = 0;
    for (int id = 0; id < FIGHTERS; id++) {
        const gm_unit *other = &game->fighters[id].unit;
        const gm_pose *body = gm_piece_pose(other->piece, 0);
        if (other->team == team || game->fighters[id].health <= 0) continue;
        for (size_t i = 0; i < body->cell_count; i++, list->count++) {
            list->cells[list->count] =
                gm_at(other->place.x + body->cells[i].x, other->place.y + body->cells[i].y);
            list->layers[list->count] = other->layer;
            list->owners[list->count] = id;
        }
    }
}

/* A door stays open once someone has been through. */
static void walk(battle *game, int id, const gm_plan *plan) {
    gm_unit *unit = &game->fighters[id].unit;
    for (size_t i = 1; i <= gm_plan_length(plan); i++) {
        gm_state state = gm_plan_state(plan, i);
        unit->place = state.place;
        unit->layer = state.layer;
        if (strcmp(gm_map_cell_in(game->map, state.place.x, state.place.y, state.layer).symbol,
                   "D") != 0)
            continue;
        gm_patch door = gm_patch_defaults();
        door.area = (gm_rect){state.place.x, state.place.y, 1, 1};
        door.layer = state.layer;
        door.kinds = &(gm_kind){.symbol = ".", .cost = 1};
        door.kind_count = 1;
        require(gm_map_paste(game->map, &door, &error));
        game->doors_opened++;
    }
    require(gm_units_put(game->units, id, unit, &error));
}

/* False if no enemy is left. */
static bool take_turn(battle *game, int id) {
    fighter *self = &game->fighters[id];
    gm_planner *planner = game->planners[self->role];
    targets enemies;
    list_targets(game, self->unit.team, &enemies);
    if (!enemies.count) return false;

    gm_query query = gm_query_between(&self->unit.place, enemies.cells);
    query.start_layers = &self->unit.layer;
    query.goal_layers = enemies.layers;
    query.goal_count = enemies.count;
    query.within = roles[self->role].reach;
    query.metric = GM_CHEBYSHEV;
    query.sight = true;
    query.units = game->units; /* Enemies block; friends may be crossed, but not stood on. */
    query.unit = id;
    query.advance = roles[self->role].speed;
    gm_plan *plan = NULL;
    require(gm_planner_solve(planner, &query, &plan, &error));
    if (plan) walk(game, id, plan);
    gm_plan_free(plan);

    double costs[4 * FIGHTERS];
    query.max_cost = 0;
    require(gm_planner_costs(planner, &query, costs, &error));
    size_t target = 0;
    while (target < enemies.count && costs[target] < 0) target++;
    if (target == enemies.count) return true;
    fighter *struck = &game->fighters[enemies.owners[target]];
    struck->health -= roles[self->role].damage;
    if (struck->health <= 0) require(gm_units_remove(game->units, enemies.owners[target], &error));
    return true;
}

/* The side that wins, or -1 if the battle never ends. */
static int fight(battle *game, int *rounds) {
    for (*rounds = 1; *rounds <= MOST_ROUNDS; ++*rounds)
        for (int id = 0; id < FIGHTERS; id++)
            if (game->fighters[id].health > 0 && !take_turn(game, id))
                return game->fighters[id].unit.team;
    return -1;
}

int main(int argc, char **argv) {
    long battles = argc > 1 ? strtol(argv[1], NULL, 10) : 1;
    gm_piece *pieces[ROLES];
    for (int role = 0; role < ROLES; role++)
        require(gm_piece_parse(roles[role].piece, strlen(roles[role].piece), NULL, &pieces[role],
                               &error));

    long finished = 0;
    for (long seed = 1; seed <= battles; seed++) {
        battle game = {.dice = (unsigned)seed, .pieces = pieces};
        int rounds = 0;
        set_up(&game);
        int winner = fight(&game, &rounds);
        if (winner >= 0)
            printf("Battle %ld: side %d wins in round %d; %d doors were opened\n", seed, winner,
                   rounds, game.doors_opened);
        finished += winner >= 0;
        for (int role = 0; role < ROLES; role++) gm_planner_free(game.planners[role]);
        gm_units_free(game.units);
        gm_map_free(game.map);
    }
    printf("%ld of %ld battles finished\n", finished, battles);
    for (int role = 0; role < ROLES; role++) gm_piece_free(pieces[role]);
    return finished < battles;
}
