"""What the double-click app tells its users, and where it is built."""

import re


def test_the_macos_camera_prompt_says_that_a_recording_is_kept(request):
    spec = (request.config.rootpath / "desktop" / "kibitz.spec").read_text(encoding="utf-8")
    (prompt,) = re.findall(r'"NSCameraUsageDescription": "(.*)"', spec)
    assert "record" in prompt and "No film is kept" not in prompt


def test_no_job_runs_on_a_retired_runner(request):
    workflow = (request.config.rootpath / ".github" / "workflows" / "build.yml").read_text(encoding="utf-8")
    assert min(map(int, re.findall(r"ubuntu-(\d+)\.04", workflow))) >= 24
