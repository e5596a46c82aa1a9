"""Turns glyphs.txt into a BMFont: a page of white letters, and the text that describes it."""

from pathlib import Path

from canvas import Canvas

CELL = 10
COLUMNS = 16
ASCENT = 8
FIRST_JOINING = 0xFE70


def save(glyphs: Path, folder: Path) -> None:
    lines = [line.split() for line in glyphs.read_text(encoding="utf-8").splitlines() if line and line[0] != ";"]
    page = Canvas(COLUMNS * CELL, (len(lines) // COLUMNS + 1) * CELL)
    records = ["char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15"]
    for number, (name, top, *rows) in enumerate(lines):
        code = ord(name) if len(name) == 1 else int(name[2:], 16)
        left, upper, width = number % COLUMNS * CELL, number // COLUMNS * CELL, len(rows[0])
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                page.put(left + x, upper + y, 0xFFFFFF if mark == "#" else None)
        records.append(f"char id={code} x={left} y={upper} width={width} height={len(rows)} xoffset=0 "
                       f"yoffset={int(top) + ASCENT - 7} xadvance={width + (code < FIRST_JOINING)} page=0 chnl=15")
    header = [f'info face="Fox Hill" size={CELL} unicode=1 smooth=0',
              f"common lineHeight=11 base={ASCENT} scaleW={page.width} scaleH={page.height} pages=1 packed=0",
              'page id=0 file="font.png"', f"chars count={len(records)}"]
    page.save(folder / "font.png")
    (folder / "font.fnt").write_bytes("\n".join(header + records + [""]).encode())
