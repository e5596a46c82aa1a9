"""Writes the level and its tilesets in Tiled's formats."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from canvas import Canvas
from level import ROWS, THINGS, Level, Spot
from palette import SKY
from tiles import COLUMNS, SIZE, WATER_FRAMES, Tile

# How fast each picture scrolls across and up, from back to front.
PARALLAX = {"sky": (0, 0), "sun": (0, 0.03), "clouds": (0.04, 0.04), "mountains": (0.07, 0.07), "hills": (0.16, 0.14),
            "far_forest": (0.32, 0.26), "near_forest": (0.55, 0.45), "reeds": (1.45, 1.3)}
SUN = (226, 58)  # From the top-left corner of the first view.
VIEW = (384, 216)


@dataclass(frozen=True)
class Pictures:
    tiles: list[Tile]
    sheet: Canvas
    props: dict[str, Canvas]
    clips: dict[str, list[Canvas]]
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
        elif tile.name == "water0":
            animation = add(add(root, "tile", id=number), "animation")
            for frame in range(WATER_FRAMES):
                add(animation, "frame", tileid=number + frame, duration=180)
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


def add_backdrop(root: Element, name: str, picture: Canvas) -> None:
    x, y = SUN if name == "sun" else (0, 0)
    layer = add(root, "imagelayer", name=name, offsetx=x, offsety=ROWS * SIZE - VIEW[1] + y + picture.top(),
                parallaxx=PARALLAX[name][0], parallaxy=PARALLAX[name][1], repeatx=int(picture.wraps))
    if name == "clouds":
        add(add(layer, "properties"), "property", name="drift", type="float", value=-2)
    add_image(layer, f"backdrop/{name}.png", picture.trimmed())


def add_tile_layer(root: Element, name: str, columns: int, tiles: list[Tile],
                   tile_at: Callable[[int, int], str | None]) -> None:
    gids = {None: 0} | {tile.name: number + 1 for number, tile in enumerate(tiles)}
    rows = (",".join(str(gids[tile_at(x, y)]) for x in range(columns)) for y in range(ROWS))
    layer = add(root, "layer", name=name, width=columns, height=ROWS)
    add(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"


def add_objects(root: Element, name: str, spots: Iterable[Spot], first_gid: int,
                pictures: dict[str, tuple[str, Canvas]]) -> None:
    group = add(root, "objectgroup", name=name, draworder="index")
    for spot in spots:
        picture = pictures[spot.kind][1]
        element = add(group, "object", gid=first_gid + list(pictures).index(spot.kind), x=spot.x, y=spot.y,
                      width=picture.width, height=picture.height)
        if spot.text:
            add(add(element, "properties"), "property", name="text").text = spot.text
        if spot.travel != (0, 0):
            properties = add(element, "properties")
            for key, value in zip(("travel_right", "travel_up"), spot.travel):
                add(properties, "property", name=key, type="float", value=value)


def number(root: Element, tags: tuple[str, ...], counter: str) -> None:
    elements = [element for element in root.iter() if element.tag in tags]
    for identifier, element in enumerate(elements, 1):
        element.attrib = {"id": str(identifier)} | element.attrib
    root.set(counter, str(len(elements) + 1))


def save_level(folder: Path, level: Level, pictures: Pictures) -> None:
    props = {name: (f"props/{name}.png", picture) for name, picture in pictures.props.items()}
    clips = {kind: "fox_idle" if kind == "hero" else kind for kind in (*THINGS.values(), "sign")}
    things = {kind: (f"sprites/{clip}_0.png", pictures.clips[clip][0]) for kind, clip in clips.items()}
    first_prop = save_tiles(folder, pictures.tiles, pictures.sheet) + 1
    first_thing = first_prop + len(props)
    save_collection(folder / "props.tsx", props)
    save_collection(folder / "things.tsx", things)

    root = add(Element(""), "map", version=1.8, orientation="orthogonal", renderorder="right-down", width=level.columns,
               height=ROWS, tilewidth=SIZE, tileheight=SIZE, infinite=0, parallaxoriginx=VIEW[0] // 2,
               parallaxoriginy=ROWS * SIZE - VIEW[1] // 2, backgroundcolor=f"#{SKY[0]:06x}")
    for name, first_gid in (("tiles", 1), ("props", first_prop), ("things", first_thing)):
        add(root, "tileset", firstgid=first_gid, source=f"{name}.tsx")
    for name in list(PARALLAX)[:-1]:
        add_backdrop(root, name, pictures.backdrop[name])
    add_objects(root, "scenery", level.props(), first_prop, props)
    add_objects(root, "things", level.things(), first_thing, things)
    add_tile_layer(root, "water", level.columns, pictures.tiles, level.water)
    add_tile_layer(root, "ground", level.columns, pictures.tiles, level.ground)
    add_backdrop(root, "reeds", pictures.backdrop["reeds"])
    number(root, ("imagelayer", "layer", "objectgroup"), "nextlayerid")
    number(root, ("object",), "nextobjectid")
    save(root, folder / "level.tmx")
