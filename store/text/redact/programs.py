"""Where widely used programs, libraries and files take a password without naming it."""

from store.text.languages import any_of, hints
from store.text.redact.values import MIXED_WORD, Behind, Rule

_WORD = r"""(?:\\?"([^"\n]{1,256}?)\\?"|'([^'\n]{1,256})'|([^\s"'`\\-][^\s"'`\\]*+))"""
_QUOTED = r"""(?:\\?"([^"\n]{1,256}?)\\?"|'([^'\n]{1,256})')"""
_ARGUMENTS = r"(?:[^\n|;&`]|(?<=\\)\n){0,300}?"  # of the same command
_USER_AND_PASSWORD = r"""(?:"[^\s:"]{0,64}:([^"\n]{1,256})"|'[^\s:']{0,64}:([^'\n]{1,256})'|[^\s:]{0,64}:([^\s"'`]+))"""
_PIPED = rf"""(?:["']([^\s"'\\]{{1,256}})\\n[^"'\n]{{0,256}}["']|{_WORD})"""  # one word, or the first of some lines
_ASKS_FOR_IT = (
    r"sudo (?:-\w+ )?-\w?S|passw|passphrase|passxc|with-token|with-api-key|\blogin\b(?!\.)|kinit|cryptsetup|veracrypt"
    r"|ssh-add|gpg|unlock"
)
_STRING = r"""(?:"[^"\n]{0,80}"|'[^'\n]{0,80}'|[\w.]{1,40})"""
_FIELD = rf"(?i:{any_of('password_stem')}|pwd|[#_-]pass|#pw)\w{{0,16}}+"
_CHOSEN = (  # a word with two digits, an inner one or a symbol, which is no port, path or assignment
    r"""["']?(?![\d.:]+(?![^\s"']))(?=[^\s"'/]{0,40}(?:[!@#%*]|\d[^\s\d]{0,40}\d|[A-Z][a-z]{3,20}\d[a-z]{3}))"""
    r"""([^\s"'`/$=-][^\s"'`/=]{5,128}+)(?![/=])"""
)
_START = r"(?<![\w.-])"


class _InCommand(Rule):
    """A rule whose hints are the names of programs."""


def _after(programs: str, flag: str, value: str = _WORD) -> Rule:
    """The value that follows `flag` in a command of one of these programs."""
    return _InCommand(programs, rf"{_START}(?:{programs})(?:\.exe)?(?= ){_ARGUMENTS} (?:{flag}){value}")


