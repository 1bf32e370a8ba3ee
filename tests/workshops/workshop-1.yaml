# Every key of the format's first version. This file must never change.
format: storydec-workshop/1
title: {en: Every key, pl: Każdy klucz}
summary: One text for all languages
aims:
  - {competence: empathy, text: To listen}
before: [Move the desks]
pack: standard
board: goldmill
rules: printed
switches: {approval: majority}
steps:
  - {kind: lobby, minutes: 5, title: Sit down}
  - {kind: talk, minutes: 1.5, title: The goal, show: [One line, Another], picture: goal, say: Say this}
  - {kind: practice, minutes: 3, title: Try it, switches: {max_rounds: 1}}
  - {kind: play, minutes: 20, title: Play, deck: [night-bus, "?", flood], means: [[6, 4], [2, 3], [4, 4]]}
  - {kind: debrief, minutes: 13, title: Talk}
  - {kind: close, minutes: 2, title: Goodbye}
