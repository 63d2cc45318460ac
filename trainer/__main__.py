"""`python -m trainer` is `sdvig`."""

import sys

from trainer.cli import main

sys.exit(main())
