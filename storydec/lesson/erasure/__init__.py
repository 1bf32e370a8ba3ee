"""Following erased words out of their lesson, into the cards that were made of them and the copies of those."""
