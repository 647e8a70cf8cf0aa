from crownwise.scripts.reference import PAGE, reference_page


def test_every_algorithm_is_presentable(provider):
    assert {"detectcrowns", "inventorychain"} <= {
        algorithm.name() for algorithm in provider.algorithms()
    }
    for algorithm in provider.algorithms():
        assert not algorithm.icon().pixmap(16).isNull()
        assert all((algorithm.group(), algorithm.tags(), algorithm.shortHelpString()))
        assert algorithm.canExecute()[0]


def test_the_reference_is_current(provider):
    assert PAGE.read_text(encoding="utf-8") == reference_page(provider), "Run `make reference`."
