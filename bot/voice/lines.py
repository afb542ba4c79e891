"""What the spoken host says in any game. Each tuple holds ways to say one thing, used in turn."""

Wordings = tuple[str, ...]

AND = "{earlier} and {last}"
OR = "{earlier} or {last}"
MINUS = "minus {number}"
NAMELESS_PLAYER = "Mystery Guest"
NUMBERED_PLAYER = "Player {digits}"

HELLO = ("Hello! Press Play by voice so that I can hear you, and then press Start.",)
HELLO_AGAIN = ("Hello again! Press Start when everyone has a seat.",)
NOBODY_HEARD = ("I can't hear anyone yet. Press Play by voice, or type in the chat.",)
NOT_HEARD = ("I can't hear {names}. Press Play by voice, or type in the chat.",)

PAUSED = ("{name} has paused the game.", "We're taking a break.")
BOT_IS_STUCK = ("{name} can't move right now. Press Menu to take its place.",)
PAUSED_BRIEFLY = ("The clock is stopped, for {seconds} seconds at most.",)
SAY_CONTINUE = ("Say continue when you're all back.",)
RESUMING = ("We're back in three, two, one.",)
STANDING_BY = ("Standing by.", "No rush.")

STOPPED = ("The match has been stopped.",)
OFFER_REMATCH = ("Say rematch to play again.", "For one more, say rematch.")
NEXT_LOBBY = ("Here comes another one, with {names}.", "One more, then, with {names}.")
KEEP_YOUR_SEAT = ("{names}, press Play by voice to keep your seat.",)
SAY_READY_TO_START = ("Say ready to start, or say count me out.", "Say ready to start.")
LEFT_LOBBY = ("Thanks for playing, {name}.",)
GOODBYE = ("Thanks for playing, everyone. Goodbye!", "That's all from me. Goodbye!")
