from otree.api import BaseConstants, BaseGroup, BasePlayer, BaseSubsession, ExtraModel, Page, models


class C(BaseConstants):
    NAME_IN_URL = "vote"
    NUM_ROUNDS = 1
    PLAYERS_PER_GROUP = 5


class Subsession(BaseSubsession):
    pass


class Group(BaseGroup):
    pass


class Player(BasePlayer):
    cast = models.IntegerField(initial=0)


class Choice(ExtraModel):
    voter = models.Link(Player)
    slot = models.IntegerField()


class Table(Page):
    @staticmethod
    def js_vars(player):
        return {"group": player.group.id_in_subsession}

    @staticmethod
    def live_method(player, message):
        player.cast += 1
        Choice.create(voter=player, slot=message["choice"])
        return {0: {"seq": message["seq"], "seat": player.id_in_group}}


page_sequence = [Table]
