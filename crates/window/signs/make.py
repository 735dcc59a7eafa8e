"""Draws signs.ttf: the stars and turning arrows that the text face lacks. It needs fontTools."""

from math import cos, radians, sin
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen


def point(degrees, radius, side=1):
    """A point round the middle of a glyph, clockwise from the top."""
    return round(550 + side * radius * sin(radians(degrees))), round(330 + radius * cos(radians(degrees)))


def star(radius):
    return [point(36 * corner, radius * (0.48 if corner % 2 else 1)) for corner in range(10)]


def turn(side):
    arc = range(70, 331, 20)
    head = [point(330, 540, side), point(385, 360, side), point(330, 140, side)]
    outline = [point(at, 400, side) for at in arc] + head + [point(at, 280, side) for at in reversed(arc)]
    return outline[::side]


SIGNS = {"★": [star(540)], "☆": [star(540), star(390)[::-1]], "↻": [turn(1)], "↺": [turn(-1)]}


def glyph(outlines):
    pen = TTGlyphPen(None)
    for first, *rest in outlines:
        pen.moveTo(first)
        for corner in rest:
            pen.lineTo(corner)
        pen.closePath()
    return pen.glyph()


names = {ord(sign): f"uni{ord(sign):04X}" for sign in SIGNS}
glyphs = {".notdef": glyph([])} | {names[ord(sign)]: glyph(outlines) for sign, outlines in SIGNS.items()}
font = FontBuilder(1000, isTTF=True)
font.setupGlyphOrder(list(glyphs))
font.setupCharacterMap(names)
font.setupGlyf(glyphs)
font.setupHorizontalMetrics({name: (1100, each.xMin) for name, each in glyphs.items()})
font.setupHorizontalHeader(ascent=932, descent=-189)
font.setupNameTable({"familyName": "Stackwell Signs", "styleName": "Regular"})
font.setupOS2(sTypoAscender=932, sTypoDescender=-189)
font.setupPost()
font.save(Path(__file__).with_name("signs.ttf"))
