"""Builds every service of the server, and hands each what it needs."""

from mahjong_engine.registry import RACE_GAMES, TABLE_GAMES
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.identity import ServerIdentity
from mahjong_server.infra.outage_monitor import OutageMonitor
from mahjong_server.infra.pubsub import PubSub
from mahjong_server.infra.rate_limits import RateLimits
from mahjong_server.infra.settings import Settings
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.move_log import MoveLog
from mahjong_server.infra.workers.service import Workers
from mahjong_server.ops.announcements.destination import destination_of
from mahjong_server.ops.announcements.news import NewsFinder
from mahjong_server.play.dailies.prepared_deals import PreparedDeals
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.play.dailies.spent_tries import SpentTries
from mahjong_server.play.practice.service import PracticeService
from mahjong_server.play.races.bots import RaceBots
from mahjong_server.play.races.contest import RaceContest
from mahjong_server.play.races.deals import RaceDeals
from mahjong_server.play.rooms.connections import RoomConnections
from mahjong_server.play.rooms.contest import Contest
from mahjong_server.play.rooms.host_controls import HostControls
from mahjong_server.play.rooms.room_feed import RoomFeed
from mahjong_server.play.rooms.round_scheduler import RoundScheduler
from mahjong_server.play.rooms.service import RoomService
from mahjong_server.play.rooms.views import RoomViews
from mahjong_server.play.runs.connections import RunConnections
from mahjong_server.play.runs.expiry import RunExpiry
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.recorder import RunRecorder
from mahjong_server.play.runs.service import RunService
from mahjong_server.play.runs.tries import TryService
from mahjong_server.play.solitaire.help import SolitaireHelp
from mahjong_server.play.solitaire.layouts import OwnLayouts
from mahjong_server.play.tables.adviser import Adviser
from mahjong_server.play.tables.connections import TableConnections
from mahjong_server.play.tables.contest import TableContest
from mahjong_server.play.tables.feed import TableFeed
from mahjong_server.play.tables.turn_scheduler import TurnScheduler
from mahjong_server.play.tables.writer import HandWriter
from mahjong_server.play.tournaments.connections import TournamentConnections
from mahjong_server.play.tournaments.feed import TournamentFeed
from mahjong_server.play.tournaments.scheduler import TournamentScheduler
from mahjong_server.play.tournaments.service import TournamentService
from mahjong_server.play.tournaments.views import TournamentViews
from mahjong_server.players.attendance import Attendance
from mahjong_server.players.follows import FollowService
from mahjong_server.players.service import PlayerService
from mahjong_server.players.signed_in_sockets import SignedInSockets
from mahjong_server.results.challenges.service import ChallengeService
from mahjong_server.results.coaching.service import CoachService
from mahjong_server.results.ghosts.service import GhostService
from mahjong_server.results.hands.service import HandService
from mahjong_server.results.hands.standings import standings_source
from mahjong_server.results.leaderboards.daily_ranking import DailyRanking
from mahjong_server.results.leaderboards.rank_indexer import RankIndexer
from mahjong_server.results.leaderboards.service import LeaderboardService
from mahjong_server.results.profiles.service import ProfileService
from mahjong_server.results.progress.service import ProgressService
from mahjong_server.results.records.service import RecordService
from mahjong_server.results.scorecards.pars import SolvedPars
from mahjong_server.results.scorecards.places import Places
from mahjong_server.results.scorecards.service import ScorecardService


