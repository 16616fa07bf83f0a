export { create, equals, fromBinary, fromJson, toBinary, toJson } from "@bufbuild/protobuf";
export { timestampDate, timestampFromDate, timestampMs } from "@bufbuild/protobuf/wkt";
export { Code } from "@connectrpc/connect";
export { cardText, rankOf, suitOf } from "./cards.js";
export {
  Client,
  type ClientOptions,
  type FeedOptions,
  type GuestOptions,
  type JoinOptions,
} from "./client.js";
export type { CallOptions, Calls, StreamOptions } from "./connection.js";
export {
  CannotSignError,
  CommitmentError,
  isRefusal,
  KozyrError,
  lostRace,
  type ReasonName,
} from "./errors.js";
export { Evidence } from "./evidence.js";
export * from "./gen/kozyr/v1/analysis_pb.js";
export * from "./gen/kozyr/v1/archive_pb.js";
export * from "./gen/kozyr/v1/audit_service_pb.js";
export * from "./gen/kozyr/v1/cards_pb.js";
export * from "./gen/kozyr/v1/durak_pb.js";
export * from "./gen/kozyr/v1/errors_pb.js";
export * from "./gen/kozyr/v1/fairness_pb.js";
export * from "./gen/kozyr/v1/feed_pb.js";
export * from "./gen/kozyr/v1/feed_service_pb.js";
export * from "./gen/kozyr/v1/friend_service_pb.js";
export * from "./gen/kozyr/v1/games_pb.js";
export * from "./gen/kozyr/v1/granted_entry_pb.js";
export * from "./gen/kozyr/v1/incident_pb.js";
export * from "./gen/kozyr/v1/kozel_pb.js";
export * from "./gen/kozyr/v1/lobby_service_pb.js";
export * from "./gen/kozyr/v1/log_pb.js";
export * from "./gen/kozyr/v1/match_pb.js";
export * from "./gen/kozyr/v1/match_service_pb.js";
export * from "./gen/kozyr/v1/plain_pb.js";
export * from "./gen/kozyr/v1/player_service_pb.js";
export * from "./gen/kozyr/v1/review_pb.js";
export * from "./gen/kozyr/v1/settings_pb.js";
export * from "./gen/kozyr/v1/signal_pb.js";
export * from "./gen/kozyr/v1/tournament_pb.js";
export * from "./gen/kozyr/v1/tournament_service_pb.js";
export { isMyTurn, isOver, legalMoves } from "./moves.js";
export { canSign } from "./secrets.js";
export type { Table, TableOptions, WatchOptions } from "./table.js";
export type { Verdict } from "./verdict.js";
export {
  type Caveat,
  type Check,
  type Verification,
  type VerifyOptions,
  verifyRecord,
} from "./verify/index.js";
export type { SeatMoves } from "./verify/players.js";
