"""Writes the level and its tilesets in Tiled's formats."""

import base64
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mode
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from canvas import Canvas
from layers import BACKDROPS, FOREGROUND, Layer
from level import THINGS, Level, Spot
from palette import SKY
from plan import ROWS, Act
from tiles import COLUMNS, SIZE, Tile

VIEW = (384, 216)


@dataclass(frozen=True)
class Pictures:
    tiles: list[Tile]
    sheet: Canvas
    props: dict[str, Canvas]
    animations: dict[str, list[Canvas]]
    backdrop: dict[str, Canvas]


def add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def add_image(parent: Element, source: str, picture: Canvas) -> None:
    add(parent, "image", source=source, width=picture.width, height=picture.height)


def save(element: Element, path: Path) -> None:
    indent(element, " ")
    path.write_bytes(b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(element, "unicode").encode() + b"\n")


def tileset(name: str, side: int, count: int, columns: int) -> Element:
    return add(Element(""), "tileset", version=1.8, name=name, tilewidth=side, tileheight=side, tilecount=count,
               columns=columns)


def add_outline(shape: Element, corners: tuple[tuple[int, int], ...]) -> None:
    xs, ys = (sorted(set(values)) for values in zip(*corners))
    if len(corners) == 4 and len(xs) == len(ys) == 2:
        shape.attrib |= {"x": str(xs[0]), "y": str(ys[0]), "width": str(xs[1] - xs[0]), "height": str(ys[1] - ys[0])}
    else:
        shape.attrib |= {"x": "0", "y": "0"}
        add(shape, "polygon", points=" ".join(f"{x},{y}" for x, y in corners))


def save_tiles(folder: Path, tiles: list[Tile], sheet: Canvas) -> int:
    """Returns how many tiles the sheet has room for."""
    count = COLUMNS * sheet.height // SIZE
    root = tileset("tiles", SIZE, count, COLUMNS)
    add_image(root, "tiles.png", sheet)
    for number, tile in enumerate(tiles):
        if tile.surface:
            shapes = add(add(root, "tile", id=number), "objectgroup", draworder="index")
            add_outline(add(shapes, "object", id=1, type=tile.surface), tile.outline)
        elif tile.frames:
            animation = add(add(root, "tile", id=number), "animation")
            for frame in range(tile.frames):
                add(animation, "frame", tileid=number + frame, duration=90 if "fall" in tile.name else 180)
    save(root, folder / "tiles.tsx")
    return count


def save_collection(path: Path, pictures: dict[str, tuple[str, Canvas]]) -> None:
    """A tileset of separate images. Each has a type, a file and its picture."""
    side = max(max(picture.width, picture.height) for _, picture in pictures.values())
    root = tileset(path.stem, side, len(pictures), 0)
    root.set("objectalignment", "bottom")
    for number, (kind, (source, picture)) in enumerate(pictures.items()):
        add_image(add(root, "tile", id=number, type=kind), source, picture)
    save(root, path)


def add_properties(element: Element, **values: float | str) -> None:
    """Those that are not empty. Text is a colour if it starts with #."""
    if any(values.values()):
        properties = add(element, "properties")
        for name, value in values.items():
            kind = "float" if not isinstance(value, str) else "color" if value.startswith("#") else "string"
            if value:
                add(properties, "property", name=name, type=kind, value=value)


def edge_colour(picture: Canvas, y: int) -> str:
    """The commonest colour of a row that has no holes."""
    row = [picture.get(x, y) for x in range(picture.width)]
    return "" if None in row else f"#ff{mode(row):06x}"


def add_backdrop(root: Element, name: str, act: Act, layers: Sequence[Layer], pictures: dict[str, Canvas]) -> None:
    """The game shows each group between its own two edges. Tiled cannot, so all but the first act's are hidden."""
    group = add(root, "group", name=name, visible=int(act.left == 0))
    add_properties(group, left=act.left, right=act.right)
    for layer in layers:
        picture = pictures[layer.name]
        top = ROWS * SIZE - max(VIEW[1], picture.height) + picture.top() - round(act.altitude * layer.parallax[1])
        element = add(group, "imagelayer", name=layer.name, offsetx=layer.at[0], offsety=top + layer.at[1],
                      parallaxx=layer.parallax[0], parallaxy=layer.parallax[1], repeatx=int(picture.wraps),
                      repeaty=int(layer.drift[1] != 0))
        add_properties(element, drift_right=layer.drift[0], drift_up=layer.drift[1], above=edge_colour(picture, 0),
                       below=edge_colour(picture, picture.height - 1))
        add_image(element, f"backdrop/{layer.name}.png", picture.trimmed())


