"""Checks an installation from an empty folder, with the standard library alone: python tests/installed.py"""

import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

BUEG = shutil.which("bueg", path=Path(sys.executable).parent)


def page_from(port):
    for _ in range(600):
        try:
            return urllib.request.urlopen(f"http://127.0.0.1:{port}/").read().decode()
        except OSError:
            time.sleep(0.1)
    raise TimeoutError("The dashboard did not start.")


def main(folder):
    survey = Path(__file__).parent / "inputs" / "empty_cells.csv"
    arguments = [BUEG, "fit", survey, "--out", "a.xlsx", "--report", "a.html"]
    printed = subprocess.run(arguments, cwd=folder, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    assert "6 nodes and 80 participants" in printed
    assert "Jongerling" in (folder / "a.html").read_text(encoding="utf-8")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen([BUEG, "serve", "--no-show", "--port", str(port)], cwd=folder) as server:
        try:
            page = page_from(port)
        finally:
            server.terminate()
    assert "<title>BUEG</title>" in page
    assert "Traceback" not in page
    print("The installation fits and serves.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
