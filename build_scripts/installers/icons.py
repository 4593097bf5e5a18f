"""The app's icon in each platform's format, drawn from the one SVG."""

import struct

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from build_scripts.installers.product import ART, ROOT

SOURCE = ROOT / "resources" / "icons" / "app.svg"
SIZES = (16, 24, 32, 48, 64, 128, 256)
_ICNS = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
_MAC_MARGIN = 0.056  # Icons in the Dock fill 824 of 1024 pixels.


def png(size: int, margin: float = 0) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    edge = size * margin
    side = size * (1 - 2 * margin)
    with QPainter(image) as painter:
        QSvgRenderer(str(SOURCE)).render(painter, QRectF(edge, edge, side, side))
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def ico() -> bytes:
    """Qt writes only one size to a file, so the containers are put together here."""
    images = [png(size) for size in SIZES]
    directory = struct.pack("<3H", 0, 1, len(images))
    offset = 6 + 16 * len(images)
    for size, image in zip(SIZES, images, strict=True):
        directory += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), offset)
        offset += len(image)
    return directory + b"".join(images)


def icns() -> bytes:
    def chunk(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    images = (chunk(kind, png(size, _MAC_MARGIN)) for kind, size in _ICNS.items())
    return chunk(b"icns", b"".join(images))


def write() -> None:
    ART.mkdir(parents=True, exist_ok=True)
    (ART / "app.ico").write_bytes(ico())
    (ART / "app.icns").write_bytes(icns())
