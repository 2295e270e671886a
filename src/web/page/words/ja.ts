// Japanese, model-written. It is in kana, spaced as in a child's first books.

import type { Harm, Reason } from "../../engine/questions";
import type { Words } from "./en";
import type { Threatened } from "./types";

const sides = { first: "せんて", second: "ごて" };

const TITLES: Record<string, string> = {
  dobutsu: "どうぶつしょうぎ",
  twelvejanggi: "じゅうにチャンギ",
  gorogoro: "ごろごろしょうぎ",
  gorogoroplus: "ごろごろプラス",
  shogi: "しょうぎ",
  minishogi: "5五しょうぎ",
  judkins: "ジャドケンス",
  kyotoshogi: "きょうとしょうぎ",
  micro: "マイクロしょうぎ",
  torishogi: "とりしょうぎ",
  euroshogi: "ユーロしょうぎ",
  checkshogi: "おうてしょうぎ",
};

/** The readings of the names that records use. */
const READINGS: Record<string, string> = {
  玉: "ぎょく",
  飛: "ひしゃ",
  角: "かく",
  金: "きん",
  銀: "ぎん",
  桂: "けいま",
  香: "きょうしゃ",
  歩: "ふ",
  龍: "りゅう",
  竜: "りゅう",
  馬: "うま",
  と: "ときん",
  成銀: "なりぎん",
  成桂: "なりけい",
  成香: "なりきょう",
  鵬: "おおとり",
  鷹: "たか",
  鶴: "つる",
  雉: "きじ",
  左鶉: "ひだりうずら",
  右鶉: "みぎうずら",
  燕: "つばめ",
  鵰: "くまたか",
  鴈: "かり",
};

function ending(reason: Reason, king: string): string {
  return {
    "lion captured": `${king}が つかまったよ。`,
    try: `${king}が むこうがわまで たどりついたよ。`,
    checkmate: `つみ！ ${king}は もう にげられないよ。`,
    "no legal move": "うごかせる こまが なくなったよ。",
    repetition: "おなじ ばめんが なんども でたよ。",
    "perpetual check": "おうての くりかえしは はんそくだよ。",
    check: `${king}に おうてが かかったよ。`,
    "no progress": "ながいあいだ なにも おきなかったよ。",
    "false claim of checkmate": "きふには「つみ」と あるけど、つんでいないよ。",
    "false claim of try": "きふには「トライ」と あるけど、トライしていないよ。",
    resignation: "あいてが こうさんしたよ。",
    time: "あいての じかんが なくなったよ。",
    "illegal move": "あいてが はんそくを したよ。",
    declaration: `${king}が なかまと あいての じんちに はいったよ。`,
    impasse: "どちらも つかまらなく なったよ。",
    adjudication: "しんぱんが きめたよ。",
    forfeit: "あいてが つづけられなかったよ。",
  }[reason];
}

function harm(harm: Harm, { king, piece }: Threatened): string {
  switch (harm.kind) {
    case "ends":
      if (harm.reason === "lion captured") return `あぶない！ ${king}が とられちゃうよ。`;
      if (harm.reason === "try") return `あぶない！ あいての ${king}に ゴールされちゃうよ。`;
      if (harm.reason === "checkmate") return `あぶない！ つぎで ${king}が にげられなくなるよ。`;
      if (harm.reason === "check") return `あぶない！ ${king}に おうてを かけられて まけちゃうよ。`;
      return "あぶない！ つぎで しょうぶが おわっちゃうよ。";
    case "loses":
      return `あぶない！ あいてが あと ${harm.moves}かい うごくと まけちゃうよ。`;
    case "missesWin":
      return harm.moves === 1
        ? "まって！ いま かてる てが あったよ。"
        : `まって！ あと ${harm.moves}かいで かてる てが あったよ。`;
    case "dropsPiece":
      return `あぶない！ ${piece}が とられちゃうよ。`;
    case "levels":
      return "まって！ かてそうだったのに、ごかくに なっちゃうよ。";
    case "slips":
      return "うーん。その ては あいてが よろこぶよ。";
  }
}

