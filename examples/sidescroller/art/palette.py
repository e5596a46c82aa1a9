"""Every colour in the game, as 0xRRGGBB. Ramps run from dark to light, and the light comes from the upper right."""

INK = 0x221A30
SKY = (0x2E2C62, 0x47397C, 0x6B4790, 0x985698, 0xC66C96, 0xEA8C8C, 0xF8B088, 0xFDD59E)
CREAM = 0xFFF4D8
HAZE = (0x1F2A4C, 0x2B3C66, 0x3C4C7E, 0x53558F, 0x6F609E, 0x8E6DA8, 0xB480AA, 0xD898A6)
LEAF = (0x1C4048, 0x276655, 0x3F9658, 0x80C457, 0xD2E672)
EARTH = (0x2D1F36, 0x40283D, 0x613846, 0x8B5148, 0xB97650, 0xE2A66A)
STONE = (0x3A3454, 0x595072, 0x827696, 0xB4A2B4, 0xE4CEC6)
FIRE = (0x6E2440, 0xB03A3C, 0xE8622E, 0xFF9A3C, 0xFFD45A)
WATER = (0x1B3A68, 0x1E6090, 0x2496A8, 0x4CD8CC)

# The letters that pictures are typed in. A full stop is transparent.
LETTERS = {
    "k": INK, "w": CREAM, "c": STONE[4], "s": STONE[3], "S": STONE[2], "t": STONE[1], "T": STONE[0],
    "m": FIRE[0], "r": FIRE[1], "o": FIRE[2], "O": FIRE[3], "y": FIRE[4],
    "f": LEAF[1], "g": LEAF[2], "G": LEAF[3], "l": LEAF[4],
    "d": EARTH[1], "D": EARTH[2], "b": EARTH[3], "B": EARTH[4], "n": EARTH[5],
    "a": WATER[2], "A": WATER[3], "v": SKY[1], "V": SKY[2], "u": SKY[3], "U": SKY[4], "p": SKY[5],
}
