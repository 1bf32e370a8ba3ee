# An example study: does a veto change how a council bargains? Copy it to write your own.
format: storydec-study/1
id: veto
title:
  en: Unanimity against majority
  pl: Jednomyślność czy większość
seed: 2024
assign: table

conditions:
  - name: unanimity
    switches: {approval: unanimous}
  - name: majority
    switches: {approval: majority}

consent:
  given: device
  if_declined: drop_game
  text:
    en: We are studying how groups come to an agreement.
    pl: Badamy, jak grupy dochodzą do porozumienia.

before:
  - id: voice
    kind: scale
    text:
      en: People like me have a say in what happens in our town.
      pl: Ludzie tacy jak ja mają wpływ na to, co dzieje się w naszej miejscowości.
    low: {en: Not at all, pl: Wcale nie}
    high: {en: Very much, pl: Zdecydowanie tak}

after:
  - id: heard
    kind: scale
    text:
      en: The others at my table listened to me.
      pl: Inni przy stole słuchali tego, co mówię.
    low: {en: Not at all, pl: Wcale nie}
    high: {en: Very much, pl: Zdecydowanie tak}
  - id: rule
    kind: choice
    text:
      en: How should a real council decide?
      pl: Jak powinna decydować prawdziwa rada?
    choices:
      - {id: unanimity, text: {en: Everyone must agree, pl: Zgodzić się muszą wszyscy}}
      - {id: majority, text: {en: A majority is enough, pl: Wystarczy większość}}
      - {id: unsure, text: {en: I am not sure, pl: Trudno powiedzieć}}
  - id: changed
    kind: text
    text:
      en: What made you change your mind, if anything did?
      pl: Co skłoniło cię do zmiany zdania, jeśli tak się stało?
