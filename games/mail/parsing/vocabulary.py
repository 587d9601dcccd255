"""The words of a reply, English and German, as `words.fold` spells them. `_` joins a phrase."""

from enum import Enum, auto

from games.engine.cards import Colour
from games.mail.parsing.commands import Keyword


class Role(Enum):
    PLAY = auto()
    BLOCK = auto()
    FREE = auto()
    TAKE = auto()
    DRAW = auto()
    DISCARD = auto()
    PUT_DOWN = auto()  # "ablegen": to discard, or to lay
    CHOOSE = auto()

    COLOUR = auto()
    NUMBER = auto()
    JOKER = auto()
    SUPER_JOKER = auto()
    PLAYER = auto()  # a seat's name
    SEAT = auto()
    OPTION = auto()
    AUTO = auto()
    CARD = auto()
    TIMES = auto()
    DISCARD_PILE = auto()
    STOCK = auto()
    SOME_PILE = auto()
    ON = auto()
    WITH = auto()
    AWAY = auto()  # the "ab" of "lege … ab"

    AND = auto()
    STOP = auto()  # punctuation
    QUESTION = auto()
    GREETING = auto()
    REMARK = auto()  # opens a reply as a greeting does
    CLOSING = auto()
    HEDGE = auto()
    FILLER = auto()
    UNKNOWN = auto()


VERBS = frozenset(
    {Role.PLAY, Role.BLOCK, Role.FREE, Role.TAKE, Role.DRAW, Role.DISCARD, Role.PUT_DOWN}
)

WORDS = {
    Role.PLAY: """play playing lay laying put place build add lege leg legen legt spiele spiel
        spielen anlegen auslegen ausspielen hinlegen baue bauen setze setzen""",
    Role.BLOCK: """block blocking blockiere blockier blockieren blocke blocken blokiere sperre
        sperren""",
    Role.FREE: "free unblock befreie befrei befreien entsperre",
    Role.TAKE: "take taking pick_up nimm nim nehme nehm nehmen neme aufnehmen",
    Role.DRAW: """draw drawing pass skip ziehe zieh ziehen zihe nachziehen passe passen
        aussetzen setze_aus have_to_draw have_to_pass""",
    Role.DISCARD: """discard discarding throw drop wirf werfe werf werfen abwerfen wegwerfen
        abwurf schmeisse schmeiss wegschmeissen dump ditch toss chuck get_rid_of""",
    Role.PUT_DOWN: "ablegen weglegen",
    Role.CHOOSE: "choose pick go_with go_for lets_do waehle mach mache entscheide_mich_fuer",
    Role.JOKER: "joker jocker farbjoker farb_joker colour_joker color_joker",
    Role.SUPER_JOKER: "sj superjoker super_joker superjocker",
    Role.SEAT: "seat player platz spieler spielerin",
    Role.OPTION: """number nummer nr option choice vorschlag moeglichkeit variante auswahl
        wahl antwort answer""",
    Role.AUTO: "auto automatic automatically automatisch",
    Role.CARD: "card cards karte karten",
    Role.TIMES: "times mal x",
    Role.DISCARD_PILE: """discard_pile the_discard top_discard ablage
        ablagestapel ablage_stapel abwurfstapel offene offenen""",
    Role.STOCK: "stock deck draw_pile nachziehstapel ziehstapel talon verdeckte verdeckten",
    Role.SOME_PILE: "pile stapel",
    Role.ON: "on onto auf an bei",
    Role.WITH: "with using mit",
    Role.AWAY: "ab weg away",
    Role.AND: "and und & + plus then dann danach anschliessend sowie",
    Role.STOP: ", ; . !",
    Role.QUESTION: "?",
    Role.GREETING: """hi hello hey dear good_morning good_afternoon good_evening hallo halo huhu
        moin servus liebe lieber liebes guten_morgen guten_tag guten_abend gruess_gott gruess_dich
        gruezi sehr_geehrte sehr_geehrter""",
    Role.REMARK: """merry_christmas happy thanks_for thank_you_for sorry hm hmm hmmm haha so well
        oh_no frohe frohes danke_fuer vielen_dank_fuer entschuldigung entschuldige na na_gut
        oh_nein oh_je mist""",
    Role.CLOSING: """regards best_regards kind_regards best_wishes cheers bye see_you take_care
        take_it_easy good_luck have_fun play_well your_turn gruss gruesse liebe_gruesse lg vg mfg
        lieben_gruss viele_gruesse viele_liebe_gruesse beste_gruesse herzliche_gruesse
        schoene_gruesse mit_freundlichen_gruessen tschuess bis_bald bis_dann alles_liebe
        viel_glueck viel_spass du_bist_dran pass_auf_dich_auf sent_from xx xxx""",
    Role.HEDGE: """not dont cant cannot wont never or if unless but maybe perhaps instead except
        wait oops nicht nie kein keine keinen oder wenn falls aber vielleicht statt anstatt doch
        ausser sondern halt moment""",
    Role.FILLER: """i ill id im will would like want to lets let_me the a my his her it of from in
        for row please pls now first also too just down top thanks thank_you ich moechte wuerde
        gern gerne der die das den dem ein eine einen einer einem mein meine meinen meiner meinem
        seine ihre sie mir von vom aus hin nach zu zur reihe farbreihe bitte jetzt nun zuerst erst
        noch auch nur einfach neue danke dankeschoen vielen_dank
        muss leider wil top_card top_one oberste oberste_karte""",
}

