"""Frames in, observations out. Knows no rules."""

import os

# Without this Windows takes many seconds to open a camera. OpenCV must see it before it is imported.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
