import sys

from caltrop.cli.main import main

sys.exit(main())
