name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - uses: docker://rhysd/actionlint:1.7.12
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: bash .ci/run

  tests:
    strategy:
      fail-fast: false
      matrix:
        # The runners have no graphics card: Linux draws through Mesa, Windows through ANGLE, macOS not at all.
        include:
          - { os: ubuntu-24.04, python: "3.14", gl: sdl2 } # Android's Python
          - { os: windows-2025, python: "3.12", gl: angle_sdl2 }
          - { os: macos-15, python: "3.13", gl: mock }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    env:
      KIVY_GL_BACKEND: ${{ matrix.gl }}
    steps:
      - name: Keep the frozen samples' line endings
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq libgl1 libegl1 libgles2 libgl1-mesa-dri libmtdev1
      - run: python bootstrap.py test

  wheels:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install --quiet packaging && python .ci/lock.py

  desktop:
    strategy:
      fail-fast: false
      matrix:
        # An app runs on the system that built it and on later ones, so Linux's is the oldest to be had.
        include:
          - { os: ubuntu-24.04, name: linux, program: Kibitz/Kibitz }
          - { os: windows-2025, name: windows, program: Kibitz/Kibitz.exe }
          - { os: macos-15, name: macos, program: Kibitz.app/Contents/MacOS/Kibitz }
          - { os: macos-15-intel, name: macos-intel, program: Kibitz.app/Contents/MacOS/Kibitz }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    defaults:
      run:
        shell: bash
    env:
      KIVY_GL_BACKEND: ${{ matrix.name == 'linux' && 'sdl2' || matrix.name == 'windows' && 'angle_sdl2' || 'mock' }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq libgl1 libegl1 libgles2 libgl1-mesa-dri libmtdev1
          echo SDL_VIDEODRIVER=offscreen >>"$GITHUB_ENV"
      - name: Build
        run: |
          pip install --quiet --only-binary=:all: -r requirements.lock pyinstaller==6.22.3
          pyinstaller --noconfirm desktop/kibitz.spec
      - name: Play the demo in it
        run: dist/${{ matrix.program }} demo --exit
      - name: Pack it, with its links and permissions
        run: |
          cd dist
          case $RUNNER_OS in
            Linux) tar -czf Kibitz-linux.tar.gz Kibitz ;;
            macOS) ditto -c -k --keepParent Kibitz.app Kibitz-${{ matrix.name }}.zip ;;
            Windows) 7z a Kibitz-windows.zip Kibitz ;;
          esac
      - uses: actions/upload-artifact@v6
        with:
          name: kibitz-${{ matrix.name }}
          path: dist/Kibitz-*
          if-no-files-found: error

  apk:
    # It compiles Python, NumPy and OpenCV, which is too slow for every pull request.
    if: github.event_name != 'pull_request'
    strategy:
      fail-fast: false
      matrix:
        arch: [arm64-v8a, armeabi-v7a, x86_64] # the last is for the emulator
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    env:
      APP_ANDROID_ARCHS: ${{ matrix.arch }}
      APP_ANDROID_ACCEPT_SDK_LICENSE: "True"
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - name: Install the build tools
        run: |
          # Buildozer fetches its own SDK and NDK, and needs the room.
          sudo rm -rf /usr/local/lib/android /usr/share/dotnet
          sudo apt-get update -qq
          sudo apt-get install -y -qq autoconf automake autopoint cmake gettext libffi-dev libltdl-dev \
            libssl-dev libtool pkg-config unzip zip zlib1g-dev
          python -m venv "$RUNNER_TEMP/tools"
          "$RUNNER_TEMP/tools/bin/pip" install --quiet buildozer==1.6.0 pillow setuptools
      - name: Build
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE }}
          PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
        run: |
          # shellcheck source=/dev/null
          source "$RUNNER_TEMP/tools/bin/activate"
          unset "${!ANDROID_@}" # they name the SDK that was removed
          python android/stage.py
          if [ -z "$KEYSTORE" ]; then
            echo "::warning::No signing key is set, so no later APK can update this one. See docs/contributing/android.md."
            buildozer android debug
          else
            export P4A_RELEASE_KEYSTORE="$RUNNER_TEMP/kibitz.keystore" P4A_RELEASE_KEYALIAS=kibitz
            export P4A_RELEASE_KEYSTORE_PASSWD="$PASSWORD" P4A_RELEASE_KEYALIAS_PASSWD="$PASSWORD"
            base64 --decode <<<"$KEYSTORE" >"$P4A_RELEASE_KEYSTORE"
            unset KEYSTORE PASSWORD # a failed build prints its environment
            buildozer android release
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: kibitz-${{ matrix.arch }}
          path: dist/*.apk
          if-no-files-found: error

  emulator:
    needs: apk
    if: ${{ !cancelled() && needs.apk.result != 'skipped' }} # a failed Arm build does not stop it
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          name: kibitz-x86_64
          path: dist
      - name: Let the emulator use KVM
        run: sudo chmod 666 /dev/kvm
      - uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 35
          arch: x86_64
          profile: pixel_c
          script: bash android/emulator.sh dist/*.apk build/emulator
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: emulator-screenshots-and-log
          path: build/emulator
