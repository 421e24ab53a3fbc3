import logging

import pytest
from tests.web.host import Host


@pytest.fixture
def open_host(caplog):
    """Starts a host, closing the one before as a restart would. None may log an error."""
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
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


@pytest.fixture
def host(open_host):
    return open_host()
