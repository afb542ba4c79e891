"""The little that the buzzer and the judge know of each language, beyond its word forms."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.wordforms import fold, lexicon, words


@dataclass(frozen=True)
class Grammar:
    """Every word here is folded."""

    articles: frozenset[str] = frozenset()
    framing: frozenset[str] = frozenset()
    """What may surround a guess: "is it a …", "…, maybe"."""
    lead_ins: tuple[str, ...] = ()
    """Patterns for what may come before a guess, in words that could not be ignored singly."""
    function_words: frozenset[str] = frozenset()
    """Free to say, unless one is a whole entry of the card."""
    particles: frozenset[str] = frozenset()
    """Free in a phrase such as WAKE UP, but a real part of UNDERWATER."""
    plurals: tuple[tuple[str, str], ...] = ()
    """A singular's ending and its plural's."""
    short_forms: Mapping[str, str] = field(default_factory=dict)
    spellings: Mapping[str, str] = field(default_factory=dict)
    """Regional spellings, each with the one that stands for both."""
    sound_hints: tuple[str, ...] = ()
    vague_vowels: bool = False
    """People often write the wrong vowel, where in Italian that makes another word."""

    def respelled(self, text: str) -> str:
        """A text's folded words, with "colours" as "colors"."""
        pieces = words(fold(text))
        for index, word in enumerate(pieces):
            for stem in {word, word.removesuffix("s")} & self.spellings.keys():
                pieces[index] = self.spellings[stem] + word.removeprefix(stem)
        return " ".join(pieces)


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _pairs(text: str) -> tuple[tuple[str, str], ...]:
    return tuple((old, new) for old, _, new in (pair.partition(">") for pair in text.split()))


_EN_ARTICLES = _set("a an the")
_IT_ARTICLES = _set("il lo la i gli le l un uno una")
_GRAMMARS = {
    "en": Grammar(
        articles=_EN_ARTICLES,
        framing=_EN_ARTICLES
        | _set("""
            is it its s that this they are re maybe perhaps probably i think guess say how what
            about could be must might oh ooh ah um uh er hm hmm ok okay so well wait my your some to
            like then lol omg yes yeah definitely surely
        """),
        lead_ins=(
            "(is )?the (answer|word)( is)?",
            "(do )?you mean",
            "i know",
            "(i'?m )?guessing",
            "(it'?s |it )?(gotta|got to|has to) be",
        ),
        function_words=_EN_ARTICLES
        | _set("""
            and or but nor if so than then of to in on at by for from with as into onto about
            without within is am are was were be been being do does did has have had can could will
            would may might should not no it its i me my you your he him his she her we us our they
            them their this that these those who what which when where how why there here some any
            someone somebody something sometimes somewhere anyone anybody anything anywhere anyway
            everyone everybody everything everywhere nobody nothing nowhere another itself yourself
            themselves always maybe cannot because however
        """),
        particles=_set("up down out off over under after"),
        plurals=_pairs("""
            >s >es >zes y>ies f>ves fe>ves man>men ouse>ice oot>eet ooth>eeth oose>eese
            child>children person>people ox>oxen die>dice us>i um>a on>a is>es a>ae ex>ices ix>ices
            eau>eaux
        """),
        short_forms=dict(
            _pairs("""
                tv>television telly>television phone>telephone fridge>refrigerator bike>bicycle
                plane>airplane photo>photograph pic>picture math>mathematics maths>mathematics
                gym>gymnasium lab>laboratory exam>examination vet>veterinarian ad>advertisement
                dr>doctor doc>doctor mic>microphone xmas>christmas hippo>hippopotamus
                rhino>rhinoceros croc>crocodile gator>alligator chimp>chimpanzee dino>dinosaur
                burger>hamburger veggie>vegetable limo>limousine sax>saxophone flu>influenza
                uni>university prof>professor ref>referee info>information bday>birthday
                km>kilometer kg>kilogram
            """)
        ),
        spellings=dict(
            _pairs("""
                colour>color neighbour>neighbor harbour>harbor flavour>flavor humour>humor
                armour>armor honour>honor rumour>rumor labour>labor favourite>favorite
                theatre>theater centre>center metre>meter litre>liter fibre>fiber grey>gray
                donut>doughnut pyjama>pajama moustache>mustache aeroplane>airplane yoghurt>yogurt
                jewellery>jewelry aluminium>aluminum plough>plow mould>mold defence>defense
                licence>license traveller>traveler omelette>omelet catalogue>catalog cosy>cozy
                barbeque>barbecue whisky>whiskey programme>program sulphur>sulfur
            """)
        ),
        sound_hints=(
            *("rhymes with", "rhymes w", "rhyme with", "rhyming with"),
            *("sounds like", "sounds a bit like", "sounds just like", "sounds kind of like"),
        ),
        vague_vowels=True,
    ),
    "it": Grammar(
        articles=_IT_ARTICLES,
        framing=_IT_ARTICLES
        | _set("""
            e sono sara forse magari credo penso direi dico che sia puo potrebbe essere per caso
            ah oh ehm mah boh allora ok del della dei delle
        """),
        function_words=_IT_ARTICLES
        | _set("""
            e ed o ma se che chi cui non di d a ad da in con su per tra fra del dello della dei
            degli delle dell al allo alla ai agli alle all dal dallo dalla dai dalle dall nel nello
            nella nei negli nelle nell sul sullo sulla sui sulle sull col ci si ti mi vi li ne c ha
            hai ho hanno sono come quando dove questo questa quello quella
        """),
        particles=_set("sotto sopra contro dopo fuori senza"),
        plurals=_pairs("""
            o>i a>e e>i a>i io>i co>chi go>ghi ca>che ga>ghe cia>ce gia>ge uovo>uova uomo>uomini
            dito>dita braccio>braccia osso>ossa labbro>labbra ginocchio>ginocchia lenzuolo>lenzuola
            bue>buoi
        """),
        short_forms=dict(
            _pairs("""
                tv>televisione bici>bicicletta frigo>frigorifero foto>fotografia auto>automobile
                moto>motocicletta prof>professore metro>metropolitana
            """)
        ),
        sound_hints=("rima con", "suona come"),
    ),
}


def grammar(language: str) -> Grammar:
    return _GRAMMARS.get(lexicon(language).language, Grammar())
