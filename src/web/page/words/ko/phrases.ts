// The sentences that have values in them.

import type { Harm, Reason } from "../../../engine/questions";
import { lookUp } from "../look-up";
import { roughly } from "../numbers";
import type { Phrases, Threatened } from "../types";
import { object, subject } from "./particles";

export const sides = { first: "선공", second: "후공" };

const TITLES: Record<string, string> = {
  dobutsu: "동물 장기",
  twelvejanggi: "십이장기",
  gorogoro: "고로고로 동물 장기",
  gorogoroplus: "고로고로 플러스",
  shogi: "쇼기",
  minishogi: "미니 쇼기",
  judkins: "저드킨스 쇼기",
  kyotoshogi: "교토 쇼기",
  micro: "마이크로 쇼기",
  torishogi: "토리 쇼기",
  euroshogi: "유로 쇼기",
  checkshogi: "장군 쇼기",
  kkomajanggi: "꼬마장기",
  annanshogi: "안난 쇼기",
  cannonshogi: "대포 쇼기",
  yarishogi: "야리 쇼기",
};

/** By the names that records use. */
const PIECES: Record<string, string> = {
  ライオン: "사자",
  きりん: "기린",
  ぞう: "코끼리",
  ひよこ: "병아리",
  にわとり: "닭",
  玉: "왕",
  飛: "비차",
  飛車: "비차",
  角: "각행",
  金: "금장",
  銀: "은장",
  桂: "계마",
  香: "향차",
  歩: "보병",
  龍: "용왕",
  竜: "용왕",
  馬: "용마",
  と: "토금",
  成銀: "성은",
  成桂: "성계",
  成香: "성향",
  鵬: "붕새",
  鷹: "매",
  鶴: "학",
  雉: "꿩",
  左鶉: "왼쪽 메추라기",
  右鶉: "오른쪽 메추라기",
  燕: "제비",
  鵰: "수리",
  鴈: "기러기",
};

/** Twelve Janggi's. */
const HANJA: Record<string, string> = { 王: "왕", 將: "장", 相: "상", 子: "자", 侯: "후" };

/** By their English names: the pieces that are not shogi's, though some bear its kanji. */
const NAMES: Record<string, string> = {
  whale: "고래",
  "flying fish": "날치",
  crayfish: "가재",
  turtle: "거북",
  "gold cannon": "금포",
  "silver cannon": "은포",
  "copper cannon": "구리포",
  "iron cannon": "철포",
  "flying gold cannon": "날개 금포",
  "flying silver cannon": "날개 은포",
  "flying copper cannon": "날개 구리포",
  "flying iron cannon": "날개 철포",
  "yari knight": "창 계마",
  "yari bishop": "창 각행",
  "yari rook": "창 비차",
  "yari silver": "창 은장",
  "promoted yari knight": "승격한 창 계마",
  "promoted yari bishop": "승격한 창 각행",
};

function ending(reason: Reason, king: string): string {
  return {
    "lion captured": `${subject(king)} 잡혔어요.`,
    try: `트라이! ${subject(king)} 맞은편 끝까지 갔어요.`,
    checkmate: `외통! ${subject(king)} 도망갈 수 없어요.`,
    "no legal move": "둘 수 있는 수가 없어요.",
    repetition: "같은 모양이 자꾸 나왔어요.",
    "perpetual check": "장군만 계속 부르면 반칙이에요.",
    check: `${subject(king)} 장군을 받았어요.`,
    "no progress": "너무 오래 아무 일도 없었어요.",
    extinction: "남은 말이 너무 적어요.",
    "false claim of checkmate": "기보에는 외통이라고 되어 있지만, 외통이 아니에요.",
    "false claim of try": "기보에는 트라이라고 되어 있지만, 트라이가 아니에요.",
    resignation: "상대가 기권했어요.",
    time: "상대의 시간이 다 됐어요.",
    "illegal move": "상대가 반칙을 했어요.",
    declaration: `${subject(king)} 친구들과 상대 진영에 들어갔어요.`,
    impasse: "어느 쪽도 잡을 수 없게 됐어요.",
    adjudication: "심판이 정했어요.",
    forfeit: "상대가 계속 두지 못했어요.",
  }[reason];
}

