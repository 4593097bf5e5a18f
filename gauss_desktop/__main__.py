import sys

from gauss_desktop.cli import main

sys.exit(main())
