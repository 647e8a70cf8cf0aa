"""The command that starts a worker from the checkout."""

import sys

from crownwise.processing_provider.launcher import BOOTSTRAP
from crownwise.resources import ROOT

COMMAND = [sys.executable, "-c", BOOTSTRAP, str(ROOT / "__init__.py")]
