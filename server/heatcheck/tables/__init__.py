"""Tables: seats, commands, history and what each audience sees."""
