"""Making several calls of the desk one transaction."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from sqlalchemy import Connection
from sqlalchemy.orm import Session

from gm_console.store.home import AFTERWARDS, Home, Hooks, Writer


@contextmanager
def one_transaction(home: Home) -> Iterator[Home]:
    """A stand-in for the home, whose writes are all stored when the block ends, or none.

    The write lock is taken at the first write, so forms are still parsed outside it. Each write is
    a savepoint, and one that is refused undoes no other. The computer's work is left to the caller.
    """
    with ExitStack() as stack:
        joined = _Joined(home, stack)
        yield joined
    for task in joined.tasks.values():
        task(home)


class _Joined(Home):
    def __init__(self, home: Home, stack: ExitStack) -> None:
        vars(self).update(vars(home))
        self.hooks = Hooks(home.hooks.step_stored)
        self.tasks: dict[object, Callable[[Home], None]] = {}
        self._home, self._stack = home, stack
        self._link: Connection | None = None

    @contextmanager
    def reading(self) -> Iterator[Session]:
        with _savepoint(self._link) if self._link else self._home.reading() as session:
            yield session

    @contextmanager
    def _writing(self, alone: bool) -> Iterator[Session]:
        self._link = self._link or self._stack.enter_context(self.database.writing(alone))
        with _savepoint(self._link) as session:
            yield session
            session.commit()
        self.tasks |= session.info.get(AFTERWARDS, {})


def _savepoint(link: Connection) -> Session:
    return Writer(link, expire_on_commit=False, join_transaction_mode="create_savepoint")
