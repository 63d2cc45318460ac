"""The words of the phone's page."""

from trainer.text import document as doc
from trainer.text.document import Document
from trainer.text.i18n import _, pgettext


def texts() -> dict[str, str]:
    """By the name that the page's script and its `data-text` attributes use."""
    return {
        # The name on a home screen should not tell a neighbour what the page is for.
        "title": pgettext("phone", "Notes"),
        "chart": pgettext("phone", "Chart"),
        "tells": pgettext("phone", "Tells"),
        "defences": pgettext("phone", "Defences"),
        "evenings": pgettext("phone", "Evenings"),
        "help": _("Help"),
        "back": _("Back"),
        "whoBanks": _("Who banks?"),
        "newName": _("A new name"),
        "add": pgettext("phone", "Add"),
        "nothing": _("nothing yet"),
        "watch": _("watch him"),
        "lower": _("lower your bet"),
        "hisHands": _("hands he drew in: {count}"),
        "prompt": _("Tap the banker's cards"),
        "me": pgettext("phone", "me"),
        "myHand": _("My hand"),
        "openCardPrompt": _("Tap the banker's open card"),
        "drawsOn": _("He draws on"),
        "cutShort": _("cut short?"),
        "erase": _("Erase a card"),
        "toTheBanker": _("His cards"),
        "toMe": _("My cards"),
        "shuffle": pgettext("phone", "Shuffle"),
        "bet": pgettext("phone", "Bet"),
        "unseen": _("A card that you missed"),
        "undo": pgettext("phone", "Undo"),
        "done": _("Done"),
        "save": _("Save"),
        "cancel": pgettext("phone", "Cancel"),
        "betRule": _("A bet is a number such as 50 or 2.50."),
        "fifth": _("{card} for the fifth time: a slip, or a shuffle missed?"),
        "correct": pgettext("phone", "Correct"),
        "insertHand": _("Put a hand before it"),
        "insertShuffle": _("Put a shuffle before it"),
        "insertBanker": _("Put a new banker before it"),
        "remove": pgettext("phone", "Remove"),
        "newEvening": _("A new evening"),
        "hands": _("hands: {count}"),
        "open": pgettext("phone", "Open"),
        "copy": pgettext("phone", "Copy"),
        "share": pgettext("phone", "Share"),
        "download": pgettext("phone", "Download"),
        "copied": _("Copied."),
        "copyByHand": _("The browser would not copy it. Select this text, and copy it yourself."),
        "unfinished": _("The hand that is half tapped is left out."),
        "howToAdd": _("On your computer, add the file to your evenings with this command:"),
        "removeEvening": _(
            "Remove the evening of {day} for good? Leaving out evenings can make an honest banker "
            "look like a cheat."
        ),
        "noStorage": _(
            "This browser refuses to store anything, so a reload will lose your hands. Copy the "
            "evening before you leave."
        ),
        "damaged": _("A stored evening cannot be read. It is left as it is, and is not counted."),
        "noShuffles": _("Shuffles were not noted here, so each hand counts as from a fresh deck."),
    }


def help_page() -> Document:
    return [
        doc.Heading(_("Taking down a game")),
        doc.Bullets(
            [
                _(
                    "Tap each of the banker's cards as it comes, or ? for one that you missed. "
                    "Once he has 17, the next card begins a new hand, unless you tap “He draws "
                    "on”. If he stops lower, tap Done."
                ),
                _(
                    "Your own hand: “My hand”, your cards, “His cards”, and his. If his first card "
                    "lies open, begin every hand with it. Your bet stays once it is set."
                ),
                _(
                    "Tap Shuffle at every shuffle, or never. The signal does not need it, but "
                    "sdvig judges better with it."
                ),
                _("Tap the name when the bank passes, and any line to correct it."),
                _(
                    "Take down every hand that he plays. If you skip his busts, an honest banker "
                    "will look like a cheat."
                ),
            ]
        ),
        doc.Heading(_("The signal")),
        doc.Labelled(
            [
                (_("nothing yet"), _("That is not proof of honesty.")),
                (
                    _("watch him"),
                    _("His draws have been lucky. Up to 1 honest banker in 10 gets here."),
                ),
                (
                    _("lower your bet"),
                    _(
                        "At most 1 honest banker in 100 gets here. Bet the least or leave, and "
                        "accuse nobody."
                    ),
                ),
            ]
        ),
        doc.Paragraph(_("It goes by his face-up draws, over all the evenings on this phone.")),
    ]
