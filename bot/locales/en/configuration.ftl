## The configuration

config-missing = There is no `{ $file }`. Run `reflect init` to write it.
config-encoding = `{ $file }` is not UTF-8. Save it as UTF-8.
config-unreadable = `{ $file }` cannot be read as TOML: { $cause }
config-value = `{ $file }`: `{ $key }` is wrong: { $cause }
config-unknown-key = `{ $file }`: there is no key `{ $key }`. Did you mean `{ $nearest }`?
config-misplaced-key = `{ $file }`: there is no key `{ $key }`. Move `{ $nearest }` above the first section.
config-choice = `{ $file }`: `{ $key }` cannot be `{ $value }`. Did you mean `{ $nearest }`?
config-time = `{ $file }`: `schedule.analysis` must be a time such as `03:30`, not `{ $value }`.
config-weekly-time = `{ $file }`: `schedule.summary` must be a day (mon, tue, wed, thu, fri, sat or sun) and a time, such as `sun 18:00`, not `{ $value }`.
config-model-both = `{ $file }`: `[model]` has both `program` and `base_url`. Keep one of them.
config-model-incomplete = `{ $file }`: `[model]` needs `base_url` and `name`, or `program = "claude"`.
config-program = `{ $file }`: `model.program` must be `claude`, or the path to it, not `{ $value }`.
config-rehearsal-name = `{ $file }`: `[rehearsal]` has a `base_url`, so it needs the model's `name` too.
config-proxy = `{ $place }` must be a proxy's address, such as `http://host:3128` or `socks5://host:1080`.
config-api-base = `{ $file }`: `telegram.api_base` must be an address such as `http://localhost:8081`.
config-path = `{ $file }`: `{ $value }` cannot be a path.
config-single-brackets = `{ $file }`: write `[[workspace]]`, with double brackets.
config-no-workspace = `{ $file }` needs a `[[workspace]]` section with a `path`.
config-same-name = `{ $file }`: two workspaces are named `{ $name }`. Give each its own `name`.
nothing-found = No agent was found on this machine. Run `reflect init --workspace PATH`, or try `reflect demo`.
comment-language = reflect's configuration. `reflect doctor` checks it.
    The language of everything that you read: "en" or "cs".
comment-timezone = For the schedule, and for logs whose times carry no zone.
comment-state_dir = The database, the reports and the audit log.
comment-telegram = `token` is from @BotFather. Without `allowed_users`, `reflect run` prints a pairing link.
comment-schedule = When the nightly analysis runs.
comment-model = An OpenAI-compatible endpoint, or `program = "claude"`. Remove the section to run with the detectors alone.
comment-rehearsal = The agent's own model, on which a patch is tried before it is offered. `tries = 0` turns that off.
comment-workspace = One section for each agent's workspace. Findings are kept under its `name`.
