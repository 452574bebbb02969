"""Text and YAML as people save them, with limits and line numbers."""
