"""The words of a reply, English and German, as `words.fold` spells them. `_` joins a phrase."""

from enum import Enum, auto

from games.engine.cards import Colour


class Role(Enum):
    PLAY = auto()
    BLOCK = auto()
    FREE = auto()
    TAKE = auto()
    DRAW = auto()
    DISCARD = auto()
    PUT_DOWN = auto()  # "ablegen": to discard, or to lay
    SPARE = auto()  # "I don't need"
    CHOOSE = auto()
    KEEP = auto()
    AUTO = auto()
    SHOW = auto()  # the drawn cards, before the discard

    COLOUR = auto()
    NUMBER = auto()
    JOKER = auto()
    SUPER_JOKER = auto()
    PLAYER = auto()  # somebody's name
    SEAT = auto()
    OPTION = auto()
    CARD = auto()
    TIMES = auto()
    BOTH = auto()
    DISCARD_PILE = auto()
    STOCK = auto()
    SOME_PILE = auto()
    ON = auto()
    WITH = auto()
    DOWN = auto()  # the "ab" of "lege … ab"
    AWAY = auto()

    FILLER = auto()  # changes nothing anywhere
    WISH = auto()  # changes nothing, except that "I want the joker" is no discard
    PRAISE = auto()  # approves of a choice, but makes "nice block" a remark

    GREETING = auto()
    REMARK = auto()  # opens a clause that is talk, whatever follows
    CLOSING = auto()
    NOT = auto()
    BUT = auto()
    MAYBE = auto()
    ELSEWHEN = auto()
    UNREAL = auto()  # what was, what might be, and what others do
    CORRECTION = auto()  # takes back what came before
    RATHER = auto()  # does so only if something else follows
    INSTEAD_OF = auto()
    MORE = auto()  # "the next one too"
    WH = auto()  # opens a question that lacks its mark
    UNIT = auto()  # makes the number before it a quantity
    AT = auto()  # makes the number after it a time
    IDIOM = auto()  # made of the game's words, and not about the game
    UNKNOWN = auto()


LAYING = frozenset({Role.PLAY, Role.BLOCK, Role.FREE, Role.PUT_DOWN})
PICKING = frozenset({Role.TAKE, Role.DRAW})
SHEDDING = frozenset({Role.DISCARD, Role.SPARE})
ACTING = LAYING | PICKING | SHEDDING
VERBS = ACTING | {Role.CHOOSE, Role.KEEP}
JOKERS = frozenset({Role.JOKER, Role.SUPER_JOKER})
PILES = frozenset({Role.DISCARD_PILE, Role.STOCK, Role.SOME_PILE})
HARMLESS = frozenset({Role.FILLER, Role.WISH, Role.PRAISE, Role.PLAYER, Role.ON, Role.WITH})
HEDGES = frozenset({Role.NOT, Role.MAYBE, Role.ELSEWHEN, Role.UNREAL, Role.WH, Role.REMARK})

