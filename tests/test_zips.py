import io
import struct
import tracemalloc
import zipfile

import pytest

from storydec.packs import BadPack, read_pack
from storydec.zips import BadZip, ZipTooLarge, unzip


def packed(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file


def test_only_the_files_wanted_count_towards_the_limit():
    file = packed({"Klasa\\": b"", "Klasa\\a.csv": b"12", "b.csv": b"345", "photo.png": bytes(100)})
    assert unzip(file, 5, lambda name: name.endswith(".csv")) == {"Klasa/a.csv": b"12", "b.csv": b"345"}
    with pytest.raises(ZipTooLarge):
        unzip(file, 104)


def test_an_archive_damaged_at_any_byte_is_read_whole_or_refused():
    whole = packed({"żółw.csv": b"id,euro\n" * 20}).getvalue()
    refused = 0
    for at in range(len(whole)):
        try:
            files = unzip(io.BytesIO(whole[:at] + b"\xff" + whole[at + 1 :]), 1000)
        except (BadZip, ZipTooLarge):
            refused += 1
        else:
            assert set(files.values()) <= {b"id,euro\n" * 20}
    assert refused


def test_a_method_that_cannot_be_bounded_is_refused():
    with pytest.raises(BadZip):
        unzip(packed({"a.csv": b"12"}, zipfile.ZIP_BZIP2), 5)


def test_a_workbook_that_understates_its_size_is_never_unpacked():
    data = bytearray(packed({"[Content_Types].xml": bytes(30_000_000)}).getvalue())
    struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 10)
    with pytest.raises(BadPack):
        read_pack({"a.xlsx": b"PK\x03\x04"}, "a")  # Loads openpyxl before memory is counted.
    tracemalloc.start()
    try:
        with pytest.raises(BadPack):
            read_pack({"a.xlsx": bytes(data)}, "a")
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