COLOURS = {
    Colour.RED: "r red rot rote roten roter rotes rotem 🔴 🟥",
    Colour.YELLOW: "y yellow gelb gelbe gelben gelber gelbes gelbem 🟡 🟨",
    Colour.GREEN: "g green gruen gruene gruenen gruener gruenes gruenem grun grune grunen 🟢 🟩",
    Colour.BLUE: "b blue blau blaue blauen blauer blaues blauem 🔵 🟦",
}

NUMBERS = {
    1: "one eins einser",
    2: "two zwei zwo zweier",
    3: "three drei dreier",
    4: "four vier vierer",
    5: "five fuenf funf fuenfer",
    6: "six sechs sechser",
    7: "seven sieben",
    8: "eight acht",
    9: "nine neun",
}

# Each names a choice. "first" alone is a filler: "first play red 1".
ORDINALS = {
    1: "the_first the_first_one first_one erste ersten erster",
    2: "the_second the_second_one second_one zweite zweiten zweiter",
    3: "the_third the_third_one third_one dritte dritten dritter",
}

SPELT_OUT = {
    "once": "1 x",
    "twice": "2 x",
    "einmal": "1 x",
    "zweimal": "2 x",
    "dreimal": "3 x",
}

# Verbs that also turn up in small talk: "Schönes Spiel!", "feel free to call".
EVERYDAY_VERBS = """play playing lay put place build add spiel spiele spielen baue bauen setze
    setzen block sperre free take taking draw drawing pass skip drop throw passen"""

# Said before drawing. Each is a whole part, since "I can't play R1" must not come to "R1".
NOTHING_TO_LAY = """cant_play cannot_play play_nothing lay_nothing nothing_play kann_nicht
    kann_nichts kann_nicht_legen kann_nichts_legen lege_nichts nichts_legen"""

# Whole parts that are made of a move's words, and are most likely none.
FIGURES_OF_SPEECH = "pass_auf passe_auf nimm_das mein_auto das_auto noch_eins eins_noch"

SECOND_THOUGHTS = "undo oops correction meant actually korrektur meinte stopp"
# These are second thoughts only beside a number: "sorry, 1".
CORRECTIONS = "sorry no mean make rather better nein nee ne lieber besser quatsch"

# Names and words that are one letter away from a verb.
NO_TYPOS = "drew tate tage fred lene passt plan sperry"

# A keyword stands alone in its part of a line. Courtesies around it are dropped first.
KEYWORDS = {
    Keyword.YES: "yes yeah yep yup ja jaa jaaa jo jawohl",
    Keyword.OK: """ok okay sure of_course why_not sounds_good id_love accept join im_in am_in
        count_me_in klar na_klar natuerlich einverstanden warum_nicht annehmen nehme_an nehme_teil
        nehme_die_einladung_an dabei bin_dabei mache_mit mach_mit spiele_mit spiel_mit
        mitspielen""",
    Keyword.NO: """no nope decline not_this_time play_on ill_play_on keep_playing ill_keep_playing
        nein nee ne ablehnen lieber_nicht leider_nicht leider_nein diesmal_nicht weiterspielen
        spiele_weiter spiel_weiter""",
    Keyword.RESIGN: "resign give_up aufgeben gebe_auf geb_auf gib_auf",
    Keyword.STATUS: "status table board stand spielstand tisch",
    Keyword.HELP: "help rules how_does_this_work hilfe regeln anleitung wie_geht_das",
    Keyword.BACK: "back im_back am_back zurueck bin_zurueck wieder_da bin_wieder_da",
    Keyword.REMATCH: """rematch again play_again revanche nochmal noch_mal noch_einmal
        nochmal_spielen noch_mal_spielen neues_spiel noch_ein_spiel noch_eine_runde another_game""",
}
COURTESIES = """i please thanks thank you want to would like ich bitte danke gern gerne sehr moechte
    will"""
