"""What is public must keep working, so a change to it should be deliberate."""

import importlib.metadata
import importlib.resources

import gridmove

MEMBERS = {
    "Field": "arrays cost costs index next picture plan shape",
    "Map": "add_fence add_link cell cell_at costs cover fences format from_costmap from_costs "
    "from_kinds from_layers from_walls goals heights inflate layout links load metres notes origin "
    "parse paste picture places remove_fence remove_links resolution rule sees set_cells shape "
    "starts wall_count walls wraps",
    "MapStack": "batch fields from_costs from_kinds from_walls shape",
    "Picture": "png save svg",
    "Piece": "footprint load parse picture",
    "Plan": "covered dense_path end index metres moves path picture places remaining start "
    "waypoints",
    "Planner": "batch check cost count field map matrix moves piece plans prepare range search "
    "solve traps why",
    "Search": "field solve",
    "Units": "at put remove",
}
OTHERS = (
    "FORMATS PIECES WALL BadInputError Batch BusyError CancelledError Counter Error FieldArrays "
    "IllegalPlanError InputWarning Kind Move Moves Place TooLargeError Traps judge_blocks "
    "judge_castle solve"
)


def public(owner):
    return {name for name in vars(owner) if not name.startswith("_")}


def test_the_public_names_are_these():
    assert public(gridmove) == set(gridmove.__all__) == {*MEMBERS, *OTHERS.split()}
    for name, members in MEMBERS.items():
        assert public(getattr(gridmove, name)) == set(members.split())


def test_the_package_is_typed_and_has_the_librarys_version():
    assert (importlib.resources.files("gridmove") / "py.typed").is_file()
    assert importlib.metadata.version("gridmove") == gridmove.__version__
