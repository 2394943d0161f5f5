// What the server sends. These follow the models of `mahjong_protocol`, and are for `tsc` alone.

export interface Result {
  status: "ranked" | "unranked" | "held" | "void";
  ended: "played" | "resigned" | "expired";
  score: number;
  elapsed_ms: number;
  rank: number | null;
}

export interface Frame<View = unknown> {
  at_ms: number;
  move: string | null;
  remaining: number;
  view: View;
}

export interface RunFrames {
  player: string;
  game: string;
  result: Result | null;
  summary: [label: string, value: string][];
  frames: Frame[];
}

export interface Pace {
  kind: "own" | "par" | "leader";
  name: string;
  elapsed_ms: number;
  points: [ms: number, left: number][];
}

export interface Lesson {
  move: number;
  cost_ms: number;
  text: string;
  better: string | null;
}

export interface Coaching {
  moves: number;
  par: number | null;
  paces: Pace[];
  pauses: { move: number; ms: number }[];
  lessons: Lesson[];
}

export interface Person {
  name: string;
  bot: boolean;
}

export interface Member extends Person {
  level: string | null;
  seat: number | null;
  ready: boolean;
  away: boolean;
  wins: number;
  points: number;
}

export interface Contestant extends Person {
  run_id: string | null;
  result: Result | null;
  place: number | null;
  rating: number | null;
  rating_change: number | null;
  remark: string | null;
}

export interface Round {
  number: number;
  starts_at: string;
  last_call: string | null;
  ends_by: string | null;
  players: Contestant[];
  note: string | null;
  interruption: string | null;
}

export interface Room {
  code: string;
  game: string;
  public: boolean;
  capacity: number;
  host: string | null;
  phase: "lobby" | "countdown" | "playing";
  members: Member[];
  round: Round | null;
  options: Record<string, unknown>;
}

export interface Glimpse {
  name: string;
  seq: number;
  remaining: number;
  view: unknown;
}

export interface Group {
  kind: string;
  tiles: string[];
  concealed: boolean;
  fed_by?: number | null;
  fed_tile?: string | null;
}

export interface TableEvent {
  number: number;
  kind: string;
  seat: number | null;
  tiles: string[];
}

export interface SeatView {
  wind: string;
  score: number;
  count: number;
  hand: string[] | null;
  melds: Group[];
  bonus: string[];
  discards: string[];
}

export interface HandResult {
  winner: number | null;
  discarder: number | null;
  tile: string | null;
  groups: Group[];
  lines: { label: string; value: number }[];
  total: number;
  unit: string;
  payments: number[];
}

export interface TableView {
  options: { faces?: "traditional" | "american" };
  hand_number: number;
  round_wind: string;
  dealer: number;
  streak: number;
  prompt: number;
  turn: number;
  wall: number;
  gold: string | null;
  offer: { seat: number; tile: string } | null;
  last_discard: { seat: number; tile: string } | null;
  seats: SeatView[];
  events: TableEvent[];
  result: HandResult | null;
  you?: { seat: number; hand: string[]; drawn: string | null; melds: Group[] };
}

export interface Sitter extends Person {
  stand_in?: boolean;
  away?: boolean;
  ready?: boolean;
  learner?: boolean;
}

export interface Waits {
  label: string;
  outlook: string;
  tiles: { tile: string; unseen: number; wins_self_drawn: boolean }[];
}

export interface Offer {
  move: string;
  verb: string;
  label: string;
  description: string;
  tiles: string[];
  from_hand: string[];
  waits: Waits | null;
}

export interface Ending {
  heading: string;
  detail: string;
  total: string;
  steps: string[];
}

export interface GameEnding {
  heading: string;
  detail: string;
  order: number[];
  places: number[] | null;
}

export interface Table {
  round: number;
  hand: string;
  seat: number | null;
  sitters: Sitter[];
  view: TableView;
  expires_at: string | null;
  next_hand_at: string | null;
  can_hand_over: number[];
  is_over: boolean;
  is_abandoned: boolean;
  status: string;
  progress: string;
  offers: Offer[];
  waits: Waits | null;
  suggestion: { move: string; tile: string; reason: string } | null;
  switches: Record<string, boolean> | null;
  emotes: { number: number; seat: number; text: string; at: string }[];
  ending: Ending | null;
  game_ending: GameEnding | null;
}

export interface TableRequest {
  type: string;
  hand: string;
  prompt?: number;
  move?: string;
}

export type TableMessage =
  | { type: "table"; number: number; now: string; table: Table | null }
  | { type: "heartbeat"; now: string }
  | { type: "ack" }
  | { type: "rejected"; message: string };

export interface HandFrames {
  players: Person[];
  ending: Ending;
  frames: Frame<TableView>[];
}

export type RoomMessage =
  | { type: "room"; now: string; room: Room }
  | { type: "heartbeat"; now: string }
  | { type: "go"; run: import("./play/live_run.js").Run }
  | { type: "progress"; round: number; players: Glimpse[] };

export interface Tournament {
  code: string;
  name: string;
  game: string;
  rounds: number;
  capacity: number;
  entrants: number;
  rounds_played: number;
  phase: "upcoming" | "waiting" | "racing" | "break" | "finished" | "cancelled";
  next_round_at: string | null;
  gives_up_at: string | null;
  closes_at: string | null;
  ended_at: string | null;
  next_code: string | null;
  status: string;
  note: string | null;
}

export interface RoundScore {
  place: number | null;
  points: number;
  dropped: boolean;
  run_id: string | null;
  figure: string;
}

export interface Entrant {
  rank: number;
  name: string;
  points: number;
  here: boolean;
  has_left: boolean;
  rounds: RoundScore[];
}

export interface TournamentDetails {
  tournament: Tournament;
  standings: Entrant[];
  you: Entrant | null;
  may_cancel: boolean;
}

export interface TournamentRacer {
  place: number;
  name: string;
  state: "racing" | "finished" | "out";
  figure: string;
  remaining: number;
  view: unknown;
}

export interface TournamentRace {
  type: "race";
  round: number;
  racers: number;
  finished: number;
  leaders: TournamentRacer[];
  you: TournamentRacer | null;
}

export type TournamentMessage =
  | { type: "tournament"; now: string; tournament: Tournament }
  | { type: "standings"; leaders: Entrant[]; you: Entrant | null; advice: string | null }
  | Extract<RoomMessage, { type: "heartbeat" | "go" }>
  | TournamentRace;
