"""The computer that runs StoryDec: its addresses, its log, and whose lessons a process may see."""
