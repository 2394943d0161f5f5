"""The server's workers. Each kind of work has its own, so that none queues behind another."""

from mahjong_server.infra.workers.worker import Worker


class Workers:
    def __init__(self) -> None:
        self.dealing = Worker(niceness=5)
        """Deals that someone is waiting for, though less keenly than for a result."""
        self.dealing_ahead = Worker(niceness=19)
        self.race_bots = Worker(niceness=10)
        self.table_bots = Worker(niceness=0)
        self.coaching = Worker(niceness=10)
        self.replays = Worker(niceness=5)
        """Long runs, played through for a socket, a sweep, a ghost or a page."""
        self.hints = Worker(niceness=10)
        self.layouts = Worker(niceness=10)
        """Players' own layout files, read and dealt."""
        self.pictures = Worker(niceness=10)

    def close(self) -> None:
        for worker in vars(self).values():
            worker.close()
