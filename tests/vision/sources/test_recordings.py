import json
import tracemalloc
import zipfile

import cv2
import numpy as np
import pytest
from PIL import Image as Pillow

from kibitz_vision.errors import VisionError
from kibitz_vision.sources import FilmWriter, Frame, Paced, open_source, read_ahead


def grey(level, size=(48, 64)):
    return np.full((*size, 3), level, np.uint8)


def levels(source):
    return [round(frame.image.mean() / 10) * 10 for frame in source]


def test_a_folder_is_read_in_natural_order_past_damaged_and_foreign_files(tmp_path):
    for name, level in {"frame 10.png": 30, "Frame 2.JPG": 20, "frame 1.png": 10}.items():
        (tmp_path / name).write_bytes(cv2.imencode(".png", grey(level))[1].tobytes())
    for name in ("frame 3.jpg", "._frame 1.png", "notes.txt"):
        (tmp_path / name).write_bytes(b"")
    assert levels(open_source(tmp_path)) == [10, 20, 30]
    assert [frame.time for frame in open_source(tmp_path, fps=2)] == [0, 0.5, 1.5]


def test_a_folder_of_an_iphones_photos_is_read(tmp_path):
    for number, level in enumerate((40, 80)):
        Pillow.fromarray(grey(level)).save(tmp_path / f"IMG_{number}.HEIC")
    assert levels(open_source(tmp_path)) == [40, 80]


def test_a_video_keeps_its_own_times(tmp_path):
    path = tmp_path / "clip.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 5, (64, 48))
    for level in (40, 80, 120):
        writer.write(grey(level))
    writer.release()
    assert [frame.time for frame in open_source(path)] == pytest.approx([0, 0.2, 0.4])
    assert levels(read_ahead(open_source(path))) == levels(Paced(open_source(path), 1000)) == [40, 80, 120]


@pytest.mark.parametrize("content", [b"", b"not a video at all" * 100, b"PK\x03\x04 cut short"])
def test_a_damaged_recording_is_refused_by_name(tmp_path, content):
    path = tmp_path / "game.mp4"
    path.write_bytes(content)
    with pytest.raises(VisionError, match=r"game\.mp4: it is damaged"):
        open_source(path)


@pytest.mark.parametrize("kept", [0.87, 1])
def test_a_video_that_was_cut_short_says_so(tmp_path, kept):
    path, noise = tmp_path / "clip.avi", np.random.default_rng(0).integers(0, 255, (48, 64, 3), np.uint8)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (64, 48))
    for _ in range(200):
        writer.write(noise)
    writer.release()
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept)])
    video = open_source(path)
    assert len(list(video)) > 160
    assert video.cut_short == ("" if kept == 1 else "the recording breaks off at 0:17 of 0:20")


def test_a_folder_with_many_damaged_frames_says_so(tmp_path):
    for number in range(20):
        (tmp_path / f"{number}.png").write_bytes(cv2.imencode(".png", grey(9))[1].tobytes() * (number < 10))
    folder = open_source(tmp_path)
    assert len(list(folder)) == 10
    assert "10 of 20 images cannot be read" in folder.cut_short


@pytest.mark.parametrize("side", [8000, 11000, 14200])
def test_an_oversized_frame_is_refused_before_it_is_decoded(tmp_path, monkeypatch, side):
    jpeg = cv2.imencode(".jpg", grey(9))[1].tobytes()
    (tmp_path / "1.jpg").write_bytes(jpeg.replace((48).to_bytes(2) + (64).to_bytes(2), side.to_bytes(2) * 2))
    monkeypatch.delattr(cv2, "imdecode")
    with pytest.raises(VisionError, match=r"1\.jpg: a frame has more than 52 megapixels"):
        list(open_source(tmp_path))


def test_what_is_missing_or_empty_is_named(tmp_path):
    with pytest.raises(VisionError, match=r"cannot open .*nowhere\.mp4"):
        open_source(tmp_path / "nowhere.mp4")
    with pytest.raises(VisionError, match="no images in"):
        open_source(tmp_path)
    (tmp_path / "1.jpg").write_bytes(b"junk")
    with pytest.raises(VisionError, match="none of the images"):
        list(open_source(tmp_path))


def test_a_film_stores_only_what_changed_and_plays_back_whole(tmp_path):
    moved = grey(100, (50, 70))
    moved[32:, 48:] = 220
    pictures = [grey(100, (50, 70)), grey(101, (50, 70)), moved, grey(30)]
    film = FilmWriter(tmp_path / "film.zip")
    for number, picture in enumerate(pictures):
        film.add(Frame(picture, number / 4))
    film.close()
    frames = list(open_source(tmp_path / "film.zip"))
    assert [frame.time for frame in frames] == [0, 0.25, 0.5, 0.75]
    assert all(
        cv2.absdiff(frame.image, picture).max() <= 3 for frame, picture in zip(frames, pictures, strict=True)
    )
    assert zipfile.ZipFile(tmp_path / "film.zip").namelist() == ["0.jpg", "2.jpg", "3.jpg", "film.json"]


def test_version_1_of_the_film_format_still_plays_and_a_newer_one_is_refused(tmp_path):
    def film(version):
        with zipfile.ZipFile(path := tmp_path / f"{version}.zip", "w") as archive:
            archive.writestr(
                "film.json", json.dumps({"version": version, "frames": [[0, None, None], [1], [2, 32, 0]]})
            )
            archive.writestr("0.jpg", cv2.imencode(".jpg", grey(20))[1].tobytes())
            archive.writestr("2.jpg", cv2.imencode(".jpg", grey(100, (48, 32)))[1].tobytes())
        return path

    assert levels(open_source(film(1))) == [20, 20, 60]
    with pytest.raises(VisionError, match="newer Kibitz"):
        open_source(film(2))


@pytest.mark.parametrize("method", [zipfile.ZIP_BZIP2, zipfile.ZIP_DEFLATED])
def test_a_film_that_understates_its_size_is_refused_without_being_unpacked(tmp_path, method):
    with zipfile.ZipFile(tmp_path / "film.zip", "w", method) as archive:
        with archive.open("film.json", "w") as index:
            for _megabyte in range(10):
                index.write(bytes(1 << 20))
        archive.getinfo("film.json").file_size = 100
    tracemalloc.start()
    try:
        with pytest.raises(VisionError, match="damaged"):
            open_source(tmp_path / "film.zip")
        assert tracemalloc.get_traced_memory()[1] < 5 << 20
    finally:
        tracemalloc.stop()
