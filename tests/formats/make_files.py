"""Writes the binary files of files/, from each format's description and with no image library.

Unless a name says otherwise, each holds BOARD. So do grey.jpg and progressive.jpg, which libjpeg
saved at quality 100.
"""

import struct
import zlib
from pathlib import Path

BOARD = [[0, 0, 0, 1, 0], [0, 1, 0, 1, 0], [0, 1, 0, 0, 0]]
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
ADAM7 += [(0, 1, 1, 2)]


def paint(free, wall):
    return [[wall if cell else free for cell in row] for row in BOARD]


def packed(samples, bits):
    text = "".join(f"{sample:0{bits}b}" for sample in samples)
    return bytes(int(text[i : i + 8].ljust(8, "0"), 2) for i in range(0, len(text), 8))


def chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def png(rows, bits, colour, extra=b"", interlaced=False, size=None):
    lines = [
        row[x::dx]
        for x, y, dx, dy in (ADAM7 if interlaced else [(0, 0, 1, 1)])
        for row in rows[y::dy]
    ]
    raw = b"".join(b"\0" + packed(sum(line, ()), bits) for line in lines if line)
    size = size or (len(rows[0]), len(rows))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", *size, bits, colour, 0, 0, interlaced))
    pixels = chunk(b"IDAT", zlib.compress(raw))
    return b"\x89PNG\r\n\x1a\n" + header + extra + pixels + chunk(b"IEND", b"")


def bmp(pixels, bits, table=b"", packing=0, size=(5, 3), header=40):
    if header == 12:
        info = struct.pack("<IHHHH", 12, *size, 1, bits)
    else:
        colours = len(table) // 4 if bits <= 8 else 0
        info = struct.pack("<IiiHHI12xI4x", header, *size, 1, bits, packing, colours)
    start = 14 + len(info + table)
    return b"BM" + struct.pack("<I4xI", start + len(pixels), start) + info + table + pixels


def upward(lines):
    return b"".join(line + bytes(-len(line) % 4) for line in reversed(list(lines)))


def npy(descr, body, shape=(3, 5), by_columns=False, version=1):
    header = f"{{'descr': '{descr}', 'fortran_order': {by_columns}, 'shape': {shape}, }}\n".encode()
    length = struct.pack("<H" if version == 1 else "<I", len(header))
    return b"\x93NUMPY" + bytes([version, 0]) + length + header + body


def flat(rows):
    return [cell for row in rows for cell in row]


def joined(free, wall):
    return [b"".join(row) for row in paint(free, wall)]


