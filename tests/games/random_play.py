from diedrop.games.export import document
from diedrop.games.log import Log


def markdown(log):
    return document(log.rules.story(log))


def now_and_then_undone_or_reloaded(log, before, chance, file):
    """The log to play on with. With a `file`, it is the one that was saved there and loaded again."""
    if chance.random() < 0.05:
        log.undo()
        assert log.state == before
    if not file:
        return log
    log.save(file)
    loaded = Log.load(log.rules, file)
    assert (loaded.state, markdown(loaded)) == (log.state, markdown(log))
    loaded.path = None
    return loaded
