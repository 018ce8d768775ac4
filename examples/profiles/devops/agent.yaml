console: https://console.larkspur.example
token: ${CONSOLE_TOKEN}
