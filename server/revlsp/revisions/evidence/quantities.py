"""Amounts, read so that `1,000 m`, `1 km` and `one kilometre` are the same one."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple


class Quantity(NamedTuple):
    figure: str
    """As it would be written in plain digits."""
    measure: str = ""
    """The same amount in the base unit of its dimension, if a known unit goes with it."""

    def equals(self, other: "Quantity") -> bool:
        if self.measure and other.measure:
            return self.measure == other.measure
        return self.figure == other.figure


def read_quantity(text: str, start: int, language: str) -> tuple[Quantity, int] | None:
    """Read the amount that begins at `start`, if one does, and say where it ends."""
    if language != "en":
        return _read_digits(text, start)
    if clock := _CLOCK.match(text, start):
        return Quantity(_time_of_day(clock)), clock.end()
    if month := _MONTH.match(text, start):
        return Quantity(str(_MONTHS.index(month[0][:3]) + 1), month[0][:3]), month.end()
    if share := _SHARE.match(text, start):
        percent = "50" if share["half"] else "25"
        return Quantity(percent, f"{percent} percent"), share.end()
    if not (amount := _AMOUNT.match(text, start)):
        return None
    figure = _figure(amount)
    if unit := amount["currency"] or amount["unit"]:
        size, dimension = _UNITS.get(unit) or _UNITS[unit.lower()]
        measure = f"{_plain(Decimal(figure) * size)} {dimension}" if _is_decimal(figure) else ""
        return Quantity(figure, measure), amount.end()
    return Quantity(figure), amount.end()


def _read_digits(text: str, start: int) -> tuple[Quantity, int] | None:
    """Languages differ on which of point and comma groups digits, so groups of three tell."""
    if not (digits := _ANY_DIGITS.match(text, start)):
        return None
    ungrouped = re.sub(
        r"(?<=[1-9])[., ](?=\d{3}(?!\d))|(?<=\d0)[., ](?=\d{3}(?!\d))", "", digits[0]
    )
    return Quantity(ungrouped.replace(",", ".").replace("−", "-")), digits.end()


def _time_of_day(clock: re.Match[str]) -> str:
    hour = int(clock["hour"])
    if half := clock["half"]:
        hour = hour % 12 + (12 if half.lower() == "p" else 0)
    return f"{hour}:{clock['minute'] or '00'}"


def _figure(amount: re.Match[str]) -> str:
    digits = (amount["digits"] or "0").replace(",", "").replace(" ", "").replace("−", "-")
    if not _is_decimal(digits):
        return digits
    if not (amount["words"] or amount["scale"]):
        # Zeros after other decimals stay, since 3.10 may be a version.
        return re.sub(r"\.0+$", "", f"{Decimal(digits):f}")
    total, group = Decimal(0), Decimal(digits)
    for word in re.findall(r"[a-z]+", (amount["words"] or amount["scale"]).lower()):
        if word in _SMALL:
            group += _SMALL[word]
        elif word in ("hundred", "dozen"):
            group = (group or Decimal(1)) * _SCALES[word]
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], Decimal(0)
    return _plain(total + group)


def _is_decimal(figure: str) -> bool:
    return figure.count(".") <= 1


def _plain(number: Decimal) -> str:
    return f"{number.normalize():f}"


def _numbered(names: str, first: int, step: int = 1) -> dict[str, int]:
    return {name: first + index * step for index, name in enumerate(names.split())}


def _units(**dimensions: str) -> dict[str, tuple[Decimal, str]]:
    """Read lists of the form `SIZE NAME NAME, SIZE NAME`. A final `+` allows a plural."""
    units = {}
    for dimension, listed in dimensions.items():
        for size, *names in map(str.split, listed.split(",")):
            for name in names:
                for form in {name.rstrip("+"), name.replace("+", "s")}:
                    units[form.replace("_", " ")] = Decimal(size), dimension
    return units


def _either(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


_ONES = _numbered(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen",
    0,
) | _numbered("third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 3)
_TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_SMALL = _ONES | _TENS
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "k": 10**3, "million": 10**6}
_SCALES |= {"billion": 10**9, "bn": 10**9, "trillion": 10**12}
_UNITS = _units(
    percent="1 % percent per_cent",
    dollars="1 $ US$ USD dollar+ us_dollar+",
    euros="1 € EUR euro+",
    sterling="1 £ GBP",
    seconds="1e-9 ns nanosecond+, 1e-6 µs μs microsecond+, 1e-3 ms millisecond+, 1 s sec second+,"
    "60 min minute+, 3600 h hr+ hour+, 86400 day+, 604800 week+",
    months="1 month+, 12 year+ yr+, 120 decade+",
    metres="1e-9 nm, 1e-6 µm μm, 1e-3 mm millimetre+ millimeter+, 1e-2 cm centimetre+ centimeter+,"
    "1 m metre+ meter+, 1e3 km kilometre+ kilometer+, 0.0254 inch inches, 0.3048 ft foot feet,"
    "1609.344 mile+",
    grams="1e-9 ng, 1e-6 µg μg mcg microgram+, 1e-3 mg milligram+, 1 g gram+, 1e3 kg kilogram+,"
    "1e6 tonne+, 453.59237 lb+",
    litres="1e-6 µl μl µL μL, 1e-3 ml mL millilitre+ milliliter+, 1 l L litre+ liter+",
    molar="1e-9 nM, 1e-6 µM μM, 1e-3 mM",
    bytes="0.125 bit+, 1 byte+, 1e3 kB KB kilobyte+, 1e6 MB megabyte+, 1e9 GB gigabyte+,"
    "1e12 TB terabyte+, 1024 KiB, 1048576 MiB, 1073741824 GiB",
    hertz="1 Hz hertz, 1e3 kHz, 1e6 MHz megahertz, 1e9 GHz gigahertz",
    watts="1e-3 mW, 1 W watt+, 1e3 kW kilowatt+, 1e6 MW megawatt+",
    volts="1e-3 mV, 1 V volt+, 1e3 kV",
    celsius="1 °C degrees_celsius",
    fahrenheit="1 °F degrees_fahrenheit",
)
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")

_MONTH = re.compile(
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|(?<=\w )May|May(?= \d)|June?|July?"
    r"|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b"
)
_SHARE = re.compile(
    r"(?:(?:[Oo]ne|[Aa])[- ])?(?:(?P<half>[Hh]alf)|(?<=[- ])quarter)(?= of (?:the|all) )"
)
_CLOCK = re.compile(
    r"(?P<hour>\d\d?)(?=:\d\d\b| ?[ap]\.?m\b)(?::(?P<minute>\d\d))?(?: ?(?P<half>[ap])\.?m\b)?",
    re.IGNORECASE,
)
_SIGN = r"(?:(?<![^\s(\[=<>])(?<!\d )[-−])?"
_ANY_DIGITS = re.compile(rf"{_SIGN}\d+(?:[.,]\d+| \d{{3}}\b)*")
_BELOW_HUNDRED = rf"(?:(?:{_either(_TENS)})(?:[- ](?:{_either(_ONES)}))?|{_either(_ONES)})\b"
_SCALE = r"(?:dozen|hundred|thousand|million|billion|trillion)\b"
_AMOUNT = re.compile(
    rf"(?:(?P<currency>US\$|[$€£]|USD|EUR|GBP) ?)?"
    rf"(?:(?P<digits>{_SIGN}(?:\d{{1,3}}(?:[, ]\d{{3}})+(?!\d)|\d+|(?<!\w)\.\d+)(?:\.\d+)*)"
    rf"(?:st\b|nd\b|rd\b|th\b|(?P<scale>(?: {_SCALE})+|[kK]\b|bn\b))?"
    rf"|(?P<words>(?ai:(?:{_BELOW_HUNDRED}|a(?= {_SCALE}))"
    rf"(?: {_SCALE}(?:(?: and)? {_BELOW_HUNDRED})?)*)))"
    rf"(?:[- ]?(?P<unit>{_either(_UNITS)}"
    rf"|(?ai:{_either([unit for unit in _UNITS if len(unit) > 4 and unit.islower()])}))(?!\w))?"
)
