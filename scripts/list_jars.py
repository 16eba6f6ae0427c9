"""Print the checksummed list of the jars that some Maven artifacts need.

python scripts/list_jars.py org.neo4j:neo4j:2026.08.1 org.neo4j.client:neo4j-browser:5.24.0 > kgexpand/server/jars.tsv
python scripts/list_jars.py org.neo4j:neo4j:5.26.30 > tests/server/oldest-jars.tsv

It needs Maven (`mvn`), whose choice among conflicting versions is the one that Neo4j was built with.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

POM = """<project><modelVersion>4.0.0</modelVersion>
<groupId>kgexpand</groupId><artifactId>jars</artifactId><version>1</version>
<dependencies>{}</dependencies></project>"""
DEPENDENCY = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"


def main(coordinates: list[str]) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name).resolve()
        repository = folder / "repository"
        (folder / "pom.xml").write_text(POM.format("".join(DEPENDENCY.format(*c.split(":")) for c in coordinates)))
        options = [f"-Dmaven.repo.local={repository}", "-DincludeScope=runtime", "-Dmdep.outputFile=classpath"]
        command = ["mvn", "--quiet", "--batch-mode", "--strict-checksums", *options, "dependency:build-classpath"]
        subprocess.run(command, cwd=folder, stdout=sys.stderr, check=True)
        for jar in map(Path, sorted((folder / "classpath").read_text().split(os.pathsep))):
            content = jar.read_bytes()
            print(jar.relative_to(repository).as_posix(), len(content), hashlib.sha256(content).hexdigest(), sep="\t")


if __name__ == "__main__":
    main(sys.argv[1:])
