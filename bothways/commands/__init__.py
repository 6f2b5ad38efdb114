"""A folder for each command, and `common` for what they share. Each folder has the same shape:

    options.py   `Options`, a frozen value that is validated once, and `from_words`, its parser
    work.py      `run(options, progress)`, which returns a result and prints nothing
    result.py    that result, as plain data
    report.py    the result as a `BaseReport`: text, JSON and exit status. text.py has its wording
    command.py   `main(words)`, which joins these up and writes any files

A command that only writes has no report.py. To add a command, write its folder, and add a
line to `COMMANDS` in cli.py.
"""
