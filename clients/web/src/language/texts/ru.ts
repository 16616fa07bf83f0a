/**
 * Russian. Events are told in the present tense, since the past has a gender and players do not
 * state theirs. Names cannot be declined, so they only ever stand in the nominative.
 */
import type { Texts } from "..";
import { type Cards, type Face, grammarOf, type Who } from "../grammar";

const locale = "ru";
const { count, list, index, sign } = grammarOf(locale, "ВДКТ");

const [NOMINATIVE, ACCUSATIVE, INSTRUMENTAL] = [0, 1, 2];
const RANKS = [
  ...[
    "двойк",
    "тройк",
    "четвёрк",
    "пятёрк",
    "шестёрк",
    "семёрк",
    "восьмёрк",
    "девятк",
    "десятк",
  ].map((stem) => [`${stem}а`, `${stem}у`, `${stem}ой`]),
  ["валет", "валета", "валетом"],
  ["дама", "даму", "дамой"],
  ["король", "короля", "королём"],
  ["туз", "туза", "тузом"],
];
const OF_SUIT = ["треф", "бубен", "червей", "пик"];

const named = ({ rank, suit }: Face, form = NOMINATIVE) =>
  `${RANKS[rank - 2]?.[form]} ${OF_SUIT[suit]}`;
const said = ({ faces, aloud }: Cards, form: number) =>
  list(faces.map((face) => (aloud ? named(face, form) : sign(face))));
/** The server writes cards with Latin letters. */
const signs = (text = "") =>
  text.replace(/[JQKA]/g, (letter) => index(11 + "JQKA".indexOf(letter)));
const does = ({ name, you }: Who, second: string, third: string) =>
  `${name} ${you ? second : third}`;
const cards = (number: number) => count(number, { one: "карта", few: "карты", other: "карт" });
const cardsAsObject = (number: number) =>
  count(number, { one: "карту", few: "карты", other: "карт" });
const ofCards = (number: number) => count(number, { one: "карты", other: "карт" });
const seconds = (number: number) =>
  count(number, { one: "секунда", few: "секунды", other: "секунд" });

const SIGN_IN_AGAIN = "Вход больше не действует. Обновите страницу";
const TRY_LATER = "Сервер сейчас не справляется. Попробуйте чуть позже";
const UNREADABLE = "Сервер не может открыть эту партию";

