import base64
import csv
import io
import json
import random
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from PIL import Image

from storydec.errors import StoryDecError
from storydec.i18n import LANGUAGES
from storydec.packs import load_pack, pack_from_data, pack_to_data, pack_workbook, read_pack, write_pack
from storydec.packs.cells import tidy
from storydec.packs.photos import picture_from_image

SAMPLE = json.loads((Path(__file__).parent / "samples" / "storydec-pack-1.json").read_text(encoding="utf-8"))
AWKWARD = ["=1+1", "+48 600", "-", "@all", "'=x", "007", '<b>"a", b;c</b>', "two\nlines", "_x000A_", "2026-01-02"]


def titled(*titles, picture=""):
    pack = pack_from_data(SAMPLE)
    cards = [replace(pack.cards[0], id=f"c{n}", title={"de": t}, picture=picture) for n, t in enumerate(titles)]
    return replace(pack, cards=tuple(cards))


def photo(image, format, **options):
    image.save(saved := io.BytesIO(), format, **options)
    return saved.getvalue()


def test_the_first_stored_format_is_still_read_and_written():
    pack = pack_from_data(SAMPLE)
    assert (pack.card("tram").effects, pack.card("tram").highest) == ((0, 0, 1, 0, 2), -1)
    assert pack_to_data(pack) == SAMPLE
    with pytest.raises(StoryDecError, match="storydec-pack/2"):
        pack_from_data({**SAMPLE, "format": "storydec-pack/2"})


def test_awkward_texts_and_a_noisy_photo_survive_every_form(tmp_path):
    noise = Image.frombytes("RGB", (500, 400), random.Random(1).randbytes(600_000))
    pack = titled(*AWKWARD, picture=picture_from_image(photo(noise, "PNG")))
    assert pack_from_data(json.loads(json.dumps(pack_to_data(pack)))) == pack
    for path in (tmp_path / "Little Town", tmp_path / "Little Town.xlsx"):
        write_pack(pack, path)
        assert load_pack(path) == pack


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_workbook_in_any_language_reads_back_as_the_same_pack(language):
    for pack in (load_pack(), titled("Straßenbahn")):
        assert read_pack({"a.xlsx": pack_workbook(pack, language)}, pack.name) == (pack, ())


def test_a_polish_workbook_has_polish_headers_values_and_lists():
    sheet = load_workbook(io.BytesIO(pack_workbook(titled("Tramwaj"), "pl")))["Karty"]
    header, first = sheet.values
    assert (header[:3], first[1]) == (("Kod", "Rodzaj", "Obszar"), "Inwestycja")
    assert sheet.data_validations.dataValidation[0].formula1 == '"Inwestycja,Wolny wybór,Wydarzenie"'


def test_no_text_that_we_write_is_a_formula(tmp_path):
    pack = titled(*AWKWARD)
    cells = [cell for row in load_workbook(io.BytesIO(pack_workbook(pack)))["cards"] for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    write_pack(pack, tmp_path)
    with (tmp_path / "cards.csv").open(encoding="utf-8", newline="") as file:
        assert not [row for row in csv.DictReader(file) if row["title_de"][0] in "=+-@"]


@settings(max_examples=15)
@given(
    st.lists(
        st.text(st.characters(categories=("L", "N", "P", "S", "Zs")), max_size=30).map(tidy).filter(bool), min_size=1
    )
)
def test_any_title_comes_back_from_a_workbook(titles):
    pack = titled(*titles)
    assert read_pack({"a.xlsx": pack_workbook(pack)}, pack.name).pack == pack


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "A pupil's phone"})
    picture = picture_from_image(photo(Image.new("RGB", (2000, 1000), "red"), "JPEG", exif=exif))
    content = base64.b64decode(picture.partition(",")[2])
    assert Image.open(io.BytesIO(content)).size == (360, 720)
    assert b"phone" not in content


def test_what_is_not_a_picture_or_is_vast_is_refused():
    with pytest.raises(StoryDecError, match="not a picture"):
        picture_from_image(b"<svg onload='x'/>")
    with pytest.raises(StoryDecError, match="million pixels"):
        picture_from_image(photo(Image.new("1", (8000, 8000)), "PNG"))
