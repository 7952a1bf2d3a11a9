"""`python -m deepblue`."""

import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:  # the current folder may hold a bot's files, which must shadow nothing
        sys.path.append(sys.path.pop(0))
    from deepblue.app.main import main

    main()
