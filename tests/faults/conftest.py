import sys

import pytest

# The faults are made with signals and Linux's resource limits.
collect_ignore_glob = [] if sys.platform == "linux" else ["*"]


@pytest.fixture(scope="session")
def rig(tmp_path_factory):
    from faults.rig import Rig

    rig = Rig(tmp_path_factory.mktemp("faults"))
    try:
        rig.prepare()
        yield rig
    finally:
        rig.server.stop()
