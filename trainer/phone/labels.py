"""The words of the phone's page."""

from trainer.report import pocket
from trainer.text import document as doc
from trainer.text.document import Document
from trainer.text.i18n import _, pgettext


def texts() -> dict[str, str]:
    """By the name that the page's script and its `data-text` attributes use."""
    return _at_the_table() | _questions() | _mending() | _evenings() | _practice()


def _at_the_table() -> dict[str, str]:
    return {
        # The name on a home screen should not tell a neighbour what the page is for.
        "title": pgettext("phone", "Notes"),
        "practice": pgettext("phone", "Puzzles"),
        "card": pgettext("phone", "Chart"),
        "evenings": pgettext("phone", "Evenings"),
        "help": _("Help"),
        "back": _("Back"),
        "nothing": _("nothing yet"),
        "unclear": _("cannot tell"),
        "watch": _("watch him"),
        "lower": _("lower your bet"),
        "tallyLine": _("tally {tally} · hands {count}"),
        "twoReadings": _("Either he cheats, or you skipped his busts."),
        "hangsOnMissed": _("It hangs on the hands that you missed."),
        "followTurns": _("Follow the turns"),
        "yourHand": _("Your hand"),
        "anothersHand": _("Another player's hand"),
        "playerNumber": _("Player {place}"),
        "correcting": _("A correction"),
        "nextOpen": _("Tap the banker's open card"),
        "nextPlayer": _("Tap the player's card"),
        "nextBanker": _("Tap the banker's card"),
        "nextNone": _("The hand is over"),
        "me": pgettext("phone", "me"),
        "thePlayer": pgettext("phone", "player"),
        "theBanker": pgettext("phone", "banker"),
        "saved": pgettext("phone", "saved"),
        "cutShort": _("cut short?"),
        "fifth": _("{card} for the fifth time: a slip, or a shuffle missed?"),
        "myHand": _("My hand"),
        "notMine": _("Not mine"),
        "hisCards": _("His cards"),
        "bet": pgettext("phone", "Bet"),
        "shuffle": pgettext("phone", "Shuffle"),
        "noDraw": _("No draw"),
        "missed": _("Missed"),
        "unseen": _("A card that you missed"),
        "undo": pgettext("phone", "Undo"),
        "done": _("Done"),
    }


def _questions() -> dict[str, str]:
    return {
        "yes": _("Yes"),
        "ok": _("OK"),
        "save": _("Save"),
        "whoBanks": _("Who banks?"),
        "newName": _("A new name"),
        "add": pgettext("phone", "Add"),
        "betRule": _("A bet is a number such as 50 or 2.50."),
        "forNextHand": _("For my next hand"),
        "forThisHand": _("For this one too"),
        "whoseCard": _("{hand}\nAnd now one more card: {card}"),
        "beginsNext": _("It begins the next hand"),
        "drewIt": _("The banker drew it"),
        "hasNotPlayed": _("{hand}\nThe banker has not played. To tap his cards, go back."),
        "missedHisCards": _("I missed his cards"),
        "didNotDraw": _("He did not draw: the player bust, or made 21"),
        "whenShuffled": _("{hand}\nWhen did he shuffle?"),
        "beforeThisHand": _("Before this hand"),
        "afterThisHand": _("After it"),
        "howMany": _("How many play against the banker? Count yourself."),
        "noTurns": _("Do not follow the turns"),
        "whereSit": _("Where do you sit? The first player is on the banker's left."),
        "onlyWatch": _("I only watch"),
        "whoIsNext": _("Which player is next?"),
        "isItYours": _("It is your turn. Is this your hand?"),
        "missedMyOwn": _("No, I missed my own"),
        "sitElsewhere": _("No, I sit elsewhere"),
        "outOfTurn": _(
            "It is the turn of player {place}, and you are {own}. Did you miss the hands in "
            "between ({count})?"
        ),
        "roundNotOver": _("The round is not over. Did you miss its last hands ({count})?"),
        "markAsMissed": _("Yes, mark as missed"),
        "sitHere": _("No, I sit here"),
        "endedEarly": _("No, it ended early"),
        "newRules": _("The page has other rules now, and the next hands go by them: {rules}."),
        "otherTab": _("Another tab has changed the evening meanwhile. Look, and try again."),
    }


def _mending() -> dict[str, str]:
    return {
        "correct": pgettext("phone", "Correct"),
        "erase": _("Erase a card"),
        "cancel": pgettext("phone", "Cancel"),
        "eraseFirst": _("No card can follow these. Erase one first."),
        "correctingNow": _("Save or cancel the correction first."),
        "split": _("Split it in two"),
        "whereSplit": _("Where did the next hand begin?"),
        "join": _("Join it with the next"),
        "respell": _("Correct the spelling"),
        "howSpelt": _("How is the name spelt? It changes in all your evenings."),
        "onePerson": _("Are {first} and {second} one person?"),
        "someoneElse": _("It was someone else"),
        "whichDay": _("Which day was it?"),
        "aboutRules": _("To change the rules, write the page again with sdvig phone."),
        "insertHand": _("Put a hand before it"),
        "insertMissed": _("Put a missed hand before it"),
        "insertShuffle": _("Put a shuffle before it"),
        "insertBanker": _("Put a new banker before it"),
        "remove": pgettext("phone", "Remove"),
    }


