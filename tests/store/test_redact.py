import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from store.text.redact import MASK, protect, redact, redact_and_shorten, redact_name

RANDOM = "q7Zr4Kx9Lm2Vb8Nc5Hd3Jf6Tg1Ws0Ye4Ua7P"
HEX = "4be0c19a77d35f02e8a6b1c9d4073f5e"  # which looks like any hash, so only its place gives it away
PASSWORD = "Rosehip42"  # likewise

# § is where the secret goes.
KEY_PLACES = r"""
sk-§
sk-ant-api03-§
ghp_§
github_pat_§
xoxb-§
AIza§
whsec_§
SG.§.§
dop_v1_§
hvs.§
ntn_§
pplx-§
r8_§
GOCSPX-§
dckr_pat_§
tskey-auth-§
AGE-SECRET-KEY-§
shpat_§
lin_api_§
xapp-1-§
key-§
https://api.example.org/bot123456789:AA§/getMe
eyJhbGciOiJI.eyJ§.signature
https://§@example.org
https://§:x-oauth-basic@example.org
https://§@o1.ingest.example.org/12
https://hooks.example.org/services/T0000AAA/B0000BBB/§
curl -H 'Authorization: Bearer §'
curl -H "Authorization: Bearer ↵§"
Authorization: ApiKey §
Authorization: Key §
Authorization: OAuth §
Authorization: DeepL-Auth-Key §
authorization: §
Proxy-Authorization: Negotiate §
Authorization: Token token=§
Authorization: AWS4-HMAC-SHA256 Credential=a/b, SignedHeaders=host, Signature=§
{"Authorization": "Basic §"}
{\"Authorization\": \"Token §\"}
headers.set("Authorization", "Token §")
X-Auth: §
X-Api-Key: §
PRIVATE-TOKEN: §
Ocp-Apim-Subscription-Key: §
X-Honeycomb-Key: §
Cookie: theme=dark; other=§
Set-Cookie: a=§; HttpOnly
curl -b 'a=§' host
curl -u §: host
API_TOKEN_PROD=§
OPENAI_API_KEY_2=§
SECRET_KEY_BASE=§
KEY=§
AZURE_PAT=§
$env:MAPS_KEY = "§"
setx MAPS_API_KEY §
ENV API_KEY §
${API_TOKEN:-§}
{"auth": "§"}
{"apiKey":"§"}
{"api_keys": ["§"]}
{"key": "§"}
"SecretAccessKey": "§"
client-key-data: §
//registry.example.org/:_authToken=§
AccountKey=§;EndpointSuffix=x
https://host/path?access_token=§&page=2
https://host/?q=1&appid=§
https://host/?sv=1&sig=§
https://host/?X-Amz-Signature=§
https://host/?auth=§
https://host/callback?code=§
https://host/?next=%2F%3Ftoken%3D§
backup run --auth-token §
tool --apikey §
tool --access-token=§
tool --key §
tool --client-secret \↵  §
["tool", "--token", "§"]
aws configure set aws_secret_access_key §
gh secret set DEPLOY --body §
vault login §
invalid key §
Incorrect API key provided: §.
Error: token '§' has expired
the API key for the weather service is §
**API key**: §
token: `§`
| API key | § |
const apiKey: string = "§";
os.environ["API_KEY"] = "§"
os.getenv("API_KEY", "§")
process.env.API_KEY || "§"
client.setToken("§")
<add key="ApiKey" value="§"/>
token:↵  §
Client("AC00112233445566778899aabbccddeeff", "§")
sid AC00112233445566778899aabbccddeeff and §
ShopClient("shop-7", "§")
Use this token for the to-do list §01234567
Your new API key:↵↵§01234567
Tady je klíč k počasí: §01234567
Error: § is not a valid API key
https://calendar.example.org/ical/me/private-§/basic.ics
https://v6.rates-api.example.org/v6/§/latest/EUR
https://maker.example.org/trigger/door/with/key/§
oathtool --totp §
-----BEGIN OPENSSH PRIVATE KEY-----↵§↵§↵-----END OPENSSH PRIVATE KEY-----
"""
PASSWORD_PLACES = r"""
DB_PASSWORD_PROD=§
DB_PW=§
PGPASSWORD=§ psql
MYSQL_PWD=§
PASS=§
PASSWORD=ab;§
password=ab&§
DB_PASSWORD=$§
Uid=a;Pwd=§;
password    =   '§ and spaces'
'password' => '§(x'
{\"password\": \"§\"}
**Password:** §
heslo: §
moje heslo je §
the password for admin is §, thanks
spring.datasource.password=§
java -Ddb.password=§ -jar a.jar
<password>§</password>
<wsse:Password Type="text">§</wsse:Password>
<key>Password</key>↵<string>§</string>
- name: DB_PASSWORD↵  value: §
{"name": "DB_PASSWORD", "value": "§"}
password: |↵  §
define('DB_PASSWORD', '§');
postgres://admin:§@db/main
postgres://admin:a/§@db/main
postgres://admin:a@§@db/main
redis://:§@cache:6379
admin:§@tcp(db:3306)/main
curl -su admin:§ host
wget --http-password=§ host
mysql --password §
mysql -u a -p§
sshpass -p § ssh host
docker login -u me -p § registry
docker login registry.example.org -u me -p §
az login --service-principal -u me -p §
redis-cli -h host -a § ping
mongosh -u me -p §
sqlcmd -S host -U sa -P §
sqlplus scott/§@db
ldapsearch -D me -w §
smbclient //host/share -U me%§
unzip -P § a.zip
7z x -p§ a.7z
openssl enc -aes256 -pass pass:§
keytool -storepass §
ssh-keygen -t ed25519 -N '§'
htpasswd -bc file me §
net use Z: \\host\share /user:me §
echo § | sudo -S ls
echo 'me:§' | chpasswd
sudo -S ls <<< §
echo "§" | docker login --password-stdin
nmcli dev wifi connect Home password §
nmcli con modify Home wifi-sec.psk §
machine example.org login me password §
db:5432:main:me:§
requirepass §
CREATE USER me IDENTIFIED BY '§';
ALTER ROLE me WITH PASSWORD '§';
ConvertTo-SecureString "§" -AsPlainText
requests.get(url, auth=("me", "§"))
smtp.login("me", "§")
DriverManager.getConnection(url, "me", "§")
jdbc:oracle:thin:me/§@db:1521:main
<property name="connection.password">§</property>
kubectl create secret generic db --from-literal=db=§
schtasks /create /ru me /rp §
echo -n 'me:§' | base64
echo "§" > ~/.vault_pass
expect "Password:" { send "§\r" }
child.expect('password:')↵child.sendline('§')
username me password 0 §
user me, pass §
login: me / §
use § as the password
my password's §
I reset the password on the printer this morning and now it's §.
Forgot the password? It should be "§"
Heslo od garáže jsem včera přepsala na §, zapiš si ho.
§ je nové heslo
sign in to the shop with me@example.org / § and order tea
přihlas se tam přes pavel a §
site;user;heslo↵shop;me;§
"site","password","note"↵"a, b","§","old"
user⇥password↵me⇥§
| Service | Password |↵|---|---|↵| shop | `§` |
id | user | pass↵---+---+---↵1 | me | §
USER    PASSWORD    ROLE↵me      §   admin
page.fill("#password", "§")
page.fill('input[type="password"]', '§')
page.getByLabel('Password').fill('§')
driver.find_element(By.ID, "passwd").send_keys("§")
document.querySelector('#pass').value = '§'
{"selector": "#password", "text": "§"}
INSERT INTO users (id, name, password) VALUES (1, 'a, b', '§');
WiFi.begin("Home", "§");
WIFI:S:Home;T:WPA;P:§;;
me@example.org:§
the archive is locked with §
One-time password for me:↵↵    §
A temporary password is generated for root@localhost: (§
数据库密码：§
Пароль: §
browser fill "#password" "§"
the wifi pass is §
Router: admin / §
http://192.0.2.1/login.cgi?u=jan&p=§
swaks --to me@example.org -au me -ap §
camtool -u jan -p § snapshot
camtool login jan §
invalid key §
cannot parse 'mysql//me:§@db.example.org/shop'
wx --api-key § now → Error: § was refused
"""
WORD_PLACES = """
DB_PASSWORD=§
password: §
"password": "§"
JWT_SECRET=§
mysql -p§
tool --password § --verbose
passphrase: § hawthorn bramble sloe
the password for the shed is §.
heslo je „§ a trnky“
my passphrase is § hawthorn bramble sloe
user,password↵me,§
I used the sudo password `§` for that.
agent-browser fill @e5 "§"
playwright-cli fill e5 §
document.querySelectorAll('input')[1].value = '§';
await page.locator('#f2').fill("§")
page.fill('#f2', '§')
driver.find_element(By.ID, "f2").send_keys("§")
nativeSetter.call(field, '§')
set.call(field, '§')
xdotool type --delay 20 '§'
osascript -e 'tell application "System Events" to keystroke "§"'
tmux send-keys -t main '§' Enter
"""


