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
     .cells = ".#../....", .note = "Tiled's -2,-1"},
    {MAP(LAYER("Walls", "1,1,1,1,1,1") LAYER("Collision", TILES)), .cells = WALLS,
     .note = "--wall-layer chooses"},
    {MAP("<layer name='Walls' offsetx='4'><data encoding='csv'>" TILES "</data></layer>"),
     .cells = WALLS, .note = "offset"},
    {MAP_WITH("orientation='hexagonal'", LAYER("Walls", TILES)), .cells = WALLS,
     .note = "hexagonal, with its odd rows"},
    {MAP_WITH("orientation='staggered'", LAYER("Walls", TILES)), .cells = WALLS,
     .note = "staggered"},

    {MAP(TILESET LAYER("A", "1,2,3,1,1,1") LAYER("B", "0,1,0,2,0,0")), .cells = WALLS},
    {MAP(TILESET LAYER("A", "1,2,3,1,1,1")), .options.wall_property = "deep", .cells = "..#/..."},
    {MAP(TILESET LAYER("A", "2,2,2,2,2,2") LAYER("B", "1,2,1,2,1,1")),
     .options = {.wall_property = "collides", .wall_layer = "B"}, .cells = WALLS},
    {MAP(TILESET LAYER("A", "4,2,1,2,1,1")), .cells = WALLS, .note = "some sides only"},
    {MAP(TILESET LAYER("Walls", "1,2,1,2,1,1")), .cells = WALLS, .note = "--wall-layer would"},
    {MAP(TILESET LAYER("Walls", "0,1,0,1,0,0")), .cells = WALLS},
    {MAP(TILESET LAYER("A", "1,1,1,1,1,1")), .cells = ".../..."},
    {MAP(TILESET LAYER("A", TILES) OBJECTS("name='Crates'", "<object gid='2'/>")), .cells = WALLS,
     .note = "'Crates' look solid"},
    {MAP(TILESET "<tileset firstgid='2' source='tiles.tsj'/>" LAYER("A", "2,3,1,3,2,2")),
     .cells = WALLS},
    {MAP("<tileset firstgid='1' source='lost.tsx'/>" LAYER("A", TILES)), .options.wall_layer = "A",
     .cells = WALLS},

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
     .options.wall_layer = "Solid", .cells = "#../...", .note = "1 other shapes"},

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

    {MAP(LAYER("Wallpaper", TILES) LAYER("No collision", TILES)),
     .refusal = "--wall-layer NAME (the layers: 'Wallpaper', 'No collision')"},
    {MAP(LAYER("Walls 1", TILES) LAYER("Walls 2", TILES)), .refusal = "choose with --wall-layer"},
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
    "{\"__identifier\": \"" name                                                                   \
    "\", \"__type\": \"IntGrid\", \"__cWid\": 2, \"__cHei\": 1, \"intGridCsv\": [" values "]}"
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
