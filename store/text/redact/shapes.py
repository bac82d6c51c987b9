"""Secrets that have a shape of their own: an issuer's prefix, a private key, a password in a URL."""

import re

from store.text.languages import hints
from store.text.redact.values import Behind, Rule

# The opening line alone, as a rule may quote it, is no key.
_PRIVATE_KEY = (
    r"(?s)(-----BEGIN [A-Z\d ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?=.{0,200}?[A-Za-z0-9+/]{24})"
    r".*?(?:-----END [A-Z\d ]{0,50}-----|\Z))"
)
PRIVATE_KEY = re.compile(_PRIVATE_KEY)

_PREFIXES = (
    "sk-|sk_|rk_live_|rk_test_|whsec_|gsk_|xai-|pplx-|r8_|hf_|nvapi-|tvly-|csk-|fw_|pcsk_|lsv2_|jina_|tgp_v1_"
    "|ghp_|gho_|ghs_|ghu_|ghr_|github_pat_|glpat-|glptt-|glrt-|gldt-|glsa_|glc_|ATATT|ATBB|npm_|pypi-|rubygems_"
    "|dckr_pat_|dckr_oat_|xoxa-|xoxb-|xoxc-|xoxd-|xoxe-|xoxp-|xoxr-|xoxs-|xapp-|AIza|ya29.|GOCSPX-|1//0|SG."
    "|dop_v1_|doo_v1_|dor_v1_|hvs.|hvb.|ntn_|secret_|lin_api_|lin_oauth_|tskey-|AGE-SECRET-KEY-|shpat_|shpss_|shpca_"
    "|shppa_|sq0atp-|sq0csp-|sbp_|sb_secret_|dp.st.|dp.pt.|pscale_pw_|pscale_tkn_|PMAK-|NRAK-|sntrys_|sntryu_|figd_"
    "|xkeysib-|pul-|nfp_|fo1_|fm2_|squ_|sqp_|sqa_|HRKU-|CCIPAT_|bkua_|rpa_|apify_api_|pat-na1-|pat-eu1-|phx_"
    "|ops_|cfut_|sl.|tfp_|waka_|pnu_|pk.eyJ|sk.eyJ|AQVN|ATCTT|NRII-|NRAA-|CFPAT-|duffel_|shippo_|xaat-|rnd_"
    "|pdl_|vcp_|napi_|tr_dev_|tr_prod_|ABSK|hvr.|glagent-|glcbt-|gloas-|AKCp|cmVmdGtu"
)
_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nt])|(?<=%[0-9A-F]{2}))"
# A name such as `npm_config_registry` or `sk-learn-tutorial` has no such run.
_GENERATED = r"(?=[\w.-]{0,60}?(?:[A-Za-z0-9]{16}|\d[A-Za-z]+\d|[a-z][A-Z]+\d))"
_NEXT = r"""[\\"'\s,:]{1,24}+"""