def placed(places, secret):
    return [
        (line.replace("§", secret).replace("↵", "\n").replace("⇥", "\t"), secret) for line in places.strip().split("\n")
    ]


PLACED = [
    *placed(KEY_PLACES, HEX),
    *placed(PASSWORD_PLACES, PASSWORD),
    *placed("git config user.password §\nthe wifi password is '§'", "rosehip-hawthorn-sloe"),
    *placed("maybe §, or ask me\nzkus „§“\n§", "R0se!Hips"),
    *placed("then it is §.", "Šípková#1987"),
    *placed("then it is § again", "Rosehip2031!"),
    *placed("here is an app password for the mailbox: §\nheslo aplikace §", "qwmz rtkv hbxa plon"),
    *placed("translate with §:fx", "0b9e4d1c-77aa-4c0e-9f3d-5a61c2e8b7d4"),
    *placed("PIN od trezoru je §\nthe door code is §.\nopen it with password §", "730418"),
    *placed("AKIAABCDEFGHIJKLMNOP,§", "rosehip/hawthorn/bramble/sloe/elder/quin"),
    *placed("Your verification code is §.\n§ is your login code\nkód z SMS je §\nthe 2FA code: §", "730418"),
    *placed('Vas autorizacni kod je §.\n{"code": "§"}', "730418"),
    *placed("- **Password:** §", "Rose.hip42"),
    *placed("Recovery codes:↵↵1. a1b2c-3d4e5↵2. §↵3. 9z8y7-x6w5v\nbackup codes: 1122 3344, §", "7k2mq-p9xw4"),
    *placed("pay with §, valid to 04/31", "4111 1111 1111 1111"),
    *placed("oathtool --totp -b §", "JBSWY3DPEHPK3PXP"),
    *placed(WORD_PLACES, "rosehips"),
    *placed("§\nsee § there\ndeploy §\nhttps://host/v2/§\nacme_live_§\nabc/§+§==", RANDOM),
    *placed("HEROKU_API_KEY=§\nX-Auth-Token: §\nBearer §", "0b9e4d1c-77aa-4c0e-9f3d-5a61c2e8b7d4"),
]
ORDINARY = r"""
max_tokens: 4096
"input_tokens": 123456789
token := next()
api_key=$OPENAI_KEY
curl -H "Authorization: Bearer $TOKEN" -H "X-Api-Key: ${KEY}"
Authorization: Bearer <token>
token: ${{ secrets.GITHUB_TOKEN }}
TOKEN=$(cat ~/.token)
TOKEN=os.environ.get("TOKEN")
API_KEY=your-key-here
password = input("Password: ")
connect(password=password, token=self.token, api_key=settings.api_key)
def login(password: str, token: Token | None = None):
let key = cache_key_v2(path);
sort_key=name
session_key: agent:main:telegram:123456789
TOKEN_FILE=/run/secrets/token
GOOGLE_APPLICATION_CREDENTIALS=/etc/app/account.json
PWD=/srv/app
credentials: "include"
the secret: never share it
Never print the password or the token.
Bearer authentication is required
--- PASS: TestOpen2Files (0.01s)
auth_test.go:123: token expired
src/auth/token.py:41:    return token
KeyError: 'user_id2'
oauth2: "invalid_grant" "Bad Request"
FATAL: password authentication failed for user "app"
all tests pass on python3.11
feat(login): src/pages/v2.tsx
sudo: a password is required
fatal: Authentication failed for 'https://example.org/a.git/'
Error: invalid token: signature is invalid
error: unknown option `--token' given
docker login --password-stdin registry
mkdir -p build && ssh -p 2222 host && docker run -p 8080:80 app
mysql -u root -p main
git@host:repo
http://localhost:3000/@scope/name
https://example.org:8443/a?mail=me@example.org
task-list-for-the-long-weekend
npm_config_registry_of_the_project
git show 9fceb02d0ae598e95dc970b74767f19372d61af8
image@sha256:9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08
no session 0b9e4d1c-77aa-4c0e-9f3d-5a61c2e8b7d4
"session_id": "0b9e4d1c-77aa-4c0e-9f3d-5a61c2e8b7d4"
rollout-2026-03-01T10-20-30-0b9e4d1c-77aa-4c0e-9f3d-5a61c2e8b7d4
tool_use toolu_01Xq7Zr4Kx9Lm2Vb8Nc5Hd3J has no result (req_011Cq7Zr4Kx9Lm2Vb8Nc5Hd)
request id: q7Zr4Kx9Lm2Vb8Nc5Hd3Jf6T
/var/folders/zz/k3x9q7m2_v8n5d3j6g1w0y4r0000gn/T/tmp.Xq7Zr4Kx9L/a.txt
C:\Users\me\AppData\Local\q7Zr4Kx9Lm2Vb8Nc5Hd3Jf\a.txt
claude-sonnet-4-5-20250929 Qwen/Qwen3-Coder-480B-A35B-Instruct-FP8 meta-llama/Llama-3.1-8B-Instruct-Q4_K_M
TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256 x86_64-unknown-linux-gnu cp311-cp311-manylinux2014_x86_64
npm i React@18 Vue@3.4.1 actions/Checkout@v4 && ssh Admin@server2 Me@WIN-10
see Widgets#123, PR#4567 and Sheet1!A1 or Outer$1
let size: Int32! = width2*Height
the password is incorrect.
the exit code for the job is 1001
git clone git@example.org:team2024/shop.git
heslo je špatně, zkus to znovu
the password is hashed with sha256 or argon2, then base64
password reset failed for user alice1987
login failed on build-2041 with HTTP 401
the password field must have more than eight signs
page.fill("#search", "password")
agent-browser fill @e5 "$SHOP_PASSWORD" && agent-browser press Enter
tmux send-keys -t main 'npm run dev' Enter
the token was fixed in commit 9fceb02d0ae598e95dc970b74767f19372d61af8
https://api.example.org/v1/pages/4be0c19a77d35f02e8a6b1c9d4073f5e
docker run -u 1000 -p 8080:80 app
exit code 100200 after 1750000000123456 ns
convertUtf8ToUtf16LittleEndian XMLHttpRequestEventTarget test_v2_api_returns_404_on_s3_miss
"""


