"""The games. Each is a package that gives one `Ruleset`."""
