from pathlib import Path

TESTS = Path(__file__).parent
ROOT = TESTS.parent
INPUTS = TESTS / "inputs"
REFERENCE = TESTS / "reference"
DOUBTFUL = INPUTS / "doubtful"
WRITTEN = INPUTS / "written"
