/** English. Its shape is the type that every other language must have. */
import type { ReasonName } from "@kozyr/client";
import { type Cards, type Face, grammarOf, type Values, type Who } from "../grammar";

const locale: string = "en-GB";
const { count, list, index, sign } = grammarOf(locale, "JQKA");

const SUITS = ["clubs", "diamonds", "hearts", "spades"];
const COURTS = ["jack", "queen", "king", "ace"];

const cards = (number: number) => count(number, { one: "card", other: "cards" });
const moves = (number: number) => count(number, { one: "move", other: "moves" });
const named = ({ rank, suit }: Face) => `${COURTS[rank - 11] ?? rank} of ${SUITS[suit]}`;
const said = ({ faces, aloud }: Cards) => list(faces.map(aloud ? named : sign));
const whose = ({ name, you }: Who) => (you ? "Your" : `${name}’s`);

/** The server's own sentences are English, so only those that are for programmers are replaced. */
const refusals: Partial<Record<ReasonName, string | ((values: Values) => string)>> = {
  MATCH_EXPIRED: "This match has been deleted, because matches are kept only for a limited time",
  TOKEN_INVALID: "You are no longer signed in here. Load the page again",
  TOKEN_EXPIRED: "Your sign-in has run out. Load the page again",
  RESERVED_TO_PLATFORM: "This site arranges that itself",
  PLAYER_BLOCKED: ({ by_you }) =>
    by_you === "true"
      ? "You have blocked a player at this table. You can unblock them under Profile"
      : "A player at this table does not want to play with you",
  PLAYER_SUSPENDED: "You are suspended from play",
  PLAYER_UNAVAILABLE: "One of the players cannot sit at this table",
  POOL_NOT_FOUND: "This site no longer offers that kind of quick match",
  POOL_CHANGED: "The terms of the quick match have changed. Search again",
  ENTRY_REQUIRED: "You need an entry from this site to play here",
  ENTRY_NOT_FOUND: "You have no such entry",
  UPGRADE_IN_PROGRESS:
    "The server is being upgraded, and this is not available until that is done. Try again later, or choose other options",
  MATCH_HELD: "The match is paused, because the server was restored from a backup",
  SIGNED_PLAY_REQUIRED:
    "This table has signed play, and this page did not sign. Load the page again",
  SIGNATURE_INVALID:
    "The server did not accept this browser's signature. Another device may have taken your seat",
  SEED_REFUSED: "The server did not accept your seed for the shuffle",
};

