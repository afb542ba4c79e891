"""What the spoken host says in Taboo. Each tuple holds ways to say one thing, used in turn."""

WELCOME = ("Welcome to Taboo!", "Let's play Taboo!")
CARDS_BY_DM = ("Your cards come by direct message.",)
ROUND = ("On to round {round}.",)
LAST_ROUND = ("It's the last round!", "One round to go!")
UP_NEXT = ("{name}, you're up.", "Over to {name}.", "{name} is next.", "Your turn, {name}.")
UP_FOR_TEAM = (
    "{name}, you're up for {team}.",
    "Over to {team}, with {name}.",
    "It's {name} for {team}.",
)
BOT_UP_NEXT = ("{name} gives the clues.", "Listen to {name}.")
HOW_TO_BEGIN = ("Say ready to start the clock.",)
SAY_READY = ("Just say ready.", "Say ready when you are.", "Tell me when you're ready.")
PRESS_BEGIN = ("Press Start my turn.",)
CARD_OUT_OF_REACH = ("{name}, I can't message you the card. Press Start my turn to see it.",)
COUNTDOWN = ("Three, two, one, go!", "Here we go. Three, two, one!")
TURN_MISSED = ("No word from {name}, so we move on.",)

GUESSED = (
    "{name} gets {card}!",
    "That's {card}, for {name}!",
    "Yes, {name}!",
    "{name} has it!",
    "Well done, {name}!",
)
BUZZED = ("Foul! {reason}", "That's a foul! {reason}")
SAID_THE_CARD = ("Foul! {name} said the word itself, {card}.",)
BUZZED_BY = ("{name} calls a foul!",)
SKIPPED = ("Skipped. It was {card}.", "We'll skip {card}.", "Passing on {card}.")
WITHDRAWN = ("We'll set {card} aside.",)
TIME_UP = ("Time's up!", "That's time!", "Out of time!")
THE_CARD_WAS = ("The word was {card}.", "It was {card}.")
THE_LAST_CARD_WAS = ("The last word was {card}.", "You were after {card}.", "That one was {card}.")
PLAY_ON = ("The clock is running!",)
HOW_TO_PAUSE = ("To stop the clock, say pause the game.",)

NO_CARDS = ("No cards for {name} this time.", "Hard luck, {name}.")
ONE_CARD = ("That's one card for {name}.", "{name} got one across.")
CARDS = ("{name} got {cards} across.", "That's {cards} cards for {name}.")
MANY_CARDS = ("What a turn! {cards} cards for {name}.", "{cards} cards! Well played, {name}.")
HOW_TO_APPEAL = ("Say continue to move on, or appeal if I got one wrong.",)
ANY_APPEALS = ("Appeal or continue?", "You can appeal or continue.", "Say continue when you like.")
SAY_CONTINUE = ("Say continue to move on.",)
MOVING_ON = ("Last call for appeals.", "Going once, going twice.", "Speak now if you object.")
WAITING_FOR = ("We're waiting for {names} to press Continue.",)

NOTHING_TO_APPEAL = ("There's nothing to appeal this turn.",)
WHICH_CARD = ("Which card, {name}?",)
WHICH_OF_THESE = ("{name}, is it about {cards}?",)
CLAIMS_WRONG_BUZZ = ("{name} says that the foul on {card} was wrong.",)
CLAIMS_FOUL = ("{name} says that a clue for {card} broke the rules.",)
CLAIMS_WRONG_GUESS = ("{name} says that {card} should not count.",)
CLAIMS_RIGHT_GUESS = ("{name} says that {card} was guessed by {guesser}.",)
ASK_JURY = ("{names}, do you allow it or reject it?",)
JURY_MUST_PRESS = ("{names}, press Allow or Reject.",)
NOW_COUNTS = ("The appeal is allowed, so {card} goes to {name}.",)
NOW_A_FOUL = ("The appeal is allowed, so {card} is a foul.",)
NOW_VOID = ("The appeal is allowed, so {card} is not scored.",)
REJECTED = ("The appeal is rejected.", "The ruling on {card} stands.")

SCORE = "{names} on {points}"
TEAM_LEADS = (
    "{team} leads, {points} to {other_points}.",
    "{team} stays ahead, {points} to {other_points}.",
)
TEAM_TAKES_THE_LEAD = (
    "{team} takes the lead, {points} to {other_points}!",
    "{team} goes in front, {points} to {other_points}!",
)
LEADS = ("{names} leads, on {points}.", "{names} is in front, on {points}.")
TAKES_THE_LEAD = ("{names} takes the lead, on {points}!", "{names} goes in front, on {points}!")
SHARE_THE_LEAD = ("{names} share the lead, on {points}.",)
THE_REST = ("Then it's {scores}.", "Behind, we have {scores}.")
LEVEL = ("It's all level, on {points}.", "Nothing in it, at {points} all.")
SAME_SCORE = ("No change in the score.", "The score stays as it was.")

MATCH_OVER = ("And that's the match!", "That was the last turn!")
WINS = ("{names} wins, with a score of {points}!", "The winner is {names}, on {points}!")
WIN_TOGETHER = ("{names} share the win, on {points}!",)
WINS_BY_CONCESSION = ("The other team has conceded. Well played, {names}!",)
TEAM_WINS = ("{team} wins, {points} to {other_points}! Well played, {names}.",)
DRAW = ("It's a draw, at {points} all!",)