def add_tile_layer(root: Element, name: str, columns: int, tiles: list[Tile],
                   tile_at: Callable[[int, int], str | None]) -> None:
    gids = {None: 0} | {tile.name: number + 1 for number, tile in enumerate(tiles)}
    cells = b"".join(gids[tile_at(x, y)].to_bytes(4, "little") for y in range(ROWS) for x in range(columns))
    layer = add(root, "layer", name=name, width=columns, height=ROWS)
    add(layer, "data", encoding="base64", compression="zlib").text = base64.b64encode(zlib.compress(cells, 9)).decode()


def add_objects(root: Element, name: str, spots: Iterable[Spot], first_gid: int,
                pictures: dict[str, tuple[str, Canvas]]) -> None:
    group = add(root, "objectgroup", name=name, draworder="index")
    for spot in spots:
        picture = pictures[spot.kind][1]
        element = add(group, "object", gid=first_gid + list(pictures).index(spot.kind), x=spot.x, y=spot.y,
                      width=picture.width, height=picture.height)
        add_properties(element, text=spot.text, travel_right=spot.travel[0], travel_up=spot.travel[1])


def number(root: Element, tags: tuple[str, ...], counter: str) -> None:
    elements = [element for element in root.iter() if element.tag in tags]
    for identifier, element in enumerate(elements, 1):
        element.attrib = {"id": str(identifier)} | element.attrib
    root.set(counter, str(len(elements) + 1))


def save_level(folder: Path, level: Level, pictures: Pictures) -> None:
    props = {name: (f"props/{name}.png", picture) for name, picture in pictures.props.items()}
    animations = {kind: "fox_idle" if kind == "hero" else kind for kind in THINGS.values()}
    things = {kind: (f"sprites/{name}_0.png", pictures.animations[name][0]) for kind, name in animations.items()}
    first_prop = save_tiles(folder, pictures.tiles, pictures.sheet) + 1
    first_thing = first_prop + len(props)
    save_collection(folder / "props.tsx", props)
    save_collection(folder / "things.tsx", things)

    root = add(Element(""), "map", version=1.8, orientation="orthogonal", renderorder="right-down", width=level.columns,
               height=ROWS, tilewidth=SIZE, tileheight=SIZE, infinite=0, parallaxoriginx=VIEW[0] // 2,
               parallaxoriginy=ROWS * SIZE - VIEW[1] // 2, backgroundcolor=f"#{SKY[0]:06x}")
    for name, first_gid in (("tiles", 1), ("props", first_prop), ("things", first_thing)):
        add(root, "tileset", firstgid=first_gid, source=f"{name}.tsx")
    for act in level.acts:
        add_backdrop(root, act.name, act, BACKDROPS[act.name], pictures.backdrop)
    add_tile_layer(root, "walls", level.columns, pictures.tiles, level.wall)
    add_objects(root, "scenery", level.props(), first_prop, props)
    add_objects(root, "things", level.things(), first_thing, things)
    add_tile_layer(root, "water", level.columns, pictures.tiles, level.water)
    add_tile_layer(root, "ground", level.columns, pictures.tiles, level.ground)
    add_backdrop(root, "foreground", level.acts[0], FOREGROUND, pictures.backdrop)
    route = add(add(root, "objectgroup", name="demo"), "object", name="route", x=0, y=0)
    add(route, "polyline", points=" ".join(f"{x},{y}" for x, y in level.route))
    number(root, ("group", "imagelayer", "layer", "objectgroup"), "nextlayerid")
    number(root, ("object",), "nextobjectid")
    save(root, folder / "level.tmx")
