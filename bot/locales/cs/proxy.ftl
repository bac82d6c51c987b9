proxy-login-not-ascii = Jméno a heslo k SOCKS proxy smí obsahovat jen znaky ASCII, tedy bez diakritiky. Změň je, nebo použij HTTP proxy.
