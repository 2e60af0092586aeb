/* editor_samples.c: maps from Tiled and LDtk. */
#include "samples.h"

#define MAP_WITH(attributes, body)                                                                 \
    "<map width='3' height='2' tilewidth='8' tileheight='8' " attributes ">\n" body "</map>"
#define MAP(body) MAP_WITH("", body)
#define LAYER(name, tiles) "<layer name='" name "'><data encoding='csv'>" tiles "</data></layer>"
#define PACKED(method, text)                                                                       \
    MAP("<layer name='Walls'><data encoding='base64' compression='" method "'>\n " text            \
        "\n</data></layer>")
#define CHUNK(x, y, tiles) "<chunk x='" #x "' y='" #y "' width='2' height='1'>" tiles "</chunk>"
#define CHUNKS(name, chunks) "<layer name='" name "'><data encoding='csv'>" chunks "</data></layer>"
#define OBJECTS(attributes, objects) "<objectgroup " attributes ">" objects "</objectgroup>"
#define SOLID(objects) OBJECTS("name='Obstacles'", objects)
#define SAYS(name, value) "<properties><property name='" name "' value='" value "'/></properties>"
#define TRUE(name) SAYS(name, "true")
#define SET(tiles) "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'>" tiles "</tileset>"
#define TILE(id, body) "<tile id='" #id "'>" body "</tile>"
#define SHAPED(id, objects) TILE(id, OBJECTS("", objects))
#define FLOOR(name, tiles)                                                                         \
    "<layer>" SAYS("ge_charLayer", name) "<data encoding='csv'>" tiles "</data></layer>"
/* Two cells each way, and solid in its top-right one. */
#define TREE                                                                                       \
    "<tileset firstgid='1' tilewidth='16' tileheight='16'>" SHAPED(                                \
        0, "<object x='8' width='8' height='8'/>") "</tileset>"
#define TILESET "<tileset firstgid='1' source='tiles.tsx'/>"
#define JSON(tileset, layers)                                                                      \
    "{\"width\": 3, \"height\": 2, \"tilewidth\": 8, \"tileheight\": 8, \"tilesets\": [" tileset   \
    "],\n\"layers\": [" layers "]}"
#define JSON_LAYER(members) "{\"type\": \"tilelayer\", " members "}"
#define EIGHT(text) text text text text text text text text

/* The tiles 0, 2, 0 over 2 flipped, 0, and 0 with the bit that turns a hexagon. */
#define TILES "0,2,0,\n2147483650,0,268435456"
#define PLAIN "AAAAAAIAAAAAAAAAAgAAgAAAAAAAAAAQ"
#define ZLIB "eJxjYGBgYGKAACDdAGUKAAAE6ACV"
#define GZIP "H4sIAAAAAAACA2NgYGBgYoAAIN0AZQoAABgy1v4YAAAA"
#define ZSTD "KLUv/QRYwQAAAAAAAAIAAAAAAAAAAgAAgAAAAAAAAAAQFH9bWA=="
#define WALLS ".#./#.."

