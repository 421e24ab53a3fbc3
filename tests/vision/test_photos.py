import json
import shutil
import struct
import zlib
from importlib.resources import files

import numpy as np
import pytest
from PIL import Image

from kibitz.cli.main import main
from kibitz_vision.errors import VisionError
from kibitz_vision.recognition.labelled import labelled_photos
from kibitz_vision.sources.photos import open_photo


def read(capsys, *arguments):
    status = main(["read", "--json", *map(str, arguments)])
    printed = capsys.readouterr()
    return status, [json.loads(line) for line in printed.out.splitlines()], printed.err.splitlines()


def turned_by_exif(picture, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    picture.transpose(Image.Transpose.ROTATE_90).save(path, "JPEG", exif=exif)


SAVED = {
    "exif": turned_by_exif,
    "alpha": lambda picture, path: picture.convert("RGBA").save(path, "PNG"),
    "palette": lambda picture, path: picture.quantize().save(path, "PNG"),
    "cmyk": lambda picture, path: picture.convert("CMYK").save(path, "JPEG"),
    "webp": lambda picture, path: picture.save(path, "WEBP"),
    "50 megapixels": lambda picture, path: picture.resize((7100, 7100), 0).save(path, "JPEG"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_photo_as_phones_save_it_reads_like_a_clean_one(capsys, photos, tmp_path, way):
    path = tmp_path / "фото ✓ 1.jpg"
    with Image.open(photos / "red-6.jpg") as picture:
        SAVED[way](picture, path)
        scale = 7100 / picture.width if way == "50 megapixels" else 1
    status, (clean, saved), _ = read(capsys, photos / "red-6.jpg", path)
    assert (status, saved["file"], saved["top"], len(saved["cards"])) == (0, str(path), "red-6", 1)
    middles = [np.mean(answer["cards"][0]["outline"], axis=0) for answer in (clean, saved)]
    assert middles[1] / scale == pytest.approx(middles[0], abs=3)


@pytest.mark.parametrize("bits", [8, 16])
def test_a_grey_photo_keeps_its_value_and_claims_no_colour(capsys, photos, tmp_path, bits):
    with Image.open(photos / "red-6.jpg") as picture:
        grey = np.asarray(picture.convert("L"))
    Image.fromarray(grey.astype(np.uint16) * 257 if bits == 16 else grey).save(tmp_path / "grey.png")
    (card,) = read(capsys, tmp_path / "grey.png")[1][0]["cards"]
    assert card["card"] == "unknown"
    assert {other["card"] for other in card["runners_up"]} == {"red-6", "yellow-6", "green-6", "blue-6"}


def test_an_iphones_photo_opens_upright(tmp_path):
    picture, exif = Image.new("RGB", (96, 64), "red"), Image.Exif()
    picture.paste("blue", (0, 0, 48, 64))
    exif[0x0112] = 6
    picture.save(tmp_path / "card.heic", exif=exif.tobytes())
    image = open_photo(tmp_path / "card.heic").image
    assert (image.shape, image[10, 32].argmax(), image[80, 32].argmax()) == ((96, 64, 3), 0, 2)


def png_claiming(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + chunk(b"IDAT")
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"not a picture at all", "not a JPEG"),
        (b"\0\0\0\x18ftypheic" + bytes(40), "export it as JPEG"),
        (png_claiming(12_000, 12_000), "120 megapixels"),
        (png_claiming(90_000, 90_000), "120 megapixels"),
        (png_claiming(100, 100), "damaged"),
    ],
    ids=range(6),
)
def test_a_bad_image_gets_one_line_and_the_rest_are_read(capsys, photos, tmp_path, content, cause):
    (tmp_path / "bad.jpg").write_bytes(content)
    status, answers, errors = read(
        capsys, tmp_path / "bad.jpg", tmp_path / "gone.jpg", tmp_path, photos / "red-6.jpg"
    )
    assert (status, [answer["top"] for answer in answers], len(errors)) == (2, ["red-6"], 3)
    assert cause in errors[0]
    assert "gone.jpg" in errors[1]


def test_a_photo_cut_short_is_damaged(photos, tmp_path):
    (tmp_path / "half.jpg").write_bytes((photos / "red-6.jpg").read_bytes()[:6000])
    with pytest.raises(VisionError, match="damaged"):
        open_photo(tmp_path / "half.jpg")


@pytest.mark.parametrize(
    ("name", "content"), [("finder.onnx", None), ("card-reader.onnx", b"x"), ("manifest.json", b"[")]
)
def test_a_missing_or_damaged_model_gets_one_line(capsys, photos, tmp_path, monkeypatch, name, content):
    folder = shutil.copytree(str(files("kibitz_models")), tmp_path / "models")
    (folder / name).write_bytes(content) if content else (folder / name).unlink()
    monkeypatch.setenv("KIBITZ_MODELS", str(folder))
    status, answers, (error,) = read(capsys, photos / "red-6.jpg")
    assert (status, answers) == (2, [])
    assert name in error


def test_annotating_never_overwrites_a_photo(capsys, photos, tmp_path):
    photo = shutil.copy(photos / "red-6.jpg", tmp_path / "red-6.jpg")
    assert main(["read", str(photo), "--annotate", str(tmp_path)]) == 0
    assert capsys.readouterr().out.splitlines()[1].split()[::2] == ["red-6", "top"]
    assert photo.read_bytes() == (photos / "red-6.jpg").read_bytes()
    assert open_photo(tmp_path / "red-6.2.jpg").image.shape == open_photo(photo).image.shape


def test_check_scores_a_folder_and_names_the_misses(capsys, photos, tmp_path):
    shutil.copy(photos / "red-6.jpg", tmp_path / "Red 6 (2).JPG")
    assert main(["check", str(tmp_path)]) == 0
    shutil.copy(photos / "red-6.jpg", tmp_path / "red-9.jpg")
    capsys.readouterr()
    assert main(["check", str(tmp_path), "--json"]) == 1
    result = json.loads(capsys.readouterr().out)
    assert result["kinds"] == {"single": {"photos": 2, "exact": 0.5, "found": 0.5, "wrong": 0.5}}
    assert [(miss["missed"], miss["wrong"]) for miss in result["misses"]] == [(["red-9"], ["red-6"])]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_labels_as_spreadsheets_save_them(tmp_path, encoding, separator):
    text = "My photos\r\nFile,Cards\r\n\r\né.jpg, Red-5 blue-skip\r\n,\r\n".replace(",", separator)
    (tmp_path / "labels.csv").write_bytes(text.encode(encoding))
    assert [(p.path.name, p.cards) for p in labelled_photos(tmp_path)] == [("é.jpg", ("red-5", "blue-skip"))]


def test_names_are_labels_and_a_misspelt_one_gets_a_suggestion(tmp_path):
    for name in ("red-2+blue-4.jpg", "red +2.png", "pile-wild.3.jpg"):
        (tmp_path / name).touch()
    assert {photo.cards for photo in labelled_photos(tmp_path)} == {
        ("red-2", "blue-4"),
        ("red-draw-two",),
        ("wild",),
    }
    (tmp_path / "gren-5.jpg").touch()
    with pytest.raises(VisionError, match="did you mean green-5"):
        labelled_photos(tmp_path)
