"""Time Gauss Desktop beside its alternatives, in one run, and print the ratios as Markdown.

python -m build_scripts.benchmark [PART ...]
"""

import importlib
import os
import subprocess
import sys

PARTS = {
    "drag": "window",
    "gestures": "window",
    "rest": "window",
    "sweep": "sweep.run",
    "models": "models",
    "growth": "models",
    "processes": "processes",
    "commands": "commands",
    "analyses": "commands",
}
BESIDE_PEERS = ("models", "processes", "commands", "analyses")  # Which keep all their threads.

if len(sys.argv) == 2 and sys.argv[1] in PARTS:
    part = sys.argv[1]
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    if part not in BESIDE_PEERS:  # As the app sets it. It helps the stock canvas too.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    getattr(importlib.import_module(f"build_scripts.benchmark.{PARTS[part]}"), part)()
elif set(sys.argv[1:]) <= set(PARTS):
    for part in sys.argv[1:] or PARTS:  # Each in a process of its own, so that none warms another.
        subprocess.run([sys.executable, "-m", "build_scripts.benchmark", part], check=True)
else:
    sys.exit(f"{__doc__}\nThe parts are: {', '.join(PARTS)}.")
