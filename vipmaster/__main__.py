import sys

from vipmaster.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
