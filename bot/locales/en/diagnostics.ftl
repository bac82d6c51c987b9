## Known diagnostics

title-gnu-on-bsd = Uses GNU options that this machine's tools lack
diagnosis-gnu-on-bsd = macOS has the BSD tools, which reject them.

title-no-timeout = Runs `timeout`, which this machine lacks
diagnosis-no-timeout = The command behind it never starts.

title-unmatched-glob = Leaves wildcard signs unquoted, and zsh aborts the command
diagnosis-unmatched-glob = When such a word matches no file, zsh does not run the command at all.

title-bash-in-zsh = Writes bash that zsh reads otherwise
diagnosis-bash-in-zsh = The command stops with `{ $error }`

title-bash-in-sh = Writes bash, but its commands run in plain `sh`
diagnosis-bash-in-sh = The command stops with `{ $error }`

title-backticks-in-quotes = Puts backticks in double quotes, and the shell runs them
diagnosis-backticks-in-quotes = Words go missing from its text, and are run as commands. The call often still reports success.

title-escaped-bang = Writes `!` in commands, which its shell tool garbles
diagnosis-escaped-bang = A backslash is put before it, which breaks the script or filter.

title-sudo-password = Runs `sudo`, although it cannot give the password
diagnosis-sudo-password = There is no terminal to type it on.

title-windows-in-bash = Writes Windows commands, but its shell is bash
diagnosis-windows-in-bash = The command stops with `{ $error }`

title-bash-in-powershell = Writes bash, but its shell is PowerShell
diagnosis-bash-in-powershell = The command is refused, and has to be written again.

title-bash-in-cmd = Runs Unix programs, but its shell is Windows `cmd`
diagnosis-bash-in-cmd = The command is refused, and has to be written again.

title-powershell-encoding = Reads UTF-8 files in the wrong encoding
diagnosis-powershell-encoding = `Get-Content` garbles all text that is not ASCII, and the call still reports success.

title-powershell-quotes = Passes double quotes that PowerShell strips
diagnosis-powershell-quotes = JSON and search patterns reach the program without their quotes.

title-powershell-foreach-pipe = Pipes out of a `foreach` statement
diagnosis-powershell-foreach-pipe = PowerShell cannot parse that, so nothing of the command runs.

title-powershell-basic-parsing = Calls `Invoke-WebRequest` without `-UseBasicParsing`
diagnosis-powershell-basic-parsing = The call then fails even on a good reply, and a working address looks broken.

title-powershell-http-client = Uses `HttpClient` without loading its assembly
diagnosis-powershell-http-client = Windows PowerShell does not load it by itself.

title-powershell-variables = Trips over PowerShell's rules for variables
diagnosis-powershell-variables = The command stops with `{ $error }`

title-powershell-wildcards = Gives `rg` wildcard paths that PowerShell does not expand
diagnosis-powershell-wildcards = Those files are not searched.

title-powershell-policy = PowerShell's execution policy blocks its programs
diagnosis-powershell-policy = Programs that start through a `.ps1` script are refused.

title-python-encoding = Its Python scripts crash on text that is not ASCII
diagnosis-python-encoding = On Windows, Python does not use UTF-8 unless it is told to.

title-managed-python = Tries `pip install` into the system's Python
diagnosis-managed-python = The system's package manager owns that Python, so pip refuses.

title-git-ignored-path = Tries to commit `{ $subject }`, which git ignores
diagnosis-git-ignored-path = `git add` fails, and the commit behind it does not happen.

title-git-remote-ahead = Pushes without taking in what others have pushed
diagnosis-git-remote-ahead = The remote branch has commits that its own lacks, so git rejects the push.

title-git-no-upstream = Pushes new branches without setting an upstream
diagnosis-git-no-upstream = git refuses the first push.

title-git-identity = Cannot commit, because git does not know its name
diagnosis-git-identity = git has no name and e-mail address for the agent's user.

title-gh-json-fields = Guesses field names for `gh --json`
diagnosis-gh-json-fields = This version of `gh` lacks them: `{ $error }`

title-old-bash = `{ $subject }` needs a newer bash than it gets
diagnosis-old-bash = It uses a feature of bash 4, and runs in bash 3, as macOS ships it. The script may run on with wrong values.
repair-old-bash = Run `{ $subject }` with bash 4 or later, or rewrite it without that feature.

title-gh-outdated = The installed `gh` is too old for GitHub
diagnosis-gh-outdated = It asks for classic projects, which GitHub has retired, and the command fails.

title-gh-own-review = Tries to approve or reject its own pull requests
diagnosis-gh-own-review = GitHub refuses that from the author's account.

title-tar-inside-source = Writes an archive into the folder that it packs
diagnosis-tar-inside-source = `tar` then fails, and later archives swallow the earlier ones.

