"""The files that are read together with a map."""

import json

from harness import CommandTest, column, command_line


def member(name, value, **more):
    return {"name": name, "type": "bool", "value": value} | more


def nested(name, type, value):
    return member(name, value, type="class", propertyType=type)


def project(**classes):
    types = [{"name": name, "type": "class", "members": own} for name, own in classes.items()]
    return json.dumps({"folders": ["."], "propertyTypes": types})


PROJECT = project(
    Rock=[member("collides", True)],
    Grass=[member("collides", False), member("solid", "", type="string")],
    Body=[member("solid", True)],
    Crate=[nested("body", "Body", {})],
    Ghost=[nested("body", "Body", {"solid": False})],
)

LEVEL = """<map tiledversion="1.10.2" width="9" height="1" tilewidth="8" tileheight="8">
 <tileset firstgid="1" name="t" tilewidth="8" tileheight="8">
  <tile id="0" type="Grass"/>
  <tile id="1" type="Rock"/>
  <tile id="2" type="Rock"><properties><property name="collides" value="false"/></properties></tile>
  <tile id="3"><properties><property name="b" type="class" propertytype="Body"/></properties></tile>
  <tile id="4"><properties><property name="collides" value="true"/></properties></tile>
 </tileset>
 <layer name="Ground"><data encoding="csv">1,2,3,4,5,0,0,0,0</data></layer>
 <layer name="Top" class="Rock"><data encoding="csv">0,0,0,0,0,0,0,0,6</data></layer>
 <objectgroup name="Things">
  <object type="Crate" x="40" y="0" width="8" height="8"/>
  <object type="Ghost" x="48" y="0" width="8" height="8"/>
 </objectgroup>
</map>"""


class TiledClasses(CommandTest):
    def read(self, options):
        done = self.execute(command_line(f"info - {options}"), LEVEL)
        return done.stdout.splitlines()[-1][1:].replace(" ", ""), done.stdout

    def test_a_project_gives_the_defaults_that_a_map_leaves_out(self):
        self.write("game.tiled-project", PROJECT)
        row, report = self.read("--project game.tiled-project")
        self.assertEqual(row, ".#.###..#")
        self.assertNotIn("note", report)
        row, _ = self.read("--project game.tiled-project --wall-property collides")
        self.assertEqual(row, ".#..#...#")

    def test_without_it_the_classes_are_named(self):
        row, report = self.read("")
        self.assertEqual(row, "....#....")
        self.assertRegex(report, "'Grass', 'Rock', 'Body', 'Crate', 'Ghost'.*--project")
        self.assert_refused("info - --wall-property solid", "--project", LEVEL)

    def test_another_games_project_gets_a_note(self):
        self.write("other", project(Tree=[member("solid", True)]))
        self.assertIn("has none of the classes", self.read("--project other")[1])
        self.assert_refused("info other", "is a Tiled project")

    def test_a_bad_project_is_refused(self):
        twice = {f"C{i}": [nested(n, f"C{i + 1}", {}) for n in "ab"] for i in range(40)}
        for content, pattern in (
            (LEVEL, "p.json: .*not a Tiled project"),
            (project(Rock=[nested("again", "Rock", {})]), "nest past the limit"),
            (project(Rock=[nested("c", "C0", {})], **twice), "pass the limit"),
        ):
            self.write("p.json", content)
            self.assert_refused("info - --project p.json", pattern, LEVEL)


class OwnHeights(CommandTest):
    def test_the_maps_own_file_is_known_by_any_path(self):
        hill = "10.5,1,nan\n"
        self.write("hill.csv", hill)
        (self.folder / "link.csv").symlink_to("hill.csv")
        for files in ("hill.csv ./hill.csv", "link.csv hill.csv", "- -"):
            arguments = "field {} --heights {} --from 0,0".format(*files.split())
            self.assertEqual(self.printed(arguments, hill), "0,1,-1\n")

    def test_an_equal_file_is_not_the_same_one(self):
        self.write("walls.txt", "010\n")
        self.write("heights.txt", "010\n")
        self.assertEqual(self.answer("info walls.txt --heights heights.txt")["walls"], 1)


class Columns(CommandTest):
    def test_a_layer_may_be_called_so_or_a_floor(self):
        self.write("house.txt", "..\n\n..\n")
        house = "house.txt --layers --link 1,0,0:1,0,1:5"
        for header in ("from_z,to_z", "from_layer,to_layer", "Start floor,Goal floor"):
            queries = f"from_x,from_y,to_x,to_y,{header}\n0,0,0,0,0,1\n"
            table = self.printed(f"batch {house} --queries -", queries)
            self.assertEqual(column(table, "cost"), ["7"])
        table = self.printed(f"matrix {house} --places -", "name,x,y,floor\na,0,0,0\nb,0,0,1\n")
        self.assertEqual(column(table, "b"), ["7", "0"])

    def test_the_header_may_say_metres(self):
        for places in (
            "name,x_m,y_m\na,-1,0\nb,1.5,0m\n",
            "Name;X (m);Y (m)\na;-1;0\nName;X (m);Y (m)\nb;1,5;0\n",
        ):
            table = self.printed("matrix examples/depot.yaml --places -", places)
            self.assertEqual(column(table, "b"), ["25", "0"])
        arguments = "matrix examples/depot.yaml --places -"
        self.assert_refused(arguments, "'n/a' is not a number", "name,x_m,y_m\na,n/a,0\n")

    def test_a_yaw_is_not_dropped_in_silence(self):
        arguments = command_line("batch examples/depot.yaml --piece robot --queries -")
        done = self.execute(arguments, "from_x,from_y,to_x,to_y,goal_yaw\n9,34,12,34,90\n")
        self.assertIn("'goal_yaw' is not read; name it 'to_pose'", done.stderr)