export default {
  name: "Русский",
  locale,
  list,

  card: {
    index,
    sign,
    name: (face) => named(face),
    suits: ["трефы", "бубны", "черви", "пики"],
    count: cards,
  },

  common: {
    loading: "Загрузка…",
    close: "Закрыть",
    cancel: "Отмена",
    tryAgain: "Повторить",
    showMore: "Показать ещё",
    copy: "Копировать",
    copied: "Скопировано",
    decline: "Отказаться",
    leave: "Выйти",
    replay: "Запись",
    toTable: "К столу",
    rated: "На рейтинг",
    unrated: "Без рейтинга",
    tooFast: "Без рейтинга: слишком мало времени на игру",
    yes: "Да",
    no: "Нет",
  },

  navigation: { home: "Все игры", history: "История", leaderboard: "Рейтинг", profile: "Профиль" },

  errors: {
    title: "Не получилось",
    noPage: "Такой страницы нет.",
    noGame: "Эта страница не умеет показывать такую игру",
    noServer: "Нет связи с сервером",
    noToken: "Сайт, на котором открыт стол, не выполнил вход за вас",
    noMatch: "По этому адресу нет партии. Проверьте, вся ли ссылка скопирована",
    wrongCode: "Код приглашения неверен. Проверьте, вся ли ссылка скопирована",
    commitment: "Сервер не подтвердил честность тасовки, поэтому вы не сели за стол",
    longName: "Имя слишком длинное",
    badName: "Такое имя не подходит",
    longText: "Текст слишком длинный",
    badText: "Такой текст отправить нельзя",
    badRecoveryCode: "Такого кода восстановления нет",
    refusals: {
      MATCH_OVER: ({ ending }) =>
        ["ABORTED", "NEVER_STARTED", "RESTORED"].includes(ending ?? "")
          ? "Партия отменена"
          : "Партия окончена",
      NOT_YOUR_TURN: "Сейчас не ваш ход",
      MOVE_NOT_ALLOWED: "Сейчас так ходить нельзя",
      CARD_NOT_HELD: "У вас нет такой карты",
      NO_SUCH_TARGET: "Эту карту крыть уже не нужно",
      MIXED_RANKS: "Заходить можно только картами одного достоинства",
      RANK_NOT_ON_TABLE: "Карт такого достоинства на столе нет",
      TOO_MANY_CARDS: ({ limit }) =>
        `В этом заходе можно положить не больше ${ofCards(Number(limit))}`,
      MIXED_SUITS: "Заходить можно только картами одной масти",
      WRONG_CARD_COUNT: (values) => `Нужно положить ${cardsAsObject(Number(values.count))}`,
      DOES_NOT_BEAT: ({ card, target, trump }) =>
        `Нельзя побить ${signs(target)}, положив ${signs(card)} (козырь — ${trump})`,
      CANNOT_SHOW: "Показать можно только козырь, и только раз за раздачу",
      STALE_MOVE: "Ход опоздал: на столе уже другие карты",
      MALFORMED_MOVE: "Такого хода не бывает",
      INVALID_FIELD: "Сервер не принял эти данные",
      FIELD_TOO_LARGE: "Слишком длинное значение",
      INVALID_SETTINGS: "С такими настройками сыграть нельзя",
      REQUEST_ID_REUSED: "Этот запрос уже был отправлен",
      VERSION_NOT_FOUND: "Партия на сервере отличается от вашей. Обновите страницу",
      MATCH_NOT_STARTED: "Партия ещё не началась",
      MATCH_STARTED: "Все места заняты, и партия уже началась",
      MATCH_NOT_OVER: "Партия ещё не окончена",
      MATCH_FULL: "Свободных мест нет",
      SEAT_TAKEN: "Это место занято",
      ALREADY_SEATED: "Вы уже сидите за этим столом",
      NOT_ENOUGH_PLAYERS: "Для начала не хватает игроков",
      HINTS_OFF: "За этим столом подсказки выключены",
      TOKEN_MISSING: SIGN_IN_AGAIN,
      TOKEN_INVALID: SIGN_IN_AGAIN,
      TOKEN_EXPIRED: SIGN_IN_AGAIN,
      GUESTS_OFF: "На этом сервере нельзя играть гостем",
      WRONG_ROLE: "У вас нет на это прав",
      NOT_YOUR_SEAT: "Это не ваше место",
      NOT_SEATED: "Вы не сидите за этим столом",
      NOT_HOST: "Это может только хозяин стола",
      MATCH_PRIVATE: "Эта партия закрыта для посторонних",
      MATCH_EXPIRED: "Эта партия удалена, потому что истёк срок её хранения",
      PLAYER_REMOVED: "Вас убрали из-за этого стола, или вы сами отказались",
      RATE_LIMITED: "Слишком часто. Подождите немного",
      LIMIT_REACHED: ({ limit }) => `Достигнут предел${limit ? `: ${limit}` : ""}`,
      READER_TOO_SLOW: "Соединение слишком медленное",
      OVERLOADED: TRY_LATER,
      SHUTTING_DOWN: TRY_LATER,
      STORE_UNAVAILABLE: TRY_LATER,
      IDENTITY_UNAVAILABLE: "Не удаётся проверить ваш вход. Попробуйте чуть позже",
      MATCH_DAMAGED: UNREADABLE,
      RULES_TOO_NEW: UNREADABLE,
      MATCH_KEY_MISSING: UNREADABLE,
      MATCH_KEY_LOST: UNREADABLE,
      INTERNAL: "На сервере произошла ошибка",
      RESERVED_TO_PLATFORM: "Этим распоряжается сам сайт",
      PLAYER_SUSPENDED: "Вас отстранили от игры",
      NOT_A_GUEST: "Код восстановления бывает только у гостей",
      TICKET_REPLACED: "Вы начали новый поиск в другом окне",
      TICKET_CANCELLED: "Поиск отменён",
      PLAYER_BLOCKED: ({ by_you }) =>
        by_you === "true"
          ? "Вы заблокировали одного из игроков. Разблокировать его можно в профиле"
          : "Один из игроков не хочет играть с вами",
      PLAYER_UNAVAILABLE: "Один из игроков не может сесть за этот стол",
      POOL_NOT_FOUND: "Такой быстрой игры на сайте больше нет",
      POOL_CHANGED: "Условия быстрой игры изменились. Начните поиск заново",
      ENTRY_REQUIRED: "Чтобы играть здесь, нужен билет от сайта",
      ENTRY_NOT_FOUND: "У вас нет такого билета",
      NO_STAND_IN: "Бот за вас уже не играет",
      SIGNAL_NOT_ALLOWED: "Здесь такие сообщения выключены",
      PLAYER_EJECTED: "Вас удалили из этой партии",
      REVIEW_UNAVAILABLE: "Сервер не может разобрать эту партию",
      EXTRA_NOT_INSTALLED: "На этом сервере такой возможности нет",
      UPGRADE_IN_PROGRESS:
        "Сервер обновляется, и пока это недоступно. Попробуйте позже или выберите другие настройки",
      MATCH_HELD: "Партия приостановлена, потому что сервер восстановлен из резервной копии",
    },
    otherRefusal: (_sentence, reason) => `Сервер отклонил запрос (${reason})`,
  },

  names: {
    you: "Вы",
    guest: (tag) => `Гость ${tag}`,
    erased: "Удалённый игрок",
    bots: { easy: "Слабый бот", normal: "Обычный бот", hard: "Сильный бот", expert: "Бот-эксперт" },
    bot: (number) => `Бот ${number}`,
    team: (side) => `Команда ${"АБ"[side]}`,
    botOf: ({ name, you }) => (you ? "Бот за вас" : `Бот за игрока ${name}`),
    clockOf: ({ name, you }) => (you ? "Таймер за вас" : `Таймер за игрока ${name}`),
    label: "Ваше имя",
    save: "Сохранить",
    saved: "Сохранено",
  },

  alerts: {
    offline: "Связь потеряна. Подключаемся…",
    yourTurn: (game) => `${game}: ваш ход.`,
    playing: (game) => `${game}: ваша партия идёт.`,
    invitation: (game) => `${game}: для вас оставлено место.`,
    rematch: (game) => `${game}: вам предлагают реванш.`,
  },

  suspension: {
    until: (end) => `Вас отстранили от игры до ${end}.`,
    noEnd: "Вас отстранили от игры на неопределённый срок.",
  },

  settings: {
    title: "Настройки",
    language: "Язык",
    sounds: "Звуки",
    install: "Установить приложение",
  },

  home: {
    welcome: "Садитесь за стол",
    playBot: "Сыграть с ботом",
    invite: "Позвать друга",
    quickMatch: "Быстрая игра",
    options: "Свои правила",
    learn: "Учебная раздача",
    opening: "Открываем стол…",
    whatIsRated: "Партии между людьми идут в рейтинг, а партии с ботом — нет.",
  },

  lists: {
    mine: { title: "Ваши партии", verb: "Вернуться" },
    open: { title: "Открытые столы", verb: "Сесть" },
    live: { title: "Сейчас играют", verb: "Смотреть" },
    showAll: "Показать все",
    empty: "Сейчас таких нет.",
    toFill: (seats) => `Свободно ${count(seats, { one: "место", few: "места", other: "мест" })}`,
    voided: "Аннулирована",
    held: "Приостановлена",
    scripted: "Карты выбрал создатель партии",
  },

  history: {
    title: "Ваша история",
    empty: "Вы ещё не доиграли ни одной партии.",
    totals: (played, won, lost) =>
      [
        count(played, { one: "партия", few: "партии", other: "партий" }),
        count(won, { one: "победа", few: "победы", other: "побед" }),
        count(lost, { one: "поражение", few: "поражения", other: "поражений" }),
      ].join(", "),
    rating: (rating) => `рейтинг ${rating}`,
    change: (before, after) => `Рейтинг ${before} → ${after}`,
    uncounted: {
      voided: "Аннулирована и не засчитана",
      scripted: "Не засчитана: раздача не была случайной",
      aborted: "Вам не засчитана",
    },
  },

  leaderboard: {
    empty: "Рейтинга пока ни у кого нет.",
    columns: { rank: "№", player: "Игрок", rating: "Рейтинг", played: "Игр", won: "Побед" },
    note: "Здесь учтены только партии на рейтинг: без ботов и без подсказок.",
  },

  profile: {
    recovery: "Код восстановления",
    why: "Вы играете гостем, и вас помнит только этот браузер. С кодом восстановления можно продолжить на другом устройстве, сохранив имя, партии и рейтинг.",
    make: "Создать код",
    replaces: "Новый код отменяет прежний.",
    yourCode: "Ваш код восстановления",
    keepIt: "Никому его не давайте. Он показан один раз, и с ним любой сможет играть за вас.",
    download: "Сохранить в файл",
    enter: "Код с другого устройства",
    use: "Войти",
    leavesGuest: "Этот браузер забудет нынешнего гостя, а на другом устройстве вход завершится.",
    blocked: "Чёрный список",
    nobodyBlocked: "Вы никого не заблокировали.",
    data: "Ваши данные",
    aboutData: "Всё, что сервер хранит о вас, в одном файле: имя, рейтинг, партии, чат и прочее.",
    downloadData: "Скачать мои данные",
  },

  newTable: {
    title: (game) => `${game}: новый стол`,
    players: "Игроки",
    seats: "Мест",
    seat: (number) => `Место ${number}`,
    partner: (number) => `Место ${number} (ваша команда)`,
    person: "Человек",
    bots: { easy: "Слабый бот", normal: "Обычный бот", hard: "Сильный бот", expert: "Бот-эксперт" },
    rules: "Правила",
    preset: "Вариант",
    presets: {
      classic: "Классический",
      transfer: "Переводной",
      teams: "Командный",
      short: "Короткий",
      wild: "Дикий",
    },
    ownRules: "Свой",
    teams: "Команды",
    table: "Стол",
    clock: "Время на ход",
    seconds,
    minutes: (number) => count(number, { one: "минута", few: "минуты", other: "минут" }),
    noClock: "Без таймера",
    openTo: "Кто может сесть",
    anybody: "Любой",
    invited: "По приглашению",
    hints: "Подсказки",
    hintsOn: "Да (без рейтинга)",
    hintsOff: "Нет",
    friendly: "Товарищеская партия",
    willBeRated: "Партия пойдёт в рейтинг.",
    willBeUnrated: "Партия не пойдёт в рейтинг.",
    open: "Открыть стол",
    opening: "Открываем…",
  },

  quickMatch: {
    title: (game) => `${game}: быстрая игра`,
    looking: "Ищем соперника…",
    paused: "Поиск продолжится, когда сервер снова ответит.",
    terms: (wait) =>
      `Игра на рейтинг. Если за ${count(wait, { one: "секунду", few: "секунды", other: "секунд" })} никто не придёт, сядет бот, и рейтинг не изменится.`,
  },

  room: {
    title: (game) => `${game}: стол`,
    begun: "Партия началась без вас.",
    clock: (number) => `${seconds(number)} на ход`,
    openSeat: "Свободно",
    you: "(вы)",
    notHere: "ещё не за столом",
    addBot: "Посадить бота",
    remove: "Убрать",
    share: "Отправьте эту ссылку другу",
    waiting: "Карты раздадут, как только все места будут заняты.",
    sit: "Сесть за стол",
    start: (players) =>
      `Начать (${count(players, { one: "игрок", few: "игрока", other: "игроков" })})`,
    callOff: "Отменить партию",
  },

  help: {
    opener: "Как играть",
    title: (game) => `${game}: как играть`,
    here: "За этим столом:",
    controls:
      "Карты, которыми можно сыграть, приподняты. Выберите их и нажмите кнопку над рукой или перетащите карту на стол. На клавиатуре ← и → перебирают карты, пробел выбирает, Enter делает ход, а Tab обходит все кнопки.",
  },

  table: {
    watching: (game) => `${game}: вы зритель`,
    deal: (number) => `Раздача ${number}`,
    others: "Остальные игроки, по часовой стрелке",
    yourHand: "Ваши карты",
    hand: "Карты",
    playable: "можно сыграть",
    canBeat: "может побить",
    stock: "Колода",
    trump: "Козырь",
    timeLeft: "Осталось времени",
    days: (number) => `${number} д`,
    hours: (number) => `${number} ч`,
    botPlays: "Играет бот",
    away: "Не в сети",
    toMove: "Ходит",
    scores: "Счёт",
    scoreSheet: "Счёт по раздачам",
  },

  turn: {
    yours: "Ваш ход",
    waiting: (names) => `${names.length > 1 ? "Ходят" : "Ходит"} ${list(names)}`,
    youToo: "Вы тоже можете подкинуть",
    hint: "Подсказка",
    hinted: (move) => `Бот советует: ${move}`,
    full: (most) => `Сейчас можно не больше ${ofCards(most)}`,
    sending: "Отправляем ход…",
  },

  resigning: {
    verb: "Сдаться",
    question: "Сдать партию?",
    busy: "Сдаёмся…",
    last: "Вы займёте последнее место.",
    botPlaysOn: "Вы займёте последнее место, а за вас доиграет бот.",
    othersBehind: "Партия закончится. Те, кто сдался раньше, окажутся ниже вас.",
  },

  standing: {
    held: "Партия приостановлена, потому что сервер восстановлен из резервной копии. Время не идёт, пока сайт не возобновит или не отменит её.",
    ejected: "Вас удалили из партии, за вас играет бот.",
    resigned: "Вы сдались, за вас играет бот.",
    leave: "Встать из-за стола",
    botPlays: "Ваше время вышло, и за вас играет бот.",
    reclaim: "Вернуться в игру",
    clockMoved: "Ваше время вышло, и ход сделан за вас.",
  },

  events: {
    dealt: (who) => `${does(who, "раздаёте", "раздаёт")}.`,
    resigned: (who) => `${does(who, "сдаётесь", "сдаётся")}.`,
    forfeited: (who) => `${does(who, "получаете", "получает")} техническое поражение.`,
    timedOut: (who) => `${does(who, "не успеваете", "не успевает")} сделать ход.`,
    botTookOver: (who) => `${does(who, "уступаете", "уступает")} место боту.`,
    playerReturned: (who) => `${does(who, "возвращаетесь", "возвращается")} в игру.`,
    playerQuit: (who) => `${does(who, "уходите", "уходит")}, доигрывает бот.`,
    playerEjected: (who) => `${does(who, "покидаете", "покидает")} стол по решению сайта.`,
  },

  outcome: {
    label: "Итог",
    calledOff: "Партия отменена",
    draw: "Ничья",
    youWin: "Вы победили",
    resigned: (name) => `${name} сдаётся.`,
    timedOut: (name) => `${name} не успевает сделать ход и получает техническое поражение.`,
    ejected: (name) => `${name} покидает стол по решению сайта и получает техническое поражение.`,
    neverStarted: "Игроки не собрались вовремя.",
    abandoned: "Слишком долго никто не ходил.",
    restored: "Пока она шла, сервер восстановили из резервной копии.",
    declined: (name) => `${name} отказывается играть.`,
    hostLeft: "Хозяин стола ушёл.",
    reason: (words) => `Указанная причина: «${words}».`,
    voided: "Результат аннулирован.",
    place: "Место",
    player: "Игрок",
    lastDeal: "Последняя раздача.",
    rematch: "Реванш",
    rematchOffered: "Вам предлагают реванш.",
  },

  chat: {
    title: "Чат",
    unread: (number) => count(number, { one: "новое", other: "новых" }),
    empty: "Пока все молчат.",
    message: "Сообщение",
    send: "Отправить",
    emotes: {
      HELLO: "Привет!",
      GOOD_LUCK: "Удачи!",
      WELL_PLAYED: "Хорошо сыграно.",
      THANKS: "Спасибо.",
      OOPS: "Ой.",
      LAUGH: "Ха-ха!",
      THINKING: "Дайте подумать.",
      HURRY: "Ходите же.",
    },
  },

  players: {
    title: "Игроки",
    aboutBlocks:
      "Вы не увидите сообщений заблокированного игрока. Вы с ним не сможете сесть за один стол, если только вас не посадит сам сайт. Начатая партия продолжится.",
    block: "Заблокировать",
    unblock: "Разблокировать",
    report: "Пожаловаться",
    whatHappened: "Что случилось?",
    sendReport: "Отправить жалобу",
    reported: "Жалоба отправлена.",
  },

  replay: {
    title: (game) => `${game}: запись`,
    notOver: "Партия ещё не окончена",
    back: "Шаг назад",
    forward: "Шаг вперёд",
    play: "Воспроизвести",
    pause: "Пауза",
    step: "Шаг",
    seenAs: "Вид",
    openCards: "В открытую",
    download: "Скачать запись",
  },

  review: {
    title: "Разбор",
    waiting: "Ждём эксперта…",
    progress: (done, total) => `Разбираем ходы: ${done} из ${total}`,
    graph: "Шанс не проиграть, ход за ходом",
    move: (number) => `Ход ${number}`,
    marks: { inaccuracy: "неточность", mistake: "ошибка", blunder: "зевок" },
    forced: "без выбора",
    byServer: "ход таймера или бота",
    chance: (chances) => `Шанс не проиграть: ${chances}.`,
    solved: (chances) => `При точной игре: ${chances}.`,
    better: "Лучше:",
    preferred: "Выбор эксперта:",
    accuracy: (figure) => `Точность ${figure}`,
    faults: (inaccuracies, mistakes, blunders) =>
      [
        count(inaccuracies, { one: "неточность", few: "неточности", other: "неточностей" }),
        count(mistakes, { one: "ошибка", few: "ошибки", other: "ошибок" }),
        count(blunders, { one: "зевок", few: "зевка", other: "зевков" }),
      ].join(", "),
    noChoices: "Выбора не было ни разу",
    about:
      "Бот-эксперт оценивает ход только по тому, что видел сам игрок, поэтому шансы в сумме не обязаны сходиться.",
  },

  fairness: {
    fair: "Честность",
    scripted: "Заданная раздача",
    title: "Честной ли была раздача?",
    verdicts: {
      checking: "проверяем…",
      unchecked: "не проверена",
      verified: "проверена",
      failed: "ОШИБКА",
    },
    isChecking: "Браузер сам проверяет запись партии.",
    couldNotCheck: "Браузер не смог проверить запись партии.",
    hasChecked: "Браузер сам проверил запись партии.",
    passed: "Сходится",
    failed: "Не сходится",
    checks: {
      proof: "Запись составлена правильно",
      seed: "Сервер не подменил обещанное случайное число",
      chain: "Ни одна строка записи не изменена",
      signatures: "Сервер подписал партию",
      log: "Строки идут по порядку от создания партии до её конца",
      deals: "Каждая раздача следует из случайных чисел или из заданного расклада",
      readable: "Записанные ходы совпадают с доказательством",
      receipts: "Запись совпадает с тем, что вы видели в игре",
      match: "Это запись именно этой партии",
      "own seed": "Ваше случайное число вошло в тасовку, а число сервера было выбрано раньше",
    },
    caveats: {
      rules:
        "Браузер не проверяет, по правилам ли сделаны ходы. Это делает команда «kozyr verify».",
      keys: "Ключи подписи взяты только из самой записи.",
      receipts:
        "Этот браузер в партии не играл и не может сравнить запись с тем, что видели игроки.",
      scripted: "Карты выбрал создатель партии, и их честность ничем не подтверждена.",
      voided: "Сайт аннулировал результат.",
      stopped: "Проверка остановилась на первой ошибке.",
    },
    unseeded: (name) => `${name} играет без своего случайного числа в тасовке.`,
    withPlatformMoves: "есть ходы сайта",
    platformMoves: (platform, moves, name) =>
      `Сайт «${platform}» сделал ${count(moves, { one: "ход", few: "хода", other: "ходов" })} за игрока ${name}.`,
    link: "Ссылка на запись",
    private:
      "Партия закрытая, поэтому ссылка откроется только у её игроков. Остальным отправьте файл с записью.",
  },

  lesson: {
    title: (game) => `${game}: учебная раздача`,
    teacher: "Учитель",
    progress: (step, steps) => `Шаг ${step} из ${steps}`,
    notThat: "В учебной раздаче сделайте ход, о котором говорит подсказка.",
    again: "Ещё раз",
  },

  durak: {
    title: "Дурак",
    tagline: "Ходите, отбивайтесь и избавляйтесь от карт. Кто остался с картами, тот и дурак.",
    loser: "дурак",
    youLose: "Вы остались в дураках",
    theyLose: (names) => `${list(names)} ${names.length > 1 ? "остаются" : "остаётся"} в дураках`,
    scoreName: "Проиграно раздач",
    score: (lost, deals) => `В дураках ${lost} из ${deals}`,
    onTable: "На столе",
    beatenBy: (card) => `карта побита ${said(card, INSTRUMENTAL)}`,
    unbeaten: "карта не побита",
    discards: "Бито",
    bout: "Заход",
    roles: { out: "без карт", takes: "берёт", defends: "кроет", passed: "пас", attacks: "ходит" },
    prompts: {
      attack: "заходите",
      throwIn: "подкиньте или пасуйте",
      pass: "подкинуть нечего",
      take: "придётся брать",
      ways: { beat: "кройте", transfer: "переводите", show: "покажите" },
      orTake: (ways) => `${ways.join(", ")} или берите`,
    },
    moves: {
      attack: "Пойти",
      throwIn: "Подкинуть",
      beat: (target) => `Побить ${target}`,
      transfer: "Перевести",
      show: "Показать козырь",
      take: "Беру",
      pass: "Пас",
    },
    events: {
      attacked: (who, cards) => `${does(who, "ходите", "ходит")} ${said(cards, INSTRUMENTAL)}.`,
      transferred: (who, cards) =>
        `${does(who, "переводите", "переводит")} ${said(cards, INSTRUMENTAL)}.`,
      showed: (who, card) =>
        `${does(who, "переводите", "переводит")}, показав ${said(card, ACCUSATIVE)}.`,
      beat: (who, target, card) =>
        `${does(who, "кроете", "кроет")} ${said(target, ACCUSATIVE)} ${card.aloud ? "" : "картой "}${said(card, INSTRUMENTAL)}.`,
      took: (who) => `${does(who, "берёте", "берёт")}.`,
      passed: (who) => `${does(who, "пасуете", "пасует")}.`,
      pickedUp: (who, number) => `${does(who, "забираете", "забирает")} ${cardsAsObject(number)}.`,
      beatenOff: "Бито.",
      wentOut: (who) => `${does(who, "выходите", "выходит")} из игры.`,
      fool: (side) => `В дураках: ${side}`,
    },
    options: {
      deck: "Колода",
      transfer: "Перевод",
      throwers: { label: "Кто подкидывает", all: "Все", neighbours: "Соседи" },
      throwOrder: {
        label: "Когда подкидывать",
        turns: "По очереди",
        free: "Когда угодно",
        leaderFirst: "Сначала ходящий",
      },
      firstBout: {
        label: "Не больше пяти карт",
        five: "В первом заходе",
        untilDiscard: "До первого отбоя",
        six: "Никогда",
      },
      deals: "Раздач",
      transferFrom: {
        label: "Первый перевод",
        first: "В любом заходе",
        second: "Со второго захода",
        help: "В первом заходе раздачи переводить нельзя.",
      },
      showTransfer: {
        label: "Проездной",
        help: "Чтобы перевести, достаточно показать козырь того же достоинства, и он останется у вас. Каждый козырь показывают раз за раздачу.",
      },
      cap: {
        label: "Карт в заходе",
        six: "До шести",
        none: "Без предела",
        help: "Предела в шесть карт нет: подкинуть можно столько, сколько карт было у отбивающегося.",
      },
      noDraws: {
        label: "Без ничьих",
        help: "Если последние карты ушли в одном заходе, в дураках остаётся тот, кто отбивался.",
      },
      nextLead: {
        label: "Ход в новой раздаче",
        after: "Из-под дурака",
        at: "Под дурака",
        lowestTrump: "Младший козырь",
      },
    },
    howToPlay: [
      "Избавьтесь от своих карт. У кого они останутся в конце, тот и дурак.",
      "Ходят одной или несколькими картами одного достоинства. Каждую нужно побить старшей картой той же масти или козырем. Козырную масть показывает карта под колодой.",
      "Остальные могут подкидывать карты тех достоинств, что уже есть на столе: всего до шести и не больше, чем было карт у отбивающегося.",
      "Кто отбился, тот ходит следующим. Кто не может или не хочет, забирает все карты со стола и пропускает ход.",
      "После каждого захода все добирают до шести карт, пока не кончится колода.",
      "В переводном дураке можно, пока ничего не побито, положить карту того же достоинства. Тогда отбивается следующий игрок.",
    ],
    lesson: [
      "Цель — избавиться от карт. Начните с мелкой: выберите приподнятую 7♣ и нажмите «Пойти».",
      "Вашу карту побили старшей той же масти. Подкидывать можно достоинства, что уже на столе: подкиньте 9♥.",
      "Подкинуть больше нечего. Нажмите «Пас»: карты уйдут в отбой, а вы доберёте из колоды.",
      "Теперь отбиваетесь вы. Козыри — пики, а козырного туза побить нечем. Придётся взять и пропустить ход.",
      "Эту карту можно побить старшей бубной. Положите Д♦, а туза приберегите.",
      "Треф у вас нет, но козырь бьёт любую другую масть. Побейте младшим, 8♠.",
      "Вы отбились, и ход ваш. Картами одного достоинства можно ходить сразу: положите оба туза.",
    ],
    lessonEnd: "Колода кончилась, и карт у вас нет: вы вышли. Вот и весь «Дурак».",
  },

  kozel: {
    title: "Козёл",
    tagline: "Берите взятки с очками. Кто наберёт двенадцать штрафных, тот и козёл.",
    loser: "козёл",
    youLose: "Вы остались в козлах",
    theyLose: (names) => `${list(names)} ${names.length > 1 ? "остаются" : "остаётся"} в козлах`,
    scoreName: "Штраф",
    score: (penalties, limit) => `Штраф ${penalties}/${limit}`,
    trick: "Взятка",
    best: "пока старшие карты",
    faceDown: (number) => `${cards(number)} втёмную`,
    won: (number) => `Взято: ${cards(number)}`,
    doubled: "Двойной штраф",
    leads: "заходит",
    prompts: {
      lead: "заходите",
      hammer: "заходите молотком",
      discard: (number) => `скиньте ${cardsAsObject(number)}`,
      beatOrDiscard: (number) => `бейте или скиньте ${cardsAsObject(number)}`,
    },
    moves: { lead: "Зайти", beat: "Побить", discard: "Скинуть" },
    events: {
      hammer: (who) => `${does(who, "показываете", "показывает")} молоток.`,
      led: (who, cards) => `${does(who, "заходите", "заходит")} ${said(cards, INSTRUMENTAL)}.`,
      beat: (who, cards) => `${does(who, "бьёте", "бьёт")} ${said(cards, INSTRUMENTAL)}.`,
      discarded: (who, cards) =>
        `${does(who, "скидываете", "скидывает")} ${said(cards, ACCUSATIVE)}.`,
      discardedUnseen: (who, number) =>
        `${does(who, "скидываете", "скидывает")} ${cardsAsObject(number)}.`,
      trickWon: (who) => `${does(who, "берёте", "берёт")} взятку.`,
      scored: (side, points, penalty) =>
        `${side}: ${count(points, { one: "очко", few: "очка", other: "очков" })}, ${penalty ? `штраф ${penalty}` : "без штрафа"}`,
    },
    options: {
      penaltyLimit: "Предел штрафа",
      hammer: { label: "Молоток", first: "В первой взятке", any: "В любой взятке", off: "Нет" },
      sixFor: { label: "Шесть штрафных", noPoints: "Без очков", noTricks: "Без взяток" },
      tie: { label: "После «яиц» (ничьей)", nothing: "Ничего", double: "Двойной штраф" },
      molodka: {
        label: "Молодка",
        help: "Если четырёх козырей ни у кого нет, четыре карты любой одной масти перехватывают ход, как молоток.",
      },
      leads: {
        label: "Заход",
        suit: "Одной мастью",
        suitOrRank: "И достоинством",
        help: "Заходить можно и картами одного достоинства.",
      },
      shokha: {
        label: "Шоха",
        help: "Шестёрка пик бьёт любую карту, а её не бьёт ничто. С ней можно зайти вместе с картами любой одной масти.",
      },
    },
    howToPlay: (limit) => [
      "Набирайте очки во взятках. Туз стоит 11, десятка 10, король 4, дама 3, валет 2. Десятка младше только туза.",
      "Заходят картами одной масти, от одной до четырёх. Остальные кладут столько же карт.",
      "Чтобы побить, покройте каждую из старших карт на столе старшей картой той же масти или козырем. Подходящие карты отмечены синим. Иначе скиньте любые карты втёмную.",
      "Кто побил последним, забирает взятку вместе со скинутыми картами и заходит. Все добирают до четырёх карт.",
      "Четыре козыря на руке — это молоток. Он даёт право первого захода.",
      `После раздачи все, кроме набравших больше всех, получают штраф: 2, при 30 очках и меньше 4, а без очков 6. Кто наберёт ${limit}, тот козёл.`,
    ],
    lesson: [
      "Цель — брать очки во взятках. Десятка стоит 10 и старше короля: выберите приподнятую 10♣ и нажмите «Побить».",
      "Заходит тот, кто взял. Можно зайти несколькими картами одной масти, и бить придётся все. Зайдите Т♦ и 10♦.",
      "Это 21 очко. Карты от шестёрки до девятки ничего не стоят: зайдите 6♣, а козырь приберегите.",
      "Козыри — пики, и козырного туза побить нечем. Не дарите очков: скиньте 7♥.",
      "Козырь бьёт любую другую масть. Заберите туза и его 11 очков: положите 7♠.",
    ],
    lessonEnd:
      "У кого меньше очков, тот получает штраф, а с двенадцатью становится козлом. Вот и весь «Козёл».",
  },
} satisfies Texts;
