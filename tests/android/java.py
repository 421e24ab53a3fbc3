"""Stand-ins for pyjnius and the Android classes, as strict as the real ones where a mistake would crash."""

import os
import threading
import weakref
from copy import copy
from types import SimpleNamespace as Fields

import cv2
import numpy as np


class JavaException(Exception):
    pass


class String:
    def __init__(self, text):
        self.text = text


class Locale:
    def __init__(self, tag):
        self.tag = tag

    def getLanguage(self):
        return self.tag[:2]

    def getCountry(self):
        return self.tag[3:]


class Paint:
    """Its only glyph is a unicorn, as wide as the text's size and a quarter taller."""

    def hasGlyph(self, text):
        return text == "🦄"

    def setAntiAlias(self, _on):
        pass

    def setTextSize(self, size):
        self.size = size

    def ascent(self):
        return -self.size

    def descent(self):
        return self.size / 4

    def measureText(self, text):
        return self.size * len(text)


class Bitmap:
    def __init__(self, width, height, _colours):
        self.count, self.pixel = width * height, bytes(4)

    def drawText(self, _text, _x, _y, _paint):
        self.pixel = bytes([128, 0, 0, 128])  # red, multiplied by its alpha

    def copyPixelsToBuffer(self, buffer):
        buffer.array = lambda: Fields(tostring=lambda: self.pixel * self.count)

    def recycle(self):
        pass


class View:
    def __init__(self):
        self.padding = self.listener = None
        self.cutout = (0, 0, 0, 0)

    def setOnApplyWindowInsetsListener(self, listener):
        self.listener = weakref.ref(listener)

    def requestApplyInsets(self):
        edges = Fields(**dict(zip(("left", "top", "right", "bottom"), self.cutout, strict=True)))
        insets = Fields(getInsets={7 | 128: edges}.__getitem__)
        assert self.listener().onApplyWindowInsets(self, insets) is insets

    def setPadding(self, *padding):
        self.padding = padding


class Parameters:
    size, rate, focus = (640, 480), (7000, 30000), "auto"

    def __init__(self, sizes, focus_modes):
        self.sizes, self.focus_modes = sizes, focus_modes

    def getSupportedPreviewSizes(self):
        return [Fields(width=width, height=height) for width, height in self.sizes]

    def getPreviewSize(self):
        return Fields(width=self.size[0], height=self.size[1])

    def setPreviewSize(self, *size):
        self.size = size

    def getSupportedPreviewFpsRange(self):
        return [[7000, 15000], [10000, 10000], [15000, 15000], [7000, 30000], [30000, 30000]]

    def setPreviewFpsRange(self, *rate):
        self.rate = rate

    def getSupportedFocusModes(self):
        return self.focus_modes

    def setFocusMode(self, mode):
        self.focus = mode