@pytest.mark.parametrize(("text", "secret"), PLACED)
def test_a_secret_is_removed_wherever_the_cut_falls(text, secret):
    assert MASK in redact(text)
    assert redact(redact(text)) == redact(text)
    for cut in (*range(0, len(text) + 12, 5), 500):
        kept = redact_and_shorten(f"before\n{text}\nafter", cut, cut // 2)
        assert not any(secret[start : start + 6] in kept for start in range(len(secret) - 5))


@pytest.mark.parametrize("text", ORDINARY.strip().split("\n"))
def test_ordinary_text_stays(text):
    assert redact(text) == text


def test_a_long_table_loses_its_passwords_and_nothing_else():
    table = "site,password,user\n" + "shop,rosehips,me\n" * 2000 + "2000 rows"
    assert redact(table) == table.replace("rosehips", MASK)
    kept = redact_and_shorten(table, 100, 100)
    assert "hips" not in kept
    assert kept.endswith(f"shop,{MASK},me\n2000 rows")


@pytest.mark.parametrize(
    "text",
    [
        "connect(\n    user, password, host\n    port, timeout, retries\n)",
        "| Shop | Access |\n|---|---|\n| North | API key |\n| South | OAuth |",
        "| Secret | Use |\n|---|---|\n| `SHOP_TEAM` | signing |",
    ],
)
def test_what_only_looks_like_a_column_of_secrets_stays(text):
    assert redact(text) == text


def test_only_the_secret_goes():
    command = f"DB_PW={PASSWORD}; curl 'https://host/a?sig={HEX}&page=2' -H 'Authorization: Key {HEX}' && ls"
    assert redact(command) == command.replace(PASSWORD, MASK).replace(HEX, MASK)


@pytest.mark.parametrize("alphabet", ["", "-_", "+/"])
def test_nearly_any_long_random_string_is_masked(alphabet):
    chance = random.Random(1)
    secrets = ["".join(chance.choices(string.ascii_letters + string.digits + alphabet, k=40)) for _ in range(500)]
    assert sum(secret in redact(f"got {secret} back") for secret in secrets) <= 15


@pytest.mark.parametrize("filler", ["word ", "word\n"])
def test_a_secret_at_either_end_of_a_long_text_is_removed(filler):
    for gap in range(50):
        secret = f"{'.' * gap} Bearer\n{HEX} {'.' * gap}"
        assert HEX[-6:] not in redact_and_shorten(f"{secret} {filler * 2000}{secret}", 60, 60)


@pytest.mark.parametrize("disguise", ["\x00", "\x1b[0m", "\u200b"])
def test_what_is_stripped_from_text_does_not_hide_a_secret(disguise):
    assert redact_and_shorten(disguise.join(f"sk-{HEX}"), 500, 0) == MASK


def test_our_own_key_is_removed_whatever_its_shape():
    protect("plain words as a key")
    assert redact("sent plain words as a key twice") == f"sent {MASK} twice"


def test_masked_names_stay_apart():
    names = {redact_name(f"chat:{RANDOM}{end}") for end in "ab"}
    assert len(names) == 2
    assert all(RANDOM not in name and redact_name(name) == name for name in names)


@given(st.lists(st.sampled_from([text for text, _ in PLACED] + [*" \n\"'=:\\İ\ud800", MASK, "token", "password "])))
def test_redacting_twice_changes_nothing_more(pieces):
    once = redact("".join(pieces))
    assert redact(once) == once


@given(st.text(), st.integers(0, 50), st.integers(0, 50))
def test_shortening_bounds_any_text(text, head, tail):
    assert len(redact_and_shorten(text, head, tail)) <= head + tail + 3


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("mount -o user=ann,password=Garden.Shed4,uid=7", "Garden.Shed4"),
        ("port 587\npassword   qwertzuiop\n", "qwertzuiop"),
    ],
)
def test_a_password_in_a_list_of_options_or_an_aligned_setting(text, secret):
    assert redact(text) == text.replace(secret, "[redacted]")
