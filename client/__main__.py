"""`hangman`."""

import gc
from contextlib import suppress

from shared.output import fill_closed_streams


def main() -> None:
    fill_closed_streams()
    gc.set_threshold(20_000)  # what is imported stays, so collecting during the start only delays it
    # Around the imports too, so that an early Ctrl-C shows no traceback.
    with suppress(KeyboardInterrupt):
        from client.app import arguments

        flags = arguments.parse()
        if flags.command == "gateway":
            from client.ssh import command

            command.main(flags)
        else:
            from client.app import cli

            cli.main(flags)


if __name__ == "__main__":
    main()
