"""A photo or a drawing, made small enough to live inside a pack."""

import base64
import io
import warnings

from PIL import Image, ImageOps

from storydec.errors import StoryDecError
from storydec.packs import limits

MOST_PIXELS = 60_000_000
_ATTEMPTS = ((720, 75), (720, 50), (540, 50), (400, 45), (280, 40), (140, 30))
"""Longest sides and qualities, from the best down to one at which even noise fits."""


def picture_from_image(content: bytes) -> str:
    """A data URI for a `picture` cell. It is drawn anew, so a photo's place and time are left behind."""
    image = _opened(content)
    for side, quality in _ATTEMPTS:
        image.thumbnail((side, side))
        image.save(saved := io.BytesIO(), "WEBP", quality=quality, alpha_quality=quality)
        picture = "data:image/webp;base64," + base64.b64encode(saved.getvalue()).decode()
        if len(picture) <= limits.PICTURE_LENGTH:
            return picture
    raise StoryDecError("packs.not_image")


def _opened(content: bytes) -> Image.Image:
    too_large = StoryDecError("packs.image_too_large", most=MOST_PIXELS // 1_000_000)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(content), formats=("JPEG", "PNG", "WEBP", "GIF", "BMP"))
        image.draft("RGB", (1500, 1500))  # A JPEG can be decoded at a fraction of its size.
        if image.width * image.height > MOST_PIXELS:
            raise too_large
        upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise StoryDecError("packs.not_image") from None
    upright.info.clear()
    return upright
