#!/usr/bin/env bash
# Starts an APK on the connected emulator or device, plays the demo, and keeps the screenshots and the log.
# Usage: android/emulator.sh APK FOLDER
set -euo pipefail
apk=$1 out=$2
package=org.kibitz.kibitz
activity=$package/org.kivy.android.PythonActivity
mkdir -p "$out"
trap 'adb logcat -d >"$out/logcat.txt"' EXIT

fail() {
    echo "$1" >&2
    adb logcat -d -s python | tail -n 60 >&2
    exit 1
}

# Takes a screenshot every five seconds until Python prints that text.
await() {
    local name=$1 text=$2 tries=$3 log
    for try in $(seq -w "$tries"); do
        sleep 5
        adb exec-out screencap -p >"$out/$name-$try.png"
        log=$(adb logcat -d -s python)
        [[ $log != *Traceback* ]] || fail "$name: Python raised an exception"
        [[ $log != *"$text"* ]] || return 0
        adb shell pidof "$package" >/dev/null || fail "$name: the app has stopped"
    done
    fail "$name: no \"$text\" in time"
}

adb install -r -g "$apk"
adb shell settings put secure immersive_mode_confirmations confirmed # or a hint would cover the screen
adb logcat -c

adb shell am start -W -n "$activity"
await start "The first screen is up." 36
adb exec-out screencap -p >"$out/first-screen.png"
adb shell am force-stop "$package"

adb shell am start -W -n "$activity" --ez demo true
await demo "wins the round." 120
echo "The app started, and followed the demo to its end."
