import logging

import pytest
from playwright.sync_api import sync_playwright
from tests.web.browser import FLAGS, Device, find_chromium
from tests.web.host import LOOPBACK, Host

from kibitz.presenter import looks
from kibitz.web import limits


@pytest.fixture
def open_host(caplog, monkeypatch):
    """Starts a host, closing the one before as a restart would. None may log an error."""
    monkeypatch.setattr(looks, "_saved", ((), {}))
    hosts = []

    def open_it(**options):
        if hosts:
            hosts[-1].close()
        hosts.append(Host(**options))
        return hosts[-1]

    yield open_it
    for host in hosts:
        host.close()
        assert not host.complaints
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not [record for record in errors if record.name != "kivy"]


@pytest.fixture
def host(open_host):
    return open_host()


@pytest.fixture(scope="module")
def browser():
    if find_chromium() is None:
        pytest.skip("neither Chromium nor Chrome is on PATH")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def device(browser, host, monkeypatch):
    """Opens a phone or tablet. None may have a script fail, or ask anything of another host."""
    for rate in "REQUEST_RATE", "FRAME_RATE", "TAP_RATE":
        monkeypatch.setattr(limits, rate, (1000, 1000))
    devices = []

    def open_it(*arguments, **options):
        devices.append(Device(browser, *arguments, **options))
        return devices[-1]

    yield open_it
    for one in devices:
        one.context.close()
        assert not one.faults
        assert all(
            address.removeprefix("blob:").startswith(f"https://{LOOPBACK}:{host.port}/")
            for address in one.asked
        )
