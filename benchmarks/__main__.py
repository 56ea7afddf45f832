"""Every timing, in an hour or two: python -m benchmarks"""

import subprocess
import sys

for name in ("against_r", "against_release", "limits", "library", "repeated", "dashboard", "workshop"):
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