function harm(harm: Harm, { king, piece }: Threatened): string {
  switch (harm.kind) {
    case "ends":
      if (harm.reason === "lion captured") return `조심해요! 내 ${subject(king)} 잡힐 수 있어요.`;
      if (harm.reason === "try") return `조심해요! 상대 ${subject(king)} 끝까지 와서 트라이로 이길 수 있어요.`;
      if (harm.reason === "checkmate") return `조심해요! 다음 수에 내 ${subject(king)} 갇힐 수 있어요.`;
      if (harm.reason === "extinction") return "조심해요! 말이 하나 더 잡혀서 질 수 있어요.";
      if (harm.reason === "check") return `조심해요! 내 ${subject(king)} 장군을 받아서 질 수 있어요.`;
      if (harm.reason === "no legal move") return "조심해요! 내가 둘 수 있는 수가 없어질 수 있어요.";
      return "조심해요! 상대가 다음 수로 이길 수 있어요.";
    case "loses":
      return `조심해요! 상대가 ${harm.moves}번 만에 이길 수 있어요.`;
    case "missesWin":
      return harm.moves === 1
        ? "잠깐! 한 번에 이기는 수가 있었어요."
        : `잠깐! ${harm.moves}번 만에 이기는 길이 있었어요.`;
    case "dropsPiece":
      return `조심해요! 내 ${subject(piece)} 잡힐 수 있어요.`;
    case "levels":
      return "잠깐! 이기고 있었는데 이제 비슷해졌어요.";
    case "slips":
      return "음, 그 수는 상대에게 좋아요.";
  }
}

function lostBy(reason: Reason, king: string): string {
  if (reason === "try") return `조심해요! 내 쪽 끝에 온 상대 ${object(king)} 잡지 않으면 트라이로 져요.`;
  if (reason === "repetition") return "조심해요! 그 수는 같은 모양을 되풀이해서 져요.";
  if (reason === "perpetual check") return "조심해요! 그 수는 장군을 되풀이해서 져요.";
  if (reason === "no legal move") return "조심해요! 상대가 둘 수 없게 되면 상대가 이겨요.";
  if (reason === "extinction") return "조심해요! 상대 말이 너무 적어져서 상대가 이겨요.";
  return "조심해요! 그 수를 두면 져요.";
}

