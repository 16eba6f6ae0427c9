#!/bin/sh
# Fetches Neo4j and builds its start-up cache, and installs Chromium and strace from Debian's packages.
# Without those two, the tests of Neo4j Browser and of what leaves the machine are skipped.
set -e
"${PYTHON:-.venv/bin/python}" -m kgexpand.workspace.rehearsal
if command -v chromium >/dev/null && command -v strace >/dev/null; then exit 0; fi
if ! command -v apt-get >/dev/null; then
    echo "No apt-get: install chromium and strace to run the tests that need them." >&2
    exit 0
fi
sudo=""
[ "$(id -u)" = 0 ] || sudo="sudo"
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium strace >/dev/null
