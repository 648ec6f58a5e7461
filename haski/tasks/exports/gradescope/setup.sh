#!/usr/bin/env bash
# Gradescope runs this once, to build the autograder. Haski needs Python 3.11 or later. Where the system's own is
# older, as on Ubuntu 22.04, 3.11 goes beside it: Gradescope's tools need `python3` to stay as it is.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"

python=python3.11
if python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    python=python3
fi
if ! "$python" -c 'import ensurepip' 2>/dev/null; then
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    apt-get install -y --no-install-recommends "$python" "$python-venv"
fi

"$python" -m venv "$root/venv"
"$root/venv/bin/python" -m pip install -r "$root/source/requirements.txt"

# If anything is amiss, let the build fail now, and not the first submission.
PYTHONPATH="$root/source" "$root/venv/bin/python" -P -m haski check --help >/dev/null
