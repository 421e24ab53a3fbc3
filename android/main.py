"""What the APK runs. `stage.py` puts it beside the packages."""

import os

from jnius import autoclass

from kibitz.ui.launch import configure_kivy, launch, play_demo_through

# Android gives an app no home folder, and older versions no temporary one.
activity = autoclass("org.kivy.android.PythonActivity").mActivity
os.environ["HOME"] = activity.getFilesDir().getAbsolutePath()
os.environ["TMPDIR"] = activity.getCacheDir().getAbsolutePath()

if activity.getIntent().getBooleanExtra("demo", False):  # emulator.sh asks for it, and reads the log
    print(f"{play_demo_through(fullscreen=True)} wins the round.", flush=True)
else:
    configure_kivy(fullscreen=True)
    from kivy.clock import Clock

    Clock.schedule_once(lambda _elapsed: print("The first screen is up.", flush=True), 1)
    launch(fullscreen=True)
