"""SQLite. It keeps bytes that the tables give it, and knows nothing of their shape."""
