"""What a host does, from the shell or the host's page. Each action returns what to tell them."""