export default {
  name: "English",
  locale,
  list,

  card: { index, sign, name: named, suits: SUITS, count: cards },

  common: {
    loading: "Loading…",
    close: "Close",
    cancel: "Cancel",
    tryAgain: "Try again",
    showMore: "Show more",
    copy: "Copy",
    copied: "Copied",
    decline: "Decline",
    leave: "Leave",
    replay: "Replay",
    toTable: "Go to the table",
    rated: "Rated",
    unrated: "Unrated",
    tooFast: "Unrated, since its time limits are too short",
    yes: "Yes",
    no: "No",
  },

  navigation: {
    home: "All games",
    history: "History",
    leaderboard: "Leaderboard",
    profile: "Profile",
  },

  errors: {
    title: "That did not work",
    noPage: "There is no such page.",
    noServer: "The server cannot be reached",
    noToken: "The site that shows this table has not signed you in",
    noMatch: "There is no match at this address. Check that you have the whole link",
    wrongCode: "This invitation's code is wrong. Check that you have the whole link",
    commitment:
      "The server's promise about its shuffle does not hold, so this browser will not play at this table",
    cannotSign:
      "This table has signed play, and a browser can sign only on a secure page. Open this site over HTTPS",
    guestMoved:
      "Your guest has moved to another device or has been erased, so you are signed out here",
    oldLaunch: "The app has been open for too long. Close it, and open it again",
    otherBot: "This server belongs to another Telegram bot",
    noEntry: "The site has not given you an entry",
    excess: (number: number) =>
      `That is too long by ${count(number, { one: "character", other: "characters" })}.`,
    longName: "That name is too long",
    badName: "That name cannot be used",
    longText: "That text is too long",
    badText: "That text cannot be sent",
    badRecoveryCode: "No guest has that recovery code",
    refusals,
    otherRefusal: (sentence: string, _reason: string) => sentence,
  },

  names: {
    you: "You",
    guest: (tag: string) => `Guest ${tag}`,
    player: (tag: string) => `Player ${tag}`,
    erased: "Erased player",
    bots: { easy: "Easy bot", normal: "Normal bot", hard: "Hard bot", expert: "Expert bot" },
    bot: (number: number) => `Bot ${number}`,
    team: (side: number) => `Team ${"AB"[side]}`,
    awaitedBotOf: (who: Who) => (who.you ? "your bot" : `${whose(who)} bot`),
    botOf: (who: Who) => `${whose(who)} bot`,
    clockOf: (who: Who) => `${whose(who)} clock`,
    label: "Your name",
    save: "Save",
    saved: "Saved",
  },

  alerts: {
    offline: "The connection is lost. Reconnecting…",
    yourTurn: (game: string) => `It is your turn at ${game}.`,
    seed: (game: string) => `Your table of ${game} is waiting for your seed.`,
    playing: (game: string) => `Your match of ${game} is under way.`,
    invitation: (game: string) => `A seat at ${game} is kept for you.`,
    tournament: (game: string) => `Your next table of ${game} in the tournament is ready.`,
    unseated: (game: string) => `You no longer have a seat at the table of ${game}.`,
    newGuest:
      "Your guest has moved to another device or has been erased, so you are a new guest here. A recovery code, entered under Profile, brings the old one back.",
    rematch: (game: string) => `You are offered a rematch at ${game}.`,
  },

  suspension: {
    until: (end: string) => `You are suspended until ${end}.`,
    noEnd: "You are suspended until further notice.",
  },

  settings: {
    title: "Settings",
    language: "Language",
    sounds: "Sounds",
    install: "Install as an app",
  },

  home: {
    welcome: "Pull up a chair",
    playBot: "Play a bot",
    invite: "Invite a friend",
    quickMatch: "Quick match",
    options: "Choose options",
    learn: "Learn by playing",
    opening: "Opening a table…",
    whatIsRated: "Matches between people are rated. Those against a bot are not.",
  },

  lists: {
    mine: { title: "Your matches", verb: "Return" },
    open: { title: "Open tables", verb: "Join" },
    live: { title: "Being played now", verb: "Watch" },
    showAll: "Show all",
    empty: "There are none now.",
    toFill: (seats: number) => `${count(seats, { one: "seat", other: "seats" })} to fill`,
    held: "Paused",
    scripted: "Cards chosen by its creator",
  },

  history: {
    title: "Your history",
    empty: "You have not finished a match yet.",
    totals: (played: number, won: number, lost: number) =>
      `played ${played}, won ${won}, lost ${lost}`,
    rating: (rating: string) => `rating ${rating}`,
    rank: (rank: number) => `rank ${rank}`,
    change: (before: string, after: string) => `Rating ${before} → ${after}`,
  },

  leaderboard: {
    empty: "Nobody has a rating yet.",
    views: { top: "The best", near: "Near me", friends: "Friends" },
    yours: (rank: number, rating: string) => `Your rank is ${rank}, with a rating of ${rating}.`,
    unranked: "You are not on this leaderboard. History says how each of your matches counted.",
    columns: { rank: "Rank", player: "Player", rating: "Rating", played: "Played", won: "Won" },
    note: "Only rated matches count here: those with no bots and no hints.",
  },

  profile: {
    recovery: "Recovery code",
    why: "You play as a guest, whom only this browser knows. With a recovery code you can carry on elsewhere, with your name, matches and rating.",
    make: "Make a recovery code",
    noThanks: "No, thanks",
    replaces: "A new code ends any earlier one.",
    yourCode: "Your recovery code",
    keepIt: "Keep it to yourself. It is shown only now, and whoever has it can play as you.",
    download: "Save as a file",
    enter: "A code from another device",
    use: "Use the code",
    leavesGuest: "This browser will forget its present guest, and the other device is signed out.",
    blocked: "Blocked players",
    nobodyBlocked: "You have blocked nobody.",
    data: "Your data",
    aboutData:
      "One file has all that this server holds about you, such as your name, ratings, matches and chat.",
    downloadData: "Download my data",
  },

  newTable: {
    title: (game: string) => `A new table of ${game}`,
    players: "Players",
    seats: "Seats",
    seat: (number: number) => `Seat ${number}`,
    partner: (number: number) => `Seat ${number} (your team)`,
    person: "A person",
    bots: {
      easy: "An easy bot",
      normal: "A normal bot",
      hard: "A hard bot",
      expert: "An expert bot",
    },
    rules: "Rules",
    preset: "Preset",
    presets: {
      classic: "Classic",
      transfer: "Transfer",
      teams: "Teams",
      short: "Short",
      wild: "Wild",
    },
    ownRules: "Your own",
    teams: "Teams",
    table: "Table",
    clock: "Time for a move",
    seconds: (number: number) => count(number, { one: "second", other: "seconds" }),
    minutes: (number: number) => count(number, { one: "minute", other: "minutes" }),
    noClock: "No clock",
    openTo: "Open to",
    anybody: "Anybody",
    invited: "Invited players",
    hints: "Hints",
    hintsOn: "Allowed (unrated)",
    hintsOff: "Off",
    friendly: "Friendly (unrated)",
    signedPlay: "Signed play",
    aboutSignedPlay:
      "Each player's browser signs their moves, so the record shows that the server neither chose the deal nor moved in their name. Everybody has to keep this site open until the cards are dealt.",
    willBeRated: "This match will be rated.",
    willBeUnrated: "This match will be unrated.",
    open: "Open the table",
    opening: "Opening…",
  },

  quickMatch: {
    title: (game: string) => `A quick match of ${game}`,
    looking: "Looking for an opponent…",
    paused: "The search goes on once the server is back.",
    terms: (seconds: number) =>
      `The match is rated. If nobody comes within ${seconds} seconds, a bot will sit down, and it is not.`,
  },

  stakes: {
    stake: (stake: string) => `Stake: ${stake}`,
    hostsWord: (stake: string) => `Stake: ${stake}, by the host’s word alone`,
    entryRequired: "Needs an entry",
    awaited: "Waiting for the site to confirm your entry…",
    pools: "More quick matches",
    noPool: "This site does not offer that kind of quick match.",
    seats: (number: number) => count(number, { one: "seat", other: "seats" }),
    choose: "Choose",
    play: (game: string) => `Play ${game}`,
  },

  friends: {
    title: "Friends",
    requests: (number: number) => count(number, { one: "request", other: "requests" }),
    none: "You have no friends here yet. Send somebody your link, or add an opponent under Players.",
    link: "Whoever opens this link can ask to be your friend",
    linked: (name: string) => `This is the link of ${name}.`,
    add: "Add as a friend",
    accept: "Accept",
    remove: "Remove",
    invite: (game: string) => `Invite to ${game}`,
    asked: "Request sent",
    asks: "Wants to be your friend",
    now: "You are friends",
    online: "Online",
    offline: "Not online",
    playing: "Playing",
    showPresence: "Friends see when I am online",
  },

  tournaments: {
    title: "Tournaments",
    coming: "Now and next",
    past: "Over",
    open: "Open",
    formats: { arena: "Arena", knockout: "Knockout" },
    about: {
      arena:
        "You are paired again as soon as you finish a match, and collect points until the time is up. After an early resignation or a missed table, you rest for a minute.",
      knockout:
        "The winners of each round go on, until one is left. Only those who check in just before the start will play.",
    },
    starts: (time: string) => `Starts ${time}`,
    checkInUntil: (time: string) => `Check in until ${time}`,
    runsUntil: (time: string) => `Under way until ${time}`,
    round: (number: number) => `Round ${number}`,
    finished: "Finished",
    cancelled: "Called off",
    players: (number: number) => count(number, { one: "player", other: "players" }),
    join: "Join the tournament",
    checkIn: "Check in",
    leave: "Leave the tournament",
    cancel: "Call it off",
    back: "Back to the tournament",
    stay: "You are in. Stay on this page, and it takes you to your next table.",
    mustCheckIn: "You have signed up. Come back here to check in before the start.",
    partnersToo: "Your partners have to join too, and choose you.",
    partner: "Your partner",
    chooseFriend: "Choose a friend",
    yourPlace: (place: number) => `Your place is ${place}.`,
    standings: "Standings",
    nobody: "Nobody has joined.",
    entrant: (number: number) => `Entrant ${number}`,
    points: "Points",
    state: "State",
    states: {
      awaitsPartners: "Waits for partners",
      signedUp: "Signed up",
      in: "In",
      atTable: "At a table",
      withdrawn: "Left",
      out: "Out",
      disqualified: "Disqualified",
    },
    own: "A tournament of your own",
    name: "Name",
    game: "Game",
    format: "Format",
    startsIn: "Time until the start",
    create: "Create the tournament",
  },

  room: {
    title: (game: string) => `A table of ${game}`,
    begun: "This match has begun without you.",
    clock: (seconds: number) => `${count(seconds, { one: "second", other: "seconds" })} a move`,
    full: "This table is full.",
    removed: "You have been removed from this table.",
    openSeat: "Open seat",
    you: "(you)",
    notHere: "not here yet",
    addBot: "Add a bot",
    remove: "Remove",
    share: "Send this link to a friend",
    waiting: "The cards are dealt as soon as every seat is taken.",
    awaitsSeeds: (names: string[]) =>
      `The seats are locked. The shuffle is waiting for a seed from ${list(names)}.`,
    seedElsewhere:
      "Your browser sends your seed by itself. If you last opened this table on another device, open it there.",
    sit: "Take a seat",
    start: (players: number) => `Start with ${players}`,
    callOff: "Call it off",
  },

  help: {
    opener: "How to play",
    title: (game: string) => `How to play ${game}`,
    here: "At this table:",
    controls:
      "The cards that you can play are raised. Pick some, then press the button above your hand, or drag one onto the table. By keyboard, ← and → move along the hand, Space picks a card, and Enter plays. Tab reaches every button.",
  },

  table: {
    watching: (game: string) => `Watching ${game}`,
    deal: (number: number) => `Deal ${number}`,
    others: "The other players, clockwise",
    yourHand: "Your hand",
    hand: "Hand",
    playable: "playable",
    canBeat: "can beat",
    stock: "Stock",
    trump: "Trump",
    timeLeft: "Time left",
    days: (number: number) => `${number} d`,
    hours: (number: number) => `${number} h`,
    botPlays: "Bot plays",
    away: "Away",
    toMove: "To move",
    scores: "Scores",
    scoreSheet: "The score sheet",
  },

  turn: {
    yours: "Your turn",
    waiting: (names: string[]) => `Waiting for ${list(names)}`,
    youToo: "You may play too",
    hint: "Hint",
    hinted: (move: string) => `A bot would: ${move}`,
    full: (most: number) => `No more than ${cards(most)} fit now`,
    sending: "Sending your move…",
  },

  resigning: {
    verb: "Resign",
    question: "Resign this match?",
    busy: "Resigning…",
    last: "You will come last.",
    botPlaysOn: "You will come last, and a bot will play your seat for the others.",
    othersBehind: "The match will end. Those who resigned before you will be placed behind you.",
  },

  standing: {
    held: "The match is paused, because the server was restored from a backup. No clock runs until the site resumes it or calls it off.",
    ejected: "You were ejected, and a bot plays your seat.",
    resigned: "You have resigned, and a bot plays your seat.",
    leave: "Leave the table",
    botPlays: "You ran out of time, so a bot is playing for you.",
    watching: "Every seat is taken, so you are watching.",
    reclaim: "Take my seat back",
    clockMoved: "You ran out of time, so the clock moved for you.",
  },

  events: {
    dealt: ({ name }: Who) => `${name} dealt.`,
    resigned: ({ name }: Who) => `${name} resigned.`,
    forfeited: ({ name }: Who) => `${name} forfeited.`,
    timedOut: ({ name }: Who) => `${name} ran out of time.`,
    botTookOver: ({ name }: Who) => `${name} handed over to a bot.`,
    playerReturned: ({ name }: Who) => `${name} came back.`,
    playerQuit: ({ name }: Who) => `${name} quit, and a bot plays on.`,
    playerEjected: ({ name }: Who) => `${name} got ejected.`,
  },

  outcome: {
    label: "Result",
    calledOff: "The match was called off",
    draw: "A draw",
    youWin: "You win",
    resigned: (name: string) => `${name} gave up the match.`,
    timedOut: (name: string) => `${name} ran out of time, and forfeited.`,
    ejected: (name: string) => `${name} got ejected, and forfeited.`,
    neverStarted: "The players did not come in time.",
    seedWithheld: (names: string[]) => `No seed for the shuffle came in time from ${list(names)}.`,
    abandoned: "Nobody moved for too long.",
    restored: "The server was restored from a backup while it was under way.",
    declined: (name: string) => `${name} declined.`,
    hostLeft: "The host left.",
    reason: (words: string) => `The reason given was “${words}”.`,
    voided: "The result has been voided",
    othersAbsent: "A win, since your opponent did not play it out",
    youWereEjected: "A loss, since you were ejected",
    ejectedEarlier: (name: string) => `${name} got ejected, and a bot played on.`,
    quitEarlier: (name: string) => `${name} quit, and a bot played on.`,
    notPlayedOut: "A loss, since you did not play it out",
    counting: {
      mostlyAbsent: "A bot or the clock made most of your moves",
      tooFewMoves: "The win earns no rating, since your opponent made fewer than five moves",
      provisional: "The win earns less, since your opponent has had fewer than five rated matches",
      repeated: "The win earns less, since you had already beaten this opponent within a day",
      voided: "Voided, so it does not count",
      scripted: "Does not count, since it was not a random deal",
      aborted: "Does not count for you",
    },
    place: "Place",
    player: "Player",
    lastDeal: "Last deal.",
    rematch: "Rematch",
    rematchOffered: "A rematch is waiting for you.",
  },

  chat: {
    title: "Chat",
    unread: (number: number) => `${number} new`,
    empty: "Nothing has been said yet.",
    message: "Message",
    send: "Send",
    emotes: {
      HELLO: "Hello!",
      GOOD_LUCK: "Good luck!",
      WELL_PLAYED: "Well played.",
      THANKS: "Thanks.",
      OOPS: "Oops.",
      LAUGH: "Ha ha!",
      THINKING: "Let me think.",
      HURRY: "Your move.",
    },
  },

  players: {
    title: "Players",
    aboutBlocks:
      "You will not see the messages of a player whom you block. Neither of you can join a table that the other is at, unless the site seats you together. A match that has begun goes on.",
    block: "Block",
    unblock: "Unblock",
    report: "Report",
    whatHappened: "What happened?",
    sendReport: "Send the report",
    reported: "Your report has been sent.",
  },

  replay: {
    title: (game: string) => `Replay of ${game}`,
    notOver: "This match is not over yet",
    back: "Step back",
    forward: "Step forward",
    play: "Play",
    pause: "Pause",
    step: "Step",
    seenAs: "Seen as",
    openCards: "Open cards",
    download: "Download the record",
  },

  review: {
    title: "Review",
    waiting: "Waiting for the expert…",
    progress: (done: number, total: number) => `Judging the moves: ${done} of ${total}`,
    graph: "The chance of not losing, move by move",
    move: (number: number) => `Move ${number}`,
    marks: { inaccuracy: "inaccuracy", mistake: "mistake", blunder: "blunder" },
    forced: "no choice",
    byServer: "made by the clock or a bot",
    chance: (chances: string) => `Chance of not losing: ${chances}.`,
    solved: (chances: string) => `With perfect play from here: ${chances}.`,
    better: "Better:",
    preferred: "The expert prefers:",
    accuracy: (figure: string) => `Accuracy ${figure}`,
    faults: (inaccuracies: number, mistakes: number, blunders: number) =>
      [
        count(inaccuracies, { one: "inaccuracy", other: "inaccuracies" }),
        count(mistakes, { one: "mistake", other: "mistakes" }),
        count(blunders, { one: "blunder", other: "blunders" }),
      ].join(", "),
    aboutMarks:
      "A mark says how much of the deal a move gave away: an inaccuracy 4%, a mistake 10% and a blunder 20% or more. A loss that may be the expert’s own error gets none. In Kozel the chances are those of the whole match, so they fall by less.",
    noChoices: "Never had a choice",
    about:
      "The expert bot judges each move only by what its player could see, so the chances need not add up.",
  },

  fairness: {
    fair: "Fair deal",
    scripted: "Scripted deal",
    title: "Was the deal fair?",
    verdicts: {
      checking: "checking…",
      unchecked: "not checked",
      verified: "verified",
      failed: "FAILED",
    },
    isChecking: "This browser is checking the record of the match by itself.",
    couldNotCheck: "This browser could not check the record of the match by itself.",
    otherGame:
      "This browser cannot check a match of this game. The command “kozyr verify” checks its record.",
    hasChecked: "This browser has checked the record of the match by itself.",
    passed: "Passed",
    failed: "Failed",
    checks: {
      proof: "The record is well formed",
      seed: "The server kept the seed that it had promised",
      chain: "No entry of the record has been changed",
      signatures: "The server signed the match",
      log: "The entries run in order from the match's creation to its end",
      players:
        "Each seed was fixed before the seats were locked, and each signature is that of its seat",
      deals: "Every deal follows from the seeds, or from the script if there is one",
      readable: "The readable moves agree with the proof",
      receipts: "The record agrees with what you saw in play",
      match: "The record is that of this match",
      "own key": "Since this browser took your seat, nobody else has moved in your name",
      "own seed": "Your own seed is in the shuffle, and the server's was fixed before it",
    },
    seedNotBlamed: "The record does not blame you for the seed that this browser sent",
    otherDevice: "This is to be expected if you went on with the match on another device.",
    movers: "Who moved for each seat",
    movesBy: {
      signed: (number: number) => `${moves(number)} signed`,
      newKey: (number: number) => `${moves(number)} signed with a new key`,
      clock: (number: number) => `${moves(number)} by the clock`,
      bot: (number: number) => `${moves(number)} by a bot`,
      platform: (number: number) => `${moves(number)} by the platform`,
    },
    noMoves: "no moves",
    newKey: (name: string, times: number) =>
      `The seat of ${name} got a new key ${count(times, { one: "time", other: "times" })}. Only that player can tell whether it was theirs.`,
    calledOff: (names: string[]) =>
      `The table was called off after its seats were locked, with no seed from ${list(names)}. The server may have known the deal by then.`,
    caveats: {
      rules:
        "The browser does not judge whether the moves were legal. The command “kozyr verify” does.",
      keys: "The signing keys came only from the record.",
      receipts:
        "This browser did not play in the match, so it cannot compare the record with what the players saw.",
      scripted: "The creator of the match chose cards, and nothing shows that those are fair.",
      voided: "The platform voided the result.",
      stopped: "The checks stopped at the first fault.",
    },
    unseeded: (name: string) => `${name} added no seed to the shuffle.`,
    ejected: (name: string) => `The platform ejected ${name}.`,
    withPlatformMoves: "with moves by the platform",
    platformMoves: (platform: string, number: number, name: string) =>
      `The platform “${platform}” made ${moves(number)} for ${name}.`,
    link: "The replay's link",
    private:
      "This match is private, so the link works only for its players. To show it to somebody else, send them the record.",
  },

  lesson: {
    title: (game: string) => `Learning ${game}`,
    teacher: "Teacher",
    progress: (step: number, steps: number) => `Step ${step} of ${steps}`,
    notThat: "In this lesson, make the move that the note asks for.",
    again: "Once more",
  },

  plain: {
    loser: "lost",
    youLose: "You lose",
    theyLose: (names: string[]) => `${list(names)} lost`,
    scoreName: "Score",
    score: (score: number) => `Score ${score}`,
    event: ({ name }: Who, what: string, cards: Cards) =>
      `${`${name}: ${what} ${said(cards)}`.trim()}.`,
    howToPlay: [
      "This page does not know the rules of this game. It offers the moves that the server allows.",
      "The lower score is the better one.",
    ],
  },

  durak: {
    title: "Durak",
    tagline: "Attack, defend and shed your cards. The last one holding any is the fool.",
    loser: "fool",
    youLose: "You are the fool",
    theyLose: (names: string[]) =>
      `${list(names)} ${names.length > 1 ? "are the fools" : "is the fool"}`,
    scoreName: "Deals lost",
    score: (lost: number, deals: number) => `Lost ${lost} of ${deals}`,
    onTable: "On the table",
    beatenBy: (card: Cards) => `beaten by ${said(card)}`,
    unbeaten: "unbeaten",
    shown: "shown",
    discards: "Discards",
    bout: "Bout",
    roles: { out: "out", takes: "takes", defends: "defends", passed: "passed", attacks: "attacks" },
    prompts: {
      attack: "attack",
      throwIn: "throw in or pass",
      pass: "nothing to throw in",
      take: "you must take",
      ways: { beat: "beat", transfer: "transfer", show: "show" },
      orTake: (ways: string[]) => `${ways.join(", ")} or take`,
    },
    moves: {
      attack: "Attack",
      throwIn: "Throw in",
      beat: (target: string) => `Beat ${target}`,
      transfer: "Transfer",
      show: "Show and keep",
      take: "Take",
      pass: "Pass",
    },
    events: {
      attacked: ({ name }: Who, cards: Cards) => `${name} attacked with ${said(cards)}.`,
      threwIn: ({ name }: Who, cards: Cards) => `${name} threw in ${said(cards)}.`,
      transferred: ({ name }: Who, cards: Cards) => `${name} transferred with ${said(cards)}.`,
      showed: ({ name }: Who, card: Cards) => `${name} transferred by showing ${said(card)}.`,
      beat: ({ name }: Who, target: Cards, card: Cards) =>
        `${name} beat ${said(target)} with ${said(card)}.`,
      took: ({ name }: Who) => `${name} chose to take.`,
      passed: ({ name }: Who) => `${name} passed.`,
      pickedUp: ({ name }: Who, number: number) => `${name} picked up ${cards(number)}.`,
      beatenOff: "The attack was beaten off.",
      wentOut: ({ name }: Who) => `${name} went out.`,
      fool: (side: string) => `The fool: ${side}`,
    },
    options: {
      deck: "Deck",
      transfer: "Transfers",
      throwers: { label: "Who throws in", all: "Everybody", neighbours: "Neighbours" },
      throwOrder: {
        label: "Throwing in",
        turns: "In turn",
        free: "At any time",
        leaderFirst: "Leader first",
      },
      firstBout: {
        label: "Five-card cap",
        five: "First bout",
        untilDiscard: "Until a discard",
        six: "Never",
      },
      deals: "Deals",
      transferFrom: {
        label: "First transfer",
        first: "Any bout",
        second: "Second bout",
        help: "Nobody may transfer in the first bout of a deal.",
      },
      showTransfer: {
        label: "Showing a trump",
        help: "To transfer, it is enough to show the trump of the rank on the table, and you keep it. Each trump can be shown once in a deal.",
      },
      cap: {
        label: "Most cards in a bout",
        six: "Six",
        none: "No limit",
        help: "The limit of six is lifted: a defender may face as many cards as they held.",
      },
      noDraws: {
        label: "No draws",
        help: "If the last cards all go in one bout, its defender is the fool.",
      },
      nextLead: {
        label: "Next deal's lead",
        after: "After the fool",
        at: "At the fool",
        lowestTrump: "Lowest trump",
      },
    },
    howToPlay: [
      "Get rid of your cards. Whoever still holds some at the end is the fool.",
      "The attacker plays one or more cards of one rank. The defender answers each with a higher card of its suit, or with a trump. The card under the stock shows the trump suit.",
      "The others may throw in more cards of any rank that is on the table, up to six in all, and never more than the defender held.",
      "A defender who beats them all attacks next. One who cannot, or will not, takes the whole table and misses that turn.",
      "After each bout everybody draws back up to six cards, while the stock lasts.",
      "At a table with transfers, a defender who has beaten nothing yet may add a card of the same rank, and the next player defends.",
    ],
    lesson: [
      "The aim is to get rid of your cards. Start cheaply: pick the raised 7♣ and press Attack.",
      "A higher card of the same suit beat yours. You may throw in any rank that is on the table, so add the 9♥.",
      "You have nothing more to throw in. Pass: the cards are discarded, and you draw from the stock.",
      "Now you defend. Spades are trump, and nothing beats their ace. You have to take it, and lose your turn.",
      "This one you can beat with a higher diamond. Play the Q♦, and keep the ace.",
      "You have no clubs, but any trump beats any other suit. Use your lowest, the 8♠.",
      "You beat them all, so you attack. Cards of one rank can go together: play both aces.",
    ],
    lessonEnd: "The stock is gone and your hand is empty, so you are out. That is all of Durak.",
  },

  kozel: {
    title: "Kozel",
    tagline: "Win the tricks that hold the points. Twelve penalties make you the goat.",
    loser: "goat",
    youLose: "You are the goat",
    theyLose: (names: string[]) =>
      `${list(names)} ${names.length > 1 ? "are the goats" : "is the goat"}`,
    scoreName: "Penalties",
    score: (penalties: number, limit: number) => `Penalties ${penalties}/${limit}`,
    trick: "The trick",
    best: "the best so far",
    faceDown: (number: number) => `${cards(number)} face down`,
    won: (number: number) => `Won ${cards(number)}`,
    trickPoints: (points: number, isAllSeen: boolean) =>
      `Trick points: ${points}${isAllSeen ? "" : "+"}`,
    doubled: "Double penalties",
    leads: "leads",
    prompts: {
      lead: "lead",
      hammer: "lead the hammer",
      discard: (number: number) => `discard ${cards(number)}`,
      beatOrDiscard: (number: number) => `beat or discard ${cards(number)}`,
    },
    moves: { lead: "Lead", beat: "Beat", discard: "Discard" },
    events: {
      hammer: ({ name }: Who) => `${name} showed the hammer.`,
      led: ({ name }: Who, cards: Cards) => `${name} led ${said(cards)}.`,
      beat: ({ name }: Who, cards: Cards) => `${name} beat with ${said(cards)}.`,
      discarded: ({ name }: Who, cards: Cards) => `${name} discarded ${said(cards)}.`,
      discardedUnseen: ({ name }: Who, number: number) => `${name} discarded ${cards(number)}.`,
      trickWon: ({ name }: Who) => `${name} won the trick.`,
      scored: (side: string, points: number, penalty: number) =>
        `${side}: ${count(points, { one: "point", other: "points" })}, ${penalty ? `penalty ${penalty}` : "no penalty"}`,
    },
    options: {
      penaltyLimit: "Penalty limit",
      hammer: { label: "Hammer", first: "First trick", any: "Any trick", off: "Off" },
      sixFor: { label: "Six penalties for", noPoints: "No points", noTricks: "No tricks" },
      tie: { label: "After a tie", nothing: "Nothing", double: "Double penalties" },
      molodka: {
        label: "Molodka",
        help: "If nobody has four trumps, four cards of any one suit take the lead as a hammer does.",
      },
      leads: {
        label: "Leads",
        suit: "One suit",
        suitOrRank: "Suit or rank",
        help: "Cards of one rank may also be led together.",
      },
      shokha: {
        label: "Shokha",
        help: "The six of spades beats every card, and nothing beats it. It may be led along with cards of any one suit.",
      },
    },
    howToPlay: (limit: number) => [
      "Win points in tricks. An ace is worth 11, a ten 10, a king 4, a queen 3 and a jack 2. The ten ranks just below the ace.",
      "The leader plays one to four cards of one suit. Everybody else answers with as many cards.",
      "To beat, cover every one of the best cards with a higher card of its suit, or with a trump. Cards that can do so have a blue edge. Otherwise discard any cards, face down.",
      "Whoever beat last wins the trick, discards and all, and leads the next. Everybody draws back up to four.",
      "Four trumps in one hand are the hammer, which takes the first lead.",
      `After a deal, all but the side with the most points take penalties: 2, or 4 with 30 points or fewer, or 6 with none. Reach ${limit} and you are the goat.`,
    ],
    lesson: [
      "The aim is to win points in tricks. A ten is worth 10 and outranks a king: pick the raised 10♣ and press Beat.",
      "The winner leads. Cards of one suit can go together, and all must be beaten. Lead the A♦ and the 10♦.",
      "That made 21 points. Sixes to nines are worth nothing, so lead the 6♣ and keep your trump.",
      "Spades are trump, and you cannot beat their ace. Give away nothing: discard the 7♥.",
      "Any trump beats any other suit. Take this ace, and its 11 points, with the 7♠.",
    ],
    lessonEnd:
      "The side with fewer points takes penalties, and twelve make the goat. That is all of Kozel.",
  },
};
