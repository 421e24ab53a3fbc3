"""A browser at the table downloads a report, and no other device can."""

from tests.web.host import DEALT

from kibitz.session.observation_log import read_observations
from kibitz.storage.records import Mode
from kibitz_vision.observations import Pause


def test_only_the_table_that_asked_for_a_report_can_download_it(host):
    host.begin(*DEALT, mode=Mode.CAMERA)
    host.session._observe(host.session.camera.generation, Pause(1), {})
    table, other, seat = host.join("table"), host.join("table"), host.join("seat", "Ann")
    assert table.answer("board", "menu") == 200
    table.tap("Report this round", "Save the file")
    download = table.get("view")[1]["download"]
    route = f"download?id={download['id']}"
    status, content = table.get(route)
    assert (status, download["name"]) == (200, "kibitz-report.txt")
    assert "players Player1 Player2 Player3" in read_observations(content.decode().splitlines()).header
    assert [one.get(route)[0] for one in (other, seat, host.visitor())] == [404, 403, 403]
