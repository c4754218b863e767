"""`hangman`. Nothing is imported at the top, so that Ctrl-C is quiet from the program's first line on."""


def main() -> None:
    try:
        import os
        import signal

        # An import may turn KeyboardInterrupt into an error of its own, and there is nothing to clean up yet.
        usual = signal.signal(signal.SIGINT, lambda *_: os._exit(0))
        import gc

        from shared.output import fill_closed_streams

        fill_closed_streams()
        gc.set_threshold(150_000)  # more than a start makes: what is imported stays, so collecting would only delay it
        from client.app import arguments

        flags = arguments.parse()
        if flags.command == "gateway":
            from client.ssh.command import main as run
        else:
            from client.app.cli import main as run
        signal.signal(signal.SIGINT, usual)
        run(flags)
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
