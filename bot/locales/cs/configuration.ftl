## Konfigurace

config-missing = Soubor `{ $file }` neexistuje. Vytvoří ho `reflect init`.
config-encoding = Soubor `{ $file }` není v UTF-8. Ulož ho v UTF-8.
config-unreadable = `{ $file }` nelze přečíst jako TOML: { $cause }
config-value = `{ $file }`: chyba v `{ $key }`: { $cause }
config-unknown-key = `{ $file }`: klíč `{ $key }` neexistuje. Nemá to být `{ $nearest }`?
config-misplaced-key = `{ $file }`: klíč `{ $key }` neexistuje. Přesuň `{ $nearest }` nad první sekci.
config-choice = `{ $file }`: `{ $key }` nemůže být `{ $value }`. Nemá to být `{ $nearest }`?
config-time = `{ $file }`: `schedule.analysis` má být čas jako `03:30`, ne `{ $value }`.
config-weekly-time = `{ $file }`: `schedule.summary` má být den (mon, tue, wed, thu, fri, sat nebo sun) a čas, například `sun 18:00`, ne `{ $value }`.
config-model-both = `{ $file }`: v `[model]` je `program` i `base_url`. Nech jen jedno z nich.
config-model-incomplete = `{ $file }`: `[model]` potřebuje `base_url` a `name`, nebo `program = "claude"`.
config-program = `{ $file }`: `model.program` má být `claude`, nebo cesta k němu, ne `{ $value }`.
config-rehearsal-name = `{ $file }`: v `[rehearsal]` je `base_url`, doplň tedy i `name` modelu.
config-proxy = `{ $place }` musí být adresa proxy, například `http://host:3128` nebo `socks5://host:1080`.
config-api-base = `{ $file }`: `telegram.api_base` musí být adresa, například `http://localhost:8081`.
config-path = `{ $file }`: `{ $value }` nemůže být cesta.
config-single-brackets = `{ $file }`: piš `[[workspace]]`, s dvojitými závorkami.
config-no-workspace = V `{ $file }` chybí sekce `[[workspace]]` s klíčem `path`.
config-same-name = `{ $file }`: dva workspacy se jmenují `{ $name }`. Dej každému vlastní `name`.
nothing-found = Na tomto stroji se nenašel žádný agent. Spusť `reflect init --workspace CESTA`, nebo zkus `reflect demo`.
comment-language = Konfigurace reflectu. Zkontroluje ji `reflect doctor`.
    Jazyk všeho, co čteš: "en" nebo "cs".
comment-timezone = Pro plán a pro logy, jejichž časy nemají pásmo.
comment-state_dir = Databáze, zprávy z běhů a auditní log.
comment-telegram = `token` je od @BotFather. Bez `allowed_users` vypíše `reflect run` párovací odkaz.
comment-schedule = Kdy běží noční analýza.
comment-model = Rozhraní kompatibilní s OpenAI, nebo `program = "claude"`. Bez této sekce běží jen detektory.
comment-rehearsal = Agentův vlastní model, na kterém se oprava vyzkouší, než ti ji reflect nabídne. `tries = 0` to vypne.
comment-workspace = Jedna sekce pro každý workspace. Nálezy se ukládají pod jeho `name`.
