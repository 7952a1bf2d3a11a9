"""Keyboard layouts in other alphabets, so that the key marked S is `s` whatever it types."""

import unicodedata

_QWERTY = "qwertyuiopasdfghjklzxcvbnm"
_LAYOUTS = {  # a space stands for a key that types no letter of its own
    "Russian": "йцукенгшщзфывапролдячсмить",
    "Ukrainian and Belarusian": "        ў  і              ",
    "Greek": " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "Hebrew": "  קראטוןםפשדגכעיחלךזסבהנמצ",
    "Arabic": "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",
    "Korean": "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
}
_LATIN = {
    letter: latin
    for letters in _LAYOUTS.values()
    for letter, latin in zip(letters, _QWERTY, strict=True)
    if letter != " "
}


def in_latin(key: str) -> str:
    """Return the key as a US keyboard would send it, if that is known. Full-width forms become plain ones."""
    if latin := _LATIN.get(key.lower()):
        return latin.upper() if key.isupper() else latin
    plain = unicodedata.normalize("NFKC", key)
    return plain if plain.isascii() and len(plain) == 1 else key
