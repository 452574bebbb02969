"""The sections of a stat block. Each is read onto one `Sheet`."""
