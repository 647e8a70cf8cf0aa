import re

import pytest

from crownwise.i18n import CONTEXT, FOLDER, load_translator
from crownwise.scripts.translations import read_translations, source_texts

CHINESE = read_translations(FOLDER / "crownwise_zh_CN.ts")


def test_the_translation_is_complete_and_current():
    assert set(CHINESE) == source_texts(), "Run `make translations`."
    for source, translation in CHINESE.items():
        assert translation
        assert set(re.findall("{.*?}", translation)) == set(re.findall("{.*?}", source))


@pytest.mark.parametrize("locale", ["zh_CN", "zh-Hans", "zh"])
def test_the_compiled_translation_loads_and_is_current(qgis_app, locale):
    translator = load_translator(locale)
    assert {text: translator.translate(CONTEXT, text.encode()) for text in CHINESE} == CHINESE


@pytest.mark.parametrize("locale", ["en_GB", "de_DE"])
def test_other_languages_stay_in_english(qgis_app, locale):
    assert load_translator(locale) is None
