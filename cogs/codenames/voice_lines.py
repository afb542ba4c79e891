"""What the spoken host says in Codenames. Each tuple holds ways to say one thing, used in turn."""

WELCOME = ("Welcome to {game}!", "Let's play {game}!")
TURN = (
    "{name}, a clue for {team}, please.",
    "Over to {team}, and {name}.",
    "{name} is up for {team}.",
)
OWN_TURN = ("{name}, a clue please.", "Over to {name}.", "{name} is thinking.")
AGENTS_LEFT = (
    "Red needs {red} more, and Blue needs {blue}.",
    "{red} to go for Red, {blue} for Blue.",
)
OWN_AGENTS_LEFT = ("{agents} to go.", "You need {agents} more.")
SUDDEN_DEATH = ("It's sudden death! There are no more clues, and any miss loses.",)

CLUE = ("The clue is {clue}, for {number}.", "{name} says {clue}, for {number}.")
OWN_CLUE = ("My clue is {clue}, for {number}.",)
UNLIMITED = "unlimited"
CLUE_TAKEN_BACK = ("{name} takes that clue back.",)
CLUE_REJECTED = ("That clue was turned down. Another, please.",)

HIT = ("{word} is right!", "Yes, {word} is an agent!", "{name} finds {word}!")
THEIR_AGENT = ("Oh no, {word} belongs to {team}!", "Ouch! {word} is one for {team}.")
BYSTANDER = ("{word} is just a bystander.", "No, {word} is a bystander.")
ASSASSIN = ("{word} is the assassin!",)
PASSED = ("{name} passes.", "{name} stops there.")
HURRY = ("Time to decide, {team}.",)
TIME_UP = ("{team} has run out of time.",)
