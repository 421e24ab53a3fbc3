# Run `python android/stage.py` first. See docs/contributing/android.md.

[app]
title = Kibitz
# Android ties the stored games to this name and to the signing key: change neither.
package.domain = org.kibitz
package.name = kibitz
version.regex = __version__ = "(.*)"
version.filename = companion/kibitz/__init__.py

# Every file there is packed, whatever its kind.
source.dir = build/android/app
icon.filename = build/android/icon.png
icon.adaptive_foreground.filename = build/android/icon-front.png
icon.adaptive_background.filename = build/android/icon-back.png
presplash.filename = build/android/splash.png
android.presplash_color = #101126

# numpy: the recipe's own 2.3.0 lacks an include that some NDKs need. The version is a git tag.
# ecdsa: its recipe may name a much older release.
# chardet and charset_normalizer come with Kivy's recipe; Kibitz uses the first. These releases are pure
# Python; this python-for-android picks a compiled wheel of a later charset_normalizer and fails to install
# it. Keep the underscore, or the pin is not matched.
requirements = python3, kivy, pyjnius, sqlite3, opencv, numpy==v2.3.5, pillow, platformdirs, babel, fonttools, uvicorn==0.58.0, starlette==1.11.2, h11, anyio, click, typing_extensions, segno, asn1crypto, ecdsa==0.19.2, six, tomli_w, chardet==7.8.0, charset_normalizer==2.1.1
p4a.commit = v2026.05.09

android.api = 35
android.minapi = 24
android.ndk = 28c
# One architecture a build. APP_ANDROID_ARCHS=armeabi-v7a builds for a 32-bit tablet.
android.archs = arm64-v8a
android.release_artifact = apk
# Buildozer shows the licence and asks. The workflow overrides this, which it can only do to a key listed here.
android.accept_sdk_license = False

orientation = all
android.manifest.orientation = fullUser
fullscreen = 1

# INTERNET is for sharing the game and for a camera app's stream, which is plain http on the home network.
android.permissions = android.permission.CAMERA, android.permission.INTERNET
android.extra_manifest_application_arguments = android/application.txt
android.extra_manifest_xml = android/manifest.xml
# Names and pictures of cards stay out of the cloud.
android.allow_backup = False

[buildozer]
log_level = 2
bin_dir = dist