def _evenings() -> dict[str, str]:
    return {
        "newEvening": _("A new evening"),
        "hands": _("hands: {count}"),
        "open": pgettext("phone", "Open"),
        "looking": _("You are looking at the evening of {day}."),
        "goOn": _("Go on with it"),
        "toTonight": _("Back to tonight"),
        "removeEvening": _(
            "Remove the evening of {day} for good? Leaving out evenings can make an honest banker "
            "look like a cheat."
        ),
        "sent": _("Sent"),
        "notSent": _("Not sent"),
        "changedSince": _("Changed since it was sent"),
        "reminder": _("Evenings that are only on this phone: {count}. Send them."),
        "whySend": _(
            "A browser may drop its data, on an iPhone after a week without use. So send every "
            "evening the same night."
        ),
        "send": _("Send"),
        "backUp": _("Back up all"),
        "unfinished": _("{day}: {hand}\nThis hand is not finished."),
        "unsavedCorrection": _("{day}: {hand}\nThis correction is not saved."),
        "saveItFirst": _("Save it as it is, and send"),
        "sendWithout": _("Send without it"),
        "howToAdd": _("On your computer, add the file to your evenings with this command:"),
        "copy": pgettext("phone", "Copy"),
        "share": pgettext("phone", "Share"),
        "download": pgettext("phone", "Download"),
        "copied": _("Copied. Paste it into a message to yourself, or into a note."),
        "copyByHand": _("The browser would not copy it. Select this text, and copy it yourself."),
        "downloaded": _("Look among your downloads. If it is not there, share or copy it."),
        "notShared": _("The browser would not share it. Copy or download it."),
        "arrived": _("I have it: mark as sent"),
        "notNoted": _("not noted, so this hand is judged alone"),
        "restore": _("Restore"),
        "howToRestore": _(
            "Take a file that this page sent, or an export of sdvig. Evenings that are here stay."
        ),
        "pickFile": _("Choose the file"),
        "orPaste": _("Or paste its text:"),
        "restored": _("Evenings restored: {added}. Here already: {had}."),
        "otherVersions": _("The file has another version of: {days}."),
        "changedHere": _("Some were changed on this phone too. Taking the file's loses that."),
        "takeTheFiles": _("Take the file's"),
        "keepThePhones": _("Keep the phone's"),
        "noBackup": _(
            "This is no backup: it does not begin with an “evening” line. Add it to sdvig, and "
            "export it from there."
        ),
        "badLine": _("Nothing was restored, since line {number} cannot be read: {line}"),
        "tooLarge": _("Nothing was restored: a backup has at most {megabytes} MB."),
        "noStorage": _(
            "This browser refuses to store anything, so a reload will lose your hands. Copy the "
            "evening before you leave."
        ),
        "damaged": _("A stored evening cannot be read. It is left as it is, and is not counted."),
    }


def _practice() -> dict[str, str]:
    return {
        "aboutPractice": _(
            "A few seconds each. The puzzles follow your rating, and a miss comes back later. The "
            "scale is our own, and is not calibrated on people."
        ),
        "puzzles": _("Puzzles"),
        "theTally": _("The tally"),
        "seeTheGlide": _("See the glide in slow motion"),
        "aboutTheGlide": _("The deck from the side. The gold card is the bottom one."),
        "another": _("One more"),
        "onceMore": _("You missed one like this."),
        "right": _("✓ Right."),
        "wrong": _("✗ Not so."),
        "theAnswer": _("The answer: {answer}"),
        "seeItSlowly": _("See it slowly"),
        "next": _("Next"),
    }


def help_page() -> Document:
    steps = [
        _(
            "Say who banks, how many play and where you sit. The page then shows whose turn it "
            "is, and a green frame shows where the next card goes."
        ),
        _(
            "Another player's hand: the banker's cards, and Done. If the player busts or makes 21, "
            "tap “No draw”. ? is a card that you did not see."
        ),
        _(
            "Your own hand: your cards, “His cards”, his, and Done. If his first card lies open, "
            "begin every hand with it. Your bet stays once it is set."
        ),
        _("Tap Missed for each hand that you did not see. Then forgetting cannot convict anyone."),
        _(
            "Tap Shuffle at every shuffle, or never. The signal does not need it, but sdvig "
            "judges better with it."
        ),
        _("Tap the name when the bank passes, and any line to correct it."),
    ]
    signals = [
        (_("nothing yet"), _("That is not proof of honesty.")),
        (_("cannot tell"), _("It hangs on the hands that you missed.")),
        (_("watch him"), _("His draws have been lucky. Up to 1 honest banker in 10 gets here.")),
        (
            _("lower your bet"),
            _(
                "At most 1 honest banker in 100 gets here. Bet the least or leave, and accuse "
                "nobody."
            ),
        ),
    ]
    return [
        doc.Heading(_("Taking down a game")),
        doc.Bullets(steps),
        doc.Heading(_("The signal")),
        doc.Labelled(signals),
        doc.Paragraph(_("It goes by his face-up draws, over all the evenings on this phone.")),
        doc.Heading(_("The tally")),
        doc.Paragraph(pocket.landing_rule()),
        doc.Paragraph(pocket.landing_alarm_rule()),
    ]