WORDS = {
    Role.PLAY: """play playing plays lay laying lays put putting place placing build add adding use
        stick extend lege leg legen legt spiele spiel spielen anlegen auslegen ausspielen hinlegen
        dazulegen rauslegen baue bauen anbauen setze setz setzen benutze verwende eroeffne laid_down
        continue fortsetzen verlaengere fange anfangen start pop open_with beginne anlege
        verlaengern""",
    Role.BLOCK: """block blocking blocks blockiere blockier blockieren blockiert blocke blocken
        sperre sperr sperren aergere aerger aergern blokiere obstruct versperre dicht""",
    Role.FREE: """free freeing unblock unblocking unlock rescue befreie befrei befreien entsperre
        entsperren freimachen frei unblocked clear""",
    Role.TAKE: """take taking grab grabbing pick_up picking_up nimm nim nehme nehm nehmen neme
        aufnehmen hole hol holen schnappe schnapp give_me gib_mir gimme nab scoop fetch nem""",
    Role.DRAW: """draw drawing pass passing skip ziehe zieh ziehen nachziehen passe passen aussetzen
        setze_aus zihe""",
    Role.DISCARD: """discard discarding discards throw throwing drop dump ditch toss chuck lose
        scrap get_rid_of getting_rid_of rid_of wirf wirft werfe werf werfen abwerfen wegwerfen
        abwurf abgeben schmeisse schmeiss wegschmeissen abschmeissen rauswerfen weglegen opfere
        sacrifice part_with throw_out abgeworfen entsorge entsorgen trenne ditching dumping dropping
        tossing chucking losing discarded trash pitch sling offload disc verzichte verzichten
        abwerfe in_the_bin throwaway let_go gebe_ab schmeis""",
    Role.PUT_DOWN: "ablegen",
    Role.SPARE: "useless nutzlos spare no_use live_without do_without",
    Role.CHOOSE: """choose choosing pick select prefer go going go_with go_for going_with going_for
        do try waehle waehl waehlen mach mache machen entscheide probiere versuche haette_gern
        haette_gerne have settle_for stick_with bleibe probiers haette_ich_gern haette_ich_gerne
        fancy say entschieden reicht""",
    Role.KEEP: """keep keeping hold save behalte behalt behalten bleibt bleiben aufheben saving
        leave hebe heb aufsparen lasse_ich need brauche brauch spare_ich spar_ich aufgespart
        hanging_on hang_on_to""",
    Role.AUTO: """auto automatic automatically autoplay automatisch you_choose you_decide you_pick
        whichever whatever egal irgendeine irgendwas irgendeins such_du entscheide_du waehl_du
        dont_care aussuchen wurscht we_pick wir_aussuchen dont_mind autopilot automatik any_card
        such_dir you_can_pick you_can_choose""",
    Role.SHOW: """show see look zeigen zeig zeige sehen ansehen anschauen anzeigen gucken schauen
        peek""",
    Role.JOKER: """joker jokers jocker farbjoker farb_joker colour_joker color_joker wild_card
        wildcard""",
    Role.SUPER_JOKER: "sj superjoker super_joker superjocker super_jocker super_jokers",
    Role.SEAT: "seat player platz spieler spielerin",
    Role.OPTION: """number nummer nr option choice suggestion vorschlag moeglichkeit variante
        auswahl wahl antwort answer punkt numer opt position item suggestions""",
    Role.CARD: "card cards karte karten",
    Role.TIMES: "times x",
    Role.BOTH: "both beide beiden pair",
    Role.DISCARD_PILE: """discard_pile the_discard top_discard the_discards open_card open_one
        the_open face_up ablage ablagestapel ablage_stapel abwurfstapel offene offenen aufgedeckte
        the_discard_pile""",
    Role.STOCK: """stock deck draw_pile face_down nachziehstapel ziehstapel talon verdeckte
        verdeckten verdeckt""",
    Role.SOME_PILE: "pile stack stapel haufen",
    Role.ON: "on onto as against auf an ans bei als gegen",
    Role.WITH: "with mit using",
    Role.DOWN: "ab raus out",
    Role.AWAY: """weg away out_goes can_go goes_away fliegt tonne muell out_with goes_out has_to_go
        fort to_the_discard_pile to_the_discards zur_ablage""",
    Role.FILLER: """the a my his her it its that this them of from in into for to row rows please
        pls plz now first also too just down up off top thanks thank_you thx ta ok okay yes yeah yep
        so well then right hm hmm hmmm um er aeh aehm move turn go_ahead this_time today der die das
        den dem des ein eine einen einer einem ne mein meine meinen meiner meinem sein seine seinen
        seiner ihre ihrer ihn sie es mir mich von vom aus hin dran drauf dazu rein nach zu zur fuer
        reihe farbreihe bitte jetzt nun zuerst erst erstmal noch auch nur einfach mal halt eben
        gleich schnell neue new danke dankeschoen vielen_dank ja na na_gut dann diesmal heute zug
        leider natuerlich oberste top_card oberste_karte straight obviously ps 👍 only all really
        simply anyway still definitely surely quickly here there mine own be for_now for_me as_is
        as_suggested as_well of_course nothing_else thats_all thats_it full_stop comma reluctantly
        sadly unfortunately afraid alright sure oh_well bloss wieder schon ruhig wohl eh ganz sehr
        klar jo tja ach ach_so och naja hier da damit davon ebenfalls ausserdem zusaetzlich vorher
        zunaechst trotzdem deshalb daher darum sofort direkt eigene eigenen wird werden de
        dieses_mal sonst_nichts sonst_nix mehr_nicht wie_vorgeschlagen komma lol merci dan list
        liste wild jedenfalls your deine deiner our_tip unser_tipp that_completes_your_row
        damit_ist_deine_reihe_komplett di w nicely meinetwegen alle weiter bidde if_you_please line
        run dafuer top_one im_moment at_the_moment anything alles sonst_nichts_legen hinterher""",
    Role.WISH: """i ill id im will would like want wanna gonna going_to have_to lets let_me me we
        think guess reckon ich wir moechte moechten wuerde gern gerne wil muss werde kann kommt
        kommen denke glaube shall should_like must ive goes it_is let_us can_you could_you would_you
        will_you kannst_du koenntest_du koennen_sie wuerd moecht lass""",
    Role.PRAISE: """is sounds looks seems good fine great nice best perfect lovely oh ooh yay wow
        ist klingt passt gut gute guter prima super toll schoen perfekt beste am_besten recht
        gefaellt waere juhu hurra cool wonderful brilliant endlich klasse""",
    Role.GREETING: """hi hello hey hiya dear dearest morning evening good_morning good_afternoon
        good_evening hallo halo huhu moin servus liebe lieber liebes liebster mein_lieber
        meine_liebe guten_morgen guten_tag guten_abend gruess_gott gruess_dich gruezi sehr_geehrte
        sehr_geehrter""",
    Role.REMARK: """happy merry thanks_for thank_you_for sorry_for sorry_about frohe frohes
        danke_fuer vielen_dank_fuer mist oh_no oh_nein oh_je""",
    Role.CLOSING: """regards best_regards kind_regards warm_regards best_wishes all_the_best yours
        sincerely love lots_of_love much_love hugs cheers bye see_you take_care gruss gruesse lg glg
        vg mfg liebe_gruesse lieben_gruss viele_gruesse viele_liebe_gruesse ganz_liebe_gruesse
        beste_gruesse herzliche_gruesse schoene_gruesse herzlichst mit_freundlichen_gruessen
        tschuess tschau ciao bussi kuss bis_bald bis_dann alles_liebe xx xxx xoxo bis_morgen
        bis_spaeter faithfully fondly hochachtungsvoll all_my_love""",
    Role.NOT: """not dont cant cannot wont never nothing none no neither without nicht nichts nix
        nie niemals kein keine keinen ohne ned net nich havent isnt doesnt didnt couldnt wouldnt""",
    Role.BUT: "but except though however aber ausser allerdings jedoch",
    Role.MAYBE: """or if unless maybe perhaps might probably unsure depends thinking tempted oder
        wenn falls sofern vielleicht eventuell evtl ueberlege ueberlegen nachdenken unsicher whether
        not_sure ob obwohl angenommen suppose supposing assuming sobald stell_dir_vor imagine
        tempting""",
    Role.ELSEWHEN: """later tomorrow tonight soon next_time next_turn next_round next_go last_time
        last_turn yesterday earlier spaeter morgen nachher bald naechste_runde naechsten_zug
        naechstes_mal naechsten_mal letztes_mal letzte_runde gestern vorhin frueher afterwards
        beim_naechsten""",
    Role.UNREAL: """should could wanted wish hope hoping had has said says told thinks was were drew
        got played laid you he she youll hes soll sollte koennte wollte haette hoffe hoffentlich
        eigentlich habe hab hat hatte hast sagt sagte meint war du fehlt gezogen gelegt haben
        bekommen id_have would_have started angefangen begonnen gestartet gesagt""",
    Role.CORRECTION: """wait hold_on hang_on no_wait no_sorry no_hang_on no_actually actually oops
        correction typo meant i_mean undo ignore forget cancel scratch_that make_that make_it
        changed_my_mind second_thoughts second_thought jk kidding nope nein nee warte moment stop
        stopp korrektur meinte quatsch vertippt vergiss ups falsch scherz anders_ueberlegt warten
        streich streiche ach_was lass_es leave_it never_mind mistake cancelled versehen""",
    Role.RATHER: """instead rather sorry doch sondern stattdessen besser entschuldigung
        entschuldige""",
    Role.INSTEAD_OF: "instead_of rather_than statt anstatt anstelle anything_but",
    Role.MORE: "next other another rest naechste naechsten andere anderen weitere",
    Role.WH: """what whats why how which where who when can_i do_i may_i shall_i does did is_it
        is_the warum wieso wie welche welchen welcher wer wo wann darf kann_ich kann_man wozu""",
    Role.UNIT: """days day weeks week hours hour minutes mins sec things questions oclock pm years
        more_days tage tagen tag wochen woche stunden minuten fragen dinge sachen uhr jahre euro
        grad advent time weihnachtstag stunde minute stuendchen kinder kids cups""",
    Role.AT: "at by until till since after before am bis seit vor um zum",
    Role.IDIOM: """pass_auf passe_auf nimm_das take_that take_it_easy take_your_time mein_auto
        das_auto im_auto eins_noch nice_one good_one that_one this_one no_one im_free play_well
        mal_sehen mal_schauen mal_gucken lets_see well_see i_see thanks_again thank_you_again
        danke_nochmal nochmal_danke no_problem no_worries kein_problem no_idea no_rush keine_ahnung
        your_turn du_bist_dran cant_wait na_warte just_you_wait pass_on aergere_dich aerger_dich
        aergere_mich love_it in_the_towel zieh_dich nehme_an nehm_an i_take_it lege_mich leg_mich
        ziehen_um ziehe_um not_sorry take_five schmeisse_hin nimm_es_mir have_fun good_luck
        es_zeigen nein_sagen""",
}