const sample tiled_samples[] = {
    {MAP(LAYER("Walls", TILES)), .format = "tiled", .cells = WALLS},
    {PACKED("", PLAIN), .cells = WALLS},
    {PACKED("zlib", ZLIB), .cells = WALLS},
    {PACKED("gzip", GZIP), .cells = WALLS},
    {PACKED("zstd", ZSTD), .cells = WALLS},
    {"<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>" MAP(
         "<layer name='collision'><data><tile/><tile gid='1'/><tile/><tile gid='1'/><tile "
         "gid='0'/><tile/></data></layer>"),
     .cells = WALLS},
    {MAP("<group name='g'><group><layer name='Rock' visible='0'><data encoding='csv'>" TILES
         "</data></layer></group></group>" LAYER("Sky", "1,1,1,1,1,1")),
     .options.wall_layer = "G", .cells = WALLS},
    {MAP_WITH("infinite='1'", CHUNKS("Walls", CHUNK(-2, -1, "0,1"))
                                  CHUNKS("Floor", CHUNK(0, 0, "1,1")) CHUNKS("Walls", "")),
     .cells = "##../#...", .note = "Tiled's -2,-1"},
    {MAP(LAYER("Walls 1", "0,0,1,0,0,0") LAYER("TreeCollision", TILES)), .cells = ".##/#..",
     .note = "'TreeCollision' counts as walls"},
    {MAP(LAYER("Walls", TILES) LAYER("Water", "1,0,0,0,0,0")
             OBJECTS("name='level'", "<object width='8' height='8'/>")),
     .cells = WALLS, .note = "nothing marks 'Water', 'level' as walls"},
    {MAP(LAYER("Walls", TILES)
             OBJECTS("", "<object name='blockers' type='event' width='8' height='8'/>")),
     .cells = WALLS},
    {MAP(LAYER("BG Wall", "1,1,1,1,1,1") LAYER("Obstacles", TILES)), .cells = WALLS,
     .note = "'BG Wall' is not taken"},
    {MAP(LAYER("BG Wall", TILES) LAYER("Collision", "0,0,0,0,0,0")), .cells = WALLS,
     .note = "nothing else marks walls"},
    {MAP("<group name='Collision'>" LAYER("Crates", TILES)
             LAYER("Not solid", "1,1,1,1,1,1") "</group>"),
     .cells = WALLS},
    {MAP("<layer name='A'>" TRUE("isSolid") "<data encoding='csv'>" TILES "</data></layer>"),
     .cells = WALLS},
    {MAP("<layer name='Walls'>" SAYS(
         "collides", "false") "<data encoding='csv'>1,1,1,1,1,1</data></layer>" LAYER("Solid",
                                                                                      TILES)),
     .cells = WALLS},
    {MAP(LAYER("A", TILES) LAYER("B", "0,0,1,0,0,0") LAYER("C", "1,1,1,1,1,1")),
     .options = {.wall_layer = "A", .wall_layers = LIST("b"), .wall_layer_count = 1},
     .cells = ".##/#.."},
    {MAP(LAYER("Collision", "1,2,1,2,1,1")), .cells = "###/###", .note = "makes every cell a wall"},
    {MAP("<imagelayer name='Collision'/>" LAYER("Walls", TILES)), .cells = WALLS,
     .note = "is an image"},
    {MAP("<layer name='Walls' offsetx='4'><data encoding='csv'>" TILES "</data></layer>"),
     .cells = WALLS, .note = "offset"},
    {MAP_WITH("orientation='hexagonal'", LAYER("Walls", TILES)), .cells = WALLS,
     .note = "hexagonal, with its odd rows"},
    {MAP_WITH("orientation='staggered'", LAYER("Walls", TILES)), .cells = WALLS,
     .note = "staggered"},

    {MAP(TILESET LAYER("A", "1,2,3,1,1,1") LAYER("B", "0,1,0,2,0,0")), .cells = WALLS},
    {MAP(TILESET LAYER("A", "1,2,3,1,1,1")), .options.wall_property = "deep", .cells = "..#/...",
     .note = "more walls in 'A'"},
    {MAP(TILESET LAYER("A", "2,2,2,2,2,2") LAYER("B", "1,2,1,2,1,1")),
     .options = {.wall_property = "collides", .wall_layer = "B"}, .cells = WALLS,
     .note = "more walls in 'A'"},
    {MAP(TILESET LAYER("A", "4,2,1,2,1,1")), .cells = WALLS, .note = "'collideUp' may mark walls"},
    {MAP(TILESET LAYER("Walls", "1,2,1,2,1,1")), .cells = "###/###",
     .note = "'collides' marks as open"},
    {MAP(TILESET LAYER("A", "1,1,1,1,1,1")), .cells = ".../...", .note = "is placed in this map"},
    {MAP(TILESET LAYER("A", TILES) OBJECTS(
         "name='Crates'",
         "<object gid='2' x='16' y='16' width='8' height='8'/><object gid='1' y='8'/>")),
     .cells = ".#./#.#"},
    {MAP(TILESET "<tileset firstgid='2' source='tiles.tsj'/>" LAYER("A", "2,3,1,3,2,2")),
     .cells = WALLS},
    {MAP("<tileset firstgid='1' source='lost.tsx'/>" LAYER("A", TILES)), .options.wall_layer = "A",
     .cells = WALLS, .note = "its marks and costs are not seen"},
    {MAP(TILESET LAYER("A", "1,2,3,1,1,1")),
     .options = {.wall_properties = LIST("deep", "collides"), .wall_property_count = 2},
     .cells = ".##/..."},
    {MAP(SET("") LAYER("A", "1,7,300,9,70000,8")), .options.wall_tiles = "300, 70000,t:7-8",
     .cells = "..#/###"},
    {MAP(SET("<tile id='0' type='water'/>" TILE(1, TRUE("solid"))) LAYER("A", "1,2,300,4,4,5")),
     .options.legend = "water=3,2=1.5,300=wall,5=goal", .cells = "[3][1.5]#/...", .marks = "G2,1"},
    {MAP(SET(TILE(1, SAYS("blocked", "")) "<tile id='2' class='Wall'/>") LAYER("A", "1,2,1,3,1,1")),
     .cells = WALLS},
    {MAP(SET(TILE(1, "<properties><property name='physics' type='class'>" TRUE(
                         "collision") "</property></properties>")) LAYER("A", TILES)),
     .cells = WALLS},
    {MAP(SET(TILE(0, TRUE("walkable"))) LAYER("A", "1,2,1,0,1,1")), .cells = WALLS},
    {MAP(SET(TILE(0, TRUE("walkable"))) LAYER("A", "2,1,1,1,1,1") LAYER("B", "1,2,0,2,0,0")),
     .cells = WALLS, .note = "lies on one that is"},
    {MAP(SET(TILE(0, TRUE("walkable")) TILE(1, SAYS("walkable", "0"))) LAYER("A", "1,2,3,2,1,1")),
     .cells = WALLS, .note = "neither"},
    {MAP(LAYER("Walkable", "1,0,1,0,1,1") LAYER("Art", "2,2,2,2,2,2")), .cells = WALLS},
    {MAP(SET(TILE(0, SAYS("kind", "wall"))) LAYER("A", "1,2,1,2,1,1")),
     .refusal = "'kind' may be what marks them"},

    {MAP(SET(SHAPED(1, "<object x='1' y='6' width='2' height='1'/>")) LAYER("A", TILES)),
     .cells = WALLS},
    {MAP(SET(SHAPED(1, "<object width='8' height='8'>" TRUE("isSensor") "</object>"))
             LAYER("A", TILES) LAYER("Walls", "0,0,1,0,0,0")),
     .cells = "..#/..."},
    {MAP(TREE LAYER("A", "0,0,0,1,0,0")), .cells = ".#./..."},
    {MAP(TREE LAYER("A", "0,0,0,2147483649,0,0")), .cells = "#../..."},
    {MAP(TREE LAYER("A", "0,0,0,1073741825,0,0")), .cells = ".../.#."},
    {MAP(TREE LAYER("A", "0,0,0,536870913,0,0")), .cells = ".../#.."},
    {MAP(TREE OBJECTS("", "<object gid='1' x='8' y='16'/>")), .cells = "..#/..."},
    {MAP(TREE OBJECTS("", "<object gid='1' x='0' y='0' rotation='90'/>")), .cells = ".../.#."},

    {MAP(SET(TILE(1, TRUE("ge_collide")) TILE(2, SAYS("ge_cost", "4")) TILE(
         3, SAYS("ge_cost", "0.5"))) LAYER("A", "1,2,3,0,4,3") LAYER("B", "0,0,4,0,0,0")),
     .cells = ".#[4]/#.[4]", .note = "no tile is a wall"},
    {MAP(SET(TILE(1, TRUE("ge_collide_down"))) LAYER("A", "1,2,1,1,1,1")), .cells = ".._./...",
     .note = "one-sided"},
    {MAP(SET(TILE(1, TRUE("ge_collide"))) FLOOR("low", "1,2,1,2,1,1") FLOOR("high", "0,0,2,1,1,1")),
     .cells = WALLS, .note = "--level chooses among 'low', 'high'"},
    {MAP(SET(TILE(1, TRUE("ge_collide"))) FLOOR("low", "1,2,1,2,1,1") FLOOR("high", "0,0,2,1,1,1")),
     .options.level = "high", .cells = "###/...", .note = "no tile"},

    {MAP(OBJECTS(
         "",
         "<object type='collision' x='5' y='0' width='15' height='5'/><object class='Collision' "
         "x='0' y='12' width='5' height='1'/><object type='door' width='24' height='16'/>")),
     .cells = WALLS},
    {MAP(OBJECTS("offsetx='8'",
                 "<object type='collision' x='8' width='16' height='8' rotation='90'/>")),
     .cells = ".#./.#."},
    {MAP(OBJECTS(
         "name='Solid'",
         "<object width='8' height='8'/><object width='99' height='99'><ellipse/></object>")),
     .options.wall_layer = "Solid", .cells = "#../..#"},
    {MAP(SOLID("<object x='14' width='4' height='16'/>")), .cells = "..#/..#"},
    {MAP(SOLID("<object x='9' y='1' width='1' height='1'/><object x='-8' width='8' height='16'/>")),
     .cells = ".#./..."},
    {MAP(SOLID("<object><polygon points='0,0 19,0 0,19'/></object>")), .cells = "##./#.."},
    {MAP(SOLID("<object><polygon points='0,0 8,0 8,5 24,5 24,6 0,6'/></object>")),
     .cells = "###/..."},
    {MAP(SOLID("<object x='9'><polyline points='0,0 0,10 15,10'/></object>")), .cells = ".#./.##"},
    {MAP(SOLID("<object><polyline points='0,16 0,0 24,0 24,16'/></object>")), .cells = ".../..."},
    {MAP(SOLID("<object width='24' height='8'><capsule/></object><object y='8' width='24' "
               "height='8'>" SAYS("solid", "false") "</object>")),
     .cells = "###/..."},
    {MAP(SOLID("<object name='wall' width='8' height='8'/><object name='player' x='8' width='8' "
               "height='8'/>")),
     .cells = "#../...", .marks = "player1,0", .note = "taken for a place"},
    {MAP_WITH("orientation='isometric'", SOLID("<object x='8' width='16' height='8'/>")),
     .cells = ".##/..."},
    {MAP_WITH(
         "orientation='hexagonal' hexsidelength='4'",
         SOLID("<object x='6' y='8' width='4' height='4'/><object name='Den' x='15' y='10'/>")),
     .cells = ".../#..", .marks = "Den1,1", .note = "hexagonal"},
    {MAP_WITH(
         "orientation='hexagonal' hexsidelength='4' staggeraxis='x' staggerindex='even'",
         SOLID("<object x='2' y='6' width='4' height='4'/><object name='Den' x='10' y='11'/>")),
     .cells = "#../...", .marks = "Den1,1", .note = "hex:even-columns"},
    {MAP(LAYER("Walls", TILES)
             OBJECTS("offsety='8'",
                     "<object name='Spawn Point' x='17' y='1'><point/></object><object name='Far' "
                     "x='99'><point/></object><object name='sign' width='8' height='8'/>")),
     .cells = WALLS, .marks = "Spawn Point2,1", .note = "'Far' is outside"},
    {MAP(TILESET OBJECTS(
         "", "<object template='kit/rock.tx' x='8'/><object template='kit/crate.tx' y='16'/>")),
     .files = {{"kit/rock.tx", "<template><object type='solid' width='8' height='8'/></template>"},
               {"kit/crate.tx", "<template><tileset firstgid='5' source='../tiles.tsx'/><object "
                                "gid='6' width='8' height='8'/></template>"}},
     .cells = WALLS},
    {MAP(LAYER("Walls", TILES) OBJECTS("", "<object template='lost.tx'/>")), .cells = WALLS,
     .note = "may be walls that are passed over"},
    {MAP(SOLID("<object template='t'/>")),
     .files = {{"t", "<template><object width='wide'/></template>"}},
     .refusal = "expected a number for 'width'"},
    {MAP(SOLID("<object><polygon points='0,0 8'/></object>")),
     .refusal = "expected a point as X,Y"},
    {MAP(SOLID("<object x='1e300' width='1'/>")), .refusal = "further than"},

    {JSON("", JSON_LAYER("\"name\": \"walls\", \"data\": [" TILES "]")), .format = "tiled",
     .cells = WALLS},
    {JSON("", "{\"type\": \"group\", \"layers\": [" JSON_LAYER(
                  "\"name\": \"walls\", \"encoding\": \"base64\", \"compression\": \"zlib\", "
                  "\"data\": \"" ZLIB "\"") "]}"),
     .cells = WALLS},
    {JSON("", JSON_LAYER("\"name\": \"walls\", \"chunks\": [{\"x\": -1, \"y\": 0, \"width\": 2, "
                         "\"height\": 1, \"data\": [0, 1]}]")),
     .cells = ".#", .note = "Tiled's -1,0"},
    {JSON("{\"firstgid\": 1, \"source\": \"tiles.tsx\"}", JSON_LAYER("\"data\": [" TILES "]")),
     .cells = WALLS},
    {JSON("{\"firstgid\": 1, \"tileproperties\": {\"1\": {\"solid\": true}}}",
          JSON_LAYER("\"data\": [" TILES "]")),
     .cells = WALLS},
    {JSON("", "{\"type\": \"objectgroup\", \"objects\": [{\"type\": \"collision\", \"x\": 7.5, "
              "\"y\": 0, \"width\": 8, \"height\": 8}]}"),
     .cells = ".#./..."},

    {JSON("", "{\"type\": \"objectgroup\", \"name\": \"collision\", \"objects\": [{\"x\": 0, "
              "\"y\": 0, \"point\": false, \"polygon\": [{\"x\": 0, \"y\": 0}, {\"x\": 19, \"y\": "
              "0}, {\"x\": 0, \"y\": 19}]}]}"),
     .cells = "##./#.."},
    {JSON("{\"firstgid\": 1, \"tiles\": {\"1\": {\"objectgroup\": {\"objects\": [{\"width\": 8, "
          "\"height\": 8}]}}}, \"tileproperties\": {\"1\": {\"sound\": \"thud\"}}}",
          JSON_LAYER("\"data\": [" TILES "]")),
     .cells = WALLS},

    {MAP(LAYER("Wallpaper", TILES) LAYER("No collision", TILES)),
     .refusal = "--wall-layer NAME (the layers: 'Wallpaper', 'No collision')"},
    {MAP(SET("")), .options.wall_tiles = "3-1", .refusal = "not '3-1'"},
    {MAP(SET("")), .options.wall_tiles = "u:1", .refusal = "no tileset 'u'; the tilesets: 't'"},
    {MAP(LAYER("A", TILES)), .options.wall_layer = "B", .refusal = "no 'B'; the layers: 'A'"},
    {MAP(TILESET), .options.wall_property = "hot", .refusal = "'collides', 'deep'"},
    {MAP("<tileset firstgid='1' source='lost.tsx'/>"), .refusal = "lost.tsx' is not there"},
    {MAP("<tileset firstgid='1' source='project.ldtk'/>"), .refusal = "not a Tiled tileset"},
    {MAP(LAYER("Walls", "1,2,3")), .refusal = "2:21: the data holds 3 tiles, not the 6"},
    {MAP(LAYER("Walls", "1,2,3,4,5,-6")), .refusal = "'-6' is not a tile's number"},
    {PACKED("", "AAAA"), .refusal = "fewer"},
    {PACKED("", "AA!A"), .refusal = "base64 is broken"},
    {PACKED("zlib", PLAIN), .refusal = "compressed data is broken"},
    {PACKED("zstd", PLAIN), .refusal = "compressed data is broken"},
    {PACKED("lzma", PLAIN), .refusal = "'lzma' is not"},
    {"<map width='2' height='2'><layer name='Walls'><data encoding='base64' "
     "compression='zlib'>" ZLIB "</data></layer></map>",
     .refusal = "more than the 4 tiles"},
    {"<map width='8000' height='8000'><layer name='Walls'><data encoding='base64' "
     "compression='zlib'>" ZLIB "</data></layer></map>",
     .refusal = "fewer than"},
    {MAP(CHUNKS("Walls", CHUNK(0, 0, "0,1") CHUNK(30000, 30000, "0,1"))), .refusal = "256 MiB",
     .too_large = true},
    {"<!DOCTYPE map [<!ENTITY a 'Walls'>]>" MAP(LAYER("&a;", TILES)), .refusal = "entity 'a'"},
    {"<!DOCTYPE map [<!ENTITY a SYSTEM 'tiles.tsx'>]>" MAP("&a;"), .refusal = "entity 'a'"},
    {"<!DOCTYPE map [<!ATTLIST layer name CDATA 'Walls'>]>" MAP(""), .refusal = "default"},
    {MAP("<layer>"), .refusal = "2:10: broken XML: mismatched tag"},
    {MAP(EIGHT(EIGHT("<group>"))), .refusal = "64 levels", .too_large = true},
    {JSON("", EIGHT(EIGHT("[")) EIGHT(EIGHT("]"))), .refusal = "64 levels", .too_large = true},
    {JSON("", "?"), .refusal = "2:12: broken JSON"},
    {"<?xml version='1.0'?><chart/>", .refusal = "not a Tiled map"},
    {.path = "tiles.tsx", .refusal = "give the map that uses it"},
    {0}};

