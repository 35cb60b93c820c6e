"""The textbook searches, one to a file. Each is written once, for any `Network`."""
