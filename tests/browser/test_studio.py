"""A teacher in the studio, through Voilà."""

import io
import random

from openpyxl import load_workbook
from PIL import Image
from playwright.sync_api import expect


def test_a_teacher_edits_a_card_takes_it_to_excel_and_types_in_a_paper_game(notebook, axe, tmp_path):
    page = notebook("studio", lang="en")

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    def choose_file(button, name, content):
        (tmp_path / name).write_bytes(content)
        with page.expect_file_chooser() as chooser:
            press(button)
        chooser.value.set_files(tmp_path / name)

    page.get_by_label("Name", exact=True).fill("Class 2b")
    press("Make a copy")
    page.get_by_label("Title (English)").fill("")
    page.get_by_label("Title (English)").press_sequentially("<b>Tram</b>")
    expect(page.locator(".piece-preview .card-head")).to_have_text("<b>Tram</b>")
    expect(page.get_by_label("Title (English)")).to_be_focused()
    page.get_by_role("textbox", name="Euro").fill("7")
    expect(page.locator(".piece-preview .token").first).to_have_text("7")
    page.get_by_role("textbox", name="Time").press_sequentially(",5,")
    expect(page.locator(".preview [role=alert]")).to_contain_text("is not a number")

    # Over a megabyte, so that it travels in pieces.
    Image.frombytes("RGB", (700, 500), random.Random(1).randbytes(1_050_000)).save(photo := io.BytesIO(), "BMP")
    choose_file("Add your own picture", "tram.bmp", photo.getvalue())
    expect(page.locator(".piece-preview img")).to_be_visible()
    axe(page)

    press("Whole pack")
    with page.expect_download() as download:
        press("Download the workbook")
    book = load_workbook(io.BytesIO(download.value.path().read_bytes()))
    book["cards"]["D2"] = "−"
    book.save(edited := io.BytesIO())
    choose_file("Upload a pack", "edited.xlsx", edited.getvalue())
    expect(page.locator(".findings")).to_contain_text("is not a number")
    choose_file("Upload a pack", "film.xlsx", bytes(10_000_001))
    expect(page.locator(".banner")).to_contain_text("10 MB")
    choose_file("Upload a pack", "edited.xlsx", download.value.path().read_bytes())
    expect(page.locator(".findings")).to_contain_text("Saved as “edited”")
    expect(page.locator(".gallery.cards img")).to_have_count(1)

    press("Paper game")
    press("Start typing")
    page.get_by_label("Card bought, or event").select_option(label="1. <b>Tram</b>")
    press("Add the line")
    expect(page.locator(".chart").first).to_contain_text("<b>Tram</b>")
    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_label("Part of the studio").select_option(label="Print")
    expect(page.get_by_role("heading", name="Play with no devices")).to_be_in_viewport()
    axe(page)
