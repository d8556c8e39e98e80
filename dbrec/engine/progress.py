"""Progress bars on stderr, shown only once work has proved slow."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

lazy from rich.console import Console
lazy from rich.progress import Progress

PATIENCE_SECONDS = 1.0


@contextmanager
def progress_bar(label: str, fraction_done: Callable[[], float | None], enabled: bool) -> Iterator[None]:
    """Poll `fraction_done` while the body runs. None means that it cannot be told."""
    if not enabled:
        yield
        return
    finished = threading.Event()
    watcher = threading.Thread(target=_watch, args=(label, fraction_done, finished), daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()


def _watch(label: str, fraction_done: Callable[[], float | None], finished: threading.Event) -> None:
    if finished.wait(PATIENCE_SECONDS):
        return

    with Progress(console=Console(file=sys.stderr), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        while not finished.wait(0.2):
            if (fraction := fraction_done()) is not None:
                bar.update(task, total=1, completed=fraction)
