"""What was assumed, passed over or noticed in a record."""

from engine.records.card_counter import Impossible
from engine.records.notes import Note, Remark
from trainer.text import words
from trainer.text.errors import placed
from trainer.text.i18n import N_, _

_REMARKS = {
    Remark.ENCODING: N_("The text was read as {first} (--encoding names another)."),
    Remark.SHEET: N_("Sheet “{first}” was read, and not {others} (see --sheet)."),
    Remark.COLUMNS_PASSED: N_("Columns passed over: {names}."),
    Remark.TWO_COLUMNS: N_("The first of the two hands was taken for the player's."),
    Remark.BANKER_FIRST: N_(
        "The banker's cards were taken to stand first, since only then do the hands make sense."
    ),
    Remark.NUMBERS_BESIDE: N_("The numbers or letters beside the hands were not read as cards."),
    Remark.TOTALS_DIFFER: N_(
        "The written total is not the sum of the cards, so a card may be wrong or missing: {lines}."
    ),
    Remark.ERROR_CELLS: N_("A cell shows an error, such as #N/A, in place of cards: {lines}."),
    Remark.SHUFFLE_IN_WORDS: N_("A remark was read as a shuffle: {lines}."),
    Remark.DATES_UNCLEAR: N_(
        "The dates were left out, since either the day or the month may come first (see --dates)."
    ),
    Remark.T_IS_TEN: N_("T was read as a ten (--t-means ace changes that)."),
    Remark.T_IS_ACE: N_("T was read as an ace (--t-means ten changes that)."),
    Remark.POINTS: N_("2, 3, 4 and 11 were read as points: jack, queen, king and ace."),
    Remark.RUN_TOGETHER: N_("Cards written without spaces were taken apart."),
    Remark.NO_BAR: N_("Read as a hand that ended before the banker's turn: {lines}."),
    Remark.DECK_SIZE: N_("The deck was taken to have {number} cards (--deck changes that)."),
    Remark.SMALL_DECK: N_(
        "The lowest ranks never come, so the deck was taken to have {number} cards. If it should "
        "have 36, cards are missing: check with --deck 36."
    ),
    Remark.SHOE: N_("The cards were taken for a shoe of {number} decks (--decks changes that)."),
    Remark.SHUFFLE_AT_HEADINGS: N_("A shuffle was assumed at each heading."),
    Remark.SHUFFLE_AT_BLANKS: N_("A shuffle was assumed at each blank line."),
    Remark.SHUFFLE_EACH_LINE: N_("A shuffle was assumed before each line (see --shuffle-every)."),
    Remark.SHUFFLE_EACH_HAND: N_("A shuffle was assumed before each hand (see --shuffle-every)."),
    Remark.SHUFFLE_EACH_DECK: N_(
        "A shuffle was assumed every {number} cards (see --shuffle-every)."
    ),
    Remark.USUAL_RULES: N_(
        "The record states no house rules, so those of your table were taken from the settings. "
        "A line “rules base” at its top prevents that."
    ),
    Remark.USUAL_RULES_DO_NOT_FIT: N_(
        "The hands do not fit the house rules in your settings, so those were not applied."
    ),
    Remark.RECORD_COPIED: N_("This is the same record as {first}, and was left out."),
    Remark.DECK_LACKS: N_("Deck {number} lacks {cards}. It was judged as a part-deck."),
    Remark.DECK_COPIED: N_("A deck that copies the one before it was left out: {lines}."),
    Remark.DECK_SORTED: N_("A deck in sorted order was not counted as shuffled: {lines}."),
    Remark.SUITS_PARTIAL: N_("Decks in which many cards lack suits were judged by rank alone."),
    Remark.PLAYERS_REORDERED: N_(
        "The players' cards seem to be sorted or out of order, so only the banker's draws were "
        "relied on. Put braces round cards of unknown order: {{6 8 K}}"
    ),
    Remark.HANDS_SORTED: N_(
        "The banker's cards seem to be sorted or out of order. That is not taken for bias, but it "
        "hides a glide."
    ),
    Remark.FIRST_TWO_SORTED: N_(
        "The first two cards of the hands seem to be sorted. That is not taken for bias, and "
        "their order was not relied on."
    ),
    Remark.PLAYERS_BUST_CARD: N_(
        "The card that busts a player seems to be left out at times, so only the banker's draws "
        "were relied on."
    ),
    Remark.BANKERS_BUST_CARD: N_(
        "The banker stops on low totals so often that the card which busts him seems to be left "
        "out at times. That is not taken for bias."
    ),
    Remark.HANDS_COPIED: N_("Hands that repeat an earlier passage were left out: {lines}."),
    Remark.NO_WINS: N_(
        "The player has no win in {hands}. If only losses were written down, the record cannot "
        "be trusted. Record every hand."
    ),
    Remark.NO_LOSSES: N_(
        "The player has no loss in {hands}. If only wins were written down, the record cannot "
        "be trusted. Record every hand."
    ),
    Remark.NO_BUSTS: N_(
        "The player never busts, so busts seem to be left out, and only the banker's draws were "
        "relied on. Write an unseen bust as ? ? ? |"
    ),
    Remark.FEW_BUSTS: N_(
        "The player busts so seldom that some busts seem to be left out, and only the banker's "
        "draws were relied on. Write an unseen bust as ? ? ? |"
    ),
    Remark.FEW_WINS: N_("The player wins so seldom that some wins seem to be left out."),
    Remark.FEW_LOSSES: N_("The player loses so seldom that some losses seem to be left out."),
    Remark.FEW_SHOWDOWNS: N_("So few hands end in a plain showdown that some seem to be left out."),
    Remark.FEW_TWENTY_ONES: N_(
        "The player makes 21 so seldom that some hands seem to be left out."
    ),
    Remark.CARDS_UNSEEN: N_("Hands with unseen cards, of which less could be weighed: {number}."),
    Remark.TURNS_DO_NOT_ADD_UP: N_(
        "Many rounds have fewer hands than the players line says, so some seem to be left out. "
        "Write missed for each duel that you did not take down."
    ),
    Remark.OWN_HANDS_UNMARKED: N_("Mark your own hands with me, and they can be weighed in full."),
}


def note_text(note: Note) -> str:
    names = [words.plain(name, 60) for name in note.names]
    text = _(_REMARKS[note.remark]).format(
        first=names[0] if names else "",
        others=words.listed(names[1:]),
        names=words.listed(names),
        lines=words.lines(note.lines) if note.lines else _("the file has no line numbers"),
        number=words.number(note.number),
        hands=words.hands(note.number),
        cards=words.card_names(note.cards),
    )
    return placed(text, note.source)


def impossible_text(cards: tuple[Impossible, ...], *, is_judged: bool) -> str:
    places = [
        placed(words.card_name(slip.card), slip.source, slip.line).replace(":", " –")
        for slip in cards[:50]
    ]
    listed = words.listed(places + [""] * (len(cards) - len(places)))
    text = _("The deck cannot hold these cards: {cards}.").format(cards=listed)
    advice = _(
        "Look for a typo or a missed shuffle. They do not count as evidence, and the analysis "
        "went on from the next shuffle."
    )
    return f"{text} {advice}" if is_judged else text
