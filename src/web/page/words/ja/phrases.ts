// The sentences that have values in them.

import type { Harm, Reason } from "../../../engine/questions";
import { lookUp } from "../look-up";
import { roughly } from "../numbers";
import type { Phrases, Threatened } from "../types";

export const sides = { first: "せんて", second: "ごて" };

const TITLES: Record<string, string> = {
  dobutsu: "どうぶつ しょうぎ",
  twelvejanggi: "じゅうに チャンギ",
  gorogoro: "ごろごろ しょうぎ",
  gorogoroplus: "ごろごろ プラス",
  shogi: "しょうぎ",
  minishogi: "5五 しょうぎ",
  judkins: "ジャドケンス",
  kyotoshogi: "きょうと しょうぎ",
  micro: "マイクロ しょうぎ",
  torishogi: "とり しょうぎ",
  euroshogi: "ユーロ しょうぎ",
  checkshogi: "おうて しょうぎ",
  kkomajanggi: "コマチャンギ",
  annanshogi: "あんなん しょうぎ",
  cannonshogi: "たいほう しょうぎ",
  yarishogi: "やり しょうぎ",
};

/** The readings of the names that records use. */
const READINGS: Record<string, string> = {
  玉: "ぎょく",
  飛: "ひしゃ",
  飛車: "ひしゃ",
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

/** By their English names: the pieces that are not shogi's, though some bear its kanji. */
const NAMES: Record<string, string> = {
  whale: "くじら",
  "flying fish": "とびうお",
  crayfish: "ざりがに",
  turtle: "かめ",
  "gold cannon": "きんの たいほう",
  "silver cannon": "ぎんの たいほう",
  "copper cannon": "どうの たいほう",
  "iron cannon": "てつの たいほう",
  "flying gold cannon": "そらとぶ きんの たいほう",
  "flying silver cannon": "そらとぶ ぎんの たいほう",
  "flying copper cannon": "そらとぶ どうの たいほう",
  "flying iron cannon": "そらとぶ てつの たいほう",
  "yari knight": "やりけいま",
  "yari bishop": "やりかく",
  "yari rook": "やりびしゃ",
  "yari silver": "やりぎん",
  "promoted yari knight": "なりやりけいま",
  "promoted yari bishop": "なりやりかく",
};

function ending(reason: Reason, king: string): string {
  return {
    "lion captured": `${king}が つかまったよ。`,
    try: `トライ！ ${king}が むこうがわまで たどりついたよ。`,
    checkmate: `つみ！ ${king}は もう にげられないよ。`,
    "no legal move": "うごかせる こまが なくなったよ。",
    repetition: "おなじ ばめんが なんども でたよ。",
    "perpetual check": "おうての くりかえしは はんそくだよ。",
    check: `${king}に おうてが かかったよ。`,
    "no progress": "ながいあいだ なにも おきなかったよ。",
    extinction: "こまが たりなく なったよ。",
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
      if (harm.reason === "lion captured") return `あぶない！ じぶんの ${king}が とられちゃうよ。`;
      if (harm.reason === "try") return `あぶない！ あいての ${king}に トライされちゃうよ。`;
      if (harm.reason === "checkmate") return `あぶない！ つぎで じぶんの ${king}が にげられなくなるよ。`;
      if (harm.reason === "extinction") return "あぶない！ こまを とられて、かずが たりなく なっちゃうよ。";
      if (harm.reason === "check") return `あぶない！ じぶんの ${king}に おうてを かけられて まけちゃうよ。`;
      if (harm.reason === "no legal move") return "あぶない！ じぶんの させる てが なくなっちゃうよ。";
      return "あぶない！ あいての つぎの てで まけちゃうよ。";
    case "loses":
      return `あぶない！ あいてが あと ${harm.moves}かい うごくと まけちゃうよ。`;
    case "missesWin":
      return harm.moves === 1
        ? "まって！ いま かてる てが あったよ。"
        : `まって！ あと ${harm.moves}かいで かてる てが あったよ。`;
    case "dropsPiece":
      return `あぶない！ じぶんの ${piece}が とられちゃうよ。`;
    case "levels":
      return "まって！ かてそうだったのに、ごかくに なっちゃうよ。";
    case "slips":
      return "うーん。その ては あいてが よろこぶよ。";
  }
}

function lostBy(reason: Reason, king: string): string {
  if (reason === "try") return `あぶない！ こちらがわに きた あいての ${king}を とらないと、トライで まけちゃうよ。`;
  if (reason === "repetition") return "あぶない！ その ては おなじ ばめんの くりかえしで、まけちゃうよ。";
  if (reason === "perpetual check") return "あぶない！ その ては おうての くりかえしで、まけちゃうよ。";
  if (reason === "no legal move") return "あぶない！ あいてが うごけなく なると、あいての かちだよ。";
  if (reason === "extinction") return "あぶない！ あいての こまが へりすぎて、あいての かちに なるよ。";
  return "あぶない！ その てで まけちゃうよ。";
}

export const say: Phrases = {
  faceName: ({ japanese, name }) => lookUp(NAMES, name) ?? lookUp(READINGS, japanese?.[0]) ?? japanese?.[0] ?? name,
  crowned: (animal) => `おうかん${animal}`,
  title: (rules) => TITLES[rules.id] ?? rules.japaneseTitle ?? rules.title,
  hand: (side) => `${sides[side]}の もちごま`,
  owned: (owner, piece) => `${{ you: "あなた", raion: "Raion", ...sides }[owner]}の ${piece}`,
  movesAs: (piece) => `${piece}の うごき`,
  checksLeft: (count) => `あと ${count}かい おうてで かち`,
  move: ({ player, piece, from, to, captures, turnsInto }) =>
    `${player}：${piece}を ${from ? `${from}から ${to}へ` : `${to}に おいた`}。` +
    `${captures ? `${captures}を とった。` : ""}${turnsInto ? `${turnsInto}に なった。` : ""}`,
  turnOf: (player) => `${player}の ばんだよ。`,
  inCheck: (king) => `おうて！ ${king}が あぶないよ。`,
  hint: (piece, to, isDrop) => `${piece}を ${to}に ${isDrop ? "おいて" : "うごかして"} みよう。`,
  choose: (piece) => `${piece}を えらんでね。`,
  faceUp: (piece) => `${piece}の めんを うえに してね。`,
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
  goalOf: (side) => `${sides[side]}が トライする マス`,
  hasArrived: (king) => `あいての ${king}が こちらがわまで きたよ！`,
  canCatch: (piece) => `あいての ${piece}が とれるよ！`,
  lookAt: (piece, isInHand) => `${isInHand ? "もちごまの" : "ひかっている"} ${piece}を みてね。どこへ いけるかな？`,
  lostBy,
  drawnBy: (reason) => `まって！ その てで ひきわけに なるよ。${ending(reason, "")}`,
  lesson: (topic, piece, king) =>
    ({
      move: `${piece}を ほしまで うごかそう。`,
      capture: `${piece}を ほしへ。とった こまは なかまに なるよ！`,
      drop: `もちごまの ${piece}を ほしに おこう。`,
      promotion: `${piece}を ほしへ。ひよこは おくまで いくと にわとりに なるよ！`,
      lion: `あいての ${king}を つかまえたら かち！`,
      try: `じぶんの ${king}を おくまで すすめよう。これが トライで、かち！`,
    })[topic],
  winIn: (count) => `${count}かいで かち`,
  winsInTheEnd: (player) => `さいごは ${player}の かち。`,
  tooLarge: (positions) =>
    `この ゲームの ばめんは やく ${roughly(positions, "ja")}。ブラウザでは おおすぎて しらべきれないので、Raionは さきを よんで さすよ。`,
  timeControl: (minutes, byoyomi, increment) =>
    [minutes && `${minutes}分`, byoyomi && `秒読み${byoyomi}秒`, increment && `1手ごとに${increment}秒`]
      .filter(Boolean)
      .join(" ＋ "),
  without: (pieces) => (pieces.length > 2 ? `${pieces.length}まい おち` : `${pieces.join("・")} おち`),
  moves: (count) => `${count}て`,
  reviewing: (done, all) => `しらべているよ：${done} / ${all}`,
  lostAt: (number) => `まけを きめた て：${number}てめ`,
  whichGame: (count) => `${count}この うち どれに する？`,
  omitted: (format, parts) => `${format}に はいらない もの：${parts.join("、")}。リンクには ぜんぶ はいっているよ。`,
  offset: (forward, right) =>
    [
      forward && `${forward > 0 ? "まえ" : "うしろ"}に ${Math.abs(forward)}`,
      right && `${right > 0 ? "みぎ" : "ひだり"}に ${Math.abs(right)}`,
    ]
      .filter(Boolean)
      .join("、"),
  cannotMove: (piece) => `${piece}が どこにも うごけないよ。しるしを つけてね！`,
};
