# The recipe of the sample lesson. Bots play it when it is first opened. Every text here is made up, and is marked so.
seed: 13
students: 30
board: goldmill
# A question for the council, a card beyond any one purse and an early crisis, so that every table has something to tell.
deck: [scorching-square, affordable-flats, giant-warehouse, bike-lanes, youth-voice, flood, phone-free-school, second-chance,
       "?", "?", missing-subject, "?", "?", general-strike]

title:
  en: Sample lesson, played by bots
  pl: Przykładowa lekcja rozegrana przez boty
summary:
  en: Bots made every move. The projects' titles, the poll answers and the headlines are made-up examples.
  pl: Wszystkie ruchy wykonały boty. Nazwy projektów, odpowiedzi w ankietach i nagłówki to zmyślone przykłady.
mark: {en: "{text} (example)", pl: "{text} (przykład)"}
steps:
  - {kind: play, minutes: 25, title: {en: The council meets, pl: Rada obraduje}}
  - {kind: debrief, title: {en: Debrief, pl: Omówienie}}

# Hands for each choice, in the poll's order.
polls:
  heard: [8, 13, 7, 2]
  fair: [5, 12, 9, 4]
  rule: [13, 7, 4, 3, 3]

# Titles for proposals, by card. They go round the tables.
projects:
  scorching-square:
    - {en: A forest in the square, pl: Las na rynku}
    - {en: Trees on wheels, pl: Drzewa na kółkach}
    - {en: The misty arcade, pl: Aleja mgiełek}
    - {en: Lift the paving, pl: Precz z betonozą}
    - {en: Vines over the stalls, pl: Winorośl nad straganami}
    - {en: A paddling stream, pl: Strumyk do brodzenia}
  youth-voice:
    - {en: A youth veto, pl: Młodzieżowe weto}
    - {en: Mayor for a week, pl: Burmistrz na tydzień}
    - {en: One per cent for the young, pl: Jeden procent dla młodych}
    - {en: Council meetings at school, pl: Sesja rady w szkole}
    - {en: Seats drawn by lot, pl: Radni z losowania}
    - {en: Vote at sixteen, pl: Głos od szesnastki}
  empty-cinema:
    - {en: A key for every club, pl: Klucz dla każdego klubu}
    - {en: Open stage Fridays, pl: Piątki z otwartą sceną}
    - {en: The cinema co-op, pl: Spółdzielnia Kino}
  missing-subject:
    - {en: Taxes without tears, pl: PIT bez łez}
    - {en: Grandparents teach, pl: Dziadkowie uczą}
    - {en: How to argue well, pl: Lekcje dobrej kłótni}
  right-to-protest: [{en: One lane for marchers, pl: Jeden pas dla marszu}]
  fake-news: [{en: The fact-check café, pl: Kawiarnia Sprawdzam}]
  empty-desks: [{en: Someone knocks for you, pl: Ktoś po ciebie wpadnie}]
  rubbish-mountain: [{en: A library of things, pl: Wypożyczalnia rzeczy}]
  wild-boars: [{en: Boar-proof bins, pl: Kosze dzikoodporne}]
  nowhere-to-sleep: [{en: A bed with no questions, pl: Łóżko bez pytań}]
  second-chance:
    - {en: You broke it and you mend it, pl: Psujesz – naprawiasz}
    - {en: Face the neighbours, pl: Twarzą w twarz z sąsiadami}
    - {en: A court of peers, pl: Sąd rówieśniczy}
  online-hate: [{en: A jury of readers, pl: Ława czytelników}]
  empty-high-street: [{en: A shop for one coin, pl: Lokal za złotówkę}]
  one-way-ticket: [{en: A return ticket, pl: Bilet powrotny}]
  tourist-magnet: [{en: The chimney festival, pl: Festiwal kominów}]
  flood:
    - {en: Everyone grabs a shovel, pl: Wszyscy do łopat}
    - {en: A higher dyke, pl: Wyższy wał}
    - {en: Give the river its meadows, pl: Oddajmy rzece łąki}
  general-strike:
    - {en: A round table, pl: Okrągły stół}
    - {en: Carers get a rise first, pl: Najpierw podwyżki dla opiekunek}
  cyberattack: [{en: New passwords for all, pl: Wielka zmiana haseł}]
  epidemic: [{en: A laptop on loan, pl: Laptop na wynos}]
  bribery-scandal: [{en: Every contract online, pl: Każda umowa w sieci}]

# A table's headline goes by the area that rose most, and its ending by the one left lowest.
headlines:
  freedom:
    - {en: A town that speaks its mind, pl: "Miasto, które mówi, co myśli"}
    - {en: No permit needed, pl: Tu nie trzeba pozwolenia}
    - {en: The town has the floor, pl: Głos mają mieszkańcy}
  education:
    - {en: Top of the class, pl: Miasto z czerwonym paskiem}
    - {en: The council did its homework, pl: Rada odrobiła lekcje}
    - {en: Never too late to learn, pl: Na naukę nigdy za późno}
  environment:
    - {en: You can open the window now, pl: Można już otworzyć okno}
    - {en: Green shoots among the chimneys, pl: Zielono między kominami}
    - {en: The herons are back, pl: Czaple wróciły}
  justice:
    - {en: Nobody left on the doorstep, pl: Nikt nie zostaje za drzwiami}
    - {en: The same rules for all, pl: Te same zasady dla wszystkich}
    - {en: Fair at last, pl: Nareszcie sprawiedliwie}
  economy:
    - {en: Open for business, pl: Interes się kręci}
    - {en: Help wanted, pl: Przyjmiemy do pracy}
    - {en: The mills are turning again, pl: Młyny znów się kręcą}
endings:
  freedom:
    en: Ten years on, the town runs like clockwork, but hardly anyone dares to complain.
    pl: Dziesięć lat później wszystko działa jak w zegarku, tylko mało kto ma odwagę narzekać.
  education:
    en: Ten years on, the school roof still leaks. Its old pupils are standing for the council.
    pl: Dziesięć lat później szkolny dach wciąż przecieka. Absolwenci startują właśnie do rady.
  environment:
    en: Ten years on, nobody swims in the river yet. The next council promises to see to it.
    pl: Dziesięć lat później w rzece nadal nikt się nie kąpie. Nowa rada obiecuje się tym zająć.
  justice:
    en: Ten years on, life is good here, as long as you live on the right side of the tracks.
    pl: Dziesięć lat później żyje się tu dobrze, o ile mieszka się po właściwej stronie torów.
  economy:
    en: Ten years on, everyone loves the town, and takes the early train to work somewhere else.
    pl: Dziesięć lat później wszyscy kochają swoje miasto i co rano jadą do pracy gdzie indziej.
