"""The words for “Can I…?”: each question, and the referee's answer to it."""

from functools import partial

from kibitz.i18n import N_, _
from kibitz.presenter.can_i import Reply, RulesQuestion, rule_allowing
from kibitz.presenter.looks import face_key
from kibitz.presenter.something_wild.narration import power_title
from kibitz.rules.messages import explain
from kibitz.rules.something_wild import State
from kibitz.rules.something_wild.examples import Dispute, Example, examples, foul_in

QUESTIONS = {
    Dispute.PLAY_TWO: N_("Lay two cards at once?"),
    Dispute.MIXED_RUN: N_("Score a run in mixed colours?"),
    Dispute.WRAPPED_RUN: N_("Score 8, 9, 1 as a run?"),
    Dispute.SCORE_WITHOUT_FIGURE: N_("Score without the figure?"),
    Dispute.SCORE_TWICE: N_("Score twice in one turn?"),
    Dispute.SCORE_LATER: N_("Wait, and score later?"),
    Dispute.RECOVER: N_("Take a discard after a 9?"),
    Dispute.KEEP_SIX: N_("Keep six cards in front of me?"),
    Dispute.DISCARD_BY_CHOICE: N_("Discard a card that I don’t want?"),
    Dispute.CENTRE_POWER: N_("Use the power in the middle?"),
    Dispute.POWER_WITHOUT_FIGURE: N_("Use a power without the figure?"),
    Dispute.RIVALS_POWER: N_("Use someone else’s power?"),
    Dispute.TWO_POWERS: N_("Use two powers in one turn?"),
    Dispute.ONE_COLOUR: N_("Score three of one colour with this power?"),
    Dispute.ONE_OF_EACH: N_("Score one of each colour with this power?"),
}
DETAILS = {
    Dispute.RECOVER: N_("Take one of the top three, right away."),
    Dispute.KEEP_SIX: N_("End your turn with at most five cards in front of you."),
    Dispute.WRAPPED_RUN: N_("A run stops at 9."),
    Dispute.CENTRE_POWER: N_("You need the figure to use a power."),
}
"""These are said in place of the referee's words, which a yes lacks and which may name a player."""


def rules_questions(state: State) -> list[RulesQuestion]:
    return [_question(state, example) for example in examples(state)]


def _question(state: State, example: Example) -> RulesQuestion:
    text, faces = _(QUESTIONS[example.dispute]), example.cards
    if power := state.edition.powers.get(example.power):
        faces = *faces, face_key(power.name, power_title(power))
    return RulesQuestion(
        example.dispute, text, faces, partial(reply, state, example), "" if faces else "cards"
    )


def reply(state: State, example: Example) -> Reply:
    foul = foul_in(state, example)
    if example.dispute in (Dispute.ONE_COLOUR, Dispute.ONE_OF_EACH):
        detail = state.edition.powers[example.power].describe(state.rules)
    elif example.dispute in DETAILS:
        detail = _(DETAILS[example.dispute])
    else:
        detail = explain(foul) if foul else ""
    if foul is None:
        return Reply(True, _("Yes."), detail)
    return Reply(False, _("No."), detail, rule_allowing(state, lambda house: not foul_in(house, example)))
