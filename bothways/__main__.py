import sys

from bothways._commands.main import main

sys.exit(main())
