import sys


def main() -> None:
    """The `haski` command. Ctrl-C may come while it is still being imported."""
    try:
        from haski import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
