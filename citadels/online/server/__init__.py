"""The server: HTTP, sockets and worker processes around the rooms."""