class Features:
    """Every service of the server. Only `app.py` is given them all."""

    def __init__(self, settings: Settings, clock: Clock) -> None:
        self.database = database = Database(settings.database)
        self.pubsub = pubsub = PubSub()
        self.relay = None
        if settings.redis_url:
            from mahjong_server.infra.pubsub_relay import RedisRelay  # Redis is slow to load.

            self.relay = RedisRelay(settings.redis_url, pubsub)
        self.rate_limits = RateLimits(settings.redis_url)
        self.move_log = MoveLog(database)
        self.outage_monitor = OutageMonitor(database, self.move_log, clock)
        outages = self.outage_monitor.outages
        self.identity = ServerIdentity(database)
        self.attendance = Attendance(database, clock, settings.timezone)
        self.accounts = PlayerService(database, clock, settings.invite_only, self.attendance.note)
        self.signed_in = signed_in = SignedInSockets(database, self.accounts)
        self.workers = workers = Workers()
        self.daily_service = DailyService(
            database, PreparedDeals(database, workers), clock, settings.timezone
        )

        ranking = DailyRanking()
        self.run_queries = RunQueries(database, ranking, workers.replays)
        self.run_recorder = recorder = RunRecorder(
            self.move_log, pubsub, ranking, settings.review_rate
        )
        self.run_connections = RunConnections(
            signed_in, self.run_queries, self.move_log, recorder, pubsub, outages, clock
        )
        self.spent_tries = SpentTries(database, clock)
        self.run_service = RunService(
            self.run_queries, self.move_log, self.daily_service, self.spent_tries, clock
        )
        self.tries = TryService(
            database, self.run_service, self.run_queries, recorder, pubsub, clock, settings.timezone
        )
        self.expiry = RunExpiry(self.run_queries, recorder, pubsub, outages, clock)

        self.boards = LeaderboardService(database, self.daily_service)
        self.records = RecordService(database, clock, settings.timezone)
        self.rank_indexer = RankIndexer(database, [standings_source(game) for game in TABLE_GAMES])
        self.profiles = ProfileService(database, self.daily_service)
        self.practice = PracticeService(self.run_service, workers.hints)
        self.solitaire_help = SolitaireHelp(self.practice, self.run_service, workers.hints)
        self.own_layouts = OwnLayouts(workers.layouts)
        self.progress = ProgressService(database)
        places, pars = Places(database, self.records), SolvedPars(workers.coaching)
        self.scorecards = ScorecardService(
            self.daily_service, places, self.profiles, self.progress, pars, workers.replays
        )
        self.follows = FollowService(database)
        self.ghosts = GhostService(database, self.daily_service, self.run_queries, workers.replays)
        self.challenges = ChallengeService(
            self.run_service,
            self.run_queries,
            self.daily_service,
            self.boards,
            self.ghosts,
            workers.pictures,
            clock,
        )
        self.coach = CoachService(database, self.run_queries, self.daily_service, workers.coaching)

        contests: dict[str, Contest] = {
            name: RaceContest(
                game, RaceDeals(game, workers.dealing, pubsub), database, self.run_queries, outages
            )
            for name, game in RACE_GAMES.items()
        }
        contests |= {name: TableContest(game) for name, game in TABLE_GAMES.items()}
        self.race_bots = RaceBots(database, self.run_queries, recorder, workers.race_bots, clock)
        self.room_service = RoomService(database, contests, pubsub, outages, clock)
        self.host_controls = HostControls(self.room_service, contests, clock)
        self.round_scheduler = RoundScheduler(database, self.room_service, contests, pubsub, clock)
        self.rooms = RoomViews(database, contests, outages, clock)

        def new_room_feed(room_id: int) -> RoomFeed:
            return RoomFeed(room_id, self.rooms, self.room_service, pubsub, clock)

        self.room_connections = RoomConnections(database, signed_in, new_room_feed, clock)

        self.tournaments = TournamentService(database, self.room_service, pubsub, settings, clock)
        self.tournament_scheduler = TournamentScheduler(database, contests, pubsub, outages, clock)
        self.tournament_views = views = TournamentViews(database, outages, settings, clock)

        def new_tournament_feed(room_id: int) -> TournamentFeed:
            return TournamentFeed(
                room_id, views, self.tournaments, database, self.run_queries, pubsub, clock
            )

        self.tournament_connections = TournamentConnections(
            database, signed_in, new_tournament_feed, clock
        )

        hand_writer = HandWriter(self.move_log, pubsub)

        def new_table_feed(room_id: int) -> TableFeed:
            turns = TurnScheduler(workers.table_bots, outages)
            return TableFeed(
                room_id,
                turns,
                Adviser(workers.table_bots),
                database,
                hand_writer,
                self.room_service,
                pubsub,
                outages,
                clock,
            )

        self.table_connections = TableConnections(database, signed_in, new_table_feed, clock)
        self.hands = HandService(database)

        self.announcer = None
        if destination := destination_of(settings):
            from mahjong_server.ops.announcements.announcer import Announcer  # httpx loads slowly.

            finder = NewsFinder(self.boards, views, outages, settings.timezone)
            self.announcer = Announcer(database, finder, destination, clock)
