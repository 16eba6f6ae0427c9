import sys
from collections import Counter

import pytest

# The faults are made with signals and Linux's resource limits.
collect_ignore_glob = [] if sys.platform == "linux" else ["*"]


def pytest_terminal_summary(terminalreporter):
    """Times are reported and not tested, since they depend on what else the machine does."""
    facts = [dict(report.user_properties) for report in terminalreporter.stats.get("passed", [])]
    left = Counter(each["left"] for each in facts if "left" in each)
    if stops := [each["seconds to stop"] for each in facts if "seconds to stop" in each]:
        terminalreporter.write_line(
            f"Of {left.total()} faults, {left['before']} left the state before and {left['after']} the state after. "
            f"Ctrl-C took at most {max(stops):.2f} s."
        )


@pytest.fixture(scope="session")
def rig(tmp_path_factory):
    from faults.rig import Rig

    rig = Rig(tmp_path_factory.mktemp("faults"))
    try:
        rig.prepare()
        yield rig
    finally:
        rig.server.stop()
