"""A camera that shows whatever the test lays out, and a recogniser that is told the answer."""

import threading
import time

import cv2
import numpy as np
from tests.ui.driver import Tablet

from kibitz.presenter.host import CameraChoice
from kibitz.ui.art.cards import card_face
from kibitz_vision.errors import VisionError
from kibitz_vision.sightings import Reading, Sighting
from kibitz_vision.sources import LiveSource


class Scene:
    def __init__(self):
        self.plugged_in, self._frames, self._readings = True, 0, []
        self.lay()
        self.tablet = Tablet(
            [CameraChoice("0", "Front camera")], lambda _: LiveSource("camera", self._connect)
        )

    def lay(self, *cards, runners_up=()):
        picture, sightings = np.full((480, 800, 3), (96, 132, 170), np.uint8), []
        for place, name in enumerate(cards):
            x, y = 40 + place % 6 * 120, 60 + place // 6 * 180
            face = np.asarray(card_face(name, 100))
            np.copyto(picture[y : y + 148, x : x + 100], face[..., 2::-1], where=face[..., 3:] > 127)
            outline = (x, y), (x + 100, y), (x + 100, y + 148), (x, y + 148)
            sightings.append(Sighting(name, 0.99, outline, tuple((other, 0.01) for other in runners_up)))
        picture[0, 0] = 2 * len(self._readings)  # so that an older frame gets its own answer
        self._readings.append(Reading(tuple(sightings)))
        self._picture = picture

    def _connect(self):
        if not self.plugged_in:
            raise VisionError("the camera is unplugged")
        return self

    def read(self):
        time.sleep(0.1)
        self._connect()
        self._frames += 1
        return cv2.add(self._picture, (self._frames % 2,) * 4)  # or it would pass for frozen

    def close(self):
        pass

    def recogniser(self):
        scene = self

        class Told:
            """Scans are told what lies there. The watcher sees nothing, and so logs nothing."""

            def read(self, picture, *_where):
                scanning = threading.current_thread().name.startswith("scans")
                return scene._readings[picture[0, 0, 0] // 2] if scanning else Reading()

            read_pile = read

            def outlines(self, picture):
                return list(scene._readings[-1].cards)

            def use(self, deck, cards):
                pass

        return Told()

    @property
    def options(self):
        return {"tablet": self.tablet, "recogniser": self.recogniser}
