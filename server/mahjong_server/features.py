"""Every feature of the server, each handed what it needs and nothing else."""

from functools import partial

from mahjong_engine.registry import RACE_GAMES, TABLE_GAMES
from mahjong_server.clock import Clock
from mahjong_server.coaching.coach import Coach
from mahjong_server.dailies.dealer import Dealer
from mahjong_server.dailies.stock import Stock
from mahjong_server.ghosts.ghosts import Ghosts
from mahjong_server.leaderboards.boards import Boards
from mahjong_server.leaderboards.surveyor import Surveyor
from mahjong_server.news import News
from mahjong_server.operating.rate_limits import RateLimits
from mahjong_server.players.accounts import Accounts
from mahjong_server.profiles.following import Following
from mahjong_server.profiles.profiles import Profiles
from mahjong_server.races.decks import Decks
from mahjong_server.races.pacers import Pacers
from mahjong_server.races.race import Race
from mahjong_server.rooms.contest import Contest
from mahjong_server.rooms.feed import Feed
from mahjong_server.rooms.gallery import Gallery
from mahjong_server.rooms.hosting import Hosting
from mahjong_server.rooms.lobby import Lobby
from mahjong_server.rooms.referee import Referee
from mahjong_server.rooms.views import RoomViews
from mahjong_server.runs.desk import RunDesk
from mahjong_server.runs.expiry import Expiry
from mahjong_server.runs.recorder import Recorder
from mahjong_server.runs.seats import Seats
from mahjong_server.runs.store import RunStore
from mahjong_server.settings import Settings
from mahjong_server.storage.database import Database
from mahjong_server.storage.move_log import MoveLog
from mahjong_server.tables.contest import TableContest
from mahjong_server.tables.hall import Hall
from mahjong_server.tables.open_table import OpenTable
from mahjong_server.tables.records import HandRecords
from mahjong_server.tables.scribe import Scribe
from mahjong_server.tables.standings import standings_source
from mahjong_server.workers.crew import Crew


class Features:
    """Only `app.py` sees this whole."""

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self.database = database = Database(settings.database)
        self.news = news = News()
        self.relay = None
        if settings.redis_url:
            from mahjong_server.operating.news_relay import NewsRelay  # Redis is slow to load.

            self.relay = NewsRelay(settings.redis_url, news)
        self.rate_limits = RateLimits(settings.redis_url)
        self.move_log = MoveLog(database)
        self.accounts = Accounts(database, clock, settings.invite_only)
        self.crew = crew = Crew()
        self.dealer = Dealer(database, Stock(database, crew), clock, settings.timezone)

        self.store = RunStore(database)
        recorder = Recorder(self.move_log, news, settings.review_rate)
        self.seats = Seats(self.accounts, self.store, self.move_log, recorder, news, clock)
        self.desk = RunDesk(self.store, self.dealer, clock)
        self.expiry = Expiry(self.store, recorder, news, clock)

        self.boards = Boards(database, self.dealer)
        self.surveyor = Surveyor(database, [standings_source(game) for game in TABLE_GAMES])
        self.profiles = Profiles(database, self.dealer)
        self.following = Following(database)
        self.ghosts = Ghosts(database, self.dealer, self.store)
        self.coach = Coach(database, self.store, self.dealer, crew.coaching)

        contests: dict[str, Contest] = {
            name: Race(game, Decks(game, crew.dealing, news), database, self.store)
            for name, game in RACE_GAMES.items()
        }
        contests |= {name: TableContest(game) for name, game in TABLE_GAMES.items()}
        self.pacers = Pacers(database, self.store, recorder, crew.race_bots, clock)
        self.lobby = Lobby(database, contests, news, clock)
        self.hosting = Hosting(self.lobby, contests, clock)
        self.referee = Referee(database, self.lobby, contests, news, clock)
        self.rooms = RoomViews(database, contests, clock)
        new_feed = partial(Feed, views=self.rooms, lobby=self.lobby, contests=contests, news=news)
        self.gallery = Gallery(self.accounts, self.rooms, new_feed, clock)

        scribe = Scribe(self.move_log, news)
        new_table = partial(
            OpenTable, database=database, scribe=scribe, lobby=self.lobby, news=news, clock=clock
        )
        self.hall = Hall(database, self.accounts, new_table, crew.table_bots, clock)
        self.hands = HandRecords(database)