FOLDER = Path(__file__).parent / "files"
JPEG = (FOLDER / "grey.jpg").read_bytes()
CELLS = flat(BOARD)
WHITE_BLACK = b"\xff\xff\xff\0" + bytes(4)
FILES = {
    "grey.png": png(paint((128,), (127,)), 8, 0),
    "one-bit.png": png(paint((1,), (0,)), 1, 0),
    "deep.png": png(paint((0xF000,), (0x00FF,)), 16, 0),
    "colour.png": png(paint((0, 255, 0), (255, 0, 255)), 8, 2),
    "interlaced.png": png(paint((255, 255, 255), (0, 0, 0)), 8, 2, interlaced=True),
    "alpha.png": png(paint((0, 0, 0, 0), (0, 0, 0, 255)), 8, 6),
    "palette.png": png(paint((0,), (1,)), 2, 3, chunk(b"PLTE", bytes(6)) + chunk(b"tRNS", b"\0")),
    "boastful.png": png([[(0,)]], 8, 0, size=(30000, 30000)),
    "shades-alpha.png": png([[(255, 255), (255, 254), (0, 255), (153, 255)]], 8, 4),
    "heights.png": png([[(40000,), (1,)]], 16, 0),
    "boastful.jpg": JPEG.replace(struct.pack(">2H", 3, 5), struct.pack(">2H", 30000, 30000)),
    "cut.jpg": JPEG[:-20],
    "shades.pgm": b"P5 7 1 255\n" + bytes([255, 205, 204, 153, 102, 50, 0]),
    "raw.pbm": b"P4\n5 3\n" + b"".join(packed(row, 1) for row in BOARD),
    "raw.pgm": b"P5\n# a comment\n5 3\n255\n" + bytes(flat(paint(254, 0))),
    "blank-first.pgm": b"P5 2 1 255\r\n\xff",
    "crlf.pgm": b"P5\r\n5 3\r\n255\r\n" + bytes(flat(paint(255, 10))),
    "deep.pgm": b"P5 5 3 1000\n" + b"".join(joined(b"\x03\0", b"\0\xff")),
    "raw.ppm": b"P6 5 3 255\n" + b"".join(joined(b"\0\xff\0", b"\xff\0\xff")),
    "one-bit.bmp": bmp(upward(packed(row, 1) for row in BOARD), 1, WHITE_BLACK),
    "four-bit.bmp": bmp(upward(packed(row, 4) for row in BOARD), 4, WHITE_BLACK),
    "core.bmp": bmp(upward(map(bytes, BOARD)), 8, b"\xff\xff\xff\0\0\0", header=12),
    "colour.bmp": bmp(upward(joined(b"\0\x80\xff", b"\xff\x80\0")), 24),
    "top-down.bmp": bmp(b"".join(joined(b"\xff\xff\xff\0", bytes(4))), 32, size=(5, -3)),
    "fields.bmp": bmp(
        upward(joined(b"\xe0\x07", b"\x1f\xf8")), 16, struct.pack("<3I", 0xF800, 0x7E0, 0x1F), 3
    ),
    "alpha.bmp": bmp(
        upward(joined(bytes(4), b"\0\0\0\xff")),
        32,
        struct.pack("<4I", 0xFF0000, 0xFF00, 0xFF, 0xFF000000),
        3,
        header=56,
    ),
    "runs-8.bmp": bmp(
        bytes.fromhex("0100 0101 0300 0000  0005 000100010000 0000  0002 0300 0101 0001"),
        8,
        WHITE_BLACK,
        1,
    ),
    "runs-4.bmp": bmp(
        bytes.fromhex("0301 0200 0000  0501 0000  0005 00010000 0001"), 4, WHITE_BLACK, 2
    ),
    "off-palette.bmp": bmp(upward(map(bytes, paint(0, 7))), 8, WHITE_BLACK),
    "boastful.bmp": bmp(bytes(16), 24, size=(30000, 30000)),
    "jpeg.bmp": bmp(bytes(16), 0, packing=4),
    "bool.npy": npy("|b1", bytes(CELLS)),
    "long.npy": npy("<i8", struct.pack("<15q", *CELLS), version=2),
    "columns.npy": npy(
        ">u2", struct.pack(">15H", *flat(zip(*BOARD, strict=True))), by_columns=True
    ),
    "letters.npy": npy("<U1", "".join(flat(paint("·", "█"))).encode("utf-32-le")),
    "signed.npy": npy("|i1", struct.pack("3b", -1, 0, -128), (1, 3)),
    "half.npy": npy("<f2", struct.pack("<3e", 0.5, 0, 3), (1, 3)),
    "single.npy": npy("<f4", struct.pack("<3f", 0.1, float("inf"), 3), (1, 3)),
    "double.npy": npy(">f8", struct.pack(">3d", 2.5, 0, float("nan")), (1, 3)),
    "cube.npy": npy("|u1", bytes([0, 1, 0, 0, 0, 0, 1, 1]), (2, 2, 2)),
    "cube-columns.npy": npy("|u1", bytes([0, 0, 0, 1, 1, 0, 0, 1]), (2, 2, 2), by_columns=True),
    "four.npy": npy("|u1", bytes(1), (1, 1, 1, 1)),
    "pickled.npy": npy("|O", bytes(15)),
    "boastful.npy": npy("<f8", bytes(8), (30000, 30000)),
    "utf-16.txt": "...#.\r\n.#.#.\r\n.#...\r\n".encode("utf-16"),
}

for name, content in FILES.items():
    (FOLDER / name).write_bytes(content)