COLOURS = {
    Colour.RED: "r red reds rot rote roten roter rotes rotem 🔴 🟥",
    Colour.YELLOW: "y yellow yellows gelb gelbe gelben gelber gelbes gelbem 🟡 🟨",
    Colour.GREEN: """g green greens gruen gruene gruenen gruener gruenes gruenem
        grun grune grunen 🟢 🟩""",
    Colour.BLUE: "b blue blues blau blaue blauen blauer blaues blauem 🔵 🟦",
}

NUMBERS = {
    1: "one ones eins einser einsen",
    2: "two twos zwei zwo zweier zweien",
    3: "three threes drei dreier dreien",
    4: "four fours vier vierer vieren",
    5: "five fives fuenf funf fuenfer fuenfen",
    6: "six sechs sechser",
    7: "seven sieben",
    8: "eight acht",
    9: "nine neun",
}

LAST = -1
# Each names a choice. "first" alone is a filler: "first play red 1".
ORDINALS = {
    1: """the_first the_first_one first_one first_option first_choice 1st erste ersten
        erster""",
    2: "second second_one 2nd zweite zweiten zweiter",
    3: "third third_one 3rd dritte dritten dritter",
    4: "fourth fourth_one 4th vierte vierten vierter",
    5: "fifth fifth_one 5th fuenfte fuenften fuenfter",
    6: "sixth sixth_one 6th sechste sechsten sechster",
    LAST: "unterste untersten bottom_one the_last the_last_one last_one last_option letzte letzten",
}

SPELT_OUT = {"once": "1 x", "twice": "2 x", "einmal": "1 x", "zweimal": "2 x", "dreimal": "3 x"}

# What dictation makes of a word, where that is more than one slip away or a word of its own.
MISHEARD = {
    "won": "one",
    "to": "two",
    "too": "two",
    "free": "three",
    "for": "four",
    "blew": "blue",
    "bloo": "blue",
    "fier": "vier",
}

DEFINITE = frozenset({"the", "die", "den", "der", "my", "meine"})
# After these, "block" and "draw" are nouns.
BEFORE_NOUNS = frozenset({"the", "a", "your", "ein", "dein", "deinen", "dem"})

MONTHS = (
    "january januar jan jaenner",
    "february februar feb",
    "march maerz mar mrz",
    "april apr",
    "may mai",
    "june juni jun",
    "july juli jul",
    "august aug",
    "september sep sept",
    "october oktober oct okt",
    "november nov",
    "december dezember dec dez",
)
WEEKDAYS = (
    "monday montag",
    "tuesday dienstag",
    "wednesday mittwoch",
    "thursday donnerstag",
    "friday freitag",
    "saturday samstag sonnabend",
    "sunday sonntag",
)
