"""What keeps a server safe and observable: limits, logs, metrics, proxies and processes."""
