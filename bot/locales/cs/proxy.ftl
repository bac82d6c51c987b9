proxy-login-not-ascii = Jméno a heslo k SOCKS proxy smí obsahovat jen znaky ASCII, tedy bez diakritiky. Změňte je, nebo použijte HTTP proxy.
