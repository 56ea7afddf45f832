"""Start-up times, large inputs and refusals, each in a process of its own.

python -m benchmarks.limits
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import psutil

from benchmarks.measuring import peak_memory, seconds, show, survey
from bueg_core.data.examples import BUNDLED
from tests.browser.driving import BUEG


def run(what, command, **environment):
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=os.environ | environment)
    with peak_memory(process) as peak:
        spent = seconds(process.wait)
    return {"what": what, "seconds": spent, "peak MB": peak[0], "exit code": process.returncode}


def python(code):
    return [sys.executable, "-c", code]


def main():
    fit, rows = [*BUEG, "fit", BUNDLED / "bfi.csv", "--columns", "A1:O5"], []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        rows.append(run("bueg fit on bfi, compiling", fit, NUMBA_CACHE_DIR=name))
        rows.append(run("bueg fit on bfi", fit, NUMBA_CACHE_DIR=name))
        rows.append(run("import bueg_core", python("import bueg_core")))
        rows.append(run("bueg --help", [*BUEG, "--help"]))
        check = "import sys, bueg_core; from bueg_core.data.check import prepare; prepare(bueg_core.read({!r}))"
        for nodes, count, options in [
            (25, 10**5, {}),
            (25, 10**6, {}),
            (250, 10**5, {}),
            (25, 10**6, {"sep": ";", "quoting": 2}),
        ]:
            survey(nodes, count).to_csv(path := folder / "a.csv", index=False, **options)
            rows.append(
                run(
                    f"import, read and check {nodes} × {count:,}, {path.stat().st_size / 1e6:.0f} MB",
                    python(check.format(str(path))),
                )
            )
        for nodes in (100, 300):
            survey(nodes, 3000).to_csv(path, index=False)
            rows.append(run(f"bueg fit, {nodes} nodes", [*BUEG, "fit", path], NUMBA_CACHE_DIR=name))
        survey(301, 3000).to_csv(folder / "301 nodes.csv", index=False)
        (folder / "1,000,001 rows.csv").write_text("a,b,c\n" + "1,2,3\n" * 1_000_001)
        with (folder / "201 MB.csv").open("wb") as file:
            file.truncate(201 * 10**6)
        with zipfile.ZipFile(folder / "300 MB unpacked.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
            book.writestr("xl/worksheets/sheet1.xml", bytes(300 * 10**6))
        for path in sorted(folder.glob("[0-9]*.*")):
            rows.append(run(f"refusing {path.name}", [*BUEG, "fit", path]))
    show("Start-up and limits", rows)


if __name__ == "__main__":
    main()