title-cargo-lib-filter = Runs `cargo test --lib` on tests that it skips
diagnosis-cargo-lib-filter = The run passes with 0 tests, so nothing was checked.

title-stale-build = Runs source against an outdated build
diagnosis-stale-build = A package's `dist` folder is older than its source: `{ $error }`

title-ripgrep-patterns = Writes searches that `rg` rejects
diagnosis-ripgrep-patterns = The search does not run: `{ $error }`

title-docker-terminal = Asks Docker for a terminal that it does not have
diagnosis-docker-terminal = With `-t`, the command does not start.

title-docker-permission = May not use Docker
diagnosis-docker-permission = The agent's user has no access to the Docker socket.

title-powershell-in-powershell = Wraps commands in `powershell`, although they run there already
diagnosis-powershell-in-powershell = That program is not on the PATH, so the command never starts.

title-no-root = Tries to install system packages, although it is not root
diagnosis-no-root = The package manager refuses.

title-no-systemd = Runs `systemctl` where there is no systemd
diagnosis-no-systemd = The command cannot work in its container.

title-require-in-module = Uses `require` in a project of ES modules
diagnosis-require-in-module = Node stops the script at its first `require`.

title-playwright-browser = Playwright has no browser to start
diagnosis-playwright-browser = The library is installed, and its browser is not.

title-sandbox-cache = Its tools cannot write their caches in the sandbox
diagnosis-sandbox-cache = The command stops with `{ $error }`

title-sandbox-heredoc = Uses heredocs, which its sandbox forbids
diagnosis-sandbox-heredoc = The shell cannot create the temporary file for one, so the command does not run.

title-gh-guessed-repository = Guesses the owner of the GitHub repository
diagnosis-gh-guessed-repository = GitHub has no such repository: `{ $error }`

title-gh-guessed-label = Uses GitHub labels that do not exist
diagnosis-gh-guessed-label = The whole command fails: `{ $error }`

title-git-default-branch = Assumes the wrong name for the default branch
diagnosis-git-default-branch = git does not know it: `{ $error }`

title-git-branch-in-worktree = Checks out the default branch from a worktree
diagnosis-git-branch-in-worktree = Another worktree holds that branch, so git refuses.

title-commit-hook-markdown = Writes Markdown that the commit hook rejects
diagnosis-commit-hook-markdown = `markdownlint` stops the commit, and it has to mend the files and commit again.

title-commit-hook-message = Writes commit messages that the hook rejects
diagnosis-commit-hook-message = `commitlint` stops the commit: `{ $error }`
repair-playwright-browser = Run `playwright install chromium` as the agent's user.

title-python-store-alias = Runs a Python command that is only a Microsoft Store alias
diagnosis-python-store-alias = The alias starts no Python. Python has another name here, is not on the PATH, or is not installed.

title-bundle-exec = Runs Ruby tools without `bundle exec`
diagnosis-bundle-exec = Ruby loads another version of a gem than the project requires, and the command stops.

title-git-protected-branch = Pushes straight to a protected branch
diagnosis-git-protected-branch = The server refuses the push: `{ $error }`

title-pytest-plugin = Runs `pytest { $subject }`, whose plugin is missing
diagnosis-pytest-plugin = pytest stops before it runs any test.
repair-pytest-plugin = To keep the option, install its plugin where the tests run: `pytest-cov`, `pytest-xdist` for `-n`, or `pytest-timeout`.

title-jest-options-in-vitest = Gives Jest's options to Vitest
diagnosis-jest-options-in-vitest = No test runs: `{ $error }`

title-cargo-test-filters = Gives `cargo test` several test names
diagnosis-cargo-test-filters = cargo takes only one, so no test runs.

title-venv-without-pip = Runs `pip` in an environment that has none
diagnosis-venv-without-pip = The environment was made without `pip`, as `uv` does.

title-bash-script-in-sh = Runs the bash script `{ $subject }` with `sh`
diagnosis-bash-script-in-sh = `sh` does not understand it: `{ $error }`

title-gh-unpushed-branch = Opens a pull request before it has pushed the branch
diagnosis-gh-unpushed-branch = `gh` refuses: `{ $error }`

title-ampersand-in-heredoc = Puts a `&` in a heredoc, and the terminal refuses it
diagnosis-ampersand-in-heredoc = The terminal takes it for a start in the background, so the script never runs.

title-pipe-needs-approval = Pipes data into Python, which waits for an approval
diagnosis-pipe-needs-approval = Nobody is there to give it, so the command never runs.

title-review-has-few-tools = Calls tools that a background review may not use
diagnosis-review-has-few-tools = Only the tools for memory and skills work there.

title-browser-has-no-tab = Uses the browser profile that needs an attached tab
diagnosis-browser-has-no-tab = No tab is attached, so each such call fails before the page loads.

title-reads-task-transcript = Reads the transcript of a background agent
diagnosis-reads-task-transcript = That file is too large to read, and the result arrives without it.