#define GRID(name, values)                                                                         \
    "{\"__identifier\": \"" name "\", \"__type\": \"IntGrid\", \"__gridSize\": 8, \"__cWid\": 2, " \
    "\"__cHei\": 1, \"intGridCsv\": [" values "]}"
#define WORLD(layers)                                                                              \
    "{\"levels\": [], \"worlds\": [{\"levels\": [{\"identifier\": \"A\", \"layerInstances\": "     \
    "[" layers "]}]}]}"

const sample ldtk_samples[] = {
    {.path = "project.ldtk", .format = "ldtk", .cells = ".#/..", .note = "the first of 3 levels"},
    {.path = "project.ldtk",
     .options.wall_layer = "Ground",
     .cells = "##/#.",
     .note = "'rock', 'mud' are all walls"},
    {.path = "project.ldtk", .options = {.level = "Cave", .legend = "2=3"}, .cells = ".#[3]"},
    {.path = "project.ldtk", .options = {.level = "Cave", .legend = "mud=4"}, .cells = ".#[4]"},
    {.path = "levels/Cave.ldtkl", .cells = ".##"},
    {WORLD(GRID("Any", "0, 7")), .cells = ".#"},
    {WORLD(GRID("A", "0, 1") "," GRID("B", "2, 0")),
     .options = {.wall_layers = LIST("A", "B"), .wall_layer_count = 2, .legend = "2=5"},
     .cells = "[5]#"},
    {WORLD(GRID(
         "A",
         "0, 0") ", {\"entityInstances\": [{\"__identifier\": \"Door\", \"__grid\": [1, 0]}]}"),
     .cells = "..", .marks = "Door1,0"},
    {.path = "project.ldtk", .options.level = "Moon", .refusal = "'Yard', 'Cave', 'Lost'"},
    {.path = "project.ldtk", .options.level = "Lost", .refusal = "Lost.ldtkl' is not there"},
    {.path = "project.ldtk",
     .options.wall_layer = "Things",
     .refusal = "no IntGrid layer 'Things'"},
    {WORLD(GRID("A", "0, 1") "," GRID("B", "1, 0")),
     .refusal = "'A', 'B': choose with --wall-layer"},
    {WORLD(GRID("A", "0, 1, 0")), .refusal = "3 whole numbers for its 2x1"},
    {WORLD(""), .refusal = "no IntGrid layer"},
    {0}};
