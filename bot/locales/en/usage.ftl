## The frame of --help, and what can be wrong with a command line

help-usage = Usage:
help-options = [OPTIONS]
help-command = COMMAND
help-commands-heading = Commands
help-arguments-heading = Arguments
help-options-heading = Options
flag-help = print this help
usage-see-help = For help, run `{ $command } --help`.
usage-no-command = Name a command: { $commands }.
usage-unknown-command = `{ $word }` is not a command. The commands are { $commands }.
usage-unknown-flag = This command has no option `{ $flag }`.
usage-ambiguous = `{ $flag }` could mean any of { $flags }.
usage-extra = This command does not take `{ $words }`.
usage-missing = The argument { $name } is missing.
usage-takes-no-value = `{ $flag }` takes no value.
usage-needs-value = `{ $flag }` needs a value.
usage-needs-choice = `{ $flag }` must be one of { $choices }.
usage-needs-amount = `{ $flag }` must be a number, 0 or more.
usage-needs-count = `{ $flag }` must be a whole number, 0 or more.
usage-needs-integer = `{ $flag }` must be a whole number.
