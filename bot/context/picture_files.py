"""An image from a user, made small enough to keep. Only a side process decodes one."""

import io

from PIL import Image, ImageOps

from grammar.errors import Refusal

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
# A phone's largest photograph, and as much as a WebP can be decoded under the cap on memory.
_MEGAPIXELS = 52
# The longest sides that are kept, in pixels.
_PORTRAIT, _BACKGROUND = 192, 1600


def _decoded(data: bytes, side: int) -> Image.Image:
    """Returns an image's first frame, upright. A JPEG is decoded no larger than `side` needs."""
    too_large = Refusal(f"A picture has at most {_MEGAPIXELS} megapixels. Save it smaller.")
    try:
        image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if image.width * image.height > _MEGAPIXELS * 10**6:
            raise too_large
        image.draft("RGB", (side, side))
        if image.mode == "I;16":
            # Converting would clip it to white.
            image = image.point(lambda level: level / 256)  # type: ignore[assignment]
        ImageOps.exif_transpose(image, in_place=True)
        return image.convert("RGBA" if image.has_transparency_data else "RGB")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal(
            "That file is not a whole PNG, JPEG, WebP, GIF or BMP picture. `!import` reads sheets."
        ) from None


def _encoded(image: Image.Image) -> bytes:
    """Returns the pixels alone, without a photograph's place and time."""
    image.save(file := io.BytesIO(), "WEBP", quality=75, method=2)
    return file.getvalue()


def small_portrait(data: bytes) -> bytes:
    """Returns a square of the image, from near the top of a tall one, where a face is."""
    return _encoded(ImageOps.fit(_decoded(data, _PORTRAIT), (_PORTRAIT, _PORTRAIT), centering=(0.5, 0.15)))


def small_background(data: bytes) -> tuple[bytes, float]:
    """Returns the whole image, and its width over its height."""
    image = _decoded(data, _BACKGROUND)
    shape = image.width / image.height
    image.thumbnail((_BACKGROUND, _BACKGROUND))
    return _encoded(image), shape


def check_kept(pictures: tuple[bytes, ...]) -> None:
    """Refuses an export's pictures unless each is such as the bot keeps, and so is safe to draw."""
    for data in pictures:
        if data[8:12] != b"WEBP" or max(_decoded(data, _BACKGROUND).size) > _BACKGROUND:
            raise Refusal("This export has been changed or damaged: it holds a picture of another kind.")
