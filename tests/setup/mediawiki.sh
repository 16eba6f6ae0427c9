#!/bin/sh
# Installs MediaWiki and PHP from Debian's packages. Without them, the tests against a real wiki are skipped.
set -e
if [ -f "${MEDIAWIKI_HOME:-/usr/share/mediawiki}/api.php" ] && php -m 2>/dev/null | grep -q pdo_sqlite; then exit 0; fi
if ! command -v apt-get >/dev/null; then
    echo "No apt-get: set MEDIAWIKI_HOME to a MediaWiki, with PHP and SQLite, to run the tests that need one." >&2
    exit 0
fi
sudo=""
[ "$(id -u)" = 0 ] || sudo="sudo"
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends mediawiki php-cli php-sqlite3 >/dev/null
