// Korean, model-written.

import type { Harm, Reason } from "../../engine/questions";
import type { Words } from "./en";
import type { Threatened } from "./types";

const sides = { first: "선공", second: "후공" };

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
  torishogi: "새 쇼기",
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

/** A particle's form depends on whether the syllable before it ends in a consonant, as 27 of each 28 do. */
function withParticle(afterConsonant: string, afterVowel: string): (noun: string) => string {
  return (noun) =>
    noun + ((noun.charCodeAt(noun.length - 1) - "가".charCodeAt(0)) % 28 === 0 ? afterVowel : afterConsonant);
}

const subject = withParticle("이", "가");
const object = withParticle("을", "를");

function ending(reason: Reason, king: string): string {
  return {
    "lion captured": `${subject(king)} 잡혔어요.`,
    try: `${subject(king)} 맞은편 끝까지 갔어요.`,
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
      if (harm.reason === "lion captured") return `조심해요! ${subject(king)} 잡힐 수 있어요.`;
      if (harm.reason === "try") return `조심해요! 상대 ${subject(king)} 끝까지 와서 이길 수 있어요.`;
      if (harm.reason === "checkmate") return `조심해요! 다음 수에 ${subject(king)} 갇힐 수 있어요.`;
      if (harm.reason === "extinction") return "조심해요! 말이 하나 더 잡혀서 질 수 있어요.";
      if (harm.reason === "check") return `조심해요! ${subject(king)} 장군을 받아서 질 수 있어요.`;
      return "조심해요! 상대가 바로 게임을 끝낼 수 있어요.";
    case "loses":
      return `조심해요! 상대가 ${harm.moves}번 만에 이길 수 있어요.`;
    case "missesWin":
      return harm.moves === 1 ? "잠깐! 바로 이기는 수가 있었어요." : `잠깐! ${harm.moves}번 만에 이기는 길이 있었어요.`;
    case "dropsPiece":
      return `조심해요! ${subject(piece)} 잡힐 수 있어요.`;
    case "levels":
      return "잠깐! 이기고 있었는데 이제 비슷해졌어요.";
    case "slips":
      return "음, 그 수는 상대에게 좋아요.";
  }
}