class Camera:
    def __init__(self, tablet, number):
        if tablet.camera or tablet.busy or not tablet.allowed:
            raise JavaException("Fail to connect to camera service")
        self.tablet, self.number = tablet, number
        self.parameters = Parameters(tablet.sizes, tablet.focus_modes)
        self.listener = self.texture = None
        tablet.camera = self

    def getParameters(self):
        return copy(self.parameters)

    def setParameters(self, parameters):
        if parameters.rate in self.tablet.refused_rates:
            raise JavaException("setParameters failed")
        self.parameters = parameters

    # Java keeps neither a Python listener nor the texture alive.
    def setPreviewTexture(self, texture):
        self.texture = weakref.ref(texture)

    def setPreviewCallback(self, listener):
        self.listener = listener and weakref.ref(listener)

    def startPreview(self):
        if self.tablet.broken:
            raise JavaException("startPreview failed")
        self.tablet.started.set()

    def stopPreview(self):
        self.tablet.started.clear()

    def release(self):
        assert self.listener is None, "a frame on its way would crash the app"
        assert self.tablet.camera is self
        self.tablet.camera = None

    def show(self, scene):
        """Sends what the sensor gets of an upright scene."""
        assert self.texture() is not None
        front, mounting = self.tablet.lenses[self.number]
        # Each step of the screen's rotation is the device turning anticlockwise, seen from the screen's side.
        rolled = np.rot90(scene, self.tablet.rotation if front else -self.tablet.rotation)
        sensor = cv2.resize(np.rot90(rolled, mounting // 90), self.parameters.size, interpolation=0)
        y, u, v = np.split(
            cv2.cvtColor(sensor, cv2.COLOR_BGR2YUV_I420).ravel(), [sensor.size // 3, sensor.size * 5 // 12]
        )
        nv21 = y.tobytes() + np.stack([v, u], 1).tobytes()
        self.listener().onPreviewFrame(Fields(tostring=lambda: nv21), self)


class SurfaceTexture:
    def __init__(self, _name):
        pass

    def release(self):
        pass


class Engine:
    SUCCESS, QUEUE_FLUSH, LANG_AVAILABLE = 0, 0, 0

    def __init__(self, _context, listener):
        self.listener = weakref.ref(listener)
        self.voices, self.language, self.saying = {"en-US", "en-AU", "de-DE"}, None, []

    def setLanguage(self, locale):
        if locale.tag not in self.voices:
            return -2
        self.language = locale.tag
        return 1

    def speak(self, text, mode, _bundle, _name):
        if not isinstance(text, String):
            raise JavaException("No methods called speak matching your arguments")
        self.saying = [*(self.saying if mode else []), text.text]
        return 0

    def stop(self):
        self.saying = []


class Intent:
    def __init__(self, action):
        self.action, self.extras, self.category, self.type = action, {}, None, None

    def putExtra(self, key, value):
        self.extras[key] = value

    def addCategory(self, category):
        self.category = category

    def setType(self, media_type):
        self.type = media_type


class Resolver:
    """A document's address is its path."""

    def openFileDescriptor(self, uri, mode):
        flags = {"r": os.O_RDONLY, "w": os.O_WRONLY, "wt": os.O_WRONLY | os.O_TRUNC}[mode]
        return Fields(detachFd=lambda: os.open(uri, flags))

    def query(self, uri, _columns, *_selection):
        return Fields(moveToFirst=lambda: True, getString=lambda _column: uri.name, close=lambda: None)


class Tablet:
    """The device's state, and the activity."""

    def __init__(self, folder):
        self.folder = folder
        self.version = Fields(SDK_INT=34)
        self.lenses = [(False, 90), (True, 270)]
        self.sizes = [(1920, 1080), (1280, 720), (1280, 960), (640, 480)]
        self.focus_modes, self.refused_rates = ["auto", "continuous-picture", "continuous-video"], []
        self.allowed, self.busy, self.broken, self.mounted = True, False, False, True
        self.asked, self.rotation, self.language = 0, 0, "en-AU"
        self.camera, self.engine, self.started = None, None, threading.Event()
        self.battery = {"level": 50, "scale": 100}
        self.content, self.main_thread_tasks = View(), []

    def getIntent(self):
        return Fields(getBooleanExtra=lambda _name, default: default)

    def runOnUiThread(self, task):
        self.main_thread_tasks.append(weakref.ref(task))

    def findViewById(self, number):
        return {0x01020002: self.content}[number]

    document = None
    """What the user picks; with none they back out."""

    def registerActivityResultListener(self, listener):
        self.results = weakref.ref(listener)

    def startActivityForResult(self, intent, request):
        assert intent.type and intent.category == "android.intent.category.OPENABLE"
        self.intent = intent
        answer = (-1, Fields(getData=lambda: self.document)) if self.document else (0, None)
        self.results().onActivityResult(request, *answer)

    def getContentResolver(self):
        return Resolver()

    def checkSelfPermission(self, permission):
        return 0 if self.allowed and permission == "android.permission.CAMERA" else -1

    def requestPermissions(self, permissions, _code):
        assert permissions == ["android.permission.CAMERA"]
        self.asked += 1

    def getWindowManager(self):
        return Fields(getDefaultDisplay=lambda: Fields(getRotation=lambda: self.rotation))

    def registerReceiver(self, _receiver, action):
        assert action == "android.intent.action.BATTERY_CHANGED"
        return self.battery and Fields(getIntExtra=self.battery.get, getBooleanExtra=self.battery.get)

    def getFilesDir(self):
        return self._file("files")

    def getCacheDir(self):
        return self._file("cache")

    def getExternalFilesDir(self, _kind):
        return self._file("external") if self.mounted else None

    def _file(self, name):
        return Fields(getAbsolutePath=lambda: str(self.folder / name))

    def jnius(self):
        """The module, with this device behind it."""
        tablet = self

        class TextToSpeech(Engine):
            def __init__(self, context, listener):
                super().__init__(context, listener)
                tablet.engine = self

        def describe(number, info):
            info.facing, info.orientation = map(int, self.lenses[number])

        def enumeration(items):
            return Fields(hasMoreElements=lambda: bool(items), nextElement=lambda: items.pop(0))

        wifi = Fields(
            getName=lambda: "wlan0",
            getInetAddresses=lambda: enumeration(
                [Fields(getHostAddress=lambda: "fe80::1%wlan0"), Fields(getHostAddress=lambda: "192.168.1.7")]
            ),
        )
        classes = {
            "android.content.Intent": Intent,
            "android.content.IntentFilter": str,
            "android.R$id": Fields(content=0x01020002),
            "android.graphics.Bitmap": Fields(createBitmap=Bitmap),
            "android.graphics.Bitmap$Config": Fields(ARGB_8888=None),
            "android.graphics.Canvas": lambda bitmap: bitmap,
            "android.graphics.Paint": Paint,
            "android.view.WindowInsets$Type": Fields(systemBars=lambda: 7, displayCutout=lambda: 128),
            "java.nio.ByteBuffer": Fields(allocate=lambda _size: Fields()),
            "android.graphics.SurfaceTexture": SurfaceTexture,
            "android.hardware.Camera": Fields(
                getNumberOfCameras=lambda: len(self.lenses),
                getCameraInfo=describe,
                open=lambda number: Camera(self, number),
            ),
            "android.hardware.Camera$CameraInfo": type("CameraInfo", (), {"CAMERA_FACING_FRONT": 1}),
            "android.os.Build$VERSION": self.version,
            "android.os.Environment": Fields(getExternalStoragePublicDirectory=self._file),
            "android.speech.tts.TextToSpeech": TextToSpeech,
            "java.lang.String": String,
            "java.net.NetworkInterface": Fields(getNetworkInterfaces=lambda: enumeration([wifi])),
            "java.util.Locale": Fields(
                getDefault=lambda: Locale(self.language), US=Locale("en-US"), forLanguageTag=Locale
            ),
            "org.kivy.android.PythonActivity": Fields(mActivity=self),
        }
        return Fields(
            autoclass=classes.__getitem__,
            JavaException=JavaException,
            PythonJavaClass=object,
            java_method=lambda _signature: lambda method: method,
        )
