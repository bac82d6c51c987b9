proxy-login-not-ascii = The name and password of a SOCKS proxy may hold only ASCII characters. Change them, or use an HTTP proxy.
