"""Pictures, which a notebook shows by itself."""

from __future__ import annotations

import os
import pathlib
import uuid
from typing import NamedTuple, TypeAlias

from . import _native, _turns
from ._errors import BadInputError
from ._frame import Frame
from ._history import Version
from ._packed import Query
from ._places import BARE, EVERY_LAYER, Area, Places, pack, read_area, read_layer

Path: TypeAlias = str | os.PathLike[str]


class Scene(NamedTuple):
    """What a result was made from, and what its picture shows."""

    map: Version | None = None
    piece: _native.PieceHandle | None = None
    query: Query = Query()
    plan: _native.PlanHandle | None = None
    field: _native.FieldHandle | None = None
    field_pose: int = BARE
    waypoints: bytes = b""
    is_repeatable: bool = True  # false if the map changed during the search


_NO_FRAME = Frame(0, 0, 0, 0, 0)


class Picture:
    """A drawing, from the `picture` method of a map, piece, plan or field."""

    def __init__(
        self,
        scene: Scene,
        frame: Frame = _NO_FRAME,
        *,
        obstacles: Places | None = None,
        title: str | None = None,
        area: Area | None = None,
        layer: int | None = None,
        animate: bool = False,
    ) -> None:
        shape = frame.shape
        self._scene = scene
        self._frame = frame
        self._obstacles = pack(obstacles, shape, "wall")
        self._area = (0, 0, 0, 0) if area is None else read_area(area, shape[-2:])[0]
        self._layer = EVERY_LAYER if layer is None else read_layer(layer, shape)
        self._title = title
        self._animate = animate

    def _draw(self, png: bool) -> bytes:
        scene = self._scene
        pin = _turns.pin(scene.map.history.handle) if scene.map else None
        try:
            return _native.draw(
                (scene.map.handle() if scene.map else None, scene.piece, scene.plan, scene.field),
                scene.query.with_own_units(),
                self._frame,
                scene.field_pose,
                *self._obstacles,
                scene.waypoints,
                self._title,
                self._area,
                self._layer,
                self._animate,
                png,
            )
        finally:
            del pin  # a traceback would keep it

    def svg(self) -> str:
        """The text of an SVG file."""
        return self._draw(png=False).decode()

    def png(self) -> bytes:
        """The bytes of a PNG file, if the package was built with libpng and FreeType."""
        return self._draw(png=True)

    def save(self, path: Path) -> None:
        """Writes a .svg or .png file, whole or not at all."""
        target = pathlib.Path(path)
        if target.suffix.lower() not in (".svg", ".png"):
            raise BadInputError(f"{target}: a picture's name must end in .svg or .png")
        content = self._draw(png=target.suffix.lower() == ".png")
        target = target.resolve()
        draft = target.with_name(f".{uuid.uuid4().hex}.part")
        try:
            draft.write_bytes(content)
            draft.replace(target)
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        finally:
            draft.unlink(missing_ok=True)

    def _repr_svg_(self) -> str:
        return self.svg()
