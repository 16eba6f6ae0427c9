"""One corpus, saved in every format that kgexpand reads: by LibreOffice, Chromium, Polars and the usual archivers."""

import html
import json
import os
import shutil
import subprocess
import textwrap
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

import polars as pl
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

PAGE = """<!doctype html><html lang="{language}"><meta charset="utf-8"><title>Site</title>
<style>body {{ font-family: "Liberation Serif", "DejaVu Serif", IPAexGothic }}</style><body>{body}</body></html>"""
SITE = "<nav><ul><li>Home<li>About us</ul></nav><main>{}</main><footer>All rights reserved.</footer>"


def run(*command):
    subprocess.run(list(map(str, command)), check=True, capture_output=True, timeout=900)


class Copies:
    """`texts` have one paragraph a line. `makers()` gives, per format, a function that fills a folder."""

    def __init__(self, texts: list[str], language: str, scratch: Path) -> None:
        self.texts = {f"doc{number:04}": text for number, text in enumerate(texts)}
        self.language, self.scratch = language, scratch
        self.table = pl.DataFrame({"id": list(self.texts), "text": texts})

    def makers(self) -> dict[str, Callable[[Path], None]]:
        legacy = ("cp932", "euc_jp") if self.language == "ja" else ("cp1252",)
        return {
            "text": self.files,
            **{name: lambda out, name=name: self.files(out, encoding=name) for name in (*legacy, "utf-16")},
            "wrapped text": lambda out: self.files(out, render=self.wrapped),
            "Markdown": lambda out: self.files(out, "md", self.markdown),
            "HTML": lambda out: self.files(out, "html", lambda text: self.page(text, SITE)),
            "JSON Lines": lambda out: self.table.write_ndjson(out / "all.jsonl"),
            "JSON": lambda out: (out / "all.json").write_text(json.dumps({"items": self.table.to_dicts()}, indent=1)),
            "CSV": lambda out: self.table.write_csv(out / "all.csv"),
            "TSV": lambda out: self.table.write_csv(out / "all.tsv", separator="\t"),
            "Parquet": lambda out: self.table.write_parquet(out / "all.parquet"),
            "zip": lambda out: self.archive(out, "zip"),
            "tar.gz": lambda out: self.archive(out, "gztar"),
            "WARC": self.warc,
            **{f"{kind} (LibreOffice)": lambda out, kind=kind: self.calc(out, kind) for kind in ("xlsx", "xls", "ods")},
            **{
                f"{kind} (LibreOffice)": lambda out, kind=kind: self.writer(out, kind)
                for kind in ("docx", "odt", "rtf", "pdf")
            },
            "pdf (Chromium)": self.chromium,
        }

    def files(self, out, suffix="txt", render=str, encoding="utf-8"):
        out.mkdir(exist_ok=True)
        for name, text in self.texts.items():
            (out / f"{name}.{suffix}").write_text(render(text), encoding)
        return sorted(out.iterdir())

    def wrapped(self, text):
        width = 36 if self.language == "ja" else 72
        return "\n\n".join(textwrap.fill(line, width) for line in text.split("\n"))

    def markdown(self, text):
        return "\n\n".join(
            "".join(f"\\{c}" if c in "\\`*_<[#&-+.~>)" else c for c in line) for line in text.split("\n")
        )

    def page(self, text, frame="{}"):
        body = "\n".join(f"<p>{html.escape(line)}</p>" for line in text.split("\n"))
        return PAGE.format(language=self.language, body=frame.format(body))

    def archive(self, out, kind):
        self.files(self.scratch / "text")
        shutil.make_archive(str(out / "all"), kind, self.scratch / "text")

    def warc(self, out):
        with (out / "all.warc.gz").open("wb") as file:
            writer = WARCWriter(file)
            for name, text in self.texts.items():
                headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], protocol="HTTP/1.1")
                body = BytesIO(self.page(text, SITE).encode())
                writer.write_record(
                    writer.create_warc_record(f"https://example.org/{name}", "response", body, http_headers=headers)
                )

    def office(self, *arguments):
        run(
            "soffice",
            f"-env:UserInstallation={(self.scratch / 'profile').resolve().as_uri()}",
            "--headless",
            *arguments,
        )

    def calc(self, out, kind):
        self.table.write_csv(self.scratch / "all.csv")
        self.office("--infilter=CSV:44,34,76", "--convert-to", kind, "--outdir", out, self.scratch / "all.csv")

    def writer(self, out, kind):
        pages = self.files(self.scratch / "html", "html", self.page)
        self.office("--infilter=HTML (StarWriter)", "--convert-to", kind, "--outdir", out, *pages)

    def chromium(self, out):
        quiet = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"
        flags = ["--headless", "--disable-sync", f"--user-data-dir={self.scratch / 'chromium'}", *quiet.split()]
        flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
        for page in self.files(self.scratch / "html", "html", self.page):
            run("chromium", *flags, f"--print-to-pdf={out / page.stem}.pdf", page.resolve().as_uri())
