#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. See docs/gradescope.md.
set -euo pipefail

# Ubuntu 22.04 comes with Python 3.10, and bothways needs 3.11.
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y python3.11 python3.11-venv libseccomp2

# Under /opt, because a submission may run as the user nobody, who cannot read /root.
umask 022
python3.11 -m venv /opt/bothways
/opt/bothways/bin/python -m pip install --no-cache-dir /autograder/source/bothways-*.whl
/opt/bothways/bin/bothways queens 4 > /dev/null  # so a broken build fails here
