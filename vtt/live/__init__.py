"""The table's sockets, and the hub that sends each audience its frames."""