RULES = (
    Rule("-----begin ", _PRIVATE_KEY),
    Rule("private-lines: ", r"Private-Lines: \d+\s+((?:[A-Za-z0-9+/=]{8,}+\s*+)+)"),  # PuTTY
    *(
        Rule(prefix.lower(), rf"{_START}({re.escape(prefix)}{_GENERATED}[\w-]{{16,}}+(?:[.+/][\w-]{{8,}}+)*+=*)")
        for prefix in _PREFIXES.split("|")
    ),
    # The secret after an id comes first, because no rule is tried inside what another has found.
    Rule("akia|asia", rf"A[KS]IA[A-Z0-9]{{16}}{_NEXT}([A-Za-z0-9+/]{{40}})(?![\w+/])"),
    Rule("akia|asia|ltai", rf"{_START}(A[KS]IA[A-Z0-9]{{16}}|LTAI[A-Za-z0-9]{{12,20}})\b"),
    Rule("key-|dapi|fc-|sk", rf"{_START}((?:key-|dapi|fc-|SK)[0-9a-f]{{32}})\b"),  # Mailgun, Databricks, Twilio
    Behind("-us1|-us2|-us3|-us4|-us5|-us6|-us7|-us8|-us9", r"\b([0-9a-f]{32})$"),  # Mailchimp
    Behind(":fx", r"\b([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})$"),  # DeepL
    Behind(".atlasv1.", r"\b([A-Za-z0-9]{14})$"),  # Terraform
    Rule("pat", rf"{_START}(pat[A-Za-z0-9]{{14}}\.[0-9a-f]{{64}})"),  # Airtable
    Rule(";p:", r";P:((?:[^;\n\\]|\\.){1,128});(?=[;HST])"),  # a Wi-Fi network's QR code
    Rule("a3-", rf"{_START}(A3-[A-Z0-9]{{6}}(?:-[A-Z0-9]{{5,11}}){{4,5}})"),  # 1Password
    # Google's and Apple's app passwords, WordPress's, and recovery codes: groups of equal length.
    Rule(
        hints("grouped_hints"),
        r"(?s).{0,80}?(?<![\w-])(?!(?:\w+ ){0,3}(?:that|this|with|from|your|have|will|when|must|been|then|only)\b)"
        r"([A-Za-z\d]{4}(?: [A-Za-z\d]{4}){3,5}|[a-z]{4}(?:-[a-z]{4}){3}|[A-Z\d]{4,6}(?:-[A-Z\d]{4,6}){2,7})(?![\w-])",
    ),
    # Twilio's token, which is known only by the account's id before it.
    Rule(
        "\"ac|'ac| ac|=ac|/ac|`ac|\nac",
        r"(?s).AC[0-9a-f]{32}\b.{1,40}?(?<![\w/-])([0-9a-f]{32})\b",
    ),
    Rule("eyj", r"(?<![\w-])(eyJ[\w-]{8,}+\.[\w-]{8,}+(?:\.[\w-]*+)*+)"),  # JWT
    Rule(":aa", r"(?<=\d{6}):(AA[\w-]{30,})"),  # Telegram
    Rule("$2a$|$2b$|$2y$|$argon2|$6$|$5$|$y$|$apr1$", r"(\$\w{1,8}\$[\w./$=,+]{20,})"),  # a password's hash
    Rule(
        "://", r"://[^\s/:\"']{0,128}+:(?!\d{1,5}[/?\"',])([^\s\"'<>]{1,256}?)@(?=[\w\[${%/-][^\s@/\"']{0,256}+(?!@))"
    ),
    # The same with its scheme missing or broken.
    Rule("//", r"(?<!:)//[\w.-]{1,64}:(?!\d+@)([^\s\"'/@]{4,128})@(?=[\w-]+[.:/])"),
    Rule("://", r"://([\w-]{20,256})[@:](?<![a-z-]{12}.)(?<!:(?=\d))"),
    Rule("/services/t|/api/webhooks/", r"(?:/services/T|/api/webhooks/)(?=[A-Z0-9]{6})([\w/-]{20,})"),
    Rule("/hook/|/hooks/|/webhook/|/webhookb2/|/incomingwebhook/", r"/\w+/(?=[a-f-]{0,16}\d)([0-9a-f@-]{32,})"),
    Rule("/private-", r"/private-([0-9a-f]{20,})"),  # a calendar's secret address
    Rule("otpauth-migration:", r"\S{1,40}?data=([\w%+/=]{16,})"),
    Rule(
        "/key/|/apikey/|/api_key/|/token/|/secret/|/auth/|/push/|/ping/|/reset/|/invite/|/ical/|/feed/|/magic",
        r"/[\w-]+/(?=[A-Za-z_-]{0,16}\d)(?![a-z\d]+[-_][a-z]{3})([\w-]{16,})(?![\w-]|\.(?!ics|xml)\w)",
    ),
    Rule("hc-ping.com/|infura.io/v3/", r"[\w.-]+/(?:v3/)?([0-9a-f-]{32,})"),
    Rule("bearer", r"(?i)bearer(?:\s|\\[nr]|%20){1,16}+(?=[a-z_.-]{0,64}+[\d+/=~]|[a-z]{20})([\w.~+/=:|-]{8,})"),
    Rule("auth ", r"(?m)^AUTH (?:\w+ )?(?=\S{0,40}\d)(\S{6,})$"),  # Redis, SMTP
    Rule("basic ", r"Basic (?=[A-Za-z]{0,64}[\d=+]|\w[a-z]*[A-Z]+[a-z]+[A-Z])((?:[A-Za-z0-9+/=]{4}){3,}+)(?![\w-])"),
    Rule("cookie", r"(?i)cookies?[\\\"']{0,2}: ?[\\\"']{0,2}[\w.-]{1,64}=((?:[^\n\"'\\`]|(?<==)\"[^\"\s]+\")++)"),
)
