"""How large a pack may be. Each limit is far above what a class makes."""

from storydec.files import MEGABYTE

FILE_BYTES = 10 * MEGABYTE
"""All of a pack's files together."""
UNPACKED_BYTES = 25 * MEGABYTE
"""What a workbook, which is a zip archive, may unpack to."""
FILES = 30
"""Files in a folder, and sheets in a workbook."""
ROWS = 5_000
CELLS = 500_000
COLUMNS = 100

ID_LENGTH = 80
TITLE_LENGTH = 200
TEXT_LENGTH = 2_000
PICTURE_LENGTH = 32_000
"""A picture must fit in one cell of a workbook, and Excel's hold 32,767 characters."""
ALL_PICTURES_LENGTH = 5 * MEGABYTE

SPACES = 50
TOKENS = 50
STEPS = 50