RULES = (
    _after("mysql|mysqldump|mysqladmin|mysqlimport|mysqlsh|mysqlcheck|mariadb|mariadb-dump", "-p"),
    _after("7z|7za|7zz|rar|unrar", "-h?p"),
    _after("mongo|mongosh|mongodump|mongorestore|mongoexport|mongoimport|cqlsh|cypher-shell|twine upload", "-p +"),
    _after("sqlcmd|bcp|osql|isql|zip|unzip|ipmitool|mosquitto_pub|mosquitto_sub", "-P ?"),
    _after("redis-cli|valkey-cli|keydb-cli", "-a +|(?i:auth) +(?:default +)?(?=\\S{4})"),
    _after("ldapsearch|ldapadd|ldapmodify|ldapdelete|ldapwhoami|ldappasswd", "-w ?"),
    _after("ssh-keygen", "-N +"),
    _after("ssh-keygen", "-P +"),
    _after("security", "-[wp] +", rf"(?<=-[wp] )(?![|>&)\d]\W){_WORD}"),
    _after("openssl", r"-[kK] +|-pass(?:in|out|word)? +pass:|passwd +(?:-\w+ +){0,3}"),
    _after("useradd|usermod|plink|pscp|rdesktop|psexec", "-pw? +"),
    _after("schtasks", "(?i:/rp) +"),
    _after("create secret", r"--from-literal[= ][\w.-]{1,64}="),
    _after("bw unlock|snmp-server community", ""),
    _after("xfreerdp", "/p:"),
    _after("snmpwalk|snmpget", "-[cA] +"),
    _after("nmcli", r"password +|\S{0,30}\.(?:psk|password) +"),
    _after("curl|http|https|xh", "-[a-zA-Z]{0,4}[uUa] ?|--(?:proxy-)?user[ =]|--auth[ =]", _USER_AND_PASSWORD),
    _after("transmission-remote", "-ne? +", _USER_AND_PASSWORD),
    _after("qpdf", "--encrypt +"),
    _after("qpdf", r"--encrypt +\S{1,128} +"),
    _after("iwconfig", "key +(?:s:)?", _CHOSEN),
    _after("curl", "-b +|--cookie[ =]", r"""(?=["']?[\w.-]{1,64}=)""" + _WORD),
    _after("smbclient|rpcclient|lftp", r"-[Uu] ?[\"']?[^\s%,]{1,64}[%,]"),
    _after("gh secret set", "-b +|--body[ =]"),
    _after("rabbitmqctl", r"(?:add_user|change_password) +\S{1,64} +"),
    _after("mc alias set", r"(?:\S{1,128} +){3}"),
    _after("htpasswd|mosquitto_passwd", r"-\w{0,4}b\w{0,4} +(?:-\w+ +){0,3}(?:\S{1,128} +){1,2}"),
    _after("wpa_passphrase|net user", r"(?:\"[^\"\n]{1,64}\"|\S{1,64}) +(?!/)"),
    _after("vault login|ngrok authtoken|add-authtoken|mysqladmin password", r"(?!\w+=)(?=\S{0,40}\d)"),
    _after("curl", "-u ?|--user[ =]", r"""["']?([\w-]{16,}):(?:X|api_token)?(?![^\s"'])"""),  # a key as the user
    _after("net use", r"/user:\S{1,64} +(?![/*])"),
    _after("pdftotext|pdfinfo|pdftoppm|pdfimages", "-[uo]pw +"),
    _after("rclone obscure", ""),
    _after("networksetup", r"-setairportnetwork \S+ (?:\"[^\"\n]{1,64}\"|\S{1,64}) +"),
    _after("swaks", "-ap +"),
    _after("oathtool", r"(?:--?[\w=-]+ +){1,4}", r"""["']?([A-Za-z\d]{16,}=*|[A-Za-z2-7]{4}(?: [A-Za-z2-7]{4}){3,})"""),
    _after("sendemail|sendEmail", "-xp +"),
    _after("wget|lftp|ncftp|ncftpget|ncftpput|evil-winrm|influx|mqtt", "-p +", _CHOSEN),
    # Any program that takes a user's name, and after it a password that is no port and no path.
    Rule(
        " -u | --user | --username | -l ", rf"(?i: -u| --user| --username| -l) [\w.@-]{{1,64}} -(?:[pP]w?|w) {_CHOSEN}"
    ),
    Rule(" -p ", rf"""(?<!mkdir) -[pP] ["']?({MIXED_WORD})"""),
    Behind(
        "@",
        r"""(?<![^\s"'=])(?!mailto|sips?:|xmpp|npm:)[a-z][\w.-]{1,32}:"""
        r"""((?=\S*\d)(?=\S*[A-Za-z])[\w!#%&*-]{8,64})$""",
    ),
    Rule("+cpin=", r"""(?i)\+cpin=\\?"?(\d{4,8})"""),  # a modem's SIM
    Rule("?u=|&u=|user=|usr=|login=|name=", r"[?&]?\w+=[^\s&]{1,64}&p=(?!\d{1,3}\b)([^\s&\"']{4,128})"),
    Rule(
        "login |signin |logon ",
        rf"(?<![\w/])\w+ (?!-|(?:to|in|on|at|as|with|for|via) )[\w.@-]{{1,64}} "
        rf"(?!\S*\.\w)(?=\S*[^\W\d]{{4}}){_CHOSEN}(?=[\"']?(?:\n|$| [-|&>2]))",
    ),
    _InCommand("sshpass", rf"sshpass +-p ?{_WORD}"),
    Rule(" login ", rf" login(?= +[-\w.:/]{{0,80}} ?-){_ARGUMENTS} -p[ =]?{_WORD}"),  # docker, az, oc, helm and more
    Rule("sonar.login=", rf"sonar.login={_WORD}"),
    Rule("sqlplus|expdp|impdp|thin:", rf"\w+[ :]+(?:-\w+ +)?\w{{1,64}}/(?:{_QUOTED}|([^\s@]+))"),
    # Piped or typed into a program that asks for it.
    Rule(
        "echo |printf ",
        rf"""\w+ +(?:-[ne] +|["']?%s(?:\\n)?["']? +)?(?=[^\n|]{{1,256}}\|){_PIPED} *\|"""
        rf"(?=[^\n|;&]{{0,200}}?(?:{_ASKS_FOR_IT}|secret |\bsu ))",
    ),
    Rule(
        "sudo -|pass|-stdin|with-token|login|kinit|crypt|ssh-add|gpg|unlock",
        rf"""(?:{_ASKS_FOR_IT}|-stdin)[^\n|;&]{{0,200}}?(?:<<< *{_WORD}|<<-? ?["']?\w+["']?\n(\S{{4,128}})\n)""",
    ),
    Rule("echo |printf ", r"""\w+ +(?:-n +)?["']?[\w.@-]{1,64}:([^\s"'|]{1,256})["']? *\| *base64"""),
    Rule(
        "echo |printf ",
        rf"\w+ +(?:-n +)?{_WORD} *> *[\w~./-]{{0,80}}(?:pass|passwd|password|token|secret|key)(?:\.txt)?(?!\S)",
    ),
    Rule("assword", rf"""assword:? ?\*?["'][\s{{;)]{{1,24}}(?:send (?:-- )?|\w+\.sendline\(){_QUOTED}"""),  # expect
    Rule("convertto-securestring", rf"(?i)\S+ +(?:-\w+ +){{0,3}}{_QUOTED}"),
    # The key of a wireless network, which is called no more than that.
    Rule(
        "ssid|wireless.|wifi-iface|wpa|network key",
        r"""(?is)(?<![a-df-z]).{0,400}?(?<![a-z_-])key(?: content| \(\w+\))?"""
        r"""(?:\\?"? *[:=] *\\?["']?| \\?["'])(?!\S*\()"""
        r"""((?<=')[^'\n]{8,63}(?=')|[^\s"'\\]{8,63})""",
    ),
    Behind("@tcp(", r"\w:([^\s\"':]{1,128})$"),  # Go's MySQL driver
    Rule("identified ", rf"(?i)identified +(?:with \w+ )?by +(?:password )?{_QUOTED}"),
    Rule("machine |default login", rf"(?:machine \S{{1,128}}|default)\s+login \S{{1,128}}\s+password +{_WORD}"),
    Rule(":5432:", r"(?m):5432:[\w*-]{1,64}:[\w*.-]{1,64}:([^\s\"']+)"),  # .pgpass
    # Typed into a form by a browser's driver.
    Rule(
        f"{hints('password_hints')}|#pass|#pw",
        rf"""{_FIELD}[\\"'\])}} ]{{1,10}}+"""
        r"""\.(?:(?:fill|type|send_keys|sendKeys|pressSequentially|setValue|val)\(|value ?= ?)""" + _QUOTED,
    ),
    Rule(
        "fill(|type(|fill |type |fill_in |setvalue(",
        rf"""\w+[( ]{{1,2}}(?:\\?["'][^\n,]{{0,60}}?|[#\w\[=]{{0,20}}?){_FIELD}"""
        rf"""[\\"'\]]{{0,6}}+(?:, ?(?:with: )?| ){_QUOTED}""",
    ),
    Rule(
        "selector|element|field|label",
        rf"""\w+"?: ?"(?:[^"\n\\]|\\.){{0,60}}?{_FIELD}(?:[^"\n\\]|\\.){{0,40}}+","""
        rf"""\s{{0,24}}"?(?:text|value)"?: ?{_QUOTED}""",
    ),
    # A key that follows an id or an address among the arguments of a client.
    Rule(
        "client(|api(|auth(|handler(|credentials(|credential(|oauth1(",
        rf"""\w+\(\s{{0,24}}+(?:\\?{_STRING},\s{{0,24}}+){{1,2}}"""
        r"""\\?["']((?=[a-zA-Z]*\d)(?=\d*[a-zA-Z])[A-Za-z\d]{20,128})\\?["']""",
    ),
    # Said in words.
    Rule(
        "login|creds|credentials",
        r"(?i:login|creds|credentials)(?::| is| are) [\w.@-]{1,64} ?[/:] ?"
        r"(?=[^\s/]{0,40}[\d!])([^\s/]{6,}+)(?!/)",
    ),
    Rule(
        "admin|root",
        rf"(?<![\w/.-])(?i:admin|administrator|root)(?: / |[:/](?=\S*[^\W\d]{{4}}\S*\d\d))(?!\S*[.:]\w){_CHOSEN}",
    ),
    # The third argument, after a host and a user.
    Rule("mysqli_connect(|mysqli(|getconnection(|new pdo(", rf"[\w ]+\( ?\$?{_STRING}, ?\$?{_STRING}, ?{_QUOTED}"),
    # The second of a user and a password, in code.
    Rule(
        "auth=(|auth = (|auth(|.login(|credential(|credentials(|authenticate(|wifi.begin(|_pw_set(",
        rf"[\w.]+ ?=? ?\( ?{_STRING}, ?{_QUOTED}",
    ),
)

# The words from which the rules above read a command.
NAMES = {"login", "-u", "--user", "--username"} | {
    hint.split()[0] for rule in RULES if isinstance(rule, _InCommand) for hint in rule.hints
}