export const ko: Words = {
  name: "한국어",
  say: {
    faceName: ({ japanese, name }) => NAMES[name] ?? PIECES[japanese?.[0] ?? ""] ?? name,
    crowned: (animal) => `왕관 ${animal}`,
    title: (rules) => TITLES[rules.id] ?? rules.title,
    level: (level) => `레벨 ${level}`,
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
  },
  rule: {
    capture: (king) => `상대 ${object(king)} 잡으면 이겨요. 내 ${king}도 잘 지키세요!`,
    checkmate: (king) =>
      `상대 ${object(king)} 공격해서 도망갈 수 없게 하면 외통으로 이겨요. 내 ${subject(king)} 공격받으면 꼭 지켜야 해요.`,
    checks: (king, count) => `상대 ${object(king)} 공격하는 것이 장군이에요. 장군을 ${count}번 부르면 이겨요.`,
    tryAtOnce: (king) => `내 ${subject(king)} 별이 있는 칸에 도착해도 이겨요.`,
    trySafe: (king) => `내 ${subject(king)} 별이 있는 칸에 도착하고, 거기서 잡힐 수 없어도 이겨요.`,
    tryAfterReply: (king) => `내 ${subject(king)} 별이 있는 칸에 도착해서 한 차례를 버텨도 이겨요.`,
    steps: (directions) => `${directions.join(", ")} 한 칸.`,
    jumps: (directions) => `${directions.join(", ")} 점프.`,
    slides: (directions, range) => `${directions.join(", ")} ${range === null ? "몇 칸이든" : `${range}칸까지`}.`,
    extinction: (count, result, king) =>
      `상대 말이 ${king}까지 합쳐 ${count}개만 ${{ loss: "남아도 이겨요", draw: "남으면 비겨요", win: "남으면 져요" }[result]}.`,
    hops: (directions, range) =>
      `${directions.join(", ")} 말을 딱 하나 점프해서 ${range === null ? "몇 칸이든" : `${range}번째 칸까지`}.`,
    grasshops: (directions) => `${directions.join(", ")} 처음 만나는 말 바로 뒤로 점프.`,
    lameLeaps: (directions) => `길을 막는 말이 없으면 ${directions.join(", ")} 점프.`,
    keepsToPalace: (piece) => `${subject(piece)} 자기 궁성 밖으로 나가면 안 돼요.`,
    borrows: (king) =>
      `바로 뒤에 같은 편 말이 있으면, 자기 움직임 대신 그 말의 원래 움직임을 써요. ${king}도 그래요. 초록색 표시가 지금의 움직임이에요.`,
    turnsInto: (piece) => `${subject(piece)} 될 수 있어요.`,
    promotes: (isForced) =>
      `이 말들은 별이 있는 칸에 들어가거나 거기서 움직일 때 ${isForced ? "뒤집혀요" : "뒤집을 수 있어요"}.`,
    mostPerFile: (piece, count) => `내 ${subject(piece)} ${count}개 있는 세로줄에는 ${object(piece)} 놓을 수 없어요.`,
    noDropMate: (piece) => `${object(piece)} 놓아서 외통을 만들면 안 돼요.`,
    stalemate: (result) => `둘 수 있는 수가 없으면 ${{ win: "이겨요", draw: "비겨요", loss: "져요" }[result]}.`,
    repetition: (count, outcome) =>
      `같은 모양이 ${count}번 나오면 ${
        {
          draw: "비겨요",
          makerLoses: "그 모양을 만든 사람이 져요",
          makerWins: "그 모양을 만든 사람이 이겨요",
          first: "선공이 이겨요",
          second: "후공이 이겨요",
        }[outcome]
      }.`,
  },
  animals: {
    "🦁": "사자",
    "🦒": "기린",
    "🐘": "코끼리",
    "🐤": "병아리",
    "🐔": "닭",
    "🐶": "강아지",
    "🐱": "고양이",
    "🐰": "토끼",
    "🐗": "멧돼지",
    "🐳": "고래",
    "🐟": "날치",
    "🦞": "가재",
    "🐢": "거북",
  },
  directions: {
    any: "어느 쪽으로든",
    diagonal: "대각선으로",
    forward: "앞으로",
    forwardBoth: "대각선 앞으로",
    forwardLeft: "왼쪽 앞으로",
    forwardRight: "오른쪽 앞으로",
    levelBoth: "옆으로",
    levelLeft: "왼쪽으로",
    levelRight: "오른쪽으로",
    back: "뒤로",
    backBoth: "대각선 뒤로",
    backLeft: "왼쪽 뒤로",
    backRight: "오른쪽 뒤로",
  },
  sides,
  you: "나",
  raion: "Raion",
  game: "게임",
  close: "닫기",
  cancel: "취소",
  flip: "돌리기",
  moves: "둔 수",
  screens: { play: "놀기", learn: "배우기", analyse: "분석" },
  board: {
    board: "판",
    empty: "빈칸",
    target: "갈 수 있어요",
    lastMove: "마지막 수",
    inCheck: "장군",
    chooseFace: "어느 쪽으로 할까요?",
  },
  play: {
    firstTurn: "내 차례! 말을 누르고, 갈 칸을 누르세요.",
    yourTurn: "내 차례!",
    thinking: "Raion이 생각하고 있어요…",
    youWin: "이겼어요!",
    draw: "비겼어요.",
    youResigned: "내가 기권했어요.",
    raionResigned: "Raion이 기권했어요.",
    mayDeclare: "승리를 선언할 수 있어요!",
    newGame: "새 게임",
    again: "한 판 더",
    undo: "무르기",
    hint: "힌트",
    coach: "코치",
    resign: "기권",
    declare: "선언",
    analyse: "이 게임 분석하기",
    takeBack: "무를래요",
    showMe: "보여 줘요",
    showNext: "그다음은?",
    playOn: "그냥 둘래요",
    noMoves: "아직 없어요.",
  },
  setup: {
    title: "새 게임",
    fromHere: "여기서부터 두기",
    opponent: "누구와 둘까요?",
    withRaion: "Raion과",
    withFriend: "둘이서",
    side: "내 편",
    strength: "Raion의 실력",
    strengths: ["처음", "쉬움", "보통", "강함", "최강"],
    start: "시작",
    replaces: "지금 두고 있는 게임은 끝나요.",
  },
  learn: {
    rules: "규칙",
    puzzles: "문제",
    start: "처음 모양",
    turns: "두 사람이 번갈아 말을 하나씩 움직여요. 내 말은 상대 쪽을 보고 있어요.",
    goal: "이기는 법",
    pieces: "말의 움직임",
    marks: "말에 있는 표시는 갈 수 있는 방향이에요.",
    blocked: "점프가 아니면 다른 말을 넘을 수 없어요.",
    hopMarks: "하얀 세모는 말 하나를 넘는 점프예요. 내 말도 상대 말도 넘을 수 있어요.",
    horse: "곧게 한 칸 간 다음, 바깥쪽 대각선으로 한 칸. 첫 칸에 말이 있으면 못 가요.",
    only: { quiet: "잡지 않을 때만:", capture: "잡을 때만:", diagonalLines: "궁성의 대각선 위에서는:" },
    points: "말은 선과 선이 만나는 곳에 놓아요.",
    palace: "궁성",
    palaces: "대각선이 그려진 색칠한 네모가 궁성이에요.",
    borrowing: "움직임 빌리기",
    leavesGame: "잡은 말은 다시 쓰지 않아요.",
    taking: "말 잡기",
    takes: "상대 말이 있는 칸으로 가면 그 말을 잡아요.",
    keeps: "잡은 말은 내 말이 돼요.",
    turnsBack: "뒤집힌 말은 원래대로 돌아가요.",
    dropping: "말 놓기",
    drops: "말을 움직이는 대신, 잡은 말을 빈칸에 놓을 수 있어요.",
    dropsOnStars: "말을 움직이는 대신, 잡은 말을 별이 있는 빈칸에 놓을 수 있어요.",
    eitherFace: "앞면으로도 뒷면으로도 놓을 수 있어요.",
    promotion: "뒤집기",
    turnsAlways: "이 말들은 움직일 때마다 뒤집혀요.",
    turnsOnCapture: "이 말들은 다른 말을 잡을 때마다 뒤집혀요.",
    more: "그 밖의 규칙",
    noDeadPieces: "말을 다시는 움직일 수 없는 칸에 그대로 둘 수 없어요.",
    perpetualCheck: "하지만 한 사람이 계속 장군을 불렀다면 그 사람이 져요.",
    declaration: "왕이 내 말 열 개와 함께 상대 진영에 안전하게 들어가고 점수도 충분하면, 승리를 선언할 수 있어요.",
    play: "이 게임 하기",
  },
  puzzle: {
    making: "문제를 만들고 있어요…",
    wrong: "아쉬워요. 다시 해 보세요!",
    solved: "정답! 별을 하나 받았어요.",
    solvedWithHint: "정답! 힌트 없이 풀면 별을 받아요.",
    next: "다음 문제",
    skip: "다른 문제",
    about: "아래쪽 말을 움직이세요. 힌트 없이 풀면 별을 받고, 별이 많아질수록 문제가 어려워져요.",
  },
  analyse: {
    toStart: "처음",
    back: "이전",
    forward: "다음",
    toEnd: "끝",
    open: "열기",
    share: "공유",
    edit: "편집",
    fresh: "새 판",
    searching: "모든 수를 살펴보고 있어요…",
    drawn: "최선을 다하면 무승부.",
    even: "비슷해요.",
    exact: "정확한 값",
    thinkOn: "더 생각하기",
    bestLine: "최선의 수순",
    everyMove: "모든 수",
    legend:
      "둘 차례인 쪽에서 볼 때 +5는 양쪽 합쳐 5수 만에 승리, −4는 4수 만에 패배, =는 무승부예요. +1.2는 보병 단위의 추정값이에요.",
    graph: "수마다 누가 유리한지 보여 주는 그래프",
    mistakes: { "?": "실수예요.", "??": "큰 실수!" },
    leaveVariation: "원래 게임으로",
  },
  editor: {
    help: "말을 고르고 칸이나 잡은 말을 누르세요.",
    helpWithoutHands: "말을 고르고 판을 누르세요.",
    palette: "말",
    eraser: "지우개",
    otherSide: "상대편 말로 바꾸기",
    turn: "차례",
    clear: "비우기",
    reset: "처음대로",
    done: "완료",
  },
  records: {
    openTitle: "기보 열기",
    paste: "기보(KIF, KI2, CSA, JKF, USI)나 SFEN, 링크를 붙여 넣으세요",
    file: "파일 고르기",
    shareTitle: "이 게임 공유하기",
    link: "링크",
    format: "형식",
    record: "기보",
    copy: "복사",
    copied: "복사했어요",
    save: "파일로 저장",
  },
  settings: {
    title: "설정",
    language: "언어",
    look: "말 모양",
    looks: { animals: "동물", kanji: "한자", letters: "알파벳" },
    coach: "코치: 지는 수를 두면 알려 주기",
    seconds: "Raion이 생각하는 시간",
    solves: "3×4 게임을 끝까지 계산하기 (처음에 메모리가 300 MB쯤 필요해요)",
    about: "이 페이지는 인터넷 없이도 작동하고, 게임은 이 브라우저에 저장돼요.",
    translations: "일본어와 한국어 번역은 AI 모델이 작성했습니다.",
    licences: "라이선스",
  },
  table: { ready: "Raion은 이 게임의 모든 경우를 알고 있어요." },
  loading: "사자를 깨우고 있어요…",
  failure: "Raion을 실행할 수 없어요. 게임은 남아 있으니, 새로 고치거나 최신 브라우저로 열어 보세요.",
  bringBack: "되돌리기",
  notices: {
    badRecord: "이 기보는 읽을 수 없어요.",
    tooLong: "이 기보는 8 MiB보다 커서 열지 않았어요.",
    badLink: "이 링크는 읽을 수 없어요.",
    badPosition: "이런 배치는 나올 수 없어요.",
    badStore: "저장된 내용을 읽을 수 없어서 그 부분은 새로 시작해요.",
    badTable: "저장된 계산 결과가 손상되어 다시 계산해요.",
    unsavedTable: "계산 결과를 저장할 수 없어서 다음에 다시 계산해요.",
    noTable: "메모리가 부족해서 Raion이 수읽기로 둬요.",
    unsaved: "이 브라우저에는 저장할 수 없어요. 새로 고치면 게임이 사라져요.",
    replaced: "분석하던 게임을 이 게임으로 바꿨어요.",
    fault: "문제가 생겼어요.",
  },
};
