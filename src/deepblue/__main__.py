"""`python -m deepblue`."""

from deepblue.cli import main

if __name__ == "__main__":
    main()