export const ja: Words = {
  name: "日本語",
  say: {
    faceName: ({ japanese, name }) => (japanese ? (READINGS[japanese[0]] ?? japanese[0]) : name),
    recordName: ({ japanese }) => japanese?.[0],
    crowned: (animal) => `おうかん${animal}`,
    title: (rules) => TITLES[rules.id] ?? rules.japaneseTitle ?? rules.title,
    level: (level) => `レベル ${level}`,
    hand: (side) => `${sides[side]}の もちごま`,
    owned: (owner, piece) => `${{ you: "あなた", raion: "Raion", ...sides }[owner]}の ${piece}`,
    checksLeft: (count) => `あと ${count}かい おうてで かち`,
    move: ({ player, piece, from, to, captures, turnsInto }) =>
      `${player}：${piece}を ${from ? `${from}から ${to}へ` : `${to}に おいた`}。` +
      `${captures ? `${captures}を とった。` : ""}${turnsInto ? `${turnsInto}に なった。` : ""}`,
    turnOf: (player) => `${player}の ばんだよ。`,
    inCheck: (king) => `おうて！ ${king}が あぶないよ。`,
    hint: (piece, to, isDrop) => `${piece}を ${to}に ${isDrop ? "おいて" : "うごかして"} みよう。`,
    choose: (piece) => `${piece}を えらんでね。`,
    wins: (player) => `${player}の かち！`,
    ending,
    harm,
    task: (count) => (count === 1 ? "かてる てを みつけよう！" : `${count}かい うごかして かとう！ さいしょの ては？`),
    goOn: (count) => `そのちょうし！ あと ${count}かい。`,
    stars: (count) => `とけた もんだい：${count}`,
    forced: (player, count) => `あと ${count}てで ${player}の かち。`,
    better: (player, pawns) => `${player}が ${pawns} ゆうり。`,
    betterWas: (move) => `もっと よい て：${move}。`,
    depth: (plies) => `ふかさ ${plies}`,
    solving: (percent) => `ぜんぶの ばめんを しらべているよ：${percent}%。そのあいだも あそべるよ。`,
    seconds: (count) => `${count}びょう`,
  },
  rule: {
    capture: (king) => `あいての ${king}を つかまえたら かち。じぶんの ${king}は まもろう！`,
    checkmate: (king) =>
      `あいての ${king}を ねらって、にげられなく したら「つみ」で かち。じぶんの ${king}が ねらわれたら、かならず まもろう。`,
    checks: (king, count) => `あいての ${king}を ねらうのが「おうて」。${count}かい おうてを したら かち。`,
    tryAtOnce: (king) => `じぶんの ${king}が ほしの マスに ついても かち。`,
    trySafe: (king) => `じぶんの ${king}が ほしの マスに ついて、そこで つかまらなければ かち。`,
    tryAfterReply: (king) => `じぶんの ${king}が ほしの マスに ついて、あいてが つぎの てで とらなければ かち。`,
    steps: (directions) => `${directions.join("・")}に 1マス。`,
    jumps: (directions) => `${directions.join("・")}に ジャンプ。`,
    slides: (directions, range) => `${directions.join("・")}に ${range === null ? "どこまでも" : `${range}マスまで`}。`,
    turnsInto: (piece) => `${piece}に なれるよ。`,
    promotes: (isForced) =>
      `この こまたちは、ほしの マスに はいるときや そこから うごくときに ${isForced ? "うらがえるよ" : "うらがえっても いいよ"}。`,
    mostPerFile: (piece, count) => `じぶんの ${piece}が ${count}まい ある たての れつに、${piece}は おけないよ。`,
    noDropMate: (piece) => `${piece}を おいて「つみ」に しては いけないよ。`,
    stalemate: (result) => `うごかせる てが なくなったら ${{ win: "かち", draw: "ひきわけ", loss: "まけ" }[result]}。`,
    repetition: (count, outcome) =>
      `おなじ ばめんが ${count}かい でたら ${
        {
          draw: "ひきわけ",
          makerLoses: "その ばめんに した ひとの まけ",
          makerWins: "その ばめんに した ひとの かち",
          first: "せんての かち",
          second: "ごての かち",
        }[outcome]
      }。`,
  },
  animals: {
    "🦁": "ライオン",
    "🦒": "きりん",
    "🐘": "ぞう",
    "🐤": "ひよこ",
    "🐔": "にわとり",
    "🐶": "いぬ",
    "🐱": "ねこ",
    "🐰": "うさぎ",
    "🐗": "いのしし",
  },
  directions: {
    any: "すきな ほう",
    diagonal: "ななめ",
    forward: "まえ",
    forwardBoth: "ななめまえ",
    forwardLeft: "ひだりまえ",
    forwardRight: "みぎまえ",
    levelBoth: "よこ",
    levelLeft: "ひだり",
    levelRight: "みぎ",
    back: "うしろ",
    backBoth: "ななめうしろ",
    backLeft: "ひだりうしろ",
    backRight: "みぎうしろ",
  },
  sides,
  you: "あなた",
  raion: "Raion",
  game: "ゲーム",
  close: "とじる",
  cancel: "やめる",
  flip: "まわす",
  moves: "さした て",
  screens: { play: "あそぶ", learn: "まなぶ", analyse: "しらべる" },
  board: {
    board: "ばん",
    empty: "あき",
    target: "ここに いけるよ",
    lastMove: "さいごの て",
    inCheck: "おうて",
    chooseFace: "どっちに する？",
  },
  play: {
    firstTurn: "あなたの ばん！ こまを おして、いきたい マスを おしてね。",
    yourTurn: "あなたの ばん！",
    thinking: "Raionが かんがえているよ…",
    youWin: "あなたの かち！",
    draw: "ひきわけ。",
    youResigned: "あなたが こうさんしたよ。",
    raionResigned: "Raionが こうさんしたよ。",
    mayDeclare: "かちを せんげん できるよ！",
    newGame: "はじめる",
    again: "もういちど",
    undo: "まった",
    hint: "ヒント",
    coach: "コーチ",
    resign: "こうさん",
    declare: "せんげん",
    analyse: "この ゲームを しらべる",
    takeBack: "やりなおす",
    showMe: "みせて",
    showNext: "それから？",
    playOn: "このまま",
    noMoves: "まだ ないよ。",
  },
  setup: {
    title: "あたらしい ゲーム",
    fromHere: "ここから あそぶ",
    opponent: "だれと あそぶ？",
    withRaion: "Raionと",
    withFriend: "ふたりで",
    side: "あなたは どっち？",
    strength: "Raionの つよさ",
    strengths: ["はじめて", "やさしい", "てごわい", "つよい", "ほんき"],
    start: "スタート",
    replaces: "いま あそんでいる ゲームは おわりに なるよ。",
  },
  learn: {
    rules: "ルール",
    puzzles: "もんだい",
    start: "はじめの ならべかた",
    turns: "ふたりで かわりばんこに、こまを ひとつずつ うごかすよ。じぶんの こまは あいての ほうを むいているよ。",
    goal: "かちかた",
    pieces: "こまの うごき",
    marks: "こまの しるしは、うごける ほうこうだよ。",
    blocked: "ジャンプの ほかは、こまを とびこせないよ。",
    taking: "こまを とる",
    takes: "あいての こまが いる マスに すすむと、その こまを とれるよ。",
    keeps: "とった こまは じぶんの「もちごま」に なるよ。",
    turnsBack: "うらがえった こまは もとに もどるよ。",
    dropping: "こまを おく",
    drops: "うごかす かわりに、もちごまを あいている マスに おけるよ。",
    dropsOnStars: "うごかす かわりに、もちごまを あいている ほしの マスに おけるよ。",
    eitherFace: "おもてでも うらでも おけるよ。",
    promotion: "うらがえる",
    turnsAlways: "この こまたちは、うごくたびに うらがえるよ。",
    turnsOnCapture: "この こまたちは、こまを とるたびに うらがえるよ。",
    more: "そのほかの ルール",
    noDeadPieces: "こまを、もう うごけなくなる マスに おいたままには できないよ。",
    perpetualCheck: "でも、ずっと おうてを つづけていたら、その ひとの まけ。",
    declaration:
      "おうさまが なかま 10まいと あいての じんちに はいって、おうてが なく、てんすうも たりたら、かちを せんげん できるよ。",
    play: "この ゲームで あそぶ",
  },
  puzzle: {
    making: "もんだいを かんがえているよ…",
    wrong: "ざんねん。もういちど！",
    solved: "せいかい！ ほしを ひとつ あげるね。",
    solvedWithHint: "せいかい！ ヒントなしで とくと ほしが もらえるよ。",
    next: "つぎの もんだい",
    skip: "ほかの もんだい",
    about: "てまえの こまを うごかしてね。ヒントなしで とくと ほしが もらえて、ほしが ふえると むずかしく なるよ。",
  },
  analyse: {
    toStart: "さいしょ",
    back: "もどる",
    forward: "すすむ",
    toEnd: "さいご",
    open: "ひらく",
    share: "おくる",
    edit: "ならべる",
    fresh: "あたらしい ばん",
    searching: "ぜんぶの てを しらべているよ…",
    drawn: "まちがえなければ ひきわけ。",
    even: "ごかくだよ。",
    exact: "せいかくな こたえ",
    thinkOn: "もっと かんがえる",
    bestLine: "いちばん よい てじゅん",
    everyMove: "ぜんぶの て",
    legend:
      "さす ひとから みて、+5は ふたり あわせて 5てで かち、−4は 4てで まけ、= は ひきわけ。+1.2は「ふ」なんまいぶん ゆうりかの めやす。",
    graph: "どちらが ゆうりかの グラフ",
    mistakes: { "?": "おしい て。", "??": "まずい て！" },
    leaveVariation: "もとの ゲームに もどる",
  },
  editor: {
    help: "こまを えらんで、マスか もちごまを おしてね。",
    palette: "こま",
    eraser: "けしゴム",
    otherSide: "あいての こまに する",
    turn: "てばん",
    clear: "からっぽ",
    reset: "はじめ",
    done: "できた",
  },
  records: {
    openTitle: "きふを ひらく",
    paste: "きふ（KIF・KI2・CSA・JKF・USI）、SFEN、リンクを はりつけてね",
    file: "ファイルを えらぶ",
    shareTitle: "この ゲームを おくる",
    link: "リンク",
    format: "けいしき",
    record: "きふ",
    copy: "コピー",
    copied: "コピーしたよ",
    save: "ファイルに ほぞん",
  },
  settings: {
    title: "せってい",
    language: "ことば",
    look: "こまの え",
    looks: { animals: "どうぶつ", kanji: "かんじ", letters: "ABC" },
    coach: "コーチ：まけそうな てを おしえてもらう",
    seconds: "Raionが かんがえる じかん",
    solves: "3×4の ゲームを ぜんぶ しらべる（はじめに メモリを 300 MBくらい つかうよ）",
    about: "この ページは ネットが なくても うごくよ。ゲームは この ブラウザに のこるよ。",
    translations: "にほんごと かんこくごの ほんやくは、AIモデルが かいた ものです。",
    licences: "ライセンス",
  },
  table: { ready: "Raionは この ゲームの ぜんぶの ばめんを しっているよ。" },
  loading: "ライオンを おこしているよ…",
  failure: "Raionが うごかないよ。ゲームは のこっているから、よみこみなおすか、あたらしい ブラウザで ためしてね。",
  bringBack: "もとに もどす",
  notices: {
    badRecord: "この きふは よめないよ。",
    tooLong: "この きふは 8 MiBより おおきいので ひらけないよ。",
    badLink: "この リンクは よめないよ。",
    badPosition: "この ならべかたは できないよ。",
    badStore: "ほぞんした データが よめないので、そこは はじめからに なるよ。",
    badTable: "ほぞんした こたえが こわれていたので、しらべなおすよ。",
    unsavedTable: "こたえを ほぞん できないので、つぎも しらべなおすよ。",
    noTable: "メモリが たりないので、Raionは さきを よんで さすよ。",
    unsaved: "この ブラウザでは ほぞん できないよ。よみこみなおすと ゲームが きえるよ。",
    replaced: "まえに しらべていた ゲームと いれかえたよ。",
    fault: "うまく いかなかったよ。",
  },
};
