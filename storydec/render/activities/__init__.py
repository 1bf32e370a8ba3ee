"""What a device shows besides the game. Each module here has `show(lesson, holder, language) -> Markup | None`."""