export const say: Phrases = {
  faceName: ({ japanese, name }, kanji) =>
    lookUp(HANJA, kanji) ?? lookUp(NAMES, name) ?? lookUp(PIECES, japanese?.[0]) ?? name,
  crowned: (animal) => `왕관 ${animal}`,
  title: (rules) => TITLES[rules.id] ?? rules.title,
  hand: (side) => `${subject(sides[side])} 잡은 말`,
  owned: (owner, piece) => `${{ you: "나", raion: "Raion", ...sides }[owner]}의 ${piece}`,
  movesAs: (piece) => `${piece}처럼 움직여요`,
  checksLeft: (count) => `남은 장군: ${count}번`,
  move: ({ player, piece, from, to, captures, turnsInto }) =>
    `${player}: ${object(piece)} ${from ? `${from}에서 ${to} 칸으로 옮겼어요` : `${to}에 놓았어요`}.` +
    `${captures ? ` ${object(captures)} 잡았어요.` : ""}${turnsInto ? ` ${subject(turnsInto)} 됐어요.` : ""}`,
  turnOf: (player) => `${player} 차례예요.`,
  inCheck: (king) => `장군! ${subject(king)} 위험해요.`,
  hint: (piece, to, isDrop) => `${object(piece)} ${to}${isDrop ? "에 놓아" : " 칸으로 옮겨"} 보세요.`,
  choose: (piece) => `${object(piece)} 고르세요.`,
  faceUp: (piece) => `${piece} 면이 위로 오게 하세요.`,
  wins: (player) => `${player} 승리!`,
  ending,
  harm,
  task: (count) => (count === 1 ? "이기는 수를 찾아보세요!" : `${count}번 움직여서 이길 수 있어요. 첫 수는?`),
  goOn: (count) => `맞아요! ${count}번 남았어요.`,
  stars: (count) => `푼 문제: ${count}개`,
  forced: (player, count) => `${count}수 만에 ${player} 승리.`,
  better: (player, pawns) => `${subject(player)} ${pawns}만큼 유리해요.`,
  betterWas: (move) => `더 좋은 수: ${move}.`,
  depth: (plies) => `깊이 ${plies}`,
  solving: (percent) => `모든 경우를 계산하고 있어요: ${percent}%. 그동안에도 둘 수 있어요.`,
  seconds: (count) => `${count}초`,
  goalOf: (side) => `${sides[side]}의 트라이 칸`,
  hasArrived: (king) => `상대 ${subject(king)} 내 쪽 끝까지 왔어요!`,
  canCatch: (piece) => `상대 ${object(piece)} 잡을 수 있어요!`,
  lookAt: (piece, isInHand) => `${isInHand ? "잡아 둔" : "빛나는"} ${object(piece)} 보세요. 어디로 가면 좋을까요?`,
  lostBy,
  drawnBy: (reason) => `잠깐! 그 수를 두면 비겨요. ${ending(reason, "")}`,
  lesson: (topic, piece, king) =>
    ({
      move: `${object(piece)} 별까지 옮겨 보세요.`,
      capture: `${object(piece)} 별로 옮겨요. 잡은 말은 내 말이 돼요!`,
      drop: `잡아 둔 ${object(piece)} 별 위에 놓아요.`,
      promotion: `${object(piece)} 별로 옮겨요. 병아리는 끝까지 가면 닭이 돼요!`,
      lion: `상대 ${object(king)} 잡으면 이겨요!`,
      try: `내 ${object(king)} 끝까지 옮겨요. 이게 트라이예요. 이겨요!`,
    })[topic],
  winIn: (count) => `${count}번 만에 이기기`,
  winsInTheEnd: (player) => `결국 ${player} 승리.`,
  tooLarge: (positions) =>
    `이 게임에는 약 ${roughly(positions, "ko")} 가지 경우가 있어요. 브라우저에서 다 계산하기에는 너무 많아서 Raion이 수읽기로 둬요.`,
  timeControl: (minutes, byoyomi, increment) =>
    [minutes && `${minutes}분`, byoyomi && `초읽기 ${byoyomi}초`, increment && `한 수마다 ${increment}초`]
      .filter(Boolean)
      .join(" + "),
  without: (pieces) => (pieces.length > 2 ? `말 ${pieces.length}개 떼기` : `${pieces.join(", ")} 떼기`),
  moves: (count) => `${count}수`,
  reviewing: (done, all) => `실수를 찾는 중: ${done} / ${all}`,
  lostAt: (number) => `패착: ${number}수째`,
  whichGame: (count) => `${count}개 중 어느 게임을 열까요?`,
  omitted: (format, parts) => `${format} 형식에 담기지 않는 것: ${parts.join(", ")}. 링크에는 모두 들어 있어요.`,
  offset: (forward, right) =>
    [
      forward && `${forward > 0 ? "앞으로" : "뒤로"} ${Math.abs(forward)}칸`,
      right && `${right > 0 ? "오른쪽" : "왼쪽"}으로 ${Math.abs(right)}칸`,
    ]
      .filter(Boolean)
      .join(", "),
  cannotMove: (piece) => `${subject(piece)} 아무 데도 못 가요. 점을 찍어 주세요!`,
};
